import type { HistoryItem, Transfer } from '@wallet-modal/protocol/activity/api'

const PLUS = ['receive', 'deposit', 'borrow', 'claim']
const MINUS = ['withdraw', 'repay', 'burn']

/** The operation decides where it has a sign of its own, and the transfer's direction elsewhere. */
export function signOf(
  { metadata: { operationType, status } }: HistoryItem,
  { direction }: Transfer,
): string {
  if (status === 'failed' || status === 'replaced') return ''
  if (PLUS.includes(operationType)) return '+'
  return MINUS.includes(operationType) ? '−' : { in: '+', out: '−', self: '' }[direction]
}

export function isShown({ metadata, transfers }: HistoryItem, chainId: string): boolean {
  const isSpam = !!transfers?.length && transfers.every(({ nft_info }) => nft_info?.flags.is_spam)
  return !isSpam && (metadata.chain ?? chainId) === chainId && !Number.isNaN(Date.parse(metadata.minedAt))
}

export const timeOf = ({ metadata }: HistoryItem): number => Date.parse(metadata.minedAt)

export function newestFirst(items: readonly Entry[]): Entry[] {
  return items
    .map((item) => ({ item, time: timeOf(item) }))
    .sort((a, b) => b.time - a.time)
    .map(({ item }) => item)
}

/** The ways that a list writes its dates, in the visitor's time zone. They are too slow to make for each row. */
export const dateFormats = (locale: string): Record<'month' | 'day', Intl.DateTimeFormat> => ({
  month: new Intl.DateTimeFormat(locale, { year: 'numeric', month: 'long' }),
  day: new Intl.DateTimeFormat(locale, { month: 'short', day: 'numeric' }),
})

/** Newest first, under headings such as "March 2026". */
export function byMonth(items: Entry[], format: Intl.DateTimeFormat): [month: string, items: Entry[]][] {
  const months = new Map<string, Entry[]>()
  for (const item of newestFirst(items)) {
    const month = format.format(timeOf(item))
    months.set(month, [...(months.get(month) ?? []), item])
  }
  return [...months]
}

/** A row of the list. An operation's may have a title of its own. */
export type Entry = HistoryItem & { label?: string | undefined }
