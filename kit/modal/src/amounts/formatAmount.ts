import { formatUnits } from '@wallet-modal/protocol/amounts/units'

const SIGNIFICANT_DIGITS = 6

/** By locale. Making one takes far longer than using it, and each row of a list of tokens needs it. */
const dollarFormats = /* @__PURE__ */ new Map<string, Intl.NumberFormat>()

/** Every digit, for a review step. */
export function formatExact(value: bigint, decimals: number, locale: string): string {
  const [whole = '', fraction] = formatUnits(value, decimals).split('.')
  const format = new Intl.NumberFormat(locale, { numberingSystem: 'latn' })
  return format.format(BigInt(whole)) + (fraction ? format.format(0.5).charAt(1) + fraction : '')
}

/** Six significant digits and the whole part, cut and never rounded up. For fees and rates. */
export function formatSignificant(value: bigint, decimals: number, locale: string): string {
  const dropped = Math.min(decimals, Math.max(0, value.toString().length - SIGNIFICANT_DIGITS))
  return formatExact(value - (value % 10n ** BigInt(dropped)), decimals, locale)
}

/** US dollars, cut to the cent. `cents` is the decimal mark and what follows it. */
export function splitFiat(value: number, locale: string): { dollars: string; cents: string } {
  const format =
    dollarFormats.get(locale) ??
    new Intl.NumberFormat(locale, { style: 'currency', currency: 'USD', roundingMode: 'trunc' })
  dollarFormats.set(locale, format)
  // A product of floats can fall a hair short of the cent that it stands for.
  const parts = format.formatToParts(Number(value.toPrecision(14)))
  const point = parts.findIndex(({ type }) => type === 'decimal')
  const join = (some: Intl.NumberFormatPart[]): string => some.map((part) => part.value).join('')
  return { dollars: join(parts.slice(0, point)), cents: join(parts.slice(point)) }
}

export function formatFiat(value: number, locale: string): string {
  const isDust = value > 0 && value < 0.01
  const { dollars, cents } = splitFiat(isDust ? 0.01 : value, locale)
  return `${isDust ? '<' : ''}${dollars}${cents}`
}
