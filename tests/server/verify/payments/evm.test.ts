import { paymentTag } from '@wallet-modal/protocol/pay/tag'
import { bytesToHex, concat, encodeFunctionData, erc20Abi } from 'viem'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished, test } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { verifyPayment } from 'wallet-modal-server/verify'
import { mint, newAddress } from '../../../support/evm.ts'
import { askNode, standIn } from '../../standIn.ts'
import feeToken from './FeeToken.generated.json'
import runner from './Runner.generated.json'

const PRICE = 5_000_000n
const PLENTY = 10n ** 12n

let devnet, chain, USDC, DAI, alice, mallory, shop, used: Set<string>
beforeAll(async () => {
  devnet = await startDevnet({ parts: ['tokens'] })
  chain = devnet.evm[0]
  ;[USDC, DAI] = ['USDC', 'DAI'].map((symbol) => devnet.part('tokens').tokens[chain.id][symbol].address)
  ;[alice, mallory] = [await chain.operator('alice'), await chain.operator('mallory')]
  for (const token of [USDC, DAI])
    for (const who of [alice, mallory]) await mint(chain, token, addressOf(who), PLENTY)
})
afterAll(() => devnet?.stop())
beforeEach(() => {
  shop = newAddress()
  used = new Set()
})

const addressOf = (client) => client.account.address

const tagOf = (reference) => bytesToHex(paymentTag(chain.caipNetworkId, shop, reference))
function transfer({ token = USDC, to = shop, amount = PRICE, reference = '' } = {}) {
  const data = encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, amount] })
  return { to: token, value: 0n, data: reference ? concat([data, tagOf(reference)]) : data }
}
const coin = (value = PRICE) => ({ to: shop, value, data: '0x' })
const on = (to, functionName, ...args) => ({
  to,
  value: 0n,
  data: encodeFunctionData({ abi: runner.abi, functionName, args }),
})
async function send(who, call) {
  const hash = await who.sendTransaction({ gas: 1_000_000n, ...call })
  await chain.client.waitForTransactionReceipt({ hash })
  return hash
}
async function newAccount() {
  const address = await chain.deploy(alice, runner)
  await mint(chain, USDC, address, PLENTY)
  await chain.client.setBalance({ address, value: 10n ** 18n })
  return address
}

const verify = (hash, options = {}) =>
  verifyPayment(
    { hash },
    {
      network: chain.definition,
      to: shop,
      token: USDC,
      amount: PRICE,
      consume: (id) => used.size < used.add(id).size,
      ...options,
    },
  )
const outcome = (hash, options = {}) =>
  verify(hash, options).then(
    () => 'paid',
    (error) => (error.retryable ? `${error.code}, for now` : (error.code ?? error.message)),
  )
const by = (who) => ({ from: typeof who === 'string' ? who : addressOf(who) })

/** The chain's node, with some answers changed. `change` returns nothing for those that it leaves. */
async function nodeThat(change) {
  const node = await standIn(async ({ body }) => {
    const real = await askNode(chain.url, body)
    const changed = change(body, real.result)
    return changed ? { jsonrpc: '2.0', id: body.id, ...changed } : real
  })
  onTestFinished(() => void node.close())
  return { network: { ...chain.definition, rpcUrls: { default: { http: [`${node.url}/secret-key`] } } } }
}
const lacking = (methods: RegExp) =>
  nodeThat(({ method }) => methods.test(method) && { error: { code: -32601, message: 'Method not found' } })

test('a payment settles one order, however its hash is written and whichever proof is given', async () => {
  const hash = await send(alice, transfer({ reference: 'order-1' }))
  const [first, ...others] = await Promise.allSettled([1, 2, 3].map(() => verify(hash, by(alice))))
  expect([first, ...others].filter(({ status }) => status === 'fulfilled')).toEqual([
    {
      status: 'fulfilled',
      value: { id: [...used][0], hash, network: chain.caipNetworkId, from: addressOf(alice), amount: PRICE },
    },
  ])
  const shouted = ` 0x${hash.slice(2).toUpperCase()}\n`
  for (const proof of [
    by(addressOf(alice).toLowerCase()),
    { reference: 'order-1' },
    { isAddressUnique: true },
  ])
    expect(await outcome(shouted, { ...proof, to: shop.toLowerCase() })).toBe('ALREADY_USED')
})

test('only `true` from consume counts', async () => {
  const hash = await send(alice, transfer())
  expect(await outcome(hash, { ...by(alice), consume: async () => ({ rowCount: 0 }) })).toBe('ALREADY_USED')
})

test('what is not the order’s payment is refused, and uses nothing up', async () => {
  const fake = await chain.deploy(alice, runner)
  const cases = {
    UNDERPAID: [transfer({ amount: PRICE - 1n })],
    FAILED: [transfer({ amount: 10n ** 30n })],
    NOT_RECEIVED: [
      transfer({ token: DAI }),
      transfer({ to: newAddress() }),
      transfer({ amount: 0n }),
      coin(),
      on(fake, 'pretend', addressOf(alice), shop, PRICE),
      { to: USDC, data: encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [shop, PRICE] }) },
    ],
  }
  for (const [code, calls] of Object.entries(cases))
    for (const call of calls) expect(await outcome(await send(alice, call), by(alice))).toBe(code)
  const own = await send(alice, transfer({ to: addressOf(alice) }))
  expect(await outcome(own, { ...by(alice), to: addressOf(alice) })).toBe('NOT_RECEIVED')
  expect(await outcome(await send(alice, transfer()), { ...by(alice), token: undefined })).toBe(
    'NOT_RECEIVED',
  )
  for (const hash of ['', '0x12', null, { toString: () => own }])
    expect(await outcome(hash, by(alice))).toBe('INVALID_HASH')
  expect(used.size).toBe(0)
})

test('nobody can claim another’s payment, which its payer still can', async () => {
  const hash = await send(alice, transfer({ reference: 'alice-1' }))
  for (const claim of [by(mallory), { reference: 'mallory-1' }, { ...by(mallory), reference: 'mallory-1' }])
    expect(await outcome(hash, claim)).toBe('WRONG_PAYER')
  // Someone else may pay an order for the one who is signed in.
  expect(await outcome(hash, { ...by(mallory), reference: 'alice-1' })).toBe('paid')
})

test('options that would let anyone claim a payment are a mistake of the backend', async () => {
  const hash = await send(alice, coin())
  const mistakes = [
    {},
    { from: undefined },
    { from: '' },
    { from: null },
    { reference: '' },
    { isAddressUnique: 'false' },
    { reference: 'order-1', token: undefined },
    { ...by(alice), amount: 0n },
    { ...by(alice), amount: 5 },
    { ...by(alice), token: null },
    { ...by(alice), confirmations: Number.NaN },
    { ...by(alice), notBefore: new Date('soon') },
    { ...by(alice), consume: undefined },
    { ...by(alice), network: 'eip155:1' },
  ]
  for (const options of mistakes)
    await expect(verify(hash, options), JSON.stringify(Object.keys(options))).rejects.toThrow(TypeError)
})

test('a payment waits for its block and its confirmations, and one that is undone is gone', async () => {
  const snapshot = await chain.client.snapshot()
  await chain.client.setAutomine(false)
  const hash = await alice.sendTransaction(transfer())
  expect(await outcome(hash, by(alice))).toBe('NOT_FOUND, for now')
  await chain.client.mine({ blocks: 2 })
  await chain.client.setAutomine(true)
  const live = { ...by(alice), network: { ...chain.definition, testnet: false } }
  expect(await outcome(hash, live)).toBe('NOT_CONFIRMED, for now')
  await chain.client.mine({ blocks: 1 })
  expect(await outcome(hash, { ...live, confirmations: 'finalized' })).toBe('NOT_CONFIRMED, for now')
  const forked = await nodeThat(
    ({ method }, block) => method === 'eth_getBlockByNumber' && { result: { ...block, hash } },
  )
  expect(await outcome(hash, { ...by(alice), ...forked })).toBe('NOT_CONFIRMED, for now')
  expect(await outcome(hash, live)).toBe('paid')
  await chain.client.revert({ id: snapshot })
  expect(await outcome(hash, live)).toBe('NOT_FOUND, for now')
})

test('a payment on another network, or from before the order, does not count', async () => {
  const other = devnet.evm[1]
  const elsewhere = (
    await other.mined((await other.operator('alice')).sendTransaction({ to: shop, value: PRICE }))
  ).transactionHash
  const order = { ...by(alice), token: undefined }
  expect(await outcome(elsewhere, order)).toBe('NOT_FOUND, for now')
  const mixedUp = { ...chain.definition, rpcUrls: other.definition.rpcUrls }
  expect(await outcome(elsewhere, { ...order, network: mixedUp })).toBe('WRONG_NETWORK, for now')

  const hash = await send(alice, coin())
  const minedAt = Number((await chain.client.getBlock()).timestamp) * 1000
  expect(await outcome(hash, { ...order, notBefore: new Date(minedAt + 61_000) })).toBe('TOO_OLD')
  expect(await outcome(hash, { ...order, notBefore: new Date(minedAt) })).toBe('paid')
})

test('a sign-in on another network proves a key, and no contract', async () => {
  const account = await newAccount()
  const hash = await send(mallory, on(account, 'run', [transfer()]))
  expect(await outcome(hash, by(`eip155:1:${account}`))).toBe('WRONG_PAYER')
  expect(await outcome(hash, by('solana:localnet:11111111111111111111111111111111'))).toBe('WRONG_PAYER')
  expect(await outcome(hash, by(`${chain.caipNetworkId}:${account}`))).toBe('paid')
  expect(await outcome(await send(alice, transfer()), by(`eip155:1:${addressOf(alice)}`))).toBe('paid')
})

test('each payer in a bundle settles their own order, and its relayer none', async () => {
  const [first, second, entryPoint] = [await newAccount(), await newAccount(), await newAccount()]
  const bundle = on(entryPoint, 'run', [
    on(first, 'run', [transfer({ reference: 'first' })]),
    on(second, 'run', [transfer({ reference: 'second' })]),
    // The relayer's own: a tagged unit, a whole tagged payment that is undone, and the same as idle bytes.
    transfer({ amount: 1n, reference: 'mallory' }),
    on(entryPoint, 'runAndUndo', [transfer({ reference: 'mallory' })]),
  ])
  const hash = await send(mallory, {
    ...bundle,
    data: concat([bundle.data, transfer({ reference: 'mallory' }).data]),
  })
  expect(await outcome(hash, by(mallory))).toBe('WRONG_PAYER')
  for (const node of [{}, await lacking(/^debug_/)])
    expect(await outcome(hash, { ...node, reference: 'mallory' })).toBe('UNDERPAID')
  expect(await outcome(hash, { ...by(first), amount: PRICE * 2n })).toBe('UNDERPAID')

  const untraced = await lacking(/trace/)
  expect(await outcome(hash, { ...untraced, reference: 'first' })).toBe('UNDECIDED, for now')
  expect(await outcome(hash, { ...untraced, ...by(first) })).toBe('paid')
  expect(await outcome(hash, { reference: 'first' })).toBe('ALREADY_USED')
  expect((await verify(hash, { reference: 'second' })).from).toBe(second)
})

test.each([
  ['Geth’s tracer', /^trace_/],
  ['Parity’s traces', /^debug_/],
])('coin from a contract is read from %s, without what was undone or only delegated', async (_, lacked) => {
  const account = await newAccount()
  const order = { ...(await lacking(lacked)), ...by(account), token: undefined }
  const undone = await send(alice, on(account, 'run', [on(account, 'runAndUndo', [coin()]), coin(1n)]))
  expect(await outcome(undone, order)).toBe('UNDERPAID')
  const delegated = await send(alice, { ...on(account, 'delegate', shop), value: PRICE })
  expect(await outcome(delegated, order)).toBe('NOT_RECEIVED')
  expect(await chain.client.getBalance({ address: shop })).toBe(1n)

  const hash = await send(alice, on(account, 'run', [coin()]))
  expect(await outcome(hash, { ...order, ...by(alice) })).toBe('WRONG_PAYER')
  expect(await outcome(hash, { ...order, ...(await lacking(/trace/)) })).toBe('UNDECIDED, for now')
  expect(await outcome(hash, order)).toBe('paid')
})

test('coin from a key needs no traces', async () => {
  const order = { ...(await lacking(/trace/)), ...by(alice), token: undefined }
  expect(await outcome(await send(alice, coin(PRICE - 1n)), order)).toBe('UNDERPAID')
  expect((await verify(await send(alice, coin(PRICE + 1n)), order)).amount).toBe(PRICE + 1n)
})

test.each([
  ['what is left', 0],
  ['all, and then its fee', 1],
  ['all, and nothing of its fee', 2],
])('of a token with a fee that logs %s, what arrived counts', async (_, logs) => {
  const token = await chain.deploy(alice, feeToken, [logs])
  await mint(chain, token, addressOf(alice), PLENTY)
  const hash = await send(alice, transfer({ token, reference: 'order-1' }))
  for (const proof of [by(alice), { reference: 'order-1' }])
    expect(await outcome(hash, { ...proof, token })).toBe('UNDERPAID')
  expect((await verify(hash, { ...by(alice), token, amount: 1n })).amount).toBe((PRICE * 99n) / 100n)
})

test('a node that has dropped the block’s balances decides nothing, unless the token’s logs are trusted', async () => {
  const hash = await send(alice, transfer())
  const pruned = await nodeThat(
    ({ method }) => method === 'eth_call' && { error: { code: -32000, message: 'missing trie node' } },
  )
  expect(await outcome(hash, { ...pruned, ...by(alice) })).toBe('UNDECIDED, for now')
  expect(await outcome(hash, { ...pruned, ...by(alice), trustsLogs: true })).toBe('paid')
})

test('a node that answers nonsense decides nothing, and its URL stays out of the message', async () => {
  const hash = await send(alice, transfer())
  const broken = await nodeThat(
    ({ method }) => method === 'eth_getTransactionReceipt' && { result: { status: '0x1' } },
  )
  await expect(verify(hash, { ...broken, ...by(alice) })).rejects.toMatchObject({
    code: 'CHAIN_UNREACHABLE',
    retryable: true,
    message: expect.not.stringContaining('secret-key'),
  })
  expect(await outcome(hash, by(alice))).toBe('paid')
})
