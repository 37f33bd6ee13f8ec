import { Wallet } from 'lucide'
import { action, observable, when } from 'mobx'
import { observer } from 'mobx-react-lite'
import { Fragment, type ReactNode, useEffect } from 'react'
import type { Runtime } from '../../../runtime/Runtime.ts'
import { useRuntime, useText, useViews } from '../../context.ts'
import { connectorLogo } from '../../logos/assets.ts'
import { walletConnectLogo } from '../../logos/walletConnect.ts'
import { Skeleton } from '../../primitives/Loading.tsx'
import { Logo, type LogoProps } from '../../primitives/Logo.tsx'
import { Tag } from '../../primitives/Note.tsx'
import { Row } from '../../primitives/Row.tsx'
import { Status } from '../../primitives/Status.tsx'
import { AllWalletsRow } from './AllWalletsRow.tsx'
import { awaitsAgreement } from './Legal.tsx'
import { messages } from './messages.ts'
import { prefetchConnecting, prefetchConnector, prefetchPairing } from './nextTap.ts'
import { selectConnector, selectWallet } from './selectWallet.ts'
import { type ListItem, walletGroups } from './walletGroups.ts'

function firstPaint({ dialog, signal }: Runtime): { get(): boolean } {
  const isDone = observable.box(false)
  const finish = action(() => isDone.set(true))
  when(
    () => dialog.isOpen,
    () => requestAnimationFrame(() => setTimeout(finish)),
    { signal },
  )
  return isDone
}

/** The browser builds a document for each SVG image, so the list's logos wait until its first frame has been drawn. */
const RowLogo = observer(function RowLogo(props: LogoProps): ReactNode {
  return useRuntime().use(firstPaint).get() ? <Logo {...props} /> : <Logo />
})

const WalletRow = observer(function WalletRow({ item }: { item: ListItem }): ReactNode {
  const runtime = useRuntime()
  const views = useViews()
  const t = useText(messages)
  if (item.kind === 'loading')
    return <Row start={<Skeleton width={34} height={34} />} label={<Skeleton width={120} />} />
  const disabled = awaitsAgreement(runtime)
  const onIntent = (): void =>
    item.kind === 'installed'
      ? prefetchConnector(runtime, item.connector.id, item.connector.namespace)
      : prefetchPairing(runtime, views)
  const row = (logo: LogoProps, label: string, end: ReactNode, onClick: () => void): ReactNode => (
    <Row
      start={<RowLogo {...logo} />}
      label={label}
      end={end}
      disabled={disabled}
      onClick={onClick}
      onPointerEnter={onIntent}
      onFocus={onIntent}
    />
  )
  const recent = item.group === 'recent' && <Tag tone="accent">{t('connect.recent')}</Tag>
  if (item.kind === 'installed') {
    const { connector } = item
    const logo = { src: connectorLogo(runtime, connector), icon: Wallet }
    const tag = recent || (item.group === 'injected' && <Tag tone="success">{t('connect.installed')}</Tag>)
    return row(logo, connector.name, tag, () => selectConnector(runtime, connector))
  }
  if (item.kind === 'listed') {
    const { name, image_url: src } = item.wallet
    return row({ src, name }, name, recent, () => selectWallet(runtime, item.wallet))
  }
  const src = runtime.settings.current.connectorImages.walletConnect ?? walletConnectLogo()
  return row({ src }, 'WalletConnect', <Tag>{t('connect.qrCode')}</Tag>, () => {
    runtime.events.track('SELECT_WALLET', { name: 'WalletConnect', platform: 'qrcode' })
    runtime.dialog.router.push('ConnectingWalletConnect')
  })
})

function keyOf(item: ListItem, index: number): string {
  if (item.kind === 'installed') return `${item.connector.namespace}:${item.connector.id}`
  if (item.kind === 'listed') return `listed:${item.wallet.id}`
  return item.kind === 'loading' ? `loading:${index}` : item.kind
}

export const WalletList = observer(function WalletList(): ReactNode {
  const t = useText(messages)
  const [runtime, views] = [useRuntime(), useViews()]
  const items = walletGroups(runtime)
  const isDrawn = runtime.use(firstPaint).get()
  const hasInstalled = items.some(({ kind }) => kind === 'installed')
  useEffect(() => {
    if (isDrawn && !hasInstalled) prefetchPairing(runtime, views)
    if (isDrawn) prefetchConnecting(runtime)
  }, [isDrawn, hasInstalled, runtime, views])
  if (items.length === 0)
    return (
      <Status icon={Wallet} title={t('connect.empty')}>
        {t('connect.empty.text')}
      </Status>
    )
  return (
    <div className="list">
      {items.map((item, index) => (
        <Fragment key={keyOf(item, index)}>
          {item.heading !== items[index - 1]?.heading && <h3 className="list-heading">{item.heading}</h3>}
          <WalletRow item={item} />
        </Fragment>
      ))}
      <AllWalletsRow />
    </div>
  )
})
