import { MAX_SLIPPAGE } from '@wallet-modal/protocol/swap/api'
import { ChevronDown, SlidersHorizontal } from 'lucide'
import { observer } from 'mobx-react-lite'
import { type ReactNode, useState } from 'react'
import { toAmountText } from 'wallet-modal/plugin'
import { Button, Field, Icon, Note, useRuntime, useText } from 'wallet-modal/ui'
import { messages } from './messages.ts'
import type { SwapForm } from './SwapForm.ts'
import { percentText } from './swapText.tsx'

const PRESETS = [0.1, 0.5, 1]
const HIGH_SLIPPAGE = 5

export const Slippage = observer(function Slippage({ form }: { form: SwapForm }): ReactNode {
  const { locale } = useRuntime().text
  const t = useText(messages)
  const { slippage } = form
  const [isOpen, setOpen] = useState(!slippage)
  const percent = (value: number): string => percentText(value / 100, locale)
  const choose = (value: number): void => form.setSlippage(toAmountText(BigInt(value * 10), 1, locale))

  return (
    <div className="list">
      <button
        type="button"
        className="swap-slippage inline small"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        <Icon of={SlidersHorizontal} size={15} />
        <span>{t('swap.settings')}</span>
        <span className="figure strong">{slippage && percent(slippage)}</span>
        <Icon of={ChevronDown} size={14} />
      </button>
      {isOpen && (
        <>
          <div className="swap-presets">
            {PRESETS.map((value) => (
              <Button
                key={value}
                size="small"
                aria-pressed={slippage === value}
                onClick={() => choose(value)}
              >
                {percent(value)}
              </Button>
            ))}
            <Field
              label={t('swap.slippage.custom')}
              placeholder=""
              inputMode="decimal"
              maxLength={8}
              value={form.slippageText}
              end="%"
              aria-invalid={!slippage}
              onChange={(text) => form.setSlippage(text)}
            />
          </div>
          <p className="small muted">{t('swap.slippage.help')}</p>
        </>
      )}
      {!slippage && <Note tone="danger">{t('swap.slippage.invalid', { max: MAX_SLIPPAGE })}</Note>}
      {slippage && slippage > HIGH_SLIPPAGE && <Note tone="warning">{t('swap.slippage.high')}</Note>}
    </div>
  )
})
