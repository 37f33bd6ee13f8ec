import {
  approveInTab,
  connected,
  enterCode,
  logInByEmail,
  newEmail,
  promptIn,
  proveEmail,
  submitEmail,
} from './support/embedded.ts'
import { logInWith, test } from './support/embeddedFixtures.ts'
import { expect, inspectView } from './support/test.ts'

test('a login that opens another wallet than before says so, and goes on only when the person accepts', async ({
  app,
  page,
  devnet,
  startWalletServer,
}) => {
  const [mailbox, email] = [devnet.part('mailbox'), newEmail()]
  const click = (name: string) => app.dialog.getByRole('button', { name, exact: true }).click()
  const original = await startWalletServer({})
  await app.open({ services: { embedded: original.url } })
  const { address: before } = await logInByEmail(app, devnet, email)
  await app.call('disconnect')
  await original.close()
  // The same origin, on a database from before the wallet was made.
  const restored = await startWalletServer({ port: new URL(original.url).port })
  const logInByCode = async () => {
    restored.advance(31_000)
    await app.reload()
    await submitEmail(app, email)
    await enterCode(promptIn(app), (await mailbox.next(email)).code!)
  }

  await app.reload()
  await proveEmail(app, devnet, email)
  await expect(app.dialog).toContainText('This is a different wallet')
  await expect(app.dialog.getByRole('definition').first()).toHaveText(before)
  const now = await app.dialog.getByRole('definition').last().innerText()
  await inspectView(page, 'wallet-changed')
  expect(await app.account()).toMatchObject({ status: 'disconnected' })

  // A reload in mid-decision leaves the session open, and it still cannot be used in silence.
  await app.reload()
  const connecting = app.call('connect', { connectorId: 'AUTH' }).catch(() => 'rejected')
  await expect(app.dialog).toContainText('This is a different wallet')
  const signedOut = page.waitForResponse(/session\/close/)
  await click('Log out')
  await signedOut
  await app.call('close')
  await connecting
  expect(await app.account()).toMatchObject({ status: 'disconnected' })

  await logInByCode()
  await click('Use the new wallet')
  expect((await connected(app)).address).toBe(now)
  await connected(app, 'solana')
  await expect(app.dialog).toBeHidden()
  await app.call('disconnect')
  await logInByCode()
  expect((await connected(app)).address).toBe(now)
})

test('no event, URL, console line or stored value of a login holds its email or handle', async ({
  app,
  page,
  devnet,
}) => {
  const [email, handle] = [newEmail(), 'adalovelace']
  const seen: string[] = []
  page.context().on('console', (line) => seen.push(line.text()))
  page.context().on('request', (request) => {
    const isEvent = new URL(request.url()).pathname === '/e'
    seen.push(request.url(), isEvent ? request.postData()! : '')
  })
  await app.open({ logLevel: 'debug' })
  await app.call('open', { view: 'AllWallets' })
  await app.dialog
    .getByLabel(/Search/)
    .first()
    .fill(email)
  await expect.poll(() => seen.join()).toContain('"search":"[hidden]"')
  await app.call('close')
  await logInByEmail(app, devnet, email, approveInTab)
  await expect.poll(() => seen.join()).toContain('{"method":"email","name":"Email"}')
  await app.call('disconnect')
  await logInWith(app, 'GitHub', handle)
  await expect.poll(() => seen.join()).toContain('{"method":"social","name":"GitHub"}')

  const signer = page.frames().find((frame) => frame.url().includes('/signer?'))!
  const known = await signer.evaluate(async () => {
    const result = (request) => new Promise<any>((done) => (request.onsuccess = () => done(request.result)))
    const database = await result(indexedDB.open('wallet-modal-known-wallets'))
    return result(database.transaction('wallets').objectStore('wallets').getAll())
  })
  expect(Object.keys(known[0])).toHaveLength(2)
  const everything = JSON.stringify([
    seen,
    known,
    await page.evaluate(() => [window.events, Object.entries(localStorage)]),
  ])
  expect(everything).not.toContain(email.split('@')[0])
  expect(everything).not.toContain(handle)
})
