import { createWalletClient, custom, parseEther } from 'viem'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { evmWallet } from '../../../kit/devnet/src/wallet/evm/evmWallet.ts'
import { announceProvider } from '../../../kit/devnet/src/wallet/evm/provider.ts'
import { TestWallet } from '../../../kit/devnet/src/wallet/TestWallet.ts'
import { newAddress } from '../../support/evm.ts'
import { inOneBlock } from '../features/devnetVisit.ts'
import { codeOf, openPage } from './page.ts'

let devnet
beforeAll(async () => {
  devnet = await startDevnet({ parts: [] })
})
afterAll(() => devnet.stop())

/** The test wallet as a page gets it, under viem's client. A second call on one page is a reload. */
function load({ window }) {
  const info = { url: devnet.url, networks: devnet.networks, servicesDown: false, autoApprove: true }
  const wallet = new TestWallet(info, [evmWallet], { storage: 'localStorage', key: 'wallet' })
  let provider
  window.addEventListener('eip6963:announceProvider', ({ detail }) => (provider = detail.provider))
  announceProvider(wallet)
  const client = createWalletClient({
    account: devnet.accounts[0].address as `0x${string}`,
    chain: devnet.evm[0].definition as import('viem').Chain,
    transport: custom(provider, { retryCount: 0 }),
    pollingInterval: 10,
  })
  return { wallet, client, ask: (method, params?) => codeOf(provider.request({ method, params })) }
}

async function connected(page = openPage()) {
  const loaded = load(page)
  await loaded.client.requestAddresses()
  return loaded
}

const batch = (fields = {}) => [
  { version: '2.0.0', chainId: '0x7a69', atomicRequired: false, calls: [{ to: newAddress() }], ...fields },
]

test('a batch is pending until it is mined, in order, and is known after a reload', async () => {
  const page = openPage()
  const { client } = await connected(page)
  const to = newAddress()
  await inOneBlock(devnet.evm[0], async () => {
    await client.sendCalls({ id: 'mine', calls: [1n, 2n].map((value) => ({ to, value })) })
    expect(await client.getCallsStatus({ id: 'mine' })).toMatchObject({ statusCode: 100, receipts: [] })
  })
  const reloaded = load(page)
  const { receipts = [], ...status } = await reloaded.client.getCallsStatus({ id: 'mine' })
  expect(status).toMatchObject({
    version: '2.0.0',
    id: 'mine',
    chainId: 31337,
    statusCode: 200,
    atomic: false,
  })
  const sent = receipts.map(({ transactionHash: hash }) => devnet.evm[0].client.getTransaction({ hash }))
  expect((await Promise.all(sent)).map(({ value }) => value)).toEqual([1n, 2n])
  expect(await reloaded.ask('wallet_sendCalls', batch({ id: 'mine' }))).toBe(5720)
})

test('a batch stops at a call that would fail, and is refused if that is its first', async () => {
  const { client } = await connected()
  const to = newAddress()
  const [small, tooMuch] = [1n, parseEther('20000')].map((value) => ({ to, value }))
  await expect(client.sendCalls({ calls: [tooMuch, small] })).rejects.toThrow(/insufficient funds/i)
  const { id } = await client.sendCalls({ calls: [small, tooMuch, small] })
  expect(await client.waitForCallsStatus({ id })).toMatchObject({
    statusCode: 600,
    receipts: [{ status: 'success' }],
  })
  expect(await devnet.evm[0].client.getBalance({ address: to })).toBe(1n)
})

test.each([
  [{ atomicRequired: true }, 'resolved'],
  [{ capabilities: { paymasterService: { optional: true } } }, 'resolved'],
  [{ atomicRequired: true, calls: [{}, {}] }, 5760],
  [{ capabilities: { paymasterService: {} } }, 5700],
  [{ calls: [{ capabilities: { other: { optional: false } } }] }, 5700],
  [{ chainId: '0x1' }, 5710],
  [{ calls: Array.from({ length: 11 }, () => ({})) }, 5740],
  [{ from: newAddress() }, 4100],
  [{ chainId: '0x7a6a' }, -32602],
  [{ chainId: '0x07a69' }, -32602],
  [{ version: '1.0' }, -32602],
  [{ atomicRequired: undefined }, -32602],
  [{ calls: [] }, -32602],
  [{ calls: [{ value: 1 }] }, -32602],
])('a batch with the fields of case %# ends as EIP-5792 says', async (fields, code) => {
  expect(await (await connected()).ask('wallet_sendCalls', batch(fields))).toBe(code)
})

test('capabilities are for the wallet’s own chains and accounts', async () => {
  const { client, ask } = await connected()
  const plain = { atomic: { status: 'unsupported' } }
  expect(await client.getCapabilities()).toEqual({ 31337: plain, 31338: plain })
  const params = [client.account.address, ['0x1', '0x7a6a']] as any
  expect(await client.request({ method: 'wallet_getCapabilities', params })).toEqual({ '0x7a6a': plain })
  expect(await ask('wallet_getCapabilities', [newAddress()])).toBe(4100)
  expect(await ask('wallet_getCallsStatus', ['0x1234'])).toBe(5730)
})

test('a batch and a token need the site’s permission and the person’s approval', async () => {
  const { wallet, client, ask } = load(openPage())
  const token = { type: 'ERC20', options: { address: newAddress(), symbol: 'TEST', decimals: 6 } } as const
  const askBoth = () => Promise.all([ask('wallet_sendCalls', batch()), ask('wallet_watchAsset', token)])
  expect(await askBoth()).toEqual([4100, 4100])
  expect(await ask('wallet_getCapabilities', [client.account.address])).toBe(4100)
  await client.requestAddresses()
  expect(await client.watchAsset(token)).toBe(true)
  expect(await ask('wallet_watchAsset', { ...token, options: { address: '0x12' } })).toBe(-32602)
  await wallet.setScenario('rejects')
  expect(await askBoth()).toEqual([4001, 4001])
})
