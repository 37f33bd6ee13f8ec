import { type Address, toHex, zeroAddress } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { expect, onTestFinished, test } from 'vitest'
import { delegationCode } from '../../../kit/protocol/src/embedded/contracts.ts'
import { STUB_AUTHORIZATION } from '../../../kit/protocol/src/embedded/userOperation.ts'
import { newAddress } from '../../support/evm.ts'
import { useStandIns } from '../embedded/browser.ts'
import { askNode, standIn } from '../standIn.ts'
import { newUser, startWalletServer } from './user.ts'

const standIns = useStandIns(['mailbox', 'bundler'])
const caipNetworkId = 'eip155:31337'
const chain = () => standIns.devnet.evm[0]
const bundler = () => standIns.devnet.part('bundler')
const codeOf = (address: Address) => chain().client.getCode({ address })
const twoCalls = { calls: [{ to: newAddress() }, { to: newAddress() }] }

async function start(network = {}, limits = {}) {
  const { url, contracts } = bundler()
  const settings = { bundlerUrl: url, paymasterUrl: url, contracts, ...network }
  const server = await startWalletServer(
    standIns.config({ limits, smartAccounts: { [caipNetworkId]: settings } }),
  )
  onTestFinished(() => server.close())
  return { server, user: await newUser(server, standIns.devnet, { contracts: settings.contracts }) }
}

/** The devnet's bundler and paymaster, behind something that may answer in their place, or change the call. */
async function inFrontOfBundler(intercept: (call) => object | undefined) {
  const service = await standIn(({ body }) => intercept(body) ?? askNode(bundler().url, body))
  onTestFinished(async () => void (await service.close()))
  return service.url
}

/** What its owner can do in another wallet, with the exported key. */
async function delegateWithKey(user, address: Address) {
  const account = privateKeyToAccount((await user.browser.keys()).evm)
  const nonce = await chain().client.getTransactionCount({ address: account.address })
  const authorization = await account.signAuthorization({ address, chainId: chain().id, nonce })
  await chain().mined(
    chain().client.sendTransaction({ to: newAddress(), authorizationList: [authorization], gas: 100_000n }),
  )
}

async function expectPlainAccount(user) {
  expect(await user.state()).toMatchObject({
    accounts: [{ address: user.eoa, type: 'eoa' }],
    accountTypes: ['eoa'],
    smartAccountDeployed: false,
  })
  await user.fund()
  const status = await user.client.waitForCallsStatus(await user.client.sendCalls(twoCalls))
  expect(status).toMatchObject({ status: 'success', atomic: false })
}

test('with the contracts of version 0.1.0, the server starts and a new wallet is a plain EOA', async () => {
  const { EIP7702StatelessDeleGatorImpl: _, ...contracts } = bundler().contracts
  await expectPlainAccount((await start({ contracts })).user)
  await expect(
    start({ contracts: { ...contracts, EIP7702StatelessDeleGatorImpl: newAddress() } }),
  ).rejects.toThrow('has no EIP7702StatelessDeleGatorImpl')
})

test('it is a plain EOA while the bundler drops authorizations, and the log says why', async () => {
  let isOld = true
  const bundlerUrl = await inFrontOfBundler(({ params }) => void (isOld && delete params[0]?.eip7702Auth))
  const { server, user } = await start({ bundlerUrl })
  await expectPlainAccount(user)
  expect(server.logs).toContainEqual(expect.objectContaining({ why: 'AA20 account not deployed' }))
  isOld = false
  server.advance(61_000)
  expect((await user.state()).accounts).toEqual([{ address: user.eoa, type: 'smartAccount' }])
})

test('an account that its owner delegated elsewhere is left so, also when that happens during an approval', async () => {
  const { user } = await start()
  const other = bundler().paymaster
  user.person.whileReading = () => delegateWithKey(user, other)
  await expect(user.client.sendCalls(twoCalls)).rejects.toThrow('nonce')
  user.person.whileReading = async () => {}
  await expectPlainAccount(user)
  expect(await codeOf(user.eoa)).toBe(delegationCode(other))

  await delegateWithKey(user, zeroAddress)
  expect((await user.state()).preferredAccountType).toBe('smartAccount')
})

test('a user who prefers the EOA keeps the address, is not upgraded, and can still revoke a session', async () => {
  const { server, user } = await start()
  const prefer = (type: string) => user.browser.post('/wallet/account-type', { type }).then(user.refresh)
  await prefer('eoa')
  await user.fund()
  await user.client.waitForCallsStatus(await user.client.sendCalls(twoCalls))
  expect(await user.state()).toMatchObject({
    accounts: [{ address: user.address, type: 'eoa' }],
    accountTypes: ['eoa', 'smartAccount'],
    smartAccountAddress: user.address,
  })
  expect(await codeOf(user.address)).toBeUndefined()

  await prefer('smartAccount')
  const { permissionsContext } = await user.request('wallet_grantPermissions', [
    {
      expiry: Math.floor(Date.now() / 1000) + 600,
      signer: { type: 'account', data: { id: newAddress() } },
      permissions: [
        {
          type: 'native-token-transfer',
          policies: [{ type: 'token-allowance', data: { allowance: '0x1' } }],
        },
      ],
    },
  ])
  await prefer('eoa')
  await user.request('wallet_revokePermissions', [{ permissionsContext }])
  const { body } = await server.get(`/v1/sessions/${caipNetworkId}:${user.address}`)
  expect(body.pcis).toMatchObject([{ revokedAt: expect.any(Number) }])
})

test('one call goes as a plain transaction when it deploys, when its sponsor backs out, and when the bundler is down', async () => {
  let failing = /^$/
  const url = await inFrontOfBundler(({ method }) =>
    failing.test(method) ? { error: { code: -32000, message: 'Not now' } } : undefined,
  )
  const { user } = await start({ bundlerUrl: url, paymasterUrl: url })
  const send = (call: object = { to: newAddress() }) =>
    chain().mined(user.request('eth_sendTransaction', [call]))
  await user.fund()
  expect((await send({ data: '0x00' })).contractAddress).toBeTruthy()
  failing = /pm_getPaymasterData/
  await expect(send()).rejects.toThrow('nothing was sent')
  await send()
  failing = /./
  await send()
  expect(await codeOf(user.address)).toBeUndefined()
})

test('estimates of the fee use up no sponsorship, even where the stub is final', async () => {
  const result = {
    paymaster: bundler().paymaster,
    paymasterData: '0x',
    paymasterVerificationGasLimit: '0xc350',
    isFinal: true,
  }
  const paymasterUrl = await inFrontOfBundler(() => ({ result }))
  const { user } = await start({ paymasterUrl }, { sponsoredPerWalletPerDay: 1 })
  const call = { to: newAddress() }
  expect([await user.estimateFee(call), await user.estimateFee(call)]).toEqual([0n, 0n])
  await user.client.sendTransaction(call)
  expect(await user.estimateFee(call)).toBeUndefined()
})

test('no authorization is signed for the host, or forwarded for another contract or chain', async () => {
  const { user } = await start()
  const address = bundler().contracts.EIP7702StatelessDeleGatorImpl
  const authorizationList = [{ address, chainId: '0x0', nonce: '0x0' }]
  await expect(
    user.request('eth_sendTransaction', [{ to: user.address, authorizationList }]),
  ).rejects.toMatchObject({ code: 4100 })
  const gas = { callGasLimit: '0x1', verificationGasLimit: '0x1', preVerificationGas: '0x1' }
  const fields = { sender: user.address, nonce: '0x0', callData: '0x', signature: '0x', ...gas }
  const fees = { maxFeePerGas: '0x1', maxPriorityFeePerGas: '0x1' }
  for (const change of [{ chainId: '0x0' }, { address: bundler().paymaster }]) {
    const eip7702Auth = {
      address,
      chainId: toHex(chain().id),
      nonce: '0x0',
      ...STUB_AUTHORIZATION,
      ...change,
    }
    const operation = { ...fields, ...fees, eip7702Auth }
    await expect(user.browser.post('/bundler/send', { caipNetworkId, operation })).rejects.toThrow(
      'not for this network’s delegate',
    )
  }
})
