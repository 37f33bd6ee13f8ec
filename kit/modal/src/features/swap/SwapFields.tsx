import { ArrowDownUp } from 'lucide'
import { observer } from 'mobx-react-lite'
import type { ReactNode } from 'react'
import type { Holding } from 'wallet-modal/plugin'
import { formatQuantity, formatSignificant, formatUnits, toAmountText } from 'wallet-modal/plugin'
import {
  AmountField,
  amountProblem,
  Button,
  IconButton,
  Skeleton,
  TokenButton,
  useRuntime,
  useText,
} from 'wallet-modal/ui'
import { messages } from './messages.ts'
import type { Side, SwapForm } from './SwapForm.ts'
import { amountText, fiatText } from './swapText.tsx'

/** What is paid and what is received, with the button that turns them round. */
export const SwapFields = observer(function SwapFields({ form }: { form: SwapForm }): ReactNode {
  const runtime = useRuntime()
  const t = useText(messages)
  const { locale } = runtime.text
  const { pair, reading, offer, decimals, max } = form
  const funds = form.funds.state

  const button = (side: Side): ReactNode => (
    <TokenButton
      token={pair?.[side]}
      label={t(side === 'from' ? 'swap.pickFrom' : 'swap.pickTo')}
      onClick={() => {
        runtime.events.track('CLICK_SELECT_TOKEN_TO_SWAP')
        runtime.dialog.router.push('SwapSelectToken', { side })
      }}
    />
  )
  const balance = (side: Side): ReactNode => {
    const held: Holding | undefined = funds.value?.[side]
    if (!held) return pair?.[side] && funds.status === 'loading' && <Skeleton width={90} />
    const amount = formatQuantity(formatUnits(held.amount, held.decimals), locale, held.decimals)
    return <span className="clip">{t('swap.balance', { amount })}</span>
  }

  return (
    <div className="swap-fields">
      <AmountField
        label={t('swap.pay')}
        value={form.amountText}
        onChange={(text) => form.setAmount(text)}
        end={button('from')}
        hint={fiatText(funds.value?.from, reading.status === 'valid' ? reading.value : 0n, locale)}
        action={
          <>
            {balance('from')}
            {max > 0n && (
              <Button
                look="quiet"
                size="small"
                onClick={() => form.setAmount(toAmountText(max, decimals, locale))}
              >
                {t('swap.max')}
              </Button>
            )}
          </>
        }
        error={amountProblem(runtime, reading, decimals)}
      />
      <div className="swap-flip">
        <IconButton icon={ArrowDownUp} label={t('swap.flip')} onClick={() => form.flip()} />
      </div>
      <AmountField
        label={t('swap.receive')}
        value={offer ? formatSignificant(offer.expected, offer.to.decimals, locale) : ''}
        end={button('to')}
        hint={
          form.quote.state.status === 'loading' ? (
            <Skeleton width={60} />
          ) : (
            fiatText(offer?.to, offer?.expected, locale)
          )
        }
        action={balance('to')}
      />
      <p className="unseen" role="status">
        {offer && `${t('swap.receive')}: ${amountText(offer.to, offer.expected, locale)}`}
      </p>
    </div>
  )
})
