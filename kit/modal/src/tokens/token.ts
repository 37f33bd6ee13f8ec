import { formatUnits } from '@wallet-modal/protocol/amounts/units'
import type { Balance } from '@wallet-modal/protocol/api/balance'
import { addressKey, nativeTokenAddress } from '@wallet-modal/protocol/api/token'
import { type CaipAddress, parseCaipAddress } from '@wallet-modal/protocol/networks/caip'
import type { Network } from '@wallet-modal/protocol/networks/network'
import { cleanText } from '@wallet-modal/protocol/text/display'

const MAX_DECIMALS = 255
const MAX_SYMBOL_LENGTH = 16

export interface Token {
  /** The contract or the mint, as a plain address. Absent for the native coin. */
  address?: string | undefined
  name: string
  symbol: string
  decimals: number
  iconUrl?: string | undefined
  /** US dollars for one whole token. Absent when nobody knows it. */
  price?: number | undefined
}

export interface Holding extends Token {
  /** Base units. Where a token scales its balances, they are those of the scaled amount. */
  amount: bigint
}

/** The same for two descriptions of one token on one network. */
export function tokenKey({ address }: Pick<Token, 'address'>): string {
  return addressKey(address ?? 'native')
}

/** The token as the data API names it. */
export function tokenId({ caipNetworkId }: Network, { address }: Pick<Token, 'address'>): CaipAddress {
  return `${caipNetworkId}:${address ?? nativeTokenAddress(caipNetworkId)}`
}

/** The plain address in a CAIP-10 id or a bare address, and `undefined` for the native coin's placeholder. */
export function tokenAddressIn(network: Network, id: string | null | undefined): string | undefined {
  const address = parseCaipAddress(id)?.address ?? id
  return address && addressKey(address) !== nativeTokenAddress(network.caipNetworkId) ? address : undefined
}

/** Anyone can deploy a token and name it. */
export function cleanToken<T extends Token>(token: T): T {
  const symbol = cleanText(token.symbol, MAX_SYMBOL_LENGTH) || '?'
  return { ...token, symbol, name: cleanText(token.name) || symbol, price: token.price || undefined }
}

export function nativeToken({ nativeCurrency: { name, symbol, decimals } }: Network): Token {
  return { name, symbol, decimals }
}

/** In US dollars, for showing only. */
export function fiatValue({ price, decimals }: Token, amount: bigint): number | undefined {
  return price ? Number(formatUnits(amount, decimals)) * price : undefined
}

/** Digits beyond the token's decimals, which a server that counts in floats sends, are cut. */
export function toHolding(network: Network, balance: Balance): Holding | undefined {
  const decimals = Number(balance.quantity.decimals)
  const [whole, fraction = ''] = balance.quantity.numeric.split('.')
  const isHere = (balance.chainId ?? network.caipNetworkId) === network.caipNetworkId
  if (!isHere || decimals > MAX_DECIMALS) return undefined
  const amount = BigInt(whole + fraction.slice(0, decimals).padEnd(decimals, '0'))
  if (amount >> 256n) return undefined
  return cleanToken({
    address: tokenAddressIn(network, balance.address),
    name: balance.name,
    symbol: balance.symbol,
    decimals,
    iconUrl: balance.iconUrl || undefined,
    price: balance.price ?? undefined,
    amount,
  })
}

export function toBalance(network: Network, holding: Holding): Balance {
  const { name, symbol, decimals, amount, price, iconUrl } = holding
  return {
    name,
    symbol,
    chainId: network.caipNetworkId,
    address: holding.address && tokenId(network, holding),
    value: fiatValue(holding, amount),
    price,
    quantity: { decimals: String(decimals), numeric: formatUnits(amount, decimals) },
    iconUrl,
  }
}

/** Airdropped junk usually cannot be divided. */
export function isLowQuality({ address, decimals }: Token): boolean {
  return !!address && decimals === 0
}
