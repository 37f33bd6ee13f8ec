import { verifyMessage } from 'viem'
import { button, toast } from './support/account.ts'
import { scanQrCode } from './support/pairing.ts'
import { PLAIN_HOST } from './support/site.ts'
import { App, test as base, expect, inspectView } from './support/test.ts'

const test = base.extend({
  app: async ({ page, site, devnet }, use) => {
    // Without the devnet's server, which answers only pages on loopback.
    const services = {
      relay: devnet.settings.services!.relay,
      embedded: devnet.part('server').sites.embedded,
    }
    const url = (await site('app', { isJoined: true })).url.replace('127.0.0.1', PLAIN_HOST)
    await use(new App(page, url, { ...devnet.settings, services }))
  },
})
test.use({ devnetParts: ['server', 'relay', 'mailbox'], autoApprove: true })

/** What the clipboard holds, as a paste into a field of another tab shows it. */
async function pasted({ page }: App) {
  const tab = await page.context().newPage()
  await tab.setContent('<textarea></textarea>')
  await tab.getByRole('textbox').press('ControlOrMeta+v')
  const text = await tab.getByRole('textbox').inputValue()
  await tab.close()
  return text
}

test('on plain HTTP a wallet connects and Copy works, while email and Paste are hidden and the console says why', async ({
  app,
  page,
  wallet,
}) => {
  const said: string[] = []
  page.on('console', (message) => said.push(message.text()))
  await app.open()
  expect(await page.evaluate(() => isSecureContext)).toBe(false)
  await app.button.click()
  await expect.poll(() => said.join()).toMatch(/Email and social login are hidden: .*HTTPS/)
  await expect(button(app, 'WalletConnect')).toBeVisible()
  await expect(app.dialog.getByRole('textbox')).toHaveCount(0)
  const address = await wallet.connect()

  await app.button.click()
  await button(app, /^Copy address/).click()
  await expect(toast(app)).toHaveText('Address copied')
  await expect(button(app, /^Copy address/)).toBeFocused()
  expect(await pasted(app)).toBe(address)

  await button(app, 'Send').click()
  await expect(app.dialog.getByRole('textbox', { name: 'Recipient' })).toBeVisible()
  await expect(button(app, 'Paste')).toHaveCount(0)
  await expect.poll(() => said.join()).toMatch(/Paste button is hidden: .*HTTPS/)
  await inspectView(page, 'send-plain-http')
})

test('on plain HTTP a phone pairs by the copied link, and signs', async ({ app, phone }) => {
  await app.open()
  await app.button.click()
  await button(app, 'WalletConnect').click()
  const uri = await scanQrCode(app)
  await button(app, 'Copy link').click()
  expect(await pasted(app)).toBe(uri)
  await phone.setAutoApprove(true)
  await phone.pair(uri)
  await expect.poll(() => app.account()).toMatchObject({ address: await phone.address() })
  const signature = await app.call('signMessage', { message: 'Plain' })
  expect(await verifyMessage({ address: await phone.address(), message: 'Plain', signature })).toBe(true)
})
