import type { HistoryItem } from '@wallet-modal/protocol/activity/api'
import { addressKey, type Operation } from 'wallet-modal/plugin'
import { type Entry, timeOf } from './entries.ts'

/** A block's time is cut to the second, and may be when its slot began. */
const CLOCK_SLACK_MS = 12_000

function toEntry({ id, kind, label, to = '', movements = [], state, createdAt }: Operation): Entry {
  const isProposal = state.status === 'pending' && state.progress === 'proposed'
  const metadata = {
    hash: state.hash ?? '',
    minedAt: new Date(createdAt).toISOString(),
    sentFrom: '',
    sentTo: to,
    status: isProposal ? 'proposed' : state.status,
    operationType: kind,
  }
  const transfers = movements.map(({ direction, amount, symbol }) => ({
    direction,
    quantity: { numeric: amount },
    fungible_info: { symbol, icon: null },
  }))
  return { id, label, metadata, transfers, approval: kind === 'approve' && to ? { spender: to } : undefined }
}

/** A batch or a purchase may name no transaction, and is then known by what it moved, to whom, and when. */
function isOutcome(item: HistoryItem, entry: Entry): boolean {
  const { operationType, status, sentTo } = entry.metadata
  const [moved] = entry.transfers ?? []
  const mayHaveLanded =
    moved?.direction === 'in'
      ? !['pending', 'unknown', 'failed'].includes(status)
      : status !== 'failed' && status !== 'replaced'
  if (!moved || !mayHaveLanded || timeOf(item) < timeOf(entry) - CLOCK_SLACK_MS) return false
  if (operationType === 'send' && addressKey(sentTo) !== addressKey(item.metadata.sentTo)) return false
  if (operationType === 'trade' && item.metadata.operationType === 'send') return false
  return !!item.transfers?.some(
    ({ direction, quantity, fungible_info: token }) =>
      direction === moved.direction &&
      token?.symbol === moved.fungible_info?.symbol &&
      Number(quantity.numeric) === Number(moved.quantity.numeric),
  )
}

/** Pairs each entry with its row in the history. Hashes go first, and then the oldest takes the oldest. */
function pair(entries: Entry[], history: HistoryItem[]): Map<HistoryItem, Entry> {
  const pairs = new Map<HistoryItem, Entry>()
  if (entries.length === 0) return pairs
  const byHash = new Map(history.map((item) => [addressKey(item.metadata.hash), item]))
  for (const entry of entries) {
    const item = entry.metadata.hash && byHash.get(addressKey(entry.metadata.hash))
    if (item) pairs.set(item, entry)
  }
  for (const entry of entries
    .filter(({ metadata }) => !metadata.hash)
    .sort((a, b) => timeOf(a) - timeOf(b))) {
    const item = history.findLast((candidate) => !pairs.has(candidate) && isOutcome(candidate, entry))
    if (item) pairs.set(item, entry)
  }
  return pairs
}

/** The chain cannot tell a purchase from any receipt, nor what a failed transaction was meant to do. */
function explained(item: Entry, by: Entry | undefined): Entry {
  if (!by) return item
  const { operationType, application } = by.metadata
  const knowsBetter =
    operationType === 'bought' || (item.metadata.status === 'failed' && operationType !== 'execute')
  const metadata = knowsBetter
    ? { ...item.metadata, operationType, application: application ?? item.metadata.application }
    : item.metadata
  return { ...item, metadata, label: by.label ?? item.label }
}

/**
 * The server's history, explained by purchases and by the ledger, with the operations that it does not have, or not
 * yet. Those that sent nothing are left out.
 */
export function withOperations(
  history: HistoryItem[],
  operations: Operation[],
  purchases: HistoryItem[] = [],
): Record<'open' | 'ended', Entry[]> {
  const isOpen = ({ metadata }: Entry): boolean =>
    ['pending', 'proposed', 'unknown'].includes(metadata.status)
  const own = operations
    .filter(({ wasSubmitted, state }) => wasSubmitted || state.status === 'unknown')
    .map(toEntry)
  const [bought, started] = [pair(purchases, history), pair(own, history)]
  const listed = new Set(started.values())
  const hashes = new Set([...started.keys()].map(({ metadata }) => addressKey(metadata.hash)))
  // Several operations can end in one transaction.
  const missing = own.filter(
    (entry) => !listed.has(entry) && !(entry.metadata.hash && hashes.has(addressKey(entry.metadata.hash))),
  )
  const rows = history.map((item) => explained(explained(item, bought.get(item)), started.get(item)))
  return { open: missing.filter(isOpen), ended: [...missing.filter((entry) => !isOpen(entry)), ...rows] }
}
