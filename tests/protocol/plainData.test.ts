import fc from 'fast-check'
import { formatUnits as viemFormatUnits, parseUnits } from 'viem'
import { expect, test } from 'vitest'
import { toWalletError } from '../../kit/modal/src/connections/walletErrors.ts'
import { formatBalance, formatUnits } from '../../kit/protocol/src/amounts/units.ts'
import { parseCaipAddress } from '../../kit/protocol/src/networks/caip.ts'
import { cleanText, shortenAddress } from '../../kit/protocol/src/text/display.ts'
import { formatMessage } from '../../kit/protocol/src/text/messages.ts'
import { isImageUrl, isSafeLink } from '../../kit/protocol/src/text/url.ts'
import { waitText } from '../../kit/protocol/src/text/wait.ts'

const SEEDED = { seed: 1, numRuns: 500 }
const amounts = fc.bigInt(0n, 2n ** 256n - 1n)

test.each([
  ['0.0009', 18, 'en', '0.0009'],
  ['0.00081299', 8, 'en', '0.000812'],
  ['0.0019', 8, 'de', '0,0019'],
  ['0.0199', 8, 'en', '0.019'],
  ['5.0009', 18, 'en', '5.000'],
  ['0.000000000000000001', 18, 'en', '0.000000000000000001'],
  ['1042', 0, 'en', '1,042'],
  ['0', 0, 'en', '0'],
  ['1.5', 2, 'en', '1.50'],
  ['1234.5', 6, 'ar-EG', '١٬٢٣٤٫٥٠٠'],
])('%s of a token with %i decimals reads in %s as %s', (value, decimals, locale, shown) => {
  expect(formatBalance(value, locale, decimals)).toBe(shown)
})

test('a balance is cut to three decimals, never rounded up', () => {
  expect(['2.2585', '0.99999', '0', '12345.5'].map((value) => formatBalance(value, 'en'))).toEqual([
    '2.258',
    '0.999',
    '0.000',
    '12,345.500',
  ])
  expect(formatBalance('1234.5678', 'de')).toBe('1.234,567')
  fc.assert(
    fc.property(amounts, (value) => {
      const shown = parseUnits(formatBalance(formatUnits(value, 18), 'en').replaceAll(',', ''), 18)
      const dropped = value < 10n ** 16n ? Math.max(0, String(value).length - 3) : 15
      expect(shown).toBe(value - (value % 10n ** BigInt(dropped)))
    }),
    SEEDED,
  )
})

test('base units are written as viem writes them', () => {
  fc.assert(
    fc.property(
      amounts,
      fc.integer({ min: 0, max: 36 }),
      (value, decimals) => formatUnits(value, decimals) === viemFormatUnits(value, decimals),
    ),
    SEEDED,
  )
})

test('a chain-qualified address has exactly three parts and a well-formed namespace', () => {
  expect(parseCaipAddress('eip155:1:0xab')).toEqual({ caipNetworkId: 'eip155:1', address: '0xab' })
  for (const bad of [
    'eip155:1',
    'eip155::0xab',
    'eip155:1:',
    'eip155:1:0xab:c',
    'Cosmos:hub:abc',
    `eip155:1:${'a'.repeat(129)}`,
    7,
  ])
    expect(parseCaipAddress(bad)).toBeUndefined()
  fc.assert(
    fc.property(fc.stringMatching(/^(eip155|solana|x):[\w:]{0,12}$/), (text) => {
      const parsed = parseCaipAddress(text)
      return !parsed || `${parsed.caipNetworkId}:${parsed.address}` === text
    }),
    SEEDED,
  )
})

test('cleaned text is one short line with no direction override', () => {
  expect(cleanText(' US\u202eDC\n coin ')).toBe('US DC coin')
  expect(shortenAddress('0x0123456789abcdef')).toBe('0x01...abcdef')
  fc.assert(
    fc.property(fc.string({ unit: 'binary', maxLength: 400, size: 'max' }), (text) => {
      expect(Array.from(cleanText(text)).length).toBeLessThanOrEqual(64)
      expect(cleanText(text)).not.toMatch(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/u)
    }),
    SEEDED,
  )
})

test('links and images that would run code are refused, however they are spelled', () => {
  for (const url of [
    'javascript:alert(1)',
    ' JaVa\tScript:alert(1)',
    'data:text/html,x',
    'vbscript:x',
    '',
    undefined,
  ])
    expect([isSafeLink(url), isImageUrl(url)]).toEqual([false, false])
  expect(['https://example.com', '/terms', 'rainbow://wc'].every(isSafeLink)).toBe(true)
  expect(['https://example.com/a.png', '/a.png', 'data:image/png;base64,AA'].every(isImageUrl)).toBe(true)
})

test('anything that a wallet throws becomes a typed error that keeps its cause', () => {
  const loop: any = { message: 'Loop' }
  loop.cause = loop
  expect(toWalletError(loop)).toMatchObject({ code: 'WALLET_ERROR', message: 'Loop' })
  expect(toWalletError({ code: -32603, data: { originalError: { code: 4001 } } }).code).toBe('USER_REJECTED')
  fc.assert(
    fc.property(fc.anything({ withNullPrototype: true, withBigInt: true }), (thrown) =>
      Object.is(toWalletError(thrown).cause, thrown),
    ),
    SEEDED,
  )
})

test("a message takes its language's plural form, and a value stays text", () => {
  const accounts = { one: '{count} konto', few: '{count} konta', other: '{count} kont' }
  expect([1, 3, 5].map((count) => formatMessage(accounts, 'pl', { count }))).toEqual([
    '1 konto',
    '3 konta',
    '5 kont',
  ])
  expect(formatMessage('{a} and {b}', 'en', { a: '{b}$&', b: 'x' })).toBe('{b}$& and x')
})

test('a long wait is told in minutes or hours, rounded up', () => {
  expect([90, 3247, 86_000].map((seconds) => waitText(seconds, 'en'))).toEqual([
    'in 2 minutes',
    'in 55 minutes',
    'in 24 hours',
  ])
})
