import type { WalletEntry } from '@wallet-modal/protocol/wallets/entry'
import { BadgeCheck, CircleCheck } from 'lucide'
import { observer } from 'mobx-react-lite'
import type { ReactNode } from 'react'
import type { ConnectorInfo } from '../../../connections/Connectors.ts'
import { useRuntime, useText } from '../../../ui/context.ts'
import { Icon } from '../../../ui/primitives/Icon.tsx'
import { Skeleton } from '../../../ui/primitives/Loading.tsx'
import { Logo } from '../../../ui/primitives/Logo.tsx'
import { awaitsAgreement } from '../../../ui/views/connect/Legal.tsx'
import { messages as connectMessages } from '../../../ui/views/connect/messages.ts'
import { platformsHere, selectConnector, selectWallet } from '../../../ui/views/connect/selectWallet.ts'
import { dialogPairing } from '../DialogPairing.ts'
import { messages } from './messages.ts'

const LOGO_SIZE = 52

type Props = { wallet: WalletEntry; connector: ConnectorInfo | undefined }

export const WalletTile = observer(function WalletTile({ wallet, connector }: Props): ReactNode {
  const runtime = useRuntime()
  const [t, tConnect] = [useText(messages), useText(connectMessages)]
  const mark = connector
    ? tConnect('connect.installed')
    : wallet.badge_type === 'certified'
      ? t('wallets.certified')
      : undefined
  const select = (): void => {
    const [platform] = platformsHere(runtime, wallet)
    if (connector && (connector.type === 'MULTI_CHAIN' || platform !== 'browser'))
      return selectConnector(runtime, connector)
    selectWallet(runtime, wallet)
    if (platform === 'mobile') runtime.use(dialogPairing).openApp(wallet, platform)
  }
  return (
    <button
      type="button"
      className="wallet-tile"
      title={mark}
      disabled={awaitsAgreement(runtime)}
      onClick={select}
    >
      <span className="wallet-art">
        <Logo src={wallet.image_url} fallbackSrc={connector?.imageUrl} name={wallet.name} size={LOGO_SIZE} />
        {mark && (
          <span className="wallet-mark" data-tone={connector ? 'success' : 'accent'}>
            <Icon of={connector ? CircleCheck : BadgeCheck} size={16} />
          </span>
        )}
      </span>
      <bdi>{wallet.name}</bdi>
    </button>
  )
})

export function TilePlaceholder(): ReactNode {
  return (
    <li className="wallet-tile" aria-hidden>
      <Skeleton width={LOGO_SIZE} height={LOGO_SIZE} />
      <Skeleton width={LOGO_SIZE} />
    </li>
  )
}
