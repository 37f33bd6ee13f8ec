import type { Page } from '@playwright/test'
import { visitGrowthPage } from './support/growth.ts'
import { PAGE_ROWS, serveLongLists } from './support/longLists.ts'
import { axeViolations, bareTest, expect, settle } from './support/test.ts'

const SIZES = { wallets: 240, tokens: 200, rows: 6 * PAGE_ROWS }
const MAX_ELEMENTS = 500
const POLL_MS = 30_000
const ATTENTION_MS = 180_000

const test = bareTest.extend<{
  lists: Awaited<ReturnType<typeof serveLongLists>>
  visit(): ReturnType<typeof visitGrowthPage>
}>({
  lists: async ({}, use) => {
    const lists = await serveLongLists(SIZES)
    await use(lists)
    lists.close()
  },
  visit: ({ page, site, lists }, use) =>
    use(async () => visitGrowthPage(page, (await site('growth')).url, lists.settings)),
})

// The browser counts nodes and listeners for a whole process.
test.use({ needsNewTab: true })

const inModal = (page: Page, selector: string) => page.locator('wallet-modal').locator(selector)
const openTab = (page: Page, name: string) => page.getByRole('tab', { name }).click()

test('a long list keeps the DOM small, and every item can be reached', async ({ page, visit }) => {
  const { drive, connect, mostElements } = await visit()
  async function expectWindowed(selector: string, first: RegExp, last: RegExp) {
    const items = inModal(page, selector)
    await expect(items.first()).toContainText(first)
    await drive('loadPages')
    // The heights of rows that were never drawn are estimates, so the end can move.
    await expect(async () => {
      await drive('jump', 1)
      await expect(items.filter({ hasText: last })).toBeInViewport({ timeout: 200 })
    }).toPass()
    await drive('jump', 0.5)
    await expect(async () =>
      expect(items.nth((await items.count()) >> 1)).toBeInViewport({ timeout: 200 }),
    ).toPass()
    await drive('jump', 0)
    await expect(items.first()).toContainText(first)
    expect(await mostElements(), selector).toBeLessThan(MAX_ELEMENTS)
  }

  await drive('open', 'AllWallets')
  await expectWindowed('li', /Amber 0/, / 239$/)
  await drive('jump', 0.5)
  await expect(inModal(page, 'li').first()).toHaveAttribute('aria-setsize', '240')
  expect(await axeViolations(page)).toEqual([])
  await drive('close')

  await connect()
  await drive('open', 'Account')
  await expectWindowed('.row', /Ether/, /T199/)
  await openTab(page, 'NFTs')
  await expectWindowed('.gallery button', /Amber 0/, / 149$/)
  await openTab(page, 'Activity')
  await expectWindowed('.row', /T0/, /T149/)
  await drive('open', 'SwapSelectToken')
  await expectWindowed('.row', /Ether/, /T199/)
  await drive('jump', 1)
  await page.getByRole('searchbox').fill('t17')
  await expect(inModal(page, '.row')).toHaveCount(11)
})

test('rows hold still as the list scrolls, and the keyboard keeps its place', async ({ page, visit }) => {
  const { drive, connect } = await visit()
  await connect()
  await drive('open', 'Transactions')
  await drive('loadPages')
  // Not every browser makes up for content that shifts.
  await inModal(page, '.screen-body').evaluate((body) => (body.style.overflowAnchor = 'none'))
  await settle(page)
  const rowOf = (at: number) => inModal(page, '.row').filter({ hasText: new RegExp(`T${at}\\D`) })
  for (const direction of [1, 1, 1, 1, 1, 1, -1, -1, -1]) {
    const row = await inModal(page, '.screen-body').evaluateHandle((body) =>
      [...body.querySelectorAll('.row')].find((one) => one.getBoundingClientRect().top > innerHeight / 2)!,
    )
    const before = (await row.boundingBox())!.y
    await drive('scroll', direction * 100, 4)
    await expect(inModal(page, '.row').last()).not.toBeInViewport()
    await settle(page)
    expect(before - (await row.boundingBox())!.y).toBeCloseTo(direction * 400, 0)
  }

  await drive('jump', 0)
  await rowOf(0).focus()
  for (let at = 1; at <= 30; at++) {
    await rowOf(at).waitFor()
    await page.keyboard.press('Tab')
  }
  await expect(rowOf(30)).toBeFocused()
  await drive('jump', 1)
  await expect(rowOf(30)).not.toBeAttached()
  await expect(inModal(page, ':focus')).toContainText('T149')
})

test('opening and closing, and creating and disposing, leave no listeners or nodes behind', async ({
  visit,
}) => {
  const { drive, connect, held } = await visit()
  await connect()
  const views = ['Connect', 'AllWallets', 'Transactions', 'SwapSelectToken', 'Account']
  async function cycle(rounds: number) {
    await drive('openAndClose', rounds * views.length, views)
    await drive('createAndDispose', rounds * 2)
    return held()
  }
  const before = await cycle(1)
  expect(await cycle(2)).toEqual(before)
})

test('a hidden tab, or a closed modal that is left alone, does not poll', async ({ page, visit, lists }) => {
  await page.clock.install()
  const { drive, connect } = await visit()
  const setHidden = (value: boolean) =>
    page.evaluate((isHidden) => {
      Object.defineProperty(document, 'hidden', { value: isHidden, configurable: true })
      document.dispatchEvent(new Event('visibilitychange'))
    }, value)
  async function askedInTime() {
    lists.requests.length = 0
    await page.clock.fastForward(2 * POLL_MS)
    await settle(page)
    // A request that a timer began has arrived by the time that a later one is answered.
    await page.evaluate((url) => fetch(`${url}/last`), lists.settings.services.url)
    return lists.requests.filter((route) => route !== 'last')
  }
  const expectPolling = async () => {
    lists.requests.length = 0
    await expect(async () => {
      await page.clock.fastForward(2 * POLL_MS)
      await settle(page)
      expect(lists.requests).toEqual(expect.arrayContaining(['node', 'balance', 'history']))
    }).toPass()
  }
  // What was under way may still arrive, and nothing after it.
  const expectQuiet = async () => {
    await expect.poll(askedInTime).toEqual([])
    for (let round = 0; round < 3; round++) expect(await askedInTime()).toEqual([])
  }

  await connect()
  await drive('open', 'Account')
  await openTab(page, 'Activity')
  await expectPolling()
  await setHidden(true)
  await expectQuiet()
  await setHidden(false)
  await expectPolling()
  await drive('close')
  await page.clock.fastForward(ATTENTION_MS)
  await expectQuiet()
})

test('a balance change renders only what shows it', async ({ page, visit, lists }) => {
  await page.clock.install()
  const { drive, connect } = await visit()
  await connect()
  await drive('open', 'Account')
  await expect(page.getByText('Balance 200')).toBeVisible()
  await expect(page.getByRole('tab')).toHaveCount(3)

  // React gives an element a new props object whenever the component that draws it renders.
  async function renderedBy(change: () => void, shown: string[]) {
    const compare = await page.evaluateHandle(() => {
      const propsOf = (element) =>
        element[Object.keys(element).find((key) => key.startsWith('__reactProps'))!]
      const watched = [document, document.querySelector('wallet-modal')!.shadowRoot!].flatMap((root) => [
        ...root.querySelectorAll(
          'main > *, .screen, .profile, .balance, .total, .row, .logo, .button, [role=tab]',
        ),
      ])
      const before = watched.map(propsOf)
      return () =>
        watched
          .filter((element, at) => propsOf(element) !== before[at])
          .map(
            (element) =>
              element.querySelector('.row-text bdi')?.textContent ??
              element.classList[0] ??
              element.textContent,
          )
    })
    change()
    await page.clock.fastForward(2 * POLL_MS)
    for (const text of shown) await expect(page.getByText(text)).toBeVisible()
    return compare.evaluate((rendered) => rendered())
  }

  const afterToken = await renderedBy(() => lists.setQuantity(2, 199), ['199.000 T2'])
  expect(afterToken).toEqual(['total', 'Cedar 2', 'logo'])
  const afterCoin = await renderedBy(() => lists.setQuantity(0, 300), ['Balance 300', '$600.00'])
  expect(afterCoin).toEqual(['wm-button', 'Balance 300', 'balance', 'total', 'Ether', 'logo'])
})
