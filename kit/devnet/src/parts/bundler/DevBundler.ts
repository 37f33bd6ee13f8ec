import { delegationCode } from '@wallet-modal/protocol/embedded/contracts'
import type { Address, Hash, PublicClient } from 'viem'
import {
  BaseError,
  ContractFunctionRevertedError,
  isAddressEqual,
  parseEventLogs,
  parseGwei,
  size,
  toHex,
  zeroAddress,
} from 'viem'
import type { RpcUserOperation, UserOperation } from 'viem/account-abstraction'
import {
  entryPoint07Abi,
  formatUserOperation,
  getUserOperationHash,
  toPackedUserOperation,
} from 'viem/account-abstraction'
import type { ChainClient } from '../../host/EvmChain.ts'
import { ERROR_CODES, RpcError } from '../../RpcError.ts'
import type { AccountDeployment } from './accountContracts.ts'
import { authorizationProblem, readAuthorization } from './authorization.ts'
import gasMeter from './GasMeter.generated.json'

/** The error codes of ERC-7769. */
const REJECTED = -32500
const EXECUTION_REVERTED = -32521
const VALIDATION_GAS = 150_000n
const BUNDLE_GAS = 60_000n
const GAS_PER_BYTE = 16n
const AUTHORIZATION_GAS = 25_000n

/** Three times anvil's tip, since a hosted bundler asks for more than the node does. */
export const LEAST_TIP = parseGwei('3')

const padded = (gas: bigint): bigint => (gas * 5n) / 4n + 20_000n

/** Rethrows a revert under `code`, with the contract's own reason. */
function failAs(code: number): (error: unknown) => never {
  return (error) => {
    const revert =
      error instanceof BaseError && error.walk((cause) => cause instanceof ContractFunctionRevertedError)
    if (!(revert instanceof ContractFunctionRevertedError)) throw error
    // The EntryPoint's FailedOp has the reason second, after the operation's index.
    const reason = revert.data?.errorName.startsWith('FailedOp') ? revert.data.args?.[1] : revert.reason
    throw new RpcError(code, typeof reason === 'string' ? reason : 'execution reverted', revert.raw)
  }
}

/** Sends each operation at once, in a bundle of its own. It has no mempool and none of ERC-7562's rules. */
export class DevBundler {
  readonly #bundles = new Map<Hash, Hash>()
  #queue: Promise<unknown> = Promise.resolve()

  constructor(
    private readonly client: ChainClient,
    private readonly deployment: AccountDeployment,
  ) {}

  async estimate(given: RpcUserOperation<'0.7'>, entryPoint: Address): Promise<object> {
    const operation = this.#read(given, entryPoint)
    const { factory = zeroAddress, factoryData = '0x', sender, callData, authorization } = operation
    await this.#checkAuthorization(operation, false)
    if (!authorization && !operation.factory && !(await this.client.getCode({ address: sender })))
      throw new RpcError(REJECTED, 'AA20 account not deployed')
    const upgraded = authorization ? [{ address: sender, code: delegationCode(authorization.address) }] : []
    const [deployment, execution] = (await this.client
      .readContract({
        address: entryPoint,
        abi: gasMeter.abi,
        functionName: 'measure',
        args: [factory, factoryData, sender, callData],
        stateOverride: [{ address: entryPoint, code: this.deployment.meterCode }, ...upgraded],
      })
      .catch(failAs(EXECUTION_REVERTED))) as [bigint, bigint]
    return {
      preVerificationGas: toHex(
        BUNDLE_GAS +
          (authorization ? AUTHORIZATION_GAS : 0n) +
          BigInt(size(callData) + size(factoryData)) * GAS_PER_BYTE,
      ),
      verificationGasLimit: toHex(VALIDATION_GAS + padded(deployment)),
      callGasLimit: toHex(padded(execution)),
    }
  }

  /** One at a time, since the bundles share a sender and its nonce. */
  send(given: RpcUserOperation<'0.7'>, entryPoint: Address): Promise<Hash> {
    const operation = this.#read(given, entryPoint)
    const sent = this.#queue.then(() => this.#bundle(operation, entryPoint))
    this.#queue = sent.catch(() => undefined)
    return sent
  }

  async receipt(userOpHash: Hash): Promise<object | null> {
    const node = this.client as unknown as PublicClient
    const hash = this.#bundles.get(userOpHash)
    const receipt = hash && (await node.request({ method: 'eth_getTransactionReceipt', params: [hash] }))
    if (!receipt) return null
    const entryPoint = this.deployment.contracts.EntryPoint
    const own = receipt.logs.filter(({ address }) => isAddressEqual(address, entryPoint))
    const events = parseEventLogs({ abi: entryPoint07Abi, logs: own })
    const start = events.find(({ eventName }) => eventName === 'BeforeExecution')
    const end = events.find((event) => event.eventName === 'UserOperationEvent')
    if (!start || !end) return null
    const { nonce, actualGasCost, actualGasUsed, ...outcome } = end.args
    return {
      ...outcome,
      entryPoint,
      nonce: toHex(nonce),
      actualGasCost: toHex(actualGasCost),
      actualGasUsed: toHex(actualGasUsed),
      logs: receipt.logs.filter(({ logIndex }) => Number(logIndex) > Number(start.logIndex)).slice(0, -1),
      receipt,
    }
  }

  #read(given: RpcUserOperation<'0.7'>, entryPoint: Address): UserOperation<'0.7'> {
    if (!isAddressEqual(entryPoint, this.deployment.contracts.EntryPoint))
      throw new RpcError(
        ERROR_CODES.invalidParams,
        `The EntryPoint here is ${this.deployment.contracts.EntryPoint}`,
      )
    const authorization = given.eip7702Auth && readAuthorization(given.eip7702Auth)
    return { ...formatUserOperation(given), authorization } as UserOperation<'0.7'>
  }

  async #checkAuthorization(
    { authorization, sender }: UserOperation<'0.7'>,
    isSigned: boolean,
  ): Promise<void> {
    const problem =
      authorization && (await authorizationProblem(authorization, { client: this.client, sender, isSigned }))
    if (problem) throw new RpcError(ERROR_CODES.invalidParams, `The EIP-7702 authorization ${problem}`)
  }

  async #checkPrice(operation: UserOperation<'0.7'>): Promise<void> {
    const { baseFeePerGas } = await this.client.getBlock()
    const least = { maxPriorityFeePerGas: LEAST_TIP, maxFeePerGas: (baseFeePerGas ?? 0n) + LEAST_TIP }
    for (const field of ['maxPriorityFeePerGas', 'maxFeePerGas'] as const)
      if (operation[field] < least[field])
        throw new RpcError(
          ERROR_CODES.invalidParams,
          `${field} is ${operation[field]} but must be at least ${least[field]}`,
        )
  }

  async #bundle(userOperation: UserOperation<'0.7'>, entryPointAddress: Address): Promise<Hash> {
    const client = this.client
    await this.#checkPrice(userOperation)
    await this.#checkAuthorization(userOperation, true)
    const { authorization, callGasLimit, verificationGasLimit, preVerificationGas } = userOperation
    const { paymasterVerificationGasLimit = 0n, paymasterPostOpGasLimit = 0n } = userOperation
    const paymasterGas = paymasterVerificationGasLimit + paymasterPostOpGasLimit
    const { request } = await client
      .simulateContract({
        address: entryPointAddress,
        abi: entryPoint07Abi,
        functionName: 'handleOps',
        args: [[toPackedUserOperation(userOperation)], client.account.address],
        ...(authorization && { authorizationList: [authorization] }),
        gas: padded(callGasLimit + verificationGasLimit + preVerificationGas + paymasterGas),
      })
      .catch(failAs(REJECTED))
    const chainId = client.chain.id
    const hash = getUserOperationHash({ userOperation, entryPointAddress, entryPointVersion: '0.7', chainId })
    this.#bundles.set(hash, await client.writeContract(request))
    return hash
  }
}
