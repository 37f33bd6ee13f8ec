import { ArrowLeftRight, ArrowUpRight } from 'lucide'
import { observer } from 'mobx-react-lite'
import { type ReactNode, useEffect } from 'react'
import type { Network, Text } from 'wallet-modal/plugin'
import { errorOf, explorerUrl, isFinal, isSubmitting, isUnderWay } from 'wallet-modal/plugin'
import {
  Button,
  LinkButton,
  OperationStatus,
  Screen,
  Slot,
  useRuntime,
  useStyles,
  useText,
} from 'wallet-modal/ui'
import { messages } from './messages.ts'
import { receivedIn } from './received.ts'
import { type Preview, swapController } from './SwapController.ts'
import { SwapReview } from './SwapReview.tsx'
import { amountText, swapErrorText } from './swapText.tsx'
import { type Trade, tradeOf } from './trade.ts'
import styles from './swap.css?inline'

type Started = Extract<Preview, { status: 'started' }>

function wordsFor(
  text: Text,
  { operation, isBatch }: Started,
  trade: Trade,
  network: Network,
): [title: string, details: string | false] {
  const t = text.of(messages)
  const { kind, address, state } = operation
  const from = amountText(trade.from, trade.amount, text.locale)
  const to = (amount: bigint): string => amountText(trade.to, amount, text.locale)
  if (isUnderWay(state)) {
    const step = kind === 'approve' ? 'approval' : isBatch ? 'batch' : 'swap'
    const waitsFor = state.status === 'pending' ? 'chain' : 'wallet'
    const stage = state.status === 'preparing' ? 'server' : (`${step}.${waitsFor}` as const)
    const summary = trade.amount > 0n && t('swap.summary', { from, to: to(trade.expected) })
    return [t(`swap.step.${stage}`, { symbol: trade.from.symbol }), summary]
  }
  if (state.status === 'confirmed') {
    const received = receivedIn(state.receipt, trade, address, network)
    const amounts = { from, to: to(received ?? trade.minimum) }
    return [t('swap.done'), t(received ? 'swap.done.exact' : 'swap.done.atLeast', amounts)]
  }
  if (state.status === 'unknown') return [t('swap.slow'), t('swap.slow.text')]
  const error = errorOf(state)
  const spent =
    operation.wasSubmitted && error?.code === 'TRANSACTION_REVERTED' ? ` ${t('swap.error.feeSpent')}` : ''
  return [t('swap.failed'), error ? swapErrorText(text, error) + spent : t('swap.notCompleted')]
}

/** The review, and then the swap's progress and outcome. */
export const SwapPreview = observer(function SwapPreview(): ReactNode {
  const runtime = useRuntime()
  const t = useText(messages)
  const controller = runtime.use(swapController)
  const { preview } = controller
  useStyles(styles)
  useEffect(() => {
    if (!preview) controller.leave()
  }, [controller, preview])
  if (!preview) return null
  if (preview.status === 'review') return <SwapReview key={preview.offer.at} {...preview} />

  const { state, networkId } = preview.operation
  const [trade, network] = [tradeOf(preview.operation), runtime.networks.find(networkId)]
  if (!trade || !network) return <Slot view="Swap" isScreen />
  const [title, details] = wordsFor(runtime.text, preview, trade, network)
  const link = state.hash && explorerUrl(network, 'tx', state.hash)
  const footer =
    state.status === 'confirmed' ? (
      <Button look="primary" onClick={() => runtime.dialog.router.show([{ view: 'Account' }], 'back')}>
        {t('swap.finish')}
      </Button>
    ) : isFinal(state) ? (
      <Button look="primary" onClick={() => controller.leave()}>
        {t('swap.back')}
      </Button>
    ) : (
      !isSubmitting(state) && <Button onClick={() => controller.reviewAnother()}>{t('swap.another')}</Button>
    )
  return (
    <Screen title={t('swap.title')} footer={footer}>
      <OperationStatus operation={preview.operation} icon={ArrowLeftRight} title={title}>
        {details}
      </OperationStatus>
      {link && (
        <LinkButton look="quiet" size="small" icon={ArrowUpRight} href={link}>
          {t('swap.explorer')}
        </LinkButton>
      )}
    </Screen>
  )
})
