import { expect, test } from 'vitest'
import { byMonth, dateFormats, isShown, signOf } from '../../../kit/modal/src/features/activity/entries.ts'
import { messages } from '../../../kit/modal/src/features/activity/messages.ts'
import { linesOf, partyOf, titleOf } from '../../../kit/modal/src/features/activity/rowText.ts'
import { withOperations } from '../../../kit/modal/src/features/activity/withOperations.ts'

const item = (metadata = {}, transfers: object[] = []): any => ({
  id: '1',
  metadata: {
    operationType: 'send',
    status: 'confirmed',
    minedAt: '2025-03-15T12:00:00Z',
    chain: 'eip155:1',
    ...metadata,
  },
  transfers,
})
const nft = (is_spam) => ({ nft_info: { flags: { is_spam } } })

test('an operation with a sign of its own overrides the direction, and a failure has none', () => {
  const sign = (operationType, direction, status = 'confirmed') =>
    signOf(item({ operationType, status }), { direction } as any)
  expect(['receive', 'deposit', 'borrow', 'claim'].map((type) => sign(type, 'out'))).toEqual([
    '+',
    '+',
    '+',
    '+',
  ])
  expect(['withdraw', 'repay', 'burn'].map((type) => sign(type, 'in'))).toEqual(['−', '−', '−'])
  expect([
    sign('trade', 'in'),
    sign('trade', 'out'),
    sign('send', 'self'),
    sign('send', 'out', 'failed'),
  ]).toEqual(['+', '−', '', ''])
})

test('only all-spam transactions, other chains and unreadable dates are hidden', () => {
  const items = [
    item(),
    item({}, [nft(true), nft(false)]),
    item({}, [nft(true)]),
    item({ chain: 'eip155:10' }),
    item({ minedAt: 'soon' }),
  ]
  expect(items.map((one) => isShown(one, 'eip155:1'))).toEqual([true, true, false, false, false])
})

test('the same month of two years makes two groups, newest first', () => {
  const items = ['2024-03-15', '2025-03-10', '2025-03-20'].map((minedAt) => item({ minedAt }))
  expect(byMonth(items, dateFormats('en').month)).toEqual([
    ['March 2025', [items[2], items[1]]],
    ['March 2024', [items[0]]],
  ])
})

test('operations of any kind are listed until the history has them, and those that sent nothing never', () => {
  const operation = (id, state, wasSubmitted = true): any => ({
    id,
    kind: 'tip',
    label: id,
    state,
    wasSubmitted,
    createdAt: 0,
  })
  const { open, ended } = withOperations(
    [item({ hash: '0xab' })],
    [
      operation('batch', { status: 'pending' }),
      operation('unanswered', { status: 'unknown' }, false),
      operation('asking', { status: 'prompting' }, false),
      operation('declined', { status: 'refused' }, false),
      operation('indexed', { status: 'confirmed', hash: '0xAB' }),
      operation('lagging', { status: 'confirmed', hash: '0xcd' }),
    ],
  )
  expect([open, ended].map((rows) => rows.map(({ label }) => label))).toEqual([
    ['batch', 'unanswered'],
    ['lagging', 'indexed'],
  ])
})

test('a purchase with no hash gives way to its own delivery in the history, and to no other', () => {
  const createdAt = Date.parse('2025-03-15T11:50:00Z')
  const movements = [{ direction: 'in', amount: '0.50', symbol: 'ETH' }]
  const bought: any = {
    kind: 'bought',
    state: { status: 'confirmed' },
    wasSubmitted: true,
    createdAt,
    movements,
  }
  const received = (numeric, symbol = 'ETH', metadata = {}) =>
    item({ operationType: 'receive', hash: '0xab', ...metadata }, [
      { direction: 'in', quantity: { numeric }, fungible_info: { symbol } },
    ])
  const kinds = (history, operations = [bought]) =>
    withOperations(history, operations).ended.map(({ metadata }) => metadata.operationType)

  expect(kinds([received('0.5')])).toEqual(['bought'])
  expect(kinds([received('0.5')], [bought, { ...bought }])).toEqual(['bought', 'bought'])
  const earlier = received('0.5', 'ETH', { minedAt: '2025-03-15T11:00:00Z' })
  for (const other of [received('0.4'), received('0.5', 'DAI'), earlier])
    expect(kinds([other])).toEqual(['bought', 'receive'])
})

test('a batch with no hash gives way to its own transaction, and never to another operation’s', () => {
  const movements = [{ direction: 'out', amount: '100', symbol: 'USDC' }]
  const createdAt = Date.parse('2025-03-15T11:59:00Z')
  const batch = (state): any => ({
    id: 'batch',
    kind: 'trade',
    wasSubmitted: true,
    createdAt,
    movements,
    state,
  })
  const swapped = (metadata = {}) =>
    item({ operationType: 'trade', hash: '0xab', ...metadata }, [
      { direction: 'out', quantity: { numeric: '100' }, fungible_info: { symbol: 'USDC' } },
    ])
  const count = (history, operations) => Object.values(withOperations(history, operations)).flat().length

  for (const status of ['pending', 'confirmed']) expect(count([swapped()], [batch({ status })])).toBe(1)
  const pending = batch({ status: 'pending' })
  expect(count([swapped()], [pending, batch({ status: 'confirmed', hash: '0xAB' })])).toBe(2)
  expect(count([swapped({ minedAt: '2025-03-15T11:58:00Z' })], [pending])).toBe(2)
  expect(count([swapped({ operationType: 'send' })], [pending])).toBe(2)
})

const [ME, YOU] = [`0x${'1'.repeat(40)}`, `0x${'2'.repeat(40)}`]
function read(entry) {
  const t: any = (key, values = {}) => messages[key].replace(/\{(\w+)\}/, (_, name) => values[name])
  const reader = { t, locale: 'en', address: ME, coin: { name: 'Ether', symbol: 'ETH', decimals: 18 } }
  const lines = linesOf(entry, reader).map(({ sign = '', text }) => sign + text)
  return [titleOf(entry, reader), partyOf(entry, reader) ?? [], lines]
    .flat()
    .join(' | ')
    .replace(/[\u2066\u2069]/g, '')
}
const moved = (direction, numeric, symbol, decimals?) => ({
  direction,
  quantity: { numeric, decimals },
  fungible_info: { symbol },
})

test('each row says what happened, and with whom', () => {
  const row = (operationType, transfers: object[], rest = {}) =>
    read({ ...item({ operationType, sentFrom: ME, sentTo: YOU }, transfers), ...rest })
  const approval = (limit) => ({ approval: { spender: YOU, symbol: 'USDC', limit } })
  expect([
    row('send', [moved('out', '0.0009', 'ETH', 18)]),
    row('trade', [moved('out', '42', 'POINTS', 0), moved('in', '1.5', 'USDC', 6)]),
    row('approve', [], approval({ numeric: '50', decimals: 6 })),
    row('approve', [], approval('unlimited')),
    row('revoke', [], approval(undefined)),
    read(
      item({ operationType: 'receive', sentFrom: `0x${'0'.repeat(40)}`, sentTo: ME }, [
        moved('in', '7', 'GEM'),
      ]),
    ),
  ]).toEqual([
    'Sent | To 0x22...222222 | −0.0009 ETH',
    'Swapped | With 0x22...222222 | −42 POINTS | +1.500 USDC',
    'Approved | Spender 0x22...222222 | 50.000 USDC',
    'Approved | Spender 0x22...222222 | Unlimited USDC',
    'Revoked | Spender 0x22...222222 | USDC',
    'Received | +7 GEM',
  ])
})

test('the ledger and the providers say what the chain cannot', () => {
  const rows = (history, operation, purchases: any[] = []) => {
    const operations = operation ? [{ wasSubmitted: true, createdAt: 0, ...operation }] : []
    return Object.values(withOperations(history, operations, purchases))
      .flat()
      .map(read)
  }
  const mined = (metadata) => [
    item({ operationType: 'execute', hash: '0xab', sentFrom: ME, sentTo: YOU, ...metadata }),
  ]
  const movements = [{ direction: 'out', amount: '1', symbol: 'ETH' }]
  const purchase = item({ operationType: 'bought', hash: '0xAB', application: { name: 'Coinbase' } })
  expect(
    [
      rows([], { kind: 'trade', movements, state: { status: 'pending' } }),
      rows([], { kind: 'approve', to: YOU, state: { status: 'pending' } }),
      rows(mined({ status: 'failed' }), { kind: 'trade', state: { status: 'failed', hash: '0xab' } }),
      rows(mined({}), { kind: 'execute', label: 'Vote', state: { status: 'confirmed', hash: '0xab' } }),
      rows(mined({ operationType: 'receive' }), undefined, [purchase]),
    ].flat(),
  ).toEqual([
    'Swapping | −1.000 ETH',
    'Waiting for the approval | Spender 0x22...222222',
    'Swap · Failed | With 0x22...222222',
    'Vote | With 0x22...222222',
    'Bought | From Coinbase',
  ])
})
