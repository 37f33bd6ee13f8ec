import { allNetworks } from '@polkadot/networks'
import { knownGenesis } from '@polkadot/networks/defaults'
import * as viemChains from 'viem/chains'
import { expect, test } from 'vitest'
import * as exported from 'wallet-modal/networks'
import { checkConfig } from '../../kit/protocol/src/config/config.ts'
import { namedNetworks, offeredNetworks } from '../../kit/protocol/src/config/namedNetworks.ts'

const [viem, presets]: any[] = [viemChains, exported]
const evm = Object.entries<any>(presets).filter(([, { chainNamespace }]) => chainNamespace === 'eip155')
/** viem still lists explorers that have closed. */
const MOVED = { fantom: 'https://explorer.fantom.network', aurora: 'https://explorer.aurora.dev' }

test('there are more than 15 EVM presets', () => expect(evm.length).toBeGreaterThan(15))

test.each(evm)('%s agrees with viem’s chain of that name', (name, preset) => {
  const factsOf = ({ id, nativeCurrency: { symbol, decimals }, rpcUrls, testnet }) => [
    [id, symbol, decimals, !!testnet],
    rpcUrls.default.http[0],
  ]
  expect(factsOf(preset)).toEqual(factsOf(viem[name]))
  expect(preset.contracts.multicall3).toEqual({
    address: viem[name].contracts.multicall3.address.toLowerCase(),
  })
  expect(preset.blockExplorers.default.url).toBe(MOVED[name] ?? viem[name].blockExplorers.default.url)
})

test.each([
  ['polkadot', 'polkadot', 'polkadot'],
  ['kusama', 'kusama', 'kusama'],
  ['polkadotAssetHub', 'statemint', 'polkadot'],
  ['kusamaAssetHub', 'statemine', 'kusama'],
])('%s has the genesis, the coin and the address form that polkadot.js knows', (name, chain, relay) => {
  const { prefix, symbols, decimals } = allNetworks.find(({ network }) => network === relay)!
  const id = knownGenesis[chain][0].slice(2, 34)
  expect(presets[name]).toMatchObject({
    id,
    caipNetworkId: `polkadot:${id}`,
    ss58Format: prefix,
    nativeCurrency: { symbol: symbols[0], decimals: decimals[0] },
  })
})

test('a network with a successor is no longer offered, and a config that names it still opens', () => {
  const superseded = [...namedNetworks().keys()].filter((name) => !offeredNetworks().includes(name))
  expect(superseded.sort()).toEqual(['bitcoinTestnet', 'fantom', 'kusama', 'polkadot', 'westend'])
  expect(checkConfig({ networks: superseded })).toMatchObject({
    config: { networks: superseded },
    settings: { networks: superseded.map((name) => ({ id: presets[name].id })) },
  })
  const { problems } = checkConfig({ networks: ['qqqqqqqq'] }) as any
  expect(problems[0].message).toContain('sonic')
  expect(problems[0].message).not.toContain('fantom')
})
