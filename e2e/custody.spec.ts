import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { parseAbi, parseEther, verifyMessage } from 'viem'
import { privateKeyToAddress } from 'viem/accounts'
import saved from '../tests/compatibility/fixtures/server.json' with { type: 'json' }
import { writeOldFolder } from '../tests/compatibility/oldFolder.ts'
import { startIssuer } from '../tests/support/issuer.ts'
import { newAddress, tokenBalance } from './support/account.ts'
import { mayClose } from './support/closing.ts'
import {
  approve,
  approveElsewhere,
  connected,
  enterCode,
  newEmail,
  popupFrom,
  promptIn,
  proveEmail,
  submitEmail,
} from './support/embedded.ts'
import { inspectPrompt, test as base } from './support/embeddedFixtures.ts'
import { App, expect, inspectView } from './support/test.ts'

const COOLDOWN = 31_000

/** The defaults: users hold their keys. A passkey needs a host name, so the wallet is on `localhost`. */
const test = base.extend<{ issuer: Awaited<ReturnType<typeof startIssuer>>; oldFolder: string }>({
  devnetParts: ({}, use) => use(['tokens', 'solana', 'mailbox', 'oauth', 'farcaster', 'bundler', 'names']),
  oldFolder: async ({}, use) => {
    const folder = mkdtempSync(join(tmpdir(), 'wm-data-'))
    await writeOldFolder(folder)
    await use(folder)
    rmSync(folder, { recursive: true, force: true })
  },
  issuer: async ({}, use) => {
    const issuer = await startIssuer()
    await use(issuer)
    await issuer.close()
  },
  server: async ({ startWalletServer, issuer }, use) =>
    use(await startWalletServer({ host: 'localhost', custody: 'user', jwt: issuer.config })),
  app: async ({ page, site, devnet, server, isJoined }, use) =>
    use(
      new App(page, (await site('app', { isJoined })).url, {
        ...devnet.settings,
        services: { url: server.api },
      }),
    ),
})

const button = (within: Page | App['dialog'], name: string) =>
  within.getByRole('button', { name, exact: true })
const codeField = (window: Page) => window.getByRole('textbox', { name: 'Recovery code' })

const receivingNetworks = (app: App) => app.dialog.getByRole('list', { name: /^Receive only/ }).locator('bdi')

async function typeCode(window: Page, code: string) {
  await codeField(window).fill(code)
  await window.keyboard.press('Enter').catch(mayClose)
}

async function saveNewCode(window: Page) {
  const code = (await window.getByRole('group', { name: 'Recovery code' }).textContent())!
  await button(window, 'I have saved it').click()
  await typeCode(window, code)
  return code
}

/** Chromium's virtual authenticator lives in one tab, so each window of the wallet is made to open in that one. */
async function withAuthenticator(app: App) {
  await app.page.context().addInitScript(() => {
    const { open } = window
    if (opener) window.close = () => {}
    else window.open = (url, _, features) => open(url, 'kept', features)
  })
  await app.open()
  const window = await popupFrom(app.page, () => app.page.evaluate(() => void open('')))
  await window.setViewportSize({ width: 440, height: 680 })
  const session = await app.page.context().newCDPSession(window)
  await session.send('WebAuthn.enable')
  const options = {
    protocol: 'ctap2',
    ctap2Version: 'ctap2_1',
    transport: 'internal',
    hasResidentKey: true,
    hasUserVerification: true,
    isUserVerified: true,
    hasPrf: true,
  } as const
  const { authenticatorId } = await session.send('WebAuthn.addVirtualAuthenticator', { options })
  return {
    window,
    passkeys: async () => (await session.send('WebAuthn.getCredentials', { authenticatorId })).credentials,
    async openBy(name: string) {
      if (window.url() !== 'about:blank') {
        await window.evaluate(() => location.replace('about:blank'))
        await window.waitForURL('about:blank')
      }
      await window.evaluate(() => (globalThis.name = 'kept'))
      await button(app.dialog, name).click()
    },
  }
}

async function loseStorage(app: App) {
  const signer = app.page.frames().find((frame) => frame.url().includes('/signer?'))!
  await signer.evaluate(async () => {
    for (const { name } of await indexedDB.databases())
      await new Promise((done) => (indexedDB.deleteDatabase(name!).onsuccess = done))
  })
  await app.page.evaluate(() => localStorage.clear())
  await app.reload()
}

test('a new user secures the wallet, is paid on two networks at one address, loses the browser’s storage, and gets back in with the passkey and with the code', async ({
  app,
  page,
  devnet,
  server,
}) => {
  const email = newEmail()
  const { window, openBy, passkeys } = await withAuthenticator(app)
  await proveEmail(app, devnet, email)
  await expect(app.dialog).toContainText('Secure your wallet')
  await inspectView(page, 'secure')
  await openBy('Continue')
  // A virtual authenticator has no Cancel button.
  await button(window, 'Create a passkey').evaluate(() => {
    navigator.credentials.create = () => {
      delete (navigator.credentials as any).create
      return Promise.reject(new DOMException('', 'NotAllowedError'))
    }
  })
  await button(window, 'Create a passkey').click()
  await expect(window.getByText('No passkey was used.')).toBeVisible()
  await inspectPrompt(app, 'secure', window)
  await button(window, 'Create a passkey').click()
  await expect(window.getByText('Save your recovery code')).toBeVisible()
  const [download] = await Promise.all([window.waitForEvent('download'), button(window, 'Download').click()])
  const code = String(Buffer.concat(await (await download.createReadStream()).toArray()))
  await inspectPrompt(app, 'recovery-code', window)
  await button(window, 'I have saved it').click()
  await typeCode(window, code.slice(1))
  await expect(window.getByText('That code is not right.')).toBeVisible()
  await window.context().route('**/api/login/finish?*', (route) => route.abort(), { times: 1 })
  await typeCode(window, code.toLowerCase())
  await expect(window.getByText('Keep this code.')).toBeVisible()
  await inspectPrompt(app, 'recovery-again', window)
  expect((await app.account()).address).toBeUndefined()
  await button(window, 'Continue').click()
  const { address } = await connected(app)
  expect(await passkeys()).toMatchObject([{ rpId: 'localhost' }])

  await app.call('open', { view: 'WalletReceive' })
  await expect(receivingNetworks(app)).toHaveText(['Devnet', 'Devnet Two'])
  await app.call('close')
  for (const [at, chain] of devnet.evm.entries()) {
    const balance = `${at + 1}.5`
    await chain.mined(chain.client.sendTransaction({ to: address, value: parseEther(balance) }))
    await app.call('switchNetwork', chain.caipNetworkId)
    const type = at === 0 ? 'smartAccount' : 'eoa'
    await expect
      .poll(() => app.account())
      .toMatchObject({ address, balance, allAccounts: [{ address, type }] })
  }
  await expect(app.dialog).toBeHidden()

  const comeBack = async () => {
    await loseStorage(app)
    server.advance(COOLDOWN)
    await proveEmail(app, devnet, email)
    await expect(app.dialog).toContainText('Unlock your wallet')
    expect((await app.account()).address).toBeUndefined()
    await openBy('Continue')
  }
  await comeBack()
  await expect(button(window, 'Use a passkey')).toBeFocused()
  await inspectPrompt(app, 'unlock', window)
  await button(window, 'Use a passkey').click()
  expect((await connected(app)).address).toBe(address)
  await comeBack()
  await button(window, 'Use the recovery code').click()
  await typeCode(window, code)
  expect((await connected(app)).address).toBe(address)

  await app.call('open', { view: 'AccountSettings' })
  await expect(app.dialog).toContainText('Ways to log in')
  await inspectView(page, 'user-held-settings')
  await openBy('Passkeys and recovery')
  await button(window, 'Use a passkey').click()
  await button(window, 'Add a passkey').click()
  await expect(window.getByText('This device already has a passkey')).toBeVisible()
  await inspectPrompt(app, 'security', window)
  await window.getByRole('button', { name: /^Remove .*\?/ }).click()
  await inspectPrompt(app, 'remove', window)
  await button(window, 'Remove').click()
  await button(window, 'Replace the recovery code').click()
  const next = await saveNewCode(window)
  await expect(window.getByText('Saved', { exact: true })).toBeVisible()
  await expect(window.getByRole('button', { name: /^Remove/ })).toHaveCount(0)

  await button(app.dialog, 'Back').click()
  await openBy('Export keys')
  await typeCode(window, code)
  await expect(window.getByText('That code is not right.')).toBeVisible()
  await typeCode(window, next)
  await button(window, 'Show').first().click()
  expect(privateKeyToAddress((await window.locator('.secret').first().innerText()) as `0x${string}`)).toBe(
    address,
  )

  await page.bringToFront()
  await app.reload()
  await connected(app)
  const signature = app.call('signMessage', { message: 'Still known' })
  await approve(promptIn(app))
  expect(await verifyMessage({ address, message: 'Still known', signature: await signature })).toBe(true)
})

test('a wallet of version 0.1.0 keeps both accounts before and after it is secured, and moves to one address', async ({
  oldFolder,
  startWalletServer,
  app,
  page,
  devnet,
}) => {
  test.slow()
  const [chain] = devnet.evm
  const [smart, key] = [saved.smartAccount.split(':')[2], saved.profile.evmAddress] as `0x${string}`[]
  const {
    url: bundlerUrl,
    contracts: { EIP7702StatelessDeleGatorImpl: _, ...contracts },
  } = devnet.part('bundler')
  const smartAccounts = { [chain.caipNetworkId]: { bundlerUrl, contracts } }
  const server = await startWalletServer(
    { host: 'localhost', custody: 'user', operatorKeys: [saved.operatorKey], smartAccounts },
    { dataDir: oldFolder },
  )
  const press = (name: string) => button(app.dialog, name).click()
  const bothAccounts = [
    { address: smart, type: 'smartAccount' },
    { address: key, type: 'eoa' },
  ]
  const whereNamePays = async () => {
    const { addresses } = await (await fetch(`${server.api}/v1/profile/account/${saved.name.name}`)).json()
    return devnet.evm.map(({ id }) => addresses[2 ** 31 + id].address)
  }

  await test.step('it opens after "Not now", and again once it is secured', async () => {
    await app.open({ services: { url: server.api } })
    await proveEmail(app, devnet, saved.email)
    await expect(app.dialog).toContainText('This site holds a copy of your key.')
    await inspectView(page, 'offer-securing')
    await press('Not now')
    expect((await connected(app)).allAccounts).toEqual(bothAccounts)

    server.advance(COOLDOWN)
    await app.call('open', { view: 'AccountSettings' })
    await expect(button(app.dialog, 'Move to one address')).toBeVisible()
    await inspectView(page, 'old-settings')
    const window = await popupFrom(page, () => press('Secure your wallet'))
    await button(window, `Send a code to ${saved.email}`).click()
    await enterCode(window, (await devnet.part('mailbox').next(saved.email)).code!)
    const shown = window.getByRole('group', { name: 'Recovery code' })
    await shown.or(button(window, 'Use only a recovery code')).waitFor()
    if (!(await shown.isVisible())) await button(window, 'Use only a recovery code').click()
    const code = await saveNewCode(window)
    await expect(window.getByText('Saved', { exact: true })).toBeVisible()
    await window.close()
    await expect(button(app.dialog, 'Passkeys and recovery')).toBeVisible()
    await app.reload()
    expect((await connected(app)).allAccounts).toEqual(bothAccounts)

    await app.call('open', { view: 'AccountSettings' })
    const keys = await popupFrom(page, () => press('Export keys'))
    await typeCode(keys, code)
    await expect(keys.getByRole('region').first()).toContainText(
      new RegExp(`${key}.*Your funds may be in.*${smart}`),
    )
    await inspectPrompt(app, 'export-separate', keys)
    await keys.close()
  })

  await test.step('nobody is led to pay the smart account where it cannot spend', async () => {
    await app.call('open', { view: 'WalletReceive' })
    await expect(receivingNetworks(app)).toHaveText(['Devnet'])
    expect(await whereNamePays()).toEqual([smart, key])
    await app.call('switchNetwork', 'eip155:31338')
    await expect(app.dialog).toContainText(`Your address on this network is ${key.slice(0, 4)}`)
    await expect.poll(() => app.account()).toMatchObject({ address: key, profileName: saved.name.name })
    await app.call('open', { view: 'RegisterAccountName' })
    await app.dialog.getByRole('textbox', { name: 'Name' }).fill(saved.name.name)
    await expect(button(app.dialog, saved.name.name)).toContainText('Yours')
    await app.call('switchNetwork', chain.caipNetworkId)
  })

  await test.step('Max leaves the fee that Send shows', async () => {
    const to = newAddress()
    await devnet.fund(smart, parseEther('1'))
    await app.call('open', { view: 'WalletSend' })
    await app.dialog.getByRole('textbox', { name: 'Recipient' }).fill(to)
    await press('Max')
    await press('Review')
    await expect(app.dialog).toContainText(/Network fee≈ 0\.0\d+ ETH/)
    await press('Send')
    await approve(promptIn(app))
    await expect.poll(() => chain.client.getBalance({ address: to })).toBeGreaterThan(parseEther('0.95'))
  })

  await test.step('both ways of changing the account are kept by the wallet', async () => {
    await app.call('open', { view: 'SwitchAddress' })
    await app.dialog
      .getByRole('button', { name: new RegExp(`^${key.slice(0, 4)}.*${key.slice(-4)}$`) })
      .click()
    await expect.poll(whereNamePays).toEqual([key, key])
    await app.call('open', { view: 'AccountSettings' })
    await press('Switch to your smart account')
    await expect.poll(async () => (await app.account()).address).toBe(smart)
    expect(await whereNamePays()).toEqual([smart, key])
    expect((await app.eventNames()).filter((name) => name === 'SET_PREFERRED_ACCOUNT_TYPE')).toHaveLength(2)
  })

  await test.step('the coin, tokens and NFTs move, and the name follows', async () => {
    const { tokens, nfts } = devnet.part('tokens')
    const { USDC } = tokens[chain.id]
    const abi = parseAbi([
      'function mint(address, uint256)',
      'function mint(address, uint256, string)',
      'function mint(address, uint256, uint256, string)',
      'function ownerOf(uint256) view returns (address)',
    ])
    const id = BigInt(Date.now())
    const mint = (address, ...args) =>
      chain.mined(
        chain.client.writeContract({ address, abi, functionName: 'mint', args: [smart, ...args] as any }),
      )
    await devnet.fund(smart, parseEther('2'))
    await mint(USDC.address, 25_000_000n)
    await mint(nfts.landscapes, id, 'data:application/json,{"name":"Ada’s landscape"}')
    // The devnet's passes have no transfer.
    await mint(nfts.passes, id, 2n, 'data:application/json,{"name":"Pass"}')
    server.advance(60_000)
    await app.reload()
    await connected(app)
    await app.call('open', { view: 'AccountSettings' })
    await press('Move to one address')
    await expect(app.dialog).toContainText(/25\S* USDC.*Ada’s landscape.*stay where they are: Pass/)
    await inspectView(page, 'move')
    await press('Move everything')
    await promptIn(app).getByRole('button', { name: 'Reject' }).press('Enter')
    await press('Move everything')
    await approve(promptIn(app))
    await expect(app.dialog).toContainText('Moved to one address')
    await inspectView(page, 'moved')
    await expect.poll(async () => (await app.account()).address).toBe(key)
    expect(await whereNamePays()).toEqual([key, key])
    expect(await tokenBalance(chain, USDC, key)).toBe(25_000_000n)
    expect(
      await chain.client.readContract({ address: nfts.landscapes, abi, functionName: 'ownerOf', args: [id] }),
    ).toBe(key)
    expect(await chain.client.getBalance({ address: key })).toBeGreaterThan(parseEther('1.95'))
  })
})

test('a login outlives a typo and reloads, and other tabs and browsers follow its changes', async ({
  app,
  page,
  devnet,
  server,
  emailWallet,
  emailWalletIn,
  newProfile,
}) => {
  const [mailbox, email, next] = [devnet.part('mailbox'), newEmail(), newEmail()]
  await app.open()
  await submitEmail(app, `x${email}`)
  await expect(app.dialog).toContainText(`x${email}`)
  await button(app.dialog, 'Back').click()
  await submitEmail(app, email)
  await approveElsewhere(app, (await mailbox.next(email)).link!)
  await expect(promptIn(app).getByLabel('6-digit code')).toBeVisible()
  await app.reload()
  await enterCode(promptIn(app), (await mailbox.next(email)).code!)
  await expect(app.dialog).toContainText('Secure your wallet')
  await app.reload()
  const code = await emailWallet.secure()
  const { address } = await connected(app)

  server.advance(COOLDOWN)
  const [phone, tab] = [await newProfile(), app.in(await page.context().newPage())]
  await emailWalletIn(phone.page).logIn(email, code)
  expect((await connected(phone)).address).toBe(address)
  await tab.open()
  await connected(tab)

  await app.call('open', { view: 'AccountSettings' })
  const manage = async (row: string) => {
    const window = await popupFrom(page, () => button(app.dialog, row).click())
    await typeCode(window, code)
    return window
  }
  const logins = await manage('Ways to log in')
  const provider = await popupFrom(logins, () => button(logins, 'Link GitHub').click())
  await provider.getByRole('textbox').fill('ada')
  await button(provider, 'Continue').click().catch(mayClose)
  await expect(button(logins, 'Remove ada?')).toBeVisible()
  await inspectPrompt(app, 'logins', logins)
  await logins.close()

  const change = await manage('Change email')
  const ask = async (address: string) => (
    await change.getByLabel('New email').fill(address),
    button(change, 'Continue').click()
  )
  await ask(email)
  await expect(change.getByText('Your wallet already has this login.')).toBeVisible()
  await ask(next)
  await enterCode(change, (await mailbox.next(next)).code!)
  await expect.poll(async () => (await tab.account()).user.email).toBe(next)
  await phone.page.evaluate(() => dispatchEvent(new Event('focus')))
  await expect.poll(async () => (await phone.account()).status).toBe('disconnected')

  await mailbox.next(email)
  server.advance(COOLDOWN)
  await proveEmail(phone, devnet, email)
  await expect(phone.dialog).toContainText('This login was removed from its wallet')
  await inspectView(phone.page, 'former-login')
  await button(phone.dialog, 'Make a new wallet').click()
  await expect(phone.dialog).toContainText('Secure your wallet')
})

test('an app logs its own user in with a token', async ({ app, issuer, emailWallet }) => {
  await app.open()
  const token = await issuer.sign({ sub: 'ada' })
  expect(await app.failure('logInWithToken', await issuer.sign({ sub: 'ada', aud: 'other' }))).toMatchObject({
    code: 'LOGIN_FAILED',
    message: expect.stringContaining('"aud"'),
  })
  const left = app.failure('logInWithToken', token)
  await expect(app.dialog).toContainText('Secure your wallet')
  const signedOut = app.page.waitForResponse(/session\/close/)
  await button(app.dialog, 'Close').click()
  expect(await left).toMatchObject({ code: 'USER_REJECTED' })
  await signedOut

  const first = app.call('logInWithToken', token)
  await emailWallet.secure()
  const { address } = await first
  await app.call('disconnect')
  expect(await app.call('logInWithToken', token)).toMatchObject({
    address,
    status: 'connected',
    connectorId: 'AUTH',
  })
  await expect(app.dialog).toBeHidden()
})
