import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { expect, type Frame, type Locator, type Page } from '@playwright/test'
import { mayClose } from './closing.ts'
import { CRAMPED, reachFaults } from './reach.ts'
import { buildPage, PLAIN_HOST, serve } from './site.ts'
import { browserTest, devnetTest } from './workers.ts'

export { expect }

declare global {
  interface Window {
    /** The modal of `e2e/pages/app`, and every event that it has emitted. */
    modal: any
    events: any[]
    /** Its options. An init script can add code, such as callbacks, as `appCode`. */
    appSettings: any
    appCode: any
  }
}

const isOutside = ({ protocol, hostname }: URL) =>
  /^(http|ws)/.test(protocol) &&
  hostname !== PLAIN_HOST &&
  !/^(127\.0\.0\.\d+|(.+\.)?localhost)$/.test(hostname)

/** Drives `e2e/pages/app`: the three buttons, the account as JSON, and `window.modal`. */
export class App {
  readonly page: Page
  readonly url: string
  readonly #base: object

  constructor(page: Page, url: string, base: object) {
    this.page = page
    this.url = url
    this.#base = base
  }

  get dialog() {
    return this.page.locator('wallet-modal').getByRole('dialog')
  }

  /** The page's own ConnectButton, whatever it reads. */
  get button() {
    return this.page.locator('.connect')
  }

  /** Loads the page with these settings over the base ones. They hold across reloads. `adapters: []` is basic mode. */
  async open(settings = {}) {
    await this.page.addInitScript((all) => (window.appSettings = all), { ...this.#base, ...settings })
    await this.page.goto(this.url)
    await this.started()
  }

  async reload() {
    await this.page.reload()
    await this.started()
  }

  async started() {
    await this.button.waitFor()
    await this.page.evaluate(() => window.modal.ready)
  }

  /** The same app in another tab or browser context. */
  in(page: Page) {
    return new App(page, this.url, this.#base)
  }

  /** Calls a method of the modal. */
  call(method: string, ...args: unknown[]): Promise<any> {
    return this.page.evaluate(([name, values]) => window.modal[name](...values), [method, args] as const)
  }

  /** Calls a method that must fail, and gives the error's code and message, and its cause's code. */
  failure(method: string, ...args: unknown[]): Promise<any> {
    return this.page.evaluate(
      async ([name, values]) => {
        try {
          return { resolved: await window.modal[name](...values) }
        } catch ({ code, message, cause }: any) {
          return { code, message, causeCode: cause?.code }
        }
      },
      [method, args] as const,
    )
  }

  account(namespace?: string) {
    return this.call('getAccount', namespace)
  }

  eventNames(): Promise<string[]> {
    return this.page.evaluate(() => window.events.map(({ data }) => data.event))
  }
}

type Site = Awaited<ReturnType<typeof serve>>

/** The browser reuses compiled code only from the same URL, so a joined page keeps its server until the worker ends. */
const joinedSites: Record<string, Site> = {}
const NEVER_CHANGES = { 'cache-control': 'max-age=3600, immutable' }

export const fixtures = {
  /** Lists the requests beyond loopback, which the browser refuses. An uncaught error in any page fails the test. */
  outside: [
    async ({ context }, use) => {
      const refused: string[] = []
      const errors: string[] = []
      const note = (url: string) => void (isOutside(new URL(url)) && refused.push(url))
      context.on('request', (request) => note(request.url()))
      const noteSockets = (page: Page) => page.on('websocket', (socket) => note(socket.url()))
      context.on('page', noteSockets).pages().forEach(noteSockets)
      context.on('weberror', (error) => errors.push(error.error().stack || String(error.error())))
      await use(refused)
      const uncaught = [...errors]
      // A route that is still fetching when the context closes would fail this test, or the next.
      for (const routed of [context, ...context.pages()])
        await routed.unrouteAll({ behavior: 'ignoreErrors' }).catch(mayClose)
      expect(uncaught, 'uncaught errors').toEqual([])
    },
    { auto: true },
  ],
  /** Option: most of `app` is one script. A test of what is downloaded, and when, turns this off. */
  isJoined: [true, { option: true }],
  /** `await site('name')` builds and serves a folder of `e2e/pages`. Unless it is joined, the server is this test's alone. */
  site: async ({}, use) => {
    const sites: Site[] = []
    await use(async (name, options) => {
      const start = async (headers?) => serve(await buildPage(name, options), { headers, ...options })
      if (options?.isJoined)
        return (joinedSites[JSON.stringify([name, options])] ??= await start(NEVER_CHANGES))
      return (sites[sites.length] = await start())
    })
    for (const site of sites) site.close()
  },
} as any

export interface Fixtures {
  outside: string[]
  isJoined: boolean
  site(name: string, options?: Parameters<typeof serve>[1] & { isJoined?: boolean }): ReturnType<typeof serve>
  app: App
}

/** With the devnet, its test wallet in every page, and `app` on the devnet's settings. */
export const test = devnetTest.extend<Fixtures>({
  ...fixtures,
  app: async ({ page, site, devnet, isJoined }, use) =>
    use(new App(page, (await site('app', { isJoined })).url, devnet.settings)),
})

/** With no devnet and no wallet but what the test adds. */
export const bareTest = browserTest.extend<Fixtures>({
  ...fixtures,
  app: async ({ page, site, isJoined }, use) => use(new App(page, (await site('app', { isJoined })).url, {})),
})

/** A server-rendered button does nothing until the page has hydrated, which is when it adopts its styles. */
export async function hydrated(button: Locator) {
  const sheets = () => button.evaluate((node) => (node.getRootNode() as Document).adoptedStyleSheets.length)
  await button.waitFor({ timeout: 120_000 })
  await expect.poll(sheets, { timeout: 120_000 }).toBeGreaterThan(0)
}

/** Brings the finite animations of the page and of the modal to their end. */
export async function settle(page: Page | Frame) {
  await page.evaluate(async () => {
    const roots = [
      document,
      ...[...document.querySelectorAll('wallet-modal')].map((host) => host.shadowRoot!),
    ]
    for (let round = 0; round < 2; round++) {
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))
      const running = roots
        .flatMap((root) => root.getAnimations())
        .filter(({ effect }) => effect?.getTiming().iterations !== Infinity)
      for (const animation of running) animation.finish()
    }
  })
}

/** A theme changes only colours, so a second theme needs only the rules that look at them. */
export const rulesFor = (theme: string) =>
  theme === 'light' ? ['color-contrast', 'link-in-text-block'] : undefined

/** What axe finds wrong within `selector`, by all its rules or `only` some, one line for each element. */
export async function axeViolations(
  page: Page | Frame,
  selector = 'wallet-modal',
  only?: string[],
): Promise<string[]> {
  await settle(page)
  if (!(await page.evaluate(() => 'axe' in window)))
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'))
  const { violations } = await page.evaluate(
    async ([within, runOnly]) => {
      const roots = [
        document,
        ...[...document.querySelectorAll('wallet-modal')].map((host) => host.shadowRoot!),
      ]
      const rules = new CSSStyleSheet()
      rules.replaceSync(
        // The scroll lock makes axe think that a short body clips the dialog, and it then skips contrast.
        ':root:root, :root body { overflow: visible !important }' +
          // Axe reads the page over many tasks, and would catch a colour halfway if a button became enabled meanwhile.
          '*, ::before, ::after { transition: none !important; animation-duration: 0s !important }',
      )
      for (const root of roots) root.adoptedStyleSheets = [...root.adoptedStyleSheets, rules]
      const results = await (window as any).axe.run(within, {
        ...(runOnly && { runOnly }),
        iframes: false,
        resultTypes: ['violations'],
      })
      for (const root of roots)
        root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== rules)
      return results
    },
    [selector, only] as const,
  )
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 160)}`))
}

/** With `SCREENSHOTS=<folder>`, saves the page: in the light theme as on a phone, and in the dark as on a desktop. */
export async function saveScreenshot(page: Page, name: string, theme: string) {
  if (!process.env.SCREENSHOTS) return
  await page.setViewportSize({ width: theme === 'light' ? 360 : 520, height: 740 })
  // The wallet's signer is hidden, so it draws no frames to wait for.
  for (const frame of page.frames()) if (!frame.url().includes('/signer?')) await settle(frame)
  await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${theme}.png`, scale: 'css' })
}

/**
 * Checks the modal's current view: that the focus has not been dropped, that axe finds nothing in either theme, and
 * that all of it is within reach in a cramped window.
 */
export async function inspectView(view: Page | Frame, name: string) {
  const page = 'page' in view ? view.page() : view
  const size = page.viewportSize()!
  const mode = await view.evaluate(() => window.modal.getOptions().themeMode)
  const setMode = (themeMode) =>
    view.evaluate((value) => window.modal.updateOptions({ themeMode: value }), themeMode)
  await settle(view)
  const isFocusDropped = () =>
    !window.modal.getOptions().enableEmbedded && document.activeElement === document.body
  expect.soft(await view.evaluate(isFocusDropped), `${name} dropped the focus`).toBe(false)

  for (const theme of ['dark', 'light']) {
    await setMode(theme)
    expect.soft(await axeViolations(view, 'wallet-modal', rulesFor(theme)), `${name}, ${theme}`).toEqual([])
    await saveScreenshot(page, name, theme)
  }
  await page.setViewportSize(CRAMPED)
  await settle(view)
  expect.soft(await reachFaults(view, 'wallet-modal .card'), `${name}, cramped`).toEqual([])
  await page.setViewportSize(size)
  await setMode(mode)
}
