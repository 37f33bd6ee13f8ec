import { erc20Abi, formatUnits, maxUint256, parseAbi, parseEther, parseGwei } from 'viem'
import { button, pickBySearch, press } from './support/account.ts'
import { type App, expect, inspectView, test } from './support/test.ts'

test.use({ devnetNodeLimits: true, devnetParts: ['uniswap', 'mailbox', 'bundler'] })

const NAMES = {
  ETH: 'Ether',
  USDC: 'Test USD Coin',
  DAI: 'Test Dai',
  WBTC: 'Test Wrapped Bitcoin',
}

const detail = (app: App, label: string) =>
  app.dialog.locator('dl > div', { hasText: label }).locator('dd > :first-child')
const tokenOf = (devnet, symbol) => devnet.part('tokens').tokens[31337][symbol]

async function pick(app: App, side: 'pay' | 'receive', symbol: string) {
  await press(app, new RegExp(`^Token to ${side}`))
  await pickBySearch(app, symbol.toLowerCase(), NAMES[symbol])
}

async function fill(app: App, amount: string, from: string, to: string) {
  await app.call('open')
  await press(app, 'Swap')
  await pick(app, 'pay', from)
  await pick(app, 'receive', to)
  await app.dialog.getByLabel('You pay').fill(amount)
}

async function review(app: App, amount: string, from: string, to: string) {
  await fill(app, amount, from, to)
  await press(app, 'Review swap')
}

function balanceOf(devnet, symbol: string, address = devnet.accounts[0].address): Promise<bigint> {
  const { client } = devnet.evm[0]
  if (symbol === 'ETH') return client.getBalance({ address })
  const token = tokenOf(devnet, symbol).address
  return client.readContract({ address: token, abi: erc20Abi, functionName: 'balanceOf', args: [address] })
}

/** The receipts of the account's transactions after a block. */
async function receiptsAfter(devnet, block: bigint) {
  const { client } = devnet.evm[0]
  const receipts: any[] = []
  for (let blockNumber = block + 1n; blockNumber <= (await client.getBlockNumber()); blockNumber++)
    for (const hash of (await client.getBlock({ blockNumber })).transactions)
      receipts.push(await client.getTransactionReceipt({ hash }))
  const own = receipts.filter(({ from }) => from === devnet.accounts[0].address.toLowerCase())
  return {
    own,
    gas: own.reduce((sum, { gasUsed, effectiveGasPrice }) => sum + gasUsed * effectiveGasPrice, 0n),
  }
}

/** Someone else sells ether for WBTC, in the pair's one pool, and pays to be first in the block. */
async function sellEther(devnet, ether: string) {
  const { router, weth } = devnet.part('uniswap')
  const trader = await devnet.evm[0].operator('trader')
  const value = parseEther(ether)
  return trader.writeContract({
    address: router,
    abi: parseAbi([
      'function exactInputSingle((address, address, uint24, address, uint256, uint256, uint256, uint160)) payable',
    ]),
    args: [[weth, tokenOf(devnet, 'WBTC').address, 3000, trader.account.address, maxUint256, value, 0n, 0n]],
    value,
    gas: 300_000n,
    maxPriorityFeePerGas: parseGwei('3'),
    maxFeePerGas: parseGwei('1000'),
  })
}

test.beforeEach(async ({ app, wallet }) => {
  await app.open()
  await wallet.connect()
})

test('a token is approved and swapped, and the account shows what arrived', async ({
  app,
  wallet,
  devnet,
  page,
  outside,
}) => {
  const amount = app.dialog.getByLabel('You pay')
  const blocked = (name: string) => expect(button(app, name)).toBeDisabled()
  await fill(app, '1,000', 'USDC', 'WBTC')
  await expect(app.dialog.getByRole('alert')).toHaveText('This can be read in two ways. Write 1000 or 1.000.')
  await press(app, /^Slippage limit/)
  await app.dialog.getByLabel('Slippage in percent').fill('51')
  await expect(app.dialog.getByText('Enter more than 0% and at most 50%.')).toBeVisible()
  await inspectView(page, 'swap-problems')
  await amount.fill('99999999')
  await blocked('Not enough USDC')
  await press(app, 'Max')
  await expect(amount).toHaveValue(formatUnits(await balanceOf(devnet, 'USDC'), 6))
  await amount.fill('300')
  await blocked('Review swap')
  await press(app, '0.5%')

  await expect(detail(app, 'Rate')).toContainText('1 USDC = ')
  const shown = await app.dialog.getByLabel('You receive').inputValue()
  await inspectView(page, 'swap')
  await press(app, 'Review swap')
  await expect(app.dialog.getByText('0.5% slippage')).toBeVisible()
  await inspectView(page, 'swap-review')
  await press(app, 'Approve and swap')
  await expect(app.dialog.getByText('Approve USDC in your wallet')).toBeVisible()
  await wallet.approve()
  await expect(app.dialog.getByText('Confirm the swap in your wallet')).toBeVisible()
  await wallet.reject()
  await press(app, 'Swap')
  await wallet.approve()
  await expect(app.dialog.getByText(`You received ${shown} WBTC for 300 USDC.`)).toBeVisible()
  await inspectView(page, 'swap-done')

  await press(app, 'Done')
  const holding = async () =>
    (await app.account()).tokenBalance?.find(({ symbol }) => symbol === 'WBTC')?.quantity.numeric
  await expect.poll(holding).toBe(formatUnits(await balanceOf(devnet, 'WBTC'), 8))
  await app.dialog.getByRole('tab', { name: 'Activity' }).click()
  await expect(app.dialog.getByRole('tabpanel').locator('.row').first()).toContainText(/^Swapped.*WBTC/)
  expect(await app.eventNames()).toContain('OPEN_SWAP')
  expect(outside).toEqual([])

  await wallet.switchNetwork(31338)
  await expect(button(app, 'Swap')).toBeHidden()
  await app.call('open', { view: 'Swap' })
  await expect(app.dialog.getByText('Network not supported for Swaps')).toBeVisible()
})

test('a pending swap outlives a reload, and reverts with only gas spent if the price moves past its limit', async ({
  app,
  wallet,
  devnet,
  page,
}) => {
  const { client } = devnet.evm[0]
  const block = await client.getBlockNumber()
  const before = [await balanceOf(devnet, 'ETH'), await balanceOf(devnet, 'WBTC')]
  await review(app, '1', 'ETH', 'WBTC')
  await client.setAutomine(false)
  try {
    await press(app, 'Swap')
    await wallet.approve()
    await expect(app.dialog.getByText('Swapping')).toBeVisible()
    await app.reload()
    await app.call('open', { view: 'Transactions' })
    await expect(app.dialog.getByRole('group', { name: 'Pending' })).toContainText(/Swapping.*−1\.000 ETH/)
    await app.call('open', { view: 'Swap' })
    await press(app, 'Show')
    await expect(button(app, 'Make another swap')).toBeVisible()
    await inspectView(page, 'swap-pending')
    await sellEther(devnet, '20')
    await client.mine({ blocks: 1 })
  } finally {
    await client.setAutomine(true)
  }

  await expect(app.dialog.getByRole('status').filter({ hasText: 'Swap failed' })).toContainText(
    'The price moved past your slippage limit. Nothing was swapped. Only the network fee was spent.',
  )
  await inspectView(page, 'swap-failed')
  const { own, gas } = await receiptsAfter(devnet, block)
  expect(own.map(({ status }) => status)).toEqual(['reverted'])
  expect([await balanceOf(devnet, 'ETH'), await balanceOf(devnet, 'WBTC')]).toEqual([
    before[0] - gas,
    before[1],
  ])
})

test('the quote follows the price and expires, and a high price impact needs a tick each time', async ({
  app,
  wallet,
  devnet,
  page,
}) => {
  await page.clock.install()
  await app.call('open', { view: 'Swap', arguments: { toToken: 'wbtc', amount: '2000' } })
  const receive = app.dialog.getByLabel('You receive')
  await expect(receive).not.toHaveValue('')
  const first = await receive.inputValue()
  await devnet.evm[0].mined(sellEther(devnet, '1'))
  await page.clock.fastForward(10_000)
  await expect(receive).not.toHaveValue(first)

  await press(app, 'Review swap')
  await page.clock.fastForward(30_000)
  await expect(app.dialog.getByText('This quote has expired.')).toBeVisible()
  await expect(button(app, 'Swap')).toBeHidden()
  await press(app, 'Refresh quote')
  await expect(button(app, 'Swap')).toBeDisabled()
  const tick = app.dialog.getByRole('checkbox', { name: /^I accept losing about \d\d/ })
  await tick.check()
  await press(app, 'Swap')
  await wallet.reject()
  await expect(app.dialog.getByRole('alert')).toHaveText('You declined the request in your wallet.')
  await expect(tick).not.toBeChecked()
  await inspectView(page, 'swap-impact')
})

test('a token that is on no list is found by its address, and the review shows that address', async ({
  app,
  wallet,
  devnet,
  page,
}) => {
  const { address } = tokenOf(devnet, 'DAI')
  await page.route(/convert\/tokens\?(?!.*address=)/, async (route) => {
    const response = await route.fetch()
    const { tokens } = await response.json()
    await route.fulfill({ response, json: { tokens: tokens.filter(({ symbol }) => symbol !== 'DAI') } })
  })
  await devnet.fund(devnet.accounts[2].address, parseEther('1'))
  await wallet.switchAccount(2)
  await app.call('open', { view: 'Swap', arguments: { amount: '0.01' } })
  await press(app, 'Token to receive')
  await expect(app.dialog.getByRole('button', { name: NAMES.USDC })).toBeVisible()
  await expect(app.dialog.getByRole('button', { name: NAMES.DAI })).toBeHidden()
  await inspectView(page, 'swap-tokens')
  await app.dialog.getByRole('searchbox').fill(` ${address} `)
  await press(app, NAMES.DAI)
  await press(app, 'Review swap')
  await expect(detail(app, 'Unlisted token: DAI')).toHaveText(address.toLowerCase())
})
