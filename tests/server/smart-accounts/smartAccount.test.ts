import { DelegationManager } from '@metamask/delegation-abis'
import { decodeDelegations } from '@metamask/delegation-core'
import {
  type Address,
  encodeFunctionData,
  encodePacked,
  erc20Abi,
  type Hex,
  isErc6492Signature,
  parseEther,
  parseGwei,
  toHex,
  verifyMessage,
  zeroHash,
} from 'viem'
import { generatePrivateKey } from 'viem/accounts'
import { erc7715Actions, erc7811Actions } from 'viem/experimental'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { delegationCode } from '../../../kit/protocol/src/embedded/contracts.ts'
import { revocationMessage } from '../../../kit/protocol/src/sessions/api.ts'
import { holdingOf, mint, newAddress } from '../../support/evm.ts'
import type { TestServer } from '../../support/server.ts'
import { useStandIns } from '../embedded/browser.ts'
import { askNode, standIn } from '../standIn.ts'
import { startAlto } from './alto.ts'
import { newUser, startWalletServer } from './user.ts'

const standIns = useStandIns(['tokens', 'mailbox', 'bundler'])
const chain = () => standIns.devnet.evm[0]
const usdc = () => standIns.devnet.part('tokens').tokens[31337].USDC.address
const balanceOf = (address: Address) => chain().client.getBalance({ address })
const usdcOf = (owner: Address) => holdingOf(chain(), usdc(), owner)
const transfer = (to: Address, amount: bigint) => ({
  to: usdc(),
  data: encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args: [to, amount] }),
})
const mintUsdc = (to: Address, amount: bigint) => mint(chain(), usdc(), to, amount)
const KINDS = ['one address', 'separate']
const UPGRADE = 'approve.upgrade'
const inAnHour = () => Math.floor(Date.now() / 1000) + 3600
const permission = (allowance: bigint, token?: Address): any => ({
  type: token ? 'erc20-token-transfer' : 'native-token-transfer',
  data: { address: token, ticker: 'SAYS THE APP' },
  policies: [{ type: 'token-allowance', data: { allowance } }],
})

/** Grants a session to a new key, as an app would, and spends through it with no help from the wallet. */
async function grant(
  user,
  allowance: bigint,
  { token = undefined as Address | undefined, expiry = inAnHour() } = {},
) {
  const app = chain().clientFor(generatePrivateKey())
  await user.fund('1', app.account.address)
  const signer = { type: 'account', data: { id: app.account.address } }
  const granted = await user.client
    .extend(erc7715Actions())
    .grantPermissions({ signer, expiry, permissions: [permission(allowance, token)] })
  if (granted.factory)
    await chain().mined(app.sendTransaction({ to: granted.factory, data: granted.factoryData }))
  const spend = ({ to, value = 0n, data = '0x' }: { to: Address; value?: bigint; data?: Hex }) =>
    chain().mined(
      app.writeContract({
        address: granted.signerData.submitToAddress,
        abi: DelegationManager,
        functionName: 'redeemDelegations',
        args: [
          [granted.permissionsContext],
          [zeroHash],
          [encodePacked(['address', 'uint256', 'bytes'], [to, value, data])],
        ],
      }),
    )
  return { ...granted, spender: app.account.address, spend }
}

describe.each(['the devnet’s bundler', 'Alto'])('through %s', (bundler) => {
  let alto: Awaited<ReturnType<typeof startAlto>> | undefined
  let sponsoring: TestServer
  let plain: TestServer
  beforeAll(async () => {
    const { url, contracts } = standIns.devnet.part('bundler')
    if (bundler === 'Alto') alto = await startAlto(standIns.devnet)
    const start = (paymasterUrl?: string) =>
      startWalletServer(
        standIns.config({
          smartAccounts: { 'eip155:31337': { bundlerUrl: alto?.url ?? url, paymasterUrl, contracts } },
        }),
      )
    sponsoring = await start(url)
    plain = await start()
  }, 300_000)
  afterAll(() => Promise.all([alto?.stop(), sponsoring?.close(), plain?.close()]))
  const sponsoredUser = (kind = 'separate') =>
    newUser(sponsoring, standIns.devnet, { isOlder: kind === 'separate' })
  const sessionsOf = async ({ address }) =>
    (await sponsoring.get(`/v1/sessions/eip155:31337:${address}`)).body.pcis

  test('signatures verify before and after the first operation, which deploys the account and pays its own fee', async () => {
    const user = await newUser(plain, standIns.devnet, { isOlder: true })
    const { address } = user
    const typed = {
      domain: { name: 'App', chainId: 31337 },
      types: { Note: [{ name: 'text', type: 'string' }] },
      primaryType: 'Note',
      message: { text: 'hi' },
    } as const
    const verifies = async (isWrapped: boolean) => {
      const signature = await user.client.signMessage({ message: 'hello' })
      expect(isErc6492Signature(signature)).toBe(isWrapped)
      expect(await chain().client.verifyMessage({ address, message: 'hello', signature })).toBe(true)
      expect(await chain().client.verifyMessage({ address, message: 'other', signature })).toBe(false)
      expect(
        await chain().client.verifyTypedData({
          address,
          ...typed,
          signature: await user.client.signTypedData(typed),
        }),
      ).toBe(true)
    }
    await verifies(true)
    expect(await user.state()).toMatchObject({
      preferredAccountType: 'smartAccount',
      smartAccountDeployed: false,
    })

    const to = newAddress()
    await user.fund('1')
    await chain().mined(user.client.sendTransaction({ to, value: parseEther('0.25') }))
    const [, shownFee] = /^Send 0.25 ETH\n.*\nFee: ([\d.]+) ETH$/.exec(user.person.read.at(-1)!)!
    const paid = parseEther('0.75') - (await balanceOf(address))
    expect(await balanceOf(to)).toBe(parseEther('0.25'))
    expect(paid).toBeGreaterThan(0n)
    expect(paid).toBeLessThanOrEqual(parseEther(shownFee))
    expect((await user.state()).smartAccountDeployed).toBe(true)
    await verifies(false)
  })

  test('an account that cannot pay is told so before anything is shown or spent', async () => {
    const user = await newUser(plain, standIns.devnet, { isOlder: true })
    const send = (value: bigint) =>
      user.request('eth_sendTransaction', [{ to: newAddress(), value: toHex(value) }])
    await expect(send(0n)).rejects.toThrow('insufficient funds')
    await user.fund('1')
    await expect(send(parseEther('1'))).rejects.toThrow('insufficient funds')
    expect(user.person.read).toEqual([])
  })

  test.each(KINDS)(
    '%s: a sponsored batch from an account with no ether is sent whole, or not at all',
    async (kind) => {
      const user = await sponsoredUser(kind)
      const [first, second] = [newAddress(), newAddress()]
      await mintUsdc(user.address, 10_000_000n)
      const tooMuch = [transfer(first, 6_000_000n), transfer(second, 6_000_000n)]
      await expect(user.client.sendCalls({ calls: tooMuch })).rejects.toThrow(
        'execution reverted: ERC20: transfer amount exceeds balance',
      )

      const calls = [transfer(first, 1_500_000n), transfer(second, 2_000_000n)]
      const { id } = await user.client.sendCalls({ calls, forceAtomic: true })
      expect(user.person.read[0]).toMatch(
        /^Send 1.5 USDC\n[^]*Send 2 USDC\n[^]*Fee: None, it is paid for you$/,
      )
      // Sent straight after, it waits its turn for the nonce.
      const next = await user.client.sendCalls({ calls: [transfer(first, 1n)], id: 'order-7' })
      expect(await user.client.waitForCallsStatus(next)).toMatchObject({ id: 'order-7', status: 'success' })
      const status = await user.client.waitForCallsStatus({ id })
      expect(status).toMatchObject({ status: 'success', atomic: true, chainId: 31337 })
      expect(
        status.receipts![0].logs.filter(({ address }) => address.toLowerCase() === usdc().toLowerCase()),
      ).toHaveLength(2)
      expect([await usdcOf(first), await usdcOf(second)]).toEqual([1_500_001n, 2_000_000n])
      await expect(user.client.sendCalls({ calls, id: 'order-7' })).rejects.toMatchObject({
        cause: { code: 5720 },
      })
    },
  )

  test.each(KINDS)(
    '%s: a session spends within its limit, and is refused past it and after revocation',
    async (kind) => {
      const user = await sponsoredUser(kind)
      const to = newAddress()
      await user.fund('1')
      await mintUsdc(user.address, 5n)
      const session = await grant(user, parseEther('0.1'))
      expect(user.person.read[0]).toContain(
        `Allow spending up to 0.1 ETH without asking again\nSpender: ${session.spender}\nExpires: ${session.expiry}`,
      )
      expect(user.person.notices).toEqual([kind === 'separate' ? undefined : UPGRADE])
      await session.spend({ to, value: parseEther('0.06') })
      await expect(session.spend({ to, value: parseEther('0.06') })).rejects.toThrow('allowance-exceeded')
      await expect(session.spend(transfer(to, 1n))).rejects.toThrow('invalid-calldata')
      await session.spend({ to, value: parseEther('0.03') })
      expect(await sessionsOf(user)).toMatchObject([
        {
          project: { url: 'https://app.example' },
          expiry: session.expiry,
          context: session.permissionsContext,
          remaining: toHex(parseEther('0.01')),
          permissions: [{ type: 'native-token-transfer', data: { ticker: 'ETH' } }],
          policies: [{ type: 'token-allowance', data: { allowance: toHex(parseEther('0.1')) } }],
        },
      ])

      const revoke = () =>
        user.request('wallet_revokePermissions', [{ permissionsContext: session.permissionsContext }])
      await revoke()
      await expect(session.spend({ to, value: 1n })).rejects.toThrow('CannotUseADisabledDelegation')
      expect(await balanceOf(to)).toBe(parseEther('0.09'))
      expect((await sessionsOf(user))[0].revokedAt).toEqual(expect.any(Number))
      await expect(revoke()).rejects.toThrow('unknown or already revoked')
      const args = decodeDelegations(session.permissionsContext) as any
      const data = encodeFunctionData({ abi: DelegationManager, functionName: 'enableDelegation', args })
      await expect(
        user.request('eth_sendTransaction', [{ to: session.signerData.submitToAddress, data }]),
      ).rejects.toMatchObject({ code: 4100 })
    },
  )

  test.each(KINDS)(
    '%s: an operation that reverts on chain is a failure, though its bundle succeeds',
    async (kind) => {
      const user = await sponsoredUser(kind)
      const call = { to: newAddress(), value: parseEther('1') }
      user.person.whileReading = () => chain().client.setBalance({ address: user.address, value: 0n })
      await user.fund('1')
      await expect(user.client.sendTransaction(call)).rejects.toThrow('reverted on chain')
      await user.fund('1')
      const status = await user.client.waitForCallsStatus(await user.client.sendCalls({ calls: [call] }))
      expect(status).toMatchObject({ statusCode: 500, receipts: [{ status: 'reverted' }] })
    },
  )

  test('a new wallet has one address, which its first batch upgrades, and its signatures verify throughout', async () => {
    const user = await newUser(plain, standIns.devnet)
    const { address } = user
    const verifies = async () => {
      const signed = {
        address,
        message: 'hello',
        signature: await user.client.signMessage({ message: 'hello' }),
      }
      expect([await verifyMessage(signed), await chain().client.verifyMessage(signed)]).toEqual([true, true])
    }
    expect(await user.state()).toMatchObject({
      accounts: [{ address: user.eoa, type: 'smartAccount' }],
      smartAccountDeployed: false,
      networksOf: { [address]: ['eip155:31337', 'eip155:31338'] },
    })
    expect((await user.state(1)).accounts).toEqual([{ address, type: 'eoa' }])
    await verifies()

    const call = { to: newAddress(), value: 1n }
    await user.fund('1')
    // With nobody to pay for it, one call is a plain transaction.
    expect(await user.estimateFee(call)).toBeUndefined()
    expect((await chain().mined(user.client.sendTransaction(call))).from).toBe(address.toLowerCase())
    for (const _ of [1, 2]) {
      const sent = await user.client.sendCalls({ calls: [call, call], forceAtomic: true })
      expect(await user.client.waitForCallsStatus(sent)).toMatchObject({ status: 'success', atomic: true })
    }
    expect(user.person.notices).toEqual([undefined, undefined, UPGRADE, undefined])
    expect(await balanceOf(call.to)).toBe(5n)
    const delegate = standIns.devnet.part('bundler').contracts.EIP7702StatelessDeleGatorImpl
    expect(await chain().client.getCode({ address })).toBe(delegationCode(delegate))
    expect(await standIns.devnet.evm[1].client.getCode({ address })).toBeUndefined()
    expect((await user.state()).smartAccountDeployed).toBe(true)
    await verifies()
  })

  test.each(KINDS)('%s: a sponsored account can send all of its coin', async (kind) => {
    const user = await sponsoredUser(kind)
    const to = newAddress()
    await user.fund('1')
    expect(await user.estimateFee({ to, value: 1n })).toBe(0n)
    await user.client.sendTransaction({ to, value: parseEther('1') })
    expect(await balanceOf(to)).toBe(parseEther('1'))
  })

  test('a separate account that pays for itself can send all but its estimate of the fee', async () => {
    const user = await newUser(plain, standIns.devnet, { isOlder: true })
    const to = newAddress()
    await user.fund('1')
    const value = parseEther('1') - (await user.estimateFee({ to, value: 1n }))!
    await user.client.sendTransaction({ to, value })
    expect(await balanceOf(to)).toBe(value)
    expect(value).toBeGreaterThan(parseEther('0.95'))
  })

  if (bundler === 'Alto') return

  test.each(KINDS)('%s: a token session moves that token alone, and ends at its expiry', async (kind) => {
    const user = await sponsoredUser(kind)
    const to = newAddress()
    await user.fund('1')
    await mintUsdc(user.address, 100_000_000n)
    const session = await grant(user, 10_000_000n, { token: usdc() })
    expect(user.person.read[0]).toContain('Allow spending up to 10 USDC')
    await session.spend(transfer(to, 6_000_000n))
    expect(await sessionsOf(user)).toMatchObject([{ remaining: toHex(4_000_000n) }])
    await expect(session.spend(transfer(to, 6_000_000n))).rejects.toThrow('allowance-exceeded')
    await expect(session.spend({ ...transfer(to, 1n), value: 1n })).rejects.toThrow('value-too-high')
    const data = encodeFunctionData({ abi: erc20Abi, functionName: 'approve', args: [to, 1n] })
    await expect(session.spend({ to: usdc(), data })).rejects.toThrow('invalid-method')

    const id = await chain().client.snapshot()
    await chain().client.setNextBlockTimestamp({ timestamp: BigInt(session.expiry) })
    await chain().client.mine({ blocks: 1 })
    await expect(session.spend(transfer(to, 1n))).rejects.toThrow('expired-delegation')
    await chain().client.revert({ id })
  })

  test('the revoke route needs the account’s signature, and the session disabled on chain', async () => {
    const [user, stranger] = [await sponsoredUser(), await sponsoredUser()]
    const [session, other] = [await grant(user, 1n), await grant(user, 2n)]
    const { pci } = (await sessionsOf(user)).find(({ context }) => context === session.permissionsContext)
    const revoke = async (signer, id = pci) => {
      const signature = await signer.client.signMessage({ message: revocationMessage(pci) })
      return sponsoring.post(`/v1/sessions/eip155:31337:${user.address.toLowerCase()}/revoke`, {
        pci: id,
        signature,
      })
    }
    expect((await revoke(user)).status).toBe(409)
    const calls = [session, other].map(({ permissionsContext, signerData }) => ({
      to: signerData.submitToAddress,
      data: encodeFunctionData({
        abi: DelegationManager,
        functionName: 'disableDelegation',
        args: decodeDelegations(permissionsContext) as any,
      }),
    }))
    await user.client.waitForCallsStatus(await user.client.sendCalls({ calls }))
    expect((await revoke(stranger)).status).toBe(401)
    expect((await revoke(user, zeroHash)).status).toBe(400)
    expect(await revoke(user)).toMatchObject({ status: 200, body: '' })
    expect((await revoke(user)).status).toBe(400)
    expect((await sessionsOf(user)).map(({ revokedAt }) => !!revokedAt)).toEqual([false, true])

    // The chain already knows, so the wallet finishes this one with a signature and no fee.
    await user.request('wallet_revokePermissions', [{ permissionContext: other.permissionsContext }])
    expect(user.person.read.at(-1)).not.toContain('Fee')
    expect((await sessionsOf(user)).map(({ revokedAt }) => !!revokedAt)).toEqual([true, true])
    expect(await sessionsOf(stranger)).toEqual([])
    expect((await sponsoring.get(`/v1/sessions/${user.address}`)).status).toBe(400)
  })

  test('a grant that the chain would not enforce as asked is refused, and a rejected one is not stored', async () => {
    const user = await sponsoredUser()
    const good = {
      expiry: inAnHour(),
      signer: { type: 'account', data: { id: newAddress() } },
      permissions: [permission(1n)],
    }
    const rateLimit = { type: 'rate-limit', data: { count: 1, interval: 60 } }
    for (const [change, message] of [
      [{ expiry: 0 }, 'expiry'],
      [{ expiry: Date.now() }, 'expiry'],
      [{ chainId: '0x1' }, 'chain 1'],
      [{ address: user.eoa }, 'need a smart account'],
      [{ signer: { type: 'wallet' } }, 'signer'],
      [{ signer: { type: 'account', data: { id: `0x${'a11'.padStart(40, '0')}` } } }, 'anyone could use'],
      [{ permissions: [{ ...permission(1n), policies: [] }] }, 'token-allowance'],
      [
        { permissions: [{ ...permission(1n), policies: [...permission(1n).policies, rateLimit] }] },
        'token-allowance',
      ],
      [{ permissions: [{ ...permission(1n), type: 'contract-call' }] }, 'contract-call'],
      [{ permissions: [permission(2n ** 256n - 1n)] }, 'a real limit'],
      [{ permissions: [permission(1n), permission(2n)] }, 'one permission'],
      [{ permissions: [permission(1n, newAddress())] }, 'not an ERC-20 token'],
    ] as const) {
      await expect(user.request('wallet_grantPermissions', [{ ...good, ...change }])).rejects.toThrow(message)
    }
    expect(user.person.read).toEqual([])
    user.person.approves = false
    await expect(user.request('wallet_grantPermissions', [good])).rejects.toMatchObject({ code: 4001 })
    expect(await sessionsOf(user)).toEqual([])
    const off = await newUser(sponsoring, standIns.devnet, { smartSessions: false })
    await expect(off.request('wallet_grantPermissions', [good])).rejects.toMatchObject({ code: 4200 })
  })

  test('the account is the EOA where there is no bundler, and wherever the user prefers it', async () => {
    const user = await sponsoredUser()
    expect((await user.state(1)).accounts).toEqual([{ address: user.eoa, type: 'eoa' }])
    const atomic = (status: string) => ({ atomic: { status } })
    expect(await user.client.getCapabilities()).toEqual({
      31337: { ...atomic('supported'), permissions: expect.objectContaining({ supported: true }) },
    })
    expect(await user.eoaClient.getCapabilities()).toEqual({
      31337: atomic('unsupported'),
      31338: atomic('unsupported'),
    })
    await expect(user.request('wallet_getCapabilities', [newAddress()])).rejects.toMatchObject({ code: 4100 })
    await user.browser.post('/wallet/account-type', { type: 'eoa' })
    await user.refresh()
    expect(await user.request('eth_accounts')).toEqual([user.eoa])
  })

  test('the EOA sends a batch one by one, and its status tells how far that came', async () => {
    const user = await sponsoredUser()
    const to = newAddress()
    await user.fund('1', user.eoa)
    await mintUsdc(user.eoa, 10n)
    const send = async (...amounts: bigint[]) =>
      user.eoaClient.waitForCallsStatus(
        await user.eoaClient.sendCalls({ calls: amounts.map((amount) => transfer(to, amount)) }),
      )
    expect(await send(1n, 2n)).toMatchObject({ statusCode: 200, atomic: false, receipts: [{}, {}] })
    expect(user.person.read[0]).toContain('sent one by one')
    expect(await send(4n, 4n, 1n)).toMatchObject({ statusCode: 600, receipts: [{ status: 'success' }] })
    expect(await usdcOf(to)).toBe(7n)
  })

  test('wallet_sendCalls refuses with the codes of EIP-5792', async () => {
    const user = await sponsoredUser()
    const call = { to: newAddress() }
    const send = (change) =>
      user.request('wallet_sendCalls', [
        { version: '2.0.0', chainId: '0x7a69', calls: [call, call], ...change },
      ])
    for (const [change, code] of [
      [{ capabilities: { paymasterService: { url: 'https://app.example' } } }, 5700],
      [{ chainId: '0x1' }, 5710],
      [{ calls: Array.from({ length: 51 }, () => call) }, 5740],
      [{ from: user.eoa, atomicRequired: true }, 5760],
      [{ from: newAddress() }, 4100],
      [{ calls: [] }, -32602],
      [{ calls: [{ data: '0x60' }] }, -32602],
    ] as const) {
      await expect(send(change)).rejects.toMatchObject({ code })
    }
    await expect(user.request('wallet_getCallsStatus', ['0x1234'])).rejects.toMatchObject({ code: 5730 })
    expect(await send({ capabilities: { unheardOf: { optional: true } } })).toHaveProperty('id')
  })

  test('wallet_getAssets lists the coin and the tokens that are held, and follows its filters', async () => {
    const user = await sponsoredUser()
    await user.fund('2')
    await mintUsdc(user.address, 7n)
    const { getAssets } = user.client.extend(erc7811Actions())
    const coin = { type: 'native', balance: parseEther('2') }
    const token = { type: 'erc20', balance: 7n, metadata: { symbol: 'USDC', decimals: 6 } }
    expect((await getAssets())[31337]).toMatchObject([coin, token])
    expect((await getAssets({ assetTypes: ['native'] }))[31337]).toMatchObject([coin])
    expect(
      (await getAssets({ assets: { 31337: [{ type: 'erc20', address: usdc() }] } }))[31337],
    ).toMatchObject([token])
    expect(Object.keys(await user.request('wallet_getAssets', [{ account: user.eoa }]))).toEqual([
      '0x7a69',
      '0x7a6a',
    ])
    expect(
      Object.keys(await user.request('wallet_getAssets', [{ account: user.eoa, chainFilter: ['0x7a6a'] }])),
    ).toEqual(['0x7a6a'])
  })

  test('the host gets no raw delegation or user operation signed, and a permit for both accounts says so', async () => {
    const user = await sponsoredUser()
    const sign = (primaryType: string, fields: object[], message: object, verifyingContract = newAddress()) =>
      user.request('eth_signTypedData_v4', [
        user.address,
        { domain: { verifyingContract }, types: { [primaryType]: fields }, primaryType, message },
      ])
    const spender = [{ name: 'spender', type: 'address' }]
    const message = { spender: newAddress() }
    await expect(sign('Delegation', spender, message)).rejects.toMatchObject({ code: 4100 })
    await expect(sign('PackedUserOperation', spender, message)).rejects.toMatchObject({ code: 4100 })
    await expect(sign('Anything', spender, message, user.address)).rejects.toMatchObject({ code: 4100 })
    await sign('PermitSingle', spender, message)
    expect(user.person.read).toEqual([
      expect.stringContaining(`also counts for your other account, ${user.eoa}`),
    ])
  })
})

/** Sends one operation through a node and a bundler that give `answers` in place of their own, and returns it. */
async function operationWith(answers: Record<string, unknown>, { isSponsored = false } = {}) {
  const { url, contracts } = standIns.devnet.part('bundler')
  const inFrontOf = (target: string) => async (call) => {
    if (answers[call.method] !== undefined)
      return { jsonrpc: '2.0', id: call.id, result: answers[call.method] }
    if (call.method in answers) return { id: call.id, error: { code: -32601, message: 'Method not found' } }
    return askNode(target, call)
  }
  const toNode = inFrontOf(chain().url)
  const node = await standIn(({ body }) =>
    Array.isArray(body) ? Promise.all(body.map(toNode)) : toNode(body),
  )
  const bundler = await standIn(({ body }) => inFrontOf(url)(body))
  const config = standIns.config({
    smartAccounts: {
      'eip155:31337': { bundlerUrl: bundler.url, contracts, ...(isSponsored && { paymasterUrl: url }) },
    },
  })
  config.chains = {
    ...config.chains,
    'eip155:31337': { ...config.chains['eip155:31337'], rpcUrls: [node.url] },
  }
  const server = await startWalletServer(config)
  onTestFinished(async () => void (await Promise.all([server.close(), node.close(), bundler.close()])))

  const user = await newUser(server, standIns.devnet, { isOlder: true })
  await user.fund('1')
  const sent = user.client.sendTransaction({ to: newAddress(), value: 1n })
  const failure = await sent.then(
    () => undefined,
    (error) => error.details,
  )
  const [operation] = bundler.requests.find(({ body }) => body.method === 'eth_sendUserOperation')!.body
    .params
  const [tip, price] = [BigInt(operation.maxPriorityFeePerGas), BigInt(operation.maxFeePerGas)]
  return { tip, price, paymaster: operation.paymaster, failure }
}

describe('an operation’s price', () => {
  test('is a little over a bundler’s floor that is far over the node’s, and is still sponsored', async () => {
    const floor = parseGwei('100')
    const sent = await operationWith({ rundler_maxPriorityFeePerGas: toHex(floor) }, { isSponsored: true })
    expect(sent).toMatchObject({ tip: parseGwei('130'), paymaster: expect.any(String), failure: undefined })
  })

  test('has the least tip that Alto takes where nobody suggests one, and a refusal says why', async () => {
    const { tip, price, failure } = await operationWith({
      eth_maxPriorityFeePerGas: '0x0',
      rundler_maxPriorityFeePerGas: undefined,
    })
    expect(tip).toBeGreaterThanOrEqual(price / 200n)
    expect(tip).toBeLessThan(price / 10n)
    expect(failure).toContain('must be at least 3000000000')
  })
})
