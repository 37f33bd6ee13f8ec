import { isHttpUrl, isSafeLink } from '@wallet-modal/protocol/text/url'

/** What decides how a link must be written and opened. */
export interface Surroundings {
  isTelegram: boolean
  isAndroid: boolean
  isFramed: boolean
}

export interface DeepLink {
  url: string
  /** The base, to which the library adds `/wc?requestId=…` at each later request. */
  href: string
}

export const isInTelegram = (): boolean =>
  ['Telegram', 'TelegramWebviewProxy', 'TelegramWebviewProxyProto'].some((name) => name in window)

export function surroundings(): Surroundings {
  return {
    isTelegram: isInTelegram(),
    isAndroid: /android/i.test(navigator.userAgent),
    isFramed: window.self !== window.top,
  }
}

/** `trust`, `trust:` and `trust://` all mean the same app. */
function toBase(link: string): string {
  const base = link.includes('://') ? link : `${link.replace(/[:/]/g, '')}://`
  return base.endsWith('/') ? base : `${base}/`
}

/** The link that hands a pairing URI to a wallet, or `undefined` if its base would run code. */
export function pairingLink(
  link: string,
  uri: string,
  { isTelegram, isAndroid }: Omit<Surroundings, 'isFramed'>,
): DeepLink | undefined {
  // Telegram on Android decodes a link to an app once before it passes it on.
  const encoded = encodeURIComponent(
    isTelegram && isAndroid && !isHttpUrl(link) ? encodeURIComponent(uri) : uri,
  )
  // A few wallets have a path of their own, and list the whole prefix.
  const isPrefix = link.endsWith('uri=')
  const href = toBase(isPrefix ? link.replace(/(wc)?\?uri=$/, '') : link)
  return isSafeLink(href) ? { url: isPrefix ? link + encoded : `${href}wc?uri=${encoded}`, href } : undefined
}

/** A link to an app leaves the page loaded. A link to a site would replace it when the app is missing, and lose the pairing. */
export function targetOf(
  url: string,
  platform: 'mobile' | 'desktop' | 'web',
  { isTelegram, isFramed }: Omit<Surroundings, 'isAndroid'>,
): string {
  if (isTelegram || platform !== 'mobile' || isHttpUrl(url)) return '_blank'
  return isFramed ? '_top' : '_self'
}
