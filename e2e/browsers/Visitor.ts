import { expect } from '@playwright/test'
import type { WebDriver } from './WebDriver.ts'

const [CONTROL, META] = ['\uE009', '\uE03D']

/** Elements that match `selector` in the page or in any shadow root, and whose label or text holds `name`. */
interface Target {
  selector: string
  name?: string
}

/** Runs in the page. It gives the last target that a person could use now, or else what is in the way. */
async function findUsable({ selector, name = '' }: Target) {
  const everyElement = (root): HTMLElement[] =>
    [...root.querySelectorAll('*')].flatMap((node) => [
      node,
      ...(node.shadowRoot ? everyElement(node.shadowRoot) : []),
    ])
  const nameOf = (node) => node.ariaLabel ?? node.labels?.[0]?.textContent ?? node.textContent
  const all = everyElement(document)
  const element = all.findLast(
    (node) => node.matches(selector) && nameOf(node).includes(name) && node.getClientRects().length > 0,
  )
  if (!element)
    return `missing among: ${all
      .filter((node) => node.matches(selector))
      .map(nameOf)
      .join(' | ')}`
  if (element.matches(':disabled')) return 'disabled'
  const root = element.getRootNode() as Document
  // The dialog is centred, so all of it may move when a placeholder gives way, and a click aimed before then misses.
  if (root.querySelector('.skeleton')) return 'loading'
  element.scrollIntoView({ block: 'nearest' })
  const before = JSON.stringify(element.getBoundingClientRect())
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))
  const box = element.getBoundingClientRect()
  const isFinite = ({ effect }: Animation) => effect!.getTiming().iterations !== Infinity
  if (!element.isConnected || JSON.stringify(box) !== before || root.getAnimations().some(isFinite))
    return 'moving'
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round)
  return element.contains(root.elementFromPoint(x, y)) ? { element, x, y } : 'covered'
}

/** Runs in the page. */
function readPage() {
  const textOf = (root): string =>
    root.textContent +
    [...root.querySelectorAll('*')].map((node) => (node.shadowRoot ? textOf(node.shadowRoot) : '')).join('')
  return document.body ? textOf(document.documentElement) : ''
}

/** A person at a browser that Playwright cannot drive. Every click and key is the browser's own input, sent once. */
export class Visitor {
  readonly #driver: WebDriver
  readonly #window: string

  static async at(driver: WebDriver) {
    await driver.send('resize', { width: 800, height: 860 })
    return new Visitor(driver, (await driver.send('windows'))[0])
  }

  private constructor(driver: WebDriver, window: string) {
    this.#driver = driver
    this.#window = window
  }

  async goto(url: string) {
    await this.#driver.send('navigate', { url })
  }

  async reload() {
    await this.#driver.send('refresh')
  }

  /** Runs a function in the page, and awaits its result. */
  evaluate(inPage: (...args: any[]) => unknown, ...args: unknown[]): Promise<any> {
    return this.#driver.send('run', { script: `return (${String(inPage)})(...arguments)`, args })
  }

  async sees(text: string) {
    await expect.poll(() => this.evaluate(readPage)).toContain(text)
  }

  /** Waits until the target is there, enabled, at rest and uncovered, and nothing beside it is loading. */
  async find(target: Target): Promise<{ element: object; x: number; y: number }> {
    let found
    const look = async () =>
      typeof (found = await this.evaluate(findUsable, target)) === 'string' ? found : 'usable'
    await expect
      .poll(look, { message: JSON.stringify(target), intervals: [50], timeout: 30_000 })
      .toBe('usable')
    return found
  }

  async click(name: string, selector = 'button') {
    const { x, y } = await this.find({ selector, name })
    const actions = [
      { type: 'pointerMove', x, y, duration: 0 },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ]
    await this.#act('pointer', actions)
  }

  /** Types into whatever has the focus. */
  async type(text: string) {
    const actions = Array.from(text).flatMap((value) => [
      { type: 'keyDown', value },
      { type: 'keyUp', value },
    ])
    await this.#act('key', actions)
  }

  /** Presses a key together with Control, or with Command on a Mac. */
  async shortcut(key: string) {
    const keys = [process.platform === 'darwin' ? META : CONTROL, key]
    await this.#act('key', [
      ...keys.map((value) => ({ type: 'keyDown', value })),
      ...keys.toReversed().map((value) => ({ type: 'keyUp', value })),
    ])
  }

  /** Replaces what a field holds. */
  async fill(label: string, text: string) {
    await this.click(label, 'input, textarea')
    await this.shortcut('a')
    await this.type(text)
  }

  async screenshot() {
    // Without compositing, WebKit takes the picture at its next paint, which never comes in a page at rest.
    const flicker = { id: 'flicker', duration: 100, iterations: 1e6 }
    await this.evaluate((timing) => void document.body.animate({ opacity: [1, 0.99] }, timing), flicker)
    const picture = await this.#driver.send('screenshot')
    await this.evaluate(
      ({ id }) =>
        document.body
          .getAnimations()
          .find((one) => one.id === id)!
          .cancel(),
      flicker,
    )
    return Buffer.from(picture, 'base64')
  }

  /** Does `steps` in the visible frame. */
  async inFrame(steps: () => Promise<unknown>) {
    await this.#driver.send('toFrame', { id: (await this.find({ selector: 'iframe' })).element })
    await steps()
    await this.#driver.send('toFrame', { id: null })
  }

  /** Opens `url` in another window, does `steps` there and closes it. */
  async inNewWindow(url: string, steps: () => Promise<unknown>) {
    const { handle } = await this.#driver.send('newWindow', { type: 'window' })
    await this.#within(handle, async () => {
      await this.goto(url)
      await steps()
      await this.#driver.send('closeWindow')
    })
  }

  /** Does `steps` in the popup that the page has opened, which must then close by itself. */
  async inPopup(steps: () => Promise<unknown>) {
    const others = async () =>
      (await this.#driver.send('windows')).filter((handle) => handle !== this.#window)
    await expect.poll(others, 'a popup opens').toHaveLength(1)
    await this.#within((await others())[0], steps)
    await expect.poll(others, 'the popup closes').toEqual([])
  }

  /** A click or key can remove its own window or frame before the driver has finished with it. */
  async #act(type: 'pointer' | 'key', actions: object[]) {
    await this.#driver.send('act', { actions: [{ type, id: type, actions }] }).catch((error) => {
      if (!/no such (window|frame)/.test(error.message)) throw error
    })
  }

  async #within(handle: string, steps: () => Promise<unknown>) {
    await this.#driver.send('toWindow', { handle })
    await steps()
    await this.#driver.send('toWindow', { handle: this.#window })
  }
}
