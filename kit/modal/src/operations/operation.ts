import { addressKey } from '@wallet-modal/protocol/api/token'
import type { ErrorCode, WalletModalError } from '@wallet-modal/protocol/errors'
import type { CaipNetworkId } from '@wallet-modal/protocol/networks/caip'

/** An amount that leaves the account or reaches it. */
export interface Movement {
  direction: 'in' | 'out'
  /** In whole units, such as `'0.25'`. */
  amount: string
  symbol: string
}

/** Whom to ask about an operation, and what to ask for. An operation is followed for as long as it has one. */
export interface Reference {
  /** `transaction` for a wallet's answer to a send, `batch` for an EIP-5792 id, or the name of a plugin's tracker. */
  tracker: string
  id: string
  /** The network drops it unless it lands within minutes. */
  canExpire?: boolean | undefined
}

/** How the transaction that was mined differs from the one that the wallet first sent. */
type Replacement = 'repriced' | 'cancelled' | 'replaced'

/** `hash` is set only once an explorer could know it. */
export type OperationState = { hash?: string | undefined } &
  /** Nothing has been asked of the wallet. */
  (
    | { status: 'preparing'; reference?: undefined }
    /** The wallet's prompt is open. Every other tab, and this one after a reload, sees `unknown`. */
    | { status: 'prompting'; reference?: undefined }
    /** `progress` is the tracker's own word for where it is, such as `proposed`. */
    | { status: 'pending'; reference: Reference; progress?: string | undefined }
    /** `receipt` is not stored, so only the page that saw the end has it. */
    | { status: 'confirmed'; reference?: undefined; receipt?: unknown; reason?: Replacement | undefined }
    | { status: 'replaced'; reference?: undefined; reason?: Replacement | undefined }
    | { status: 'refused'; reference?: undefined; error: WalletModalError }
    | { status: 'failed'; reference?: Reference | undefined; error: WalletModalError }
    /** It may still go through. */
    | { status: 'unknown'; reference?: Reference | undefined; error?: WalletModalError | undefined }
  )

/** What a form says about an operation that it starts. It is stored, and Activity makes a row of it. */
export interface OperationDraft {
  /** `send`, `approve`, `trade`, `bought`, `execute`, or a plugin's own word. */
  kind: string
  address: string
  /** Without one, the operation shows on every network of the address. */
  networkId?: CaipNetworkId | undefined
  /** The title of its row, for a kind that Activity has no word for. */
  label?: string | undefined
  /** Toasts tell of its start and its end. For an operation that has no view to do so. */
  isAnnounced?: boolean | undefined
  to?: string | undefined
  movements?: Movement[] | undefined
  /** JSON of the kind's own. It comes back from storage, so check it when you read it. */
  details?: unknown
  /** When to stop waiting for its end. 30 days after its start by default. */
  expiresAt?: number | undefined
  /** Names what must happen only once, for `ledger.startOnce`. Unless it fails, the operation is kept for a year. */
  key?: string | undefined
}

/** One thing that moves money. Times are in milliseconds since 1970. */
export interface Operation extends OperationDraft {
  id: string
  state: OperationState
  createdAt: number
  updatedAt: number
  /** Whether it ever reached a network or a provider. */
  wasSubmitted: boolean
  /** When it got its reference. A prompt can stay open for minutes before that. */
  submittedAt?: number | undefined
  /** The id of its reference, which the app knows it by even if it ends under another hash. */
  submittedAs?: string | undefined
  /** The visitor has put it away. It is still followed, and a change of its state brings it back. */
  isDismissed?: boolean | undefined
}

export type OperationEvent =
  | { type: 'prompted' }
  | { type: 'submitted'; reference: Reference; hash?: string | undefined }
  /** Submitting threw. The error and the state decide whether it may go through all the same. */
  | { type: 'interrupted'; error: WalletModalError }
  | { type: 'refused'; error: WalletModalError }
  | { type: 'progressed'; progress: string; hash?: string | undefined }
  | {
      type: 'confirmed'
      hash?: string | undefined
      receipt?: unknown
      reason?: Replacement | undefined
      movements?: Movement[] | undefined
    }
  | { type: 'replaced'; hash?: string | undefined; reason?: Replacement | undefined }
  /** With `mayRecover` it is still followed, as a purchase is while another card can be tried. */
  | { type: 'failed'; error: WalletModalError; hash?: string | undefined; mayRecover?: boolean }
  /** Nobody can say where it is. It is still followed, unless nobody ever will. */
  | { type: 'lost'; isForGood?: boolean }

export interface TrackerContext {
  operation: Operation
  reference: Reference
  report(this: void, event: OperationEvent): void
  /** Aborts once the operation has ended, here or in another tab, or the modal stops. */
  signal: AbortSignal
}

/** A way to learn the fate of operations. It is given nothing but what was stored, so it works after a reload. */
export interface Tracker {
  /** Looks once, or for as long as it likes. While the operation is open it is called again, also after it throws. */
  follow(context: TrackerContext): Promise<void>
}

/** After one of these, the wallet or the node may still hold the request. Trying again could then pay twice. */
const INCONCLUSIVE: ErrorCode[] = [
  'ABORTED',
  'TIMEOUT',
  'INVALID_RESPONSE',
  'WALLET_ERROR',
  'WALLET_DISCONNECTED',
  'RPC_ERROR',
  'RELAY_ERROR',
]

/** The page that started it is still preparing it, or waits for the wallet. */
export function isSubmitting({ status }: OperationState): boolean {
  return status === 'preparing' || status === 'prompting'
}

export function isUnderWay(state: OperationState): boolean {
  return isSubmitting(state) || state.status === 'pending'
}

/** No event changes it any more. */
export function isFinal(state: OperationState): boolean {
  return !isSubmitting(state) && !state.reference && state.status !== 'unknown'
}

/** Its money has moved, or still may. */
export function mayHaveMoved(state: OperationState): boolean {
  return state.status === 'confirmed' || !isFinal(state)
}

export function errorOf(state: OperationState | undefined): WalletModalError | undefined {
  return state && 'error' in state ? state.error : undefined
}

/** Whether this is what a wallet answered for the operation, or the hash that it has now. */
export function isKnownAs({ submittedAs, state }: Operation, id: string): boolean {
  return [submittedAs, state.reference?.id, state.hash].some(
    (own) => !!own && addressKey(own) === addressKey(id),
  )
}

/** The state machine. An event that does not apply to the state leaves it as it is. */
export function transition(state: OperationState, event: OperationEvent): OperationState {
  if (isFinal(state)) return state
  const { status, reference, hash } = state
  switch (event.type) {
    case 'prompted':
      return status === 'preparing' ? { status: 'prompting' } : state
    case 'submitted':
      return reference ? state : { status: 'pending', reference: event.reference, hash: event.hash }
    case 'refused':
      return reference ? state : { status: 'refused', error: event.error }
    case 'interrupted': {
      const { error } = event
      if (error.code === 'USER_REJECTED' || (error.code === 'ABORTED' && status === 'preparing'))
        return transition(state, { type: 'refused', error })
      if (!isSubmitting(state)) return state
      const mayGoThrough = status === 'prompting' && INCONCLUSIVE.includes(error.code)
      return { status: mayGoThrough ? 'unknown' : 'failed', error }
    }
    case 'progressed':
      // Another tab may have given it up for lost meanwhile, and not seeing it is no news.
      if (status === 'unknown' && event.progress === 'unseen') return state
      return reference ? { status: 'pending', reference, progress: event.progress, hash: event.hash } : state
    case 'confirmed':
      return { status: 'confirmed', hash: event.hash, receipt: event.receipt, reason: event.reason }
    case 'replaced':
      return { status: 'replaced', hash: event.hash, reason: event.reason }
    case 'failed': {
      const kept = event.mayRecover ? reference : undefined
      return { status: 'failed', error: event.error, hash: event.hash ?? hash, reference: kept }
    }
    case 'lost':
      return reference
        ? { status: 'unknown', hash, reference: event.isForGood ? undefined : reference }
        : state
  }
}
