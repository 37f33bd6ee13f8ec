import { button } from './support/account.ts'
import { type App, expect, inspectView, test } from './support/test.ts'

test.use({ devnetParts: ['relay'] })

const SERVICE = 'http://127.0.0.1:9/list'

const rows = (app: App) => app.dialog.locator('.row bdi')
const tiles = (app: App) => app.dialog.getByRole('listitem')
const search = (app: App, text: string) =>
  app.dialog.getByRole('textbox', { name: 'Search wallets' }).fill(text)

function announce({ page }: App, name: string, rdns: string) {
  return page.evaluate(
    (info) => {
      const provider = {
        request: async ({ method }) => (method === 'eth_chainId' ? '0x7a69' : [`0x${'1'.repeat(40)}`]),
      }
      window.dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail: { info, provider } }))
    },
    { name, rdns },
  )
}

/** Stands in for a wallet-list service with 90 wallets, and keeps the queries that it got. */
async function serveList({ page }: App, isDown: (query: URLSearchParams) => boolean = () => false) {
  const queries: Record<string, string>[] = []
  const all = Array.from({ length: 90 }, (_, at) => ({
    id: `id${at}`,
    name: `Listed ${at}`,
    image_id: `image${at}`,
    rdns: at === 7 ? 'com.seven' : null,
    badge_type: at % 30 === 0 ? 'certified' : 'none',
    mobile_link: at === 1 ? 'javascript:alert(1)//' : `listed${at}://`,
    webapp_link: at === 1 ? ' JaVa\tScript:alert(1)' : null,
    homepage: at === 1 ? 'data:text/html,x' : null,
  }))
  const headers = { 'access-control-allow-origin': '*' }
  await page.route(`${SERVICE}/getWalletImage/*`, (route) =>
    route.fulfill({
      contentType: 'image/svg+xml',
      body: '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
    }),
  )
  await page.route(`${SERVICE}/getWallets?*`, (route) => {
    const query = new URL(route.request().url()).searchParams
    queries.push(Object.fromEntries(query))
    if (isDown(query)) return route.fulfill({ status: 404, headers })
    const listed = (key: string, id: string) => query.get(key)?.split(',').includes(id)
    const found = all.filter(
      ({ id, name, badge_type }) =>
        listed('include', id) !== false &&
        !listed('exclude', id) &&
        name.includes(query.get('search') ?? '') &&
        badge_type === (query.get('badge_type') ?? badge_type),
    )
    const [number, size] = [Number(query.get('page')), Number(query.get('entries'))]
    return route.fulfill({
      headers,
      json: { data: found.slice((number - 1) * size, number * size), count: found.length },
    })
  })
  return queries
}

test('the built-in list fills the wallet list, pages, and searches as people type', async ({
  app,
  page,
  outside,
}) => {
  await app.open()
  await app.button.click()
  await expect(rows(app)).toHaveText([
    'WalletConnect',
    'Test Wallet',
    'MetaMask',
    'Trust Wallet',
    'Phantom',
    'All Wallets',
  ])
  await button(app, 'All Wallets').click()
  await expect(tiles(app)).toHaveCount(40)
  await inspectView(page, 'all-wallets')
  await tiles(app).last().scrollIntoViewIfNeeded()
  await page.mouse.wheel(0, 2000)
  await expect(app.dialog.locator('[aria-posinset="41"]')).toBeAttached()
  await search(app, 'xverse')
  await expect(app.dialog).toContainText('No wallet found')

  await search(app, '  méta MASK ')
  await expect(tiles(app)).toHaveText(['MetaMask'])
  await search(app, '<b>nothing</b>')
  await expect(app.dialog).toContainText('No wallet found')
  await inspectView(page, 'no-wallet-found')
  await search(app, 'ledger')
  await button(app, 'Ledger').click()
  await expect(app.dialog.getByRole('tab')).toHaveText(['Phone', 'Desktop'])
  await expect(app.dialog.getByRole('img', { name: 'QR code' })).toBeVisible()
  await inspectView(page, 'wallet-qr')
  await button(app, 'Back').click()
  await expect(app.dialog.getByRole('textbox')).toHaveValue('ledger')
  await expect(tiles(app)).toHaveText(['Ledger'])
  await expect(app.button).toHaveText('Connect Wallet')
  await search(app, 'test wallet')
  await expect(tiles(app).first()).toHaveText('Test Wallet')
  await inspectView(page, 'installed-found')
  await search(app, 'enkrypt')
  await button(app, 'Enkrypt').click()
  await expect(app.dialog.getByRole('link', { name: 'Get Enkrypt' })).toHaveAttribute(
    'href',
    /chromewebstore/,
  )
  await expect(app.dialog.getByRole('tab')).toHaveCount(0)
  await inspectView(page, 'get-wallet')
  expect(outside).toEqual([])
})

test('the next page loads when a busy page reports the list’s end late, after an older sighting', async ({
  app,
  page,
}) => {
  await page.addInitScript(() => {
    window.IntersectionObserver = class extends IntersectionObserver {
      constructor(report, options) {
        const held: IntersectionObserverEntry[] = []
        super((entries) => {
          held.push(...entries)
          window['sightings'] = held.length
          if (held.at(-1)?.isIntersecting) report(held.splice(0))
        }, options)
      }
    }
  })
  await app.open()
  await app.button.click()
  await button(app, 'All Wallets').click()
  await expect(tiles(app)).toHaveCount(40)
  await page.waitForFunction(() => window['sightings'])
  await button(app, 'Show more').scrollIntoViewIfNeeded()
  await expect(app.dialog.locator('[aria-posinset="41"]')).toBeAttached()
})

test('featured, custom and excluded wallets follow the settings, and an installed one appears once', async ({
  app,
}) => {
  await app.open({
    featuredWalletIds: ['zerion', 'metamask', 'rainbow'],
    excludeWalletIds: ['trust'],
    customWallets: [{ id: 'ours', name: 'Our Wallet', mobile_link: 'ours://' }],
    features: { connectorTypeOrder: ['custom', 'featured', 'injected', 'walletConnect'] },
  })
  await announce(app, 'MetaMask', 'io.metamask')
  await announce(app, 'Trust', 'com.trustwallet.app')
  await app.button.click()
  await expect(rows(app)).toHaveText([
    'Our Wallet',
    'Zerion',
    'Rainbow',
    'Test Wallet',
    'MetaMask',
    'WalletConnect',
    'All Wallets',
  ])

  await app.call('updateOptions', { includeWalletIds: ['okx', 'metamask', 'trust'], featuredWalletIds: [] })
  await button(app, 'All Wallets').click()
  await expect(tiles(app)).toHaveText(['MetaMask', 'Our Wallet', 'OKX Wallet'])
  await button(app, 'MetaMask').click()
  await expect.poll(() => app.account()).toMatchObject({ connectorId: 'io.metamask' })
})

test('the flags take the directory and WalletConnect out of the list', async ({ app }) => {
  await app.open({ features: { allWallets: false } })
  await app.button.click()
  await expect(rows(app)).toHaveText(['WalletConnect', 'Test Wallet', 'MetaMask', 'Trust Wallet', 'Phantom'])
  await app.call('updateOptions', { enableWalletConnect: false })
  await expect(rows(app)).toHaveText(['Test Wallet'])
})

test('a custom wallet with a script link is refused in the settings', async ({ app }) => {
  await app.open()
  for (const field of ['mobile_link', 'image_url']) {
    const customWallets = [{ id: 'bad', name: 'Bad', [field]: 'javascript:alert(1)' }]
    expect(await app.failure('updateOptions', { customWallets })).toMatchObject({ code: 'INVALID_SETTINGS' })
  }
})

// It waits for the browser's idle time, as on a first visit.
const inNewTab = test.extend({ needsNewTab: true })

inNewTab('a wallet-list service takes the place of the built-in list', async ({ app, devnet }) => {
  const queries = await serveList(app)
  await app.open({
    projectId: 'my-project',
    services: { ...devnet.settings.services, wallets: SERVICE },
    featuredWalletIds: ['id50'],
    excludeWalletIds: ['id7'],
  })
  await announce(app, 'Seven', 'com.seven')
  // The idle page has rehearsed the list by now.
  await app.page.locator('wallet-modal .theme').waitFor({ state: 'attached' })
  expect(queries).toEqual([])
  await app.button.click()
  await expect(rows(app)).toHaveText([
    'WalletConnect',
    'Test Wallet',
    'Listed 50',
    'Listed 0',
    'Listed 1',
    'All Wallets',
  ])
  expect(queries).toContainEqual(
    expect.objectContaining({
      projectId: 'my-project',
      page: '1',
      entries: '4',
      exclude: 'id7,id50',
      chains: 'eip155:31337,eip155:31338',
    }),
  )
  await expect(button(app, 'Listed 0').locator('img')).toHaveAttribute('src', /\/getWalletImage\/image0\?/)

  // Every link of this one would run code, so there is nothing to open.
  await button(app, 'Listed 1').click()
  await expect(app.dialog).toContainText('no version for this device')
  await expect(app.dialog.getByRole('link')).toHaveCount(0)
  await button(app, 'Back').click()

  await button(app, 'All Wallets').click()
  await expect(async () => {
    await app.dialog.locator('.screen-body').evaluate((body) => body.scrollTo(0, body.scrollHeight))
    expect(await tiles(app).last().getAttribute('aria-posinset')).toBe('89')
  }).toPass()
  await button(app, 'Certified wallets only').click()
  await expect(tiles(app)).toHaveText(['Listed 0', 'Listed 30', 'Listed 60'])
  await search(app, ' Listed 3 ')
  await expect(tiles(app)).toHaveText(['Listed 30'])
  expect(queries.at(-1)).toMatchObject({ search: 'Listed 3', badge_type: 'certified', entries: '100' })
})

test('with the service down the built-in list stands in, and a failed page can be tried again', async ({
  app,
  page,
  devnet,
}) => {
  let failingPage = '1'
  await serveList(app, (query) => query.get('page') === failingPage)
  await app.open({ services: { ...devnet.settings.services, wallets: SERVICE } })
  await app.button.click()
  await button(app, 'All Wallets').click()
  await expect(button(app, 'MetaMask')).toBeVisible()
  await expect(app.dialog).toContainText('The full list is unavailable')
  await inspectView(page, 'list-down')

  failingPage = '2'
  await button(app, 'Try again').click()
  await button(app, 'Listed 39').scrollIntoViewIfNeeded()
  await app.dialog.locator('.screen-body').evaluate((body) => body.scrollTo(0, body.scrollHeight))
  await expect(app.dialog.getByRole('alert')).toContainText('could not be loaded')
  failingPage = ''
  await button(app, 'Try again').click()
  await expect(tiles(app).first()).toHaveAttribute('aria-setsize', /^(80|90)$/)
})
