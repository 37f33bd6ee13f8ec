import { createHash } from 'node:crypto'
import * as lib from '@ton/ton'
import fc from 'fast-check'
import nacl from 'tweetnacl'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { verifySignIn } from 'wallet-modal-server/verify'
import { ton as mainnet, tonTestnet } from 'wallet-modal/networks'
import { definePlugin, readHolding, readRecipient, tokenBalances, transfersOn } from 'wallet-modal/plugin'
import { createSIWXMessage } from 'wallet-modal/siwx'
import { ton, type TonProvider } from 'wallet-modal/ton'
import { readAssets } from '../../../kit/modal/src/features/pay/quote.ts'
import { canonicalAddress } from '../../../kit/protocol/src/ton/address.ts'
import { signData, signProof, stateInitOf } from '../../support/tonWallet.ts'
import { codeOf, openPage } from './page.ts'

const { Address, Cell, toNano } = lib
const sha256 = (text) => createHash('sha256').update(text).digest()
let devnet, local, client: lib.TonClient, sdk
let made = 0

beforeAll(async () => {
  // The SDK keeps the first `window` that it sees, and each test has a page of its own.
  const first = {}
  const page = () => (globalThis.window === follower ? first : globalThis.window)
  const follower: any = new Proxy({}, { get: (_, key) => page()[key], has: (_, key) => key in page() })
  vi.stubGlobal('window', follower)
  sdk = await import('@tonconnect/sdk')
  vi.unstubAllGlobals()
  vi.spyOn(console, 'debug').mockImplementation(() => {})
  devnet = await startDevnet({ settings: { networks: [mainnet] }, parts: ['ton'] })
  local = devnet.part('ton')
  client = new lib.TonClient({ endpoint: local.rpcUrl })
})
afterAll(() => devnet.stop())

const nobody = () => new Address(0, sha256(`nobody ${made++}`))
const shown = (address) => address.toString({ bounceable: false, testOnly: true })
const lastReceived = async (address) => (await client.getTransactions(address, { limit: 1 }))[0].inMessage!
const commentOf = (slice) => slice.skip(32).loadStringTail()

async function newWallet(balance = toNano(10)) {
  const keys = nacl.sign.keyPair.fromSeed(sha256(`wallet ${made++}`))
  const contract = lib.WalletContractV4.create({ workchain: 0, publicKey: Buffer.from(keys.publicKey) })
  await devnet.fund(shown(contract.address), balance, local.network.caipNetworkId)
  return { keys, contract }
}

/** One of the test wallet's own, which hold the jetton. */
function holder(index) {
  const keys = nacl.sign.keyPair.fromSeed(sha256(`wallet-modal devnet ton ${index}`))
  const walletId = { networkGlobalId: -217 }
  return {
    keys,
    contract: lib.WalletContractV5R1.create({ publicKey: Buffer.from(keys.publicKey), walletId }),
  }
}

/** An extension on TON's own library, which sends through the devnet's node as it would through TON Center. */
function inject(window, wallet) {
  const state: any = { isPermitted: false, calls: [], listeners: new Set(), error: undefined }
  const features = [
    { name: 'SendTransaction', maxMessages: 4 },
    { name: 'SignData', types: ['text'] },
  ]
  const device = { appName: 'keeper', features }
  const connected = (payload?) => ({
    event: 'connect',
    id: 1,
    payload: {
      device,
      items: [
        {
          name: 'ton_addr',
          address: wallet.contract.address.toRawString(),
          network: '-217',
          walletStateInit: stateInitOf(wallet),
        },
        ...(payload ? [{ name: 'ton_proof', proof: signProof(wallet, 'localhost', payload) }] : []),
      ],
    },
  })
  async function send({ messages }) {
    const { contract, keys } = wallet
    const seqno = await client.open(contract).getSeqno()
    const body = contract.createTransfer({
      seqno,
      secretKey: Buffer.from(keys.secretKey),
      sendMode: 3,
      messages: messages.map(({ address, amount, payload }) =>
        lib.internal({
          to: address,
          value: BigInt(amount),
          bounce: Address.parseFriendly(address).isBounceable,
          body: payload && Cell.fromBase64(payload),
        }),
      ),
    })
    const message = lib.external({ to: contract.address, init: seqno ? undefined : contract.init, body })
    const boc = lib.beginCell().store(lib.storeMessage(message)).endCell().toBoc()
    state.broadcast = () => client.sendFile(boc)
    if (!state.isSlow) await state.broadcast()
    return boc.toString('base64')
  }
  window.someKey = {
    tonconnect: {
      deviceInfo: device,
      walletInfo: { name: 'Keeper Wallet', image: 'javascript:alert(1)' },
      async connect(_, request) {
        state.calls.push(['connect', request])
        if (state.error) return { event: 'connect_error', id: 1, payload: state.error }
        state.isPermitted = true
        return connected(request.items[1]?.payload)
      },
      restoreConnection: async () =>
        state.isPermitted
          ? connected()
          : { event: 'connect_error', id: 1, payload: { code: 100, message: '' } },
      disconnect: () => void (state.isPermitted = false),
      listen: (listener) => (state.listeners.add(listener), () => state.listeners.delete(listener)),
      async send({ id, method, params }) {
        const request = JSON.parse(params[0])
        state.calls.push([method, request])
        if (state.error) return { id, error: state.error }
        return {
          id,
          result:
            state.result ??
            (method === 'signData' ? signData(wallet, 'localhost', request.text) : await send(request)),
        }
      },
    },
  }
  return state
}

async function start(wallet, settings = {}) {
  const { window, load } = openPage()
  const extension = inject(window, wallet)
  const page: any = { window, extension }
  const plugins = [definePlugin({ id: 'spy', start: (runtime) => void (page.runtime = runtime) })]
  page.load = async () =>
    (page.modal = await load({ adapters: [ton()], networks: [local.network], plugins, ...settings }))
  await page.load()
  return page
}

async function connected(wallet, settings?) {
  const page = await start(wallet, settings)
  await page.modal.connect({ connectorId: 'keeper' })
  return page
}

const settle = async (modal, request) => modal.waitForTransaction(await modal.sendTransaction(request))

describe('addresses', () => {
  test('each form of an account gives one address, as TON’s own library writes it', () => {
    const accounts = fc.tuple(fc.constantFrom(0, -1), fc.uint8Array({ minLength: 32, maxLength: 32 }))
    fc.assert(
      fc.property(accounts, fc.boolean(), fc.boolean(), ([workchain, hash], bounceable, urlSafe) => {
        const address = new Address(workchain, Buffer.from(hash))
        const raw = address.toRawString()
        for (const text of [raw, raw.toUpperCase(), address.toString({ bounceable, urlSafe })]) {
          expect(canonicalAddress(text, 'ton:-239')).toBe(address.toString({ bounceable: false }))
          const parse = (typed) => canonicalAddress(typed, 'ton:-3')
          expect(readRecipient(` ${text}\n`, tonTestnet, parse)).toEqual({
            status: 'address',
            address: shown(address),
          })
        }
        expect(
          canonicalAddress(address.toString({ bounceable, urlSafe, testOnly: true }), 'ton:-239'),
        ).toBeUndefined()
      }),
      { seed: 1, numRuns: 50 },
    )
  })

  test('a typo, or a workchain that does not exist, is no address', () => {
    const good = 'EQCD39VS5jcptHL8vMjEXrzGaRcCVYto7HUn4bpAOg8xqB2N'
    const elsewhere = new Address(5, sha256('a'))
    expect(canonicalAddress(good)).toBeDefined()
    for (const bad of [
      good.replace('39', '93'),
      good.slice(1),
      `${good}=`,
      elsewhere.toString(),
      elsewhere.toRawString(),
      7,
    ])
      expect(canonicalAddress(bad)).toBeUndefined()
  })
})

describe('connecting', () => {
  test('an extension connects, comes back after a reload, and is forgotten on a disconnect, with nobody else contacted', async () => {
    const wallet = await newWallet()
    const fetched = vi.spyOn(globalThis, 'fetch')
    const page = await start(wallet, { enableWalletConnect: true })
    const announced = vi.spyOn(page.window, 'dispatchEvent')
    expect(page.modal.getConnectors().map(({ id, imageUrl }) => [id, !!imageUrl])).toEqual([
      ['keeper', false],
      ['tonConnect', true],
    ])
    const address = shown(wallet.contract.address)
    expect(await page.modal.connect({ connectorId: 'keeper' })).toMatchObject({
      address,
      caipAddress: `ton:-217:${address}`,
    })
    expect(page.extension.calls).toEqual([
      [
        'connect',
        { manifestUrl: 'http://localhost/tonconnect-manifest.json', items: [{ name: 'ton_addr' }] },
      ],
    ])
    await vi.waitFor(
      () => expect(page.modal.getAccount()).toMatchObject({ balance: '10', balanceSymbol: 'GRAM' }),
      10_000,
    )

    await page.load()
    expect(page.modal.getAccount().address).toBe(address)
    expect(page.extension.calls).toHaveLength(1)
    await page.modal.disconnect()
    expect(page.extension.isPermitted).toBe(false)
    expect(page.window.localStorage.getItem('wallet-modal:tonConnect')).toBeNull()
    expect((await page.load()).getAccount().isConnected).toBe(false)

    const urls = fetched.mock.calls.map(([url]: any) => url.url ?? String(url))
    expect(urls.filter((url) => !url.startsWith('data:') && url !== local.rpcUrl)).toEqual([])
    expect(announced).not.toHaveBeenCalled()
    fetched.mockRestore()
  })

  test('the wallet’s own disconnect ends the connection', async () => {
    const { modal, extension } = await connected(await newWallet())
    const provider = modal.getProvider() as TonProvider
    for (const listener of extension.listeners) listener({ event: 'disconnect', id: 2, payload: {} })
    expect(modal.getAccount().isConnected).toBe(false)
    expect(await codeOf(provider.signData({ type: 'text', text: 'a' }))).toBe('NOT_CONNECTED')
  })

  test('a refusal and a missing manifest each say so', async () => {
    const { modal, extension } = await start(await newWallet())
    vi.spyOn(console, 'error').mockImplementationOnce(() => {})
    extension.error = { code: 300, message: 'Nein' }
    expect(await codeOf(modal.connect({ connectorId: 'keeper' }))).toBe('USER_REJECTED')
    extension.error = { code: 2, message: '' }
    await expect(modal.connect({ connectorId: 'keeper' })).rejects.toThrow(
      'manifest at http://localhost/tonconnect-manifest.json',
    )
  })

  test('the account is on the wallet’s network, which the app cannot change', async () => {
    const networks = [{ ...mainnet, rpcUrls: local.network.rpcUrls }, local.network]
    const { modal } = await connected(await newWallet(), { networks })
    expect(modal.getCaipNetworkId()).toBe('ton:-217')
    expect(await codeOf(modal.switchNetwork('ton:-239'))).toBe('UNSUPPORTED_METHOD')
  })

  test('a list of wallets that would run code is refused by name', async () => {
    const tonWallets = [{ id: 'a', name: 'A', universalLink: 'javascript:alert(1)', bridgeUrl: local.rpcUrl }]
    const { modal } = await start(await newWallet(), { networks: [{ ...local.network, tonWallets }] })
    await expect(modal.connect({ connectorId: 'tonConnect' })).rejects.toThrow(
      'tonWallets.0.universalLink: expected',
    )
  })

  test('the built-in wallets, and the links that open them, are those of the SDK', async () => {
    openPage()
    const { BUILT_IN_WALLETS, linkTo } = await import('../../../kit/modal/src/chains/ton/wallets.ts')
    vi.spyOn(console, 'error').mockImplementationOnce(() => {})
    // With a list that it cannot read, the SDK gives its own. Its storage never answers, so it opens no bridge.
    const storage = {
      getItem: async () => null,
      setItem: () => new Promise(() => {}),
      removeItem: async () => {},
    }
    const maker = new sdk.TonConnect({ walletsListSource: 'data:,', storage, analytics: { mode: 'off' } })
    const listed = await maker.getWallets()
    for (const wallet of BUILT_IN_WALLETS) {
      const { id: appName, universalLink, bridgeUrl, imageUrl } = wallet
      expect(listed).toContainEqual(expect.objectContaining({ appName, universalLink, bridgeUrl, imageUrl }))
      const own = maker.connect({ universalLink, bridgeUrl }, { traceId: 'trace' })
      const query = maker.connect([{ bridgeUrl }], { traceId: 'trace' }).split('?')[1]
      const withoutKey = (link) => link.replace(/[\da-f]{64}/, '')
      expect(withoutKey(linkTo(wallet, query))).toBe(withoutKey(own))
    }
  })
})

describe('sign-in', () => {
  test('the proof that comes with connecting signs in, and a later sign-in asks for a signature', async () => {
    const verified: string[] = []
    const options = { origins: ['http://localhost'], networks: [local.network], consumeNonce: () => true }
    const siwx = {
      getRequired: () => false,
      createMessage: (account) => createSIWXMessage({ ...account, nonce: `nonce000${made++}` }),
      addSession: async (signed) =>
        verified.push(
          `${JSON.parse(signed.signature).type} ${(await verifySignIn(signed, options)).address}`,
        ),
      getSessions: async () => [],
      revokeSession: async () => {},
    }
    const wallet = await newWallet()
    const { modal, extension, runtime } = await start(wallet, { siwx })
    await vi.waitFor(() => expect(runtime.connections.authenticate).toBeDefined(), 10_000)
    await modal.connect({ connectorId: 'keeper' })
    await vi.waitFor(() => expect(modal.getSignIn().status).toBe('signed-in'), 10_000)
    expect(extension.calls).toHaveLength(1)
    await modal.signOut()
    await modal.signIn()
    expect(verified).toEqual(['ton_proof', 'text'].map((type) => `${type} ${shown(wallet.contract.address)}`))
  })
})

describe('sending', () => {
  test('coin and its comment reach an account that is not deployed, in whichever form it is named', async () => {
    const { modal, extension } = await connected(await newWallet())
    const to = nobody()
    const comment = 'Grüße 🎁 '.repeat(20)
    for (const form of [to.toString({ bounceable: true }), ` ${to.toRawString()} `])
      expect(await settle(modal, { to: form, value: toNano('0.5'), comment })).toMatchObject({
        status: 'confirmed',
      })
    // Less a few base units of rent.
    expect(await client.getBalance(to)).toBeGreaterThan(toNano('0.9999'))
    expect(commentOf((await lastReceived(to)).body.beginParse())).toBe(comment)
    expect(extension.calls.at(-1)[1]).toMatchObject({
      network: '-217',
      from: modal.getProvider().account.address,
    })
  })

  test('coin comes back from a contract that does not take it, and the wait says so', async () => {
    const wallet = await newWallet()
    const { modal } = await connected(wallet)
    const sent = settle(modal, { to: local.token.address, value: toNano(1), comment: 'for you' })
    expect(await codeOf(sent)).toBe('TRANSACTION_REVERTED')
    expect(await client.getBalance(wallet.contract.address)).toBeGreaterThan(toNano('9.9'))
  })

  test('a transfer that the wallet’s contract skips for lack of funds is not confirmed', async () => {
    const { modal } = await connected(await newWallet())
    expect(await codeOf(settle(modal, { to: shown(nobody()), value: toNano(11) }))).toBe(
      'TRANSACTION_REVERTED',
    )
  })

  test('jettons and their comment arrive, and more than the balance does not', async () => {
    const { modal, runtime } = await connected(holder(1))
    const [to, token] = [nobody(), local.token.address]
    const held = (owner) => readHolding(runtime, local.network, owner, { address: token })
    expect(await held(shown(to))).toMatchObject({
      amount: 0n,
      decimals: 6,
      symbol: 'USDT',
      name: 'Test Tether',
    })
    await settle(modal, {
      to: to.toString(),
      token: Address.parse(token).toString(),
      amount: 2_500_000n,
      comment: 'order 17',
    })
    expect((await held(shown(to))).amount).toBe(2_500_000n)
    expect((await held(local.accounts[1])).amount).toBe(997_500_000n)
    const notice = (await lastReceived(to)).body.beginParse()
    expect(commentOf(notice.loadRef().beginParse())).toBe('order 17')
    expect(await codeOf(settle(modal, { to: shown(to), token, amount: 10n ** 12n }))).toBe(
      'TRANSACTION_REVERTED',
    )
  })

  test('a jetton that the app lists in any form is one holding, and Pay knows it', async () => {
    const tokens = { 'ton:-217': [{ address: Address.parse(local.token.address).toRawString() }] }
    const { runtime } = await connected(holder(2), { tokens })
    const portfolio = runtime.use(tokenBalances)
    await vi.waitFor(() => expect(portfolio.state.value?.holdings).toHaveLength(2), 10_000)
    expect(portfolio.state.value.holdings[1]).toMatchObject({
      address: local.token.address,
      amount: 10n ** 9n,
    })
    const order: any = { network: local.network, to: shown(nobody()), token: local.token.address }
    expect((await readAssets(runtime as any, order)).isListed).toBe(true)
  })

  test('the most that Send offers arrives from a new wallet, with the longest comment', async () => {
    const wallet = await newWallet(toNano(1))
    const { modal, runtime } = await connected(wallet)
    const [from, to] = [shown(wallet.contract.address), nobody()]
    const transfers = await transfersOn(runtime, local.network)
    const planTo = (address) =>
      transfers.plan({ network: local.network, from, to: address, token: undefined })
    const plan = await planTo(shown(to))
    await settle(modal, await plan.request(toNano(1) - plan.fee, true, '€'.repeat(256)))
    expect(await client.getBalance(to)).toBe(toNano(1) - plan.fee)
    expect(plan.recipientKind).toBeUndefined()
    expect((await planTo(local.token.address)).recipientKind).toBe('token')
    expect((await planTo(shown(new Address(0, Buffer.alloc(32))))).recipientKind).toBe('zero')
  })

  test('a message is unseen until it lands, and is then found behind pages of later transactions', async () => {
    const wallet = await newWallet()
    const { modal, extension } = await connected(wallet)
    extension.isSlow = true
    const hash = await modal.sendTransaction({ to: shown(nobody()), value: 1000n })
    expect(await codeOf(modal.waitForTransaction({ hash, timeout: 1 }))).toBe('TIMEOUT')
    const seen: string[] = []
    const waiting = modal.waitForTransaction({
      hash,
      timeout: 0,
      onProgress: ({ status }) => seen.push(status),
    })
    await vi.waitFor(() => expect(seen).toEqual(['unseen']), 10_000)
    await extension.broadcast()
    const [mined] = await client.getTransactions(wallet.contract.address, { limit: 1 })
    expect((await waiting).hash).toBe(mined.hash().toString('hex'))
    for (let count = 0; count < 21; count++) await devnet.fund(shown(wallet.contract.address), toNano('0.1'))
    expect((await modal.waitForTransaction(hash)).hash).toBe(mined.hash().toString('hex'))
  })

  test('a bad request is refused by name before the wallet is asked', async () => {
    const { modal, extension } = await connected(await newWallet())
    const [to, token] = [shown(nobody()), local.token.address]
    for (const [request, cause] of [
      [{ to: 'UQabc', value: 1n }, /^to: /],
      [{ to, value: 1 }, /^value: /],
      [{ to, value: -1n }, /^value: /],
      [{ to, value: 1n << 120n }, /^value: /],
      [{ to, amount: 1n }, /^amount: /],
      [{ to, token, value: 1n }, /^value: /],
      [{ to, token: to, amount: 1n }, /^token: .* is not a jetton/],
      [{ to, value: 1n, comment: 'a'.repeat(257) }, /^comment: /],
      [{ to, value: 1n, payload: 'te6cc' }, /^payload: /],
      [{ to, messages: [{ address: to, amount: '1' }] }, /^to: /],
      [{ messages: [{ address: to, amount: 1 }] }, /'amount' is required/],
    ] as const)
      await expect(modal.sendTransaction(request)).rejects.toMatchObject({
        code: 'INVALID_ARGUMENT',
        message: expect.stringMatching(cause),
      })
    expect(extension.calls).toHaveLength(1)
  })

  test('the wallet’s failures get the kit’s codes', async () => {
    const { modal, extension } = await connected(await newWallet())
    const send = () =>
      codeOf(modal.sendTransaction({ messages: [{ address: shown(nobody()), amount: '1' }] }))
    const codes = { 0: 'WALLET_ERROR', 100: 'UNAUTHORIZED', 300: 'USER_REJECTED', 400: 'UNSUPPORTED_METHOD' }
    for (const [code, wanted] of Object.entries(codes)) {
      extension.error = { code: Number(code), message: 'No' }
      expect(await send()).toBe(wanted)
    }
    Object.assign(extension, { error: undefined, result: 'bm90IGEgY2VsbA==' })
    expect(await send()).toBe('INVALID_RESPONSE')
  })
})

test('the devnet’s accounts are the v5 wallets of their keys, and its node refuses a batch', async () => {
  expect(local.accounts).toEqual([0, 1, 2].map((index) => shown(holder(index).contract.address)))
  const call = { jsonrpc: '2.0', id: 1, method: 'getAddressBalance', params: { address: local.accounts[0] } }
  expect((await fetch(local.rpcUrl, { method: 'POST', body: JSON.stringify([call]) })).status).toBe(422)
})
