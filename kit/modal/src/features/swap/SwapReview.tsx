import { RotateCw } from 'lucide'
import { observer } from 'mobx-react-lite'
import { type ReactNode, useEffect, useState } from 'react'
import { errorOf, formatExact, type Token } from 'wallet-modal/plugin'
import { Button, ErrorNote, Note, Screen, TokenLogo, useRuntime, useText } from 'wallet-modal/ui'
import { messages } from './messages.ts'
import { isRisky, isStale, QUOTE_LIFETIME_MS } from './offer.ts'
import { OfferDetails } from './OfferDetails.tsx'
import { type Preview, swapController } from './SwapController.ts'
import { amountText, fiatText, percentText, swapErrorText } from './swapText.tsx'

type Review = Extract<Preview, { status: 'review' }>

interface LegProps {
  label: string
  text: string
  token: Token
  value: string | undefined
}

function Leg({ label, text, token, value }: LegProps): ReactNode {
  return (
    <div className="swap-leg">
      <div>
        <p className="small muted">
          {label}
          {value && <bdi> · {value}</bdi>}
        </p>
        <p className="heading figure">
          <bdi dir="ltr">{text}</bdi>
        </p>
      </div>
      <TokenLogo token={token} size={36} />
    </div>
  )
}

/** Give it a `key` for each offer, so that a new quote is accepted anew. */
export const SwapReview = observer(function SwapReview({ offer, needsApproval, attempt }: Review): ReactNode {
  const runtime = useRuntime()
  const controller = runtime.use(swapController)
  const t = useText(messages)
  const { locale } = runtime.text
  const mayGoThrough = attempt?.state.status === 'unknown'
  const failure = errorOf(attempt?.state)
  // Going back from the embedded wallet's prompt aborts it, and is no failure to report.
  const error = failure?.code === 'ABORTED' && !mayGoThrough ? undefined : failure
  const [acceptsImpact, setAccepted] = useState(false)
  const [isExpired, setExpired] = useState(() => isStale(offer))
  const [isRenewing, setRenewing] = useState(false)
  useEffect(() => {
    const timer = setTimeout(() => setExpired(true), offer.at + QUOTE_LIFETIME_MS - Date.now())
    return () => clearTimeout(timer)
  }, [offer])

  const { from, to, amount, expected, priceImpact } = offer
  const paid = `${formatExact(amount, from.decimals, locale)} ${from.symbol}`
  const renew = (): void => {
    setRenewing(true)
    void controller.renew().then(() => setRenewing(false))
  }
  const footer =
    isExpired || error?.code === 'SWAP_PRICE_MOVED' ? (
      <>
        {!error && <Note tone="warning">{t('swap.expired')}</Note>}
        <Button look="primary" icon={RotateCw} isBusy={isRenewing} onClick={renew}>
          {t('swap.renew')}
        </Button>
      </>
    ) : (
      <>
        {isRisky(offer) && (
          <label className="legal swap-consent small danger">
            <input type="checkbox" checked={acceptsImpact} onChange={() => setAccepted(!acceptsImpact)} />
            {priceImpact === undefined
              ? t('swap.acceptUnknownImpact')
              : t('swap.acceptImpact', { percent: percentText(priceImpact, locale) })}
          </label>
        )}
        <Button
          look="primary"
          disabled={isRisky(offer) && !acceptsImpact}
          onClick={() => void controller.confirm({ acceptsImpact })}
        >
          {t(needsApproval ? 'swap.confirmWithApproval' : 'swap.confirm')}
        </Button>
      </>
    )

  return (
    <Screen
      title={t('swap.review')}
      footer={
        <>
          {error && (
            <ErrorNote error={error} text={swapErrorText(runtime.text, error)}>
              {mayGoThrough && <p>{t('swap.slow.text')}</p>}
            </ErrorNote>
          )}
          {footer}
        </>
      }
    >
      <div className="swap-legs">
        <Leg label={t('swap.pay')} text={paid} token={from} value={fiatText(from, amount, locale)} />
        <Leg
          label={t('swap.receive')}
          text={amountText(to, expected, locale)}
          token={to}
          value={fiatText(to, expected, locale)}
        />
      </div>
      <div className="list">
        <OfferDetails offer={offer} isFull />
        {needsApproval && <Note>{t('swap.approvalNote', { amount: paid })}</Note>}
      </div>
    </Screen>
  )
})
