import type { BrowserContext, Page } from '@playwright/test'

/** Checksummed. Wallets hand them over in lower case. */
export const A = '0xA0Cf798816D4b9b9866b5330EEa46a18382f251e'
export const B = '0x70997970C51812dc3A010C7d01b50e0d17dc79C8'

declare global {
  interface Window {
    wallets: Record<string, any>
  }
}

type Answer = { result: unknown } | { error: unknown } | { hang: true }

export interface WalletScript {
  name?: string
  rdns?: string
  accounts?: string[]
  chainId?: unknown
  /** Answers that replace the usual ones, by method. */
  answers?: Record<string, Answer>
  /** Milliseconds after load at which it announces itself. With none it never does. */
  announceAt?: number[]
  legacy?: 'same' | 'proxy'
  /** It keeps answering `eth_accounts` after its permission is revoked. */
  ignoresRevoke?: boolean
}

/** Runs in the page. Like an extension, it remembers its permission and chain across reloads and tabs. */
function install({ name, rdns, accounts, chainId, answers, announceAt, legacy, ignoresRevoke }) {
  if (!location.protocol.startsWith('http')) return
  const saved = () =>
    JSON.parse(
      decodeURIComponent(
        document.cookie
          .split('; ')
          .find((entry) => entry.startsWith(`${rdns}=`))
          ?.split('=')[1] ?? '{}',
      ),
    )
  const save = (change) =>
    (document.cookie = `${rdns}=${encodeURIComponent(JSON.stringify({ ...saved(), ...change }))}`)
  const listeners: Record<string, Set<(value: unknown) => void>> = {}
  const emit = (event, value) => [...(listeners[event] ?? [])].forEach((listener) => listener(value))
  const moveTo = ([chain]) => (save({ chainId: chain.chainId }), emit('chainChanged', chain.chainId), null)
  const usual = {
    eth_chainId: () => saved().chainId ?? chainId,
    eth_accounts: () => (saved().isAllowed ? accounts : []),
    eth_requestAccounts: () => (save({ isAllowed: true }), accounts),
    wallet_revokePermissions: () => (save({ isAllowed: !!ignoresRevoke }), null),
    wallet_switchEthereumChain: moveTo,
    wallet_addEthereumChain: moveTo,
    personal_sign: () => `0x${'ab'.repeat(65)}`,
  }
  const wallet = { calls: [] as unknown[], held: [] as (() => void)[], answers, emit, save, listeners }
  const provider = {
    on: (event, listener) => (listeners[event] ??= new Set()).add(listener),
    removeListener: (event, listener) => listeners[event]?.delete(listener),
    async request({ method, params }) {
      wallet.calls.push({ method, params })
      const answer = { ...wallet.answers, ...saved().answers }[method] ?? {}
      if (answer.hang) await new Promise<void>((release) => wallet.held.push(release))
      if ('error' in answer) throw answer.error
      if ('result' in answer) return answer.result
      if (!usual[method]) throw { code: 4200, message: 'Unsupported method' }
      return usual[method](params)
    },
  }
  window.wallets = { ...window.wallets, [rdns]: wallet }
  if (legacy) Object.assign(window, { ethereum: legacy === 'proxy' ? new Proxy(provider, {}) : provider })
  const icon = `data:image/svg+xml,${encodeURIComponent('<svg xmlns="http://www.w3.org/2000/svg"><rect width="100%" height="100%" fill="teal"/></svg>')}`
  const announce = () =>
    dispatchEvent(
      new CustomEvent('eip6963:announceProvider', {
        detail: Object.freeze({ info: { uuid: String(Math.random()), name, rdns, icon }, provider }),
      }),
    )
  const arrive = () => (addEventListener('eip6963:requestProvider', announce), announce())
  for (const at of announceAt) {
    if (at === 0) arrive()
    else setTimeout(arrive, at)
  }
}

/** An EIP-1193 wallet with no keys, whose every answer a test can choose. For quirks that no real wallet shows on demand. */
export async function addWallet(context: BrowserContext, page: Page, script: WalletScript = {}) {
  const full = {
    name: 'Alpha',
    rdns: 'com.example.alpha',
    accounts: [A.toLowerCase()],
    chainId: '0x1',
    answers: {},
    announceAt: [0],
    ...script,
  }
  await context.addInitScript(install, full as any)
  const { rdns } = full
  const save = (change) => page.evaluate(([id, value]) => window.wallets[id].save(value), [rdns, change])
  const calls = (): Promise<{ method: string; params: any }[]> =>
    page.evaluate((id) => window.wallets[id].calls, rdns)
  return {
    rdns,
    calls,
    methods: async () => (await calls()).map(({ method }) => method),
    emit: (event, value) =>
      page.evaluate(([id, name, payload]) => window.wallets[id].emit(name, payload), [rdns, event, value]),
    /** Replaces answers from now on, across reloads. */
    answer: (answers: Record<string, Answer | object>) => save({ answers }),
    /** Lets the requests that hang go on to their usual answer. */
    release: () => page.evaluate((id) => window.wallets[id].held.splice(0).forEach((go) => go()), rdns),
    listenerCount: () =>
      page.evaluate(
        (id) =>
          Object.values<Set<unknown>>(window.wallets[id].listeners).reduce((sum, set) => sum + set.size, 0),
        rdns,
      ),
  }
}
