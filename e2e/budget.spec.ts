import type { Route } from '@playwright/test'
import { saveData } from './support/saveData.ts'
import { addWallet } from './support/scriptedWallet.ts'
import { expect, bareTest as test } from './support/test.ts'

/**
 * Gzipped kB of JavaScript over the same page with React alone. docs/performance.md has what was measured.
 * These are never ratcheted down: the room under them is for libraries and plain code.
 */
const BUDGET = { beforeButton: 35, listShowing: 60, connected: 100 }

/** Text that only each optional part holds. */
const OPTIONAL_PARTS = {
  views: 'What is a wallet?',
  solana: 'solana:signMessage',
  pairing: 'irn_subscribe',
  sending: 'eth_sendTransaction',
  names: 'reverseWithGateways',
  german: 'Wallet verbinden',
}

// These are about a first visit.
test.use({ needsNewTab: true })

test('a page with the button stays within its byte budgets, and contacts only its own networks', async ({
  page,
  context,
  site,
  outside,
}) => {
  const bare = await site('bare')
  await page.goto(bare.url, { waitUntil: 'networkidle' })
  const ours = await site('minimal')
  const measure = async (moment: keyof typeof BUDGET) => {
    // Whatever the moment sets off has to arrive before it is weighed.
    for (let count = -1; count !== ours.served.size; await page.waitForTimeout(1000)) count = ours.served.size
    const added = (ours.gzippedScriptBytes() - bare.gzippedScriptBytes()) / 1000
    console.log(`${moment}: ${added.toFixed(1)} kB`)
    expect.soft(added, moment).toBeLessThanOrEqual(BUDGET[moment])
  }
  const loadedParts = () =>
    Object.keys(OPTIONAL_PARTS).filter((part) => ours.scriptText().includes(OPTIONAL_PARTS[part]))

  await addWallet(context, page)
  await saveData(context)
  await page.goto(ours.url)
  await measure('beforeButton')
  expect(outside).toEqual([])
  expect(loadedParts()).toEqual([])

  await page.getByRole('button', { name: 'Connect Wallet' }).click()
  await page.getByRole('button', { name: 'Alpha' }).waitFor()
  await measure('listShowing')
  expect(outside).toEqual([])
  expect(loadedParts()).toEqual(['views'])

  await page.getByRole('button', { name: 'Alpha' }).click()
  await page.getByRole('button', { name: '0xA0...2f251e' }).waitFor()
  await expect.poll(loadedParts).toEqual(['views', 'names'])
  await measure('connected')
  expect(new Set(outside)).toEqual(new Set(['https://ethereum.reth.rs/rpc']))
})

test('the first view is fetched while the page is idle, and connecting while the list is read', async ({
  page,
  context,
  site,
  outside,
}) => {
  await addWallet(context, page)
  const ours = await site('minimal')
  const has = (text: string) => ours.scriptText().includes(text)
  await page.goto(ours.url)
  await page.locator('wallet-modal .theme').waitFor({ state: 'attached' })
  expect([has(OPTIONAL_PARTS.views), has('eth_requestAccounts'), outside]).toEqual([true, false, []])
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect(await page.evaluate(() => document.activeElement === document.body)).toBe(true)

  await page.getByRole('button', { name: 'Connect Wallet' }).press('Enter')
  await expect.poll(() => has('eth_requestAccounts')).toBe(true)
  expect([has(OPTIONAL_PARTS.pairing), outside]).toEqual([false, []])
})

for (const [locale, label] of [
  ['en-US', 'Connect Wallet'],
  ['de-DE', 'Wallet verbinden'],
])
  test.describe(locale, () => {
    test.use({ locale })

    test('the wallet list takes one round trip, and so does connecting', async ({ page, context, site }) => {
      await addWallet(context, page)
      await saveData(context)
      await page.goto((await site('minimal')).url)
      await page.getByRole('button', { name: label }).waitFor()
      const held: Route[] = []
      await page.route('**/*.js', (route) => void held.push(route))
      /** Answers the requests that the click set off, and none that follow from those answers. */
      const clickForOneTrip = async (name: string) => {
        await page.getByRole('button', { name }).click()
        await expect.poll(() => held.length).toBeGreaterThan(0)
        for (let count = -1; count !== held.length; await page.waitForTimeout(1000)) count = held.length
        await Promise.all(held.splice(0).map((route) => route.continue()))
      }

      await clickForOneTrip(label)
      await expect(
        page.getByRole('dialog', { name: label }).getByRole('button', { name: 'MetaMask' }),
      ).toBeVisible()
      await clickForOneTrip('Alpha')
      await expect(page.getByRole('button', { name: '0xA0...2f251e' })).toBeVisible()
    })
  })
