// Every other spec relies on this: a test finds no storage, script or route of the one that had the tab before it.
import type { Frame, Page } from '@playwright/test'
import { KeptTab } from './support/KeptTab.ts'
import { expect, bareTest as test } from './support/test.ts'

/** The page and a frame from another site, whose storage is partitioned. */
async function visit(page: Page, url: string) {
  await page.goto(url)
  await page.evaluate(
    (src) =>
      new Promise((onload) =>
        document.body.append(Object.assign(document.createElement('iframe'), { src, onload })),
      ),
    url.replace('127.0.0.1', 'localhost'),
  )
  return page.frames()
}

const tracesIn = (frame: Frame) =>
  frame.evaluate(async () => ({
    local: localStorage.length,
    session: sessionStorage.length,
    databases: (await indexedDB.databases()).length,
    cookie: document.cookie,
    name: window.name,
    globals: ['early', 'exposed'].filter((name) => name in window),
  }))

test('an emptied tab has no storage, script, route, listener, history or other tab', async ({
  browser,
  site,
}) => {
  const { url } = await site('bare')
  const tab = await KeptTab.open(browser)
  const { context, page } = tab
  const viewport = page.viewportSize()
  const heard: string[] = []
  await context.addInitScript('window.early = true')
  await page.exposeFunction('exposed', () => {})
  await context.route('**/*', (route) => (heard.push('route'), route.continue()))
  page.on('request', () => heard.push('request'))
  await page.setViewportSize({ width: 300, height: 300 })
  await (await context.newPage()).goto(url)
  for (const frame of await visit(page, url)) {
    await frame.evaluate(() => {
      window.name = localStorage.note = sessionStorage.note = 'value'
      document.cookie = 'key=value; SameSite=None; Secure; Partitioned'
      return new Promise((onsuccess) => Object.assign(indexedDB.open('base'), { onsuccess }))
    })
    expect(await tracesIn(frame)).toEqual({
      local: 1,
      session: 1,
      databases: 1,
      cookie: 'key=value',
      name: 'value',
      globals: ['early', 'exposed'],
    })
  }

  await tab.empty()
  heard.length = 0
  expect([context.pages(), page.viewportSize(), await page.goBack()]).toEqual([[page], viewport, null])
  const nothing = { local: 0, session: 0, databases: 0, cookie: '', name: '', globals: [] }
  expect(await Promise.all((await visit(page, url)).map(tracesIn))).toEqual([nothing, nothing])
  expect(heard).toEqual([])

  await page.clock.setFixedTime(0)
  await tab.empty()
  expect([tab.isSpent, page.isClosed()]).toEqual([true, true])
})

test('the requests and sockets of a kept page that aim beyond loopback are listed', async ({
  page,
  site,
  outside,
}) => {
  await page.goto((await site('bare')).url)
  // The browser resolves no such name, so nothing leaves it.
  await page.evaluate(async () => {
    await fetch('http://outside.invalid/').catch(() => undefined)
    await new Promise((onclose) => Object.assign(new WebSocket('ws://outside.invalid/'), { onclose }))
  })
  await expect.poll(() => outside).toEqual(['http://outside.invalid/', 'ws://outside.invalid/'])
})
