import { getAddress, parseEther, parseGwei, zeroAddress } from 'viem'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { tokenBalances } from '../../../kit/modal/src/balances/TokenBalances.ts'
import { shortfallOf } from '../../../kit/modal/src/features/send/funds.ts'
import { knownAddresses } from '../../../kit/modal/src/features/send/KnownAddresses.ts'
import { sendController } from '../../../kit/modal/src/features/send/SendController.ts'
import { sendForm } from '../../../kit/modal/src/features/send/SendForm.ts'
import { rpc } from '../../../kit/modal/src/rpc/Rpc.ts'
import { holdingOf, newAddress } from '../../support/evm.ts'
import { decline, inOneBlock, until, visitDevnet } from './devnetVisit.ts'

const MAY_GO_THROUGH = 'It may still go through. Check your wallet before you send again.'

let devnet: any
beforeAll(async () => void (devnet = await startDevnet({ parts: ['uniswap'] })))
afterAll(() => devnet?.stop())

const tokenOn = (chain, symbol) => devnet.part('tokens').tokens[chain.id][symbol].address

function sendIn<Visit extends { runtime; router; reaches }>(visit: Visit) {
  const { runtime, router, reaches } = visit
  const [form, controller] = [runtime.use(sendForm), runtime.use(sendController)]
  async function fill(amount: string | undefined, to: string) {
    router.show([{ view: 'WalletSend' }])
    form.setRecipient(to)
    if (amount) form.enter(amount === 'Max' ? { kind: 'max' } : { kind: 'typed', text: amount })
    await form.refresh()
    await until(() => form.funds)
    return shortfallOf(form.funds, form.amount.value)
  }
  const review = (amount, to) => fill(amount, to).then(() => controller.review())
  const send = (amount, to) =>
    review(amount, to)
      .then(() => controller.confirm())
      .then(() => reaches('confirmed'))
  return { ...visit, form, controller, fill, review, send }
}
const openSend = async (account = 1, settings = {}) => sendIn(await visitDevnet(devnet, account, settings))

test('Max leaves the fee and is never negative, with no server', async () => {
  const { client } = devnet.evm[1]
  const { wallet, form, fill, send } = await openSend(2, { services: {} })
  const hold = (ether) => client.setBalance({ address: wallet.address, value: parseEther(ether) })
  const to = newAddress()
  await hold('0.000001')
  await client.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei('10') })
  await client.mine({ blocks: 1 })
  wallet.switchNetwork(1)
  expect([await fill('Max', to), form.amountText, form.draft]).toEqual(['fee', '0', undefined])

  await hold('0.99999')
  expect([await fill('0.99999', to), await fill('1', to), await fill('Max', to)]).toEqual([
    'feeAndAmount',
    'balance',
    undefined,
  ])
  const most = parseEther(form.amountText)
  expect(most).toBeLessThanOrEqual(parseEther('0.99978'))
  expect(most).toBeGreaterThan(parseEther('0.9996'))
  await send('Max', to)
  expect(await client.getBalance({ address: to })).toBe(most)

  // An OP Stack oracle that asks 0.01 ETH for the data, and as much for the operator.
  const address = '0x420000000000000000000000000000000000000F'
  await hold('1')
  await client.setCode({ address, bytecode: '0x662386f26fc100005f5260205ff3' })
  onTestFinished(() => client.setCode({ address, bytecode: '0x' }))
  await fill('Max', to)
  expect(form.amountText).toMatch(/^0\.979/)
})

test('a listed token sends to the last unit with no server, and the form and the list follow', async () => {
  const chain = devnet.evm[1]
  const [token, to] = [tokenOn(chain, 'DAI'), newAddress()]
  const { runtime, wallet, form, send } = await openSend(1, { services: {} })
  wallet.switchNetwork(1)
  const held = await holdingOf(chain, token, wallet.address)
  const list = runtime.use(tokenBalances)
  const listed = () => list.state.value?.holdings.find(({ symbol }) => symbol === 'DAI')?.amount
  form.pick(token)
  await send('0.000000000000000001', to)
  await until(() => listed() === held - 1n)
  expect([form.recipient.text, form.amountText]).toEqual(['', ''])
  form.pick(token)
  await send('Max', to)
  expect([await holdingOf(chain, token, wallet.address), await holdingOf(chain, token, to)]).toEqual([
    0n,
    held,
  ])
})

test('a failure to read stays on show during a refresh in the background, until there is an answer', async () => {
  const { form, fill } = await openSend()
  await fill('0.01', newAddress())
  const cut = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => new Response('', { status: 400 }))
  onTestFinished(() => cut.mockRestore())
  await form.refresh()
  expect(form.balances.state.status).toBe('error')
  cut.mockRestore()
  form.renew()
  expect(form.balances.state.status).toBe('error')
  await until(() => form.balances.state.status === 'ready')
})

test('another token empties the amount, and the same one keeps it', async () => {
  const { form, fill } = await openSend()
  await fill('5', newAddress())
  const after = (token) => (form.pick(token), form.amountText)
  expect([undefined, tokenOn(devnet.evm[0], 'DAI')].map(after)).toEqual(['5', ''])
})

test('a payment link fills the form, unless it is for another network', async () => {
  const [chain] = devnet.evm
  const [token, to] = [tokenOn(chain, 'USDC'), newAddress()]
  const { modal, runtime, wallet, form, fill, send } = await openSend()
  runtime.use(tokenBalances)
  await fill(undefined, `matic:${to}`)
  expect(form.recipient.state).toEqual({ status: 'otherPrefix', other: 'Polygon' })
  await fill(undefined, `ethereum:${to}@1?value=1e18`)
  expect(form.recipient.state.status).toBe('otherNetwork')
  const sent = await send(undefined, `ethereum:${token}@31337/transfer?address=${to}&uint256=2.014e6`)
  expect(sent).toMatchObject({ kind: 'send', to, movements: [{ amount: '2.014', symbol: 'USDC' }] })
  expect(await holdingOf(chain, token, to)).toBe(2_014_000n)
  const left = Number(await holdingOf(chain, token, wallet.address))
  const published = () =>
    modal.getAccount().tokenBalance?.find(({ symbol }) => symbol === 'USDC')?.quantity.numeric
  await until(() => Math.round(Number(published()) * 1e6) === left)
})

test('risky recipients are known for what they are, and a transfer that would fail is not reviewed', async () => {
  const [friend, paidElsewhere] = [newAddress(), newAddress()]
  const lookAlike = (address) =>
    getAddress(`${address.slice(0, 6)}${'5'.repeat(30)}${address.slice(-6)}`.toLowerCase())
  const before = await openSend(0, { features: { history: false } })
  await before.send('0.01', friend)
  await before.modal.waitForTransaction(await before.modal.sendTransaction({ to: paidElsewhere, value: 1n }))
  const { runtime, form, controller, fill, review } = sendIn(await before.load())
  const concernAbout = async (to) => (
    await fill('0.01', to),
    runtime.use(knownAddresses).concernAbout(to, form.plan.state.value)
  )
  const kinds = {
    zero: zeroAddress,
    keyless: '0x000000000000000000000000000000000000dEaD',
    token: getAddress(tokenOn(devnet.evm[0], 'DAI')),
    self: before.wallet.address,
  }
  for (const [kind, to] of Object.entries(kinds)) expect(await concernAbout(to)).toEqual({ kind })
  expect(await concernAbout(lookAlike(friend))).toEqual({ kind: 'lookAlike', original: friend })
  expect([await concernAbout(friend), await concernAbout(lookAlike(paidElsewhere))]).toEqual([
    undefined,
    undefined,
  ])
  // This one is known from the server's history alone.
  runtime.settings.update({ features: { history: true } })
  expect(await until(() => runtime.use(knownAddresses).imitatedBy(lookAlike(paidElsewhere)))).toBe(
    paidElsewhere,
  )

  await fill('0.01', before.wallet.address.replace('f39F', 'F39F'))
  expect(form.recipient.state.status).toBe('checksum')
  await review('0.01', devnet.part('tokens').nfts.passes)
  expect(controller.step).toMatchObject({ status: 'editing', error: { code: 'TRANSACTION_REVERTED' } })
})

test('a declined review stays and can be tried again, and a change of network ends it', async () => {
  const { wallet, form, controller, review, events, toasts } = await openSend()
  await review('0.01', newAddress())
  wallet.prompt = decline
  await controller.confirm()
  expect([controller.step.status, controller.attempt.state.status]).toEqual(['reviewing', 'refused'])
  expect([toasts, events.at(-1)]).toEqual([[], 'SEND_ERROR'])
  await controller.confirm()
  wallet.switchNetwork(1)
  await controller.confirm()
  expect([form.recipient.text, form.amountText, wallet.asked.length]).toEqual(['', '', 2])
})

test('“it may still go through” is said only once the wallet has been asked, and also after a reload', async () => {
  const { wallet, router, controller, review, toasts, reaches, modal, load } = await openSend()
  await review('0.01', newAddress())
  const request = vi.spyOn(wallet, 'request').mockRejectedValueOnce(new Error('The wallet is starting'))
  await controller.confirm()
  expect(request.mock.calls).toEqual([[{ method: 'eth_chainId' }]])
  expect([controller.attempt.state.status, controller.isLatestUnknown]).toEqual(['failed', false])

  wallet.prompt = () => new Promise(() => {})
  const confirmed = controller.confirm()
  await until(() => wallet.asked.length)
  await reaches('prompting')
  router.show([{ view: 'Account' }])
  await Promise.all([modal.disconnect(), confirmed])
  expect(toasts).toEqual(['Something went wrong', MAY_GO_THROUGH])
  const next = sendIn(await load())
  expect(next.controller.isLatestUnknown).toBe(true)
  wallet.prompt = async () => {}
  await next.send('0.01', newAddress())
  expect(next.controller.isLatestUnknown).toBe(false)
})

test('typing while the prompt is open leads to no second prompt, and is kept', async () => {
  const { wallet, form, controller, review, reaches } = await openSend()
  await review('0.01', newAddress())
  let approve!: (value?: unknown) => void
  wallet.prompt = () => new Promise((resolve) => (approve = resolve))
  void controller.confirm()
  await until(() => approve)
  await review('0.02', newAddress())
  await controller.confirm()
  approve()
  expect((await reaches('confirmed')).movements).toMatchObject([{ amount: '0.01' }])
  expect([wallet.asked.length, form.amountText]).toEqual([1, '0.02'])
})

test('a prompt that is still open after a switch of account and back is warned of', async () => {
  const { wallet, controller, review, reaches } = await openSend()
  await review('0.01', newAddress())
  let approve!: (value?: unknown) => void
  wallet.prompt = () => new Promise((resolve) => (approve = resolve))
  void controller.confirm()
  await until(() => approve)
  const isWarnedAs = (account) => (wallet.switchAccount(account), controller.isLatestUnknown)
  expect([1, 2, 1].map(isWarnedAs)).toEqual([false, false, true])
  approve()
  await reaches('confirmed')
  expect(controller.isLatestUnknown).toBe(false)
})

test('a transfer that the wallet cancels is replaced, and not confirmed', async () => {
  const [chain] = devnet.evm
  const { runtime, wallet, controller, review, reaches, load } = await openSend(0)
  const nonce = await chain.client.getTransactionCount({ address: wallet.address })
  await review('3', newAddress())
  const asked = vi.spyOn(runtime.use(rpc), 'request')
  await inOneBlock(chain, async () => {
    await controller.confirm()
    // A replacement can be noticed once the original has been read, which follows a look at the newest block.
    const read = () => {
      const methods = asked.mock.calls.map(([, { method }]: any) => method)
      const at = methods.indexOf('eth_blockNumber')
      return at >= 0 && asked.mock.settledResults[methods.indexOf('eth_getTransactionByHash', at)]?.value
    }
    await until(read)
    const fee = parseGwei('500')
    await chain.client.sendTransaction({
      to: wallet.address,
      nonce,
      maxFeePerGas: fee,
      maxPriorityFeePerGas: fee,
    })
  })
  const replaced = await reaches('replaced')
  expect(replaced).toBe(controller.sent)
  // No node knows the first hash any more, and the app still learns what became of it.
  expect(await (await load()).modal.waitForTransaction(replaced.submittedAs!)).toMatchObject({
    status: 'replaced',
    reason: 'cancelled',
    hash: replaced.state.hash,
  })
})
