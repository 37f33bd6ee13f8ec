import { pickBySearch, press, tokenBalance } from './support/account.ts'
import { mayClose } from './support/closing.ts'
import { shortenedTexts } from './support/reach.ts'
import { type App, expect, inspectView, saveScreenshot, test } from './support/test.ts'

test.use({ devnetParts: ['checkout', 'uniswap', 'solana'] })

const provider = (app: App) => app.dialog.getByRole('button', { name: /^Test checkout/ })
const networksOf = (devnet, namespace) =>
  devnet.networks.filter(({ chainNamespace }) => chainNamespace === namespace)

async function enter({ app, wallet, devnet }, amount: string, namespace = 'eip155') {
  const networks = networksOf(devnet, namespace)
  await app.open({ networks, defaultNetwork: networks[0].caipNetworkId })
  const address = await wallet.connect(namespace)
  await app.call('open')
  await press(app, 'Buy')
  await app.dialog.getByLabel('You pay').fill(amount)
  return address
}

/** Picks the test checkout and signs, and resolves to its window. */
async function openCheckout({ app, wallet }) {
  await provider(app).click()
  const [checkout] = await Promise.all([app.page.waitForEvent('popup'), wallet.approve()])
  return checkout
}

const pay = (checkout) =>
  checkout.getByRole('button', { name: 'Pay with the test card' }).click().catch(mayClose)

test('a purchase of SOL ends with a higher balance', async ({ app, wallet, devnet }) => {
  await enter({ app, wallet, devnet }, '100', 'solana')
  await expect.poll(async () => (await app.account()).balance).toBe('100')
  await (await openCheckout({ app, wallet })).close()
  await expect(app.dialog.getByText('No payment yet')).toBeVisible()
  await inspectView(app.page, 'buy-unpaid')
  await press(app, 'Back')
  await expect(app.dialog.getByText('A purchase of SOL is waiting for payment.')).toBeVisible()
  await press(app, 'Show')
  const [again] = await Promise.all([app.page.waitForEvent('popup'), press(app, 'Open Test checkout again')])
  await pay(again)
  await expect(app.dialog.getByText('0.655 SOL arrived on Solana Localnet.')).toBeVisible()
  await expect.poll(async () => (await app.account()).balance).toBe('100.655')
})

test('a token is bought with euros after a declined card and a reload', async ({
  app,
  wallet,
  devnet,
  page,
  outside,
}) => {
  const address = await enter({ app, wallet, devnet }, '9.99')
  const balance = () => tokenBalance(devnet.evm[0], devnet.part('tokens').tokens[31337].USDC, address)
  const before = await balance()
  await expect(app.dialog.getByRole('alert')).toHaveText('The least you can buy for is $10.')
  await expect(provider(app)).toBeDisabled()
  await app.dialog.getByLabel('You pay').fill('€ 200,00')
  await app.dialog.getByLabel('Pay by').selectOption('Bank')
  await expect(app.dialog.getByText('$10 to $25,000, fees included')).toBeVisible()
  await app.dialog.getByLabel('Pay by').selectOption('Card')
  await app.dialog.getByLabel('Currency').selectOption('EUR')
  await app.dialog.getByLabel('Country').selectOption('Germany')
  await press(app, 'Buy ETH on Devnet')
  await press(app, 'Test USD Coin')
  await expect(provider(app)).toContainText('216.425 USDC €3.25 in fees')
  await inspectView(page, 'buy')

  const checkout = await openCheckout({ app, wallet })
  await expect(checkout.getByText('This is a test. No real money moves')).toBeVisible()
  await expect(checkout.getByText(address)).toBeVisible()
  expect(await checkout.evaluate(() => window.opener)).toBeNull()
  await expect(app.dialog.getByText('Continue in Test checkout')).toBeVisible()
  await inspectView(page, 'buy-waiting')
  expect(await app.eventNames()).toEqual(expect.arrayContaining(['SELECT_BUY_CRYPTO', 'SELECT_BUY_PROVIDER']))
  await checkout.getByRole('button', { name: 'Decline the payment' }).click().catch(mayClose)
  await expect(app.dialog.getByText('The purchase did not go through')).toBeVisible()
  expect(await balance()).toBe(before)

  await app.reload()
  await app.call('open', { view: 'OnRampProviders' })
  await expect(app.dialog.getByLabel('Currency')).toHaveValue('EUR')
  await expect(app.dialog.getByRole('button', { name: 'Buy USDC on Devnet' })).toBeVisible()
  await press(app, 'Show')
  await pay(checkout)
  // Sending the form again pays nothing more.
  await checkout.request.post(checkout.url(), { form: { answer: 'pay' } })
  await expect(app.dialog.getByText('216.425 USDC arrived on Devnet.')).toBeVisible()
  await inspectView(page, 'buy-done')
  expect((await balance()) - before).toBe(216_425_000n)
  expect(outside).toEqual([])
})

test('a missing quote becomes an estimate, a refused signature opens nothing, and a blocked window becomes a link', async ({
  app,
  wallet,
  devnet,
  page,
}) => {
  await page.addInitScript(() => (window.open = () => null))
  const down = { status: 501, headers: { 'access-control-allow-origin': '*' } }
  await page.route(/onramp\/quote/, (route) => route.fulfill(down))
  await enter({ app, wallet, devnet }, '50')
  await expect(provider(app)).toContainText(/≈ 0\.0163 ETH Estimate, with fees of 1%\s?–\s?2%/)
  await provider(app).click()
  await wallet.reject()
  await expect(app.dialog.getByText('You declined the request in your wallet.')).toBeVisible()
  await press(app, 'Start over')

  await provider(app).click()
  await wallet.approve()
  const link = app.dialog.getByRole('link', { name: 'Continue to Test checkout' })
  const [checkout] = await Promise.all([page.context().waitForEvent('page'), link.click()])
  await expect(checkout.getByText('$50.00')).toBeVisible()
  await expect(app.dialog.getByRole('button', { name: 'Open Test checkout again' })).toBeVisible()
  await inspectView(page, 'buy-followed')

  await wallet.switchAccount(1)
  await expect(app.dialog.getByLabel('You pay')).toBeVisible()
  await expect(app.dialog.getByText(/is in progress/)).toBeHidden()
  await wallet.switchAccount(0)
  await expect(app.dialog.getByText('A purchase of ETH is in progress.')).toBeVisible()
  await inspectView(page, 'buy-estimate')
})

test('on a network that nobody serves, the visitor is told that Coinbase delivers on Ethereum, and needs an account', async ({
  app,
  wallet,
  devnet,
  page,
}) => {
  await page.route(/v1\/capabilities/, async (route) => {
    const response = await route.fetch()
    const json = await response.json()
    json.features.onramp.checkouts = [
      { id: 'coinbase', name: 'Coinbase', chains: ['eip155:1'], isTest: false, needsAccount: true },
    ]
    await route.fulfill({ response, json })
  })
  const [first, second] = networksOf(devnet, 'eip155')
  await app.open({ networks: [{ ...first, testnet: false }, second] })
  await wallet.connect()
  await app.call('open', { view: 'OnRampProviders' })
  await expect(app.dialog.getByRole('alert')).toContainText('Your purchase arrives on Ethereum')
  await expect(app.dialog.getByRole('button', { name: 'Buy ETH on Ethereum' })).toBeVisible()
  await app.dialog.getByLabel('You pay').fill('100')
  await expect(app.dialog.getByRole('button', { name: /^Coinbase/ })).toHaveAccessibleDescription(
    /(Estimate|See the price).* You need a Coinbase account/,
  )
  await inspectView(page, 'buy-coinbase')
  await wallet.switchNetwork(31338)
  await expect(app.dialog.getByText('No provider delivers on this network', { exact: true })).toBeVisible()
})

test('nothing is cut short on a phone in Buy, Swap and Send, also in a language of long words', async ({
  app,
  wallet,
  devnet,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 740 })
  const address = await enter({ app, wallet, devnet }, '7499')
  await devnet.evm[0].client.setBalance({ address, value: 1_234_567_890_123_456_789_012n })
  const recipient = devnet.accounts[1].address
  const expectWhole = async (name: string) => {
    for (const [locale, label] of [
      ['de', 'Zurück'],
      ['en', 'Back'],
    ]) {
      await app.call('updateOptions', { locale })
      await expect(app.dialog.getByRole('button', { name: label, exact: true })).toBeVisible()
      // The recipient is written out under its field.
      const shortened = (await shortenedTexts(page, 'wallet-modal .card')).filter(
        (text) => text !== recipient,
      )
      expect.soft(shortened, `${name}, ${locale}`).toEqual([])
      await saveScreenshot(page, `${name}-${locale}`, 'light')
    }
  }
  await app.dialog.getByLabel('Pay by').selectOption('Bank')
  await press(app, 'Buy ETH on Devnet')
  await press(app, 'Test USD Coin')
  await expect(provider(app)).toContainText('in fees')
  await expectWhole('narrow-buy')

  await press(app, 'Back')
  await press(app, 'Swap')
  await expect(app.dialog.getByText(/^Balance 1,234/)).toBeVisible()
  await app.dialog.getByLabel('You pay').fill('1000.1234')
  await expectWhole('narrow-swap-empty')
  await press(app, /^Token to receive/)
  await pickBySearch(app, 'usdc', 'Test USD Coin')
  await press(app, 'Max')
  await expect(app.dialog.getByText('Price impact')).toBeVisible()
  await expectWhole('narrow-swap')
  await press(app, 'Review swap')
  await expect(app.dialog.getByText('Minimum received')).toBeVisible()
  await expectWhole('narrow-swap-review')

  await press(app, 'Back')
  await press(app, 'Back')
  await press(app, 'Send')
  await app.dialog.getByLabel('Recipient').fill(recipient)
  await press(app, 'Max')
  await expect(app.dialog.getByRole('button', { name: 'Review' })).toBeEnabled()
  await expect(app.dialog.locator('.full-address')).toHaveText(recipient)
  await expectWhole('narrow-send')
  await press(app, 'Review')
  await expect(app.dialog.getByText('Review send')).toBeVisible()
  await expectWhole('narrow-send-review')
})
