import { writeFileSync } from 'node:fs'
import type { Locator, Page } from '@playwright/test'
import { inRoot } from '../scripts/lib/paths.mjs'
import { expect, test } from './support/playground.ts'
import { settle } from './support/test.ts'

// `npm test` only walks to what the docs show. `npm run pictures` also retakes it.
const isRetaking = () => test.info().config.updateSnapshots === 'all'

const GAP = 40

test.use({
  viewport: { width: 1440, height: 900 },
  deviceScaleFactor: ({}, use) => use(isRetaking() ? 1.5 : 1),
})

async function shoot(subject: Page | Locator) {
  const page = 'page' in subject ? subject.page() : subject
  if (!isRetaking()) return ''
  await page.mouse.move(0, 0)
  await settle(page)
  return (await subject.screenshot({ omitBackground: true })).toString('base64')
}

/** Sets pictures side by side and saves them as WebP, which the browser can encode. */
async function save(page: Page, name: string, pictures: string[]) {
  if (!isRetaking()) return
  const url = await page.evaluate(
    async ([sources, gap]) => {
      const images = sources.map((png) => Object.assign(new Image(), { src: `data:image/png;base64,${png}` }))
      await Promise.all(images.map((image) => image.decode()))
      const canvas = Object.assign(document.createElement('canvas'), {
        width: images.reduce((sum, { width }) => sum + width + gap, -gap),
        height: Math.max(...images.map(({ height }) => height)),
      })
      let left = 0
      for (const image of images) {
        canvas.getContext('2d')!.drawImage(image, left, Math.round((canvas.height - image.height) / 2))
        left += image.width + gap
      }
      return canvas.toDataURL('image/webp', 0.85)
    },
    [pictures, GAP] as const,
  )
  writeFileSync(inRoot(`docs/images/${name}.webp`), url.split(',')[1], 'base64')
}

test('the playground shows the views of the docs, and the editor and the log beside them', async ({
  page,
  playgroundUrl,
}) => {
  const modal = page.locator('wallet-modal')
  const button = (name) => modal.getByRole('button', { name, exact: true })
  const view = async (theme: string, sign: Locator) => {
    await page.getByRole('radio', { name: theme, exact: true }).check()
    await expect(sign).toBeInViewport()
    // The card alone: nothing behind its corners, and its outline within the picture.
    const bare = await page.addStyleTag({
      content: ':root { color-scheme: normal !important } body, .canvas { background: none !important }',
    })
    const card = modal.locator('.card')
    await card.evaluate(({ style }) => (style.boxShadow = 'inset 0 0 0 1px var(--border)'))
    const picture = await shoot(card)
    await card.evaluate(({ style }) => (style.boxShadow = ''))
    await bare.evaluate((style: Element) => style.remove())
    return picture
  }

  await page.goto(playgroundUrl)
  await expect(button('Continue with Google')).toBeVisible()
  const wallets = await view('Dark', button('MetaMask'))
  await button('MetaMask').click()
  const pairing = await view('Light', modal.getByRole('img', { name: 'QR code' }))
  await page.getByRole('button', { name: 'Hide Phone wallet' }).click()
  await button('Back').click()
  await button('Test Wallet').click()
  await page.getByRole('button', { name: 'Approve' }).click()
  const account = await view('Dark', button('Test USD Coin'))
  await button('Send').click()
  await modal.getByRole('textbox', { name: /^Amount/ }).fill('0.1')
  const send = await view('Light', modal.getByRole('textbox', { name: /^Amount/ }))
  await button('Back').click()
  await button('Buy').click()
  await modal.getByLabel('You pay').fill('100')
  const buy = await view('Light', modal.getByText('Test checkout'))
  await button('Back').click()
  await button('Swap').click()
  await button(/^Token to receive/).click()
  await button('Test USD Coin').click()
  await modal.getByLabel('You pay').fill('0.5')
  const swap = await view('Light', modal.getByText('Minimum received'))
  await save(page, 'modal', [wallets, pairing, account, swap])
  await save(page, 'connect', [wallets, account])
  await save(page, 'pairing', [pairing])
  await save(page, 'payments', [send, swap, buy])

  await button('Back').click()
  await page.getByRole('button', { name: 'Ocean' }).click()
  for (const part of [
    page.locator('.monaco-editor').getByText('--wm-radius'),
    page.locator('.log-row').first(),
    button('Test USD Coin'),
  ])
    await expect(part).toBeInViewport()
  await save(page, 'playground', [await shoot(page)])

  const ocean = [await view('Dark', button('Test USD Coin')), await view('Light', button('Test USD Coin'))]
  await save(page, 'themes', [account, ...ocean])
  await page.locator('summary', { hasText: 'Connecting' }).click()
  await page.getByRole('radio', { name: 'Required' }).check()
  await save(page, 'sign-in', [await view('Light', button('Sign'))])
})
