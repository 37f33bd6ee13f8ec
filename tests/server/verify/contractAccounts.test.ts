import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { verifySignIn } from 'wallet-modal-server/verify'
import { standIn } from '../standIn.ts'
import { multisigsOn } from './multisig.ts'
import { evmSigner, ORIGIN, signedBy } from './signers.ts'

let devnet, multisig, deployed
beforeAll(async () => {
  devnet = await startDevnet({ parts: [] })
  multisig = await multisigsOn(devnet.evm[0])
  deployed = multisig('deployed')
  await deployed.deploy()
})
afterAll(() => devnet?.stop())

const verify = (signed, options = {}) =>
  verifySignIn(signed, { origins: [ORIGIN], networks: devnet.networks, consumeNonce: () => true, ...options })
const through = (...http) => ({ networks: [{ ...devnet.evm[0].definition, rpcUrls: { default: { http } } }] })
const refused = { code: 'INVALID_SIGNATURE', retryable: false }

async function brokenNode(answer) {
  const { url, close } = await standIn((_, response) => answer(response))
  onTestFinished(() => void close())
  return `${url}/secret-api-key`
}
const json = (body) => (response) =>
  response
    .setHeader('content-type', 'application/json')
    .end(JSON.stringify({ jsonrpc: '2.0', id: 1, ...body }))

test('a deployed contract account signs in through ERC-1271, with a signature longer than 65 bytes', async () => {
  const signed = await signedBy(deployed)
  expect(signed.signature).toHaveLength(2 + 130 * 2)
  expect((await verify(signed)).address).toBe(deployed.address)
})

test('an account that is not deployed signs in through ERC-6492, and stays undeployed', async () => {
  const account = multisig('counterfactual')
  const signed = await signedBy({ ...account, sign: account.signUndeployed })
  expect((await verify(signed)).address).toBe(account.address)
  expect(await devnet.evm[0].client.getCode({ address: account.address })).toBeUndefined()
  await expect(verify(await signedBy(account))).rejects.toMatchObject(refused)

  await account.deploy()
  expect((await verify(signed)).address).toBe(account.address)
})

test('a signature that the contract refuses fails', async () => {
  const stranger = multisig('stranger')
  const oneOwner = async (message) => (await deployed.sign(message)).slice(0, 132)
  for (const sign of [stranger.sign, stranger.signUndeployed, oneOwner, () => '0x']) {
    await expect(verify(await signedBy({ ...deployed, sign }))).rejects.toMatchObject(refused)
  }
})

test('an empty signature counts for no key, and for no precompile that echoes the question', async () => {
  for (const address of [devnet.accounts[0].address, `0x${'4'.padStart(40, '0')}`])
    await expect(verify(await signedBy({ ...deployed, address, sign: () => '0x' }))).rejects.toMatchObject(
      refused,
    )
})

test('the contract is asked on the chain that the message names', async () => {
  const signed = await signedBy(deployed, { caipNetworkId: devnet.evm[1].caipNetworkId })
  await expect(verify(signed)).rejects.toMatchObject(refused)
})

test.each([
  ['drops the connection', (response) => response.writeHead(200).destroy()],
  ['answers 503', (response) => response.writeHead(503).end()],
  ['limits our rate', json({ error: { code: -32005, message: 'limit exceeded' } })],
  ['has lost its state', json({ error: { code: -32000, message: 'header not found' } })],
  ['redirects', (response) => response.writeHead(307, { location: devnet.evm[0].url }).end()],
  ['answers with a web page', (response) => response.end('<html>')],
  ['answers with nothing', json({ result: '0x' })],
])('a node that %s gives an error that can be retried, and the retry succeeds', async (_, answer) => {
  const signed = await signedBy(deployed)
  const consumeNonce = vi.fn(() => true)
  const url = await brokenNode(answer)
  await expect(verify(signed, { ...through(url), consumeNonce })).rejects.toMatchObject({
    code: 'CHAIN_UNREACHABLE',
    retryable: true,
    message: expect.not.stringContaining('secret-api-key'),
  })
  expect(consumeNonce).not.toHaveBeenCalled()
  expect((await verify(signed, through(url, devnet.evm[0].url))).address).toBe(deployed.address)
})

test('a key signs in without the chain being asked', async () => {
  const answer = vi.fn((response) => response.writeHead(200).destroy())
  const key = { ...evmSigner('alice'), caipNetworkId: deployed.caipNetworkId }
  expect((await verify(await signedBy(key), through(await brokenNode(answer)))).address).toBe(key.address)
  expect(answer).not.toHaveBeenCalled()
})
