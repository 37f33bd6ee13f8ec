import { observer } from 'mobx-react-lite'
import type { ReactNode } from 'react'
import { formatExact, nativeToken } from 'wallet-modal/plugin'
import { Detail, Details, FullAddress, useRuntime, useText } from 'wallet-modal/ui'
import { messages } from './messages.ts'
import { isRisky, type Offer } from './offer.ts'
import { swapForm } from './SwapForm.ts'
import { amountText, fiatText, percentText } from './swapText.tsx'
import { swapTokens } from './SwapTokens.ts'

/** Keeps the digits of a rate that is far below one base unit. */
const RATE_DECIMALS = 18

interface OfferDetailsProps {
  offer: Offer
  isFull?: boolean
}

/** The form shows the main figures, and the review all of them. */
export const OfferDetails = observer(function OfferDetails({ offer, isFull }: OfferDetailsProps): ReactNode {
  const runtime = useRuntime()
  const t = useText(messages)
  const { locale } = runtime.text
  const { from, to, amount, expected, minimum, networkFee, poolFee, priceImpact, providerName, isExact } =
    offer
  const coin = runtime.use(swapForm).funds.state.value?.coin ?? nativeToken(offer.network)
  const rate = (expected * 10n ** BigInt(from.decimals + RATE_DECIMALS)) / amount
  const fee = amountText(coin, networkFee, locale)
  const feeInDollars = fiatText(coin, networkFee, locale)
  const unlisted = isFull ? [from, to].filter((token) => !runtime.use(swapTokens).isListed(token)) : []

  return (
    <div className="swap-details">
      <Details>
        <Detail label={t('swap.rate')}>
          <span dir="ltr">
            1 {from.symbol} = {amountText({ ...to, decimals: to.decimals + RATE_DECIMALS }, rate, locale)}
          </span>
        </Detail>
        {!isExact && (
          <>
            <Detail label={t('swap.impact')}>
              <span className={isRisky(offer) ? 'danger' : undefined}>
                {priceImpact === undefined ? t('swap.impact.unknown') : percentText(priceImpact, locale)}
              </span>
            </Detail>
            <Detail
              label={t('swap.minimum')}
              note={isFull && t('swap.minimum.note', { percent: percentText(offer.slippage / 100, locale) })}
            >
              {isFull
                ? `${formatExact(minimum, to.decimals, locale)} ${to.symbol}`
                : amountText(to, minimum, locale)}
            </Detail>
          </>
        )}
        <Detail label={t('swap.networkFee')} note={isFull && feeInDollars}>
          ≈ {isFull ? fee : (feeInDollars ?? fee)}
        </Detail>
        {isFull && !isExact && providerName && (
          <Detail
            label={t('swap.provider')}
            note={!!poolFee && t('swap.poolFee', { percent: percentText(poolFee, locale) })}
          >
            {providerName}
          </Detail>
        )}
        {unlisted.map(({ symbol, address = '' }) => (
          <Detail key={address} label={t('swap.unlisted', { symbol })} isWide>
            <FullAddress address={address} />
          </Detail>
        ))}
      </Details>
    </div>
  )
})
