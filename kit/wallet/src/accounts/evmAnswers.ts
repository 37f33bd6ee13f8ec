import { addressField, bytesField, hashField } from '@wallet-modal/protocol/embedded/userOperation'
import * as v from 'valibot'
import { decodeErrorResult, type Hex } from 'viem'

export const logsSchema = v.array(
  v.object({ address: addressField, data: bytesField, topics: v.array(hashField) }),
)

/** The contract's own words, if it reverted with some. */
export function revertReason(data: Hex | undefined): string | undefined {
  try {
    const { errorName, args } = decodeErrorResult({ abi: [], data: data ?? '0x' }) as {
      errorName: string
      args: readonly unknown[]
    }
    return errorName === 'Error' ? String(args[0]) : undefined
  } catch {
    return undefined
  }
}
