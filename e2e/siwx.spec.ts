import { recoverMessageAddress } from 'viem'
import { createTokenVerifier } from 'wallet-modal-server/verify'
import { multisigsOn } from '../tests/server/verify/multisig.ts'
import { press } from './support/account.ts'
import { approve, connected, logInByEmail, promptIn } from './support/embedded.ts'
import { pairingUri } from './support/pairing.ts'
import {
  addContractWallet,
  expectAsked,
  expectSignedIn,
  sign,
  signatureRequests,
  stateOf,
  useSiweBackend,
  useSiwxBackend,
  watchServer,
} from './support/signIn.ts'
import { App, expect, inspectView, test as base } from './support/test.ts'

const test = base.extend<{ evmOnly: object; ownApp: App; whoIs: (token: string) => Promise<string> }>({
  evmOnly: ({ devnet }, use) =>
    use({ networks: devnet.networks.filter(({ chainNamespace }) => chainNamespace === 'eip155') }),
  /** The page with `useSignIn`, which also takes `siweConfig` and `siwx`. */
  ownApp: async ({ page, site, devnet, evmOnly }, use) =>
    use(new App(page, (await site('sign-in', { isJoined: true })).url, { ...devnet.settings, ...evmOnly })),
  /** What the app's backend makes of a token. */
  whoIs: ({ devnet, page }, use) =>
    use((token) =>
      createTokenVerifier({ url: devnet.part('server').url, origins: [page.url()], checkSignOut: true })(
        token,
      ).then(
        ({ caipAddress }) => caipAddress,
        ({ code }) => code,
      ),
    ),
})
test.use({ devnetParts: ['server', 'relay', 'solana', 'bitcoin', 'polkadot', 'mailbox'] })

const count = (calls, name) => calls.filter((call) => call === name).length

for (const namespace of ['eip155', 'solana', 'bip122', 'polkadot'] as const) {
  test(`a visitor signs in on ${namespace}, stays in across a reload, and leaves by disconnecting`, async ({
    app,
    wallet,
    devnet,
    whoIs,
  }) => {
    const network = devnet.networks.find(({ chainNamespace }) => chainNamespace === namespace)!
    await app.open({ signIn: 'required', networks: [network], defaultNetwork: network.caipNetworkId })
    const address = await wallet.connect(namespace)
    await expectAsked(app)
    expect(await signatureRequests(wallet)).toEqual([])
    const { token } = await sign(app, wallet)
    expect(await whoIs(token)).toBe(`${network.caipNetworkId}:${address}`)
    expect(await app.eventNames()).toEqual(
      expect.arrayContaining(['CLICK_SIGN_SIWX_MESSAGE', 'SIWX_AUTH_SUCCESS']),
    )

    await app.reload()
    expect((await expectSignedIn(app, address)).token).toBe(token)
    expect(await app.eventNames()).not.toContain('MODAL_OPEN')

    await app.call('disconnect')
    expect(await stateOf(app)).toEqual({ status: 'signed-out' })
    await expect.poll(() => whoIs(token)).toBe('INVALID_TOKEN')
  })
}

test('a required sign-in cannot be dismissed, returns after a refusal, and disconnects when cancelled', async ({
  app,
  page,
  wallet,
  evmOnly,
}) => {
  await app.open({ ...evmOnly, signIn: 'required', metadata: { name: 'Acme Market' } })
  await wallet.connect()
  await expectAsked(app)
  expect(await app.eventNames()).not.toContain('MODAL_CLOSE')
  await page.keyboard.press('Escape')
  await press(app, 'Close')
  await app.call('close')
  await expectAsked(app)
  await inspectView(page, 'sign-in')

  await press(app, 'Sign')
  await expect(app.dialog).toContainText('Approve in Test Wallet')
  await inspectView(page, 'sign-in-signing')
  await wallet.reject()
  await expect(app.dialog.getByRole('alert')).toHaveText('Signature declined')
  await inspectView(page, 'sign-in-declined')

  await app.reload()
  await expectAsked(app)
  await press(app, 'Cancel')
  await expect(app.dialog).toBeHidden()
  expect((await app.account()).status).toBe('disconnected')
  expect(await app.eventNames()).toContain('CLICK_CANCEL_SIWX')
})

test('inline, no button skips a required sign-in, a retry reaches the wallet, and a lock keeps the session', async ({
  app,
  page,
  wallet,
  evmOnly,
  whoIs,
}) => {
  await app.open({ ...evmOnly, signIn: 'required', enableEmbedded: true })
  const card = page.locator('wallet-modal').getByRole('region')
  const address = await wallet.connect()
  await expect(card.getByRole('button', { name: 'Sign', exact: true })).toBeVisible()
  for (const view of [undefined, 'Networks', 'WalletSend']) {
    await app.call('open', { view })
    expect((await app.call('getState')).view).toBe('SIWXSignMessage')
  }

  await card.getByRole('button', { name: 'Sign', exact: true }).click()
  await wallet.prompt.waitFor()
  await page.clock.setSystemTime(Date.now() + 2000)
  await card.getByRole('button', { name: 'Try again' }).click()
  await expect.poll(() => signatureRequests(wallet)).toHaveLength(2)
  await wallet.approve()
  await expect(card).toHaveAccessibleName('Account')
  await wallet.reject()
  const { token } = await stateOf(app)

  await wallet.setScenario('locked')
  await expect(card).toHaveAccessibleName('Connect Wallet')
  expect(await stateOf(app)).toEqual({ status: 'signed-out' })
  await wallet.setScenario('locked', false)
  await expect.poll(() => stateOf(app)).toMatchObject({ status: 'signed-in', address, token })
  await expect(card).toHaveAccessibleName('Account')

  await wallet.setScenario('locked')
  await expect(card).toHaveAccessibleName('Connect Wallet')
  await app.call('disconnect')
  await expect.poll(() => whoIs(token)).toBe('INVALID_TOKEN')
})

test('one chain of a WalletConnect session says that all would go, and offers the way back', async ({
  app,
  page,
  phone,
  devnet,
}) => {
  const [first, solana] = ['eip155', 'solana'].map((namespace) =>
    devnet.networks.find(({ chainNamespace }) => chainNamespace === namespace)!,
  )
  const together = 'WalletConnect disconnects all its chains together: Ethereum and Solana.'
  await app.open({ signIn: 'required', networks: [first, solana] })
  await phone.configure({ oneClick: false })
  await phone.setAutoApprove(true)
  await app.call('open', { view: 'ConnectingWalletConnect' })
  await phone.pair(await pairingUri(app))
  await press(app, 'Sign')
  await expectSignedIn(app, await phone.address())
  await app.call('switchNetwork', solana.caipNetworkId)
  await expect(app.dialog).toContainText(together)
  await inspectView(page, 'sign-in-together')
  await press(app, `Back to ${first.name}`)
  await expect(app.dialog).toBeHidden()
  expect((await app.account('solana')).status).toBe('connected')
  for (const view of ['Account', 'AccountSettings']) {
    await app.call('open', { view })
    await expect(app.dialog).toContainText(together)
    await inspectView(page, `together-${view}`)
  }
})

test('with a required sign-in, another tab follows a picked account and its one signature', async ({
  app,
  context,
  wallet,
  evmOnly,
}) => {
  const settings = { ...evmOnly, signIn: 'required' }
  await app.open(settings)
  const address = await wallet.connect()
  await sign(app, wallet)
  const other = app.in(await context.newPage())
  await other.open(settings)
  await expectSignedIn(other, address)
  const picked = (await app.account()).allAccounts[1].address
  await app.call('switchAccount', { address: picked })
  await expectAsked(other)
  const { token } = await sign(app, wallet)
  expect((await expectSignedIn(other, picked)).token).toBe(token)
})

test('an optional sign-in closes when cancelled, does not ask again, and can be done from the hook or the settings', async ({
  ownApp: app,
  page,
  wallet,
  whoIs,
}) => {
  await app.open({ signIn: 'optional' })
  const address = await wallet.connect()
  await expectAsked(app)
  await press(app, 'Cancel')
  await expect(app.dialog).toBeHidden()
  await app.reload()
  await expect(page.locator('output')).toHaveText('signed-out')
  expect(await app.eventNames()).not.toContain('MODAL_OPEN')

  await page.getByRole('button', { name: 'Log in' }).click()
  await expect(page.locator('output')).toHaveText('signing')
  await wallet.approve()
  await expect(page.locator('output')).toHaveText(`signed-in as ${address}`)
  const { token } = await stateOf(app)

  await app.call('open', { view: 'AccountSettings' })
  await press(app, 'Sign-in')
  await expect(app.dialog).toContainText('Signed in to')
  await inspectView(page, 'sign-in-done')
  await press(app, 'Sign out')
  await expectAsked(app)
  expect(await whoIs(token)).toBe('INVALID_TOKEN')
  expect((await app.account()).address).toBe(address)
  await sign(app, wallet)
})

test('a signature approved after the visitor cancelled, or changed account, signs nobody in', async ({
  app,
  context,
  wallet,
  evmOnly,
}) => {
  const calls = watchServer(context)
  await app.open({ ...evmOnly, signIn: 'optional' })
  await wallet.connect()
  await press(app, 'Sign')
  await wallet.prompt.waitFor()
  await press(app, 'Cancel')
  await wallet.approve()

  const attempt = app.failure('signIn')
  await wallet.prompt.waitFor()
  await wallet.switchAccount(1)
  expect((await attempt).code).toBe('ABORTED')
  await wallet.approve()
  await app.call('open', { view: 'ConnectingSiwe' })
  expect((await sign(app, wallet)).address).toBe(await wallet.address())
  expect(count(calls, 'verify')).toBe(1)
})

test('when the account changes, the old one is signed out once and the new one waits for a click', async ({
  app,
  page,
  context,
  wallet,
  evmOnly,
  whoIs,
}) => {
  const calls = watchServer(context)
  await app.open({ ...evmOnly, signIn: 'optional' })
  await wallet.connect()
  const first = await sign(app, wallet)
  await page.evaluate(() => {
    const seen = (window['seen'] = [] as string[])
    window.modal.subscribeAccount(() => seen.push(window.modal.getSignIn().status))
  })
  await wallet.switchAccount(1)
  await expectAsked(app)
  expect(await whoIs(first.token)).toBe('INVALID_TOKEN')
  expect(await page.evaluate(() => window['seen'])).not.toContain('signed-in')
  expect(await signatureRequests(wallet)).toHaveLength(1)

  const second = await sign(app, wallet)
  expect(await whoIs(second.token)).toBe(`eip155:31337:${await wallet.address()}`)
  expect(calls).toEqual(['nonce', 'verify', 'sign-out', 'nonce', 'verify'])
})

test('each network has its own session, switching back needs no signature, and signing out ends both', async ({
  app,
  wallet,
  evmOnly,
  whoIs,
}) => {
  await app.open({ ...evmOnly, signIn: 'required' })
  const address = await wallet.connect()
  const first = await sign(app, wallet)
  await wallet.switchNetwork(31338)
  await expectAsked(app)
  const second = await sign(app, wallet)
  expect(await whoIs(second.token)).toBe(`eip155:31338:${address}`)
  await wallet.switchNetwork(31337)
  await expect.poll(async () => (await stateOf(app)).token).toBe(first.token)

  await app.call('signOut')
  expect([await whoIs(first.token), await whoIs(second.token)]).toEqual(['INVALID_TOKEN', 'INVALID_TOKEN'])
  expect((await app.account()).status).toBe('disconnected')
  await expect(app.dialog).toBeHidden()
})

test('a wallet on an unlisted network is asked to switch first, and then to sign', async ({
  app,
  wallet,
  devnet,
}) => {
  await app.open({ signIn: 'required', networks: [devnet.networks[0]] })
  await wallet.connect()
  await expectAsked(app)
  await wallet.switchNetwork(31338)
  await expect(app.dialog).toHaveAccessibleName('Switch Network')
  await app.call('open', { view: 'Account' })
  expect((await app.call('getState')).view).toBe('UnsupportedChain')
  await wallet.switchNetwork(31337)
  await expectAsked(app)
  await sign(app, wallet)
})

test('an email wallet signs in through its approval, and its second namespace is asked only once it is used', async ({
  app,
  devnet,
  whoIs,
}) => {
  await app.open({ signIn: 'required' })
  const { address } = await logInByEmail(app, devnet)
  await press(app, 'Sign')
  await approve(promptIn(app))
  expect(await whoIs((await expectSignedIn(app, address)).token)).toBe(`eip155:31337:${address}`)

  const solana = devnet.networks.find(({ chainNamespace }) => chainNamespace === 'solana')!.caipNetworkId
  const second = await connected(app, 'solana')
  await expect(app.dialog).toBeHidden()
  await app.call('switchNetwork', solana)
  await press(app, 'Sign')
  await approve(promptIn(app))
  expect(await whoIs((await expectSignedIn(app, second.address)).token)).toBe(second.caipAddress)
  expect((await stateOf(app, 'eip155')).status).toBe('signed-in')
})

test('another tab follows a sign-in and a sign-out', async ({ app, context, wallet, evmOnly }) => {
  const settings = { ...evmOnly, signIn: 'optional' }
  await app.open(settings)
  const address = await wallet.connect()
  const other = app.in(await context.newPage())
  await other.open(settings)
  await other.call('open', { view: 'SIWXSignMessage' })
  await expectAsked(other)
  await other.call('close')
  const { token } = await sign(app, wallet)
  expect((await expectSignedIn(other, address)).token).toBe(token)
  await other.call('signOut')
  await expect.poll(() => stateOf(app)).toEqual({ status: 'signed-out' })
})

test('a session ends when it expires or the server ends it, and a wrong clock does not matter', async ({
  app,
  page,
  wallet,
  devnet,
  evmOnly,
}) => {
  await page.clock.install({ time: new Date('2001-01-01') })
  await app.open({ ...evmOnly, signIn: 'required' })
  await wallet.connect()
  await sign(app, wallet)
  await page.clock.fastForward('24:00:01')
  await expectAsked(app)

  const { token } = await sign(app, wallet)
  await fetch(`${devnet.part('server').url}/v1/sign-in/sign-out`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}` },
  })
  await page.clock.fastForward('05:01')
  await expectAsked(app)
})

test('a server that is down gives an error, the retry needs no second signature, and an outage signs nobody out', async ({
  whoIs,
  app,
  page,
  wallet,
  devnet,
  evmOnly,
}) => {
  await app.open({ ...evmOnly, signIn: 'required' })
  const address = await wallet.connect()
  await press(app, 'Sign')
  await wallet.prompt.waitFor()
  devnet.setServicesDown(true)
  await wallet.approve()
  await expect(app.dialog.getByRole('alert')).toContainText('could not be completed')
  expect(await stateOf(app)).toEqual({ status: 'signed-out', code: 'SIGN_IN_UNAVAILABLE' })

  devnet.setServicesDown(false)
  const held = new Promise<any>((resolve) => void page.route('**/sign-in/verify*', resolve, { times: 1 }))
  await press(app, 'Try again')
  await expect(app.dialog).toContainText('Authenticating...')
  expect((await app.call('getState')).view).toBe('ConnectingSiwe')
  await inspectView(page, 'sign-in-authenticating')
  await (await held).continue()
  await expectSignedIn(app, address)
  expect(await signatureRequests(wallet)).toHaveLength(1)

  devnet.setServicesDown(true)
  await app.reload()
  const { token } = await expectSignedIn(app, address)

  await app.button.click()
  await press(app, 'Disconnect')
  await expect(app.dialog.getByRole('alert').first()).toContainText('Sign-out not finished')
  await inspectView(page, 'sign-out-pending')
  await app.reload()
  devnet.setServicesDown(false)
  await expect.poll(() => whoIs(token)).toBe('INVALID_TOKEN')
})

test('a contract account signs in before and after it is deployed, and not with a signature that it refuses', async ({
  app,
  page,
  devnet,
  evmOnly,
  whoIs,
}) => {
  const multisig = await multisigsOn(devnet.evm[0])
  const account = multisig('visitor')
  let signText = multisig('stranger').signUndeployed
  await addContractWallet(page, { ...account, sign: (text) => signText(text) })
  await app.open({ ...evmOnly, signIn: 'optional' })
  await app.button.click()
  await press(app, 'Multisig')
  await press(app, 'Sign')
  await expect(app.dialog.getByRole('alert')).toContainText('The signature does not match')

  signText = account.signUndeployed
  await press(app, 'Try again')
  expect(await whoIs((await expectSignedIn(app, account.address)).token)).toBe(
    `eip155:31337:${account.address}`,
  )

  await app.call('signOut')
  await account.deploy()
  signText = account.sign
  expect(await whoIs((await app.call('signIn')).token)).toBe(`eip155:31337:${account.address}`)
})

for (const oneClick of [true, false]) {
  test(`over WalletConnect, a wallet ${oneClick ? 'with one-click authentication signs as it connects' : 'without one-click authentication connects and then signs'}`, async ({
    app,
    phone,
    evmOnly,
    whoIs,
  }) => {
    await phone.configure({ oneClick })
    await app.open({ ...evmOnly, signIn: 'required' })
    await app.button.click()
    await press(app, 'WalletConnect')
    await phone.pair(await pairingUri(app))
    const address = await phone.address()
    const { token } = oneClick ? await expectSignedIn(app, address) : await sign(app, phone)
    expect(await whoIs(token)).toBe(`eip155:31337:${address}`)
    expect(count(await app.eventNames(), 'CLICK_SIGN_SIWX_MESSAGE')).toBe(oneClick ? 0 : 1)
  })
}

test('a one-click request that is declined connects nothing, and with no nonce the wallet still connects', async ({
  app,
  page,
  phone,
  evmOnly,
}) => {
  await phone.configure({ oneClick: true })
  await app.open({ ...evmOnly, signIn: 'required' })
  const declined = app.failure('connect', { connectorId: 'walletConnect' })
  await phone.scan(await pairingUri(app))
  await phone.reject()
  expect((await declined).code).toBe('USER_REJECTED')

  await page.route('**/sign-in/nonce*', (route) => route.abort(), { times: 1 })
  const connecting = app.call('connect', { connectorId: 'walletConnect' })
  await phone.pair(await pairingUri(app))
  await connecting
  await sign(app, phone)
})

test('siweConfig signs in to a backend on the siwe package, and follows the wallet', async ({
  ownApp: app,
  context,
  wallet,
}) => {
  const backend = await useSiweBackend(app)
  await app.open()
  const address = await wallet.connect()
  backend.refuses = true
  await press(app, 'Sign')
  await wallet.approve()
  await expect(app.dialog.getByRole('alert')).toHaveText('The site did not accept the signature')
  backend.refuses = false
  await press(app, 'Try again')
  await wallet.approve()
  await expectSignedIn(app, address)
  expect(backend.message).toMatchObject({
    address,
    chainId: 31337,
    statement: 'Welcome.',
    expirationTime: expect.any(String),
  })
  await app.reload()
  await expectSignedIn(app, address)

  backend.calls.length = 0
  await wallet.switchAccount(1)
  await expectAsked(app)
  expect(backend.calls).toEqual(['getSession', 'signOut', 'onSignOut', 'getSession'])
  await sign(app, wallet)
  await wallet.switchNetwork(31338)
  await expectAsked(app)
  expect(backend.session).toBeNull()

  const other = app.in(await context.newPage())
  await other.open()
  await expectAsked(other)
  await sign(app, wallet)
  await expectSignedIn(other, await wallet.address())
  await wallet.disconnect()
  await expect.poll(() => backend.session).toBeNull()
  expect(count(backend.calls, 'onSignIn')).toBe(2)
})

test("siweConfig can keep its session, and still never shows one account on another's", async ({
  ownApp: app,
  wallet,
}) => {
  const backend = await useSiweBackend(app, {
    signOutOnAccountChange: false,
    signOutOnNetworkChange: false,
    signOutOnDisconnect: false,
  })
  await app.open()
  const address = await wallet.connect()
  await sign(app, wallet)
  await wallet.switchNetwork(31338)
  await expect.poll(() => app.call('getCaipNetworkId')).toBe('eip155:31338')
  await expectSignedIn(app, address)
  await wallet.switchAccount(1)
  await expectAsked(app)
  await wallet.switchAccount(0)
  await expectSignedIn(app, address)
  await app.call('disconnect')
  await wallet.connect()
  await expectSignedIn(app, address)
  expect(backend.calls).not.toContain('signOut')
})

test('a session left by another account is ended when the page loads', async ({
  ownApp: app,
  wallet,
  devnet,
}) => {
  const backend = await useSiweBackend(app)
  backend.session = { address: `eip155:31337:${devnet.accounts[2].address}`, chainId: 'eip155:31337' }
  await app.open()
  await wallet.connect()
  await expectAsked(app)
  expect(backend.calls).toEqual(['getSession', 'signOut', 'onSignOut'])
})

test('siweConfig takes a one-click signature, which the siwe package accepts', async ({
  ownApp: app,
  phone,
}) => {
  const backend = await useSiweBackend(app)
  await phone.configure({ oneClick: true })
  await app.open()
  const connecting = app.call('connect', { connectorId: 'walletConnect' })
  await phone.pair(await pairingUri(app))
  await expectSignedIn(app, (await connecting).address)
  expect(backend.message.resources).toEqual([expect.stringMatching(/^urn:recap:/)])
})

test('a statement beyond ASCII is signed after connecting, since one-click cannot carry it', async ({
  ownApp: app,
  phone,
}) => {
  await app.page.addInitScript(() => {
    window.appCode = () => ({
      siweConfig: {
        getMessageParams: async () => ({ domain: location.host, uri: location.origin, statement: 'Grüße' }),
        createMessage: ({ statement, nonce }) => `${statement} ${nonce}`,
        getNonce: async () => 'abcdefgh',
        verifyMessage: async (signed) => !!(window['signed'] = signed),
        getSession: async () => null,
        signOut: async () => true,
      },
    })
  })
  await phone.configure({ oneClick: true })
  await app.open()
  const connecting = app.call('connect', { connectorId: 'walletConnect' })
  await phone.pair(await pairingUri(app))
  const { address } = await connecting
  await sign(app, phone)
  const { signature } = await app.page.evaluate(() => window['signed'])
  expect(await recoverMessageAddress({ message: 'Grüße abcdefgh', signature })).toBe(address)
})

test("siwx adds, finds and revokes sessions in the app's own backend", async ({
  ownApp: app,
  wallet,
  devnet,
}) => {
  const sessions = await useSiwxBackend(app, devnet.networks)
  await app.open()
  const address = await wallet.connect()
  await sign(app, wallet)
  await app.reload()
  await expectSignedIn(app, address)
  await wallet.switchNetwork(31338)
  await sign(app, wallet)
  expect([...sessions.keys()]).toEqual([`eip155:31337:${address}`, `eip155:31338:${address}`])
  await wallet.switchAccount(1)
  await expectAsked(app)
  expect(sessions.size).toBe(0)
})

test('sign-in downloads only once it is turned on, which works live', async ({
  page,
  site,
  devnet,
  wallet,
  evmOnly,
}) => {
  const files = await site('app')
  const app = new App(page, files.url, { ...devnet.settings, ...evmOnly })
  await app.open()
  await wallet.connect()
  await app.call('open', { view: 'AccountSettings' })
  await expect(app.dialog).toHaveAccessibleName('Account settings')
  await expect(app.dialog).not.toContainText('Sign-in')
  expect(files.scriptText()).not.toContain('wants you to sign in')

  await app.call('updateOptions', { signIn: 'required' })
  await expectAsked(app)
  expect(files.scriptText()).toContain('wants you to sign in')
  await app.call('updateOptions', { signIn: 'off' })
  await expect(app.dialog).toBeHidden()
  expect(await app.failure('signIn')).toMatchObject({ code: 'INVALID_SETTINGS' })
})
