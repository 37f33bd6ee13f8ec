// The ways in which a page is visited. Each starts with an empty cache, and gives its measures by name.
import { setTimeout as sleep } from 'node:timers/promises'
import { addWallet, useRelay, walk } from './inPage.mjs'

const [BUTTON, WALLET, CONNECTED] = ['Connect Wallet', 'Test Wallet', 'Connected as']
const CPU_SLOWDOWN = 4
/** Lighthouse's Slow 4G. */
const SLOW_4G = { offline: false, latency: 150, downloadThroughput: 1.6e6 / 8, uploadThroughput: 750e3 / 8 }
const VISIT_MS = 120_000
const READING_MS = 2000
const PAIRING_MS = 15_000

async function visit(browser, site, steps, { hasWallet = true } = {}) {
  site.served.clear()
  const context = await browser.newContext({ locale: 'en-US', serviceWorkers: 'block' })
  const deadline = setTimeout(() => void context.close(), VISIT_MS)
  try {
    if (hasWallet) await context.addInitScript(addWallet, WALLET)
    const page = await context.newPage()
    const devtools = await context.newCDPSession(page)
    return await steps({
      page,
      devtools,
      slowCpu: () => devtools.send('Emulation.setCPUThrottlingRate', { rate: CPU_SLOWDOWN }),
      async slowNetwork() {
        await devtools.send('Network.enable')
        await devtools.send('Network.emulateNetworkConditions', SLOW_4G)
      },
      /** Until the page answers, and has fetched nothing for this long. */
      async idle(ms) {
        for (let count; count !== site.served.size; await page.evaluate(() => 0)) {
          count = site.served.size
          await sleep(ms)
        }
      },
      /** Walks from the first moment of a page, and gives the times since its navigation. */
      async timeLoad(walked, navigate = () => page.goto(site.url, { waitUntil: 'commit' })) {
        await devtools.send('Page.enable')
        const source = `(${walk.toString()})(${JSON.stringify(walked)})`
        const { identifier } = await devtools.send('Page.addScriptToEvaluateOnNewDocument', { source })
        await navigate()
        const times = await page.evaluate(() => window.walked)
        await devtools.send('Page.removeScriptToEvaluateOnNewDocument', { identifier })
        return times
      },
      async timeClick(from, to) {
        await page.evaluate(walk, [from, to])
        const [clicked, shown] = await page.evaluate(() => window.walked)
        return shown - clicked
      },
    })
  } finally {
    clearTimeout(deadline)
    await context.close()
  }
}

/** Bytes and outside requests. The browser resolves no outside name. */
export const weigh = (browser, site, hasModal) =>
  visit(browser, site, async ({ page, idle, timeLoad, timeClick }) => {
    const urls = []
    page.on('request', (request) => urls.push(request.url()))
    page.on('websocket', (socket) => urls.push(socket.url()))
    const settled = () => idle(3000).then(() => site.scriptKilobytes())
    const [shownAt] = await timeLoad([BUTTON])
    const arrived = await page.evaluate(
      (time) =>
        performance
          .getEntriesByType('resource')
          .filter(({ responseEnd }) => responseEnd <= time)
          .map(({ name }) => name),
      shownAt,
    )
    const beforeButton = site.scriptKilobytes(
      arrived.filter((url) => url.startsWith(site.url)).map((url) => new URL(url).pathname),
    )
    const whileIdle = (await settled()) - beforeButton
    const outside = urls.filter((url) => /^(http|ws)/.test(url) && !url.startsWith(site.url)).length
    if (!hasModal) return { beforeButton, outside }
    await timeClick(BUTTON, WALLET)
    return { beforeButton, whileIdle, outside, connected: await timeClick(WALLET, CONNECTED).then(settled) }
  })

export const loadThenClick = (browser, site, hasModal) =>
  visit(browser, site, async ({ devtools, slowCpu, timeLoad }) => {
    await slowCpu()
    await devtools.send('Performance.enable')
    const atButton = new Promise((resolve) =>
      devtools.on('Performance.metrics', ({ title, metrics }) => title === BUTTON && resolve(metrics)),
    )
    const [clicked, shown] = await timeLoad(hasModal ? [BUTTON, 1000, WALLET] : [BUTTON])
    const script = (await atButton).find(({ name }) => name === 'ScriptDuration').value * 1000
    return hasModal ? { script, click: shown - clicked } : { script }
  })

export const clickOnSlowNetwork = (browser, site) =>
  visit(browser, site, async ({ slowCpu, slowNetwork, timeLoad }) => {
    await slowCpu()
    await slowNetwork()
    const [clicked, shown] = await timeLoad([BUTTON, 1000, WALLET])
    return { slowClick: shown - clicked }
  })

/** A visitor with no browser wallet reads the list, and chooses `row`. A modal that shows no code gives no figure. */
export const pairOnSlowNetwork = (browser, site, relayUrl, row) =>
  visit(
    browser,
    site,
    async ({ page, slowCpu, slowNetwork, timeLoad }) => {
      await page.addInitScript(useRelay, relayUrl)
      await slowCpu()
      await slowNetwork()
      const walking = timeLoad([BUTTON, 1000, row, READING_MS, 'QR']).catch(() => undefined)
      const times = await Promise.race([walking, sleep(PAIRING_MS, undefined, { ref: false })])
      return times ? { slowPair: times[2] - times[1] } : {}
    },
    { hasWallet: false },
  )

/** For a page with no list, both times end when its button shows. */
export const connectThenReload = (browser, site, hasModal, restores = true) =>
  visit(browser, site, async ({ page, slowCpu, slowNetwork, timeLoad, idle }) => {
    await slowCpu()
    await slowNetwork()
    const times = await timeLoad(hasModal ? [BUTTON, WALLET, CONNECTED] : [BUTTON])
    const measures = { slowConnect: times.at(-1), ...(hasModal && { slowClickAtOnce: times[1] - times[0] }) }
    if (!restores) return measures
    await idle(2000)
    const [slowReload] = await timeLoad([hasModal ? CONNECTED : BUTTON], () => page.reload())
    return { ...measures, slowReload }
  })
