import { decodeFunctionData, erc1155Abi, type Hex } from 'viem'
import { mainnet } from 'viem/chains'
import { expect, test } from 'vitest'
import { MovePlanner } from '../../../kit/modal/src/features/account-type/MovePlanner.ts'
import { RpcClient } from '../../../kit/protocol/src/rpc/RpcClient.ts'

const [from, to, contract] = ['1', '2', '3'].map((digit) => `0x${digit.repeat(40)}`)
const nft = (id: number, change = {}) => ({
  contract,
  tokenId: `${id}`,
  standard: 'ERC-721',
  quantity: '1',
  ...change,
})

/** An account with this much coin, whose NFTs the server lists on these pages. `request` tries each transfer. */
function planFor(
  { coin = 0n, fee = 0n, pages = [[]] as object[][], request = async () => '0x' },
  moved: string[] = [],
) {
  const deps: any = {
    chains: { load: async () => ({ getBalance: async () => coin, tokens() {} }) },
    connections: { get: () => ({ session: { estimateFee: async () => fee } }) },
    capabilities: { get: async () => ({}) },
    rpc: { request },
    api: {
      get: async (_path, _schema, { query: { cursor = 0 } }) => ({
        data: pages[cursor],
        next: pages[+cursor + 1] && `${+cursor + 1}`,
      }),
    },
  }
  const network: any = { ...mainnet, caipNetworkId: 'eip155:1', chainNamespace: 'eip155' }
  const route = { network, address: from, to, tokens: [], server: 'https://api.example' }
  return new MovePlanner(deps).plan(route, new Set(moved), new AbortController().signal)
}

test('what does not fit one approval goes in the next, and the coin goes last, less the fee', async () => {
  const many = Array.from({ length: 25 }, (_, id) => nft(id))
  const account = { coin: 100n, fee: 30n, pages: [many.slice(0, 10), many.slice(10)] }
  const first = await planFor(account)
  expect(first).toMatchObject({ isLast: false, coin: undefined, calls: { length: 19 } })
  const second = await planFor(
    account,
    first.assets.map(({ key }) => key),
  )
  expect(second).toMatchObject({ isLast: true, assets: { length: 6 } })
  expect(second.calls.at(-1)).toEqual({ to, value: 70n })
})

test('every copy of an ERC-1155 token moves, and spam is not touched', async () => {
  const { calls } = await planFor({
    pages: [[nft(7, { standard: 'ERC-1155', quantity: '3' }), nft(8, { isSpam: true })]],
  })
  expect(calls.map(({ data }) => decodeFunctionData({ abi: erc1155Abi, data: data as Hex }))).toEqual([
    { functionName: 'safeTransferFrom', args: [from, to, 7n, 3n, '0x'] },
  ])
})

test('coin below the fee is nothing to move, and too little to move anything else', async () => {
  expect(await planFor({ coin: 5n, fee: 30n })).toMatchObject({ calls: [], isShort: false })
  expect(await planFor({ coin: 5n, fee: 30n, pages: [[nft(1)]] })).toMatchObject({ isShort: true })
})

test('a transfer that reverts is left behind, and one that the node could not try fails the plan', async () => {
  function planOnNode(reply: Response) {
    const http = { fetchFn: async () => reply }
    const client = new RpcClient({
      http,
      gather: (send) => send(),
      now: Date.now,
      retryCount: 0,
      patienceMs: 0,
    })
    const request = () => client.request(['https://node.example'], { method: 'eth_call' })
    return planFor({ pages: [[nft(1, { name: 'Pass' })]], request })
  }
  const revert = Response.json({ id: 1, error: { code: 3, message: 'execution reverted' } })
  expect(await planOnNode(revert)).toMatchObject({ stuck: ['Pass'], calls: [] })
  await expect(planOnNode(new Response('', { status: 503 }))).rejects.toThrow('503')
})
