import { AsyncLocalStorage } from 'node:async_hooks'
import { setMaxListeners } from 'node:events'
import { onTestFinished, vi } from 'vitest'
import { createWalletModal } from 'wallet-modal'

/** Something on its way between a tab and a wallet, or between two tabs. */
export interface Message {
  name: string
  /** `isRefused` matters only to a prompt. */
  arrive(isRefused?: boolean): void
  canBeLost?: boolean
}

// It reads each balance every 3 s, which no model asks about, and which would take most of their time.
vi.mock('../../../kit/modal/src/balances/AccountWatch.ts', () => ({ accountWatch() {} }))

const currentWindow = new AsyncLocalStorage<object>()

const sources = import.meta.glob('../../../kit/modal/src/**/*.ts')
const NOT_LOADED =
  /src\/(ui|react|vue|element|wagmi|features|connectors|integrations|chains\/solana\/mobile|exports|wiring(?!\/(accountDetails|tracking)))\//

/**
 * The first `import()` of a URL takes real time, which would make a seed play out differently from run to run. A glob
 * gives the URLs that the kit's own imports have, and those then settle without leaving the event loop's turn.
 */
export async function loadLazyCode(unused?: RegExp) {
  const used = Object.entries(sources).filter(([path]) => !NOT_LOADED.test(path) && !unused?.test(path))
  await Promise.all(used.map(([, load]) => load()))
}

/** Gives each tab's code its own `window`, and all of them one fake clock. */
export function stubGlobals() {
  setMaxListeners(0)
  vi.useFakeTimers({
    toFake: ['setTimeout', 'clearTimeout', 'setInterval', 'clearInterval', 'Date', 'performance'],
  })
  const fakeTimeout = setTimeout
  vi.stubGlobal('setTimeout', (run, ms) => {
    const own = currentWindow.getStore()!
    return fakeTimeout(() => currentWindow.run(own, run), ms)
  })
  vi.stubGlobal('location', new URL('http://localhost/'))
  vi.stubGlobal('document', new EventTarget())
  Object.defineProperty(globalThis, 'window', { configurable: true, get: () => currentWindow.getStore() })
  onTestFinished(() => {
    vi.unstubAllGlobals()
    vi.useRealTimers()
    Reflect.deleteProperty(globalThis, 'window')
  })
}

/** Lets all code run that waits for no message and no timer. */
export const idle = () => new Promise(setImmediate)

/** Tabs that share their storage and their wallets. Nothing travels between them until the test lets it arrive. */
export class Browser {
  readonly inFlight: Message[] = []
  readonly tabs: Tab[] = []
  readonly stored = new Map<string, string>()
  wallets: { install(window): void }[] = []
  options: any

  openTab() {
    const tab = new Tab(this)
    this.tabs.push(tab)
    tab.reload()
    return tab
  }

  /** A request to a wallet. It travels there, `answer` runs, and the result travels back. */
  ask(name: string, answer: () => unknown, refusal?: () => unknown): Promise<any> {
    return new Promise((resolve, reject) => {
      const arrive = (isRefused = false) => {
        let deliver
        try {
          if (isRefused && refusal) throw refusal()
          const result = answer()
          deliver = () => resolve(result)
        } catch (error) {
          deliver = () => reject(error)
        }
        this.inFlight.push({ name: `answer to ${name}`, arrive: deliver, canBeLost: true })
      }
      this.inFlight.push({ name, arrive, canBeLost: true })
    })
  }

  take(message: Message) {
    this.inFlight.splice(this.inFlight.indexOf(message), 1)
    return message
  }

  /** Delivers in order whatever is on its way, and whatever follows from that, but for what `holds` keeps back. */
  async deliverAll(holds: (message: Message) => boolean = () => false) {
    for (let rounds = 0; rounds < 100; rounds++) {
      await idle()
      const due = this.inFlight.filter((message) => !holds(message))
      if (due.length === 0) return
      for (const message of due) this.take(message).arrive()
    }
    throw new Error(`The messages never end: ${this.inFlight.map(({ name }) => name).join(', ')}`)
  }

  close() {
    for (const tab of this.tabs) tab.run((modal) => modal.dispose())
    vi.clearAllTimers()
  }
}

export class Tab {
  modal!: ReturnType<typeof createWalletModal>
  window: any
  readonly #browser: Browser

  constructor(browser: Browser) {
    this.#browser = browser
  }

  run<T>(action: (modal: Tab['modal']) => T): T {
    return currentWindow.run(this.window, () => action(this.modal))
  }

  reload() {
    if (this.modal) this.run((modal) => modal.dispose())
    const { stored, wallets, options } = this.#browser
    const localStorage = {
      getItem: (key) => stored.get(key) ?? null,
      // A page that has been reloaded writes no more, whatever it still hears.
      setItem: (key, value) => this.window.localStorage === localStorage && this.#store(key, value),
      removeItem: (key) => this.window.localStorage === localStorage && this.#store(key, undefined),
      key: (index) => [...stored.keys()][index] ?? null,
      get length() {
        return stored.size
      },
    }
    this.window = Object.assign(new EventTarget(), { localStorage, location, navigator: { language: 'en' } })
    for (const wallet of wallets) wallet.install(this.window)
    this.modal = this.run(() => createWalletModal(options))
    this.run((modal) => modal.start())
  }

  #store(key: string, value: string | undefined) {
    const { stored, tabs, inFlight } = this.#browser
    if (stored.get(key) === value) return
    if (value === undefined) stored.delete(key)
    else stored.set(key, value)
    for (const { window } of /:(connections|addressLabels)$|:operation:/.test(key)
      ? tabs.filter((tab) => tab !== this)
      : []) {
      const hear = () => window.dispatchEvent(Object.assign(new Event('storage'), { key }))
      inFlight.push({ name: 'storage event', arrive: () => currentWindow.run(window, hear) })
    }
  }
}
