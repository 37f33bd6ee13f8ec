import type { WalletModalOptions } from 'wallet-modal'
import { baseAccount } from 'wallet-modal/base-account'
import { farcaster } from 'wallet-modal/farcaster'
import { safe } from 'wallet-modal/safe'

export const PLACES = { tab: 'A tab of its own', safe: 'A Safe', farcaster: 'A Farcaster client' }
export type Place = keyof typeof PLACES
/** A page that stands in for a wallet's own. The playground's address serves each, as `?host=NAME`. */
export type Host = Exclude<Place, 'tab'> | 'base'

const urlWith = (query: string): string => `${location.origin}${location.pathname}${query}`
const parameter = (name: string): string | null => new URLSearchParams(location.search).get(name)

/** The stand-in that this page is, if it is one. */
export const hostHere = (): Host | undefined =>
  (['safe', 'farcaster', 'base'] as const).find((host) => host === parameter('host'))

/** Where this playground is shown. */
export const placeHere = (): Place =>
  (['safe', 'farcaster'] as const).find((place) => place === parameter('in')) ?? 'tab'

export const framedUrl = (place: Place): string => urlWith(`?in=${place}`)

export function moveTo(place: Place): void {
  const page = placeHere() === 'tab' ? window : window.parent
  page.location.assign(urlWith(place === 'tab' ? '' : `?host=${place}`))
}

/** The plugins as an app would add them, but turned to the stand-ins. */
export function walletPlugins(offersBaseAccount: boolean): NonNullable<WalletModalOptions['plugins']> {
  return [
    ...{ tab: [], safe: [safe({ origins: [location.origin] })], farcaster: [farcaster()] }[placeHere()],
    ...(offersBaseAccount ? [baseAccount({ preference: { walletUrl: urlWith('?host=base') } })] : []),
  ]
}
