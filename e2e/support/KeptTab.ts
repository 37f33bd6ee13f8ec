import type { Browser, BrowserContext, BrowserContextOptions, CDPSession, Page } from '@playwright/test'

/** What these add can be taken away again. */
const UNDONE = ['addInitScript', 'exposeBinding', 'exposeFunction', 'route']

/** What these change stays, so a test that calls one is the tab's last. So is a test that sets the clock. */
const LASTING = [
  'addLocatorHandler',
  'clearPermissions',
  'close',
  'emulateMedia',
  'grantPermissions',
  'newCDPSession',
  'routeFromHAR',
  'routeWebSocket',
  'setDefaultNavigationTimeout',
  'setDefaultTimeout',
  'setExtraHTTPHeaders',
  'setGeolocation',
  'setOffline',
]
const CLOCK = ['fastForward', 'install', 'pauseAt', 'resume', 'runFor', 'setFixedTime', 'setSystemTime']

function watch(target: object, names: string[], onCall: (result: Promise<any>) => void) {
  for (const name of names.filter((method) => method in target)) {
    const original = target[name].bind(target)
    target[name] = (...args) => {
      const result = original(...args)
      onCall(result)
      return result
    }
  }
}

/**
 * A browser context with one page, which is emptied between tests. Its process lives on, and so compiles each script
 * once. Playwright's own `reuseContext` gains little here, and leaves the storage of cross-site frames behind.
 */
export class KeptTab {
  /** It cannot serve another test. */
  isSpent = false
  readonly context: BrowserContext
  readonly page: Page
  readonly #devtools: CDPSession
  readonly #viewport: { width: number; height: number }
  readonly #ownListeners: Set<unknown>
  readonly #added: Promise<{ dispose(): Promise<void> }>[] = []

  /** Playwright fills in the options of the test that is running. */
  static async open(browser: Browser, options?: BrowserContextOptions) {
    const page = await (await browser.newContext(options)).newPage()
    return new KeptTab(page, await page.context().newCDPSession(page))
  }

  private constructor(page: Page, devtools: CDPSession) {
    this.page = page
    this.context = page.context()
    this.#devtools = devtools
    this.#viewport = page.viewportSize()!
    this.#ownListeners = new Set(this.#listeners().map(({ listener }) => listener))
    const spend = () => void (this.isSpent = true)
    watch(this.context.clock, CLOCK, spend)
    for (const target of [page, this.context]) {
      watch(target, LASTING, spend)
      watch(target, UNDONE, (added) => this.#added.push(added))
    }
  }

  /** Takes away what the last test added and stored. The HTTP cache stays, and so does a key that is held down. */
  async empty() {
    const { context, page } = this
    const listeners = this.#listeners().filter(({ listener }) => !this.#ownListeners.has(listener))
    // A test that waits for the end has something to clean up then.
    this.isSpent ||= listeners.some(({ event }) => event === 'close')
    if (this.isSpent) return this.stop()
    for (const { emitter, event, listener } of listeners) emitter.off(event, listener)
    for (const other of context.pages()) if (other !== page) await other.close()
    for (const added of this.#added.splice(0)) await (await added).dispose()
    await page.goto('about:blank')
    await page.evaluate(() => (window.name = ''))
    await page.mouse.move(-1, -1)
    await page.setViewportSize(this.#viewport)
    await this.#devtools.send('Page.resetNavigationHistory')
    // What is no origin stands for all of them, in every partition.
    await this.#devtools.send('Storage.clearDataForOrigin', { origin: '*', storageTypes: 'all' })
  }

  stop() {
    return this.context.close()
  }

  #listeners() {
    return [this.page, this.context].flatMap((emitter: any) =>
      emitter
        .eventNames()
        .flatMap((event) => emitter.listeners(event).map((listener) => ({ emitter, event, listener }))),
    )
  }
}
