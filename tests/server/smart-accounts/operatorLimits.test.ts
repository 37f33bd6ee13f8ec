import { ERC1967Proxy } from '@metamask/delegation-abis/bytecode'
import { DELEGATOR_CONTRACTS } from '@metamask/delegation-deployments'
import { toHex, zeroHash } from 'viem'
import { describe, expect, onTestFinished, test } from 'vitest'
import { ACCOUNT_PROXY } from '../../../kit/protocol/src/embedded/accountProxy.ts'
import { deploymentOf } from '../../../kit/protocol/src/embedded/contracts.ts'
import { newAddress } from '../../support/evm.ts'
import { DATABASES, useDatabase } from '../../support/server.ts'
import { Browser, useStandIns } from '../embedded/browser.ts'
import { standIn } from '../standIn.ts'
import { newUser, startWalletServer } from './user.ts'

const standIns = useStandIns(['mailbox', 'bundler'])
const caipNetworkId = 'eip155:31337'
const SPONSORED = 'Fee: None, it is paid for you'
const OWN_FEE = /Fee: [\d.]+ ETH/

async function start({ limits = {}, network = {}, database = {} } = {}) {
  const { url, contracts } = standIns.devnet.part('bundler')
  const smartAccounts = { [caipNetworkId]: { bundlerUrl: url, paymasterUrl: url, contracts, ...network } }
  const server = await startWalletServer({ ...standIns.config({ limits, smartAccounts }), ...database })
  onTestFinished(() => server.close())
  return server
}

async function fundedUser(server) {
  const user = await newUser(server, standIns.devnet, { isOlder: true })
  await user.fund()
  /** Resolves to the approval that was shown. */
  const send = async () => (
    await user.request('eth_sendTransaction', [{ to: newAddress(), value: '0x1' }]),
    user.person.read.at(-1)
  )
  return { ...user, send }
}

const operationOf = (sender: string, change = {}) => ({
  caipNetworkId,
  operation: {
    sender,
    nonce: '0x0',
    callData: '0x',
    signature: '0x',
    callGasLimit: '0x1',
    verificationGasLimit: '0x1',
    preVerificationGas: '0x1',
    maxFeePerGas: '0x1',
    maxPriorityFeePerGas: '0x1',
    ...change,
  },
})

test('a key’s account is where MetaMask’s own kit puts it', () => {
  expect(ACCOUNT_PROXY).toBe(ERC1967Proxy)
  // From toMetaMaskSmartAccount in @metamask/smart-accounts-kit 2.0.0: Hybrid, salt 0x, on Base.
  const { address } = deploymentOf(
    '0xf39Fd6e51aad88F6F4ce6aB8827279cffFb92266',
    DELEGATOR_CONTRACTS['1.3.0'][8453] as any,
  )
  expect(address).toBe('0x6471b693cD31541523e63b0b9924ff6189872C0f')
})

test('the bundler and the paymaster serve a login’s own account and no other', async () => {
  const server = await start()
  const user = await newUser(server, standIns.devnet)
  for (const path of [
    '/bundler/estimate',
    '/bundler/send',
    '/paymaster/offer',
    '/paymaster/stub',
    '/paymaster/final',
  ]) {
    await expect(new Browser(server).post(path, operationOf(user.address))).rejects.toThrow('Not logged in')
    await expect(user.browser.post(path, operationOf(newAddress()))).rejects.toThrow(
      'not an account of this wallet',
    )
  }
  const sponsor = async (change) =>
    (await user.browser.post('/paymaster/final', operationOf(user.address, change))).result
  expect(await sponsor({})).toMatchObject({ paymaster: standIns.devnet.part('bundler').paymaster })
  expect(await sponsor({ callGasLimit: toHex(3_000_000) })).toBeNull()
  expect(await sponsor({ maxFeePerGas: toHex(10n ** 15n) })).toBeNull()

  const open = (method: string) =>
    server.post(`/v1/bundler?chainId=${caipNetworkId}`, { id: 7, method, params: [zeroHash] })
  expect((await open('eth_getUserOperationReceipt')).body).toEqual({ jsonrpc: '2.0', id: 7, result: null })
  expect((await open('eth_sendUserOperation')).status).toBe(400)
})

test('past a sponsorship quota the user is shown the fee, and a rejected request uses none up', async () => {
  const server = await start({
    limits: { sponsoredPerWalletPerDay: 1, sponsoredPerDay: 2, operationsPerWalletPerDay: 2 },
  })
  const [first, second, third] = [
    await fundedUser(server),
    await fundedUser(server),
    await fundedUser(server),
  ]
  first.person.approves = false
  await expect(first.send()).rejects.toMatchObject({ code: 4001 })
  first.person.approves = true
  expect(await first.send()).toContain(SPONSORED)
  expect(await first.send()).toMatch(OWN_FEE)
  await expect(first.send()).rejects.toThrow(/Please try again after \d+ seconds/)
  expect(await second.send()).toContain(SPONSORED)
  expect(await third.send()).toMatch(OWN_FEE)
})

test('five sponsorships asked for when the server has one left cost the wallet one', async () => {
  const server = await start({ limits: { sponsoredPerWalletPerDay: 2, sponsoredPerDay: 2 } })
  const [early, late] = [await newUser(server, standIns.devnet), await newUser(server, standIns.devnet)]
  const granted = async (user, times: number) => {
    const asked = Array.from({ length: times }, () =>
      user.browser.post('/paymaster/final', operationOf(user.address)),
    )
    return (await Promise.all(asked)).filter(({ result }) => result).length
  }
  expect(await granted(early, 1)).toBe(1)
  server.advance(23 * 3_600_000)
  expect(await granted(late, 5)).toBe(1)
  // The server's day has ended, and the wallet's has not.
  server.advance(3_600_000)
  expect(await granted(late, 5)).toBe(1)
})

test('an operation that the day’s quota refuses uses none of the minute’s calls', async () => {
  const server = await start({ limits: { operationsPerWalletPerDay: 1, bundlerCallsPerMinute: 2 } })
  const { browser, address } = await newUser(server, standIns.devnet, { isOlder: true })
  await browser.post('/bundler/send', operationOf(address))
  for (let tries = 0; tries < 3; tries++)
    await expect(browser.post('/bundler/send', operationOf(address))).rejects.toThrow(/after 86\d{3} seconds/)
  await expect(browser.post('/bundler/price', { caipNetworkId })).resolves.toHaveProperty('result')
})

test('a paymaster that declines or fails never costs the user a fee that they were not shown', async () => {
  const { paymaster } = standIns.devnet.part('bundler')
  let isDown = false
  const service = await standIn(({ body: call }, response) => {
    if (isDown) return response.writeHead(502).end('Bad gateway')
    const stub = { result: { paymaster, paymasterData: '0x', paymasterVerificationGasLimit: '0xc350' } }
    return call.method === 'pm_getPaymasterStubData'
      ? stub
      : { error: { code: -32000, message: 'Not by policy' } }
  })
  onTestFinished(() => void service.close())

  const user = await fundedUser(
    await start({ network: { paymasterUrl: service.url, paymasterContext: { policy: 'p1' } } }),
  )

  await expect(user.send()).rejects.toThrow('nothing was sent')
  expect((await user.state()).smartAccountDeployed).toBe(false)
  expect(service.requests.at(-1)!.body.params.slice(1)).toEqual([
    standIns.devnet.part('bundler').contracts.EntryPoint,
    '0x7a69',
    { policy: 'p1' },
  ])
  expect(await user.send()).toMatch(OWN_FEE)
  isDown = true
  expect(await user.send()).toMatch(OWN_FEE)
})

test('the server does not start with contracts that are not there', async () => {
  const { contracts } = standIns.devnet.part('bundler')
  await expect(start({ network: { contracts: undefined } })).rejects.toThrow(
    'no known deployment on eip155:31337',
  )
  await expect(
    start({ network: { contracts: { ...contracts, SimpleFactory: newAddress() } } }),
  ).rejects.toThrow('has no SimpleFactory')
})

describe.each(DATABASES)('on %s', (kind) => {
  const database = useDatabase(kind)
  test('a session is stored only with its owner’s signature, and live ones are listed first', async () => {
    const server = await start({ database: await database.create() })
    const user = await newUser(server, standIns.devnet)
    const now = Math.floor(Date.now() / 1000)
    const permissions = [
      { type: 'native-token-transfer', policies: [{ type: 'token-allowance', data: { allowance: '0x1' } }] },
    ]
    for (const expiry of [now + 7200, now + 600]) {
      await user.request('wallet_grantPermissions', [
        { expiry, signer: { type: 'account', data: { address: newAddress() } }, permissions },
      ])
    }
    const grant = { spender: newAddress(), allowance: '0x1', expiry: now + 600, salt: zeroHash }
    const signature = await user.eoaClient.signMessage({ message: 'something else' })
    await expect(
      user.browser.post('/smart-sessions/add', {
        caipNetworkId,
        origin: 'https://app.example',
        grant,
        signature,
      }),
    ).rejects.toThrow('did not sign')
    server.advance(3_600_000)
    const { body } = await server.get(`/v1/sessions/${caipNetworkId}:${user.address}`)
    expect(body.pcis.map(({ expiry }) => expiry)).toEqual([now + 7200, now + 600])
  })
})
