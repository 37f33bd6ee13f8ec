import { mainnet, solana } from 'wallet-modal/networks'
import { connect, expect, row, statusOf, test } from './support/scriptedTest.ts'
import { inspectView } from './support/test.ts'

const WALLETS = ['Alpha', 'Beta', 'Gamma']
const addAll = async (add) => {
  for (const name of WALLETS) await add({ name, rdns: `com.example.${name.toLowerCase()}` })
}
const listed = (app) =>
  expect.poll(async () =>
    (await app.dialog.locator('.row bdi').allTextContents()).filter((name) =>
      [...WALLETS, 'WalletConnect'].includes(name),
    ),
  )

test('opening shows the requested view, else Account when connected, else Connect; each step is an event', async ({
  app,
  add,
  open,
  page,
}) => {
  await add()
  await open()
  await app.call('open', { view: 'Networks' })
  await expect(app.dialog).toHaveAccessibleName('Choose Network')
  await app.call('close')
  await app.call('close')
  await connect(app)
  await app.call('open')
  expect(await app.call('getState')).toEqual({
    open: true,
    loading: false,
    view: 'Account',
    activeChain: 'eip155',
    selectedNetworkId: 'eip155:1',
  })
  await app.dialog.getByRole('button', { name: 'Network: Ethereum' }).click()
  await row(app, 'Polygon').click()
  await row(app, 'Disconnect').click()
  await expect(app.dialog).toBeHidden()
  await expect
    .poll(() => page.evaluate(() => window.events.slice(2).map(({ data }) => [data.event, data.properties])))
    .toEqual([
      ['MODAL_OPEN', { connected: false }],
      ['MODAL_CLOSE', { connected: false }],
      ['MODAL_OPEN', { connected: false }],
      ['SELECT_WALLET', { name: 'Alpha', platform: 'browser' }],
      ['MODAL_CLOSE', { connected: true }],
      ['CONNECT_SUCCESS', { method: 'browser', name: 'Alpha' }],
      ['MODAL_OPEN', { connected: true }],
      ['CLICK_NETWORKS', undefined],
      ['SWITCH_NETWORK', { network: 'eip155:137' }],
      ['MODAL_CLOSE', { connected: false }],
      ['DISCONNECT_SUCCESS', { namespace: 'eip155', reason: 'requested' }],
    ])
  expect(await app.failure('open', { view: 'Nowhere' })).toMatchObject({ code: 'INVALID_ARGUMENT' })
})

test('the two most recent wallets come first, in the order of connectorTypeOrder', async ({
  app,
  add,
  open,
}) => {
  await addAll(add)
  await open({ projectId: 'test' })
  for (const name of ['Alpha', 'Beta', 'Gamma']) {
    await connect(app, name)
    await app.call('disconnect')
  }
  await app.button.click()
  await listed(app).toEqual(['WalletConnect', 'Gamma', 'Beta', 'Alpha'])
  await expect(row(app, 'Beta')).toHaveAccessibleDescription('Recent')
  await expect(row(app, 'Alpha')).toHaveAccessibleDescription('Installed')
  await app.call('updateOptions', {
    features: { connectorTypeOrder: ['injected', 'recent', 'walletConnect'] },
  })
  await listed(app).toEqual(['Alpha', 'Gamma', 'Beta', 'WalletConnect'])
})

test('wallets can be excluded by rdns or name, collapsed, or turned off', async ({ app, add, open }) => {
  await addAll(add)
  await open({ enableWalletConnect: false, excludeWalletIds: ['com.example.alpha', 'gamma'] })
  await app.button.click()
  await listed(app).toEqual(['Beta'])
  await app.call('updateOptions', { excludeWalletIds: [], features: { collapseWallets: true } })
  await listed(app).toEqual([])
  await row(app, 'Continue with a wallet').click()
  await listed(app).toEqual(WALLETS)
  await app.call('updateOptions', { enableEIP6963: false })
  await listed(app).toEqual([])
})

test('a visitor with no wallet is shown where to get one, unless the guide is off', async ({
  app,
  open,
  page,
}) => {
  await open({ enableWalletConnect: false })
  await app.button.click()
  await expect(app.dialog).toContainText('No wallet found')
  await inspectView(page, 'no-wallet')
  await row(app, 'Get a wallet').click()
  await expect(app.dialog.getByRole('link', { name: 'MetaMask' })).toHaveAttribute(
    'href',
    /^https:\/\/chromewebstore\.google\.com\/detail\//,
  )
  await row(app, 'Back').click()
  await app.call('updateOptions', { enableWalletGuide: false })
  await expect(row(app, 'Get a wallet')).toHaveCount(0)
})

test('the legal checkbox must be ticked before any wallet can be chosen', async ({
  app,
  add,
  open,
  page,
}) => {
  await add()
  await open({
    features: { legalCheckbox: true },
    termsConditionsUrl: 'https://example.com/terms',
    privacyPolicyUrl: '/privacy',
  })
  await app.button.click()
  await expect(row(app)).toBeDisabled()
  await expect(app.dialog.getByRole('link', { name: 'Terms of Service' })).toHaveAttribute(
    'href',
    'https://example.com/terms',
  )
  await expect(app.dialog.getByRole('link', { name: 'Privacy Policy' })).toHaveAttribute('href', '/privacy')
  await inspectView(page, 'legal')
  await app.dialog
    .getByRole('checkbox', { name: 'I agree to the Terms of Service and Privacy Policy' })
    .check()
  await row(app).click()
  await statusOf(app).toBe('connected')
})

test('a wallet on an unlisted network gets UnsupportedChain, which shakes instead of closing', async ({
  app,
  add,
  open,
  page,
}) => {
  const wallet = await add({ chainId: 56 })
  await page.clock.install()
  await open()
  await connect(app)
  await expect(app.dialog).toHaveAccessibleName('Switch Network')
  expect(await app.call('getCaipNetworkId')).toBe('eip155:56')
  await expect(page.locator('.network')).toHaveText('Wrong network')

  await page.clock.pauseAt(Date.now() + 60_000)
  await page.keyboard.press('Escape')
  await page.clock.runFor(499)
  await expect(app.dialog.locator('[data-shaking]')).toBeVisible()
  await page.clock.runFor(1)
  await expect(app.dialog.locator('[data-shaking]')).toHaveCount(0)
  await page.clock.resume()

  await row(app, 'Polygon').click()
  await expect(app.dialog).toBeHidden()
  await wallet.emit('chainChanged', 10)
  await row(app, 'Disconnect').click()
  await expect(app.dialog).toBeHidden()
})

for (const settings of [{ allowUnsupportedChain: true }, { enableNetworkSwitch: false }])
  test(`with ${JSON.stringify(settings)} an unlisted network is left alone`, async ({ app, add, open }) => {
    await add({ chainId: 56 })
    await open(settings)
    await connect(app)
    await app.button.click()
    await expect(app.dialog).toHaveAccessibleName('Account')
    await expect(app.dialog.getByRole('button', { name: /^Network/ })).toHaveCount(
      settings.allowUnsupportedChain ? 1 : 0,
    )
  })

test('a network chosen before connecting is the one that the wallet is asked to join', async ({
  app,
  add,
  open,
  page,
}) => {
  await add()
  await open()
  await page.locator('.network').click()
  await row(app, 'Polygon').click()
  await expect(app.dialog).toBeHidden()
  await connect(app)
  await expect.poll(() => app.call('getCaipNetworkId')).toBe('eip155:137')
})

test('switching to an unknown network fails and shows an alert', async ({ app, open, page }) => {
  await open()
  await app.button.click()
  expect(await app.failure('switchNetwork', 'eip155:999')).toMatchObject({ code: 'NETWORK_NOT_FOUND' })
  await expect(app.dialog.getByRole('alert')).toContainText('Switch network not found')
  await inspectView(page, 'alert')
  await row(app, 'Dismiss').click()
  await expect(app.dialog.getByRole('alert')).toHaveCount(0)
})

test('a toast that replaces another appears 150 ms after the first has gone', async ({
  app,
  add,
  open,
  page,
  context,
}) => {
  await context.grantPermissions(['clipboard-read', 'clipboard-write'])
  await add()
  await page.clock.install()
  await open()
  await connect(app)
  // Account would add a toast of its own, since no node answers here.
  await app.call('open', { view: 'WalletReceive' })
  const copy = app.dialog.getByRole('button', { name: 'Copy address' })
  const toast = app.dialog.getByText('Address copied')
  await copy.waitFor()
  await page.clock.pauseAt(Date.now() + 20_000)
  await copy.click()
  await expect(toast).toBeVisible()
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe((await app.account()).address)
  await copy.click()
  await expect(toast).toHaveCount(0)
  await page.clock.runFor(149)
  await expect(toast).toHaveCount(0)
  await page.clock.runFor(1)
  await expect(toast).toBeVisible()
})

test('embedded, the modal sits in the page, and closing returns to Account or Connect', async ({
  app,
  add,
  open,
  page,
}) => {
  await add()
  await open({ enableEmbedded: true })
  const card = page.locator('.host').getByRole('region')
  await expect(card).toHaveAccessibleName('Connect Wallet')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true)
  await card.getByRole('button', { name: 'Alpha' }).click()
  await expect(card).toHaveAccessibleName('Account')
  await card.getByRole('button', { name: 'Account settings' }).click()
  await app.call('close')
  await expect(card).toHaveAccessibleName('Account')
  await card.getByRole('button', { name: 'Disconnect' }).click()
  await expect(card).toHaveAccessibleName('Connect Wallet')

  await app.call('updateOptions', { enableEmbedded: false })
  await expect(card).toHaveCount(0)
  await app.button.click()
  await expect(page.locator('body > wallet-modal').getByRole('dialog')).toBeVisible()
})

test('with disableAppend the dialog lives where the app puts it', async ({ app, open, page }) => {
  await open({ disableAppend: true })
  await app.button.click()
  await expect(page.locator('.host').getByRole('dialog')).toBeVisible()
  await expect(page.locator('body > wallet-modal')).toHaveCount(0)
})

test('the theme, its variables and overridden text apply live', async ({ app, open }) => {
  await open()
  await app.button.click()
  const card = app.dialog.locator('.card')
  await expect(card).toHaveCSS('background-color', 'rgb(20, 21, 25)')
  await app.call('updateOptions', {
    themeMode: 'light',
    themeVariables: { '--wm-accent': 'rgb(0, 90, 0)', '--wm-radius': '2px' },
    messages: { 'connect.title': 'Hop in' },
  })
  await expect(card).toHaveCSS('background-color', 'rgb(255, 255, 255)')
  await expect(card).toHaveCSS('border-top-left-radius', '4px')
  await expect(app.button).toHaveCSS('background-color', 'rgb(0, 90, 0)')
  await expect(app.dialog).toHaveAccessibleName('Hop in')
})

test('on a phone the card is a bottom sheet, and with reduced motion nothing animates', async ({
  app,
  open,
  page,
}) => {
  await page.setViewportSize({ width: 360, height: 640 })
  await page.emulateMedia({ reducedMotion: 'reduce' })
  await open()
  await app.button.click()
  const card = app.dialog.locator('.card')
  await expect(card).toHaveCSS('animation-name', 'none')
  const { x, y, width, height } = (await card.boundingBox())!
  expect([x, width, Math.round(y + height)]).toEqual([0, 360, 640])
})

test.describe(() => {
  test.use({ isJoined: false })

  test('views that fail to download offer a retry, on the button and in the dialog', async ({
    app,
    add,
    open,
    page,
  }) => {
    await add()
    await open({ logLevel: 'silent', enablePrefetch: false })
    await page.route('**/*.js', (route) => route.abort())
    await app.button.click()
    await expect(app.button).toHaveText('Couldn’t load. Try again')
    await page.unroute('**/*.js')
    await app.button.click()
    await row(app).waitFor()

    await page.route('**/*.js', (route) => route.abort())
    await row(app, 'What is a wallet?').click()
    await expect(app.dialog).toContainText('could not be downloaded')
    await inspectView(page, 'load-failed')
    await row(app, 'Back').click()
    await row(app).click()
    await expect(app.dialog).toContainText('could not be downloaded')
    await row(app, 'Try again').click()
    await row(app, 'Reload the page').waitFor()
    await page.unroute('**/*.js')
    await row(app, 'Back').click()
    await page.route('**/*.js', (route) => route.abort())
    await row(app, 'What is a wallet?').click()
    await row(app, 'Reload the page').waitFor()
    await page.unroute('**/*.js')
    await row(app, 'Try again').click()
    await expect(app.dialog).toHaveAccessibleName('What is a wallet?')
    await row(app, 'Back').click()
    await row(app).click()
    await statusOf(app).toBe('connected')
  })
})

test('a network that the visitor declined to join is not asked for at the next connection', async ({
  app,
  add,
  open,
}) => {
  const wallet = await add({ answers: { wallet_switchEthereumChain: { error: { code: 4001 } } } })
  const switches = async () =>
    (await wallet.methods()).filter((method) => method === 'wallet_switchEthereumChain')
  await open()
  await app.call('switchNetwork', 137)
  await connect(app)
  await expect.poll(switches).toHaveLength(1)
  await app.call('disconnect')
  expect(await app.call('getCaipNetworkId')).toBe('eip155:1')
  await app.call('connect', { connectorId: wallet.rdns })
  expect(await switches()).toHaveLength(1)
})

test('an embedded modal is not left on UnsupportedChain by a wallet that has already come back', async ({
  app,
  add,
  open,
  page,
}) => {
  const wallet = await add()
  await open({ enableEmbedded: true })
  const card = page.locator('.host').getByRole('region')
  await card.getByRole('button', { name: 'Alpha' }).click()
  await expect(card).toHaveAccessibleName('Account')
  await page.evaluate(
    (id) => ['0x5', '0x1'].forEach((chain) => window.wallets[id].emit('chainChanged', chain)),
    wallet.rdns,
  )
  expect(await app.call('getState')).toMatchObject({ view: 'Account' })
})

test('a dialog that the browser closes by force comes back while sign-in is required', async ({
  app,
  add,
  open,
  page,
}) => {
  await add()
  await open()
  await app.call('updateOptions', { signIn: 'required', services: { signIn: new URL(page.url()).origin } })
  await connect(app)
  await expect.poll(() => app.call('getState')).toMatchObject({ view: 'SIWXSignMessage' })
  await page.locator('wallet-modal dialog').evaluate((native: HTMLDialogElement) => native.close())
  await expect(app.dialog).toBeVisible()
})

test('Disconnect all is not offered while every namespace shares one session', async ({
  app,
  add,
  open,
  page,
}) => {
  const wallet = await add()
  await page.addInitScript(() => {
    const addresses = { eip155: `0x${'1'.repeat(40)}`, solana: '1'.repeat(32) }
    const connectors = Object.entries(addresses).map(([namespace, address]) => ({
      id: 'shared',
      name: 'Shared',
      type: 'WALLET_CONNECT',
      namespace,
      async connect({ report }) {
        report({ accounts: [{ address, type: 'eoa' }] })
        return { provider: {}, async disconnect() {} }
      },
      async reconnect() {},
    }))
    window.appCode = { connectors }
  })
  await open({ networks: [mainnet, solana] })
  for (const namespace of ['eip155', 'solana'])
    await app.call('connect', { connectorId: 'shared', namespace })
  await app.call('open', { view: 'AccountSettings' })
  await expect(row(app, 'Disconnect')).toBeVisible()
  await expect(row(app, 'Disconnect all')).toHaveCount(0)
  await app.call('connect', { connectorId: wallet.rdns, namespace: 'eip155' })
  await expect(row(app, 'Disconnect all')).toBeVisible()
})

test.describe(() => {
  test.use({ isJoined: false })

  test('an embedded modal that fails to download offers a retry in its place', async ({ open, page }) => {
    await page.route('**/views-*.js', (route) => route.abort())
    await open({ enableEmbedded: true, enablePrefetch: false, logLevel: 'silent' })
    const retry = page.locator('.host').getByRole('button', { name: 'Try again' })
    await retry.waitFor()
    await page.unroute('**/views-*.js')
    await retry.click()
    await expect(page.locator('.host').getByRole('region')).toHaveAccessibleName('Connect Wallet')
  })
})
