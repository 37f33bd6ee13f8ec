import { renderToString } from 'react-dom/server'
import { createPage } from './pages/hydration/page.js'
import { connect, expect, row, SETTINGS, test } from './support/scriptedTest.ts'
import { App, hydrated, settle } from './support/test.ts'

test.use({ reducedMotion: 'no-preference' })

/** Playwright's usual browser hides them. */
const withScrollbars = test.extend({
  context: async ({ browser, launchOptions }, use) => {
    const own = await browser
      .browserType()
      .launch({ ...launchOptions, ignoreDefaultArgs: ['--hide-scrollbars'] })
    const context = await own.newContext()
    await context.newPage()
    await use(context)
    await own.close()
  },
})

test('server markup hydrates without a mismatch, and the remembered account appears afterwards', async ({
  page,
  site,
  add,
}) => {
  const markup = renderToString(createPage(({ children }) => children))
  expect(markup).toContain('Connect Wallet')
  const { url } = await site('hydration')
  await page.route(`${url}/`, async (route) => {
    const response = await route.fetch()
    await route.fulfill({
      response,
      body: (await response.text()).replace('id="root">', `id="root">${markup}`),
    })
  })
  await add({ chainId: 137 })
  const app = new App(page, url, {})
  await page.goto(url)
  await hydrated(app.button)
  await app.button.click()
  await row(app).click()
  await expect(app.button).toHaveText('0xA0...2f251e')
  await page.reload()
  await expect(app.button).toHaveText('0xA0...2f251e')
  await expect(page.locator('.network')).toHaveText('Polygon')
})

test('under a strict content security policy the button and the views are styled, with no violation', async ({
  page,
  site,
  add,
}) => {
  const policy = "default-src 'self'; img-src 'self' data:; connect-src *; require-trusted-types-for 'script'"
  const app = new App(
    page,
    (await site('app', { headers: { 'content-security-policy': policy } })).url,
    SETTINGS,
  )
  const violations: string[] = []
  await page.exposeFunction('violated', (directive) => violations.push(directive))
  await page.addInitScript(() =>
    document.addEventListener('securitypolicyviolation', (event) =>
      (window as any).violated(event.violatedDirective),
    ),
  )
  await add()
  await app.open({ themeVariables: { '--wm-accent': 'rgb(0, 90, 0)' } })
  await expect(app.button).toHaveCSS('background-color', 'rgb(0, 90, 0)')
  await connect(app)
  for (const view of [
    'Account',
    'AccountSettings',
    'SwitchAddress',
    'Networks',
    'WhatIsAWallet',
    'GetWallet',
    'AllWallets',
    'Connect',
  ]) {
    await app.call('open', { view })
    await expect(app.dialog).not.toHaveAccessibleName('Loading…')
    await expect(app.dialog.locator('.card')).toHaveCSS('background-color', 'rgb(20, 21, 25)')
    await settle(page)
  }
  expect(violations).toEqual([])
  await expect(page.locator('style')).toHaveCount(0)
})

test('opened from a Radix dialog, the modal takes clicks, scrolling and Escape for itself', async ({
  page,
  site,
}) => {
  const app = new App(page, (await site('hostDialogs')).url, {})
  await page.goto(app.url)
  await page.getByRole('button', { name: 'Open Radix' }).click()
  await page.getByRole('button', { name: 'Ethereum' }).click()
  await row(app, 'Base').hover()
  await page.mouse.wheel(0, 150)
  await expect
    .poll(() => app.dialog.locator('.screen-body').evaluate((body) => body.scrollTop))
    .toBeGreaterThan(0)
  await row(app, 'Polygon').click()
  await expect(app.dialog).toBeHidden()

  for (const dismiss of [() => page.keyboard.press('Escape'), () => page.mouse.click(5, 5)]) {
    await page.getByRole('button', { name: 'Connect Wallet' }).click()
    await expect(app.dialog).toBeVisible()
    await dismiss()
    await expect(app.dialog).toBeHidden()
    await expect(page.getByText('Radix checkout')).toBeVisible()
  }
  await page.keyboard.press('Escape')
  await expect(page.getByText('Radix checkout')).toBeHidden()
})

test('opened from a MUI dialog, the search field keeps the focus, and the opener gets it back', async ({
  page,
  site,
}) => {
  const app = new App(page, (await site('hostDialogs')).url, {})
  await page.goto(app.url)
  await page.getByRole('button', { name: 'Open MUI' }).click()
  const opener = page.getByRole('button', { name: 'Connect Wallet' })
  await opener.click()
  await app.dialog.getByRole('button', { name: /all wallets/i }).click()
  const search = app.dialog.getByLabel(/search/i).first()
  await search.click()
  await page.keyboard.type('rainbow', { delay: 40 })
  await expect(search).toHaveValue('rainbow')
  await expect(search).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(opener).toBeFocused()
  await expect(page.getByText('MUI checkout')).toBeVisible()
})

for (const overflow of ['html', 'body'])
  withScrollbars(
    `the scroll lock shifts nothing and leaves no trace, with the page's own overflow on ${overflow}`,
    async ({ app, open, page }) => {
      await open()
      await page.evaluate((owner) => {
        document.body.style.cssText = 'max-width: 700px; margin: 0 auto'
        document.querySelector<HTMLElement>(owner)!.style.overflowY = 'scroll'
        document.querySelector('main')!.style.cssText = 'position: sticky; top: 0'
        document.body.appendChild(document.createElement('div')).style.height = '4000px'
        scrollTo(0, 800)
      }, overflow)
      const measure = () =>
        page.evaluate(() => ({
          scrollY,
          header: document.querySelector('main')!.getBoundingClientRect().toJSON(),
          styles: [document.documentElement, document.body].map((element) => element.getAttribute('style')),
        }))
      const before = await measure()
      expect(await page.evaluate(() => innerWidth - document.documentElement.clientWidth)).toBeGreaterThan(0)
      for (let round = 0; round < 2; round++) {
        await app.button.click()
        await expect(app.dialog).toBeVisible()
        await page.mouse.wheel(0, 300)
        await page.keyboard.press('End')
        await settle(page)
        expect(await measure()).toEqual(before)
        await page.keyboard.press('Escape')
        await expect(app.dialog).toBeHidden()
        expect(await measure()).toEqual(before)
      }
      await page.mouse.wheel(0, 300)
      await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(800)
    },
  )

test('the dialog makes its entrance once, and not again when it gives way to a wallet’s prompt', async ({
  app,
  add,
  open,
  page,
}) => {
  const wallet = await add({ answers: { eth_requestAccounts: { hang: true } } })
  await open()
  await app.button.click()
  await expect(row(app)).toBeVisible()
  await settle(page)
  const replayed = await app.dialog.evaluateHandle((dialog) => {
    const names: string[] = []
    for (const part of dialog.querySelectorAll<HTMLElement>('.backdrop, .card'))
      part.onanimationstart = ({ target, animationName }) => target === part && names.push(animationName)
    return names
  })
  await row(app).click()
  await expect.poll(wallet.methods).toEqual(['eth_requestAccounts'])
  await settle(page)
  expect(await app.dialog.evaluate((dialog) => dialog.matches(':modal'))).toBe(false)
  expect(await replayed.jsonValue()).toEqual([])
})

test('by keyboard, the focus stays in the dialog, survives a change of view and returns to the opener', async ({
  app,
  add,
  open,
  page,
}) => {
  await add()
  await open()
  const hasFocus = () =>
    app.dialog.evaluate((dialog) => dialog.contains((dialog.getRootNode() as ShadowRoot).activeElement))
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect(app.dialog).toHaveAccessibleName('Connect Wallet')
  expect(await app.dialog.evaluate((dialog) => dialog.matches(':modal'))).toBe(true)
  for (const key of ['Shift+Tab', 'Tab'])
    for (let press = 0; press < 15; press++) {
      await page.keyboard.press(key)
      expect(await hasFocus()).toBe(true)
    }
  await row(app, 'What is a wallet?').focus()
  await page.keyboard.press('Enter')
  await expect(app.dialog).toHaveAccessibleName('What is a wallet?')
  expect(await hasFocus()).toBe(true)
  await page.keyboard.press('Tab')
  await expect(row(app, 'Back')).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(app.button).toBeFocused()

  await page.keyboard.press('Enter')
  await row(app).focus()
  await page.keyboard.press('Enter')
  await expect(app.button).toHaveText('0xA0...2f251e')
  await expect(app.button).toBeFocused()
})

test("the page's own CSS does not reach the dialog", async ({ app, open, page }) => {
  await open()
  await page.addStyleTag({
    content:
      '* { color: red !important; font-size: 40px !important; letter-spacing: 9px !important } .card { display: none }',
  })
  await app.button.click()
  const title = app.dialog.getByRole('heading')
  await expect(title).toHaveCSS('color', 'rgb(243, 244, 246)')
  await expect(title).toHaveCSS('font-size', /^16/)
})
