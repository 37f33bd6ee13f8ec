/**
 * Stable names for what can go wrong. docs/reference/errors.md is written from these comments. A plugin adds its own
 * codes by augmenting this interface in `wallet-modal/plugin`.
 */
export interface ErrorCodes {
  // The app's own mistakes
  /** A setting is wrong. The message has its path and the fix. */
  INVALID_SETTINGS: true
  /** An argument is wrong. Nothing was asked of the wallet. */
  INVALID_ARGUMENT: true
  /** The namespace has no adapter. */
  ADAPTER_NOT_FOUND: true
  /** No wallet has that id, or the settings exclude it. */
  CONNECTOR_NOT_FOUND: true
  /** The network is not in `networks`. */
  NETWORK_NOT_FOUND: true
  /** WalletConnect has neither a project id nor a relay. */
  PROJECT_ID_MISSING: true
  /** The call needs a wallet, and none is connected. */
  NOT_CONNECTED: true
  /** That wallet is connected already. */
  ALREADY_CONNECTED: true
  /** The wallet of the last visit is still being restored. Await `modal.ready` first. */
  RECONNECTING: true

  // The wallet
  /** The visitor declined. */
  USER_REJECTED: true
  /** An earlier request is still waiting in the wallet. */
  REQUEST_PENDING: true
  /** The wallet shared no account, or not that one. */
  ACCOUNT_NOT_FOUND: true
  /** The wallet has not allowed this. */
  UNAUTHORIZED: true
  /** The wallet or the chain cannot do this. */
  UNSUPPORTED_METHOD: true
  /** The wallet cannot use or add the network. */
  NETWORK_NOT_SUPPORTED: true
  /** The wallet is on another network than it should be. */
  NETWORK_MISMATCH: true
  /** The wallet has lost its chain. */
  WALLET_DISCONNECTED: true
  /** The answer made no sense. */
  INVALID_RESPONSE: true
  /** The wallet failed in some other way, and the message has its own words. */
  WALLET_ERROR: true
  /** No answer came in time. A transaction may still be sent or mined, so check before you send it again. */
  TIMEOUT: true
  /**
   * The connection ended, another attempt began, or the modal was disposed of. As after a timeout, a transaction
   * may still be sent.
   */
  ABORTED: true
  /** The wallet could not be told. The app is disconnected all the same. */
  DISCONNECT_FAILED: true

  // Chains and services
  /** The balance does not cover the amount and its fee. */
  INSUFFICIENT_FUNDS: true
  /** The contract refused, and the message has its reason. After mining, `cause` is the receipt. */
  TRANSACTION_REVERTED: true
  /** A Solana transaction reached no block while its blockhash was valid. It cost nothing, and can be sent anew. */
  TRANSACTION_EXPIRED: true
  /** The node refused the transaction, or the wallet gave up a proposal or a batch. */
  TRANSACTION_FAILED: true
  /** A node failed. */
  RPC_ERROR: true
  /** The server failed. */
  HTTP_ERROR: true
  /**
   * Part of the kit could not be downloaded. Calling again retries, but some browsers fetch a failed module
   * again only after a reload. The dialog offers one after a second failure.
   */
  LOAD_FAILED: true

  // The embedded wallet
  /** The wallet never does this for a page. */
  ACTION_NOT_ALLOWED: true
  /** The server does not list this site. */
  ORIGIN_NOT_ALLOWED: true
  /** The visitor must log in again. */
  SESSION_EXPIRED: true
  /** A login was begun too long ago, and the visitor must begin it again. */
  LOGIN_EXPIRED: true
  /** The visitor has asked too often, and must wait. */
  RATE_LIMITED: true
  /** The visitor has entered too many wrong codes, or the wallet has as many logins as it may. */
  TOO_MANY_ATTEMPTS: true
  /** The code is not the right one. */
  WRONG_CODE: true
  /** The login was refused. */
  LOGIN_FAILED: true
  /** That email address already opens another wallet. */
  EMAIL_TAKEN: true
  /** The login that was to be linked already opens another wallet. */
  LOGIN_TAKEN: true
  /** The visitor proved a login that is not this wallet's. */
  WRONG_ACCOUNT: true
  /** Another window changed the wallet's passkeys, code or logins first, so nothing was stored. */
  WALLET_CHANGED: true

  // Features
  /** A sign-in message does not follow EIP-4361 or CAIP-122. The message says where. */
  INVALID_SIGN_IN_MESSAGE: true
}

export type ErrorCode = keyof ErrorCodes

/** Every failure of the kit. `cause` holds the wallet's or the server's own error. */
export class WalletModalError extends Error {
  override readonly name = 'WalletModalError'
  readonly code: ErrorCode

  constructor(code: ErrorCode, message: string, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause })
    this.code = code
  }
}

/** Passes a `WalletModalError` through and wraps anything else. */
export function toError(cause: unknown, code: ErrorCode, message = 'Something went wrong'): WalletModalError {
  return cause instanceof WalletModalError ? cause : new WalletModalError(code, message, cause)
}

/** For callers without types. `problem` starts with the argument's name: `message: expected a string.` */
export function checkArgument(isValid: unknown, problem: string): asserts isValid {
  if (!isValid) throw new WalletModalError('INVALID_ARGUMENT', problem)
}
