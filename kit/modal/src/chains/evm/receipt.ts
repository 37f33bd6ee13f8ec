import type { BaseError, Client, Hex, ReplacementReason, TransactionReceipt } from 'viem'
import { ContractFunctionRevertedError, isAddressEqual, toEventSelector } from 'viem'
import { call, getTransaction, waitForTransactionReceipt } from 'viem/actions'
import type {
  ChainWaitOptions,
  Network,
  Rpc,
  Sender,
  TransactionOutcome,
  WaitOptions,
} from 'wallet-modal/plugin'
import { anySignal, cleanText, invalidArgument, unlessAborted, WalletModalError } from 'wallet-modal/plugin'
import { isHash } from './address.ts'
import { clientOf } from './client.ts'
import { locate } from './locate.ts'
import type { Eip1193Provider } from './provider.ts'
import { WaitDeadline } from './WaitDeadline.ts'

/** A Safe that was given a gas limit logs a failed call with this, in a transaction that succeeds. */
const SAFE_FAILURE = toEventSelector('ExecutionFailure(bytes32,uint256)')
/** An ERC-4337 entry point logs each operation's end with this, in a transaction that succeeds either way. */
const USER_OPERATION = toEventSelector(
  'UserOperationEvent(bytes32,address,address,uint256,bool,uint256,uint256)',
)

const reverted = (why: string | undefined, receipt?: unknown): WalletModalError =>
  new WalletModalError('TRANSACTION_REVERTED', `Transaction reverted: ${why ?? 'unknown reason'}`, receipt)

/** A receipt holds no reason, so the call is run again: on the block's final state, then on the one before it. */
async function revertReason(
  client: Client,
  { transactionHash: hash, blockNumber }: TransactionReceipt,
): Promise<string | undefined> {
  const { from, to, input, value, gas } = await getTransaction(client, { hash })
  for (const at of [blockNumber, blockNumber - 1n]) {
    try {
      await call(client, { account: from, to, data: input, value, gas, blockNumber: at })
    } catch (error) {
      const { data } = (error as BaseError).walk() as { data?: Hex | { data?: Hex } }
      const revert = typeof data === 'object' ? data.data : data
      const decoded = new ContractFunctionRevertedError({ abi: [], data: revert, functionName: '' })
      return cleanText(decoded.reason, 300) || (decoded.signature && `custom error ${decoded.signature}`)
    }
  }
  return undefined
}

async function confirm(
  client: Client,
  hash: string,
  { confirmations, signal }: Omit<WaitOptions, 'hash'>,
): Promise<TransactionOutcome & { receipt: TransactionReceipt }> {
  let reason: ReplacementReason | undefined
  const receipt = await waitForTransactionReceipt(client, {
    hash: hash as Hex,
    confirmations,
    signal,
    timeout: 0,
    onReplaced: (replacement) => (reason = replacement.reason),
  })
  if (receipt.status === 'reverted')
    throw reverted(await revertReason(client, receipt).catch(() => undefined), receipt)
  const mined = { hash: receipt.transactionHash, receipt }
  return reason ? { status: 'replaced', reason, ...mined } : { status: 'confirmed', ...mined }
}

/** One transaction may execute several proposals. Version 1.4 of Safe indexes their hashes, and 1.3 does not. */
function hasFailedInSafe({ logs, transactionHash }: TransactionReceipt, safe: string, id: string): boolean {
  const isProposal = transactionHash !== id.toLowerCase()
  return !!logs?.some(
    ({ address, topics: [event, indexed], data }) =>
      event === SAFE_FAILURE &&
      isAddressEqual(address, safe as Hex) &&
      (!isProposal || (indexed ?? data).startsWith(id.toLowerCase())),
  )
}

/** A smart account's wallet may answer with the hash of the bundle. The event's second word is its success. */
function hasFailedInBundle({ logs, to }: TransactionReceipt, account: string): boolean {
  const own = (logs ?? []).filter(
    ({ address, topics: [event, , sender] }) =>
      event === USER_OPERATION &&
      !!to &&
      isAddressEqual(address, to) &&
      !!sender?.endsWith(account.slice(2).toLowerCase()),
  )
  return own.length > 0 && own.every(({ data }) => /^0{64}$/.test(data.slice(66, 130)))
}

/** A contract account's call can fail in a transaction that succeeds. */
function unlessFailedIn(
  outcome: TransactionOutcome & { receipt: TransactionReceipt },
  account: string | undefined,
  id: string,
): TransactionOutcome {
  const { receipt } = outcome
  if (account && (hasFailedInSafe(receipt, account, id) || hasFailedInBundle(receipt, account)))
    throw reverted(undefined, receipt)
  return outcome
}

/** Follows whatever the wallet answered with to the transaction that it stands for, and that to its end. */
async function follow(
  client: Client,
  { hash: id, ...options }: WaitOptions & { signal: AbortSignal },
  sender: Sender<Eip1193Provider>,
  deadline: WaitDeadline,
): Promise<TransactionOutcome> {
  const { signal, onProgress = () => {} } = options
  // The node is watched from the start, since a replacement is noticed only if the original was seen there. That
  // stops once the wallet turns out to hold it, as an outage of the node must not end a wait of days.
  const stop = new AbortController()
  const atNode = sender.isBatch
    ? undefined
    : confirm(client, id, { ...options, signal: anySignal(signal, stop.signal) })
  const setHeld = (isHeld: boolean): void => {
    if (isHeld) stop.abort()
    deadline.setHeld(isHeld)
  }
  const located = locate(client, id, sender, { signal, onProgress, setHeld })
  const endedAtNode = atNode?.then(
    () => undefined,
    (error: unknown) => (stop.signal.aborted ? located : Promise.reject(error)),
  )
  const fate = await Promise.race([located, endedAtNode ?? located])
  signal.throwIfAborted()
  deadline.setHeld(false)
  if (fate) stop.abort()
  if (fate?.status === 'dropped')
    throw new WalletModalError('TRANSACTION_FAILED', 'The wallet cancelled or replaced the transaction')
  const hash = fate ? fate.hash : id
  if (hash) onProgress({ status: 'pending', hash })
  if (fate?.status === 'reverted') throw reverted(undefined)
  // EIP-5792 lets a wallet confirm a batch and name no transaction.
  if (!hash) return { status: 'confirmed', hash: id, receipt: undefined }

  const outcome = await (atNode && !stop.signal.aborted ? atNode : confirm(client, hash, options))
  return unlessFailedIn(outcome, sender.address, id)
}

export async function waitForTransaction(
  rpc: Rpc,
  network: Network,
  options: ChainWaitOptions,
  sender: Sender<Eip1193Provider> | undefined,
): Promise<TransactionOutcome> {
  if (!sender?.isBatch && !isHash(options.hash))
    throw invalidArgument('hash: expected 0x and 64 hex characters.')
  const client = clientOf(rpc, network)
  const deadline = new WaitDeadline(options.timeout)
  const signal = anySignal(deadline.signal, options.signal)
  try {
    const outcome = sender
      ? follow(client, { ...options, signal }, sender, deadline)
      : confirm(client, options.hash, { ...options, signal }).then((mined) =>
          unlessFailedIn(mined, options.sentBy, options.hash),
        )
    return await unlessAborted(signal, outcome)
  } catch (error) {
    if (!deadline.signal.aborted) throw error
    throw new WalletModalError('TIMEOUT', 'Timed out waiting for the transaction')
  } finally {
    deadline.end()
  }
}
