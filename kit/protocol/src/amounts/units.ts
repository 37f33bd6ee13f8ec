const PLACES = 3

/** Base units as an exact decimal string: `formatUnits(1500n, 3)` is `1.5`. */
export function formatUnits(value: bigint, decimals: number): string {
  const digits = (value < 0n ? -value : value).toString().padStart(decimals + 1, '0')
  const point = digits.length - decimals
  const fraction = digits.slice(point).replace(/0+$/, '')
  return `${value < 0n ? '-' : ''}${digits.slice(0, point)}${fraction && `.${fraction}`}`
}

/**
 * A decimal string for people, in their locale. It is cut and never rounded up, so that no view shows more than an
 * account holds: `2.2585` is `2.258`. Below 0.01 it keeps three significant digits: `0.00091234` is `0.000912`.
 * It never has more places than the token's `decimals`.
 */
export function formatBalance(decimal: string, locale: string, decimals = Infinity): string {
  const [whole = '', fraction = ''] = decimal.split('.')
  const small = /^0+$/.test(whole) && /^00+[1-9]\d{0,2}/.exec(fraction)?.[0].replace(/0+$/, '')
  const places = (small || fraction.padEnd(PLACES, '0').slice(0, PLACES)).slice(0, decimals)
  // With no options a browser reuses its formatter, which is slow to make for each row of a list.
  const format = (value: number | bigint): string => value.toLocaleString(locale)
  // Intl writes only so many places, so it is asked for its decimal mark and its digits.
  const mark = places && format(0.5).slice(1, -1)
  return format(BigInt(whole)) + mark + places.replace(/\d/g, (digit) => format(+digit))
}
