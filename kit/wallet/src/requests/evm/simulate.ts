import { bytesField, numberField } from '@wallet-modal/protocol/embedded/userOperation'
import { cleanText } from '@wallet-modal/protocol/text/display'
import * as v from 'valibot'
import { type Address, toHex } from 'viem'
import type { Transaction } from '../../accounts/EvmAccount.ts'
import { logsSchema, revertReason } from '../../accounts/evmAnswers.ts'
import type { NodeRequest } from '../../accounts/nodeClient.ts'
import { unlessSlow } from '../../approvals/outcome.ts'

const MAX_REASON_LENGTH = 200

const callSchema = v.object({
  status: numberField,
  gasUsed: numberField,
  returnData: v.optional(bytesField),
  logs: v.nullish(logsSchema, []),
  error: v.nullish(v.object({ message: v.string(), data: v.fallback(v.optional(bytesField), undefined) })),
})
const answerSchema = v.tuple([v.object({ calls: v.array(callSchema) })])

export type SimulatedCall = v.InferOutput<typeof callSchema>

/** The calls in a row, on the latest block. `undefined` where the node cannot, or will not. */
export async function simulate(
  from: Address,
  transactions: readonly Transaction[],
  node: NodeRequest,
): Promise<SimulatedCall[] | undefined> {
  const calls = transactions.map(({ to, value, data, gas }) => ({
    from,
    to,
    value: toHex(value),
    data,
    gas: gas === undefined ? undefined : toHex(gas),
  }))
  const answer = await unlessSlow(
    node('eth_simulateV1', [{ blockStateCalls: [{ calls }], traceTransfers: true }, 'latest']),
  )
  const { success, output } = v.safeParse(answerSchema, answer)
  return success && output[0].calls.length === calls.length ? output[0].calls : undefined
}

export const hasFailed = ({ status }: SimulatedCall): boolean => BigInt(status) === 0n

/** The contract's own words where it gave some, or else the node's. */
export function reasonOf({ error, returnData }: SimulatedCall): string {
  return cleanText(revertReason(error?.data ?? returnData) ?? error?.message, MAX_REASON_LENGTH)
}
