import { loadTransaction, type Message, type Transaction } from '@ton/core'
import type { ChainWaitOptions, Network, Runtime, TransactionOutcome } from 'wallet-modal/plugin'
import {
  anySignal,
  checkArgument,
  pause,
  unlessAborted,
  WalletModalError,
  withDeadline,
} from 'wallet-modal/plugin'
import { cellOf, externalHashOf, JETTON_INTERNAL_TRANSFER, operationOf } from './cells.ts'
import { isHash } from './limits.ts'
import { type Toncenter, toncenter } from './Toncenter.ts'

const WAIT_TIMEOUT_MS = 180_000
const POLL_INTERVAL_MS = 1000
const PAGE_SIZE = 20
const MAX_PAGES = 10
/** How far ahead of the chain's the device's clock may be. */
const CLOCK_MARGIN_MS = 24 * 3_600_000

interface Search {
  address: string
  isWanted(transaction: Transaction): boolean
  /** It is later than this logical time, and than this time by the clock. */
  afterLt: bigint
  afterMs: number
}

interface Context {
  node: Toncenter
  network: Network
  signal: AbortSignal
}

const reverted = (reason: string): WalletModalError => new WalletModalError('TRANSACTION_REVERTED', reason)

const hashOf = (transaction: Transaction): string => transaction.hash().toString('hex')

/** Reads the account's history backwards. Without a find, it gives the logical time up to which it has now read. */
async function look({ node, network }: Context, search: Search): Promise<Transaction | bigint> {
  const { address, afterLt, afterMs } = search
  let newest: bigint | undefined
  let cursor = {}
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const params = { address, limit: PAGE_SIZE, to_lt: String(afterLt), ...cursor }
    const page = (await node.transactionsOf(network, params)).map((data) =>
      loadTransaction(cellOf(data).beginParse()),
    )
    const found = page.find((transaction) => search.isWanted(transaction))
    if (found) return found
    newest ??= page[0]?.lt
    const oldest = page.at(-1)
    if (!oldest || oldest.prevTransactionLt <= afterLt || oldest.now * 1000 < afterMs) break
    cursor = {
      lt: String(oldest.prevTransactionLt),
      hash: oldest.prevTransactionHash.toString(16).padStart(64, '0'),
    }
  }
  return newest ?? afterLt
}

/** A node that fails is asked again, until the wait ends. */
async function find(context: Context, search: Search, onMiss?: () => void): Promise<Transaction> {
  for (let { afterLt } = search; ; await pause(POLL_INTERVAL_MS, context.signal)) {
    const result = await look(context, { ...search, afterLt }).catch(() => undefined)
    if (typeof result === 'object') return result
    if (result === undefined) continue
    afterLt = result
    onMiss?.()
  }
}

/** Follows a message that can bounce to its recipient, and jettons on to theirs. Any other is sure to be credited. */
async function checkDelivery(context: Context, message: Message, isFirstHop: boolean): Promise<void> {
  const { info } = message
  if (info.type !== 'internal' || !info.bounce) return
  const { description, outMessages } = await find(context, {
    address: info.dest.toRawString(),
    afterLt: info.createdLt,
    afterMs: 0,
    isWanted: ({ inMessage }) =>
      inMessage?.info.type === 'internal' &&
      inMessage.info.createdLt === info.createdLt &&
      inMessage.info.src.equals(info.src),
  })
  if (description.type !== 'generic') return
  const { aborted, bouncePhase, computePhase } = description
  // Coin that is too little to run the recipient's code is also too little to bounce, and stays there.
  if (bouncePhase?.type === 'ok' || (aborted && operationOf(message) !== 0)) {
    const why = computePhase.type === 'vm' ? `exit code ${computePhase.exitCode}` : computePhase.reason
    throw reverted(`${info.dest.toString()} did not take the transfer (${why}).`)
  }
  for (const next of isFirstHop ? outMessages.values() : [])
    if (operationOf(next) === JETTON_INTERNAL_TRANSFER) await checkDelivery(context, next, false)
}

/** `hash` is that of the wallet's message or of its transaction. A node finds either only in the sender's history. */
export async function waitForMessage(
  runtime: Runtime,
  network: Network,
  options: ChainWaitOptions & { signal: AbortSignal },
): Promise<TransactionOutcome> {
  const { sentBy: address, sentAt = 0, timeout = WAIT_TIMEOUT_MS, onProgress } = options
  const wanted = options.hash.toLowerCase()
  checkArgument(isHash(wanted), 'hash: expected 64 hex digits.')
  if (!address)
    throw new WalletModalError('NOT_CONNECTED', 'A TON transaction is found through its sender. Connect it.')
  const ended = new AbortController()
  const context = { node: runtime.use(toncenter), network, signal: anySignal(options.signal, ended.signal) }

  async function follow(): Promise<TransactionOutcome> {
    const isWanted = (transaction: Transaction): boolean =>
      [hashOf(transaction), transaction.inMessage && externalHashOf(transaction.inMessage)].includes(wanted)
    const search = { address: address as string, isWanted, afterLt: 0n, afterMs: sentAt - CLOCK_MARGIN_MS }
    const sent = await find(context, search, () => onProgress?.({ status: 'unseen', hash: wanted }))
    const { description, outMessages, lt, totalFees } = sent
    const hash = hashOf(sent)
    onProgress?.({ status: 'pending', hash })
    // A wallet has its contract skip a message that it cannot pay for, and the transaction then counts as a success.
    const isWhole =
      description.type === 'generic' && !description.aborted && !description.actionPhase?.skippedActions
    if (!isWhole || outMessages.size === 0)
      throw reverted('The wallet’s contract left a transfer unsent. Its balance may be too low.')
    for (const message of outMessages.values()) await checkDelivery(context, message, true)
    return { status: 'confirmed', hash, receipt: { hash, lt, fee: totalFees.coins } }
  }
  const outcome = timeout
    ? withDeadline(timeout, follow(), 'Timed out waiting for the transaction')
    : follow()
  return unlessAborted(options.signal, outcome).finally(() => ended.abort())
}
