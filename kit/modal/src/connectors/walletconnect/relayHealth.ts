import { WalletModalError } from '@wallet-modal/protocol/errors'
import { dropSocket, tapRelay } from '@wallet-modal/protocol/walletconnect/internals'
import { messageOf } from '../../connections/walletErrors.ts'
import { isMobile } from '../../dialog/device.ts'
import type { AlertId, Notices } from '../../events/Notices.ts'
import { failed, type RequestLog } from '../../events/RequestLog.ts'
import type { Client } from './library.ts'

declare module 'wallet-modal/plugin' {
  interface ErrorCodes {
    /** The WalletConnect relay cannot be reached, or has refused this app. */
    RELAY_ERROR: true
  }
}

const PUBLIC_RELAY = 'wss://relay.walletconnect.org'

const REFUSALS: [reason: string, AlertId][] = [
  ['Unauthorized: origin not allowed', 'originNotAllowed'],
  ['JWT validation error: JWT Token is not yet valid', 'sessionExpired'],
  ['Unauthorized: invalid key', 'invalidProjectId'],
  ['Project not found', 'invalidProjectId'],
]

export function relayError(cause: unknown): WalletModalError {
  return new WalletModalError(
    'RELAY_ERROR',
    `The WalletConnect relay cannot be used. ${messageOf(cause)}`.trim(),
    cause,
  )
}

/** Hears the relay turning this client away, until the signal aborts. */
export function onRelayRefusal(
  { core }: Client,
  signal: AbortSignal,
  listener: (error: unknown) => void,
): void {
  if (signal.aborted) return
  core.relayer.on('relayer_error', listener)
  signal.addEventListener('abort', () => core.relayer.off('relayer_error', listener))
}

/** A relay that turns a client away opens the socket first, and gives its reason as it closes it. */
export function logRelay(client: Client, requests: RequestLog, signal: AbortSignal): void {
  const { relayer, relayUrl = PUBLIC_RELAY } = client.core
  tapRelay(
    relayer,
    (name, answer) => void (signal.aborted || requests.follow('relay', name, relayUrl, answer)),
  )
  onRelayRefusal(client, signal, (error) => requests.begin('relay', 'connect', relayUrl)(failed(error)))
}

/** Shows each kind of refusal once, and reopens the socket when the page comes back from the background. */
export function watchRelay(client: Client, notices: Notices, signal: AbortSignal): void {
  onRelayRefusal(client, signal, (error) => {
    const known = REFUSALS.find(([reason]) => messageOf(error).includes(reason))
    if (known) notices.showAlertOnce(known[1])
  })
  const { relayer } = client.core
  const revive = async (): Promise<void> => {
    // A phone cuts a hidden page's socket without telling the page, so one that looks open is not trusted.
    if (isMobile()) await dropSocket(relayer)
    if (!relayer.connected) await relayer.transportOpen()
  }
  // If this fails, the library tries again every 5 s.
  const onVisible = (): void =>
    void (document.visibilityState === 'visible' && revive().catch(() => undefined))
  document.addEventListener('visibilitychange', onVisible, { signal })
}
