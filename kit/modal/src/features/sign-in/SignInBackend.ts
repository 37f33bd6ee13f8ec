import { addressKey, type CaipNetworkId, type Namespace } from 'wallet-modal/plugin'
import type { SIWXMessage, SIWXSession } from './siwxConfig.ts'

declare module 'wallet-modal/plugin' {
  interface ErrorCodes {
    /** The nonce, the message or the lookup of a sign-in failed. */
    SIGN_IN_FAILED: true
    /** The backend did not accept the signature. */
    SIGN_IN_REFUSED: true
    /** wallet-modal-server or its chain could not be reached. The next attempt resends the same signature. */
    SIGN_IN_UNAVAILABLE: true
    /** The backend did not confirm the sign-out. */
    SIGN_OUT_FAILED: true
  }
}

export interface SignInAccount {
  address: string
  caipNetworkId: CaipNetworkId
}

/** An account that has proved itself to the app's backend. */
export interface SignInSession extends SignInAccount {
  /** When it ends by this device's clock, in milliseconds, if the backend says. */
  expiresAt?: number | undefined
  /** With wallet-modal-server: the bearer token for your own backend. */
  token?: string | undefined
}

export interface SignInRules {
  required: boolean
  signOutOnDisconnect: boolean
  /** A page cannot tell a locked wallet from one that was disconnected from its own side. */
  signOutOnLock: boolean
  signOutOnAccountChange: boolean
  sessionRefetchIntervalMs: number
}

export type Occasion = 'arrived' | 'recheck'

export const DEFAULT_REFETCH_MS = 5 * 60_000

/** Whoever issues and keeps sessions: wallet-modal-server, or the app's `siwx` or `siweConfig`. */
export interface SignInBackend {
  readonly rules: SignInRules
  supports(namespace: Namespace): boolean
  /** The address is empty for one-click authentication, where the wallet fills it in and writes the text. */
  createMessage(account: SignInAccount): Promise<SIWXMessage>
  /** Rejects unless the signature is accepted. */
  verify(signed: SIWXSession): Promise<SignInSession>
  /**
   * Never gives the session of another address. When the wallet has just `arrived` at the account, a session left
   * from before is ended. A `recheck` leaves it alone, or two tabs could sign each other out for ever.
   */
  find(account: SignInAccount, occasion: Occasion): Promise<SignInSession | undefined>
  /** Ends the address's sessions on every network. Having none is not a failure. */
  signOut(account: SignInAccount): Promise<void>
  /** For a backend that signs out in this browser first: tells the server of those that it has missed. */
  finishSignOuts?(): Promise<void>
}

/** Hex addresses have no case, and backends often store them in lower case. */
export function isSameAddress(a: string, b: string): boolean {
  return addressKey(a) === addressKey(b)
}

export function accountOf({ data }: SIWXSession): SignInAccount {
  return { address: data.accountAddress, caipNetworkId: data.chainId }
}
