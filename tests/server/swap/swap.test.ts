import { createRequire } from 'node:module'
import fc from 'fast-check'
import { decodeFunctionData, parseAbi, parseEther, parseUnits, zeroAddress } from 'viem'
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { checkSwap } from '../../../kit/modal/src/features/swap/checkSwap.ts'
import { holdingOf } from '../../support/evm.ts'
import { startTestServer, type TestServer } from '../../support/server.ts'
import { reasonOf } from '../standIn.ts'
import { API_KEY, ILLIQUID, startOneInch, TAG } from './oneInchStandIn.ts'

const ETH = '0xeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee'
const ONE_INCH_CHAINS = [1, 10, 56, 100, 130, 137, 143, 146, 324, 8453, 42161, 43114, 59144]
/** The one devnet chain under three ids: with each router, and with both providers. */
const [FIRST_ROUTER, ROUTER_02, BOTH] = [31337, 900, 8453]

let devnet: Awaited<ReturnType<typeof startDevnet>>
let oneInch: Awaited<ReturnType<typeof startOneInch>>
let server: TestServer
let chain: any, account: any, routers: any, USDC: any, DAI: any, WBTC: any, POINTS: any, WETH: any

beforeAll(async () => {
  ;[devnet, oneInch] = await Promise.all([startDevnet({ parts: ['uniswap'] }), startOneInch()])
  chain = devnet.evm[0]
  account = devnet.accounts[0].address.toLowerCase()
  const { factory, router, quoter, weth } = devnet.part('uniswap')
  const tokens = devnet.part('tokens').tokens[31337]
  ;[USDC, DAI, WBTC, POINTS] = ['USDC', 'DAI', 'WBTC', 'POINTS'].map((name) =>
    tokens[name].address.toLowerCase(),
  )
  WETH = weth.toLowerCase()
  const artifact = createRequire(import.meta.url)(
    '@uniswap/swap-router-contracts/artifacts/contracts/SwapRouter02.sol/SwapRouter02.json',
  )
  const second = await chain.deploy(chain.client, artifact, [zeroAddress, factory, zeroAddress, weth])
  routers = { [FIRST_ROUTER]: { uniswapSwapRouter: router }, [ROUTER_02]: { uniswapSwapRouter02: second } }

  const shared = { quoter, wrappedNative: weth, dollar: USDC, via: [] }
  const node = { rpcUrls: [chain.url], nativeCurrency: chain.definition.nativeCurrency, contracts: {} }
  const local = { ...node, blockscoutUrl: false, priceIds: false }
  const { chains, data } = devnet.part('server').config as any
  server = await startTestServer({
    data,
    chains: {
      ...Object.fromEntries([ROUTER_02, ...ONE_INCH_CHAINS].map((id) => [`eip155:${id}`, local])),
      ...chains,
    },
    swaps: {
      callsPerVisitorPerMinute: 10_000,
      oneInch: { apiKey: API_KEY, url: oneInch.url },
      uniswap: {
        [`eip155:${FIRST_ROUTER}`]: { ...shared, ...routers[FIRST_ROUTER] },
        [`eip155:${ROUTER_02}`]: { ...shared, ...routers[ROUTER_02] },
        [`eip155:${BOTH}`]: { ...shared, ...routers[ROUTER_02] },
      },
    },
  })
})
afterAll(() => Promise.all([server?.close(), devnet?.stop(), oneInch?.close()]))
beforeEach(() => void Object.assign(oneInch.state, { rate: 2n, failures: [], calls: [] }))

const on = (id, address) => `eip155:${id}:${address}`
const get = (path, query) => server.get(`/v1/convert/${path}?${new URLSearchParams(query)}`)
const quotes = (id, from, to, amount) => get('quotes', { from: on(id, from), to: on(id, to), amount })
const build = (id, from, to, amount, rest = {}) =>
  server.post('/v1/convert/build-transaction', {
    from: on(id, from),
    to: on(id, to),
    userAddress: on(id, account),
    amount: `${amount}`,
    disableEstimate: true,
    ...rest,
  })
const balanceOf = (token) => holdingOf(chain, token === ETH ? undefined : token, account)

/** The network as an app would describe it to the kit. */
function networkOf(id) {
  const named = Object.entries({ ...routers[id], wrappedNative: WETH })
  return {
    ...chain.definition,
    id,
    contracts: Object.fromEntries(named.map(([key, address]) => [key, { address }])),
  }
}

describe.each([
  ['SwapRouter', FIRST_ROUTER],
  ['SwapRouter02', ROUTER_02],
])('Uniswap through %s', (_, id) => {
  test.each([
    ['the coin for a token', () => [ETH, USDC, parseEther('0.5')]],
    ['a token for another, through two pools', () => [USDC, WBTC, parseUnits('300', 6)]],
    ['a token for the coin', () => [DAI, ETH, parseEther('100')]],
    ['the coin for its wrapper', () => [ETH, WETH, parseEther('2')]],
    ['the wrapper for the coin', () => [WETH, ETH, parseEther('1')]],
  ])('swaps %s, and pays exactly the quote', async (_, pair) => {
    const [from, to, amount] = pair()
    const [quote] = (await quotes(id, from, to, amount)).body.quotes
    const minimum = (BigInt(quote.toAmount) * 99n) / 100n
    const allowance = async () =>
      (await get('allowance', { tokenAddress: on(id, from), userAddress: on(id, account) })).body.allowance
    const needsApproval = from !== ETH && quote.spender
    if (needsApproval) {
      const { tx } = (await get('build-approve', { from: on(id, from), to: on(id, to), amount })).body
      await chain.mined(chain.client.sendTransaction({ to: tx.from.split(':')[2], data: tx.data }))
      expect(await allowance()).toBe(`${amount}`)
    }

    const { tx } = (await build(id, from, to, amount, { disableEstimate: false })).body
    const terms = { account, from, to, amount, minimum }
    const call = checkSwap({ to: tx.to.split(':')[2], data: tx.data }, terms, networkOf(id))
    const before = await Promise.all([balanceOf(from), balanceOf(to)])
    const receipt = await chain.mined(chain.client.sendTransaction({ ...call, gas: BigInt(tx.eip155.gas) }))
    const gas = (token) => (token === ETH ? receipt.gasUsed * receipt.effectiveGasPrice : 0n)

    expect(before[0] - (await balanceOf(from)) - gas(from)).toBe(amount)
    expect((await balanceOf(to)) - before[1] + gas(to)).toBe(BigInt(quote.toAmount))
    expect(receipt.gasUsed).toBeLessThan(BigInt(quote.gas))
    if (needsApproval) expect(await allowance()).toBe('0')
  })

  test('the kit refuses the transaction once any word of it that matters is changed', async () => {
    const terms = { account, from: DAI, to: ETH, amount: parseEther('10'), minimum: 1000n } as const
    const { tx } = (await build(id, DAI, ETH, terms.amount, { eip155: { minAmount: '1000' } })).body
    const built = { to: tx.to.split(':')[2], data: tx.data }
    const check = (changed) => () => checkSwap({ ...built, ...changed }, terms, networkOf(id))
    const swap = (old, made) => ({
      data: built.data.replaceAll(old.replace('0x', ''), made.replace('0x', '')),
    })
    const word = (value) => value.toString(16).padStart(64, '0')
    const mismatch = expect.objectContaining({ code: 'SWAP_MISMATCH' })

    expect(check({})).not.toThrow()
    expect(check({ to: ILLIQUID })).toThrow(mismatch)
    expect(check(swap(account, ILLIQUID))).toThrow(mismatch)
    expect(check(swap(DAI, WBTC))).toThrow(mismatch)
    expect(check(swap(WETH, WBTC))).toThrow(mismatch)
    expect(check(swap(word(terms.amount), word(terms.amount + 1n)))).toThrow(mismatch)
    expect(check({ data: `${built.data}00` })).toThrow(mismatch)
    expect(check({ data: built.data.slice(0, 200) })).toThrow(mismatch)
    expect(check(swap(word(1000n), word(999n)))).toThrow(
      expect.objectContaining({ code: 'SWAP_PRICE_MOVED' }),
    )
  })
})

describe('Uniswap’s routes', () => {
  test('no single pool or pair of pools pays more than the quote', async () => {
    const abi = parseAbi(['function quoteExactInput(bytes, uint256) view returns (uint256)'])
    const fees = ['000064', '0001f4', '000bb8', '002710']
    const ask = (path, amount) =>
      chain.client
        .readContract({
          address: devnet.part('uniswap').quoter,
          abi,
          functionName: 'quoteExactInput',
          args: [path, amount],
        })
        .catch(() => 0n)
    const paths = [
      ...fees.map((fee) => `${WETH}${fee}${DAI.slice(2)}`),
      ...fees.flatMap((a) => fees.map((b) => `${WETH}${a}${USDC.slice(2)}${b}${DAI.slice(2)}`)),
    ]
    const property = fc.asyncProperty(fc.integer({ min: 12, max: 20 }), async (digits) => {
      const amount = 10n ** BigInt(digits)
      const all = await Promise.all(paths.map((path) => ask(path, amount)))
      const [quote] = (await quotes(FIRST_ROUTER, ETH, DAI, amount)).body.quotes
      expect(BigInt(quote.toAmount)).toBe(all.reduce((most, out) => (out > most ? out : most)))
    })
    await fc.assert(property, { seed: 9, numRuns: 4 })
  })

  test('a large trade moves to the deep pool, and reports its fee and impact', async () => {
    const [small] = (await quotes(FIRST_ROUTER, ETH, USDC, parseEther('0.01'))).body.quotes
    const [large] = (await quotes(FIRST_ROUTER, ETH, USDC, parseEther('1000'))).body.quotes
    expect(small.poolFee).toBeCloseTo(0.0005, 6)
    expect(small.priceImpact).toBeLessThan(0.0001)
    expect(large.poolFee).toBeCloseTo(0.003, 6)
    // 997 ETH, after the fee, into a pool of 10,000.
    expect(large.priceImpact).toBeCloseTo(997 / 10_997, 3)
  })

  test('prices come from the pools, directly or by way of the coin', async () => {
    const addresses = [ETH, USDC, DAI, WBTC, POINTS].map((token) => on(FIRST_ROUTER, token))
    const { fungibles } = (await server.post('/v1/fungible/price', { currency: 'usd', addresses })).body
    const prices = fungibles.map(({ symbol, price }) => [symbol, Number(price.toPrecision(2))])
    expect(Object.fromEntries(prices)).toEqual({ ETH: 3000, USDC: 1, DAI: 1, WBTC: 90_000 })
  })

  test('tokens are listed once each, and one more is found by its address', async () => {
    const symbols = async (query) => (await get('tokens', query)).body.tokens.map(({ symbol }) => symbol)
    expect(await symbols({ chainId: 'eip155:31337' })).toEqual([
      'ETH',
      'WETH',
      'USDC',
      'DAI',
      'WBTC',
      'POINTS',
    ])
    expect(await symbols({ chainId: `eip155:${ROUTER_02}`, address: on(ROUTER_02, DAI) })).toEqual(['DAI'])
    expect(await symbols({ chainId: `eip155:${ROUTER_02}`, address: account })).toEqual([])
  })

  test('gas prices cover the base fee, and rise with the speed', async () => {
    const { standard, fast, instant } = (await get('gas-price', { chainId: 'eip155:31337' })).body
    const prices = [(await chain.client.getBlock()).baseFeePerGas, standard, fast, instant].map(Number)
    expect(prices).toEqual([...new Set(prices)].toSorted((a, b) => a - b))
    expect((await get('gas-price', { chainId: 'eip155:5' })).body.reasons).toEqual([
      { field: 'chainId', description: 'Network not supported for Gas Price' },
    ])
  })

  test('each refusal names its cause', async () => {
    const id = FIRST_ROUTER
    expect(reasonOf(await quotes(id, ETH, POINTS, 1000))).toEqual([400, 'route'])
    expect(reasonOf(await quotes(id, ETH, USDC, 1))).toEqual([400, 'route'])
    expect(reasonOf(await quotes(id, ETH, account, 1000))).toEqual([400, 'route'])
    expect(reasonOf(await quotes(id, USDC, USDC, 1000))).toEqual([400, 'to'])
    expect(reasonOf(await quotes(31338, ETH, USDC, 1000))).toEqual([400, 'chainId'])
    for (const amount of ['0', '1.5', '-1', '1e18', '9'.repeat(78), '9'.repeat(5000)])
      expect(reasonOf(await quotes(id, ETH, USDC, amount)), amount).toEqual([400, 'amount'])
    expect(reasonOf(await get('quotes', { from: on(id, ETH), to: on(1, USDC), amount: 1 }))).toEqual([
      400,
      'chainId',
    ])
    expect(reasonOf(await get('build-approve', { from: on(id, USDC), to: on(id, ETH) }))).toEqual([
      400,
      'amount',
    ])
    const oneEther = (rest) => build(id, ETH, USDC, parseEther('1'), rest)
    expect(reasonOf(await oneEther({ eip155: { slippage: 51 } }))).toEqual([400, 'eip155.slippage'])
    expect(reasonOf(await oneEther({ eip155: { minAmount: '9000000000' } }))).toEqual([400, 'minAmount'])
    expect(reasonOf(await build(id, WBTC, ETH, 1000, { disableEstimate: false }))).toEqual([
      400,
      'userAddress',
    ])
  })
})

describe('1inch', () => {
  test.each(ONE_INCH_CHAINS)('on chain %i it builds a swap that the kit accepts', async (id) => {
    const { tx } = (await build(id, USDC, DAI, 1000, { eip155: { slippage: 0.5 } })).body
    const terms = { account, from: USDC, to: DAI, amount: 1000n, minimum: 1990n }
    expect(oneInch.state.calls).toEqual([`${id}/swap`])
    expect(tx.amount).toBe('2000')
    expect(
      checkSwap({ to: tx.to.split(':')[2], data: tx.data }, terms, { ...chain.definition, id }).value,
    ).toBe(0n)
  })

  test('the agreed minimum replaces the one from a newer price, and the rest stays', async () => {
    const abi = parseAbi([
      'function swap(address, (address, address, address, address, uint, uint, uint), bytes)',
    ])
    const { data } = (await build(100, USDC, DAI, 1000, { eip155: { minAmount: '1995' } })).body.tx
    const [, terms, route] = decodeFunctionData({ abi, data }).args
    expect([terms[5], route, data.slice(-8)]).toEqual([1995n, '0x1234', TAG])
    expect(reasonOf(await build(100, USDC, DAI, 1000, { eip155: { minAmount: '2001' } }))).toEqual([
      400,
      'minAmount',
    ])
  })

  test('the kit refuses its calldata for another receiver, token or amount', async () => {
    const { tx } = (await build(100, USDC, DAI, 1000)).body
    const terms = { account, from: USDC, to: DAI, amount: 1000n, minimum: 1n }
    for (const other of [{ account: ILLIQUID }, { from: WBTC }, { to: WBTC }, { amount: 999n }]) {
      const check = () =>
        checkSwap(
          { to: tx.to.split(':')[2], data: tx.data },
          { ...terms, ...other },
          { ...chain.definition, id: 100 },
        )
      expect(check).toThrow(expect.objectContaining({ code: 'SWAP_MISMATCH' }))
    }
  })

  test('its token list is kept, and skips a malformed entry', async () => {
    await get('tokens', { chainId: 'eip155:100' })
    const { tokens } = (await get('tokens', { chainId: 'eip155:100' })).body
    expect(tokens).toEqual([
      expect.objectContaining({ symbol: '1INCH', eip2612: true, logoUri: expect.any(String) }),
    ])
    expect(oneInch.state.calls).toEqual(['100/tokens'])
  })

  test('it is asked again once after a 429, and an outage leaks no key', async () => {
    oneInch.state.failures = [429]
    expect((await quotes(100, USDC, DAI, 5)).body.quotes).toMatchObject([
      { id: '1inch', toAmount: '10', gas: '181000' },
    ])
    oneInch.state.failures = [500]
    const down = await quotes(100, USDC, DAI, 5)
    expect(reasonOf(down)).toEqual([503, 'upstream'])
    expect(JSON.stringify([down.body, server.logs])).not.toContain(API_KEY)
    expect(reasonOf(await quotes(100, USDC, ILLIQUID, 5))).toEqual([400, 'route'])
  })

  test('where both providers serve a chain, both quote, and one covers for the other', async () => {
    const ids = async () => (await quotes(BOTH, USDC, DAI, 1_000_000)).body.quotes.map(({ id }) => id)
    expect(await ids()).toEqual(['1inch', 'uniswap'])
    oneInch.state.failures = [500]
    expect(await ids()).toEqual(['uniswap'])
    const { tx } = (await build(BOTH, USDC, DAI, 1_000_000, { provider: 'uniswap' })).body
    expect(tx.to).toBe(on(BOTH, routers[ROUTER_02].uniswapSwapRouter02.toLowerCase()))
  })
})
