import * as v from 'valibot'
import {
  type Abi,
  type Address,
  encodeFunctionData,
  erc20Abi,
  erc721Abi,
  formatUnits,
  type Hex,
  namehash,
  parseEther,
  toHex,
} from 'viem'
import { generatePrivateKey } from 'viem/accounts'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { type Devnet, startDevnet } from 'wallet-modal-devnet'
import names from '../../kit/devnet/src/parts/evm/Names.generated.json'
import editions from '../../kit/devnet/src/parts/tokens/TestEditions.generated.json'
import nft from '../../kit/devnet/src/parts/tokens/TestNft.generated.json'
import erc20 from '../../kit/devnet/src/parts/tokens/TestToken.generated.json'
import { historySchema } from '../../kit/protocol/src/activity/api.ts'
import { balancesSchema } from '../../kit/protocol/src/api/balance.ts'
import { nftsSchema } from '../../kit/protocol/src/portfolio/api.ts'
import { startTestServer, type TestServer } from '../support/server.ts'
import { allPages, askNode, eachCall, ETHER, reasonOf, type StandIn, standIn } from './standIn.ts'

const CHAIN = 'eip155:31337'
const CID = 'QmYwAPJzv5CZsnA625s3Xf2nemtYgPpHdWEz79ojWnPbdG'
let devnet: Devnet, server: TestServer, outside: StandIn, chain: Devnet['evm'][0]
let me: Address, alice: Address, usdc: Address

beforeAll(async () => {
  ;[devnet, outside] = await Promise.all([
    startDevnet({ parts: ['tokens', 'solana', 'server'] }),
    standIn(() => ({})),
  ])
  const media = { hosts: ['*.cdn.example'], ipfsGateway: 'https://gateway.example/ipfs/' }
  server = await startTestServer({
    ...devnet.part('server').config,
    port: 0,
    data: { defiLlamaUrl: false, media },
  })
  chain = devnet.evm[0]
  ;[{ address: me }, { address: alice }] = devnet.accounts
  usdc = devnet.part('tokens').tokens[31337]!.USDC.address
})
afterAll(() => Promise.all([server?.close(), devnet?.stop(), outside?.close()]))

async function newAccount() {
  const client = chain.clientFor(generatePrivateKey())
  await client.setBalance({ address: client.account.address, value: parseEther('10') })
  return { client, address: client.account.address }
}
/** A server of the test's own, with a record of what it asks the chain. */
async function serverOnWatchedNode(chainConfig = {}) {
  const node = await standIn(({ body }) => askNode(chain.url, body))
  const bare = await startTestServer({
    chains: { [CHAIN]: { nativeCurrency: ETHER, rpcUrls: [node.url], ...chainConfig } },
  })
  onTestFinished(async () => {
    await Promise.all([bare.close(), node.close()])
  })
  return { node, bare }
}
const operator = () => chain.operator('server tests')
const write = async (address: Address, { abi }: { abi: unknown }, functionName: string, ...args: unknown[]) =>
  chain.mined((await operator()).writeContract({ address, abi: abi as Abi, functionName, args }))
const balances = async (owner: string, query = '', from = server) =>
  v.parse(balancesSchema, (await from.get(`/v1/account/${owner}/balance?chainId=${CHAIN}${query}`)).body)
    .balances
const amounts = (rows: Awaited<ReturnType<typeof balances>>) =>
  Object.fromEntries(rows.map(({ symbol, quantity }) => [symbol, quantity.numeric]))
const history = async (owner: string) =>
  v.parse(historySchema, {
    data: (await allPages(server, `/v1/account/${owner}/history?chainId=${CHAIN}`)).flat(),
  }).data
const nfts = async (owner: string) =>
  v.parse(nftsSchema, { data: (await allPages(server, `/v1/account/${owner}/nfts?chainId=${CHAIN}`)).flat() })
    .data
const line = ({ metadata, transfers }: Awaited<ReturnType<typeof history>>[number]) =>
  [
    metadata.operationType,
    ...(transfers ?? []).map(
      (moved) =>
        `${moved.direction} ${moved.quantity.numeric} ${moved.fungible_info?.symbol ?? moved.nft_info?.name}`,
    ),
  ].join(' ')

describe('balances', () => {
  test('equal the chain’s to the base unit, and a price that nobody knows is not made up', async () => {
    const expected: Record<string, string> = {
      ETH: formatUnits(await chain.client.getBalance({ address: me }), 18),
    }
    for (const { address, symbol, decimals } of Object.values(devnet.part('tokens').tokens[31337]!)) {
      const amount = await chain.client.readContract({
        address,
        abi: erc20Abi,
        functionName: 'balanceOf',
        args: [me],
      })
      expected[symbol] = formatUnits(amount, decimals)
    }
    const rows = await balances(me)
    expect(amounts(rows)).toEqual(expected)
    expect(rows.slice(0, 2).map(({ address }) => address)).toEqual([undefined, `${CHAIN}:${usdc}`])
    expect(rows.map(({ value }) => value)).toEqual(rows.map(() => undefined))
  })

  test('come from the devnet’s own server too, for every EVM chain when none is named', async () => {
    const response = await fetch(`${devnet.settings.services?.url}/v1/account/${me}/balance`)
    const chains = (await response.json()).balances.map(({ chainId }: any) => chainId)
    expect(new Set(chains)).toEqual(new Set([CHAIN, 'eip155:31338']))
  })

  test('take an address in any letter case, and refuse what is not one', async () => {
    expect(await balances(me.slice(2).toUpperCase())).toEqual(await balances(me))
    for (const text of ['0x1234', devnet.part('solana').accounts[0]])
      expect(reasonOf(await server.get(`/v1/account/${text}/balance?chainId=${CHAIN}`))).toEqual([
        400,
        'address',
      ])
    expect(reasonOf(await server.get(`/v1/account/${me}/balance?chainId=eip155:1`))).toEqual([400, 'chainId'])
  })

  test('are kept for ten seconds, unless an update is forced', async () => {
    const { address } = await newAccount()
    server.freeze()
    onTestFinished(server.thaw)
    expect(amounts(await balances(address))).toEqual({ ETH: '10' })
    await write(usdc, erc20, 'mint', address, 1n)
    expect(amounts(await balances(address))).toEqual({ ETH: '10' })
    expect(amounts(await balances(address, `&forceUpdate=${CHAIN}:${usdc}`)).USDC).toBe('0.000001')
    await write(usdc, erc20, 'mint', address, 1n)
    server.advance(10_000)
    expect(amounts(await balances(address)).USDC).toBe('0.000002')
  })

  test('include an unlisted token that is asked for, for that caller only, with its name made safe', async () => {
    const { address } = await newAccount()
    const token = await chain.deploy(await operator(), erc20, ['Odd\u202e\nToken', 'ODD', 30])
    await write(token, erc20, 'mint', address, 2n ** 255n)
    const rows = await balances(
      address,
      `&forceUpdate=${CHAIN}:${token},${CHAIN}:${alice},${CHAIN}:0x${'e'.repeat(40)}`,
    )
    expect(rows.slice(1)).toMatchObject([
      { name: 'Odd Token', quantity: { numeric: formatUnits(2n ** 255n, 30) } },
    ])
    expect(await balances(address)).toHaveLength(1)
  })

  test('need neither Multicall3 nor token details, and concurrent requests read the chain once', async () => {
    const { node, bare } = await serverOnWatchedNode({ tokens: [{ address: usdc.toLowerCase() }] })
    bare.freeze()
    const all = await Promise.all(Array.from({ length: 20 }, () => balances(me, '', bare)))
    expect(all[19]?.[1]).toMatchObject({
      name: 'Test USD Coin',
      quantity: { decimals: '6', numeric: '2414.5' },
    })
    expect(node.requests.map(({ body }) => String(body.method)).sort()).toEqual([
      'eth_call',
      'eth_call',
      'eth_getBalance',
    ])

    // A node that fails the multicall alone must not make the tokens vanish.
    bare.advance(10_000)
    node.override = ({ body }) =>
      body.method === 'eth_call'
        ? { id: body.id, error: { code: -32005, message: 'busy' } }
        : { id: body.id, result: '0x0' }
    expect((await bare.get(`/v1/account/${me}/balance?chainId=${CHAIN}`)).status).toBe(503)
  })

  test('on Solana are SOL and the owner’s token accounts', async () => {
    const { accounts, token } = devnet.part('solana')
    const { body } = await server.get(`/v1/account/${accounts[0]}/balance`)
    expect(body.balances).toMatchObject([
      { symbol: 'SOL', chainId: 'solana:localnet', quantity: { decimals: '9', numeric: '100' } },
      {
        symbol: 'USDC',
        address: `solana:localnet:${token.mint}`,
        quantity: { decimals: '6', numeric: '1000' },
      },
    ])
    const call = { jsonrpc: '2.0', id: 1, method: 'getBalance', params: [accounts[0]] }
    expect((await server.post('/v1/?chainId=solana:localnet', call)).body.result.value).toBe(100e9)
  })
})

describe('history from blocks and logs', () => {
  test('lists the seeded transactions newest first, over several months, with spam marked', async () => {
    const items = await history(me)
    expect(items.slice(0, 8).map(line)).toEqual([
      'send out 0.25 ETH',
      'receive in 40 USDC',
      'approve',
      'send out 1 Landscape #5',
      'receive in 1 Visit https://rewards.invalid to claim',
      'receive in 3 Day Pass',
      'send out 125.5 USDC',
      'receive in 1.5 ETH',
    ])
    expect(items[4]?.transfers?.[0]?.nft_info?.flags.is_spam).toBe(true)
    const { hash, minedAt, ...rest } = items[6]!.metadata
    const { blockNumber, nonce } = await chain.client.getTransaction({ hash: hash as Hex })
    expect(Date.parse(minedAt) / 1000).toBe(Number((await chain.client.getBlock({ blockNumber })).timestamp))
    expect(rest).toMatchObject({ sentFrom: me, sentTo: alice, status: 'confirmed', nonce, chain: CHAIN })
    expect(new Set(items.map(({ metadata }) => metadata.minedAt.slice(0, 7))).size).toBeGreaterThanOrEqual(3)
    expect(await history(devnet.accounts[2].address)).toEqual([])
  })

  test('an approval names its spender, its token and its limit', async () => {
    const { client, address } = await newAccount()
    const { landscapes } = devnet.part('tokens').nfts
    for (const amount of [1_500_000n, 2n ** 256n - 1n, 0n])
      await chain.mined(
        client.writeContract({
          address: usdc,
          abi: erc20Abi,
          functionName: 'approve',
          args: [alice, amount],
        }),
      )
    const data = encodeFunctionData({
      abi: erc721Abi,
      functionName: 'setApprovalForAll',
      args: [alice, true],
    })
    await client.waitForTransactionReceipt({
      hash: await client.sendTransaction({ to: landscapes, data, gas: 100_000n }),
    })
    const rows = (await history(address)).map(({ metadata, approval }) => [
      metadata.operationType,
      metadata.sentTo,
      approval,
    ])
    expect(rows).toEqual([
      ['approve', alice, { spender: alice, limit: 'unlimited' }],
      ['revoke', alice, { spender: alice, symbol: 'USDC' }],
      ['approve', alice, { spender: alice, symbol: 'USDC', limit: 'unlimited' }],
      ['approve', alice, { spender: alice, symbol: 'USDC', limit: { numeric: '1.5', decimals: 6 } }],
    ])
  })

  test('names deployments, mints, failures and transfers to oneself, and leaves out poisoning', async () => {
    const { client, address } = await newAccount()
    const call = (functionName: string, ...args: unknown[]) =>
      client.writeContract({ address: usdc, abi: erc20.abi, functionName, args, gas: 200_000n })
    await chain.deploy(client, erc20, ['Mine', 'MINE', 6])
    await chain.mined(call('mint', address, 5_000_000n))
    await chain.mined(client.sendTransaction({ to: address, value: 1n }))
    await chain.client.waitForTransactionReceipt({ hash: await call('transfer', alice, 10n ** 20n) })
    await write(usdc, erc20, 'transferFrom', address, (await newAccount()).address, 0n)
    const items = await history(address)
    expect(items.map(line)).toEqual([
      'execute',
      'send self 0.000000000000000001 ETH',
      'mint in 5 USDC',
      'deploy',
    ])
    expect(items[0]?.metadata.status).toBe('failed')
  })

  test('shows coin that a contract paid out, unless the payment was undone', async () => {
    const { address } = await newAccount()
    const pay = (to: string) => `5f5f5f5f3473${to.slice(2)}5af1`
    const [payer, undoer, caller] = ['a1', 'a2', 'a3'].map((byte) => `0x${byte.repeat(20)}` as Address)
    await chain.client.setCode({ address: payer!, bytecode: `0x${pay(address)}00` })
    await chain.client.setCode({ address: undoer!, bytecode: `0x${pay(address)}5f5ffd` })
    await chain.client.setCode({ address: caller!, bytecode: `0x${pay(undoer!)}00` })
    for (const [to, value] of [
      [payer, parseEther('2')],
      [caller, parseEther('3')],
    ] as const)
      await chain.mined((await operator()).sendTransaction({ to, value, gas: 200_000n }))
    expect((await history(address)).map(line)).toEqual(['receive in 2 ETH'])
  })

  test('pages without a gap or a repeat, and forgets blocks that were replaced', async () => {
    const { client, address } = await newAccount()
    const id = await chain.client.snapshot()
    const hashes = []
    for (let nonce = 0; nonce < 30; nonce++) {
      hashes.unshift(
        (await chain.mined(client.sendTransaction({ to: usdc, data: '0x06fdde03', nonce }))).transactionHash,
      )
      if (nonce === 2) await chain.client.mine({ blocks: 110 })
    }
    const pages = await allPages(server, `/v1/account/${address}/history?chainId=${CHAIN}`)
    expect(pages.map((page) => page.length)).toEqual([25, 5])
    expect(pages.flat().map((item) => item.id)).toEqual(hashes)
    await chain.client.revert({ id })
    await chain.client.mine({ blocks: 5 })
    expect(await history(address)).toEqual([])
  })

  test('stops reading blocks when the page is full, and remembers how each transaction ended', async () => {
    const { node, bare } = await serverOnWatchedNode()
    const { client, address } = await newAccount()
    await chain.client.mine({ blocks: 100 })
    const send = (data: Hex) => client.sendTransaction({ to: usdc, data, gas: 100_000n })
    for (let count = 0; count < 24; count++) await chain.mined(send('0x06fdde03'))
    await chain.client.waitForTransactionReceipt({ hash: await send('0xdeadbeef') })
    const readPage = async () => {
      node.reset()
      const { body } = await bare.get(`/v1/account/${address}/history?chainId=${CHAIN}`)
      const calls = (name) =>
        node.requests.flatMap((seen) => seen.body).filter(({ method }) => method === name)
      return {
        statuses: body.data.map(({ metadata }) => metadata.status),
        blocks: calls('eth_getBlockByNumber').length,
        receipts: calls('eth_getTransactionReceipt').length,
      }
    }
    const statuses = ['failed', ...Array(24).fill('confirmed')]
    // The newest block, and then ten at a time.
    expect(await readPage()).toEqual({ statuses, blocks: 31, receipts: 25 })
    expect(await readPage()).toEqual({ statuses, blocks: 1, receipts: 0 })
  })

  test('does not remember an outcome that the node gave for another block', async () => {
    const { node, bare } = await serverOnWatchedNode()
    const { client, address } = await newAccount()
    await chain.mined(client.sendTransaction({ to: usdc, data: '0x06fdde03' }))
    const status = async () =>
      (await bare.get(`/v1/account/${address}/history?chainId=${CHAIN}`)).body.data[0].metadata.status
    const onAnotherFork = (reply) =>
      reply.result?.status
        ? { ...reply, result: { ...reply.result, status: '0x0', blockHash: toHex(1, { size: 32 }) } }
        : reply
    node.override = async ({ body }) => eachCall(await askNode(chain.url, body), onAnotherFork)
    expect(await status()).toBe('failed')
    node.reset()
    expect(await status()).toBe('confirmed')
  })

  test('refuses a made-up cursor, and an address of another kind of chain', async () => {
    const path = `/v1/account/${me}/history`
    expect(reasonOf(await server.get(`${path}?chainId=${CHAIN}&cursor=abc`))).toEqual([400, 'cursor'])
    expect(reasonOf(await server.get(`${path}?chainId=solana:localnet`))).toEqual([400, 'address'])
  })
})

describe('NFTs from logs', () => {
  test('are those held now', async () => {
    const held = await nfts(me)
    expect(
      held.map(({ name, quantity, isSpam, imageUrl }) => [name, quantity, isSpam, imageUrl?.slice(0, 10)]),
    ).toEqual([
      ['Visit https://rewards.invalid to claim', '1', true, undefined],
      ['Day Pass', '3', false, 'data:image'],
      ['Landscape #4', '1', false, undefined],
      ...[3, 2, 1].map((id) => [`Landscape #${id}`, '1', false, 'data:image']),
    ])
    expect(await nfts(alice)).toMatchObject([
      { collection: 'Devnet Landscapes', tokenId: '5', standard: 'ERC-721' },
    ])
  })

  test('are paged', async () => {
    const { address } = await newAccount()
    const ids = Array.from({ length: 60 }, (_, id) => id)
    await write(
      devnet.part('tokens').nfts.passes,
      editions,
      'mintBatch',
      address,
      ids,
      ids.map(() => 2),
    )
    expect((await nfts(address)).map(({ tokenId }) => Number(tokenId))).toEqual(ids.toReversed())
  })

  test('show media only inline or from configured hosts, and no URL of theirs is fetched', async () => {
    const { address } = await newAccount()
    const cases = [
      ['https://a.cdn.example/1.png', 'https://a.cdn.example/1.png'],
      [`ipfs://${CID}/a b.png`, `https://gateway.example/ipfs/${CID}/a%20b.png`],
      [`https://other.example/ipfs/${CID}?x=1`, `https://gateway.example/ipfs/${CID}`],
      [`ipfs://${CID}/../../api`, null],
      ['https://a.cdn.example@other.example/1.png', null],
      [`${outside.url}/1.png`, null],
      ['data:text/html,<b>', null],
    ]
    const uris = [
      ...cases.map(([image]) => `data:application/json;utf8,${JSON.stringify({ image })}`),
      outside.url,
    ]
    const contract = await chain.deploy(await operator(), nft, ['Cases', 'CASE'])
    for (const [id, uri] of uris.entries()) await write(contract, nft, 'mint', address, id, uri)
    expect((await nfts(address)).map(({ imageUrl }) => imageUrl).toReversed()).toEqual([
      ...cases.map(([, shown]) => shown),
      null,
    ])
    expect(outside.requests).toEqual([])
  })
})

describe('identity', () => {
  const identity = async (address: string, query = '') =>
    (await server.get(`/v1/identity/${address}${query}`)).body

  test('is the ENS name and avatar, or nulls', async () => {
    expect(await identity(alice)).toMatchObject({
      name: 'alice.eth',
      avatar: expect.stringMatching(/^data:image/),
    })
    expect(await identity(me)).toMatchObject({ name: null, avatar: null })
  })

  test('is cached, drops an avatar on another host without fetching it, and drops a look-alike name', async () => {
    const { address } = await newAccount()
    const resolver = (devnet.networks[0]!.contracts as any).ensUniversalResolver.address
    const register = (name: string) =>
      write(resolver, names, 'register', namehash(name), name, address, outside.url)
    await register('bob.eth')
    expect(await identity(address)).toMatchObject({ name: 'bob.eth', avatar: null })
    await register('\u0430lice.eth')
    expect((await identity(address)).name).toBe('bob.eth')
    expect((await identity(address, '?useCache=false')).name).toBeNull()
    expect(outside.requests).toEqual([])
  })
})

test('the proxy reads the real chain, and does not lend out the node’s accounts', async () => {
  const call = async (method: string, ...params: unknown[]) =>
    (await server.post(`/v1/?chainId=${CHAIN}`, { jsonrpc: '2.0', id: 1, method, params })).body
  expect((await call('eth_getBalance', me, 'latest')).result).toBe(
    toHex(await chain.client.getBalance({ address: me })),
  )
  expect((await call('eth_sendTransaction', { from: me, to: alice })).error.code).toBe(-32601)
})
