import { BN, Native } from '@coral-xyz/anchor'
import { Connection, Keypair, VersionedTransaction } from '@solana/web3.js'
import { verifyMessage } from 'ethers'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { evm, evmConnector } from 'wallet-modal/evm'
import { solana } from 'wallet-modal/solana'
import { codeOf, openPage, registerWallet } from '../modal/chains/page.ts'
import { newAddress } from '../support/evm.ts'
import { importSample } from '../support/samples.ts'

// The recipe for @polkadot/api runs in tests/modal/chains/polkadot.test.ts, which has the runtime.

let devnet
beforeAll(async () => {
  devnet = await startDevnet({ parts: ['solana'] })
})
afterAll(() => devnet.stop())

const evmNetworks = () => devnet.networks.filter(({ chainNamespace }) => chainNamespace === 'eip155')

/** anvil is the wallet. It shares two accounts, and the visitor picks the second. */
async function onSecondAccount() {
  const [first, second] = devnet.accounts.map(({ address }) => address)
  const provider = {
    request: async (call) =>
      call.method.endsWith('ccounts') ? [first, second] : devnet.evm[0].client.request(call),
  }
  const modal = await openPage().load({
    adapters: [evm()],
    networks: evmNetworks(),
    connectors: [evmConnector(provider, { id: 'anvil', name: 'Anvil' })],
  })
  await modal.connect({ connectorId: 'anvil' })
  await modal.switchAccount({ address: second })
  return { modal, address: second }
}

async function expectPaid(hash, from: string, to: string) {
  expect((await devnet.evm[0].mined(hash)).from).toBe(from.toLowerCase())
  expect(await devnet.evm[0].client.getBalance({ address: to })).toBe(7n)
}

test('the viem client sends from the picked account, and only on its own chain', async () => {
  const { walletClientOf } = await importSample('docs/reference/recipes.md', 'viem')
  const { modal, address } = await onSecondAccount()
  const to = newAddress()
  const send = (chain) => walletClientOf(modal, chain.definition).sendTransaction({ to, value: 7n })
  await expect(send(devnet.evm[1])).rejects.toThrow(/does not match the target chain/)
  await expectPaid(await send(devnet.evm[0]), address, to)
})

test('the ethers signer signs and sends from the picked account', async () => {
  const { signerOf } = await importSample('docs/reference/recipes.md', 'ethers')
  const { modal, address } = await onSecondAccount()
  const signer = await signerOf(modal)
  const to = newAddress()
  expect(verifyMessage('Grüße', await signer.signMessage('Grüße'))).toBe(address)
  await expectPaid((await signer.sendTransaction({ to, value: 7n })).hash, address, to)
  signer.provider.destroy()
})

test('an Anchor program sends through the wallet', async () => {
  const { anchorProviderOf } = await importSample('docs/reference/recipes.md', 'Anchor')
  const { network, rpcUrl } = devnet.part('solana')
  const key = Keypair.generate()
  await devnet.fund(key.publicKey.toBase58(), 10n ** 9n, network.caipNetworkId)
  const accounts = [{ address: key.publicKey.toBase58(), chains: ['solana:localnet'] }]
  const sign = ({ transaction }) => {
    const copy = VersionedTransaction.deserialize(transaction)
    copy.sign([key])
    return { signedTransaction: copy.serialize() }
  }
  const page = openPage()
  registerWallet(page.window, {
    name: 'Keys',
    chains: ['solana:localnet'],
    accounts,
    features: {
      'standard:connect': { connect: async () => ({ accounts }) },
      'standard:events': { on: () => () => {} },
      'solana:signTransaction': { signTransaction: async (...inputs) => inputs.map(sign) },
    },
  })
  const modal = await page.load({ adapters: [solana()], networks: [network] })
  await modal.connect({ connectorId: 'keys' })

  const connection = new Connection(rpcUrl, 'confirmed')
  // The local chain has no WebSocket.
  vi.spyOn(connection, 'confirmTransaction').mockImplementation(async (sent: any) => {
    await modal.waitForTransaction({ hash: sent.signature ?? sent })
    return { context: { slot: 0 }, value: { err: null } }
  })
  const provider = anchorProviderOf(modal, connection)
  const to = Keypair.generate().publicKey
  const transfer = (lamports) =>
    Native.system(provider).methods.transfer(new BN(lamports)).accounts({ from: provider.publicKey, to })
  await transfer(1e7).rpc()
  await provider.sendAll([
    { tx: await transfer(2e7).transaction() },
    { tx: await transfer(4e7).transaction() },
  ])
  expect(await connection.getBalance(to)).toBe(7e7)
})

test('a custom connector is listed, switches, refuses in its own way and is restored', async () => {
  const { watchOnly } = await importSample('docs/reference/plugins.md', 'A connector')
  const address = newAddress()
  await devnet.fund(address, 10n ** 18n, 'eip155:31338')
  const page = openPage()
  const options = {
    adapters: [evm()],
    networks: evmNetworks(),
    connectors: [watchOnly(address.toLowerCase())],
  }
  const modal = await page.load(options)
  expect(modal.getConnectors().map(({ name }) => name)).toEqual(['Watch'])
  await modal.connect({ connectorId: 'watch' })
  await modal.switchNetwork(31338)
  expect(await codeOf(modal.signMessage({ message: 'Hello' }))).toBe('UNSUPPORTED_METHOD')

  const reloaded = await page.load(options)
  await expect
    .poll(() => reloaded.getAccount(), { timeout: 30_000 })
    .toMatchObject({ caipAddress: `eip155:31338:${address}`, balance: '1' })
})

test('a custom adapter gives the account its name, and keeps the rest of the chain', async () => {
  const { evmWithProfiles } = await importSample('docs/reference/plugins.md', 'Changing a built-in chain')
  const { watchOnly } = await importSample('docs/reference/plugins.md', 'A connector')
  const address = newAddress()
  const modal = await openPage().load({
    adapters: [evmWithProfiles(async (asked) => (asked === address ? 'Ada' : null))],
    networks: evmNetworks(),
    connectors: [watchOnly(address)],
  })
  await modal.connect({ connectorId: 'watch' })
  await expect
    .poll(() => modal.getAccount(), { timeout: 30_000 })
    .toMatchObject({ profileName: 'Ada', balance: '0' })
})
