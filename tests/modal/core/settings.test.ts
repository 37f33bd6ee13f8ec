import fc from 'fast-check'
import { mainnet as viemMainnet } from 'viem/chains'
import { afterEach, expect, test, vi } from 'vitest'
import { createWalletModal, WalletModalError } from 'wallet-modal'
import { evm } from 'wallet-modal/evm'
import { base, mainnet, polygon, solana } from 'wallet-modal/networks'
import { explainFeatures } from 'wallet-modal/schema'
import { openPage } from '../chains/page.ts'

const create = (options) => createWalletModal({ adapters: [evm()], networks: [mainnet], ...options })

afterEach(() => vi.restoreAllMocks())

test('the defaults are filled in', () => {
  expect(create({}).getOptions()).toMatchObject({
    themeMode: 'dark',
    logLevel: 'error',
    defaultAccountTypes: { eip155: 'smartAccount', solana: 'eoa', polkadot: 'eoa', bip122: 'payment' },
    features: {
      ...Object.fromEntries(
        [
          'swaps',
          'onramp',
          'receive',
          'send',
          'email',
          'emailShowWallets',
          'history',
          'analytics',
          'allWallets',
        ].map((flag) => [flag, true]),
      ),
      legalCheckbox: false,
      smartSessions: false,
      collapseWallets: false,
      socials: ['google', 'x', 'discord', 'farcaster', 'github', 'apple', 'facebook'],
      connectMethodsOrder: ['email', 'social', 'wallet'],
      walletFeaturesOrder: ['onramp', 'swaps', 'receive', 'send'],
      connectorTypeOrder: [
        'walletConnect',
        'recent',
        'injected',
        'featured',
        'custom',
        'external',
        'recommended',
      ],
    },
  })
})

test.each([
  [{ networks: undefined }, 'networks: is missing. Add it.'],
  [{ networks: [] }, 'networks: expected a length of 1 to 1000, but got 0.'],
  [{ networks: [mainnet, mainnet] }, 'networks[1].id: eip155:1 is listed twice. Remove one.'],
  [{ networks: [{ ...mainnet, id: 'one' }] }, 'networks[0].id: expected a positive chain id'],
  [
    { networks: [{ ...mainnet, rpcUrls: { default: { http: ['localhost:8545'] } } }] },
    'networks[0].rpcUrls.default.http[0]: expected a URL that starts with https:// or http://, but got "localhost:8545".',
  ],
  [{ networks: [mainnet, solana] }, 'networks[1]: Adapter not found for solana. Add it to adapters'],
  [{ defaultNetwork: base }, 'defaultNetwork: eip155:8453 is not in networks. Add it there.'],
  [{ adapters: [evm] }, 'adapters: expected a list of adapters, such as [evm()].'],
  [{ connectors: [{ id: 'mine' }] }, 'connectors[0]: expected a connector'],
  [{ themeMode: 'blue' }, 'themeMode: expected "dark" | "light" | "system", but got "blue".'],
  [{ features: { swap: false } }, 'features.swap: unknown setting. Did you mean "swaps"?'],
  [{ features: { swaps: 'no' } }, 'features.swaps: expected boolean, but got "no".'],
  [{ features: { socials: ['twitter'] } }, 'features.socials[0]: expected "google" | "x"'],
  [{ projectID: 'x' }, 'projectID: unknown setting. Did you mean "projectId"?'],
  [
    { termsConditionsUrl: ' java\nscript:alert(1)' },
    'termsConditionsUrl: expected a link to a page or an app',
  ],
  [
    { themeVariables: { '--wm-accent': 'red; } * { display: none' } },
    'themeVariables.--wm-accent: expected a CSS color',
  ],
  [
    { customRpcUrls: { 1: ['https://example.com'] } },
    'customRpcUrls.1: expected a CAIP-2 id such as "eip155:1"',
  ],
])('bad settings fail at creation with the path and the fix: %j', (options, message) => {
  expect(() => create(options)).toThrow(
    expect.objectContaining({ code: 'INVALID_SETTINGS', message: expect.stringContaining(message) }),
  )
})

test('whatever a setting holds, creation gives a modal or a typed error', () => {
  const keys = [
    ...Object.keys(create({}).getOptions()),
    'defaultNetwork',
    'locale',
    'adapters',
    'connectors',
    '__proto__',
    'constructor',
  ]
  const anything = fc.anything({
    withBigInt: true,
    withNullPrototype: true,
    withSparseArray: true,
    withDate: true,
  })
  fc.assert(
    fc.property(fc.constantFrom(...keys), anything, (key, value) => {
      try {
        expect(create({ [key]: value }).getCaipNetworkId()).toBe('eip155:1')
      } catch (error) {
        expect(error).toBeInstanceOf(WalletModalError)
      }
    }),
    { seed: 1, numRuns: 1500 },
  )
  expect(() => createWalletModal(undefined as any)).toThrow('networks: is missing')
})

test('a viem chain works as a network', () => {
  expect(create({ networks: [viemMainnet] }).getCaipNetwork()).toMatchObject({
    caipNetworkId: 'eip155:1',
    name: 'Ethereum',
  })
})

test('an update changes groups key by key, undefined restores a default, and a bad one changes nothing', () => {
  const modal = create({ features: { swaps: false }, themeMode: 'light' })
  modal.updateOptions({ features: { send: false } })
  expect(() => modal.updateOptions({ themeMode: 'dark', logLevel: 'loud' as any })).toThrow('logLevel')
  expect(modal.getOptions()).toMatchObject({ themeMode: 'light', features: { swaps: false, send: false } })
  modal.updateOptions({ themeMode: undefined, features: { swaps: undefined } })
  expect(modal.getOptions()).toMatchObject({ themeMode: 'dark', features: { swaps: true, send: false } })
})

test('networks can be added and removed where there is an adapter', () => {
  const modal = create({ networks: [mainnet, base], defaultNetwork: base })
  expect(modal.getCaipNetworkId()).toBe('eip155:8453')
  modal.addNetwork('eip155', polygon)
  modal.removeNetwork('eip155', 8453)
  expect(modal.getCaipNetworks().map(({ id }) => id)).toEqual([1, 137])
  expect(modal.getCaipNetworkId()).toBe('eip155:1')
  expect(() => modal.addNetwork('solana', solana)).toThrow('Adapter not found')
  expect(() => modal.removeNetwork('solana', solana.id)).toThrow('Adapter not found')
})

test('on a server a modal starts, is ready and is disconnected, and two share nothing', async () => {
  const [first, second] = [create({ networks: [mainnet, base] }), create({ networks: [mainnet, base] })]
  first.start()
  await first.ready
  await first.switchNetwork(base)
  expect(first.getAccount().status).toBe('disconnected')
  expect([first.getCaipNetworkId(), second.getCaipNetworkId()]).toEqual(['eip155:8453', 'eip155:1'])
  await expect(first.signMessage({ message: 'hi' })).rejects.toMatchObject({
    code: 'NOT_CONNECTED',
    message: 'Connector not connected',
  })
})

test.each([
  ['silent', []],
  ['error', ['info', 'error']],
  ['debug', ['debug', 'info', 'error']],
])('logLevel %s writes %j', async (logLevel, expected) => {
  const used = new Set()
  for (const level of ['debug', 'info', 'error'] as const)
    vi.spyOn(console, level).mockImplementation(() => used.add(level))
  const modal = await openPage().load({
    adapters: [evm()],
    networks: [mainnet, base],
    enableWalletConnect: true,
    logLevel,
  })
  modal.subscribeEvents(() => {
    throw new Error('A broken listener')
  })
  await modal.switchNetwork(base)
  expect([...used]).toEqual(expected)
})

test('a feature that is on but lacks its service is hidden, with the setting that it needs', () => {
  const email = (settings) =>
    explainFeatures({ networks: [mainnet], ...settings }).find(({ id }) => id === 'email')
  expect(email({})).toMatchObject({ status: 'hidden', setting: 'services.url' })
  expect(email({ services: { url: 'https://example.com' } })).toMatchObject({ status: 'available' })
  expect(email({ features: { email: false } })).toMatchObject({ status: 'off' })
})

test('a refused value is shown with its spaces', () => {
  expect(() => create({ themeMode: ' dark ' })).toThrow('but got " dark "')
})
