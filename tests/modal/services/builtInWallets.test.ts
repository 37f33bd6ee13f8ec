import { readFileSync } from 'node:fs'
import { afterEach, expect, test, vi } from 'vitest'
import { findBuiltIn } from '../../../kit/modal/src/directory/builtInSource.ts'
import { platformsOf, suitsDevice } from '../../../kit/modal/src/directory/platforms.ts'
import { storeLink } from '../../../kit/modal/src/directory/storeLink.ts'
import { WalletPages } from '../../../kit/modal/src/directory/WalletPages.ts'
import { builtInWallets } from '../../../kit/protocol/src/wallets/builtIn.ts'
import { parseWalletEntry } from '../../../kit/protocol/src/wallets/entry.ts'
import { brandOf } from '../../../kit/protocol/src/wallets/search.ts'

const BROWSERS = {
  chrome: 'Mozilla/5.0 (X11; Linux x86_64) Chrome/140.0.0.0 Safari/537.36',
  firefox: 'Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0',
  android: 'Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0.0.0 Mobile Safari/537.36',
  iphone: 'Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Mobile/15E148 Safari/604.1',
}

const wallets = builtInWallets()
const wallet = (id: string) => wallets.find((entry) => entry.id === id)!
const idsOf = (some: { id: string }[]) => some.map(({ id }) => id)

function visitWith(browser: keyof typeof BROWSERS): void {
  vi.stubGlobal('navigator', { userAgent: BROWSERS[browser] })
  vi.stubGlobal('window', {})
}
afterEach(() => vi.unstubAllGlobals())

test('every wallet passes the check that outside entries get', () => {
  expect(wallets.map(parseWalletEntry)).toEqual(wallets)
})

test.each([
  ['id', /^[a-z\d]+(-[a-z\d]+)*$/],
  ['rdns', /^[a-z]+(\.[a-z\d-]+)+$/],
  ['homepage', /^https:\/\/[a-z\d.-]+(\/[a-z/]*)?$/],
  ['mobile_link', /^[a-z][a-z\d.-]*:\/\//],
  ['app_store', /\/id\d{10}$/],
  ['play_store', /\?id=[a-z]\w*(\.[a-z]\w*)+$/],
  ['chrome_store', /\/detail\/[a-p]{32}$/],
  ['firefox_store', /\/addon\/[a-z\d-]+\/$/],
] as const)('each %s is well formed, and belongs to one wallet', (field, form) => {
  const values = wallets.flatMap((entry) => entry[field] ?? [])
  expect(values.length).toBeGreaterThan(0)
  expect(values.filter((value, at) => !form.test(value) || values.indexOf(value) !== at)).toEqual([])
})

test('no two wallets are taken for one by their names', () => {
  expect(new Set(wallets.map(({ name }) => brandOf(name))).size).toBe(wallets.length)
})

test('every wallet has a source, and the manual counts the wallets and their logos', async () => {
  const sources = readFileSync('kit/protocol/src/wallets/SOURCES.md', 'utf8')
  expect(idsOf(wallets).filter((id) => !sources.includes(`\`${id}\``))).toEqual([])
  const { data } = await findBuiltIn({ page: 1, entries: wallets.length })
  const logos = data.filter(({ image_url }) => image_url).length
  expect(readFileSync('docs/reference/walletconnect.md', 'utf8')).toMatch(
    new RegExp(`lists ${wallets.length} built-in wallets[^]* ${logos} wallets have a logo`),
  )
})

test.each(['chrome', 'firefox'] as const)('%s is told where to get every wallet', (browser) => {
  visitWith(browser)
  expect(idsOf(wallets.filter((entry) => !storeLink(entry)))).toEqual([])
})

test('a phone can connect to every wallet that it lists', () => {
  const phone = { isMobile: true, isInstalled: false, canPair: true }
  const listed = wallets.filter((entry) => suitsDevice(entry, true))
  expect(idsOf(listed.filter((entry) => platformsOf(entry, phone).includes('get')))).toEqual([])
})

test.each([
  ['uniswap', 'android', 'play.google.com'],
  ['bitget', 'android', 'play.google.com'],
  ['kraken', 'android', 'play.google.com'],
  ['okx', 'iphone', 'apps.apple.com'],
  ['imtoken', 'iphone', 'apps.apple.com'],
  ['rainbow', 'chrome', 'chromewebstore.google.com'],
  ['rainbow', 'firefox', 'rainbow.me'],
  ['metamask', 'firefox', 'addons.mozilla.org'],
  ['tangem', 'android', 'tangem.com'],
] as const)('%s is got in %s from %s', (id, browser, host) => {
  visitWith(browser)
  expect(new URL(storeLink(wallet(id))!).host).toBe(host)
})

test.each([
  ['chrome', [], ['metamask', 'talisman', 'bloom']],
  ['iphone', [], ['metamask']],
  ['iphone', [{ id: 'talisman', name: 'Talisman' }], ['talisman', 'metamask']],
] as const)('All Wallets in %s, with %j installed, lists %j', async (browser, installed, listed) => {
  visitWith(browser)
  const scope = { include: ['metamask', 'talisman', 'bloom'] }
  const directory = { scope, custom: () => [], shortlist: { state: {} }, find: findBuiltIn }
  const pages = new WalletPages(directory as never, () => installed as never, vi.fn())
  pages.restart()
  await vi.waitFor(() => expect(pages.status).toBe('ready'))
  expect(pages.listings.map((listing) => listing.wallet.id)).toEqual(listed)
})
