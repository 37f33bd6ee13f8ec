import { BaseError, HttpRequestError, ResponseBodyTooLargeError, RpcRequestError, TimeoutError } from 'viem'

/**
 * - `reverted`: the call ran and failed, as it would on any node.
 * - `rejected`: the node found fault with the call. Another node may not.
 * - `tooWide`: the node wants fewer blocks in a search for logs.
 * - `busy`: the node wants fewer calls.
 * - `down`: the node gave no usable answer.
 * - `refused`: the node does not serve this method, or this caller.
 */
export type FailureKind = 'reverted' | 'rejected' | 'tooWide' | 'busy' | 'down' | 'refused'

export interface Failure {
  kind: FailureKind
  error: unknown
  url: string | undefined
  /** The node's JSON-RPC error, when it sent one. */
  answer: RpcRequestError | undefined
  /** The HTTP status, unless it was a success. */
  status: number | undefined
  retryAfterMs: number | undefined
  isTimeout: boolean
}

const EXECUTION_ERROR = 3
/** How nodes word a call that ran and failed, when they do not use code 3. */
const REVERTED = /revert|invalid opcode|invalid jump|out of gas|stack underflow|EVM error|VM execution error/i
/** No two providers share a code for these, so the words decide. */
const TOO_WIDE =
  /range|too many (blocks|logs|results)|more than [\d,]+ (results|logs|blocks)|max results|[\d,]+k? blocks|blocks distance|response (size|(is )?too (large|big))|smaller than size|logs matched/i
const BUSY =
  /rate.?limit|too many requests|request (limit|rate|count)|requests limited|(per|\/) ?second|over capacity|too much load/i
/** EIP-1474's "limit exceeded", proxyd's "over rate limit" (Base, OP), and the HTTP status as a code (Alchemy). */
const BUSY_CODES = [-32005, -32016, 429]
export const REFUSED_CODES = [-32601, -32004]
const REFUSED_STATUSES = [401, 402, 403, 404, 405, 410, 415, 451]
const INTERNAL_CODES = [-32603, -1]

function kindOf(method: string, { answer, status = 200, error }: Omit<Failure, 'kind'>): FailureKind {
  const { code = 0, details = '' } = answer ?? {}
  if (code === EXECUTION_ERROR || REVERTED.test(details)) return 'reverted'
  if (status === 429 || BUSY.test(details)) return 'busy'
  const isTooLarge = status === 413 || error instanceof ResponseBodyTooLargeError
  if (method === 'eth_getLogs' && (isTooLarge || TOO_WIDE.test(details))) return 'tooWide'
  if (BUSY_CODES.includes(code)) return 'busy'
  if (REFUSED_CODES.includes(code) || REFUSED_STATUSES.includes(status)) return 'refused'
  return answer && status <= 400 && !INTERNAL_CODES.includes(code) ? 'rejected' : 'down'
}

/** `Retry-After` holds seconds or a date. */
function toDelay(header: string | null | undefined): number | undefined {
  if (!header) return undefined
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now()
  return ms > 0 ? ms : undefined
}

const isFromNode = (error: unknown): error is RpcRequestError | HttpRequestError | TimeoutError =>
  error instanceof RpcRequestError || error instanceof HttpRequestError || error instanceof TimeoutError

/** What a node meant by an error of viem's, however deep other errors have wrapped it. */
export function readFailure(method: string, error: unknown): Failure {
  const found = error instanceof BaseError ? error.walk(isFromNode) : undefined
  const source = isFromNode(found) ? found : undefined
  const reply = source instanceof TimeoutError ? undefined : source
  const facts = {
    error,
    url: source?.url,
    answer: reply instanceof RpcRequestError ? reply : undefined,
    status: reply?.status,
    retryAfterMs: toDelay(reply?.headers?.get('retry-after')),
    isTimeout: source instanceof TimeoutError,
  }
  return { ...facts, kind: kindOf(method, facts) }
}

/** Whether an `eth_call` ran and failed, which is the chain's answer. Any other failure is the node's. */
export const isRevert = (error: unknown): boolean => readFailure('eth_call', error).kind === 'reverted'
