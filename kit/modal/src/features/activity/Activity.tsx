import { History } from 'lucide'
import { observer } from 'mobx-react-lite'
import { type ReactNode, useDeferredValue, useEffect, useMemo } from 'react'
import { ledger } from 'wallet-modal/plugin'
import {
  LoadingRows,
  LoadMore,
  Logo,
  Screen,
  Slot,
  Status,
  Unavailable,
  useFollowing,
  useRuntime,
  useText,
  Windowed,
} from 'wallet-modal/ui'
import { activityPages, itemKey } from './activityPages.ts'
import { ActivityRow } from './ActivityRow.tsx'
import { byMonth, dateFormats, type Entry, newestFirst } from './entries.ts'
import { messages } from './messages.ts'
import { pastPurchases } from './pastPurchases.ts'
import { withOperations } from './withOperations.ts'

interface GroupProps {
  title: string
  items: Entry[]
  dayFormat: Intl.DateTimeFormat
  /** Its heading and first rows have scrolled away. */
  isContinued?: boolean
}

function Group({ title, items, dayFormat, isContinued }: GroupProps): ReactNode {
  return (
    <div className="list" role="group" aria-label={title}>
      {!isContinued && <h3 className="activity-month small muted strong">{title}</h3>}
      {items.map((item) => (
        <ActivityRow key={itemKey(item)} item={item} dayFormat={dayFormat} />
      ))}
    </div>
  )
}

function Months({ items, formats }: { items: Entry[]; formats: ReturnType<typeof dateFormats> }): ReactNode {
  // A long history is sorted in a task of its own, after the one that adds a page to it.
  const listed = useDeferredValue(items)
  const sorted = useMemo(() => newestFirst(listed), [listed])
  return (
    <Windowed items={sorted}>
      {(some, from) => {
        const [[monthAbove] = []] = byMonth(sorted.slice(Math.max(0, from - 1), from), formats.month)
        return (
          <div className="list">
            {byMonth(some, formats.month).map(([month, rows]) => (
              <Group
                key={month}
                title={month}
                items={rows}
                dayFormat={formats.day}
                isContinued={month === monthAbove}
              />
            ))}
          </div>
        )
      }}
    </Windowed>
  )
}

export const ActivityTab = observer(function ActivityTab(): ReactNode {
  const runtime = useRuntime()
  const { connections, events } = runtime
  const t = useText(messages)
  const pages = runtime.use(activityPages)
  const purchases = runtime.use(pastPurchases)
  useEffect(() => {
    if (purchases.state.status !== 'loading') void purchases.refresh()
    events.track('CLICK_TRANSACTIONS')
    return pages.watch()
  }, [events, pages, purchases])
  useFollowing()
  const { locale } = runtime.text
  const formats = useMemo(() => dateFormats(locale), [locale])

  const { state } = pages
  const { account, caipNetworkId } = connections.get() ?? {}
  const own = runtime.use(ledger).of(account?.address, caipNetworkId)
  const { open: pending, ended: items } = withOperations(state.value?.data ?? [], own, purchases.state.value)
  const isEmpty = items.length + pending.length === 0 && !state.value?.next
  // Without an explorer no row is a link, and the keyboard still has to scroll the list.
  return (
    <div className="list" tabIndex={0}>
      {pending.length > 0 && <Group title={t('history.pending')} items={pending} dayFormat={formats.day} />}
      {items.length > 0 && <Months items={items} formats={formats} />}
      {state.status === 'loading' && <LoadingRows />}
      {state.status === 'error' && (
        <Unavailable title={t('history.unavailable')} onRetry={() => pages.refresh()} />
      )}
      {state.status === 'ready' && isEmpty && (
        <Status art={<Logo icon={History} size={48} round />} title={t('history.empty')}>
          {t('history.empty.text', { network: connections.network()?.name ?? '' })}
        </Status>
      )}
      <LoadMore
        pages={pages}
        failure={t('history.unavailable')}
        onLoad={() => events.track('LOAD_MORE_TRANSACTIONS')}
      />
    </div>
  )
})

export const Transactions = observer(function Transactions(): ReactNode {
  const t = useText(messages)
  if (!useRuntime().connections.get()) return <Slot view="Connect" isScreen />
  return (
    <Screen title={t('history.title')}>
      <ActivityTab />
    </Screen>
  )
})
