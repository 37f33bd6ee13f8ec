import { encodeFunctionData, erc20Abi, parseEther } from 'viem'
import { afterAll, afterEach, beforeAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest'
import { createWalletModal } from 'wallet-modal'
import { startDevnet } from 'wallet-modal-devnet'
import { api, ledger, readRecipient, rpc } from 'wallet-modal/plugin'
import { RUNTIME } from '../../../../kit/modal/src/runtime/Modal.ts'
import feeToken from '../../../server/verify/payments/FeeToken.generated.json'
import runner from '../../../server/verify/payments/Runner.generated.json'
import { holdingOf, mint, newAddress } from '../../../support/evm.ts'
import { codeOf } from '../../chains/page.ts'
import { decline, inOneBlock, until, visitDevnet } from '../devnetVisit.ts'
import { openPay, verified } from './checkout.ts'

vi.mock('../../../../kit/modal/src/wiring/views.ts', () => import('../../../support/noViews.ts'))

const PRICE = 5_000_000n
const DAY = 86_400_000

let devnet, chain, tokens, order
beforeAll(async () => {
  devnet = await startDevnet({ parts: ['uniswap'] })
  chain = devnet.evm[0]
  tokens = devnet.part('tokens').tokens[chain.id]
})
afterAll(() => devnet?.stop())
beforeEach(() => {
  order = {
    to: newAddress(),
    amount: PRICE,
    network: chain.caipNetworkId,
    token: tokens.USDC.address,
    reference: 'order-17',
  }
})
afterEach(() => vi.useRealTimers())

const received = () => holdingOf(chain, order.token, order.to)

const accepted = (payment, proof) =>
  verified(payment, { ...order, reference: undefined }, { network: chain.definition, ...proof })

/** Another tab, with the same storage and wallet. It is told of no write, as if each `storage` event came late. */
async function secondTab({ runtime }) {
  const modal = createWalletModal(runtime.settings.options)
  onTestFinished(() => modal.dispose())
  modal.start()
  await until(() => modal.getAccount().isConnected)
  return modal
}

/** From now on, the page's node fails at this method. */
function refuse(modal, method, isRefused = (_params) => true) {
  const node = modal[RUNTIME].use(rpc)
  const request = node.request.bind(node)
  vi.spyOn(node, 'request').mockImplementation((network, call: any, ...rest) =>
    call.method === method && isRefused(call.params)
      ? Promise.reject(new Error('Over the limit'))
      : request(network, call, ...rest),
  )
}

/** Holds the wallet's next prompt open. Resolves to what approves it. */
function holdPrompt(wallet) {
  return new Promise<() => void>((opened) => {
    wallet.prompt = () => {
      wallet.prompt = async () => {}
      return new Promise<void>((approve) => opened(approve))
    }
  })
}

test('an order is paid once, through a second call, a reload, a busy ledger and eleven months', async () => {
  const { modal, wallet, load, operations, events } = await visitDevnet(devnet)
  const { checkout, ended } = await openPay(modal, order)
  const twin = modal.pay({ ...order, to: order.to.toLowerCase(), network: chain.id })
  await Promise.all([checkout.confirm(), checkout.confirm()])
  const payment = await ended
  expect(payment).toEqual({ ...order, from: wallet.address, hash: expect.stringMatching(/^0x/) })
  expect(await twin).toEqual(payment)
  expect(await accepted(payment, { reference: order.reference })).toMatchObject({
    from: wallet.address,
    amount: PRICE,
  })
  expect(events.filter((name) => name.startsWith('PAY'))).toEqual(['PAY_INITIATED', 'PAY_SUCCESS'])

  for (let count = 0; count < 101; count++)
    await operations.start({ kind: 'tip', address: wallet.address }, async (id) =>
      operations.report(id, { type: 'confirmed' }),
    )
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 330 * DAY })
  const later = await load()
  expect(await later.modal.pay(order)).toEqual(payment)
  expect(later.modal.getState().open).toBe(false)
  const others = [
    { amount: PRICE + 1n },
    { token: undefined },
    { to: wallet.address },
    { network: devnet.evm[1].id },
  ]
  for (const terms of others)
    expect(await codeOf(later.modal.pay({ ...order, ...terms }))).toBe('PAYMENT_CONFLICT')
  expect([wallet.asked.length, await received()]).toEqual([1, PRICE])
})

test('closing before anything is sent is a refusal, and bad options name themselves', async () => {
  const { modal, wallet } = await visitDevnet(devnet)
  const first = await openPay(modal, order)
  expect(await codeOf(modal.pay({ ...order, amount: 1n }))).toBe('PAYMENT_CONFLICT')
  const second = await openPay(modal, { ...order, reference: 'order-18' })
  expect(await first.ended).toBe('USER_REJECTED')
  const pressed = second.checkout.confirm()
  modal.close()
  await pressed
  expect([await second.ended, wallet.asked]).toEqual(['USER_REJECTED', []])

  const bad = {
    to: order.token,
    amount: 5,
    token: '0x12',
    reference: 'a'.repeat(201),
    merchant: 1,
    isAddressUnique: 'no',
  }
  for (const [name, value] of Object.entries(bad))
    await expect(modal.pay({ ...order, [name]: value })).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
      message: expect.stringMatching(`^${name}: `),
    })
  for (const network of ['eip155:1', undefined])
    expect(await codeOf(modal.pay({ ...order, network }))).toBe('NETWORK_NOT_FOUND')
})

test('an inline modal is left by going back, or by opening the account', async () => {
  const { modal, router } = await visitDevnet(devnet, 0, { enableEmbedded: true })
  for (const leave of [() => router.goBack(), () => modal.open({ view: 'Account' })]) {
    const { ended } = await openPay(modal, order)
    await until(() => router.has('Pay'))
    await leave()
    expect([await ended, router.current.view]).toEqual(['USER_REJECTED', 'Account'])
  }
})

test('a payment that is declined, and one that reverts, can be tried again', async () => {
  const { modal, wallet, reaches } = await visitDevnet(devnet, 2)
  order.token = tokens.POINTS.address
  await mint(chain, order.token, wallet.address, PRICE)
  const first = await openPay(modal, order)
  wallet.prompt = decline
  await first.checkout.confirm()
  expect(first.checkout.progress.error.code).toBe('USER_REJECTED')

  const spend = {
    address: order.token,
    abi: erc20Abi,
    functionName: 'transfer',
    args: [devnet.accounts[0].address, 1n],
  }
  wallet.prompt = () => chain.mined(chain.client.writeContract({ ...spend, account: wallet.address }))
  await first.checkout.confirm()
  await reaches('failed')
  modal.close()
  expect(await first.ended).toBe('TRANSACTION_REVERTED')

  wallet.prompt = async () => {}
  await mint(chain, order.token, wallet.address, 1n)
  const second = await openPay(modal, order)
  await second.checkout.confirm()
  await accepted(await second.ended, { from: wallet.address })
  expect(await received()).toBe(PRICE)
})

test('a pending payment outlives its view and a reload, also with the wallet gone', async () => {
  const { modal, wallet, load } = await visitDevnet(devnet)
  let again
  await inOneBlock(chain, async () => {
    const first = await openPay(modal, order)
    await first.checkout.confirm()
    modal.close()
    const reloaded = await load()
    expect(await first.ended).toBe('ABORTED')
    await reloaded.modal.disconnect()
    again = await openPay(reloaded.modal, order)
    await again.checkout.confirm()
    expect(reloaded.router.current.view).toBe('Pay')
  })
  await accepted(await again.ended, { from: wallet.address })
  expect([wallet.asked.length, await received()]).toEqual([1, PRICE])
})

test.each(['USDC', 'ETH'])(
  '%s that is approved after a reload is found on chain, and not paid again',
  async (symbol) => {
    order.token = tokens[symbol]?.address
    const { modal, wallet, load } = await visitDevnet(devnet)
    const earlier = await openPay(modal, { ...order, reference: 'order-16' })
    await earlier.checkout.confirm()
    const { hash: other } = await earlier.ended
    const { checkout } = await openPay(modal, order)
    const prompt = holdPrompt(wallet)
    void checkout.confirm()
    await prompt

    const reloaded = await load()
    const left = await openPay(reloaded.modal, order)
    await left.checkout.confirm()
    reloaded.modal.close()
    expect([await left.ended, wallet.asked.length]).toEqual(['PAYMENT_PENDING', 2])

    const again = await openPay(reloaded.modal, order)
    await chain.mined(chain.client.sendTransaction({ to: wallet.address }))
    // The wallet sends it, and no page hears its answer.
    const hash = await chain.client.request({ method: 'eth_sendTransaction', params: [wallet.asked[1]] })
    await chain.mined(hash)
    again.checkout.setGivenUp(true)
    await again.checkout.confirm()
    expect([(await again.ended).hash, hash === other]).toEqual([hash, false])
    expect([wallet.asked.length, await received()]).toEqual([2, PRICE * 2n])
  },
)

test('a token’s payment is found further back than the node searches at once', async () => {
  const { modal, wallet, load } = await visitDevnet(devnet)
  const prompt = holdPrompt(wallet)
  void (await openPay(modal, order)).checkout.confirm()
  await prompt
  const reloaded = (await load()).modal
  refuse(reloaded, 'eth_getLogs', ([{ fromBlock, toBlock }]) => toBlock - fromBlock >= 800)
  await chain.client.mine({ blocks: 800, interval: 0 })
  const hash = await chain.client.request({ method: 'eth_sendTransaction', params: [wallet.asked[0]] })
  await chain.mined(hash)
  await chain.client.mine({ blocks: 40, interval: 0 })
  const { checkout, ended } = await openPay(reloaded, order)
  for (let look = 0; look < 2; look++) await checkout.attempts.lookForLost()
  expect(checkout.attempts.paid).toBeDefined()
  expect(await ended).toMatchObject({ hash })
})

test('a prompt that a reload has lost is replaced only on the visitor’s word', async () => {
  const { modal, wallet, load } = await visitDevnet(devnet)
  const prompt = holdPrompt(wallet)
  void (await openPay(modal, order)).checkout.confirm()
  await prompt
  const { checkout, ended } = await openPay((await load()).modal, order)
  expect([checkout.isInDoubt, checkout.canPay]).toEqual([true, false])
  checkout.setGivenUp(true)
  await checkout.confirm()
  await accepted(await ended, { reference: order.reference })
  expect(await received()).toBe(PRICE)
})

test.each(['already known', 'nonce too low'])(
  'what a wallet has sent and then reports as "%s" is not paid again',
  async (message) => {
    const { modal, wallet } = await visitDevnet(devnet)
    const { checkout, ended } = await openPay(modal, order)
    wallet.prompt = async () => {
      await chain.mined(chain.client.request({ method: 'eth_sendTransaction', params: [wallet.asked[0]] }))
      throw { code: -32000, message }
    }
    await checkout.confirm()
    expect(checkout.isInDoubt).toBe(message === 'already known')
    await checkout.confirm()
    modal.close()
    await accepted(await ended, { reference: order.reference })
    expect([wallet.asked.length, await received()]).toEqual([1, PRICE])
  },
)

/** Makes the wallet send each call as an operation that fails in a bundle that succeeds. Resolves to what ends that. */
async function failInBundles(wallet) {
  const entryPoint = { address: await chain.deploy(chain.client, runner), abi: runner.abi }
  const { request } = wallet
  wallet.request = (call) =>
    call.method === 'eth_sendTransaction'
      ? chain.client.writeContract({ ...entryPoint, functionName: 'failOperation', args: [wallet.address] })
      : request(call)
  return () => void (wallet.request = request)
}

test('an operation that fails in a bundle that succeeds has paid nothing', async () => {
  const { modal, wallet, reaches } = await visitDevnet(devnet)
  const restore = await failInBundles(wallet)
  const { checkout, ended } = await openPay(modal, order)
  await checkout.confirm()
  await reaches('failed')
  restore()
  await checkout.confirm()
  await accepted(await ended, { from: wallet.address })
})

/** Reloads as a visitor whose paying account is not connected, so that the ledger follows none of its operations. */
async function reloadAsStranger({ wallet, load }) {
  wallet.switchAccount(1)
  const { modal } = await load()
  await modal.disconnect()
  return modal
}

test('an operation that fails in its bundle has paid nothing, also with the wallet gone', async () => {
  const visit = await visitDevnet(devnet)
  await failInBundles(visit.wallet)
  let modal
  await inOneBlock(chain, async () => {
    await (await openPay(visit.modal, order)).checkout.confirm()
    modal = await reloadAsStranger(visit)
  })
  const { attempts } = (await openPay(modal, order)).checkout
  await until(() => !attempts.underWay)
  expect(attempts.all.map(({ state }) => state.status)).toEqual(['failed'])
})

test('a payment that the network has dropped can be given up, also with the wallet gone', async () => {
  const visit = await visitDevnet(devnet)
  let modal
  await inOneBlock(chain, async () => {
    const { checkout } = await openPay(visit.modal, order)
    await checkout.confirm()
    modal = await reloadAsStranger(visit)
    await chain.client.dropTransaction(checkout.attempts.underWay.state)
  })
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + DAY })
  refuse(modal, 'eth_getLogs')
  const { checkout } = await openPay(modal, order)
  await checkout.attempts.lookForLost()
  expect([checkout.isBusy, checkout.isInDoubt]).toEqual([false, true])
  checkout.setGivenUp(true)
  expect(checkout.canPay).toBe(true)
})

test('a stranger’s transfer of nothing, in the payer’s name and with the order’s mark, is no payment', async () => {
  const { modal, wallet, load } = await visitDevnet(devnet)
  const prompt = holdPrompt(wallet)
  void (await openPay(modal, order)).checkout.confirm()
  await prompt
  const { attempts } = (await openPay((await load()).modal, order)).checkout
  const nothing = encodeFunctionData({
    abi: erc20Abi,
    functionName: 'transferFrom',
    args: [wallet.address, order.to, 0n],
  })
  await chain.mined(
    chain.client.sendTransaction({ to: order.token, data: nothing + wallet.asked[0].data.slice(2) }),
  )
  await attempts.lookForLost()
  expect(attempts.paid).toBeUndefined()
})

test('of two tabs that press Pay at once, one asks the wallet', async () => {
  const visit = await visitDevnet(devnet)
  const { modal, wallet } = visit
  const tabs = [await openPay(modal, order), await openPay(await secondTab(visit), order)]
  const prompt = holdPrompt(wallet)
  const pressed = tabs.map(({ checkout }) => checkout.confirm())
  const approve = await prompt
  const loser = await until(() => tabs.find(({ checkout }) => checkout.progress.error))
  expect(loser.checkout.progress.error.code).toBe('ALREADY_STARTED')
  // Not even on the visitor's word, while the other tab's prompt is open.
  loser.checkout.setGivenUp(true)
  await loser.checkout.confirm()
  expect(loser.checkout.progress.error.code).toBe('ALREADY_STARTED')

  approve()
  await Promise.all(pressed)
  await tabs.find((tab) => tab !== loser)!.ended
  await loser.checkout.confirm()
  const [first, second] = await Promise.all(tabs.map(({ ended }) => ended))
  expect([first, wallet.asked.length, await received()]).toEqual([second, 1, PRICE])
})

test('a tab that has not heard of another’s payment pays neither the order nor its other terms', async () => {
  const visit = await visitDevnet(devnet)
  const [same, other] = [await secondTab(visit), await secondTab(visit)]
  const stale = [await openPay(same, order), await openPay(other, { ...order, amount: 1n })]
  const { checkout, ended } = await openPay(visit.modal, order)
  await checkout.confirm()
  const payment = await ended
  for (const tab of stale) await tab.checkout.confirm()
  expect(await Promise.all(stale.map((tab) => tab.ended))).toEqual([payment, 'PAYMENT_CONFLICT'])
  expect(visit.wallet.asked).toHaveLength(1)
})

test('Pay connects, comes back, and pays on the order’s network', async () => {
  const { modal, wallet, router } = await visitDevnet(devnet)
  await modal.disconnect()
  wallet.switchNetwork(1)
  const { request } = wallet
  let isWilling = false
  wallet.request = async (call) =>
    call.method === 'wallet_switchEthereumChain'
      ? isWilling
        ? wallet.switchNetwork(0)
        : decline()
      : request(call)
  const { checkout, ended } = await openPay(modal, order)
  await checkout.confirm()
  expect(router.current.view).toBe('Connect')
  await modal.connect({ connectorId: 'own' })
  expect([modal.getState().open, router.history]).toEqual([true, [{ view: 'Pay' }]])
  await until(() => checkout.canPay)
  await checkout.confirm()
  expect([checkout.progress.error.code, wallet.asked]).toEqual(['USER_REJECTED', []])
  isWilling = true
  await checkout.confirm()
  await accepted(await ended, { from: wallet.address })
})

async function openWithSwap(modal, spent) {
  const opened = await openPay(modal, order)
  expect([opened.checkout.obstacle, opened.checkout.canPay]).toEqual(['balance', false])
  opened.checkout.payWith(spent ?? chain.definition.nativeCurrency)
  await until(() => opened.checkout.assets.token.price && opened.checkout.topUp.state.status !== 'loading')
  return { ...opened, topUp: opened.checkout.topUp.state.value }
}

/** A visitor with ether, and with these tokens alone. */
async function newVisitor(held = {}) {
  const address = newAddress()
  await chain.client.impersonateAccount({ address })
  await chain.client.setBalance({ address, value: parseEther('0.1') })
  for (const [symbol, amount] of Object.entries(held))
    await mint(chain, tokens[symbol].address, address, amount)
  return visitDevnet({
    ...devnet,
    settings: devnet.settings,
    networks: devnet.networks,
    evm: devnet.evm,
    accounts: [{ address }],
  })
}

test.each([
  ['USDC', PRICE, 'ETH', { USDC: 2_000_000n }, ['trade', 'send']],
  ['WBTC', 10_000n, 'DAI', { DAI: parseEther('100') }, ['approve', 'trade', 'send']],
  ['ETH', parseEther('0.2'), 'USDC', { USDC: 1_000_000_000n }, ['approve', 'trade', 'send']],
])(
  'an order in %s of %s is paid with %s, and exactly that arrives',
  async (symbol, amount, paidWith, held, kinds) => {
    Object.assign(order, { token: tokens[symbol]?.address, amount })
    const { modal, wallet, operations } = await newVisitor(held)
    const spent = tokens[paidWith]
    const before = await holdingOf(chain, spent?.address, wallet.address)
    const { checkout, ended, topUp } = await openWithSwap(modal, spent)
    await checkout.confirm()
    expect(checkout.progress).toEqual({ status: 'idle' })
    expect((await accepted(await ended, { from: wallet.address })).amount).toBe(amount)

    const sent = operations.all.toReversed()
    const receipts = await Promise.all(sent.map(({ state }) => chain.client.getTransactionReceipt(state)))
    const gas = receipts.reduce(
      (sum, { gasUsed, effectiveGasPrice }) => sum + gasUsed * effectiveGasPrice,
      0n,
    )
    expect(sent.map(({ kind }) => kind)).toEqual(kinds)
    expect(before - (await holdingOf(chain, spent?.address, wallet.address)) - (spent ? 0n : gas)).toBe(
      topUp.expected,
    )
    expect(topUp.maximum).toBe((topUp.expected * 101n + 99n) / 100n)
    expect([await received(), await holdingOf(chain, undefined, devnet.part('uniswap').router)]).toEqual([
      amount,
      0n,
    ])
    if (order.token) expect(await holdingOf(chain, order.token, wallet.address)).toBe(0n)
  },
)

test('a payment that is declined after its swap is tried again with no second swap', async () => {
  const { modal, wallet, runtime } = await newVisitor()
  const { checkout, ended } = await openWithSwap(modal, undefined)
  wallet.prompt = async () => wallet.asked.length === 2 && decline()
  await checkout.confirm()
  await until(() => checkout.canPay)
  await checkout.confirm()
  await accepted(await ended, { reference: order.reference })
  expect(runtime.use(ledger).all.filter(({ kind }) => kind === 'trade')).toHaveLength(1)
})

test('no swap is offered with no route, too little to spend, a bad price, or a route to another token', async () => {
  const { modal, runtime } = await newVisitor({ POINTS: 9n, DAI: parseEther('1'), WBTC: 10n ** 8n })
  const { checkout } = await openWithSwap(modal, tokens.POINTS)
  const choose = async (token) => {
    checkout.payWith(token)
    const { value, error } = await until(
      () => checkout.topUp.state.status !== 'loading' && checkout.topUp.state,
    )
    return [value?.obstacle ?? error?.code, checkout.canPay]
  }
  expect(await choose(tokens.POINTS)).toEqual(['SWAP_NO_ROUTE', false])
  expect(await choose(tokens.DAI)).toEqual(['balance', false])

  const server = runtime.use(api)
  const get = server.get.bind(server)
  const answering = (change) =>
    vi
      .spyOn(server, 'get')
      .mockImplementation(async (...call) =>
        ((route) => ({ ...route, ...change(route) }))(await get(...call)),
      )
  answering(({ fromAmount }) => fromAmount && { fromAmount: fromAmount * 2n })
  expect(await choose({ ...tokens.WBTC, price: 90_000 })).toEqual(['price', false])
  answering(({ path }) => path && { path: tokens.DAI.address + path.slice(42) })
  expect(await choose(chain.definition.nativeCurrency)).toEqual(['SWAP_MISMATCH', false])
})

test('a token’s own fee is added, so that the amount arrives', async () => {
  const { modal, wallet } = await visitDevnet(devnet)
  order.token = await chain.deploy(chain.client, feeToken, [2])
  await mint(chain, order.token, wallet.address, PRICE * 2n)
  const { checkout, ended } = await openPay(modal, order)
  expect([checkout.quote.state.value.amount, checkout.assets.isListed]).toEqual([5_050_505n, false])
  await checkout.confirm()
  expect((await accepted(await ended, { reference: order.reference })).amount).toBe(PRICE)
})

test('a token’s fee that the view has shown is sent, also if the node then fails to simulate', async () => {
  const { modal, wallet } = await visitDevnet(devnet)
  order.token = await chain.deploy(chain.client, feeToken, [2])
  await mint(chain, order.token, wallet.address, PRICE * 2n)
  const { checkout, ended } = await openPay(modal, order)
  refuse(modal, 'eth_simulateV1')
  await checkout.confirm()
  await ended
  expect(await received()).toBe(PRICE)
})

test('a reference whose QR code is out cannot be paid on other terms', async () => {
  order.isAddressUnique = true
  const { modal, load } = await visitDevnet(devnet)
  await (await openPay(modal, order)).showQr()
  const reloaded = (await load()).modal
  const other = codeOf(reloaded.pay({ ...order, token: undefined }))
  expect(await Promise.race([other, until(() => reloaded.getState().open)])).toBe('PAYMENT_CONFLICT')
  await openPay(reloaded, order)
})

test.each(['USDC', 'ETH'])(
  '%s by QR code needs an address of its own, and is found after a reload',
  async (symbol) => {
    order.token = tokens[symbol]?.address
    const { modal, wallet, load } = await visitDevnet(devnet)
    const shared = await openPay(modal, { ...order, reference: 'shared' })
    expect(
      await until(() => shared.checkout.canLink.state.status === 'ready' && shared.checkout.canLink.state),
    ).toMatchObject({ value: false })

    order.isAddressUnique = true
    const link = await (await openPay(modal, order)).showQr()
    const { address, payment: asked } = readRecipient(link, modal.getCaipNetwork()!, (text) => text) as any
    expect([address, asked]).toEqual([order.to, { token: order.token, amount: { baseUnits: PRICE } }])
    const reloaded = await load()
    const { checkout, ended } = await openPay(reloaded.modal, order)
    const account = devnet.accounts[1].address
    const transfer = (amount) =>
      chain.mined(
        asked.token
          ? chain.client.writeContract({
              account,
              address: asked.token,
              abi: erc20Abi,
              functionName: 'transfer',
              args: [address, amount],
            })
          : chain.client.sendTransaction({ account, to: address, value: amount }),
      )
    await transfer(1n)
    const { transactionHash } = await transfer(PRICE)
    await checkout.confirm()
    const payment = await ended
    expect([payment.hash, payment.from, wallet.asked]).toEqual([transactionHash, account, []])
    await accepted(payment, {})
  },
)

test('coin that a contract pays by QR code has no hash to give, and is still not paid again', async () => {
  Object.assign(order, { token: undefined, isAddressUnique: true })
  const { modal } = await visitDevnet(devnet)
  const { ended, showQr } = await openPay(modal, order)
  await showQr()
  const address = await chain.deploy(chain.client, runner)
  await chain.client.setBalance({ address, value: PRICE })
  const args = [[{ to: order.to, value: PRICE, data: '0x' }]]
  await chain.mined(
    chain.client.writeContract({ address, abi: runner.abi, functionName: 'run', args, gas: 200_000n }),
  )
  modal.close()
  expect([await ended, await codeOf(modal.pay(order))]).toEqual(['PAYMENT_UNTRACED', 'PAYMENT_UNTRACED'])
  expect(modal[RUNTIME].dialog.isOpen).toBe(false)
})
