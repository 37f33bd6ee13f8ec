import { randomBytes } from 'node:crypto'
import { withWorkshop, type Workshop } from './support/scaffold.ts'
import { bareTest, expect, inspectView } from './support/test.ts'

const test = bareTest.extend<{ workshop: Workshop }>({ workshop: withWorkshop })

// It may wait for a full `npm install`.
test.describe.configure({ timeout: 900_000 })

test('in a scaffolded app, a TON wallet pairs through the bridge, signs in and sends, and so does an extension', async ({
  workshop,
  page,
  context,
  outside,
}) => {
  const app = await workshop.scaffold('ton', [], { networks: ['ton'], signIn: 'required' })
  await workshop.install(app)
  const url = await workshop.serve(app, 'dev')
  const dialog = page.getByRole('dialog')
  const click = (name: string) => dialog.getByRole('button', { name, exact: true }).click()
  const account = () => page.evaluate(() => window.modal.getAccount())
  async function visit() {
    await page.goto(url)
    await page.getByRole('form', { name: 'Sign a message' }).waitFor({ timeout: 120_000 })
    await page.evaluate("import('/src/modal.ts').then(({ modal }) => (window.modal = modal).ready)")
  }
  await visit()
  const devnet = await page.evaluate(() => ({ ...window.walletModalDevnet!, wallet: undefined }))
  const ask = async (method: string, params: object) => {
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method, params })
    return (await (await fetch(devnet.networks[0].rpcUrls.default.http[0], { method: 'POST', body })).json())
      .result
  }
  const to = `0:${randomBytes(32).toString('hex')}`
  expect(await ask('getAddressBalance', { address: to })).toBe('0')

  await page.getByRole('button', { name: 'Connect Wallet' }).click()
  await expect(dialog.getByRole('button', { name: 'TON Connect' })).toBeVisible()
  await expect(dialog.getByRole('button', { name: /WalletConnect|All Wallets/ })).toHaveCount(0)
  await click('TON Connect')
  await expect(dialog.getByRole('img', { name: 'QR code for your wallet' })).toBeVisible()
  await inspectView(page, 'ton-pairing')

  // The wallet's link opens the phone, which declines. The next link is pasted there, as if scanned.
  const opening = context.waitForEvent('page')
  await dialog.getByRole('link', { name: 'Open Test Phone' }).click()
  const phone = await opening
  const approve = (where = phone) => where.getByRole('button', { name: 'Approve' }).click()
  await phone.getByRole('button', { name: 'Reject' }).click()
  await expect(dialog).toContainText('declined')
  await inspectView(page, 'ton-declined')
  await click('Try again')
  await expect(dialog.getByRole('img', { name: 'QR code for your wallet' })).toBeVisible()
  await phone.getByLabel('Pairing link').fill(await page.evaluate(() => window.modal.getPairingUri()))
  await phone.getByRole('button', { name: 'Pair' }).click()
  await approve()
  await expect.poll(account).toMatchObject({
    balance: '100',
    connectedWalletInfo: { name: 'Test Phone' },
    signIn: { status: 'signed-in' },
  })
  await expect(dialog).toBeHidden()
  const { address, signIn } = await account()
  const headers = { authorization: `Bearer ${signIn.session.token}` }
  const session = await fetch(`${devnet.settings.services!.url}/v1/sign-in/session`, { headers })
  expect(await session.json()).toMatchObject({ address, caipNetworkId: 'ton:-217' })

  await visit()
  await expect.poll(account).toMatchObject({ address, signIn: { status: 'signed-in' } })
  await page.evaluate(() => window.modal.open({ view: 'WalletSend' }))
  await dialog.getByRole('textbox', { name: 'Amount' }).fill('1.5')
  await dialog.getByLabel('Recipient').fill(to)
  await dialog.getByLabel('Comment').fill('x'.repeat(257))
  await expect(dialog.getByRole('alert')).toContainText('The limit is 256')
  await expect(dialog.getByRole('button', { name: 'Review' })).toBeDisabled()
  await dialog.getByLabel('Comment').fill(' order 17 ')
  await expect(dialog.getByRole('button', { name: 'Review' })).toBeEnabled()
  await inspectView(page, 'ton-send')
  await click('Review')
  await expect(dialog).toContainText('Commentorder 17')
  await inspectView(page, 'ton-review')
  await click('Send')
  await approve()
  await expect(dialog).toContainText('Sent 1.5 GRAM')
  expect(await ask('getAddressBalance', { address: to })).toBe('1500000000')
  const [{ in_msg: received }] = await ask('getTransactions', { address: to })
  expect(Buffer.from(received.msg_data.body, 'base64').toString()).toContain('\0order 17')

  await phone.getByRole('button', { name: 'Disconnect' }).click()
  await expect.poll(account).toMatchObject({ isConnected: false })
  await expect(dialog).toBeHidden()

  await page.getByRole('button', { name: 'Connect Wallet' }).click()
  await click('Test Wallet')
  await approve(page)
  await expect.poll(account).toMatchObject({ connectorId: 'test', signIn: { status: 'signed-in' } })
  await expect(dialog).toBeHidden()
  await page.evaluate(() => window.modal.open())
  await dialog.getByRole('button', { name: /Test Tether/ }).click()
  await dialog.getByRole('textbox', { name: 'Amount' }).fill('12')
  await dialog.getByLabel('Recipient').fill(to)
  await click('Review')
  await click('Send')
  await approve(page)
  await expect(dialog).toContainText('Sent 12 USDT')
  await click('Done')
  await expect(dialog.getByRole('button', { name: /Test Tether/ })).toContainText('988')
  expect(outside).toEqual([])
})
