import { EventEmitter } from 'node:events'
import { afterEach, expect, test, vi } from 'vitest'
import { evm, evmConnector } from 'wallet-modal/evm'
import { mainnet, polygon, solana as solanaMainnet } from 'wallet-modal/networks'
import { solana } from 'wallet-modal/solana'
import { RUNTIME } from '../../../kit/modal/src/runtime/Modal.ts'
import { openPage, pairedProvider, registerWallet } from '../chains/page.ts'

const [A, B] = ['1', '2'].map((digit) => `0x${digit.repeat(40)}`)
const ADDRESSES = { eip155: A, solana: '1'.repeat(32) }

/** With no RPC URL, nothing is asked of any node. */
const networks = [mainnet, polygon, solanaMainnet].map((network) => ({
  ...network,
  rpcUrls: { default: { http: [] } },
}))
const app = { adapters: [evm(), solana()], networks, enableIdentity: false }

afterEach(() => vi.restoreAllMocks())

function connector(namespace: string, session = {}, change = {}) {
  const open = async ({ report }) => {
    report({ accounts: [{ address: ADDRESSES[namespace], type: 'eoa' }] })
    return { provider: {}, async disconnect() {}, ...session }
  }
  return {
    id: namespace,
    name: namespace,
    type: 'EXTERNAL',
    namespace,
    connect: open,
    reconnect: open,
    ...change,
  }
}

/** It answers with its state at the time of the question, once `answered` has resolved. */
function quietWallet() {
  const state = {
    eth_chainId: '0x1',
    eth_accounts: [A],
    eth_requestAccounts: [A],
    answered: Promise.resolve(),
  }
  const provider = Object.assign(new EventEmitter(), {
    async request({ method }) {
      const answer = state[method]
      await state.answered
      return answer
    },
  })
  return { state, provider, connectors: [evmConnector(provider, { id: 'own', name: 'Own' })] }
}

const turn = () => new Promise((resolve) => setImmediate(resolve))

test('a change that the wallet never announced shows when the visitor comes back to the page', async () => {
  const { window, load } = openPage()
  const { state, connectors } = quietWallet()
  const modal = await load({ ...app, connectors })
  await modal.connect({ connectorId: 'own' })

  state.eth_chainId = '0x89'
  window.dispatchEvent(new Event('focus'))
  await expect.poll(() => modal.getAccount().caipAddress).toBe(`eip155:137:${A}`)
  state.eth_accounts = [B]
  document.dispatchEvent(new Event('visibilitychange'))
  await expect.poll(() => modal.getAccount().caipAddress).toBe(`eip155:137:${B}`)
  state.eth_accounts = []
  window.dispatchEvent(new Event('focus'))
  await expect.poll(() => modal.getAccount().status).toBe('disconnected')
})

test('an answer to that question never undoes an event that came after it was asked', async () => {
  const { window, load } = openPage()
  const { state, provider, connectors } = quietWallet()
  const modal = await load({ ...app, connectors })
  await modal.connect({ connectorId: 'own' })

  for (const [event, value, expected] of [
    ['chainChanged', '0x89', `eip155:137:${A}`],
    ['accountsChanged', [B], `eip155:137:${B}`],
  ] as const) {
    let answer
    state.answered = new Promise((resolve) => (answer = resolve))
    window.dispatchEvent(new Event('focus'))
    provider.emit(event, value)
    answer()
    await turn()
    expect(modal.getAccount().caipAddress).toBe(expected)
  }
})

test('wallets that fail to disconnect are each named, logged and tracked, and the app is disconnected', async () => {
  const logged = vi.spyOn(console, 'error').mockImplementation(() => {})
  const failing = (namespace) => connector(namespace, { disconnect: () => Promise.reject(new Error('Busy')) })
  const modal = await openPage().load({ ...app, connectors: [failing('eip155'), failing('solana')] })
  const events: any[] = []
  modal.subscribeEvents(({ data }) => data.event.startsWith('DISCONNECT') && events.push(data))
  const [first, second] = ['eip155', 'solana'].map((name) => `Failed to disconnect chain ${name}: Busy`)

  await modal.connect({ connectorId: 'eip155' })
  await expect(modal.disconnect('eip155')).rejects.toMatchObject({
    code: 'DISCONNECT_FAILED',
    message: first,
  })
  for (const connectorId of ['eip155', 'solana']) await modal.connect({ connectorId })
  await expect(modal.disconnect()).rejects.toThrow(`Failed to disconnect. ${first}; ${second}`)

  const messages = [first, `${first}; ${second}`]
  expect(events).toMatchObject(
    messages.map((message) => ({ event: 'DISCONNECT_ERROR', properties: { message } })),
  )
  expect(logged.mock.calls.map(([, message]) => message)).toEqual(messages)
  expect([modal.getAccount('eip155').status, modal.getAccount('solana').status]).toEqual([
    'disconnected',
    'disconnected',
  ])
})

test('chains that leave one by one are each revoked when their wallet’s last has left, also across a reload', async () => {
  const revoked: string[] = []
  const connectors = ['eip155', 'solana'].map((namespace) =>
    connector(namespace, { disconnect: async () => void revoked.push(namespace) }, { name: 'Both' }),
  )
  const { load } = openPage()
  const before = await load({ ...app, connectors })
  for (const namespace of ['eip155', 'solana'] as const)
    await before.connect({ connectorId: namespace, namespace })
  await before.disconnect('solana')
  expect(revoked).toEqual([])

  const modal = await load({ ...app, connectors })
  await modal.disconnect('eip155')
  await modal.disconnect()
  expect(revoked).toEqual(['eip155', 'solana'])
})

test('the next account does not inherit the open tab of the last', async () => {
  const modal = await openPage().load({ ...app, connectors: [connector('eip155')] })
  await modal.connect({ connectorId: 'eip155' })
  modal[RUNTIME].accounts.setTab(2)
  expect(modal.getAccount().currentTab).toBe(2)
  await modal.disconnect()
  expect((await modal.connect({ connectorId: 'eip155' })).currentTab).toBe(0)
})

test('wallets come back once each, the most recently used first, and are unavailable until then', async () => {
  const { load } = openPage()
  const asked: string[] = []
  let answer
  const answered = new Promise((resolve) => (answer = resolve))
  const connectors = ['eip155', 'solana'].map((namespace) => {
    const usual = connector(namespace)
    return {
      ...usual,
      reconnect: (context) => (asked.push(namespace), answered.then(() => usual.reconnect(context))),
    }
  })
  const modal = await load({ ...app, connectors })
  for (const connectorId of ['eip155', 'solana']) await modal.connect({ connectorId })

  modal.dispose()
  modal.start()
  modal.start()
  expect(modal.getAccount().status).toBe('connecting')
  await expect(modal.signMessage({ message: 'Hi' })).rejects.toMatchObject({
    code: 'RECONNECTING',
    message: 'Connector unavailable while reconnecting',
  })
  answer()
  await modal.ready
  expect(asked).toEqual(['solana', 'eip155'])
  expect(modal.getAccount().status).toBe('connected')
})

test('an account or a network that is not there is refused by name', async () => {
  const session = { eip155: { accounts: [`eip155:1:${A}`], methods: [], events: [] } }
  const modal = await openPage().load({ ...app, ...pairedProvider(session, () => null).options })
  await modal.connect({ connectorId: 'walletConnect', namespace: 'eip155' })
  await expect(modal.switchAccount({ address: B })).rejects.toThrow('Account not found for connector')
  await expect(modal.switchNetwork(5)).rejects.toThrow('Chain not configured')

  const request = { method: 'wallet_switchEthereumChain', params: [{ chainId: '0x5' }] }
  await expect(modal.getProvider<any>().request(request)).rejects.toMatchObject({ code: 4902 })
  expect(modal[RUNTIME].notices.alert).toBe('networkNotFound')
})

test('enableEIP6963 governs wallets that announce themselves, and enableInjected those that set a global', async () => {
  const { window, load } = openPage()
  const features = ['standard:connect', 'solana:signMessage', 'solana:signTransaction']
  registerWallet(window, {
    name: 'Standard',
    chains: ['solana:mainnet'],
    accounts: [],
    features: Object.fromEntries(features.map((name) => [name, {}])),
  })
  window.ethereum = { request() {} }
  const modal = await load(app)
  const detail = { info: { rdns: 'com.example', name: 'Announced' }, provider: { request() {} } }
  window.dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail }))
  const namesWith = (enableEIP6963: boolean, enableInjected: boolean) => {
    modal.updateOptions({ enableEIP6963, enableInjected })
    return modal.getConnectors().map(({ name }) => name)
  }
  expect(namesWith(true, true)).toEqual(['Browser Wallet', 'Standard', 'Announced'])
  expect(namesWith(true, false)).toEqual(['Standard', 'Announced'])
  expect(namesWith(false, true)).toEqual(['Browser Wallet'])
})

test('defaultNetwork is selected at first and asked of a new wallet, which otherwise stays where it is', async () => {
  for (const [defaultNetwork, selected, switches] of [
    [undefined, 'eip155:1', []],
    ['eip155:137', 'eip155:137', [137]],
  ] as const) {
    const asked: number[] = []
    const usual = connector('eip155', { switchNetwork: async ({ id }) => asked.push(id) })
    const connect = (context) => (context.report({ caipNetworkId: 'eip155:1' }), usual.connect(context))
    const modal = await openPage().load({ ...app, defaultNetwork, connectors: [{ ...usual, connect }] })
    expect(modal.getCaipNetworkId()).toBe(selected)
    await modal.connect({ connectorId: 'eip155' })
    expect(asked).toEqual(switches)
    modal.dispose()
  }
})

test.each([
  ['silent', []],
  [undefined, ['error']],
  ['warn', ['error', 'warn']],
  ['info', ['error', 'warn', 'info']],
  ['debug', ['error', 'warn', 'info', 'debug']],
])('logLevel %s prints %j', async (logLevel, expected) => {
  const levels = ['error', 'warn', 'info', 'debug'] as const
  const printed = levels.map((level) => vi.spyOn(console, level).mockImplementation(() => {}))
  const modal = await openPage().load({ ...app, logLevel })
  for (const level of levels) modal[RUNTIME].log.write(level, 'Hello')
  const isPrinted = (_, at) => printed[at].mock.calls.some(([, text]) => text === 'Hello')
  expect(levels.filter(isPrinted)).toEqual(expected)
})

/** EVM was the active namespace, and after a reload its wallet answers only when the test lets it. */
async function reloadWithLateWallet() {
  let answer
  const late = connector('eip155')
  const { load } = openPage()
  const before = await load({ ...app, connectors: [late, connector('solana')] })
  for (const namespace of ['solana', 'eip155']) await before.connect({ connectorId: namespace })
  const reconnect = (context) => new Promise((resolve) => (answer = () => resolve(late.connect(context))))
  const reload = () => load({ ...app, connectors: [{ ...late, reconnect }, connector('solana')] })
  const modal = await reload()
  expect(modal.getState().activeChain).toBe('solana')
  const arrive = async (current = modal) => {
    answer()
    await expect.poll(() => current.getAccount('eip155').status).toBe('connected')
    return current.getState().activeChain
  }
  return { modal, reload, arrive }
}

test('a wallet that answers late gets its place as the active one back, also after a further reload', async () => {
  const { reload, arrive } = await reloadWithLateWallet()
  expect(await arrive(await reload())).toBe('eip155')
})

test('a wallet that answers late leaves the network that the visitor has chosen since', async () => {
  const { modal, arrive } = await reloadWithLateWallet()
  await modal.switchNetwork(solanaMainnet)
  expect(await arrive()).toBe('solana')
})
