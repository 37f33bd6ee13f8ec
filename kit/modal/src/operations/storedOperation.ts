import { checkArgument, type ErrorCode, WalletModalError } from '@wallet-modal/protocol/errors'
import type { CaipNetworkId } from '@wallet-modal/protocol/networks/caip'
import * as v from 'valibot'
import { errorOf, isSubmitting, type Operation, type OperationState } from './operation.ts'

export const MAX_TEXT_LENGTH = 256
const MAX_DETAILS_LENGTH = 4096
/** As long as EIP-5792 lets a batch's id be. */
const MAX_REFERENCE_LENGTH = 8194
const MAX_MOVEMENTS = 10
const MAX_MESSAGE_LENGTH = 400

export const shortText = v.pipe(v.string(), v.maxLength(MAX_TEXT_LENGTH))
export const decimal = v.pipe(v.string(), v.regex(/^\d{1,80}(\.\d{1,255})?$/))
export const time = v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15))

const walletAnswer = v.pipe(v.string(), v.maxLength(MAX_REFERENCE_LENGTH))
const hash = v.optional(walletAnswer)
const reference = v.object({ tracker: shortText, id: walletAnswer, canExpire: v.optional(v.boolean()) })
const reason = v.optional(v.picklist(['repriced', 'cancelled', 'replaced']))
const error = v.pipe(
  v.object({ code: shortText, message: v.string() }),
  v.transform(({ code, message }) => new WalletModalError(code as ErrorCode, message)),
)
const movement = v.object({ direction: v.picklist(['in', 'out']), amount: decimal, symbol: shortText })

function isSmallJson(details: unknown): boolean {
  const { success, output } = v.safeParse(v.pipe(v.unknown(), v.stringifyJson()), details)
  return success && output.length <= MAX_DETAILS_LENGTH
}

export const operationSchema: v.GenericSchema<unknown, Operation> = v.object({
  id: shortText,
  kind: shortText,
  address: shortText,
  networkId: v.optional(
    v.pipe(
      shortText,
      v.transform((id) => id as CaipNetworkId),
    ),
  ),
  label: v.optional(shortText),
  isAnnounced: v.optional(v.boolean()),
  to: v.optional(shortText),
  movements: v.optional(v.pipe(v.array(movement), v.maxLength(MAX_MOVEMENTS))),
  details: v.optional(v.custom(isSmallJson, `expected at most ${MAX_DETAILS_LENGTH} characters of JSON`)),
  expiresAt: v.optional(time),
  key: v.optional(shortText),
  createdAt: time,
  updatedAt: time,
  wasSubmitted: v.boolean(),
  submittedAt: v.optional(time),
  submittedAs: v.optional(walletAnswer),
  isDismissed: v.optional(v.boolean()),
  state: v.variant('status', [
    v.object({ status: v.literal('pending'), hash, reference, progress: v.optional(shortText) }),
    v.object({ status: v.literal('confirmed'), hash, reason }),
    v.object({ status: v.literal('replaced'), hash, reason }),
    v.object({ status: v.literal('refused'), error }),
    v.object({ status: v.literal('failed'), hash, reference: v.optional(reference), error }),
    v.object({
      status: v.literal('unknown'),
      hash,
      reference: v.optional(reference),
      error: v.optional(error),
    }),
  ]),
})

/**
 * A state as JSON, which is what stays true of it if this page dies now. Only this page can hear the wallet's
 * answer, so an open prompt is `unknown`, and no other tab ever has to guess whether this one is still alive.
 */
function toStoredState(state: OperationState): unknown {
  const { status, hash: known, reference: asked } = state
  const failure = errorOf(state)
  return {
    status: isSubmitting(state) ? 'unknown' : status,
    hash: known,
    reference: asked,
    progress: status === 'pending' ? state.progress : undefined,
    reason: 'reason' in state ? state.reason : undefined,
    error: failure && { code: failure.code, message: failure.message.slice(0, MAX_MESSAGE_LENGTH) },
  }
}

export function toStored(operation: Operation): unknown {
  return { ...operation, state: toStoredState(operation.state) }
}

export function isSameState(a: OperationState, b: OperationState): boolean {
  return a.status === b.status && JSON.stringify(toStoredState(a)) === JSON.stringify(toStoredState(b))
}

/** Refuses what would not come back from storage. */
export function checkStorable(operation: Operation): void {
  const [issue] = v.safeParse(operationSchema, toStored(operation)).issues ?? []
  checkArgument(!issue, `${issue && v.getDotPath(issue)}: ${issue?.message}.`)
}
