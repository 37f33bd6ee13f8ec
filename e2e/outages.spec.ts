import type { Page } from '@playwright/test'
import { parseEther } from 'viem'
import {
  alert,
  amountField,
  button,
  newAddress,
  recipientField,
  sentByWallet,
  toast,
} from './support/account.ts'
import {
  approve,
  approveElsewhere,
  connected,
  enterCode,
  newEmail,
  promptIn,
  submitEmail,
} from './support/embedded.ts'
import { expect, test } from './support/test.ts'

test.use({ devnetParts: ['uniswap', 'checkout', 'names', 'mailbox', 'relay'] })

/** While the line is cut, the page reaches no node, directly or through the server. */
async function nodeLine(page: Page) {
  await page.route('**', async (route) => {
    const isForNode = route.request().postData()?.includes('"jsonrpc"')
    return isForNode && (await page.evaluate(() => window['isCut'])) ? route.abort() : route.fallback()
  })
  return {
    cut: () => page.evaluate(() => (window['isCut'] = true)),
    mend: () => page.evaluate(() => (window['isCut'] = false)),
    /** Any sooner, and the modal might find the node again by itself, and take the button away. */
    mendAtNextClick: () =>
      page.evaluate(() =>
        addEventListener('click', () => (window['isCut'] = false), { once: true, capture: true }),
      ),
  }
}

test('a send keeps its form when the node is cut, and editing it under a prompt asks no second time', async ({
  app,
  page,
  wallet,
  devnet,
}) => {
  const node = await nodeLine(page)
  const to = newAddress()
  await app.open()
  await node.cut()
  await wallet.connect()
  expect(await app.account()).toMatchObject({ status: 'connected' })
  await app.call('open', { view: 'WalletSend' })
  await recipientField(app).fill(to)
  await amountField(app).fill('0.01')
  await expect(alert(app)).toContainText('could not be read from Devnet')
  await node.mendAtNextClick()
  await button(app, 'Try again').click()
  await expect(button(app, 'Review')).toBeEnabled()

  await button(app, 'Review').click()
  await button(app, 'Send').click()
  await wallet.prompt.waitFor()
  await node.cut()
  await wallet.approve()
  await expect(alert(app)).toContainText('Check your wallet before you send again.')
  await node.mend()
  await button(app, 'Send').click()
  await wallet.prompt.waitFor()

  await button(app, 'Back').click()
  await expect(recipientField(app)).toHaveValue(to)
  await amountField(app).fill('0.02')
  await button(app, 'Review').click()
  await expect(button(app, /Confirm in your wallet/)).toBeVisible()
  await expect(app.dialog).toContainText('0.01 ETH')
  await wallet.approve()
  await expect(app.dialog).toContainText('Sent 0.01 ETH')
  expect(await sentByWallet(wallet)).toHaveLength(2)
  expect(await devnet.evm[0].client.getBalance({ address: to })).toBe(parseEther('0.01'))
})

test('a swap outlasts the server, asks once, and is not called cancelled while the wallet can approve it', async ({
  app,
  wallet,
  devnet,
}) => {
  const open = () => app.call('open', { view: 'Swap', arguments: { toToken: 'USDC', amount: '0.1' } })
  await app.open()
  await wallet.connect()
  await open()
  await button(app, 'Review swap').click()
  devnet.setServicesDown(true)
  await button(app, 'Swap').click()
  await expect(alert(app)).toHaveText('The swap could not be prepared. Try again.')
  devnet.setServicesDown(false)
  await button(app, 'Swap').click()
  await wallet.prompt.waitFor()

  await button(app, 'Back').click()
  await expect(app.dialog.getByLabel('You pay')).toHaveValue('0.1')
  await button(app, 'Review swap').click()
  await expect(app.dialog).toContainText('Confirm the swap in your wallet')
  await wallet.switchNetwork(31338)
  await expect.poll(() => app.call('getCaipNetworkId')).toBe('eip155:31338')
  await wallet.switchNetwork(31337)
  await wallet.approve()
  await expect(app.dialog).toContainText('Swap complete')
  expect(await sentByWallet(wallet)).toHaveLength(1)

  await open()
  await button(app, 'Review swap').click()
  await button(app, 'Swap').click()
  await wallet.prompt.waitFor()
  await app.call('disconnect')
  await app.call('open')
  await expect(toast(app)).toContainText('The transaction may yet go through.')
})

test('a purchase outlasts the server, before its window opens and while it is paid', async ({
  app,
  page,
  wallet,
  devnet,
}) => {
  const provider = button(app, /^Test checkout/)
  await app.open()
  await wallet.connect()
  await app.call('open', { view: 'OnRampProviders' })
  await app.dialog.getByLabel('You pay').fill('120')
  await expect(provider).toContainText('in fees')
  await provider.click()
  await wallet.prompt.waitFor()
  devnet.setServicesDown(true)
  await wallet.approve()
  await expect(app.dialog).toContainText('Test checkout could not be opened')
  await expect(app.dialog).toContainText('The service could not be reached.')
  devnet.setServicesDown(false)
  await button(app, 'Start over').click()
  await expect(app.dialog.getByLabel('You pay')).toHaveValue('120')

  // The first signature still serves.
  const [checkout] = await Promise.all([page.waitForEvent('popup'), provider.click()])
  const pay = checkout.getByRole('button', { name: 'Pay with the test card' })
  await pay.waitFor()
  await page.route(/onramp\/status/, (route) => route.abort())
  await pay.click()
  await expect(app.dialog).toContainText('The progress could not be checked.')
  await page.unroute(/onramp\/status/)
  await expect(app.dialog).toContainText('arrived on Devnet')
})

test('an email wallet outlasts a stuck signer, and the server at its code, at a send and at a name', async ({
  app,
  page,
  devnet,
  emailWallet,
}) => {
  const [email, mailbox] = [newEmail(), devnet.part('mailbox')]
  await page.clock.install()
  await app.open({ defaultAccountTypes: { eip155: 'eoa' } })
  await app.call('open', { view: 'Connect' })
  const [signer] = await Promise.all([
    page.waitForEvent('framenavigated', (frame) => frame.url().includes('/signer?')),
    app.dialog.getByRole('textbox', { name: 'Email' }).fill(email),
  ])
  await signer.evaluate(() => {
    indexedDB.open = () => ((document.title = 'stuck'), {} as IDBOpenDBRequest)
  })
  await submitEmail(app, email)
  await expect.poll(() => signer.title()).toBe('stuck')
  await page.clock.fastForward(30_000)
  await expect(app.dialog).toContainText('That took too long.')
  await button(app, 'Continue with email').click()

  await approveElsewhere(app, (await mailbox.next(email)).link!)
  const { code } = await mailbox.next(email)
  await page.route('**/api/login/finish?*', (route) => route.abort(), { times: 1 })
  await enterCode(promptIn(app), code!)
  await expect(promptIn(app).getByRole('alert')).toContainText('could not be reached')
  await expect(promptIn(app).getByLabel('6-digit code')).toHaveValue(code!)
  await promptIn(app).getByRole('button', { name: 'Try again' }).press('Enter')
  await emailWallet.secure()
  const { address } = await connected(app)

  await devnet.fund(address, parseEther('1'))
  await app.call('open', { view: 'WalletSend' })
  await recipientField(app).fill(newAddress())
  await amountField(app).fill('0.01')
  await button(app, 'Review').click()
  await button(app, 'Send').click()
  await promptIn(app).getByRole('button', { name: 'Reject' }).waitFor()
  await page.route('**/api/node?*', (route) => route.abort(), { times: 1 })
  await approve(promptIn(app))
  await expect(alert(app)).toContainText('Check your wallet before you send again.')
  await button(app, 'Send').click()
  await approve(promptIn(app))
  await expect(app.dialog).toContainText('Sent 0.01 ETH')

  const label = `n${email.slice(0, 8)}`
  await app.call('open', { view: 'RegisterAccountName' })
  await app.dialog.getByRole('textbox', { name: 'Name' }).fill(label)
  await page.route(/profile\/account\?/, (route) => route.abort(), { times: 1 })
  await button(app, `${label}.devnet.id`).click()
  await approve(promptIn(app))
  await expect(alert(app)).toContainText(`Error registering name ${label}.devnet.id`)
  await button(app, `${label}.devnet.id`).click()
  await approve(promptIn(app))
  await expect(app.dialog.getByRole('heading', { name: 'Name registered' })).toBeVisible()
})

test('pairing says that the relay is away and works once it is back, and a request outlasts a cut', async ({
  app,
  page,
  phone,
  devnet,
}) => {
  const uri = () => app.call('getPairingUri')
  await page.clock.install()
  await app.open()
  devnet.setServicesDown(true)
  await app.button.click()
  await Promise.all([page.waitForEvent('websocket'), button(app, 'WalletConnect').click()])
  await page.clock.fastForward(15_000)
  await expect(app.dialog).toContainText('cannot be reached. Check your connection.')
  await page.clock.setSystemTime(Date.now())
  devnet.setServicesDown(false)
  await button(app, 'Try again').click()
  await expect.poll(uri).toMatch(/^wc:/)

  await phone.scan(await uri())
  await phone.prompt.waitFor()
  devnet.part('relay').dropSockets()
  await phone.approve()
  await connected(app)
  const hash = page.evaluate((to) => window.modal.sendTransaction({ to, value: 1n }), newAddress())
  await phone.prompt.waitFor()
  devnet.part('relay').dropSockets()
  await phone.approve()
  expect(await devnet.evm[0].mined(await hash)).toMatchObject({ status: 'success' })
  expect(await sentByWallet(phone)).toHaveLength(1)
})
