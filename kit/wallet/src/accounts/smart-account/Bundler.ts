import { FrameError } from '@wallet-modal/protocol/embedded/frameErrors'
import type { BundlerPrice, Operation, Sponsor } from '@wallet-modal/protocol/embedded/userOperation'
import {
  gasSchema,
  hashField,
  numberField,
  priceSchema,
  sponsorSchema,
} from '@wallet-modal/protocol/embedded/userOperation'
import * as v from 'valibot'
import type { Hex } from 'viem'
import type { FrameApi } from '../../login/FrameApi.ts'
import { logsSchema, revertReason } from '../evmAnswers.ts'

/** ERC-7769's code for a call that reverts in the estimate. */
const EXECUTION_REVERTED = -32521

type Failure = { code: number; message: string }
type Answer = { result: unknown } | { error: Failure }

export const inclusionSchema = v.object({
  blockHash: hashField,
  blockNumber: numberField,
  transactionHash: hashField,
})

const receiptSchema = v.object({
  success: v.boolean(),
  actualGasUsed: numberField,
  /** The operation's own, without those of the rest of its bundle. */
  logs: logsSchema,
  receipt: inclusionSchema,
})

export type OperationReceipt = v.InferOutput<typeof receiptSchema>

/** In a node's words, which the kit and viem both know. */
export const insufficientFunds = (): FrameError =>
  new FrameError('RPC_ERROR', 'insufficient funds for gas * price + value', { code: -32000 })

/** As a node would have failed, so that an app reads both kinds of account alike. */
function toFailure({ code, message }: Failure): FrameError {
  // AA21 is the EntryPoint's code for an account that cannot pay in advance.
  if (message.includes('AA21')) return insufficientFunds()
  if (code !== EXECUTION_REVERTED) return new FrameError('RPC_ERROR', message, { code })
  // Alto ends its message with the revert's bytes.
  const data = /0x[\da-f]*$/i.exec(message)?.[0] as Hex | undefined
  return new FrameError('RPC_ERROR', `execution reverted: ${revertReason(data) ?? message}`, {
    code: 3,
    data,
  })
}

/** The operator's bundler and paymaster on one network, through the wallet's server. */
export class Bundler {
  constructor(
    private readonly api: FrameApi,
    private readonly caipNetworkId: string,
  ) {}

  /** `null` when the bundler names none. */
  price(): Promise<BundlerPrice | null> {
    return this.#call('/bundler/price', {}, v.nullable(priceSchema))
  }

  /** Whether the network, the bundler and the delegate allow an upgrade by EIP-7702. */
  canUpgrade(): Promise<boolean> {
    return this.#call('/bundler/can-upgrade', {}, v.boolean())
  }

  /** Whether somebody else would pay. Asking uses up no quota. */
  wouldSponsor(operation: Operation): Promise<boolean> {
    return this.#call('/paymaster/offer', { operation }, v.boolean())
  }

  estimate(operation: Operation): Promise<v.InferOutput<typeof gasSchema>> {
    return this.#call('/bundler/estimate', { operation }, gasSchema)
  }

  send(operation: Operation): Promise<Hex> {
    return this.#call('/bundler/send', { operation }, hashField)
  }

  receipt(hash: Hex): Promise<OperationReceipt | null> {
    return this.#call('/bundler/receipt', { hash }, v.nullable(receiptSchema))
  }

  /** `null` when nobody else pays. */
  sponsor(stage: 'stub' | 'final', operation: Operation): Promise<Sponsor | null> {
    return this.#call(`/paymaster/${stage}`, { operation }, v.nullable(sponsorSchema))
  }

  async #call<T>(path: string, body: object, schema: v.GenericSchema<unknown, T>): Promise<T> {
    const answer = await this.api.post<Answer>(path, { caipNetworkId: this.caipNetworkId, ...body })
    if ('error' in answer) throw toFailure(answer.error)
    const result = v.safeParse(schema, answer.result)
    if (!result.success) throw new FrameError('INVALID_RESPONSE', 'The bundler’s answer is not valid')
    return result.output
  }
}
