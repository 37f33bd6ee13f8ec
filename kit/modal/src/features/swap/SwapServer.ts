import {
  gasPriceSchema,
  MAX_SWAP_LIFETIME_S,
  NO_ROUTE,
  PRICE_MOVED,
  swapQuotesSchema,
  swapTokensSchema,
  swapTransactionSchema,
} from '@wallet-modal/protocol/swap/api'
import { wrapCall } from '@wallet-modal/protocol/swap/calls'
import { uniswapOn } from '@wallet-modal/protocol/swap/routers'
import type { Address, Hex } from 'viem'
import type { Allowances, Api, Network, Runtime, Token } from 'wallet-modal/plugin'
import {
  allowances,
  api,
  cleanText,
  cleanToken,
  refusalOf,
  tokenAddressIn,
  tokenId,
  WalletModalError,
} from 'wallet-modal/plugin'
import { priceMoved } from './checkSwap.ts'
import { contractOf, type Offer, type Order, type Quote } from './offer.ts'

declare module 'wallet-modal/plugin' {
  interface ErrorCodes {
    /** The server found no route between the two tokens. */
    SWAP_NO_ROUTE: true
  }
}

const TYPICAL_GAS = 300_000n
const APPROVAL_GAS = 60_000n
const MAX_TOKENS = 20_000
/** Someone is waiting at the form. */
const RETRIES = 1

const noRoute = (cause?: unknown): WalletModalError =>
  new WalletModalError('SWAP_NO_ROUTE', 'No route was found', cause)

function explain(error: unknown): never {
  const field = refusalOf(error)?.field
  throw field === NO_ROUTE ? noRoute(error) : field === PRICE_MOVED ? priceMoved() : error
}

/** The server's convert routes. Nothing from here reaches the wallet unchecked. */
export class SwapServer {
  constructor(private readonly deps: Pick<Runtime, 'settings'> & { api: Api; allowances: Allowances }) {}

  /** With an `address`, just that token, whether or not it is listed. */
  async tokens(network: Network, signal: AbortSignal, address?: string): Promise<Token[]> {
    const query = { chainId: network.caipNetworkId, address: address && tokenId(network, { address }) }
    const options = { query, signal, retries: RETRIES }
    const { tokens } = await this.deps.api.get('/v1/convert/tokens', swapTokensSchema, options)
    return tokens.slice(0, MAX_TOKENS).map(({ address: id, name, symbol, decimals, logoUri }) =>
      cleanToken({
        address: tokenAddressIn(network, id),
        name,
        symbol,
        decimals,
        iconUrl: logoUri ?? undefined,
      }),
    )
  }

  async gasPrice({ caipNetworkId: chainId }: Network, signal: AbortSignal): Promise<bigint> {
    const options = { query: { chainId }, signal, retries: RETRIES }
    return (await this.deps.api.get('/v1/convert/gas-price', gasPriceSchema, options)).standard
  }

  /** The quote that pays the most, and of equals the one that needs the least gas. */
  async quote(order: Order, signal: AbortSignal): Promise<Quote> {
    const { network, account, from, to, amount } = order
    const at = Date.now()
    const query = {
      from: tokenId(network, from),
      to: tokenId(network, to),
      amount: `${amount}`,
      userAddress: account,
    }
    const [{ quotes }, gasPrice] = await Promise.all([
      this.deps.api
        .get('/v1/convert/quotes', swapQuotesSchema, { query, signal, retries: RETRIES })
        .catch(explain),
      this.gasPrice(network, signal),
    ])
    const [best] = quotes
      .map((quote) => ({ ...quote, gas: quote.gas ?? TYPICAL_GAS }))
      .sort((a, b) => Number(b.toAmount - a.toAmount || a.gas - b.gas))
    if (!best?.toAmount) throw noRoute()

    const wrapped = uniswapOn(network)?.wrapped
    const isWrap = wrapped && wrapCall({ from: contractOf(from), to: contractOf(to), amount }, wrapped)
    const needsApproval = !!best.spender && (await this.deps.allowances.read(order, best.spender)) < amount
    return {
      provider: best.id ?? undefined,
      providerName: cleanText(best.providerName) || undefined,
      expected: best.toAmount,
      networkFee: (best.gas + (needsApproval ? APPROVAL_GAS : 0n)) * gasPrice,
      needsApproval,
      isExact: !!isWrap && !best.spender,
      poolFee: best.poolFee ?? undefined,
      priceImpact: best.priceImpact ?? undefined,
      at,
    }
  }

  async build(offer: Offer, signal: AbortSignal): Promise<{ to: Address; data: Hex }> {
    const { network, minimum } = offer
    // Owners may take days to sign. The reviewed minimum holds for as long.
    const validFor = offer.hasOwners ? MAX_SWAP_LIFETIME_S : undefined
    const body = {
      projectId: this.deps.settings.current.projectId,
      provider: offer.provider,
      from: tokenId(network, offer.from),
      to: tokenId(network, offer.to),
      userAddress: `${network.caipNetworkId}:${offer.account}`,
      amount: `${offer.amount}`,
      disableEstimate: true,
      eip155: { slippage: offer.slippage, minAmount: `${minimum}`, validFor },
    }
    const options = { signal, retries: RETRIES }
    const { tx } = await this.deps.api
      .post('/v1/convert/build-transaction', swapTransactionSchema, body, options)
      .catch(explain)
    return tx
  }
}

export const swapServer = (runtime: Runtime): SwapServer => new SwapServer(runtime.with({ api, allowances }))
