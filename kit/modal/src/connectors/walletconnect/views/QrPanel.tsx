import type { WalletEntry } from '@wallet-modal/protocol/wallets/entry'
import { observer } from 'mobx-react-lite'
import { type ReactNode, useEffect } from 'react'
import { isMobile } from '../../../dialog/device.ts'
import { rememberApp } from '../../../directory/appChoice.ts'
import { useRuntime, useStyles, useText } from '../../../ui/context.ts'
import { walletConnectLogo } from '../../../ui/logos/walletConnect.ts'
import { Skeleton } from '../../../ui/primitives/Loading.tsx'
import { QrCode } from '../../../ui/qr/QrCode.tsx'
import { earlyCode } from '../earlyCode.ts'
import { messages } from './messages.ts'
import { CopyLink, Pairing } from './Pairing.tsx'
import styles from './pairing.css?inline'

type Props = { wallet?: WalletEntry | undefined }

export const QrPanel = observer(function QrPanel({ wallet }: Props): ReactNode {
  const runtime = useRuntime()
  const uri = runtime.use(earlyCode).get()
  const hasLink = !!runtime.wallet.pairingUri
  const t = useText(messages)
  useStyles(styles)
  // Any wallet may scan this, so later requests must not open the app that was tapped before.
  useEffect(() => rememberApp(undefined), [])
  const caption = isMobile()
    ? t('pairing.paste')
    : wallet
      ? t('pairing.scanWith', { name: wallet.name })
      : t('pairing.scan')
  const logo = wallet?.image_url ?? walletConnectLogo()
  return (
    <Pairing wallet={wallet}>
      {/* A screen reader hears of the code together with the link that stands in for it. */}
      <div className="qr-frame" aria-hidden={!hasLink}>
        {uri ? (
          <QrCode key={uri} value={uri} label={t('pairing.qr')} logo={logo} />
        ) : (
          <Skeleton height="100%" />
        )}
      </div>
      <div className="pairing-caption">
        <p className="strong" role="status">
          {hasLink ? caption : t('pairing.preparing')}
        </p>
        <CopyLink look="quiet" size="small" />
      </div>
    </Pairing>
  )
})
