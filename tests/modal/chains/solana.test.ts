import { EventEmitter } from 'node:events'
import { getTransferSolInstruction } from '@solana-program/system'
import {
  appendTransactionMessageInstruction,
  compileTransaction,
  createNoopSigner,
  createTransactionMessage,
  getTransactionDecoder,
  getTransactionEncoder,
  pipe,
  setTransactionMessageConfig,
  setTransactionMessageFeePayer,
  setTransactionMessageLifetimeUsingBlockhash,
} from '@solana/kit'
import {
  Connection,
  Keypair,
  SystemProgram,
  Transaction,
  TransactionMessage,
  VersionedTransaction,
} from '@solana/web3.js'
import bs58 from 'bs58'
import nacl from 'tweetnacl'
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { solana as mainnet, solanaDevnet, solanaTestnet } from 'wallet-modal/networks'
import { solana, type SolanaProvider } from 'wallet-modal/solana'
import { askNode, standIn } from '../../server/standIn.ts'
import { codeOf, openPage, pairedProvider, registerWallet } from './page.ts'

const SOL = 1_000_000_000
let devnet
let connection: Connection
let options

beforeAll(async () => {
  devnet = await startDevnet({ settings: { networks: [mainnet] }, parts: ['solana'] })
  const { network, rpcUrl } = devnet.part('solana')
  connection = new Connection(rpcUrl)
  // The local chain stands in for each public cluster.
  const clusters = [mainnet, solanaDevnet, solanaTestnet].map((preset) => ({
    ...preset,
    rpcUrls: network.rpcUrls,
  }))
  options = { adapters: [solana()], networks: [...clusters, network] }
})
afterAll(() => devnet.stop())

async function fundedKey() {
  const key = Keypair.generate()
  await devnet.fund(key.publicKey.toBase58(), BigInt(SOL), 'solana:localnet')
  return key
}

function signWith(key: Keypair, bytes: Uint8Array) {
  const transaction = VersionedTransaction.deserialize(bytes)
  transaction.sign([key])
  return transaction
}

function addWallet(window, key: Keypair) {
  const chains = ['solana:mainnet', 'solana:devnet', 'solana:testnet']
  const account = { address: key.publicKey.toBase58(), chains }
  const calls: any[] = []
  const events = new EventEmitter()
  const feature = (name, run) => ({
    [name]: { [name.split(':')[1]]: async (...inputs) => (calls.push([name, ...inputs]), run(...inputs)) },
  })
  const wallet = {
    name: 'Phantom',
    chains,
    accounts: [] as object[],
    features: {
      ...feature('standard:connect', (input) => ({
        accounts: input?.silent ? wallet.accounts : (wallet.accounts = [account]),
      })),
      ...feature('standard:disconnect', () => (wallet.accounts = [])),
      'standard:events': {
        on: (event, listener) => (events.on(event, listener), () => events.off(event, listener)),
      },
      ...feature('solana:signMessage', ({ message }) => [
        { signature: nacl.sign.detached(Uint8Array.from(message), key.secretKey) },
      ]),
      ...feature('solana:signTransaction', (...inputs) =>
        inputs.map(({ transaction }) => ({ signedTransaction: signWith(key, transaction).serialize() })),
      ),
      ...feature('solana:signAndSendTransaction', async (input) => [
        {
          signature: bs58.decode(
            await connection.sendTransaction(signWith(key, input.transaction), input.options),
          ),
        },
      ]),
    },
  }
  registerWallet(window, wallet)
  return { wallet, calls, events }
}

async function connected() {
  const key = await fundedKey()
  const page = openPage()
  const added = addWallet(page.window, key)
  const modal = await page.load(options)
  await modal.connect({ connectorId: 'phantom' })
  return { ...page, ...added, key, modal, provider: modal.getProvider<SolanaProvider>()! }
}

/** The same transfer as a legacy transaction, a versioned one and bytes, each to a new account. */
async function transfers(from: Keypair, payer = from) {
  const { blockhash: recentBlockhash } = await connection.getLatestBlockhash()
  const to = [0, 1, 2].map(() => Keypair.generate().publicKey)
  const [first, second, third] = to.map((toPubkey) => {
    const instructions = [
      SystemProgram.transfer({ fromPubkey: from.publicKey, toPubkey, lamports: SOL / 10 }),
    ]
    return new TransactionMessage({ payerKey: payer.publicKey, recentBlockhash, instructions })
  })
  const legacy = Transaction.populate(first.compileToLegacyMessage())
  const versioned = new VersionedTransaction(second.compileToV0Message())
  const bytes = new VersionedTransaction(third.compileToLegacyMessage()).serialize()
  const arrived = () =>
    Promise.all(to.map(async (address) => (await connection.getBalance(address)) === SOL / 10))
  return { legacy, versioned, bytes, arrived }
}

test('Coinbase Wallet, which only sets a global, signs each form of transaction and is followed out', async () => {
  const key = await fundedKey()
  const { window, load } = openPage()
  const sign = (transaction) => {
    const signed = signWith(key, transaction.serialize({ verifySignatures: false })).serialize()
    return 'version' in transaction ? VersionedTransaction.deserialize(signed) : Transaction.from(signed)
  }
  const api = (window.coinbaseSolana = Object.assign(new EventEmitter(), {
    publicKey: null as unknown,
    connect: vi.fn(async () => void (api.publicKey = key.publicKey)),
    disconnect: async () => void (api.publicKey = null),
    signMessage: async (message) => ({
      signature: nacl.sign.detached(Uint8Array.from(message), key.secretKey),
    }),
    signTransaction: async (transaction) => sign(transaction),
    signAllTransactions: async (list) => list.map(sign),
  }))
  await (await load(options)).connect({ connectorId: 'coinbase' })
  const modal = await load(options)
  expect(api.connect).toHaveBeenCalledOnce()
  expect(modal.getAccount().address).toBe(key.publicKey.toBase58())
  const signature = bs58.decode(await modal.signMessage({ message: 'hi' }))
  expect(nacl.sign.detached.verify(new TextEncoder().encode('hi'), signature, key.publicKey.toBytes())).toBe(
    true,
  )

  const provider = modal.getProvider<SolanaProvider>()!
  const { legacy, versioned, bytes, arrived } = await transfers(key)
  for (const signed of await provider.signAllTransactions([legacy, versioned]))
    await connection.sendRawTransaction(signed.serialize())
  await provider.signAndSendTransaction(bytes)
  expect(await arrived()).toEqual([true, true, true])

  api.emit('disconnect')
  await vi.waitFor(() => expect(modal.getAccount().status).toBe('disconnected'))
  await modal.disconnect()
  expect(api.eventNames()).toEqual([])
})

test('wallets are found before and after the start, apart from those that are not for Solana', async () => {
  const { window, load } = openPage()
  const { wallet } = addWallet(window, Keypair.generate())
  const modal = await load(options)
  const others = [
    null,
    { ...wallet, name: 'WalletConnect' },
    { ...wallet, name: 'Sui', features: { 'standard:connect': {} } },
  ]
  for (const other of [...others, wallet, { ...wallet, name: 'Late' }]) registerWallet(window, other)
  expect(modal.getConnectors().map(({ id }) => id)).toEqual(['phantom', 'late'])
})

test('the account has its balance and a link to its cluster’s explorer, and signs messages', async () => {
  const { modal, key } = await connected()
  await vi.waitFor(() => expect(modal.getAccount()).toMatchObject({ balance: '1', balanceSymbol: 'SOL' }), {
    timeout: 20_000,
  })
  await modal.switchNetwork(solanaDevnet)
  expect(modal.getAccount().addressExplorerUrl).toBe(
    `https://explorer.solana.com/address/${key.publicKey.toBase58()}?cluster=devnet`,
  )
  const signature = Uint8Array.from(bs58.decode(await modal.signMessage({ message: 'Grüße' })))
  expect(
    nacl.sign.detached.verify(new TextEncoder().encode('Grüße'), signature, key.publicKey.toBytes()),
  ).toBe(true)
})

test('a reload asks silently, and finds nothing once the wallet has let go', async () => {
  const { load, calls, wallet, key } = await connected()
  calls.length = 0
  expect((await load(options)).getAccount().address).toBe(key.publicKey.toBase58())
  wallet.accounts = []
  expect((await load(options)).getAccount().status).toBe('disconnected')
  await load(options)
  expect(calls).toEqual([0, 1].map(() => ['standard:connect', { silent: true }]))
})

test('the wallet’s account changes are followed, and its other chains’ accounts left out', async () => {
  const { modal, events } = await connected()
  const address = Keypair.generate().publicKey.toBase58()
  events.emit('change', {
    accounts: [
      { address: SystemProgram.programId.toBase58(), chains: ['sui:mainnet'] },
      { address, label: 'Savings' },
    ],
  })
  events.emit('change', { features: {} })
  expect(modal.getAccount().allAccounts).toEqual([{ address, type: 'eoa', name: 'Savings' }])
  events.emit('change', { accounts: [] })
  expect(modal.getAccount().status).toBe('disconnected')
  await modal.disconnect()
  expect(events.eventNames()).toEqual([])
})

test('legacy, versioned and raw transactions come back signed in their own form, from one prompt', async () => {
  const { provider, key, calls } = await connected()
  const { legacy, versioned, bytes, arrived } = await transfers(key)
  const signed: any[] = await provider.signAllTransactions([legacy, versioned, bytes])
  expect(signed.map((transaction) => transaction.constructor)).toEqual([
    Transaction,
    VersionedTransaction,
    Uint8Array,
  ])
  expect(calls.filter(([name]) => name === 'solana:signTransaction')).toHaveLength(1)
  for (const transaction of signed)
    await connection.sendRawTransaction(transaction.serialize?.() ?? transaction)
  expect(await arrived()).toEqual([true, true, true])
})

test('the wallet sends on each public cluster under its own name for it, with current commitment names', async () => {
  const { modal, provider, key, calls } = await connected()
  const { legacy, versioned, bytes, arrived } = await transfers(key)
  await provider.signAndSendTransaction(legacy)
  await modal.switchNetwork(solanaDevnet)
  await provider.signAndSendTransaction(versioned, { preflightCommitment: 'max', commitment: 'root' })
  await modal.switchNetwork(solanaTestnet)
  await modal.sendTransaction({ transaction: bytes, preflightCommitment: 'recent' })
  expect(calls.slice(1).map(([, input]) => [input.chain, input.options.preflightCommitment])).toEqual([
    ['solana:mainnet', 'confirmed'],
    ['solana:devnet', 'finalized'],
    ['solana:testnet', 'processed'],
  ])
  expect(await arrived()).toEqual([true, true, true])
})

test('on a network that the wallet lacks, it only signs, and the app’s node sends', async () => {
  const { modal, calls, key } = await connected()
  await modal.switchNetwork('solana:localnet')
  const to = Keypair.generate().publicKey
  const hash = await modal.sendTransaction({ to: to.toBase58(), value: BigInt(SOL / 4) })
  expect(await modal.waitForTransaction(hash)).toMatchObject({ status: 'confirmed', hash })
  expect(calls.at(-1)).toEqual([
    'solana:signTransaction',
    { account: expect.anything(), transaction: expect.any(Uint8Array) },
  ])
  expect(await connection.getBalance(to)).toBe(SOL / 4)
  await vi.waitFor(() => expect(modal.getAccount().balance).toBe('0.749994'), { timeout: 20_000 })
  await modal.waitForTransaction(await modal.sendTransaction({ to: key.publicKey.toBase58(), value: 1n }))
})

test('sendTransaction sends through the connection that the app passes', async () => {
  const { provider, key, calls } = await connected()
  const { legacy, versioned, bytes, arrived } = await transfers(key)
  for (const transaction of [legacy, versioned, bytes])
    await provider.sendTransaction(transaction, connection)
  expect(await arrived()).toEqual([true, true, true])
  expect(calls.map(([name]) => name)).not.toContain('solana:signAndSendTransaction')
  expect(await codeOf(provider.sendTransaction(bytes, connection))).toBe('TRANSACTION_FAILED')
})

test('a refused, a failed and a lost transaction each have their own error', async () => {
  const { modal } = await connected()
  await modal.switchNetwork('solana:localnet')
  const to = Keypair.generate().publicKey.toBase58()
  expect(await codeOf(modal.sendTransaction({ to, value: 1n }))).toBe('INSUFFICIENT_FUNDS')
  expect(await codeOf(modal.sendTransaction({ to, value: BigInt(2 * SOL) }))).toBe('TRANSACTION_FAILED')
  const hash = await modal.sendTransaction({ to, value: BigInt(2 * SOL), skipPreflight: true })
  expect(await codeOf(modal.waitForTransaction(hash))).toBe('TRANSACTION_REVERTED')
  expect(
    await codeOf(modal.waitForTransaction({ hash: bs58.encode(Buffer.alloc(64, 9)), timeout: 50 })),
  ).toBe('TIMEOUT')
})

test('bad input is refused before the wallet is asked', async () => {
  const { modal, provider, key, calls } = await connected()
  const { bytes } = await transfers(key)
  const to = key.publicKey.toBase58()
  await expect(modal.sendTransaction({ to })).rejects.toThrow(
    'Please enter a valid amount and receiver address',
  )
  await expect(provider.signTransaction(new Transaction())).rejects.toThrow('recentBlockhash required')
  const refused = [
    ...[1, 0n, 2n ** 64n].map((value: any) => modal.sendTransaction({ to, value })),
    modal.sendTransaction({ to: `0x${'a'.repeat(40)}`, value: 1n }),
    modal.sendTransaction({ to, value: 1n, transaction: bytes }),
    provider.signAndSendTransaction(bytes, { preflightCommitment: 'toString' as any }),
    provider.signTransaction(new Uint8Array(5000)),
    provider.signAllTransactions(Array(101).fill(bytes)),
    provider.signMessage('text' as any),
    modal.waitForTransaction('0x12'),
  ]
  expect(new Set(await Promise.all(refused.map(codeOf)))).toEqual(new Set(['INVALID_ARGUMENT']))
  expect(calls).toHaveLength(1)
})

test('a WalletConnect wallet with the legacy chain id, one method and bare signatures can still do everything', async () => {
  const [key, payer] = [await fundedKey(), await fundedKey()]
  const chainId = 'solana:4sGjMW1sUnHzSxGspuhpqLDx6wiyjNtZ'
  const grant = { accounts: [`${chainId}:${key.publicKey.toBase58()}`], methods: ['solana_signTransaction'] }
  const phone = pairedProvider({ solana: grant }, ({ params }) => ({
    signature: bs58.encode(
      Buffer.from(signWith(key, Buffer.from(params.transaction, 'base64')).signatures[1]),
    ),
  }))
  const modal = await openPage().load({ ...options, ...phone.options })
  await modal.connect({ connectorId: 'walletConnect' })
  expect(modal.getCaipNetworkId()).toBe(mainnet.caipNetworkId)

  const provider = modal.getProvider<SolanaProvider>()!
  const { legacy, versioned, bytes, arrived } = await transfers(key, payer)
  legacy.partialSign(payer)
  versioned.sign([payer])
  for (const signed of await provider.signAllTransactions([legacy, versioned]))
    await connection.sendRawTransaction(signed.serialize())
  await provider.signAndSendTransaction(signWith(payer, bytes))
  expect(await arrived()).toEqual([true, true, true])
  expect(phone.requests.map((request) => request.chainId)).toEqual([chainId, chainId, chainId])
})

test('a version 1 transaction, whose signatures come last, takes a bare signature and is known by it', async () => {
  const key = await fundedKey()
  const [from, to]: any[] = [key, Keypair.generate()].map(({ publicKey }) => publicKey.toBase58())
  const lifetime: any = await connection.getLatestBlockhash()
  const config = { computeUnitLimit: 1000, loadedAccountsDataSizeLimit: 65_536, priorityFeeLamports: 700n }
  const transfer = getTransferSolInstruction({
    source: createNoopSigner(from),
    destination: to,
    amount: SOL / 10,
  })
  const transaction = pipe(
    createTransactionMessage({ version: 1 }),
    (message) => setTransactionMessageFeePayer(from, message),
    (message) => setTransactionMessageLifetimeUsingBlockhash(lifetime, message),
    (message) => setTransactionMessageConfig(config, message),
    (message) => appendTransactionMessageInstruction(transfer, message),
    compileTransaction,
  )
  const grant = { accounts: [`${mainnet.caipNetworkId}:${from}`], methods: ['solana_signTransaction'] }
  const phone = pairedProvider({ solana: grant }, ({ params }) => {
    const { messageBytes } = getTransactionDecoder().decode(Buffer.from(params.transaction, 'base64'))
    return { signature: bs58.encode(nacl.sign.detached(Uint8Array.from(messageBytes), key.secretKey)) }
  })
  const modal = await openPage().load({ ...options, ...phone.options })
  await modal.connect({ connectorId: 'walletConnect' })
  const request = { transaction: Uint8Array.from(getTransactionEncoder().encode(transaction)) }
  const hash = await modal.sendTransaction(request)
  // The node says that it has this one already, and does not repeat its signature.
  expect(await modal.sendTransaction(request)).toBe(hash)
  const message = Buffer.from(transaction.messageBytes).toString('base64')
  const { result } = await (connection as any)._rpcRequest('getFeeForMessage', [message])
  expect([result.value, await connection.getBalance(key.publicKey)]).toEqual([5700, SOL * 0.9 - 5700])
})

test('a transaction whose first answer was lost counts as sent when the node says that it has it', async () => {
  const message = 'Transaction simulation failed: This transaction has already been processed'
  let tries = 0
  const node = await standIn(async ({ body }, response) => {
    const send = [body].flat().find(({ method }) => method === 'sendTransaction')
    if (send && ++tries > 1) return { jsonrpc: '2.0', id: send.id, error: { code: -32002, message } }
    const reply = await askNode(connection.rpcEndpoint, body)
    return send ? response.writeHead(502).end() : reply
  })
  onTestFinished(() => void node.close())
  const page = openPage()
  const { wallet } = addWallet(page.window, await fundedKey())
  delete wallet.features['solana:signAndSendTransaction']
  const modal = await page.load({ ...options, customRpcUrls: { [mainnet.caipNetworkId]: [node.url] } })
  await modal.connect({ connectorId: 'phantom' })

  const to = Keypair.generate().publicKey
  const hash = await modal.sendTransaction({ to: to.toBase58(), value: BigInt(SOL / 10) })
  expect(await modal.waitForTransaction({ hash })).toMatchObject({ status: 'confirmed' })
  expect([tries, await connection.getBalance(to)]).toEqual([2, SOL / 10])
})
