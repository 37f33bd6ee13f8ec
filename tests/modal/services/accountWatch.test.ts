import { getMintToInstruction } from '@solana-program/token-2022'
import { generateKeyPairSigner } from '@solana/kit'
import { expect, onTestFinished, test, vi } from 'vitest'
import { evm, evmConnector } from 'wallet-modal/evm'
import { mainnet } from 'wallet-modal/networks'
import { eachBlock } from '../../../kit/modal/src/balances/eachBlock.ts'
import { tokenProbe } from '../../../kit/modal/src/chains/evm/tokenProbe.ts'
import { solanaTokens } from '../../../kit/modal/src/chains/solana/tokenAccounts.ts'
import { RUNTIME } from '../../../kit/modal/src/runtime/Modal.ts'
import { accountFace } from '../../../kit/modal/src/ui/button/face.ts'
import { askNode } from '../../server/standIn.ts'
import { startSolanaNode } from '../../support/solanaNode.ts'
import { openPage } from '../chains/page.ts'

const ME = `0x${'1'.repeat(40)}`
const ETHER = 10n ** 18n

function useFakeClock() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] })
  onTestFinished(() => void vi.useRealTimers())
  return async (ms: number) => {
    for (let left = ms; left > 0; left -= 250) {
      await vi.advanceTimersByTimeAsync(250)
      // An `import()` takes real time, in which the fake clock must not run on.
      await vi.dynamicImportSettled()
    }
  }
}

test('the balance is current within 5 s for three minutes after the visitor acts, and then nothing is asked', async () => {
  const pass = useFakeClock()
  const node = { wei: ETHER, calls: 0 }
  const { window, load } = openPage()
  vi.stubGlobal(
    'fetch',
    async () => (node.calls++, Response.json({ id: 1, result: `0x${node.wei.toString(16)}` })),
  )
  const provider = { request: async ({ method }) => (method === 'eth_chainId' ? '0x1' : [ME]) }
  const connectors = [evmConnector(provider, { id: 'own', name: 'Own' })]
  const modal = await load({ adapters: [evm()], networks: [mainnet], connectors, enableIdentity: false })
  await modal.connect({ connectorId: 'own' })
  await pass(1000)
  expect(modal.getAccount().balance).toBe('1')
  const shownAfterBlock = async () => ((node.wei += ETHER), await pass(5000), modal.getAccount().balance)
  const callsIn = async (ms: number) => ((node.calls = 0), await pass(ms), node.calls)

  expect(await shownAfterBlock()).toBe('2')
  await pass(180_000)
  expect(await callsIn(60_000)).toBe(0)
  window.dispatchEvent(new Event('pointerdown'))
  await pass(170_000)
  expect(await shownAfterBlock()).toBe('3')

  const onButton = async (wei: bigint) => (
    (node.wei = wei),
    await pass(5000),
    accountFace(modal[RUNTIME], {})?.detail
  )
  window.dispatchEvent(new Event('focus'))
  expect([await onButton(9n * 10n ** 14n), await onButton(123n)]).toEqual(['0.0009 ETH', '<0.00000001 ETH'])

  expect(await callsIn(30_000)).toBe(10)
  // It answers with what is no balance, which is not tried again within the call.
  node.wei = -1n
  await pass(30_000)
  expect(await callsIn(60_000)).toBe(4)
  node.wei = ETHER
  await pass(15_000)
  expect(modal.getAccount().balance).toBe('1')

  Object.assign(document, { hidden: true }).dispatchEvent(new Event('visibilitychange'))
  await pass(250)
  expect(await callsIn(60_000)).toBe(0)
})

test('a subscription replaces the clock for as long as it lasts, and a fast chain is not followed block by block', async () => {
  const pass = useFakeClock()
  const socket = { block: () => {}, close: () => {}, opened: 0 }
  const watchBlocks = (_, onBlock) =>
    new Promise<void>((close) => (Object.assign(socket, { block: onBlock, close }).opened++, onBlock()))
  const stop = new AbortController()
  let looks = 0
  const watching = (async () => {
    for await (const _ of eachBlock({ watchBlocks } as never, mainnet, stop.signal)) looks++
  })().catch(() => 'stopped')
  const looksIn = async (ms: number, act = () => {}) => ((looks = 0), act(), await pass(ms), looks)

  expect(await looksIn(12_000)).toBe(1)
  expect(await looksIn(250, socket.block)).toBe(1)
  expect(await looksIn(9000, () => Array.from({ length: 20 }, socket.block))).toBe(1)
  expect(await looksIn(11_000, socket.close)).toBe(4)
  await pass(20_000)
  expect(socket.opened).toBe(2)
  stop.abort()
  await pass(20_000)
  expect(await watching).toBe('stopped')
})

test('a socket that is refused is not opened again, and the clock takes its place', async () => {
  const pass = useFakeClock()
  const watchBlocks = vi.fn(() => Promise.reject(new Error('Refused')))
  const blocks = eachBlock({ watchBlocks } as never, mainnet, new AbortController().signal)
  for (let count = 0; count < 20; count++) await Promise.all([blocks.next(), pass(3000)])
  expect(watchBlocks).toHaveBeenCalledTimes(1)
})

test('a node that searches only named contracts is asked about the tokens held, and one that searches none is left alone', async () => {
  const asked: unknown[] = []
  let head = 0
  const probeOf = (allows: (address) => boolean) => {
    const request = async (_, { method, params }) => {
      if (method === 'eth_blockNumber') return `0x${(++head).toString(16)}`
      asked.push(params[0].address)
      if (!allows(params[0].address)) throw new Error('Please specify an address in your request')
      return [{}]
    }
    const probe = tokenProbe({ request } as never, mainnet, ME)
    return () => probe(['0xab']).catch(() => false)
  }
  const named = probeOf(Boolean)
  expect([await named(), await named(), await named()]).toEqual([false, true, true])
  expect(asked.splice(0)).toEqual([undefined, ['0xab'], ['0xab']])
  const refusing = probeOf(() => false)
  for (let count = 0; count < 10; count++) await refusing()
  expect(asked).toHaveLength(6)
})

test('on Solana a payment is noticed whether it names the owner or only a token account', async () => {
  const node = await startSolanaNode()
  onTestFinished(() => void node.close())
  const request = async (_, call) => (await askNode(node.url, call)).result
  const { address: owner } = await generateKeyPairSigner()
  const probe = solanaTokens({ request } as never, new Map()).probe!(mainnet, owner)
  await probe([])
  const mint = await node.issue(owner, 1n)
  expect([await probe([]), await probe([mint])]).toEqual([true, false])
  const token = await node.accountOf(owner, mint)
  await node.run([getMintToInstruction({ mint, token, mintAuthority: node.issuer, amount: 1n })])
  expect([await probe([mint]), await probe([mint])]).toEqual([true, false])
})
