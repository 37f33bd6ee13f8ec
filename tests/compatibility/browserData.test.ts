import { readdirSync, readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { evm, evmConnector } from 'wallet-modal/evm'
import { readConfigFile } from '../../cli/src/appConfig.ts'
import { leatherWallet } from '../../kit/modal/src/chains/bitcoin/wallets/leather.ts'
import { NamespaceSessions } from '../../kit/modal/src/connectors/walletconnect/NamespaceSessions.ts'
import { buyController } from '../../kit/modal/src/features/buy/BuyController.ts'
import { buyForm } from '../../kit/modal/src/features/buy/BuyForm.ts'
import { knownAddresses } from '../../kit/modal/src/features/send/KnownAddresses.ts'
import { ServerBackend } from '../../kit/modal/src/features/sign-in/ServerBackend.ts'
import { ledger } from '../../kit/modal/src/operations/Ledger.ts'
import { RUNTIME } from '../../kit/modal/src/runtime/Modal.ts'
import { VersionedStorage } from '../../kit/modal/src/storage/VersionedStorage.ts'
import { ConfigStore } from '../../playground/src/config/ConfigStore.ts'
import { readShareLink } from '../../playground/src/config/shareLink.ts'
import { Playground } from '../../playground/src/Playground.ts'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { spoilt } from '../input/spoil.ts'
import { openPage } from '../modal/chains/page.ts'
import emailVisitor from './fixtures/browser-email.json' with { type: 'json' }
import browser from './fixtures/browser.json' with { type: 'json' }
import playground from './fixtures/playground.json' with { type: 'json' }
import exported from './fixtures/wallet-modal.json' with { type: 'json' }

// Version 0.1.0 wrote these fixtures in a real browser. Add to them, but change nothing in them.

/** A signal between tabs, whose value nothing reads, and the caches, which expire within minutes. */
const isDisposable = (key: string) => /:(signInChange$|cache:)/.test(key)
/** No released version has written these yet. */
const UNRELEASED = /:(buyProofs|loginMethods|paymentLinks|signOuts|tonConnect|unrevoked)$/
const ACCOUNTS = ['0x3C44CdDdB6a900fa2b585dd299e03d12FA4293BC']
const WALLET = { id: 'dev.wallet-modal.test-wallet', name: 'Test Wallet' }
const provider = { request: async ({ method }) => (method === 'eth_chainId' ? '0x7a69' : ACCOUNTS) }
const options = {
  adapters: [evm()],
  networks: [31338, 31337].map((id) => ({
    id,
    name: `Devnet ${id}`,
    nativeCurrency: { name: 'Ether', symbol: 'ETH', decimals: 18 },
    rpcUrls: { default: { http: [] } },
  })),
  connectors: [evmConnector(provider, WALLET)],
  logLevel: 'silent',
}

function store({ localStorage }, entries: object) {
  vi.stubGlobal('localStorage', localStorage)
  for (const [key, value] of Object.entries(entries)) localStorage.setItem(key, JSON.stringify(value))
}

/** Starts each lazy part that reads storage, as its first use would. */
function startReaders(runtime) {
  return [
    runtime.use(buyForm),
    runtime.use(ledger),
    runtime.use(knownAddresses).imitatedBy(ACCOUNTS[0].replace('fa2b', 'fa2c')),
    new NamespaceSessions(runtime.storage, runtime.log).get('solana'),
    new ServerBackend('https://api.example', runtime),
    leatherWallet({} as never, runtime),
  ]
}

test('the fixture has every value that the kit keeps, caches aside', () => {
  const names = readdirSync(inRoot('kit/modal/src'), { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.tsx?$/.test(file))
    .flatMap((file) => [
      ...readFileSync(inRoot('kit/modal/src', file), 'utf8').matchAll(/storage\.value\(\s*'(\w+)'/g),
    ])
    .flatMap(([, name]) => `wallet-modal:${name}`)
  const kept = (keys: string[]) => new Set(keys.filter((key) => !isDisposable(key) && !UNRELEASED.test(key)))
  expect(kept(names)).toEqual(kept(Object.keys(browser)))
})

test('a visitor of version 0.1.0 comes back to their account, and every stored value still reads in full', async () => {
  const values = vi.spyOn(VersionedStorage.prototype, 'value')
  onTestFinished(() => values.mockRestore())
  const page = openPage()
  store(page.window, browser)
  const modal = await page.load(options)
  expect(modal.getAccount()).toMatchObject({
    caipAddress: `eip155:31337:${ACCOUNTS[0]}`,
    addressLabels: { [ACCOUNTS[0]]: 'Savings' },
  })

  startReaders(modal[RUNTIME])
  for (const visitor of [browser, emailVisitor]) {
    store(page.window, visitor)
    for (const [key, { data }] of Object.entries(visitor).filter(([name]) => !isDisposable(name))) {
      const index = values.mock.calls.findIndex(([name]) => `wallet-modal:${name}` === key)
      expect(values.mock.results[index]?.value.read(), key).toEqual(data)
    }
  }
})

test('the pending transaction and the purchase of version 0.1.0 become operations, once', async () => {
  const [{ hash, to, sentAt }] = browser['wallet-modal:pendingTransactions'].data
  const { reference, startedAt } = browser['wallet-modal:purchase'].data
  vi.useFakeTimers({ toFake: ['Date'], now: sentAt + 60_000 })
  onTestFinished(() => void vi.useRealTimers())
  const page = openPage()
  const { v, data } = browser['wallet-modal:connections']
  const oneWallet = { ...browser, 'wallet-modal:connections': { v, data: { eip155: data.eip155 } } }
  // The second time, the old values are there again, as they are for a tab that started at the same moment.
  for (const entries of [oneWallet, oneWallet, {}]) {
    store(page.window, entries)
    const runtime = (await page.load(options))[RUNTIME]
    const operations = runtime.use(ledger).of(ACCOUNTS[0], 'eip155:31337')
    expect(operations).toMatchObject([
      {
        kind: 'send',
        to,
        createdAt: sentAt,
        movements: [{ direction: 'out', amount: '0.25', symbol: 'ETH' }],
        state: { status: 'pending', hash, reference: { tracker: 'transaction', id: hash } },
      },
      {
        createdAt: startedAt,
        details: { provider: 'meld', providerName: 'Test checkout', symbol: 'ETH', networkName: 'Devnet' },
        state: { status: 'pending', reference: { tracker: 'purchase', id: reference } },
      },
    ])
    expect(runtime.use(buyController).open).toEqual([operations[1]])
    expect(page.window.localStorage.getItem('wallet-modal:purchase')).toBeNull()
  }
})

test('whatever is damaged in storage, the modal starts and can connect', async () => {
  const page = openPage()
  // A start waits three seconds for a remembered wallet that is not there.
  const { v, data } = browser['wallet-modal:connections']
  const oneWallet = { ...browser, 'wallet-modal:connections': { v, data: { eip155: data.eip155 } } }
  const property = fc.asyncProperty(spoilt(oneWallet), async (entries) => {
    store(page.window, entries)
    const modal = await page.load(options)
    startReaders(modal[RUNTIME])
    if (!modal.getAccount().isConnected) await modal.connect({ connectorId: WALLET.id })
    expect(ACCOUNTS).toContain(modal.getAccount().address)
  })
  await fc.assert(property, { seed: 12, numRuns: 80 })
})

const { version: _, ...exportedConfig } = exported

test('the playground opens the work of version 0.1.0, with its unfinished text and its undo steps', () => {
  store(openPage().window, playground)
  const { config, preview } = new Playground()
  expect(preview).toEqual({
    ...playground['wallet-modal-playground:preview'].data,
    activityTab: 'Log',
    offersBaseAccount: false,
  })
  expect(config.text).toBe(playground['wallet-modal-playground:config'].data.text)
  expect(config.good.config).toEqual(exportedConfig)
  for (const text of playground['wallet-modal-playground:undo'].data.past.toReversed()) {
    config.undo()
    expect([config.text, config.problems]).toEqual([text, []])
  }
})

test('a config file and a share link of version 0.1.0 give every setting, in the CLI and the playground', async () => {
  const file = inRoot('tests/compatibility/fixtures/wallet-modal.json')
  expect(await readConfigFile(file)).toEqual(exportedConfig)

  store(openPage().window, {})
  const config = new ConfigStore()
  config.setText(readFileSync(file, 'utf8'))
  expect(config.good.config).toEqual(exportedConfig)

  const link = new URL(readFileSync(inRoot('tests/compatibility/fixtures/share-link.txt'), 'utf8'))
  expect(readShareLink(link.hash)).toEqual({
    config: exportedConfig,
    servers: ['https://rpc.example.com', 'https://api.example.com'],
  })
})

test('whatever is damaged in its storage, the playground has a good config and can undo', () => {
  const { window } = openPage()
  const property = fc.property(spoilt(playground), (entries) => {
    store(window, entries)
    const config = new ConfigStore()
    config.undo()
    expect(config.good.settings.networks).not.toEqual([])
  })
  fc.assert(property, { seed: 12, numRuns: 40 })
})
