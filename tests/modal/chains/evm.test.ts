import { when } from 'mobx'
import {
  type Address,
  encodeErrorResult,
  encodeFunctionData,
  formatEther,
  parseAbi,
  parseEther,
  parseGwei,
  verifyMessage,
} from 'viem'
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { evm, evmConnector } from 'wallet-modal/evm'
import { askNode, standIn } from '../../server/standIn.ts'
import { newAddress } from '../../support/evm.ts'
import { openPage } from './page.ts'

let devnet, chain, network
beforeAll(async () => {
  devnet = await startDevnet({ parts: [] })
  chain = devnet.evm[0]
  network = devnet.networks[0]
})
afterAll(() => devnet.stop())
afterEach(async () => {
  vi.useRealTimers()
  await chain.client.setAutomine(true)
})

/** The wallet is anvil itself, which holds the test accounts' keys, behind an app's own connector. */
async function connected(options = {}, account = 0) {
  const { address } = devnet.accounts[account]
  const provider = {
    async request({ method, params = [] }: any) {
      if (/^eth_(requestA|a)ccounts$/.test(method)) return [address.toLowerCase()]
      const { result, error } = await askNode(chain.url, { jsonrpc: '2.0', id: 1, method, params })
      if (error) throw error
      return result
    },
  }
  const page = openPage()
  const load = () =>
    page.load({
      adapters: [evm()],
      networks: devnet.networks,
      connectors: [evmConnector(provider, { id: 'anvil', name: 'Anvil' })],
      ...options,
    })
  const modal = await load()
  await modal.connect({ connectorId: 'anvil' })
  return { modal, address: address as Address, load, provider }
}

/** An RPC endpoint in front of the chain. `answer` may give an HTTP status to fail with. */
async function endpoint(answer = (_count: number, _body: unknown): number | undefined => undefined) {
  const bodies: any[] = []
  const { url, close } = await standIn(({ body }, response) => {
    const status = answer(bodies.push(body), body)
    return status ? response.writeHead(status).end() : askNode(chain.url, body)
  })
  onTestFinished(() => void close())
  const count = (method) => bodies.flat().filter((request) => request.method === method).length
  return { url, bodies, count }
}

const through = (...endpoints) => ({
  customRpcUrls: { [network.caipNetworkId]: endpoints.map(({ url }) => url) },
})
const eventually = (read) => expect.poll(read, { timeout: 30_000 })

test("the account has its checksummed address, the chain's exact balance, and its ENS name and avatar", async () => {
  const { modal, address, provider } = await connected({}, 1)
  await eventually(() => modal.getAccount()).toMatchObject({
    address,
    balance: formatEther(await chain.client.getBalance({ address })),
    balanceSymbol: 'ETH',
    profileName: 'alice.eth',
    profileImage: expect.stringMatching(/^data:image\//),
  })
  expect(modal.getProvider()).toBe(provider)
  await expect(modal.connect({ connectorId: 'anvil' })).rejects.toThrow('Connector already connected')
})

test('a signature verifies, also for text that looks like hex', async () => {
  const { modal, address } = await connected()
  for (const message of ['Grüße 🌍', '0x1234'])
    expect(
      await verifyMessage({ address, message, signature: (await modal.signMessage({ message })) as Address }),
    ).toBe(true)
})

describe('a transaction', () => {
  test('is confirmed, and the balance follows', async () => {
    const { modal, address } = await connected()
    const to = newAddress()
    const hash = await modal.sendTransaction({ to: to.toLowerCase(), value: parseEther('1.5') })
    expect(await modal.waitForTransaction({ hash })).toMatchObject({ status: 'confirmed', hash })
    expect(await chain.client.getBalance({ address: to })).toBe(parseEther('1.5'))
    await eventually(() => modal.getAccount().balance).toBe(
      formatEther(await chain.client.getBalance({ address })),
    )
  })

  test.each([
    ['repriced', (original) => original],
    ['cancelled', (_, address) => ({ to: address, value: 0n })],
    ['replaced', (original) => ({ ...original, value: 2n })],
  ])('is reported as %s when another takes its nonce', async (reason, replace) => {
    const node = await endpoint()
    const { modal, address } = await connected(through(node))
    await chain.client.setAutomine(false)
    const original = { to: newAddress(), value: 1n }
    const nonce = await chain.client.getTransactionCount({ address })
    const outcome = modal.waitForTransaction(
      await modal.sendTransaction({ ...original, nonce, gasPrice: parseGwei('5') }),
    )
    // The wait must have seen the original.
    await eventually(() => node.count('eth_getBlockByNumber')).toBeGreaterThanOrEqual(1)
    const hash = await chain.client.sendTransaction({
      ...replace(original, address),
      nonce,
      gas: 21000n,
      gasPrice: parseGwei('50'),
    })
    await chain.client.mine({ blocks: 1 })
    expect(await outcome).toMatchObject({ status: 'replaced', reason, hash })
  })

  const revertsWith = (errorName, args) =>
    encodeErrorResult({ abi: parseAbi(['error Error(string)', 'error Panic(uint256)']), errorName, args })
  test.each([
    [revertsWith('Error', ['Sale has ended']), 'Sale has ended'],
    [revertsWith('Panic', [0x12n]), 'divi'],
    ['0x', 'unknown reason'],
  ])('that reverts gives its reason', async (data, reason) => {
    const { modal } = await connected()
    const to = newAddress()
    // Copies the call's data to memory, and reverts with it.
    await chain.client.setCode({ address: to, bytecode: '0x365f5f37365ffd' })
    const hash = await modal.sendTransaction({ to, data, gas: 100_000n })
    await expect(modal.waitForTransaction({ hash })).rejects.toMatchObject({
      code: 'TRANSACTION_REVERTED',
      message: expect.stringMatching(new RegExp(reason, 'i')),
    })
  })

  test('that is never mined times out, and a wait ends with dispose', async () => {
    const { modal } = await connected()
    const hash = `0x${'1'.repeat(64)}`
    await expect(modal.waitForTransaction({ hash, timeout: 200 })).rejects.toMatchObject({ code: 'TIMEOUT' })
    await expect(modal.waitForTransaction('0x12')).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' })
    const waiting = modal.waitForTransaction({ hash })
    modal.dispose()
    await expect(waiting).rejects.toMatchObject({ code: 'ABORTED' })
  })

  const to = '0xA0Cf798816D4b9b9866b5330EEa46a18382f251e'
  test.each([
    [{ to: '0x123' }, 'INVALID_ARGUMENT', 'not a valid address'],
    [{ to: to.replace('Cf', 'cf') }, 'INVALID_ARGUMENT', 'not a valid address'],
    [{ to, value: 1 }, 'INVALID_ARGUMENT', 'value: expected a bigint'],
    [{ to, data: 'ab' }, 'INVALID_ARGUMENT', 'starts with 0x'],
    [{ to, gasPrice: 1n, maxFeePerGas: 1n }, 'INVALID_ARGUMENT', 'cannot be set together'],
    [{ to, maxFeePerGas: 2n ** 256n }, 'INVALID_ARGUMENT', 'maxFeePerGas'],
    [
      { to, maxFeePerGas: 1n, maxPriorityFeePerGas: 2n },
      'INVALID_ARGUMENT',
      'cannot be higher than the fee cap',
    ],
    [{ to, chainId: 1 }, 'NETWORK_MISMATCH', 'Connector chain mismatch'],
    [{ to, value: 10n ** 30n, gas: 21000n }, 'INSUFFICIENT_FUNDS', 'exceeds the balance'],
    [{ to, gas: 100n }, 'TRANSACTION_FAILED', 'too low'],
  ])(
    'that is wrong is refused with its cause, and nothing is sent (%#)',
    async (request: any, code, message) => {
      const { modal, address } = await connected()
      const nonce = await chain.client.getTransactionCount({ address })
      await expect(modal.sendTransaction(request)).rejects.toMatchObject({
        code,
        message: expect.stringContaining(message),
      })
      expect(await chain.client.getTransactionCount({ address })).toBe(nonce)
    },
  )
})

describe('RPC', () => {
  test('an override falls back from a failing URL, and then ranks it last', async () => {
    const [broken, working] = [await endpoint(() => 503), await endpoint()]
    const { modal } = await connected({ ...through(broken, working), enableIdentity: false })
    await eventually(() => modal.getAccount().balanceStatus).toBe('ready')
    expect([broken.count('eth_getBalance'), working.count('eth_getBalance')]).toEqual([1, 1])
    await modal.waitForTransaction(await modal.sendTransaction({ to: newAddress(), value: 1n }))
    expect(broken.count('eth_getTransactionReceipt')).toBe(0)
  })

  test('requests made together go as one batch', async () => {
    const node = await endpoint()
    const { modal } = await connected(through(node))
    const hashes = [
      await chain.client.sendTransaction({ to: newAddress() }),
      await chain.client.sendTransaction({ to: newAddress() }),
    ]
    await modal.waitForTransaction(hashes[0])
    await Promise.all(hashes.map((hash) => modal.waitForTransaction(hash)))
    expect(node.bodies.at(-1).flatMap(({ params }) => params)).toEqual(expect.arrayContaining(hashes))
  })

  test('the balance and the name show from a node that takes no batch', async () => {
    const node = await endpoint((_count, body) => (Array.isArray(body) ? 400 : undefined))
    const { modal } = await connected(through(node), 1)
    await eventually(() => modal.getAccount()).toMatchObject({
      balanceStatus: 'ready',
      profileName: 'alice.eth',
    })
  })

  test('a name is read with one call', async () => {
    const node = await endpoint()
    const { modal, address } = await connected(through(node), 1)
    await eventually(() => modal.getAccount().profileName).toBe('alice.eth')
    const abi = parseAbi(['function reverseWithGateways(bytes, uint256, string[])'])
    const data = encodeFunctionData({ abi, args: [address, 60n, ['x-batch-gateway:true']] })
    const calls = node.bodies.flat().filter(({ method }) => method === 'eth_call')
    expect(
      calls.map(({ params }) => params[0].data).filter((call) => call.startsWith(data.slice(0, 10))),
    ).toEqual([data])
  })

  test('a busy node is retried three times, and then the balance is unavailable, never zero', async () => {
    const recovering = await endpoint((count) => (count <= 3 ? 429 : undefined))
    const { modal } = await connected({ ...through(recovering), enableIdentity: false })
    await eventually(() => modal.getAccount().balanceStatus).toBe('ready')

    const down = await endpoint(() => 500)
    const other = await connected({ ...through(down), enableIdentity: false })
    await eventually(() => other.modal.getAccount().balanceStatus).toBe('unavailable')
    expect([down.count('eth_getBalance'), other.modal.getAccount().balance]).toEqual([4, undefined])
  })

  test('a balance is cached for 30 seconds and a name for 5 minutes, across reloads', async () => {
    vi.useFakeTimers({ toFake: ['Date'] })
    const node = await endpoint()
    const { modal, load } = await connected(through(node), 1)
    // Polling would move the fake clock.
    const loaded = (current) =>
      when(() => current.getAccount().balance && current.getAccount().profileName === 'alice.eth')
    await loaded(modal)
    const lookUps = node.count('eth_call')
    for (const [wait, balances, calls] of [
      [29_999, 1, lookUps],
      [1, 2, lookUps],
      [270_000, 3, lookUps * 2],
    ]) {
      vi.setSystemTime(Date.now() + wait)
      await loaded(await load())
      expect([node.count('eth_getBalance'), node.count('eth_call')]).toEqual([balances, calls])
    }
  })
})
