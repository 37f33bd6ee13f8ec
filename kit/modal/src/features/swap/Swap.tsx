import { Ban } from 'lucide'
import { when } from 'mobx'
import { observer } from 'mobx-react-lite'
import { type ReactNode, useEffect } from 'react'
import { refusalOf } from 'wallet-modal/plugin'
import {
  Button,
  Note,
  RetryButton,
  Screen,
  Slot,
  Status,
  Unavailable,
  useFollowing,
  usePolling,
  useRuntime,
  useStyles,
  useText,
} from 'wallet-modal/ui'
import { messages } from './messages.ts'
import { OfferDetails } from './OfferDetails.tsx'
import { Slippage } from './Slippage.tsx'
import { type SwapController, swapController } from './SwapController.ts'
import { SwapFields } from './SwapFields.tsx'
import { type SwapForm, swapForm } from './SwapForm.ts'
import { swapTokens } from './SwapTokens.ts'
import styles from './swap.css?inline'

const REFRESH_MS = 10_000

/** What an app may fill in. A token is a listed one's symbol or address. */
interface Preset {
  fromToken?: unknown
  toToken?: unknown
  amount?: unknown
}

interface Parts {
  form: SwapForm
  controller: SwapController
}

const Submit = observer(function Submit({ form, controller }: Parts): ReactNode {
  const t = useText(messages)
  const { pair, reading, shortage, offer, quote, funds } = form
  const blocked = (text: string): ReactNode => <Button disabled>{text}</Button>
  if (!pair?.from || !pair.to) return blocked(t('swap.needsToken'))
  if (reading.status !== 'valid' || reading.value === 0n) return blocked(t('swap.needsAmount'))
  if (shortage) {
    const { symbol } = shortage === 'gas' ? pair.network.nativeCurrency : pair.from
    return blocked(t(`swap.shortage.${shortage}`, { symbol }))
  }
  const isLoading = [quote, funds].some(({ state }) => state.status === 'loading')
  if (!offer && !isLoading) return blocked(t('swap.review'))
  return (
    <Button look="primary" isBusy={isLoading} onClick={() => controller.review()}>
      {t(isLoading ? 'swap.quoting' : 'swap.review')}
    </Button>
  )
})

const Notices = observer(function Notices({ form, controller }: Parts): ReactNode {
  const t = useText(messages)
  const [error] = [form.funds.state, form.quote.state].flatMap((state) =>
    state.status === 'error' ? state.error : [],
  )
  return (
    <>
      {error?.code === 'SWAP_NO_ROUTE' && <Note tone="warning">{t('swap.noRoute')}</Note>}
      {error && error.code !== 'SWAP_NO_ROUTE' && (
        <Note tone="danger">
          <p>{t('swap.noQuote')}</p>
          <RetryButton onRetry={() => form.refresh()} />
        </Note>
      )}
      {controller.open
        .filter(({ state }, index) => index === 0 || state.status !== 'preparing')
        .map((operation) => (
          <Note key={operation.id} tone="accent">
            <p>{t(operation.state.status === 'unknown' ? 'swap.slow.text' : 'swap.inProgress')}</p>
            <Button look="quiet" size="small" onClick={() => controller.show(operation)}>
              {t('swap.show')}
            </Button>
          </Note>
        ))}
    </>
  )
})

export const Swap = observer(function Swap({ data }: { data?: Preset }): ReactNode {
  const runtime = useRuntime()
  const t = useText(messages)
  const form = runtime.use(swapForm)
  const controller = runtime.use(swapController)
  const tokens = runtime.use(swapTokens)
  useStyles(styles)
  usePolling(form, REFRESH_MS)
  useFollowing()
  useEffect(() => {
    const { router } = runtime.dialog
    if (router.direction === 'forward')
      runtime.events.track('OPEN_SWAP', { network: form.pair?.network.caipNetworkId })
    if (form.funds.state.status !== 'loading' && form.quote.state.status !== 'loading') void form.refresh()
    if (!data || router.direction === 'back') return undefined
    const fill = (): void => {
      for (const [side, wanted] of [
        ['from', data.fromToken],
        ['to', data.toToken],
      ] as const) {
        const token = typeof wanted === 'string' && tokens.find(wanted)
        if (token) form.pick(side, token)
      }
      // The amount is of the token that the app named, and not of whichever the form has in its place.
      const isMeant = typeof data.fromToken !== 'string' || tokens.find(data.fromToken)
      if (typeof data.amount === 'string' && isMeant) form.presetAmount(data.amount)
    }
    return when(() => tokens.listed.state.status === 'ready', fill)
  }, [runtime, form, tokens, data])

  if (!runtime.connections.get()) return <Slot view="Connect" isScreen />
  const listed = tokens.listed.state
  const isUnsupported =
    !form.pair ||
    runtime.networks.activeNamespace !== 'eip155' ||
    (listed.status === 'error' && refusalOf(listed.error)?.field === 'chainId')
  if (isUnsupported || listed.status === 'error') {
    return (
      <Screen title={t('swap.title')}>
        {isUnsupported ? (
          <Status icon={Ban} title={t('swap.unsupported')} />
        ) : (
          <Unavailable
            title={t('swap.unavailable')}
            onRetry={() => Promise.all([tokens.listed.refresh(), form.refresh()])}
          />
        )}
      </Screen>
    )
  }
  const { offer } = form
  return (
    <Screen title={t('swap.title')} footer={<Submit form={form} controller={controller} />}>
      <div className="list">
        <SwapFields form={form} />
        <Slippage form={form} />
        <Notices form={form} controller={controller} />
        {offer && <OfferDetails offer={offer} />}
      </div>
    </Screen>
  )
})
