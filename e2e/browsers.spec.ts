import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'
import { parseEther, verifyMessage } from 'viem'
import { createTokenVerifier } from 'wallet-modal-server/verify'
import { ENGINES, test as base, useEngine } from './browsers/fixtures.ts'
import type { Visitor } from './browsers/Visitor.ts'
import { isTestAccountSignature } from './conformance/ledgers.ts'
import { scaffoldedApp } from './conformance/scaffoldedApp.ts'
import { walletScript } from './conformance/walletScript.ts'
import { newAddress } from './support/account.ts'
import { newEmail } from './support/embedded.ts'
import { readQrCode } from './support/pairing.ts'
import { PLAIN_HOST, serve } from './support/site.ts'
import { expect } from './support/test.ts'

/** Keeps the page's uncaught errors across reloads. */
const NOTE_ERRORS = `for (const type of ['error', 'unhandledrejection'])
  addEventListener(type, (event) => (sessionStorage.errors = (sessionStorage.errors ?? '') + (event.message ?? event.reason)))`
const errorsIn = (visitor: Visitor) => visitor.evaluate(() => sessionStorage.errors ?? '')

const test = base.extend<{ open(settings?: object, host?: string): Promise<string>; scaffolded: string }>({
  // The first build takes an `npm install`.
  scaffolded: [async ({}, use) => use(await scaffoldedApp()), { timeout: 900_000 }],
  open: async ({ visitor, site, devnet }, use) => {
    await use(async (settings, host = 'localhost') => {
      const appSettings = JSON.stringify({ ...devnet.settings, ...settings })
      const scripts = [NOTE_ERRORS, await devnet.script(), `window.appSettings = ${appSettings}`]
      const url = (await site('app', { scripts })).url.replace('127.0.0.1', host)
      await visitor.goto(url)
      return url
    })
    expect(await errorsIn(visitor), 'uncaught errors').toBe('')
  },
})
test.use({ devnetParts: ['server', 'relay', 'mailbox'] })

async function connected(visitor: Visitor) {
  const account = () => visitor.evaluate(() => JSON.parse(document.querySelector('output')?.value ?? '{}'))
  await expect.poll(account).toMatchObject({ status: 'connected' })
  return (await account()).address
}

// These wait for the parts that can arrive late with no placeholder, and would move the dialog from under a click.

async function pickWallet(visitor: Visitor, name: string) {
  await visitor.click('Connect Wallet')
  await visitor.find({ selector: 'input', name: 'Email' })
  await visitor.click(name)
}

async function openAccount(visitor: Visitor) {
  await visitor.click('', '.connect')
  await visitor.find({ selector: '.row', name: 'Ether' })
}

async function openSend(visitor: Visitor) {
  await visitor.click('Send')
  await visitor.find({ selector: 'dd', name: 'ETH' })
}

/** Fills in Send from the account view, up to the wallet's prompt. Resolves to the recipient. */
async function startSending(visitor: Visitor, amount: string) {
  const to = newAddress()
  await openAccount(visitor)
  await visitor.find({ selector: '[role=tab]', name: 'Activity' })
  await openSend(visitor)
  await visitor.fill('Amount', amount)
  await visitor.fill('Recipient', to)
  await visitor.click('Review')
  await visitor.sees('Review send')
  await visitor.click('Send')
  return to
}

for (const engine of Object.keys(ENGINES) as (keyof typeof ENGINES)[])
  test.describe(engine, () => {
    useEngine(engine)

    test('a visitor connects, signs in, reloads and sends', async ({ visitor, open, devnet }) => {
      const url = await open({ signIn: 'required' })
      await pickWallet(visitor, 'Test Wallet')
      await visitor.click('Approve')
      await visitor.click('Sign')
      await visitor.click('Approve')
      const signIn = () => visitor.evaluate(() => JSON.parse(JSON.stringify(window.modal.getSignIn())))
      await expect.poll(signIn).toMatchObject({ status: 'signed-in' })

      await visitor.reload()
      const { address } = devnet.accounts[0]
      expect(await connected(visitor)).toBe(address)
      await expect.poll(signIn).toMatchObject({ status: 'signed-in' })
      const verify = createTokenVerifier({ url: devnet.part('server').url, origins: [url] })
      expect((await verify((await signIn()).session.token)).caipAddress).toBe(`eip155:31337:${address}`)

      const to = await startSending(visitor, '0.25')
      await visitor.click('Approve')
      await visitor.sees('The network has confirmed it.')
      expect(await devnet.evm[0].client.getBalance({ address: to })).toBe(parseEther('0.25'))
    })

    test('an app from the packed CLI connects, signs and sees a payment confirm through MetaMask’s provider', async ({
      visitor,
      devnet,
      scaffolded,
    }) => {
      const site = await serve(scaffolded, {
        scripts: [NOTE_ERRORS, await devnet.script(), await walletScript('metamask')],
      })
      const [account, { client }, to] = [devnet.accounts[0], devnet.evm[0], newAddress()]
      const outcomeOf = (form: string) => () =>
        visitor.evaluate((name) => document.querySelector(`[aria-label="${name}"] output`)!.textContent, form)
      try {
        await visitor.goto(site.url)
        await pickWallet(visitor, 'MetaMask')
        await visitor.click('Approve')
        await visitor.sees(account.address)
        await visitor.reload()
        await visitor.sees(account.address)

        await visitor.fill('Message', `Hello from ${engine}`)
        await visitor.click('', '[aria-label="Sign a message"] button')
        await visitor.click('Approve')
        await expect.poll(outcomeOf('Sign a message')).toMatch(/^Signed: /)
        expect(
          await isTestAccountSignature(devnet)(`Hello from ${engine}`, await outcomeOf('Sign a message')()),
        ).toBe(true)

        await visitor.fill('Recipient', to)
        await visitor.fill('Amount', '0.25')
        await visitor.click('', '[aria-label="Send a payment"] button')
        await visitor.click('Approve')
        await expect.poll(outcomeOf('Send a payment')).toMatch(/^Confirmed: /)
        expect(await client.getBalance({ address: to })).toBe(parseEther('0.25'))
        expect(await errorsIn(visitor), 'uncaught errors').toBe('')
      } finally {
        site.close()
      }
    })

    test('a phone pairs by the QR code, and signs after a reload', async ({ visitor, open, phone }) => {
      await open()
      await pickWallet(visitor, 'WalletConnect')
      await visitor.find({ selector: '[role=img]', name: 'QR code' })
      await phone.pair(await readQrCode(await visitor.screenshot()))
      const address = await connected(visitor)
      expect(address).toBe(await phone.address())

      await visitor.reload()
      await connected(visitor)
      const message = `Hello from ${engine}`
      const [signature] = await Promise.all([
        visitor.evaluate((text) => window.modal.signMessage({ message: text }), message),
        phone.approve(),
      ])
      expect(await verifyMessage({ address, message, signature })).toBe(true)
    })

    test('a visitor logs in by email, secures the wallet, reloads, and approves a payment in the popup', async ({
      visitor,
      open,
      devnet,
    }) => {
      const [email, mailbox] = [newEmail(), devnet.part('mailbox')]
      // The wallet is on `localhost`, so the browser treats the two as different sites.
      await open({ defaultAccountTypes: { eip155: 'eoa' } }, '127.0.0.1')
      await visitor.click('Connect Wallet')
      await visitor.fill('Email', email)
      await visitor.click('Continue with email')
      await visitor.inNewWindow((await mailbox.next(email)).link!, async () => {
        await visitor.sees(email)
        await visitor.click('Approve')
        await visitor.sees('Browser approved')
      })
      const { code } = await mailbox.next(email)
      await visitor.inFrame(async () => {
        // With no click on the field.
        await expect.poll(() => visitor.evaluate(() => document.hasFocus())).toBe(true)
        await visitor.find({ selector: 'input', name: '6-digit code' })
        await visitor.type(code!)
      })
      await visitor.sees('Secure your wallet')
      await visitor.click('Continue')
      await visitor.inPopup(async () => {
        await visitor.sees('ecovery code')
        if (await visitor.evaluate(() => !document.querySelector('.recovery-code')))
          await visitor.click('Use only')
        await visitor.sees('Save your recovery code')
        const recoveryCode = await visitor.evaluate(
          () => document.querySelector('.recovery-code')!.textContent,
        )
        await visitor.click('I have saved it')
        await visitor.fill('Recovery code', recoveryCode)
        await visitor.click('Continue')
      })
      const address = await connected(visitor)

      await devnet.fund(address, parseEther('1'))
      await visitor.reload()
      expect(await connected(visitor)).toBe(address)
      const to = await startSending(visitor, '0.5')
      await visitor.click('Review request')
      await visitor.inPopup(async () => {
        await visitor.sees('0.5 ETH')
        await visitor.click('Approve')
      })
      await visitor.sees('The network has confirmed it.')
      expect(await devnet.evm[0].client.getBalance({ address: to })).toBe(parseEther('0.5'))
    })

    test('on plain HTTP a wallet connects, and Copy works', async ({ visitor, open }) => {
      // The devnet's server answers only pages on loopback.
      await open({ services: {} }, PLAIN_HOST)
      expect(await visitor.evaluate(() => isSecureContext)).toBe(false)
      await visitor.click('Connect Wallet')
      await visitor.click('Test Wallet')
      await visitor.click('Approve')
      const address = await connected(visitor)
      await openAccount(visitor)
      await visitor.click('Copy address')
      await visitor.sees('Address copied')
      await openSend(visitor)
      await visitor.click('Recipient', 'input')
      await visitor.shortcut('v')
      const { element } = await visitor.find({ selector: 'input', name: 'Recipient' })
      await expect.poll(() => visitor.evaluate((input) => input.value, element)).toBe(address)
    })

    test('the browser reaches no host but the two that the tests use', async ({ visitor, site, fence }) => {
      let connections = 0
      const elsewhere = createServer((socket) => (connections++, socket.destroy())).unref()
      await once(elsewhere.listen(0, '127.0.0.2'), 'listening')
      const host = `127.0.0.2:${(elsewhere.address() as AddressInfo).port}`
      await visitor.goto((await site('bare')).url)
      await visitor.evaluate(
        (target) =>
          Promise.allSettled([
            fetch(`http://${target}/`),
            fetch(`https://${target}/`),
            new Promise((closed) => (new WebSocket(`ws://${target}/`).onclose = closed)),
          ]).then(() => null),
        host,
      )
      elsewhere.close()
      expect(fence.refused).toContain(`http://${host}/`)
      expect(connections).toBe(0)
    })
  })
