import { FrameError } from '@wallet-modal/protocol/embedded/frameErrors'
import { numberField } from '@wallet-modal/protocol/embedded/userOperation'
import * as v from 'valibot'
import { concat, type Hex, hexToNumber, slice, toHex } from 'viem'
import { logsSchema } from '../../accounts/evmAnswers.ts'
import { Bundler, inclusionSchema } from '../../accounts/smart-account/Bundler.ts'
import { readParams } from '../../params.ts'
import type { RequestContext, SafeHandler } from '../handler.ts'

const STATUS = { pending: 100, confirmed: 200, reverted: 500, partial: 600 }
const UNKNOWN_BATCH = 5730
/** A version byte, the number of transactions meant (0 for a user operation), the chain, and up to 10 hashes. */
const BATCH_ID = /^0x01[\da-f]{18}([\da-f]{64}){1,10}$/

const receiptSchema = v.nullable(
  v.object({ ...inclusionSchema.entries, status: numberField, gasUsed: numberField, logs: logsSchema }),
)

type Receipt = NonNullable<v.InferOutput<typeof receiptSchema>>

export type Batch = { kind: 'operation'; hash: Hex } | { kind: 'transactions'; hashes: Hex[]; meant: number }

/** The id holds all that is needed to look a batch up, so it works after a reload and on another device. */
export function batchId(chainId: bigint, batch: Batch): Hex {
  const [meant, hashes] = batch.kind === 'operation' ? [0, [batch.hash]] : [batch.meant, batch.hashes]
  return concat([
    '0x01',
    toHex(meant, { size: 1 }),
    toHex(chainId, { size: 8 }),
    ...hashes,
  ]).toLowerCase() as Hex
}

export async function transactionReceipt(hash: Hex, { node }: RequestContext): Promise<Receipt | null> {
  return v.parse(receiptSchema, await node('eth_getTransactionReceipt', [hash]))
}

async function operationReceipt(hash: Hex, { api, network }: RequestContext): Promise<Receipt | null> {
  const found = await new Bundler(api, network.caipNetworkId).receipt(hash)
  if (!found) return null
  return {
    ...found.receipt,
    status: found.success ? '0x1' : '0x0',
    gasUsed: found.actualGasUsed,
    logs: found.logs,
  }
}

function statusOf(receipts: Array<Receipt | null>, meant: number): number {
  if (receipts.includes(null)) return STATUS.pending
  const succeeded = receipts.filter((receipt) => receipt?.status === '0x1').length
  if (succeeded === meant) return STATUS.confirmed
  return succeeded === 0 ? STATUS.reverted : STATUS.partial
}

export const getCallsStatus: SafeHandler = async (params, context) => {
  const [id] = readParams(v.tuple([v.string()]), params)
  const own = (context.namedBatches.get(id) ?? id.toLowerCase()) as Hex
  const chainId = BATCH_ID.test(own) ? BigInt(slice(own, 2, 10)) : 0n
  const network = context.networks.find(({ caipNetworkId }) => caipNetworkId === `eip155:${chainId}`)
  if (!network) throw new FrameError('INVALID_ARGUMENT', 'Unknown batch id', { code: UNKNOWN_BATCH })

  const there = await context.on(network)
  const transactions = hexToNumber(slice(own, 1, 2))
  const read = transactions === 0 ? operationReceipt : transactionReceipt
  const hashes = slice(own, 10).match(/[\da-f]{64}/g) ?? []
  const receipts = await Promise.all(hashes.map((hash) => read(`0x${hash}`, there)))
  return {
    version: '2.0.0',
    id,
    chainId: toHex(chainId),
    atomic: transactions <= 1,
    status: statusOf(receipts, transactions || 1),
    receipts: receipts.filter((receipt) => receipt !== null),
  }
}
