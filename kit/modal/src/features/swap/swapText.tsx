import type { ErrorCode, Text, Token, WalletModalError } from 'wallet-modal/plugin'
import { fiatValue, formatFiat, formatSignificant } from 'wallet-modal/plugin'
import { errorText } from 'wallet-modal/ui'
import { messages } from './messages.ts'

const SMALLEST_SHARE = 0.0001
/** How Uniswap's routers, and 1inch's `ReturnAmountIsNotEnough`, refuse a swap below its minimum. */
const BELOW_MINIMUM = /Too little received|0x064a4ec6/

const ERRORS: Partial<Record<ErrorCode, keyof typeof messages>> = {
  SWAP_NO_ROUTE: 'swap.noRoute',
  SWAP_PRICE_MOVED: 'swap.error.priceMoved',
  SWAP_MISMATCH: 'swap.error.mismatch',
  TRANSACTION_REVERTED: 'swap.error.reverted',
  HTTP_ERROR: 'swap.error.server',
}

export function amountText({ decimals, symbol }: Token, amount: bigint, locale: string): string {
  return `${formatSignificant(amount, decimals, locale)} ${symbol}`
}

export function fiatText(
  token: Token | undefined,
  amount: bigint | undefined,
  locale: string,
): string | undefined {
  const value = token && amount ? fiatValue(token, amount) : undefined
  return value === undefined ? undefined : formatFiat(value, locale)
}

export function percentText(share: number, locale: string): string {
  const format = new Intl.NumberFormat(locale, { style: 'percent', maximumFractionDigits: 2 })
  return share > 0 && share < SMALLEST_SHARE ? `<${format.format(SMALLEST_SHARE)}` : format.format(share)
}

export function swapErrorText(text: Text, error: WalletModalError): string {
  const key = BELOW_MINIMUM.test(error.message) ? 'swap.error.priceMoved' : ERRORS[error.code]
  return key ? text.of(messages)(key) : errorText({ text }, error)
}
