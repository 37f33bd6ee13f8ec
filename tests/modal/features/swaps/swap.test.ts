import { UNISWAP_ABI } from '@wallet-modal/protocol/swap/calls'
import { decodeFunctionData, erc20Abi, formatUnits, maxUint256, parseAbi, parseEther, parseUnits } from 'viem'
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { receivedIn } from '../../../../kit/modal/src/features/swap/received.ts'
import { swapController } from '../../../../kit/modal/src/features/swap/SwapController.ts'
import { swapForm } from '../../../../kit/modal/src/features/swap/SwapForm.ts'
import { swapServer } from '../../../../kit/modal/src/features/swap/SwapServer.ts'
import { swapTokens } from '../../../../kit/modal/src/features/swap/SwapTokens.ts'
import { draftOf, tradeOf } from '../../../../kit/modal/src/features/swap/trade.ts'
import { holdingOf } from '../../../support/evm.ts'
import { decline, inOneBlock, until, visitDevnet } from '../devnetVisit.ts'

const CANCELLED = 'Swap cancelled: the account or network changed'

let devnet: any
let chain: any
beforeAll(async () => {
  devnet = await startDevnet({ parts: ['uniswap'] })
  chain = devnet.evm[0]
})
afterAll(() => devnet?.stop())
afterEach(() => vi.useRealTimers())

const balanceOf = ({ address }, owner) => holdingOf(chain, address, owner)

/** Someone else sells ether for WBTC, in the pair's one pool. */
async function sellEther(ether: string) {
  const { router, weth } = devnet.part('uniswap')
  const trader = await chain.operator('trader')
  const [value, { WBTC }] = [parseEther(ether), devnet.part('tokens').tokens[31337]]
  const abi = parseAbi([
    'function exactInputSingle((address, address, uint24, address, uint256, uint256, uint256, uint160)) payable',
  ])
  const args = [[weth, WBTC.address, 3000, trader.account.address, maxUint256, value, 0n, 0n]]
  await chain.mined(trader.writeContract({ address: router, abi, args, value, gas: 300_000n }))
}

function swapIn<Visit extends { runtime; router }>(visit: Visit) {
  const { runtime, router } = visit
  const [form, controller, tokens] = [swapForm, swapController, swapTokens].map((factory) =>
    runtime.use(factory),
  )
  async function fill(amount: string, from: string, to: string) {
    router.show([{ view: 'Swap' }])
    await until(() => tokens.choices.length > 0 && tokens.listed.state.value)
    const find = (name) => tokens.find(name) ?? tokens.choices.find(({ symbol }) => symbol === name)
    form.pick('from', await until(() => find(from)))
    form.pick('to', await until(() => find(to)))
    form.setAmount(amount)
    await form.refresh()
    await until(() => form.funds.state.value && form.quote.state.status !== 'loading')
  }
  const review = (amount, from, to) =>
    fill(amount, from, to).then(() => (controller.review(), controller.preview))
  const confirm = (acceptsImpact = false) => controller.confirm({ acceptsImpact })
  const ends = (status) =>
    until(() => controller.preview?.operation?.state.status === status && controller.preview.operation)
  return { ...visit, form, controller, fill, review, confirm, ends }
}
const openSwap = async (account = 0) => swapIn(await visitDevnet(devnet, account))

test.each([
  ['0.5', 'ETH', 'USDC', ['trade']],
  ['300', 'USDC', 'WBTC', ['approve', 'trade']],
  ['100.25', 'DAI', 'ETH', ['approve', 'trade']],
])('%s %s is swapped for %s as reviewed', async (amount, from, to, kinds) => {
  const { wallet, form, operations, events, review, confirm, ends } = await openSwap()
  const { offer, needsApproval } = await review(amount, from, to)
  const balances = () => Promise.all([offer.from, offer.to].map((token) => balanceOf(token, wallet.address)))
  const before = await balances()
  await confirm()
  const swap = await ends('confirmed')

  const sent = operations.all.toReversed()
  const receipts = await Promise.all(sent.map(({ state }) => chain.client.getTransactionReceipt(state)))
  const gas = receipts.reduce((sum, { gasUsed, effectiveGasPrice }) => sum + gasUsed * effectiveGasPrice, 0n)
  const after = await balances()
  const received = after[1] - before[1] + (to === 'ETH' ? gas : 0n)
  expect([sent.map(({ kind }) => kind).toSorted(), needsApproval]).toEqual([kinds, kinds.length > 1])
  expect(before[0] - after[0] - (from === 'ETH' ? gas : 0n)).toBe(parseUnits(amount, offer.from.decimals))
  expect([offer.expected, offer.minimum]).toEqual([received, (received * 99n) / 100n])
  expect(receivedIn(swap.state.receipt, tradeOf(swap)!, swap.address, offer.network)).toBe(received)
  const approvals = wallet.asked
    .slice(0, -1)
    .map(({ data }) => decodeFunctionData({ abi: erc20Abi, data }).args)
  expect(approvals).toEqual(needsApproval ? [[devnet.part('uniswap').router, offer.amount]] : [])
  expect([events.filter((name) => name.includes('SWAP')), form.amountText]).toEqual([
    ['INITIATE_SWAP', 'SWAP_SUCCESS'],
    '',
  ])
})

test('a pending swap is shown in place of a new review, also after a reload, and a second is a deliberate act', async () => {
  const first = await openSwap()
  const { wallet, load } = first
  let next = first
  await inOneBlock(chain, async () => {
    await first.review('0.1', 'ETH', 'USDC')
    await first.confirm()
    const pending = {
      status: 'started',
      operation: { id: first.operations.all[0].id, state: { status: 'pending' } },
    }
    expect(await first.review('0.1', 'ETH', 'USDC')).toMatchObject(pending)
    next = swapIn(await load()) as never
    expect(await next.review('0.2', 'ETH', 'USDC')).toMatchObject(pending)
    await next.confirm()
    expect(wallet.asked).toHaveLength(1)

    next.controller.reviewAnother()
    expect(next.controller.preview).toMatchObject({ status: 'review', offer: { amount: parseEther('0.2') } })
    await next.confirm()
    expect(next.controller.open.map((swap) => swap.movements[0].amount)).toEqual(['0.2', '0.1'])
  })
  expect(wallet.asked).toHaveLength(2)
})

test('a swap that another tab starts during the review is shown before a second is sent', async () => {
  const { wallet, operations, controller, review, confirm } = await openSwap()
  const { offer } = await review('0.1', 'ETH', 'USDC')
  await operations.start(draftOf('trade', offer), async (id) =>
    operations.report(id, { type: 'submitted', reference: { tracker: 'batch', id: '1' } }),
  )
  await confirm()
  expect([controller.preview.status, wallet.asked]).toEqual(['started', []])
})

test('once the approval is mined the review no longer asks for one, though the swap was declined', async () => {
  const { wallet, controller, events, review, confirm, ends } = await openSwap()
  await review('6', 'USDC', 'DAI')
  wallet.prompt = decline
  await confirm()
  expect([controller.preview.needsApproval, events.at(-1)]).toEqual([true, 'SWAP_APPROVAL_ERROR'])
  wallet.prompt = async () => wallet.asked.length === 3 && decline()
  await confirm()
  expect(controller.preview).toMatchObject({
    status: 'review',
    needsApproval: false,
    attempt: { state: { status: 'refused' } },
  })
  await confirm()
  await ends('confirmed')
  expect(wallet.asked).toHaveLength(4)
  expect((await review('6', 'USDC', 'DAI')).needsApproval).toBe(true)
})

test('a price that moves after the review stops the swap before the wallet, unless it is within the limit', async () => {
  const { wallet, form, controller, review, confirm, ends } = await openSwap()
  form.setSlippage('0.1')
  await review('1', 'ETH', 'WBTC')
  await sellEther('3')
  await confirm()
  expect(controller.preview.attempt.state).toMatchObject({
    status: 'failed',
    error: { code: 'SWAP_PRICE_MOVED' },
  })
  expect(wallet.asked).toEqual([])

  await controller.renew()
  const { offer, attempt } = controller.preview
  await sellEther('0.5')
  await confirm()
  await ends('confirmed')
  expect(attempt).toBeUndefined()
  expect(wallet.asked[0].data).toContain(offer.minimum.toString(16).padStart(64, '0'))
})

test('an old quote is renewed, and not submitted, in a tab that slept', async () => {
  const { wallet, controller, events, review, confirm } = await openSwap()
  const { offer } = await review('1', 'ETH', 'WBTC')
  vi.useFakeTimers({ toFake: ['Date'], now: offer.at + 30_000 })
  await confirm()
  expect(controller.preview.offer.at).toBeGreaterThanOrEqual(offer.at + 30_000)
  expect([wallet.asked, events.includes('INITIATE_SWAP')]).toEqual([[], false])
})

test('a change of account or network cancels the swap, also between it and its approval', async () => {
  const { wallet, runtime, form, controller, operations, toasts, review, confirm } = await openSwap()
  // A review that was closed is no news.
  await review('1', 'ETH', 'USDC')
  wallet.switchAccount(2)
  expect([controller.preview, toasts]).toEqual([undefined, []])

  await review('1', 'ETH', 'USDC')
  const isOpen = vi.spyOn(runtime.dialog, 'isOpen', 'get').mockReturnValue(true)
  wallet.switchAccount(1)
  isOpen.mockRestore()
  expect([controller.preview, form.amountText, toasts]).toEqual([undefined, '', [CANCELLED]])

  await review('7', 'USDC', 'DAI')
  wallet.prompt = async () => (wallet.switchNetwork(1), wallet.switchNetwork(0))
  await confirm()
  const states = () => operations.all.map(({ kind, state }) => `${kind} ${state.status}`).toSorted()
  await expect.poll(states, { timeout: 20_000 }).toEqual(['approve confirmed', 'trade refused'])
  expect((await review('7', 'USDC', 'DAI')).needsApproval).toBe(false)
  expect([wallet.asked.length, toasts]).toEqual([1, [CANCELLED, CANCELLED]])
})

test('a high price impact has to be accepted', async () => {
  const { wallet, review, confirm } = await openSwap()
  expect((await review('2000', 'ETH', 'USDC')).offer.priceImpact).toBeGreaterThan(0.1)
  wallet.prompt = decline
  await confirm(false)
  expect(wallet.asked).toHaveLength(0)
  await confirm(true)
  expect(wallet.asked).toHaveLength(1)
})

test('a transaction from the server that is not the reviewed swap never reaches the wallet', async () => {
  const { runtime, wallet, controller, review, confirm } = await openSwap()
  const [own, other] = devnet.accounts.map(({ address }) => address.slice(2).toLowerCase())
  const server = runtime.use(swapServer)
  const { offer } = await review('5', 'USDC', 'DAI')
  const { to, data } = await server.build(offer, runtime.signal)
  for (const built of [
    { to, data: data.replaceAll(own, other) },
    { to: `0x${other}`, data },
  ]) {
    vi.spyOn(server, 'build').mockResolvedValue(built as never)
    await confirm()
    expect(controller.preview.attempt.state).toMatchObject({
      status: 'failed',
      error: { code: 'SWAP_MISMATCH' },
    })
  }
  expect(wallet.asked).toEqual([])
})

test('the form knows what stands in the way, and turns the pair round', async () => {
  const { wallet, form, fill } = await openSwap()
  await fill('1', 'ETH', 'POINTS')
  expect(form.quote.state.error.code).toBe('SWAP_NO_ROUTE')
  await fill(formatUnits(await balanceOf({} as never, wallet.address), 18), 'ETH', 'USDC')
  expect(form.shortage).toBe('gas')
  form.setAmount('999999')
  expect(form.shortage).toBe('balance')
  await fill('0.1', 'ETH', 'USDC')
  const limitOf = (text) => (form.setSlippage(text), form.offer?.slippage)
  expect([form.slippage, ...['51', '0', ' 2,5 %'].map(limitOf)]).toEqual([1, undefined, undefined, 2.5])
  const { expected, to } = form.offer
  form.flip()
  await until(() => form.funds.state.value)
  expect([form.amountText, form.max]).toEqual([formatUnits(expected, 6), await balanceOf(to, wallet.address)])
})

test('an amount is dropped when the token to pay with changes, and only then', async () => {
  const { form, fill } = await openSwap()
  await fill('5', 'USDC', 'DAI')
  const { from: usdc, to: dai } = form.pair
  const coin = { name: 'Ether', symbol: 'ETH', decimals: 18 }
  const after = (side, token) => (form.setAmount('5'), form.pick(side, token), form.amountText)
  expect([after('from', usdc), after('to', coin), after('from', dai), after('to', dai)]).toEqual([
    '5',
    '5',
    '',
    '',
  ])
})

test('a swap is good for 20 minutes, and for a week where owners have to sign', async () => {
  const { runtime, review } = await openSwap()
  const minutesFor = async () => {
    const { offer } = await review('1', 'ETH', 'USDC')
    const { data } = await runtime.use(swapServer).build(offer, runtime.signal)
    const [outer, inner] = decodeFunctionData({ abi: UNISWAP_ABI, data }).args as any
    const deadline = inner
      ? outer
      : (decodeFunctionData({ abi: UNISWAP_ABI, data: outer[0] }) as any).args[0].deadline
    const now = Math.max(Date.now() / 1000, Number((await chain.client.getBlock()).timestamp))
    return Math.round((Number(deadline) - now) / 60)
  }
  expect(await minutesFor()).toBe(20)
  // Code that answers every call with 2, as a Safe does when it is asked for its threshold.
  const { address } = devnet.accounts[0]
  await chain.client.setCode({ address, bytecode: '0x60025f5260205ff3' })
  onTestFinished(() => chain.client.setCode({ address, bytecode: '0x' }))
  expect(await minutesFor()).toBe(7 * 24 * 60)
})

test('Max leaves enough of the coin for the fee, and wrapping needs no pool', async () => {
  const { wallet, form, fill, review, confirm, ends } = await openSwap(2)
  await chain.client.setBalance({ address: wallet.address, value: parseEther('1') })
  await fill('', 'ETH', 'WETH')
  const { offer } = await review(formatUnits(form.max, 18), 'ETH', 'WETH')
  await confirm()
  await ends('confirmed')
  expect(offer.amount).toBeGreaterThan(parseEther('0.99'))
  expect(await balanceOf(offer.to, wallet.address)).toBe(offer.amount)
})

test('an amount that the app fills in means the same where a point marks thousands', async () => {
  const form = (await visitDevnet(devnet, 0, { locale: 'de' })).runtime.use(swapForm)
  form.presetAmount('1.234')
  expect([form.amountText, form.reading]).toEqual(['1,234', { status: 'valid', value: parseEther('1.234') }])
})
