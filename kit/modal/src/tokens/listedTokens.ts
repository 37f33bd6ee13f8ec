import type { Network } from '@wallet-modal/protocol/networks/network'
import type { Chain } from '../connections/chain.ts'
import type { Runtime } from '../runtime/Runtime.ts'
import { type Token, tokenKey } from './token.ts'

/** The app's own tokens on a network. Where an address has several forms, each is given in the one that the chain uses. */
export function listedTokens(
  { settings }: Pick<Runtime, 'settings'>,
  chain: Chain | undefined,
  network: Network,
): Partial<Token>[] {
  return (settings.current.tokens[network.caipNetworkId] ?? []).map(({ image, ...token }) => {
    const address = chain?.parseAddress(token.address, network) ?? token.address
    return { ...token, iconUrl: image, ...(tokenKey({ address }) !== tokenKey(token) && { address }) }
  })
}
