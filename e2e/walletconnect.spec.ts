import { parseEther, verifyMessage } from 'viem'
import { button } from './support/account.ts'
import { pairingUri, PHONE_BROWSER, readQrCode, recordLinks, scanQrCode } from './support/pairing.ts'
import { expectSignedIn, useSiweBackend } from './support/signIn.ts'
import { App, expect, inspectView, settle, test } from './support/test.ts'

// This file is among the last to start, so every worker that is free takes a part of it.
test.describe.configure({ mode: 'parallel' })
test.use({ devnetParts: ['relay'] })
test.afterEach(({ devnet }) => devnet.part('relay').refuse())

const CHOICE = 'WALLETCONNECT_DEEPLINK_CHOICE'
const MINUTE = 60_000
const DELETION_TAG = 1112

const storedChoice = ({ page }: App) =>
  page.evaluate((key) => JSON.parse(localStorage.getItem(key) ?? 'null'), CHOICE)
const expectAccount = (app: App, account: object) => expect.poll(() => app.account()).toMatchObject(account)
const expectNetwork = (app: App, id: string) => expect.poll(() => app.call('getCaipNetworkId')).toBe(id)

async function showQrCode(app: App) {
  await app.button.click()
  await button(app, 'WalletConnect').click()
}

async function connect(app: App, phone) {
  await showQrCode(app)
  await phone.pair(await pairingUri(app))
  await expectAccount(app, { status: 'connected' })
}

async function expectSignature(app: App, phone, message: string) {
  const signature = app.call('signMessage', { message })
  await expect(phone.prompt).toContainText(message)
  await phone.approve()
  expect(await verifyMessage({ address: await phone.address(), message, signature: await signature })).toBe(
    true,
  )
}

/** From a settled session to its end by the wallet. */
async function liveSession(app: App, phone, devnet) {
  await expectAccount(app, {
    address: devnet.accounts[0].address,
    connectedWalletInfo: { name: 'Test Phone' },
  })
  await expect(app.dialog).toBeHidden()
  await expectSignature(app, phone, 'Hello from the page')

  await app.call('switchNetwork', 31338)
  const to = `0x${Date.now().toString(16).padStart(40, 'a')}` as const
  const hash = app.page.evaluate(([address, value]) => window.modal.sendTransaction({ to: address, value }), [
    to,
    parseEther('1.5'),
  ] as const)
  await expect(phone.prompt).toContainText('1.5 ETH')
  await phone.approve()
  await devnet.evm[1].mined(await hash)
  expect(await devnet.evm[1].client.getBalance({ address: to })).toBe(parseEther('1.5'))
  expect(await devnet.evm[0].client.getBalance({ address: to })).toBe(0n)

  await app.reload()
  await expectAccount(app, { status: 'connected', caipAddress: `eip155:31338:${devnet.accounts[0].address}` })
  await expectSignature(app, phone, 'After a reload')
  devnet.part('relay').dropSockets()
  await expectSignature(app, phone, 'After a dropped socket')
}

/** Hands each message from the relay to the page as many times as `copies` says. */
function deliver({ page }: App, copies: (message) => number) {
  return page.routeWebSocket(/\/relay/, (socket) =>
    socket.connectToServer().onMessage((text) => {
      for (let left = copies(JSON.parse(String(text))); left > 0; left--) socket.send(text)
    }),
  )
}

async function endInWallet(app: App, phone) {
  await phone.disconnect()
  await expect(app.button).toHaveText('Connect Wallet')
  expect(await storedChoice(app)).toBeNull()
  await app.reload()
  await expectAccount(app, { status: 'disconnected' })
}

test.describe('on a computer', () => {
  test('a scanned code opens a session that signs, sends, switches, survives and ends', async ({
    app,
    page,
    phone,
    devnet,
    outside,
  }) => {
    const metadata = { name: 'Acme', description: 'A shop', url: app.url, icons: [`${app.url}/favicon.ico`] }
    await app.open({ metadata })
    await showQrCode(app)
    const uri = await scanQrCode(app)
    await inspectView(page, 'qr')
    await phone.pair(uri)
    await expect
      .poll(() => phone['run'](({ sessions }) => sessions[0]?.peer.metadata, undefined))
      .toMatchObject(metadata)
    await liveSession(app, phone, devnet)
    await endInWallet(app, phone)
    expect(outside).toEqual([])
  })

  test.describe(() => {
    test.use({ isJoined: false })

    test('the library loads at a sign of intent, and dials the relay only once it is chosen', async ({
      app,
      page,
    }) => {
      const scripts: Promise<string>[] = []
      page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()))
      const hasLibrary = async () =>
        (await Promise.all(scripts)).some((text) => text.includes('wc_proposeSession'))
      const sockets: string[] = []
      page.on('websocket', (socket) => sockets.push(socket.url()))
      await app.open()
      await app.button.press('Enter')
      await expect(button(app, 'WalletConnect').locator('img')).toBeVisible()
      expect(await hasLibrary()).toBe(false)
      await button(app, 'WalletConnect').hover()
      await expect.poll(hasLibrary).toBe(true)
      expect(sockets).toEqual([])
      await button(app, 'WalletConnect').click()
      await pairingUri(app)

      // The library has now stored a topic, for which it would dial as it starts.
      await app.reload()
      await app.button.press('Enter')
      await button(app, 'WalletConnect').hover()
      await expect
        .poll(() =>
          page.evaluate(async () => {
            const key = Object.getOwnPropertySymbols(window).find(({ description }) =>
              description?.startsWith('wallet-modal WalletConnect'),
            )
            return key && (await window[key].library).client.core.relayer.connecting
          }),
        )
        .toBe(true)
      expect(sockets).toHaveLength(1)
      await button(app, 'WalletConnect').click()
      await pairingUri(app)
      expect(sockets).toHaveLength(2)
    })
  })

  test('a code scanned before the relay has the proposal pairs, and a link waits for the relay', async ({
    app,
    page,
    phone,
  }) => {
    let relent
    const hasRelented = new Promise((resolve) => (relent = resolve))
    await page.routeWebSocket(/\/relay/, (socket) => {
      const relay = socket.connectToServer()
      socket.onMessage((text) => void hasRelented.then(() => relay.send(text)))
    })
    await app.open()
    await showQrCode(app)
    await expect(app.dialog.locator('.qr-frame > svg')).toBeVisible()
    await settle(page)
    await phone.scan(await readQrCode(await page.screenshot()))
    expect(await app.call('getPairingUri')).toBeUndefined()
    await expect(button(app, 'Copy link')).toBeDisabled()
    relent()
    await phone.approve()
    await expectAccount(app, { status: 'connected' })
  })

  test('the page follows the wallet’s account and network, and reads from its own node', async ({
    app,
    page,
    phone,
    devnet,
  }) => {
    await app.open()
    await connect(app, phone)
    await phone.switchAccount(1)
    await expectAccount(app, { address: devnet.accounts[1].address })
    await phone.switchNetwork(31338)
    await expectNetwork(app, 'eip155:31338')
    await phone.extend()
    const ask = (method) =>
      page.evaluate(
        (name) =>
          window.modal
            .getProvider()
            .request({ method: name })
            .catch(({ code }) => code),
        method,
      )
    expect(await ask('eth_chainId')).toBe('0x7a6a')
    expect(await ask('net_version')).toBe('31338')
    expect(await ask('wallet_sendCalls')).toBe(4200)
    expect((await phone.log()).map(({ method }) => method)).toEqual(['session_proposal', 'session_proposal'])

    const refusal = app.failure('signMessage', { message: 'No' })
    await phone.reject()
    expect(await refusal).toMatchObject({ code: 'USER_REJECTED' })
    await app.call('disconnect')
    await expect.poll(() => phone.sessionCount()).toBe(0)
  })

  test('a network that the session lacks is asked of the wallet', async ({ app, phone }) => {
    await phone.configure({ networks: ['eip155:31337'] })
    await app.open()
    await connect(app, phone)
    const refusal = app.failure('switchNetwork', 31338)
    await phone.reject()
    expect(await refusal).toMatchObject({ code: 'USER_REJECTED' })
    await expectNetwork(app, 'eip155:31337')

    await Promise.all([app.call('switchNetwork', 31338), phone.approve()])
    await expectNetwork(app, 'eip155:31338')
    await expectSignature(app, phone, 'On the added network')
  })

  test('a request expires, and so does a session, whether the page is open or not', async ({
    app,
    page,
    phone,
    context,
  }) => {
    await page.clock.install()
    await app.open()
    await connect(app, phone)
    const unanswered = app.failure('signMessage', { message: 'Nobody looks' })
    await expect(phone.prompt).toBeVisible()
    await page.clock.fastForward(5 * MINUTE)
    expect(await unanswered).toMatchObject({ code: 'TIMEOUT' })
    await phone.reject()
    await page.clock.fastForward(8 * 24 * 60 * MINUTE)
    await expect(app.button).toHaveText('Connect Wallet')

    await page.clock.setSystemTime(Date.now())
    await app.reload()
    await connect(app, phone)
    await page.goto('about:blank')
    await context.clock.setSystemTime(Date.now() + 8 * 24 * 60 * MINUTE)
    await app.open()
    await expectAccount(app, { status: 'disconnected' })
  })

  test('a request that the relay never confirmed expires too', async ({ app, page, phone }) => {
    let isConfirming = true
    await deliver(app, ({ method }) => (method || isConfirming ? 1 : 0))
    await page.clock.install()
    await app.open()
    await connect(app, phone)
    isConfirming = false
    const unanswered = app.failure('signMessage', { message: 'Nobody looks' })
    await expect(phone.prompt).toBeVisible()
    await page.clock.fastForward(5 * MINUTE)
    expect(await unanswered).toMatchObject({ code: 'TIMEOUT' })
  })

  test('a wallet’s goodbye that is delivered twice ends the session once', async ({ app, phone }) => {
    await deliver(app, ({ params }) => (params?.data.tag === DELETION_TAG ? 2 : 1))
    await app.open()
    await connect(app, phone)
    await phone.disconnect()
    await expectAccount(app, { status: 'disconnected' })
    await connect(app, phone)
    await expectSignature(app, phone, 'A new session')
  })

  test('an expired code is replaced, Copy gives the new one, and renewal stops on close', async ({
    app,
    page,
    phone,
    context,
  }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write'])
    await page.clock.install()
    await app.open()
    await showQrCode(app)
    await pairingUri(app)
    await button(app, 'Close').click()
    await page.clock.fastForward(4 * MINUTE)
    expect(await app.call('getPairingUri')).toBeUndefined()
    await expectAccount(app, { status: 'disconnected' })

    await showQrCode(app)
    const first = await pairingUri(app)
    await page.clock.fastForward(3.5 * MINUTE)
    expect(await pairingUri(app)).toBe(first)
    await page.clock.fastForward(0.5 * MINUTE)
    const second = await pairingUri(app)
    expect(second).not.toBe(first)
    await button(app, 'Copy link').click()
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(second)
    await phone.pair(await scanQrCode(app))
    await expectAccount(app, { status: 'connected' })
  })

  test('a refused code is marked, and Try again gives one that connects', async ({ app, page, phone }) => {
    await app.open()
    await showQrCode(app)
    const refused = await pairingUri(app)
    await phone.scan(refused)
    await phone.reject()
    await expect(app.dialog).toContainText('Connection declined')
    await inspectView(page, 'pairing-declined')
    await button(app, 'Try again').click()
    expect(await pairingUri(app)).not.toBe(refused)
    await phone.pair(await pairingUri(app))
    await expectAccount(app, { status: 'connected' })
  })

  test('an approval that comes after the modal has closed leaves no session behind', async ({
    app,
    phone,
  }) => {
    await app.open()
    await showQrCode(app)
    await phone.scan(await pairingUri(app))
    await expect(phone.prompt).toBeVisible()
    await button(app, 'Close').click()
    await phone.approve()
    await expect.poll(async () => (await phone.log()).at(-1)?.type).toBe('result')
    await expect.poll(() => phone.sessionCount()).toBe(0)
    await expectAccount(app, { status: 'disconnected' })
  })

  for (const [reason, text] of [
    ['Unauthorized: origin not allowed', 'not on the project’s allowlist'],
    ['Unauthorized: invalid key', 'project ID is invalid'],
    ['JWT validation error: JWT Token is not yet valid', 'Session Expired'],
  ]) {
    test(`the relay’s "${reason}" shows its alert once`, async ({ app, devnet }) => {
      devnet.part('relay').refuse(reason)
      await app.open()
      await showQrCode(app)
      await expect(app.dialog.getByRole('alert')).toContainText(text)
      await button(app, 'Dismiss').click()
      await button(app, 'Try again').click()
      await expect
        .poll(async () => (await app.eventNames()).filter((name) => name === 'CONNECT_ERROR'))
        .toHaveLength(2)
      await expect(app.dialog).toContainText('Could not connect')
      await expect(app.dialog.getByRole('alert')).toBeHidden()
    })
  }

  test('a relay that refuses before the library has subscribed is not flooded, and is used once it relents', async ({
    app,
    page,
    phone,
    devnet,
  }) => {
    await page.addInitScript(() => {
      Object.assign(window, { sockets: 0, closings: 0 })
      const nextTask = setTimeout.bind(window)
      // A busy page hears that a socket has opened, and in its next task that it has closed.
      window.WebSocket = class extends WebSocket {
        constructor(url) {
          super(url)
          window['sockets']++
          if (window['hasRelented']) return
          const heard: any = {}
          for (const name of ['onopen', 'onclose'])
            Object.defineProperty(this, name, {
              set(listener) {
                heard[name] = listener
              },
            })
          this.addEventListener('close', (event) => {
            heard.onopen(event)
            nextTask(() => (heard.onclose?.(event), window['closings']++))
          })
        }
      }
    })
    await page.clock.install()
    devnet.part('relay').refuse('Unauthorized: origin not allowed')
    await app.open()
    await showQrCode(app)
    await button(app, 'Dismiss').click()
    await button(app, 'Try again').click()
    await expect
      .poll(async () => (await app.eventNames()).filter((name) => name === 'CONNECT_ERROR'))
      .toHaveLength(2)
    // The library sends its queue again every 5 s. While the clock stands, only a flood keeps opening sockets.
    await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 30_000)
    const before = await page.evaluate(() => window['sockets'])
    for (let second = 0; second < 6; second++) {
      await page.clock.runFor(1000)
      await expect.poll(() => page.evaluate(() => window['sockets'] - window['closings'])).toBe(0)
    }
    const opened = (await page.evaluate(() => window['sockets'])) - before
    expect(opened).toBeGreaterThan(0)
    expect(opened).toBeLessThanOrEqual(12)
    await page.clock.setSystemTime(Date.now())
    await page.clock.resume()

    devnet.part('relay').refuse()
    await page.evaluate(() => (window['hasRelented'] = true))
    await button(app, 'Try again').click()
    await phone.pair(await pairingUri(app))
    await expectAccount(app, { status: 'connected' })
  })

  test('with no relay and no project id, choosing WalletConnect says what is missing', async ({
    app,
    page,
    outside,
  }) => {
    await app.open({ services: {} })
    await showQrCode(app)
    await expect(app.dialog.getByRole('alert')).toContainText('Project ID Not Configured')
    await inspectView(page, 'no-project-id')
    expect(await app.failure('connect', { connectorId: 'walletConnect' })).toMatchObject({
      code: 'PROJECT_ID_MISSING',
    })
    expect(outside).toEqual([])
  })

  test('basic mode opens on the code, and signs with no adapter', async ({ app, page, phone }) => {
    await app.open({ adapters: [] })
    await app.button.click()
    const uri = await scanQrCode(app)
    await inspectView(page, 'basic')
    await phone.pair(uri)
    await expectAccount(app, { status: 'connected' })
    await expectSignature(app, phone, 'Basic')
  })

  test('an app’s own screen pairs through the API alone, and a second tab follows', async ({
    app,
    phone,
    context,
    devnet,
  }) => {
    const other = app.in(await context.newPage())
    await other.open()
    await app.open()
    const account = app.call('connect', { connectorId: 'walletConnect' })
    await phone.pair(await pairingUri(app))
    expect(await account).toMatchObject({ address: devnet.accounts[0].address })
    await expect(app.dialog).toHaveCount(0)
    await expectAccount(other, { address: devnet.accounts[0].address })
    await other.call('disconnect')
    await expectAccount(app, { status: 'disconnected' })
    await expect.poll(() => phone.sessionCount()).toBe(0)
  })

  test('a tab that has already loaded the library follows another tab’s new session', async ({
    app,
    phone,
    context,
  }) => {
    const other = app.in(await context.newPage())
    await other.open()
    await showQrCode(other)
    await pairingUri(other)
    await button(other, 'Close').click()
    await app.open()
    await connect(app, phone)
    await expectAccount(other, { status: 'connected' })
    await expectSignature(other, phone, 'From the other tab')
    await app.reload()
    await expectSignature(app, phone, 'From the first tab')
  })

  test('with storage denied, pairing, signing and disconnecting work', async ({ app, page, phone }) => {
    await page.addInitScript(() => {
      const deny = () => {
        throw new DOMException('Denied', 'SecurityError')
      }
      Object.defineProperty(window, 'localStorage', { get: deny })
      indexedDB.open = deny
    })
    await app.open()
    await connect(app, phone)
    await expectSignature(app, phone, 'Nothing is saved')
    await expect(page.evaluate(() => localStorage)).rejects.toThrow('Denied')
    await app.call('disconnect')
    await expect.poll(() => phone.sessionCount()).toBe(0)
  })

  test('a provider’s waiting request fails when the app disconnects', async ({ app, page, phone }) => {
    await app.open()
    await connect(app, phone)
    const outcome = page.evaluate(() =>
      window.modal
        .getProvider()
        .request({ method: 'personal_sign', params: ['0x6869', window.modal.getAccount().address] })
        .catch(({ code }) => code),
    )
    await expect(phone.prompt).toBeVisible()
    await app.call('disconnect')
    expect(await outcome).toBe(4900)
  })

  test('a one-click signature marked as a contract’s goes to the app’s backend and to no other host', async ({
    page,
    site,
    phone,
    devnet,
    outside,
  }) => {
    const app = new App(page, (await site('sign-in', { isJoined: true })).url, devnet.settings)
    const backend = await useSiweBackend(app)
    await phone.configure({ oneClick: true })
    // The phone has no contract account, so its answer is relabelled as it is encoded.
    await phone.page.evaluate(() => {
      const { stringify } = JSON
      JSON.stringify = (value, ...rest: any[]) => {
        for (const { s } of value?.result?.cacaos ?? []) window['label'] = s.t = 'eip1271'
        return stringify(value, ...rest)
      }
    })
    await app.open()
    const connecting = app.call('connect', { connectorId: 'walletConnect' })
    await phone.pair(await pairingUri(app))
    await expectSignedIn(app, (await connecting).address)
    expect(await phone.page.evaluate(() => window['label'])).toBe('eip1271')
    expect(backend.calls).toContain('verifyMessage')
    expect(await page.evaluate(() => String(fetch))).toContain('[native code]')
    expect(outside).toEqual([])
  })

  test('an app’s own provider is used, and sees the session', async ({ site, page, phone, devnet }) => {
    await page.addInitScript((settings) => (window.appSettings = settings), devnet.settings)
    await page.goto((await site('own-provider')).url)
    await page.getByRole('button', { name: 'Connect Wallet' }).click()
    await page.getByRole('button', { name: 'WalletConnect' }).click()
    await phone.pair(await (await page.waitForFunction(() => window.modal.getPairingUri())).jsonValue())
    await page.waitForFunction(() => window.modal.getAccount().isConnected)
    const peer = () => page.evaluate(() => window.appCode.universalProvider.session?.peer.metadata.name)
    expect(await peer()).toBe('Test Phone')
    await page.evaluate(() => window.modal.disconnect())
    expect(await peer()).toBeUndefined()
  })

  test('a web wallet opens in a tab and pairs there', async ({ app, page, context, devnet }) => {
    await app.open({ customWallets: [{ id: 'web', name: 'Web Wallet', webapp_link: devnet.pages.phone }] })
    await app.button.click()
    await button(app, 'Web Wallet').click()
    const [tab] = await Promise.all([context.waitForEvent('page'), button(app, 'Open Web Wallet').click()])
    await tab.getByRole('button', { name: 'Approve' }).click()
    await expectAccount(app, { status: 'connected' })
    expect(page.url()).toBe(`${app.url}/`)
  })
})

test.describe('on a phone', () => {
  test.use(PHONE_BROWSER)

  const setVisibility = ({ page }: App, state: string) =>
    page.evaluate((value) => {
      Object.defineProperty(document, 'visibilityState', { value, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, state)

  /** The relay hears nothing until the returned function is called. */
  async function holdRelay(page: App['page']) {
    let release!: () => void
    const released = new Promise<void>((resolve) => (release = resolve))
    await page.routeWebSocket(/\/relay/, async (socket) => {
      const waiting: (string | Buffer)[] = []
      socket.onMessage((message) => waiting.push(message))
      await released
      const relay = socket.connectToServer()
      socket.onMessage((message) => relay.send(message))
      for (const message of waiting) relay.send(message)
    })
    return release
  }

  async function tapInList(app: App, name: string) {
    await app.button.tap()
    await button(app, 'All Wallets').tap()
    const uri = await pairingUri(app)
    await button(app, name).tap()
    return uri
  }

  test('a tap opens the wallet’s app, and later requests open it again', async ({
    app,
    page,
    phone,
    devnet,
    outside,
  }) => {
    const links = await recordLinks(page)
    await app.open()
    const uri = await tapInList(app, 'Trust Wallet')
    const [link] = await links()
    expect(link).toEqual({ url: `trust://wc?uri=${encodeURIComponent(uri)}`, target: '_self', inTap: true })
    expect(await storedChoice(app)).toEqual({ href: 'trust://', name: 'Trust Wallet' })
    await phone.pair(link.url)
    await liveSession(app, phone, devnet)
    expect((await links()).at(-1)?.url).toMatch(/^trust:\/+wc\?requestId=\d+&sessionTopic=/)
    await endInWallet(app, phone)
    await app.button.tap()
    await expect(button(app, 'Trust Wallet')).toHaveAccessibleDescription('Recent')
    expect(outside).toEqual([])
  })

  test('the list alone is not connecting, and after a refusal one tap opens the app again', async ({
    app,
    page,
    phone,
  }) => {
    const links = await recordLinks(page)
    await app.open()
    await app.button.tap()
    await button(app, 'All Wallets').tap()
    await pairingUri(app)
    await expect(app.button).toHaveText('Connect Wallet')
    await button(app, 'MetaMask').tap()
    await expect(app.button).toHaveText('Connecting…')
    await phone.scan((await links())[0].url)
    await phone.reject()
    await expect(app.dialog).toContainText('Connection declined')
    await inspectView(page, 'app-declined')
    await button(app, 'Try again').tap()
    const [first, second] = await links()
    expect(second).toMatchObject({ url: expect.stringMatching(/^metamask:/), inTap: true })
    expect(second.url).not.toBe(first.url)
    await phone.pair(second.url)
    await expectAccount(app, { status: 'connected' })
  })

  test('a tap in the first list, which comes before the link, opens the app as the link arrives', async ({
    app,
    page,
  }) => {
    const links = await recordLinks(page)
    const release = await holdRelay(page)
    await page.clock.setFixedTime(Date.now())
    await app.open()
    await app.button.tap()
    await button(app, 'MetaMask').tap()
    await expect(button(app, 'Preparing a link…')).toBeVisible()
    release()
    await expect.poll(links).toMatchObject([{ url: expect.stringMatching(/^metamask:/) }])
  })

  test('a code scanned by another wallet does not open the app that was tapped before', async ({
    app,
    page,
    phone,
  }) => {
    const links = await recordLinks(page)
    await app.open()
    await tapInList(app, 'Rainbow')
    await button(app, 'Back').tap()
    await button(app, 'Show a QR code for any wallet').tap()
    await phone.pair(await scanQrCode(app))
    await expectAccount(app, { status: 'connected' })
    await expectSignature(app, phone, 'No app opens')
    expect(await links()).toHaveLength(1)
  })

  test('an app that was tapped before a reload does not open for another wallet’s session', async ({
    app,
    page,
    phone,
  }) => {
    const links = await recordLinks(page)
    await app.open()
    await page.evaluate(() => localStorage.clear())
    await tapInList(app, 'Rainbow')
    await app.reload()
    await app.button.tap()
    await button(app, 'All Wallets').tap()
    const uri = await pairingUri(app)
    await button(app, 'Show a QR code for any wallet').tap()
    await expect(button(app, 'Copy link')).toBeEnabled()
    await phone.pair(uri)
    await expectAccount(app, { status: 'connected' })
    await expectSignature(app, phone, 'No app opens')
    expect((await links()).filter(({ url }) => url.includes('requestId'))).toEqual([])
  })

  test('a link that is late waits for Open, and an app that does not open leaves ways forward', async ({
    app,
    page,
  }) => {
    const links = await recordLinks(page)
    const release = await holdRelay(page)
    await app.open()
    await app.button.tap()
    await button(app, 'Trust Wallet').tap()
    await expect(button(app, 'Preparing a link…')).toBeVisible()
    await page.clock.setSystemTime(Date.now() + 5000)
    release()
    await expect(button(app, 'Open Trust Wallet')).toBeVisible()
    expect(await links()).toEqual([])
    // The second half of a double tap is no retry.
    await button(app, 'Open Trust Wallet').dblclick()
    expect(await links()).toHaveLength(1)
    await inspectView(page, 'open-app')
    await button(app, 'Try again').tap()
    expect(await links()).toMatchObject([{ inTap: true }, { inTap: true }])
    await expect(button(app, 'Copy link')).toBeEnabled()
    await expect(app.dialog.getByRole('link', { name: 'Get it' })).toHaveAttribute(
      'href',
      /play\.google\.com.*trustapp/,
    )
  })

  test('an approval given while the page was in the background is collected on return', async ({
    app,
    page,
    phone,
  }) => {
    await recordLinks(page)
    let isAway = false
    const sockets: { close(): Promise<void> }[] = []
    await page.routeWebSocket(/\/relay/, (socket) =>
      isAway ? void socket.close() : void sockets.push(socket, socket.connectToServer()),
    )
    await app.open()
    const uri = await tapInList(app, 'Trust Wallet')
    await setVisibility(app, 'hidden')
    isAway = true
    await Promise.all(sockets.map((socket) => socket.close()))
    await phone.pair(uri)
    await expect.poll(() => phone.sessionCount()).toBe(1)
    expect(await app.account()).toMatchObject({ status: 'connecting' })

    isAway = false
    await setVisibility(app, 'visible')
    await expectAccount(app, { status: 'connected' })
    // A socket that only looks open is replaced too.
    await setVisibility(app, 'hidden')
    await setVisibility(app, 'visible')
    await expectSignature(app, phone, 'Back again')
    expect(await phone.sessionCount()).toBe(1)
  })

  test('Telegram gets the link encoded twice, in a new window', async ({ app, page }) => {
    const links = await recordLinks(page)
    await page.addInitScript(() => Object.assign(window, { TelegramWebviewProxy: {} }))
    await app.open()
    const uri = await tapInList(app, 'Trust Wallet')
    expect(await links()).toMatchObject([
      { url: `trust://wc?uri=${encodeURIComponent(encodeURIComponent(uri))}`, target: '_blank' },
    ])
  })

  test('with no project id, a tap opens the page in the wallet’s own browser', async ({ app, page }) => {
    const links = await recordLinks(page)
    await app.open({ services: {} })
    await app.button.tap()
    await button(app, 'MetaMask').tap()
    expect(await links()).toMatchObject([
      { url: `https://link.metamask.io/dapp/${new URL(app.url).host}/`, inTap: true },
    ])
    await expect(app.dialog.getByRole('alert')).toBeHidden()
    await inspectView(page, 'browse')
  })

  test('basic mode opens on the list of wallets', async ({ app }) => {
    await app.open({ adapters: [] })
    await app.button.tap()
    await expect(app.dialog).toHaveAccessibleName('All Wallets')
    await expect(button(app, 'MetaMask')).toBeVisible()
  })
})
