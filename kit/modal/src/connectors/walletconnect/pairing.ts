import { WalletModalError } from '@wallet-modal/protocol/errors'
import { messageOf, toWalletError } from '../../connections/walletErrors.ts'
import { PROPOSAL_EXPIRED, topicOf } from './expiry.ts'
import type { Client, Library, Session } from './library.ts'
import type { Offer } from './proposal.ts'
import { onRelayRefusal, relayError } from './relayHealth.ts'

const PAIRING_LIFETIME_MS = 240_000
/** A code with this little time left counts as expired: nobody could scan and approve it. */
const EXPIRY_MARGIN_MS = 10_000
const RELAY_DEADLINE_MS = 15_000

type Pairing = Parameters<Client['core']['pairing']['formatUriFromPairing']>[0]

interface PairingContext {
  signal: AbortSignal
  /** `undefined` while there is no code. Each comes as it is made, and again once the relay has its proposal. */
  show(uri: string | undefined, isAtRelay?: boolean): void
  /** Gets a session that was approved after the pairing had ended. */
  discard(session: Session): void
}

/** WalletConnect's codes for a refusal by the person, and for a wallet that lacks what was asked. */
function refusalOf(error: unknown): WalletModalError {
  const code = Number((error as { code?: unknown } | undefined)?.code)
  if (code > 5000 && code < 5100)
    return new WalletModalError('USER_REJECTED', 'User rejected the request', error)
  if (code >= 5100 && code < 5200)
    return new WalletModalError('NETWORK_NOT_SUPPORTED', 'Chain is not supported', error)
  return toWalletError(error)
}

/** Shows a code, and a fresh one whenever it expires, until a wallet answers or the signal aborts. */
export function pair(
  library: Library,
  offer: Offer,
  { signal, show, discard }: PairingContext,
): Promise<Session> {
  return new Promise((resolve, reject) => {
    const ended = new AbortController()
    let timer: ReturnType<typeof setTimeout> | undefined
    let hasCode = false
    let topic: string | undefined
    const { pairing: pairings } = library.client.core

    const end = (settle: () => void): void => {
      if (ended.signal.aborted) return
      ended.abort()
      clearTimeout(timer)
      library.off('display_uri', onUri)
      pairings.events.off('pairing_create', onCreated)
      show(undefined)
      settle()
    }
    const fail = (error: WalletModalError): void => end(() => reject(error))
    const onCreated = (pairing: Pairing): void => {
      topic = pairing.topic
      show(pairings.formatUriFromPairing(pairing))
    }
    const onUri = (uri: string): void => {
      // An earlier attempt's code can still arrive, once a slow relay has taken it.
      if (topicOf(uri) !== topic) return
      hasCode = true
      clearTimeout(timer)
      timer = setTimeout(renew, PAIRING_LIFETIME_MS - EXPIRY_MARGIN_MS)
      show(uri, true)
    }
    const onApproved = (session: Session | undefined): void => {
      if (!session)
        fail(new WalletModalError('INVALID_RESPONSE', 'The wallet signed in but opened no session'))
      else if (ended.signal.aborted) discard(session)
      else end(() => resolve(session))
    }
    const onFailed = (error: unknown): void => {
      // An earlier code has run out, and its successor is on show.
      if (messageOf(error) === PROPOSAL_EXPIRED) return
      fail(error instanceof Error && !hasCode ? relayError(error) : refusalOf(error))
    }
    const renew = (): void => {
      hasCode = false
      show(undefined)
      timer = setTimeout(() => fail(relayError('It did not answer.')), RELAY_DEADLINE_MS)
      offer().then(onApproved, onFailed)
    }

    const abort = (): void => fail(new WalletModalError('ABORTED', 'Request was aborted'))
    if (signal.aborted) return abort()
    signal.addEventListener('abort', abort, { signal: ended.signal })
    onRelayRefusal(library.client, ended.signal, (error) => fail(relayError(error)))
    pairings.events.on('pairing_create', onCreated)
    library.on('display_uri', onUri)
    renew()
  })
}
