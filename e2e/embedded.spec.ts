import { readFileSync } from 'node:fs'
import { getTransferSolInstruction } from '@solana-program/system'
import * as solana from '@solana/kit'
import { verifyMessage, verifyTypedData, Wallet } from 'ethers'
import nacl from 'tweetnacl'
import { encodeFunctionData, erc20Abi, maxUint256, parseEther, stringToHex, toHex } from 'viem'
import { press } from './support/account.ts'
import { mayClose } from './support/closing.ts'
import {
  approve,
  connected,
  enterCode,
  logInByEmail,
  newEmail,
  popupFrom,
  promptIn,
  rpc,
  submitEmail,
} from './support/embedded.ts'
import { inspectPrompt, logInWith, test } from './support/embeddedFixtures.ts'
import { expect, inspectView } from './support/test.ts'

const RECIPIENT = '0x00000000000000000000000000000000000A11cE'

test('an email gets one wallet, by device approval and a code, in any browser profile', async ({
  app,
  page,
  devnet,
  server,
  newProfile,
}) => {
  const mailbox = devnet.part('mailbox')
  const email = newEmail()
  const asked: string[] = []
  page.on('request', (request) => asked.push(request.url()))
  await app.open()
  expect(asked.filter((url) => !url.startsWith(app.url))).toEqual([])
  await app.button.click()
  await expect(app.dialog.getByRole('button', { name: 'Continue with Google' })).toBeVisible()
  await expect(page.locator('iframe')).toHaveCount(0)
  await inspectView(page, 'connect')

  await submitEmail(app, 'not an address')
  await expect(app.dialog).toContainText('Enter a valid email address')
  await submitEmail(app, `  ${email.toUpperCase()} `)
  const [, letters] = /letters (\w{4})/.exec((await mailbox.next(email)).text)!
  await expect(app.dialog).toContainText(letters)
  await inspectView(page, 'device')
  await press(app, 'Send the link again')
  await expect(app.dialog).toContainText(/Please try again after \d+ seconds/)
  const inbox = await page.context().newPage()
  await inbox.goto(devnet.pages.mailbox)
  const tab = await popupFrom(inbox, () =>
    inbox.getByRole('article').filter({ hasText: email }).getByRole('link').click(),
  )
  await expect(tab.getByText(letters)).toBeVisible()
  await inspectPrompt(app, 'device-link', tab)
  await tab.getByRole('button', { name: 'Approve' }).click()
  await expect(inbox.getByRole('article').first()).toContainText('Your code is')
  if (process.env.SCREENSHOTS) await inbox.screenshot({ path: `${process.env.SCREENSHOTS}/mailbox.png` })
  await Promise.all([tab.close(), inbox.close()])

  const { code } = await mailbox.next(email)
  await enterCode(promptIn(app), code === '000000' ? '000001' : '000000')
  await expect(promptIn(app).getByText('That code is not right.')).toBeVisible()
  await inspectPrompt(app, 'code')
  await enterCode(promptIn(app), ` ${code!.slice(0, 3)} ${code!.slice(3)} `)
  const first = await connected(app)
  const firstSolana = await connected(app, 'solana')
  expect(first.user.email).toBe(email)
  await expect(app.dialog).toBeHidden()
  expect(await app.eventNames()).toEqual(
    expect.arrayContaining([
      'EMAIL_SUBMITTED',
      'DEVICE_REGISTERED_FOR_EMAIL',
      'EMAIL_VERIFICATION_CODE_FAIL',
      'EMAIL_VERIFICATION_CODE_PASS',
    ]),
  )

  await app.reload()
  expect((await connected(app)).address).toBe(first.address)

  // The server's clock now differs from the browser's by more than a proof allows.
  server.advance(150_000)
  const other = await newProfile()
  expect((await logInByEmail(other, devnet, email)).address).toBe(first.address)
  expect((await connected(other, 'solana')).address).toBe(firstSolana.address)

  await other.call('disconnect', 'solana')
  expect((await other.account('eip155')).status).toBe('disconnected')
  server.advance(31_000)
  await other.reload()
  await submitEmail(other, email)
  await enterCode(promptIn(other), (await mailbox.next(email)).code!)
  await connected(other)

  await other.call('open', { view: 'AccountSettings' })
  await expect(other.dialog).toContainText('Export keys')
  await inspectView(other.page, 'settings')
  await press(other, 'Sign out everywhere')
  await expect(other.dialog).toContainText('Sign out on every device?')
  await inspectView(other.page, 'sign-out')
  await press(other, 'Sign out everywhere')
  await expect.poll(async () => (await other.account()).status).toBe('disconnected')
  expect(await rpc(app, 'personal_sign', ['0x68', first.address])).toMatchObject({ code: 4100 })
  await expect.poll(async () => (await app.account()).status).toBe('disconnected')
})

test('a login is kept in the browser as version 0.1.0 kept it', async ({ app, page, devnet }) => {
  await app.open()
  await logInByEmail(app, devnet)
  const signer = page.frames().find((frame) => frame.url().includes('/signer?'))!
  const stored = await signer.evaluate(async () => {
    const result = (request) => new Promise<any>((done) => (request.onsuccess = () => done(request.result)))
    const database = await result(indexedDB.open('wallet-modal-embedded'))
    const store = database.transaction('deviceKeys').objectStore('deviceKeys')
    const [names, [pair]] = await Promise.all([result(store.getAllKeys()), result(store.getAll())])
    const { algorithm, extractable } = pair.privateKey
    return { version: database.version, names, fields: Object.keys(pair).toSorted(), algorithm, extractable }
  })
  expect(stored).toEqual({
    version: 1,
    names: [`["default","${app.url}"]`],
    fields: ['privateKey', 'publicKey'],
    algorithm: { name: 'ECDSA', namedCurve: 'P-256' },
    extractable: false,
  })
})

test('each social login and Farcaster has a wallet of its own, whatever their emails', async ({
  app,
  page,
  devnet,
  newProfile,
}) => {
  await app.open()
  const addresses = { email: (await logInByEmail(app, devnet, 'sam@example.com')).address }
  for (const provider of ['Google', 'GitHub', 'Apple', 'Facebook', 'X', 'Discord', 'Farcaster']) {
    await app.call('disconnect')
    const account = await logInWith(app, provider, 'sam')
    expect(account.socialProvider).toBe(provider.toLowerCase())
    addresses[provider] = account.address
  }
  expect(new Set(Object.values(addresses)).size).toBe(8)
  expect((await logInWith(await newProfile(), 'Google', 'sam')).address).toBe(addresses['Google'])
  expect(
    await page.evaluate(
      () => window.events.filter(({ data }) => data.event === 'SOCIAL_LOGIN_SUCCESS').length,
    ),
  ).toBe(7)
})

test('a social login that is blocked, closed, cancelled or too slow says so', async ({ app, page }) => {
  await page.clock.install()
  await app.open()
  await app.button.click()
  await page.evaluate(() => {
    const { open } = window
    window.open = () => ((window.open = open), null)
  })
  await press(app, 'Continue with Google')
  await expect(app.dialog).toContainText('The window was blocked')
  await inspectView(page, 'blocked')

  const closed = await popupFrom(page, () => press(app, 'Try again'))
  await expect(closed.getByText('stand-in for Google')).toBeVisible()
  await inspectView(page, 'social')
  // A login that has worked closes its window too, so nothing is said at once.
  await page.clock.pauseAt(Date.now() + 10_000)
  await closed.close()
  await page.clock.runFor(1500)
  await expect(app.dialog).toContainText('Continue in the window that opened.')
  await page.clock.resume()
  await expect(app.dialog).toContainText('Is the window closed?')

  const cancelled = await popupFrom(page, () => press(app, 'Try again'))
  await cancelled.getByRole('button', { name: 'Cancel' }).click().catch(mayClose)
  await expect(app.dialog).toContainText('The login was cancelled.')
  await inspectView(page, 'login-failed')

  const slow = await popupFrom(page, () => press(app, 'Try again'))
  await expect(slow.getByText('stand-in for Google')).toBeVisible()
  await page.clock.fastForward(300_000)
  await expect(app.dialog).toContainText('Socials timeout')
  await inspectView(page, 'timeout')
})

test('a provider’s link logs nobody in from a browser that did not begin the login', async ({
  app,
  page,
  newProfile,
}) => {
  await app.open()
  await app.button.click()
  const popup = await popupFrom(page, () => press(app, 'Continue with Google'))
  await expect(popup.getByText('stand-in for Google')).toBeVisible()
  const { page: elsewhere } = await newProfile()
  await elsewhere.goto(popup.url())
  await elsewhere.getByRole('button', { name: 'Continue' }).click()
  await expect(elsewhere.getByText('This login began in another browser')).toBeVisible()

  await popup.getByRole('textbox').fill('owner')
  await popup.getByRole('button', { name: 'Continue' }).click().catch(mayClose)
  expect((await connected(app)).user.username).toBe('owner')
})

test('the Connect view offers what the app, the server and Telegram allow', async ({
  app,
  page,
  startWalletServer,
}) => {
  const socials = () =>
    app.dialog.locator('.socials button').evaluateAll((all) => all.map(({ ariaLabel }) => ariaLabel))
  await page.addInitScript(() => {
    Object.assign(window, { TelegramWebviewProxy: {} })
    Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 (Linux; Android 14) Mobile' })
  })
  await app.open({ features: { socials: ['facebook', 'github', 'x', 'google'], emailShowWallets: false } })
  await app.button.click()
  await expect.poll(socials).toEqual(['Continue with GitHub', 'Continue with Google'])
  await expect(app.dialog.getByRole('button', { name: 'Test Wallet' })).toHaveCount(0)

  const { url } = await startWalletServer({
    email: undefined,
    socials: { google: { clientId: 'id', clientSecret: 'secret' } },
  })
  await app.call('updateOptions', { services: { embedded: url } })
  await expect.poll(socials).toEqual(['Continue with Google'])
  await expect(app.dialog.getByRole('textbox')).toHaveCount(0)
})

test('a frame that does not load, or does not answer, fails with a message, and a later try works', async ({
  app,
  page,
  devnet,
  server,
}) => {
  await page.clock.install()
  await app.open()
  const stall = async (path: string, milliseconds: number) => {
    await page.route(`${server.url}${path}?*`, () => {}, { times: 1 })
    await Promise.all([page.waitForRequest(`${server.url}${path}?*`), submitEmail(app, newEmail())])
    await page.clock.fastForward(milliseconds)
  }
  await stall('/signer', 20_000)
  await expect(app.dialog).toContainText('The embedded wallet failed to load.')
  await stall('/api/email/start', 30_000)
  await expect(app.dialog).toContainText('That took too long.')
  await expect(app.dialog).not.toContainText('failed to load')

  await app.call('close')
  const account = app.call('connect', { connectorId: 'AUTH' })
  await expect(app.dialog).toBeVisible()
  const { address } = await logInByEmail(app, devnet)
  expect(await account).toMatchObject({ address })
})

test('a page with no wallet server downloads none of the embedded wallet', async ({ app, site }) => {
  const plain = await site('app')
  await app.open({ services: {} })
  await app.page.goto(plain.url)
  await app.button.click()
  await expect(app.dialog.getByRole('button', { name: 'Test Wallet' })).toBeVisible()
  expect(plain.scriptText()).not.toMatch(/@wm-frame|Unable to load email login/)
})

test('EVM requests are shown readably, signed when approved, and sent', async ({ app, page, devnet }) => {
  const [chain, second] = devnet.evm
  const token = devnet.part('tokens').tokens[chain.id].USDC.address
  await app.open()
  const { address: from } = await logInByEmail(app, devnet)
  await devnet.fund(from, parseEther('2'))
  const prompt = promptIn(app)
  const shows = (text) => expect(prompt.locator('main')).toContainText(text)

  expect(await rpc(app, 'eth_getBalance', [from, 'latest'])).toEqual({ result: toHex(parseEther('2')) })
  expect(await rpc(app, 'debug_traceCall')).toEqual({
    code: 4200,
    message: 'Requested RPC call is not allowed',
  })
  await expect(app.dialog).toBeHidden()
  await app.call('open')
  await rpc(app, 'debug_traceCall')
  await expect(app.dialog.locator('.toast')).toHaveText('Requested RPC call is not allowed')
  await app.call('close')

  const before = await chain.client.getBalance({ address: RECIPIENT })
  const sent = rpc(app, 'eth_sendTransaction', [{ from, to: RECIPIENT, value: toHex(parseEther('0.25')) }])
  await shows(`${app.url} asks for a transaction`)
  await shows(`Send 0.25 ETHTo${RECIPIENT}`)
  await shows('Leaves your wallet0.25 ETH')
  await inspectPrompt(app, 'send')
  await approve(prompt)
  await chain.mined((await sent).result)
  expect(await chain.client.getBalance({ address: RECIPIENT })).toBe(before + parseEther('0.25'))
  await expect(app.dialog).toBeHidden()
  await expect.poll(async () => (await app.account()).balance).toMatch(/^1\.749/)

  const tooMuch = rpc(app, 'eth_sendTransaction', [
    { from, to: RECIPIENT, value: toHex(parseEther('250')), nonce: 7 },
  ])
  await expect(prompt.getByRole('alert').first()).toContainText('This will fail. The account has only 1.749')
  await shows('Nonce, set by the site7')
  await inspectPrompt(app, 'will-fail')
  await prompt.getByRole('button', { name: 'Reject' }).press('Enter')
  expect(await tooMuch).toMatchObject({ code: 4001 })
  await expect(app.dialog).toBeHidden()

  const data = encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [RECIPIENT, maxUint256] })
  const allowance = rpc(app, 'eth_sendTransaction', [{ from, to: token, data }])
  await shows('Allow unlimited spending of USDC')
  await expect(prompt.getByRole('alert')).toContainText('can take all of it')
  await inspectPrompt(app, 'unlimited')
  await prompt.getByRole('button', { name: 'Reject' }).press('Enter')
  expect(await allowance).toMatchObject({ code: 4001 })

  const domain = { name: 'USD Coin', chainId: chain.id, verifyingContract: token }
  const fields = {
    owner: 'address',
    spender: 'address',
    value: 'uint256',
    nonce: 'uint256',
    deadline: 'uint256',
  }
  const types = { Permit: Object.entries(fields).map(([name, type]) => ({ name, type })) }
  const message = { owner: from, spender: RECIPIENT, value: '12500000', nonce: 0, deadline: 2e9 }
  const permit = rpc(app, 'eth_signTypedData_v4', [
    from,
    JSON.stringify({ domain, types, message, primaryType: 'Permit' }),
  ])
  await shows('Allow spending of 12.5 USDC')
  await inspectPrompt(app, 'permit')
  await approve(prompt)
  expect(verifyTypedData(domain, types, message, (await permit).result)).toBe(from)

  const signIn = `bank.example wants you to sign in with your Ethereum account:\n${from}\n\n\nURI: https://bank.example\nVersion: 1\nChain ID: 1\nNonce: 12345678\nIssued At: 2026-01-01T00:00:00Z`
  await app.call('open')
  const foreign = rpc(app, 'personal_sign', [stringToHex(signIn), from])
  await expect(prompt.getByRole('alert')).toContainText('This would sign you in to bank.example')
  await inspectPrompt(app, 'sign-in')
  await press(app, 'Back')
  expect(await foreign).toEqual({ code: 4001, message: 'Request was aborted' })
  await expect(app.dialog).toHaveAccessibleName('Account')

  await app.call('switchNetwork', second.caipNetworkId)
  expect(await rpc(app, 'eth_chainId')).toEqual({ result: toHex(second.id) })
  const closed = rpc(app, 'personal_sign', ['0x68', from])
  await shows(second.name)
  await prompt.getByRole('button', { name: 'Reject' }).press('Escape')
  expect(await closed).toEqual({ code: 4001, message: 'Request was aborted' })
  await expect(page.locator('iframe')).toHaveCount(1)
})

test('Send goes back to its review after a rejection, and yields to a view that the app opens', async ({
  app,
  devnet,
}) => {
  const { client } = devnet.evm[0]
  const to = Wallet.createRandom().address
  await app.open()
  const { address } = await logInByEmail(app, devnet)
  await devnet.fund(address, parseEther('1'))
  const reject = promptIn(app).getByRole('button', { name: 'Reject' })
  const failures = async () => (await app.eventNames()).filter((name) => name === 'SEND_ERROR').length
  const send = async () => {
    await press(app, 'Send')
    // The frame moves while the dialog animates, and a click aimed at it then misses.
    await expect(promptIn(app).getByRole('button', { name: 'Approve', exact: true })).toBeEnabled()
  }
  const fillAndSend = async () => {
    await app.call('open', { view: 'WalletSend' })
    await app.dialog.getByRole('textbox', { name: 'Recipient' }).fill(to)
    await app.dialog.getByRole('textbox', { name: /^Amount/ }).fill('0.25')
    await press(app, 'Review')
    await expect(app.dialog).toHaveAccessibleName('Review send')
    await send()
  }

  await fillAndSend()
  await reject.press('Enter')
  await expect(app.dialog).toHaveAccessibleName('Review send')
  await send()
  await app.call('open', { view: 'Account' })
  await expect.poll(failures).toBe(2)
  await expect(app.dialog).toHaveAccessibleName('Account')

  await fillAndSend()
  await app.call('close')
  await expect.poll(failures).toBe(3)
  await expect(app.dialog).toBeHidden()

  await fillAndSend()
  await approve(promptIn(app))
  await expect(app.dialog).toContainText('The network has confirmed it.')
  expect(await client.getBalance({ address: to })).toBe(parseEther('0.25'))
})

test('a request ends when its signer has died, and the next one gets a new signer', async ({
  app,
  page,
  devnet,
}) => {
  await page.clock.install()
  await app.open()
  const { address } = await logInByEmail(app, devnet)
  const lost = rpc(app, 'personal_sign', ['Lost', address])
  await expect(promptIn(app).getByText('Lost')).toBeVisible()
  const signer = page.frames().find((frame) => frame.url().includes('/signer?'))!
  await signer.goto(signer.url())
  await app.call('close')
  await page.clock.fastForward(30_000)
  expect(await lost).toMatchObject({ code: -32603 })

  const signed = rpc(app, 'personal_sign', ['Again', address])
  await approve(promptIn(app))
  expect(verifyMessage('Again', (await signed).result)).toBe(address)
})

test('Solana messages and transfers are approved and sent', async ({ app, page, devnet }) => {
  const { network, rpcUrl } = devnet.part('solana')
  const node = solana.createSolanaRpc(rpcUrl)
  await app.open()
  await logInByEmail(app, devnet)
  const { address } = await connected(app, 'solana')
  await devnet.fund(address, 10n ** 9n, network.caipNetworkId)

  const signed = app.call('signMessage', { message: 'Hello, Solana', namespace: 'solana' })
  await expect(promptIn(app).getByText('Hello, Solana')).toBeVisible()
  await approve(promptIn(app))
  const bytes = (text) => Uint8Array.from(solana.getBase58Encoder().encode(text))
  expect(nacl.sign.detached.verify(Buffer.from('Hello, Solana'), bytes(await signed), bytes(address))).toBe(
    true,
  )

  const { address: destination } = await solana.generateKeyPairSigner()
  const transfer = getTransferSolInstruction({
    source: solana.createNoopSigner(address),
    destination,
    amount: 250_000_000n,
  })
  const { value: lifetime } = await node.getLatestBlockhash().send()
  const transaction = solana.pipe(
    solana.createTransactionMessage({ version: 0 }),
    (message) => solana.setTransactionMessageFeePayer(address, message),
    (message) => solana.setTransactionMessageLifetimeUsingBlockhash(lifetime, message),
    (message) => solana.appendTransactionMessageInstruction(transfer, message),
    (message) => solana.getTransactionEncoder().encode(solana.compileTransaction(message)),
  )
  const sent = page.evaluate(
    (wire) => window.modal.getProvider('solana').signAndSendTransaction(Uint8Array.from(wire)),
    [...transaction],
  )
  await expect(promptIn(app).locator('main')).toContainText(`Send 0.25 SOLTo${destination}`)
  await inspectPrompt(app, 'solana')
  await approve(promptIn(app))
  await sent
  expect((await node.getBalance(destination).send()).value).toBe(250_000_000n)
})

test('the frame follows the app’s language while it is open, but never takes the app’s own words', async ({
  app,
  devnet,
}) => {
  await app.open({ messages: { 'approve.signMessage': 'Claim a gift' } })
  const { address } = await logInByEmail(app, devnet)
  const signed = rpc(app, 'personal_sign', ['Hello', address])
  const title = promptIn(app).getByRole('heading', { level: 2 })
  await expect(title).toHaveText('Sign a message')
  for (const [locale, file, direction] of [
    ['de-AT', 'de', 'ltr'],
    ['ar', 'ar', 'rtl'],
  ]) {
    const words = JSON.parse(
      readFileSync(new URL(`../kit/protocol/src/locales/${file}.json`, import.meta.url), 'utf8'),
    ).wallet
    await app.call('updateOptions', { locale })
    await expect(title).toHaveText(words['approve.signMessage'])
    await expect(title).toHaveCSS('direction', direction)
  }
  await inspectPrompt(app, 'arabic')
  await app.call('close')
  expect(await signed).toMatchObject({ code: 4001 })
})

test('a browser that cannot vouch for a frame approves in a popup', async ({
  app,
  page,
  context,
  devnet,
}) => {
  await context.addInitScript(() => delete (IntersectionObserverEntry.prototype as any).isVisible)
  await app.open()
  const { address } = await logInByEmail(app, devnet)
  const signature = app.call('signMessage', { message: 'In a popup' })
  await expect(app.dialog).toContainText('Review this in your wallet')
  await inspectView(page, 'approve-in-window')
  const popup = await popupFrom(page, () => press(app, 'Review request'))
  await expect(popup.getByText('In a popup')).toBeVisible()
  await inspectPrompt(app, 'popup', popup)
  await approve(popup)
  expect(verifyMessage('In a popup', await signature)).toBe(address)
  await expect.poll(() => popup.isClosed()).toBe(true)
})

test('export and change of email take a fresh login in a window, and no key reaches the host', async ({
  app,
  page,
  devnet,
  server,
  newProfile,
}) => {
  const mailbox = devnet.part('mailbox')
  const [email, next] = [newEmail(), newEmail()]
  await page.addInitScript(() => {
    const heard: string[] = ((window as any).heard = [])
    const note = ({ data }) => heard.push(JSON.stringify(data))
    if (window !== top) return
    addEventListener('message', note)
    window.MessageChannel = class extends MessageChannel {
      constructor() {
        super()
        for (const port of [this.port1, this.port2]) port.addEventListener('message', note)
      }
    }
  })
  await app.open()
  const { address } = await logInByEmail(app, devnet, email)
  const signed = app.call('signMessage', { message: 'Hello' })
  await approve(promptIn(app))
  await signed
  await app.call('open', { view: 'AccountSettings' })
  const confirm = async (row) => {
    const window = await popupFrom(page, () => press(app, row))
    await expect(window.getByText('Confirm that it’s you')).toBeVisible()
    if (row === 'Export keys') {
      await inspectView(page, 'manage')
      await inspectPrompt(app, 'confirm', window)
    }
    await window.getByRole('button', { name: `Send a code to ${email}` }).click()
    await enterCode(window, (await mailbox.next(email)).code!)
    return window
  }

  const keys = await confirm('Export keys')
  for (let shown = 0; shown < 2; shown++) await keys.getByRole('button', { name: 'Show' }).first().click()
  await inspectPrompt(app, 'export', keys)
  const [evmKey, solanaKey] = await keys.locator('.secret').allInnerTexts()
  const pair = nacl.sign.keyPair.fromSecretKey(Uint8Array.from(solana.getBase58Encoder().encode(solanaKey)))
  const seed = pair.secretKey.slice(0, 32)
  expect(new Wallet(evmKey).address).toBe(address)
  expect(solana.getBase58Decoder().decode(nacl.sign.keyPair.fromSeed(seed).publicKey)).toBe(
    (await connected(app, 'solana')).address,
  )
  await keys.close()

  const change = await confirm('Change email')
  await change.getByLabel('New email').fill(` ${next.toUpperCase()}`)
  await inspectPrompt(app, 'change-email', change)
  await change.getByRole('button', { name: 'Continue' }).click()
  await enterCode(change, (await mailbox.next(next)).code!)
  await expect(change.getByText('Email changed')).toBeVisible()
  await inspectPrompt(app, 'email-changed', change)
  await expect.poll(async () => (await app.account()).user.email).toBe(next)
  expect((await mailbox.next(email)).text).toContain(next)

  const everything = await page.evaluate(() =>
    [...(window as any).heard, JSON.stringify([localStorage, sessionStorage, window.events])].join(),
  )
  expect(everything).toContain(await signed)
  for (const secret of [Buffer.from(evmKey.slice(2), 'hex'), Buffer.from(seed)]) {
    const forms = [
      secret.toString('hex'),
      secret.toString('base64').slice(0, 40),
      secret.toString('base64url'),
      secret.join(),
      solanaKey,
    ]
    for (const form of forms) expect(everything).not.toContain(form)
  }

  server.advance(31_000)
  expect((await logInByEmail(await newProfile(), devnet, next)).address).toBe(address)
})

test('a social wallet is exported only after a fresh login to the same account', async ({ app, page }) => {
  await app.open()
  const { address } = await logInWith(app, 'Discord', 'dana')
  await app.call('open', { view: 'AccountSettings' })
  const window = await popupFrom(page, () => press(app, 'Export keys'))
  const logInAs = async (name) => {
    const popup = await popupFrom(window, () =>
      window.getByRole('button', { name: 'Continue with Discord' }).click(),
    )
    await popup.getByRole('textbox').fill(name)
    await popup.getByRole('button', { name: 'Continue' }).click().catch(mayClose)
  }
  await logInAs('someone else')
  await expect(window.getByText('That is not the account of this wallet.')).toBeVisible()
  await logInAs('dana')
  await window.getByRole('button', { name: 'Show' }).first().click()
  expect(new Wallet(await window.locator('.secret').first().innerText()).address).toBe(address)
})
