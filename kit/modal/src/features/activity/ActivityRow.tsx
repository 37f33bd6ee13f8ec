import {
  ArrowDownLeft,
  ArrowLeftRight,
  ArrowUpRight,
  Ban,
  Check,
  Clock,
  CreditCard,
  FileCode,
  Flame,
  Sparkles,
  X,
} from 'lucide'
import { observer } from 'mobx-react-lite'
import type { ReactNode } from 'react'
import type { IconShape } from 'wallet-modal/plugin'
import { Logo, Row, Spinner, useRuntime, useStyles, useText } from 'wallet-modal/ui'
import { type Entry, timeOf } from './entries.ts'
import { messages } from './messages.ts'
import { linesOf, partyOf, titleOf } from './rowText.ts'
import styles from './history.css?inline'

const ICONS = new Map<string, IconShape>([
  ['send', ArrowUpRight],
  ['receive', ArrowDownLeft],
  ['trade', ArrowLeftRight],
  ['approve', Check],
  ['revoke', Ban],
  ['mint', Sparkles],
  ['burn', Flame],
  ['bought', CreditCard],
])

const STATUS_ICONS = new Map<string, IconShape>([
  ['failed', X],
  ['replaced', Ban],
  ['unknown', Clock],
])

interface ActivityRowProps {
  item: Entry
  dayFormat: Intl.DateTimeFormat
}

export const ActivityRow = observer(function ActivityRow({ item, dayFormat }: ActivityRowProps): ReactNode {
  const { connections, text } = useRuntime()
  const t = useText(messages)
  useStyles(styles)
  const { operationType, status, hash, minedAt } = item.metadata
  const network = connections.network()
  const { account, chain } = connections.get() ?? {}
  const { locale } = text
  const reader = { t, locale, address: account?.address ?? '', coin: network?.nativeCurrency }

  const isUnderWay = status === 'pending' || status === 'proposed'
  const isIncoming = operationType === 'receive' || operationType === 'bought'
  const art = item.transfers?.find(({ nft_info: nft }) => !nft?.flags.is_spam)?.nft_info?.content?.preview
    ?.url
  return (
    <div className="activity">
      <Row
        start={
          isUnderWay ? (
            <span className="logo" data-round data-tone="accent">
              <Spinner />
            </span>
          ) : (
            <Logo
              src={art}
              icon={STATUS_ICONS.get(status) ?? ICONS.get(operationType) ?? FileCode}
              tone={
                status === 'failed' ? 'danger' : isIncoming && status === 'confirmed' ? 'success' : 'neutral'
              }
              round={!art}
            />
          )
        }
        label={titleOf(item, reader)}
        detail={partyOf(item, reader)}
        end={
          <span className="movements">
            {linesOf(item, reader).map(({ text: line, sign }, index) => (
              <bdi
                key={index}
                className={sign === '+' ? 'success' : undefined}
                dir={sign === undefined ? 'auto' : 'ltr'}
              >
                {sign}
                {line}
              </bdi>
            ))}
            <time className="muted" dateTime={minedAt}>
              {dayFormat.format(timeOf(item))}
            </time>
          </span>
        }
        href={network && hash ? chain?.explorerUrl(network, 'transaction', hash) : undefined}
      />
    </div>
  )
})
