import { gzipSync } from 'node:zlib'
import { devices } from '@playwright/test'
import { decodeAddress } from '@polkadot/util-crypto'
import { sr25519Verify, waitReady } from '@polkadot/wasm-crypto'
import { Connection, Keypair, PublicKey } from '@solana/web3.js'
import { Verifier } from 'bip322-js'
import { decodeBase58, getBytes, toBeArray, verifyMessage, zeroPadValue } from 'ethers'
import nacl from 'tweetnacl'
import { build } from 'vite'
import { inRoot } from '../scripts/lib/paths.mjs'
import { pairingUri } from './support/pairing.ts'
import { addWallet } from './support/scriptedWallet.ts'
import { expect, inspectView, test } from './support/test.ts'

test.use({
  devnetNodeLimits: true,
  devnetParts: ['solana', 'bitcoin', 'polkadot', 'relay'],
  autoApprove: true,
})

const CHAINS = { eip155: 'Ethereum', solana: 'Solana', bip122: 'Bitcoin', polkadot: 'Polkadot' }
const NAMESPACES = Object.keys(CHAINS) as (keyof typeof CHAINS)[]
const MESSAGE = 'Grüße from\nthe shop'

/** None of these libraries is behind the test wallet's signatures. */
const VERIFIERS = {
  eip155: (address, signature) => verifyMessage(MESSAGE, signature) === address,
  solana: (address, signature) =>
    nacl.sign.detached.verify(
      new TextEncoder().encode(MESSAGE),
      getBytes(zeroPadValue(toBeArray(decodeBase58(signature)), 64)),
      new PublicKey(address).toBytes(),
    ),
  bip122: (address, signature) => Verifier.verifySignature(address, MESSAGE, signature),
  polkadot: async (address, signature) =>
    (await waitReady()) &&
    sr25519Verify(
      getBytes(signature),
      new TextEncoder().encode(`<Bytes>${MESSAGE}</Bytes>`),
      decodeAddress(address),
    ),
}

const click = (app, name) => app.dialog.getByRole('button', { name }).first().click()
const short = (address) => `${address.slice(0, 4)}...${address.slice(-6)}`
const byNamespace = async (read) =>
  Object.fromEntries(
    await Promise.all(NAMESPACES.map(async (namespace) => [namespace, await read(namespace)])),
  )
const addressesIn = (app) => byNamespace(async (namespace) => (await app.account(namespace)).address)
const connectedIn = async (app) =>
  Object.entries(await addressesIn(app)).flatMap(([namespace, address]) => (address ? [namespace] : []))
const requestsTo = async (wallet) => (await wallet.log()).filter(({ type }) => type === 'request')

async function connectInBrowser(app, namespace) {
  await app.call('open', { view: 'Connect' })
  await click(app, 'Test Wallet')
  await click(app, CHAINS[namespace])
  await expect(app.dialog).toBeHidden()
}

async function pair(app, phone, namespace?) {
  await phone.setAutoApprove(true)
  await app.call('open', { view: 'Connect', namespace })
  await click(app, 'WalletConnect')
  await phone.pair(await pairingUri(app))
  await expect(app.dialog).toBeHidden()
}

async function expectSignatures(app) {
  const verify = async (namespace) => {
    const signature = await app.call('signMessage', { message: MESSAGE, namespace })
    expect(await VERIFIERS[namespace]((await app.account(namespace)).address, signature), namespace).toBe(
      true,
    )
  }
  for (const namespace of NAMESPACES) await verify(namespace)
  await app.call('setPreferredAccountType', 'ordinal', 'bip122')
  expect((await app.account('bip122')).address).toMatch(/^tb1p/)
  await verify('bip122')
  await app.call('setPreferredAccountType', 'payment', 'bip122')
}

async function expectSolMoves(app, devnet) {
  const chain = new Connection(devnet.part('solana').rpcUrl)
  const to = Keypair.generate().publicKey
  const hash = await app.call('sendTransaction', {
    namespace: 'solana',
    to: to.toBase58(),
    value: 1_500_000_000n,
  })
  expect(await app.call('waitForTransaction', hash)).toMatchObject({ status: 'confirmed' })
  expect(await chain.getBalance(to)).toBe(1_500_000_000)
  const left = await chain.getBalance(new PublicKey((await app.account('solana')).address))
  await expect.poll(async () => (await app.account('solana')).balance).toBe(String(left / 1e9))
}

test('one browser wallet joins all four namespaces, signs in each, moves SOL and comes back after a reload', async ({
  app,
  wallet,
  devnet,
}) => {
  await app.open()
  const rows = (await app.call('getConnectors')).filter(({ name }) => name === 'Test Wallet')
  expect(rows.map(({ type, connectors }) => [type, connectors.length])).toEqual([['MULTI_CHAIN', 4]])
  for (const [count, namespace] of NAMESPACES.entries()) {
    await connectInBrowser(app, namespace)
    expect((await app.account()).address).toBe(await wallet.address(namespace))
    expect(await connectedIn(app)).toEqual(NAMESPACES.slice(0, count + 1))
  }
  await expectSignatures(app)
  await expectSolMoves(app, devnet)

  await wallet.setAutoApprove(false)
  await app.reload()
  const expected = await byNamespace((namespace) => wallet.address(namespace))
  await expect.poll(() => addressesIn(app)).toEqual(expected)
  await expect(app.button).toHaveText('Account 1')
  await expect(wallet.prompt).toBeHidden()

  await wallet.switchAccount(2)
  await expect
    .poll(() => addressesIn(app))
    .toEqual(await byNamespace((namespace) => wallet.address(namespace)))
})

test('one WalletConnect session covers all four, comes back after a reload, and leaves as one', async ({
  app,
  phone,
  devnet,
}) => {
  await app.open()
  await pair(app, phone)
  const expected = await byNamespace((namespace) => phone.address(namespace))
  await expect.poll(() => addressesIn(app)).toEqual(expected)
  expect(await phone.sessionCount()).toBe(1)
  expect((await app.account('bip122')).allAccounts.map(({ type }) => type)).toEqual(['payment', 'ordinal'])
  await expectSolMoves(app, devnet)

  await app.reload()
  await expect.poll(() => addressesIn(app)).toEqual(expected)
  await app.call(
    'switchNetwork',
    devnet.networks.find(({ name }) => name === 'Bitcoin Signet')!.caipNetworkId,
  )
  await expect(app.button).toContainText(short(expected.bip122))
  await phone.switchAccount(1)
  await expect
    .poll(() => addressesIn(app))
    .toEqual(await byNamespace((namespace) => phone.address(namespace)))
  await app.page.evaluate(() => window.modal.getProvider('bip122').getAccountAddresses())
  await expectSignatures(app)

  await app.call('disconnect', 'polkadot')
  expect(await connectedIn(app)).toEqual([])
  await expect.poll(() => phone.sessionCount()).toBe(0)
})

test('a namespace on WalletConnect joins and leaves without touching one in the browser', async ({
  app,
  phone,
}) => {
  await app.open()
  await connectInBrowser(app, 'eip155')
  await pair(app, phone, 'solana')
  expect(await connectedIn(app)).toEqual(['eip155', 'solana'])
  expect((await app.account('eip155')).connectedWalletInfo.name).toBe('Test Wallet')
  await phone.disconnect()
  await expect.poll(() => connectedIn(app)).toEqual(['eip155'])
  await expect(app.button).toContainText(short((await app.account('eip155')).address))
})

test('a second session is asked only for its own namespace, and both come back and leave together', async ({
  app,
  phone,
}) => {
  await app.open()
  await pair(app, phone, 'eip155')
  await pair(app, phone, 'solana')
  const proposals = (await requestsTo(phone)).filter(({ method }) => method === 'session_proposal')
  expect(proposals.map(({ params }) => Object.keys(params))).toEqual([['eip155'], ['solana']])
  await app.reload()
  await expect.poll(() => connectedIn(app)).toEqual(['eip155', 'solana'])
  await app.call('disconnect', 'solana')
  await expect.poll(() => phone.sessionCount()).toBe(0)
})

for (const [wallets, leaves, stays] of [
  ['separate wallets', 'solana', 'eip155'],
  ['one wallet', 'solana', 'eip155'],
  ['one wallet', 'eip155', 'solana'],
] as const)
  test(`with ${wallets}, leaving ${leaves} keeps ${stays}, and Disconnect all clears both`, async ({
    app,
    page,
    context,
  }) => {
    await addWallet(context, page)
    await app.open()
    const evmWallet = wallets === 'one wallet' ? 'dev.wallet-modal.test-wallet' : 'com.example.alpha'
    const connect = (namespace) =>
      app.call('connect', { namespace, connectorId: namespace === 'eip155' ? evmWallet : 'test' })
    const { address } = await connect(stays)
    await connect(leaves)
    // Some wallets keep one permission for a site, whichever chain gives it back.
    await page.evaluate(() => {
      const { wallet } = window.walletModalDevnet!
      wallet.log.subscribe(({ method }) => /revoke|disconnect/.test(method) && wallet.disconnect())
    })
    await app.button.click()
    await click(app, 'Disconnect')
    for (const step of [() => expect(app.dialog).toBeHidden(), () => app.reload()]) {
      await step()
      await expect(app.button).toContainText(short(address))
      expect(await connectedIn(app)).toEqual([stays])
    }

    await connect(leaves)
    await app.call('open', { view: 'AccountSettings' })
    await click(app, 'Disconnect all')
    await expect(app.button).toHaveText('Connect Wallet')
    await app.reload()
    expect(await connectedIn(app)).toEqual([])
  })

test('inline, another namespace’s network has a way back, and a Connected row shows its own account', async ({
  app,
  page,
  wallet,
  devnet,
}) => {
  await app.open({ enableEmbedded: true })
  const card = page.locator('wallet-modal').getByRole('region')
  const press = (name) => card.getByRole('button', { name }).first().click()
  await press('Test Wallet')
  await press('Ethereum')
  await expect(card).toHaveAccessibleName('Account')
  const address = await wallet.address()
  await app.call('open', { view: 'Networks' })
  await press(devnet.networks.find(({ chainNamespace }) => chainNamespace === 'solana')!.name)
  await expect(card).toHaveAccessibleName('Connect Wallet')
  await inspectView(page, 'inline-other-namespace')
  await press('Back')
  await expect(card.getByTitle(address)).toBeVisible()

  await app.call('connect', { connectorId: 'test', namespace: 'solana' })
  await app.call('open', { view: 'Connect' })
  await press('Test Wallet')
  await press('Ethereum')
  await expect(card.getByTitle(address)).toBeVisible()
  await app.call('open', { view: 'Networks' })
  await press('Back')
  await expect(card).toHaveAccessibleName('Account')
})

test('a refusal in a further namespace disturbs nothing, and is not asked again after a reload', async ({
  app,
  wallet,
}) => {
  await app.open()
  await connectInBrowser(app, 'eip155')
  await wallet.setScenario('rejects')
  for (const namespace of NAMESPACES.slice(1)) {
    await app.call('open', { view: 'Connect' })
    await click(app, 'Test Wallet')
    await click(app, CHAINS[namespace])
    await expect(app.dialog).toContainText('Connection declined')
  }
  await app.reload()
  await expect(app.button).toContainText(short(await wallet.address('eip155')))
  expect(new Set((await requestsTo(wallet)).map(({ namespace }) => namespace))).toEqual(new Set(['eip155']))
})

test('choosing another namespace’s network asks for a wallet there, and each Account view is whole', async ({
  app,
  page,
  wallet,
}) => {
  await app.open()
  await connectInBrowser(app, 'solana')
  const choose = async (network) => {
    await app.call('open', { view: 'Networks' })
    await click(app, network)
  }
  await app.call('open', { view: 'Connect' })
  await click(app, 'Test Wallet')
  await expect(app.dialog.getByRole('button', { name: 'Solana' })).toContainText('Connected')
  await inspectView(page, 'chain-picker')

  await choose('Bitcoin Signet')
  await expect(app.dialog).toHaveAccessibleName('Connect Wallet')
  await page.keyboard.press('Escape')
  await expect(app.button).toContainText(short(await wallet.address('solana')))

  for (const [network, namespace, explorer] of [
    ['Bitcoin Signet', 'bip122', 'https://mempool.space/signet/address/'],
    ['Westend', 'polkadot', 'https://westend.subscan.io/account/'],
  ] as const) {
    await choose(network)
    await click(app, 'Test Wallet')
    await expect(app.dialog).toBeHidden()
    await expect(page.locator('.network')).toContainText(network)
    await app.button.click()
    await expect(app.dialog.getByRole('link', { name: 'View on explorer' })).toHaveAttribute(
      'href',
      explorer + (await wallet.address(namespace)),
    )
    await expect(app.dialog).not.toContainText(/balance|0\.000/i)
    await inspectView(page, `account-${namespace}`)
  }

  await app.call('open', { view: 'SwitchAddress' })
  await inspectView(page, 'accounts')
  await click(app, 'Account 2')
  expect(await app.account()).toMatchObject({
    address: (await app.account()).allAccounts[1].address,
    connectorId: 'test-wallet',
  })
  await choose('Solana Localnet')
  await expect(app.dialog).toBeHidden()
  await app.button.click()
  await expect(app.dialog).toContainText(/\d\.\d{3}\s*SOL/)
  await inspectView(page, 'account-solana')
  expect(await connectedIn(app)).toEqual(['solana', 'bip122', 'polkadot'])
})

test.describe('on a phone with no wallet in the browser', () => {
  test.use({ userAgent: devices['Pixel 7'].userAgent })

  test('Phantom and Solflare open the page in their own browsers', async ({ app, page }) => {
    const { solana } = await import('wallet-modal/networks')
    await page.addInitScript(() => (window.open = (url) => ((window['opened'] = url), null)))
    await app.open({
      networks: [solana],
      defaultNetwork: undefined,
      services: {},
      featuredWalletIds: ['phantom', 'solflare'],
    })
    const [origin, url] = [app.url, `${app.url}/`].map(encodeURIComponent)
    for (const [name, link] of [
      ['Phantom', `https://phantom.com/ul/browse/${url}?ref=${origin}`],
      ['Solflare', `https://solflare.com/ul/v1/browse/${url}?ref=${url}`],
    ]) {
      await app.call('open', { view: 'Connect' })
      await click(app, name)
      expect(await page.evaluate(() => window['opened'])).toBe(link)
    }
  })
})

test('each further adapter adds at most 6 kB before the click, and nothing to an app that leaves it out', async () => {
  const MARKS = {
    solana: 'solana:signMessage',
    bitcoin: 'btc_providers',
    polkadot: 'injectedWeb3',
    ton: 'tonconnect',
  }
  async function bundle(...adapters: string[]) {
    const imports = adapters.map((name) => `import { ${name} } from 'wallet-modal/${name}'`).join('\n')
    const source = `${imports}\nimport { createWalletModal } from 'wallet-modal'\ncreateWalletModal({ ...window.settings, adapters: [${adapters.map((name) => `${name}()`).join()}] }).start()`
    const input = inRoot('e2e/app.js')
    const plugins = [
      {
        name: 'app',
        resolveId: (id) => (id === input ? id : null),
        load: (id) => (id === input ? source : null),
      },
    ]
    const options = { write: false, reportCompressedSize: false, rolldownOptions: { input } }
    const { output }: any = await build({ configFile: false, logLevel: 'error', plugins, build: options })
    const chunks = output.filter(({ code }) => code)
    const eager = new Set<any>(chunks.filter(({ isEntry }) => isEntry))
    for (const { imports: names } of eager)
      for (const chunk of chunks) if (names.includes(chunk.fileName)) eager.add(chunk)
    const marked = Object.keys(MARKS).filter((name) => chunks.some(({ code }) => code.includes(MARKS[name])))
    return { marked, kB: [...eager].reduce((sum, { code }) => sum + gzipSync(code).length / 1000, 0) }
  }
  const base = await bundle('evm')
  expect(base.marked).toEqual([])
  for (const name of Object.keys(MARKS)) {
    const { marked, kB } = await bundle('evm', name)
    console.log(`${name}: ${(kB - base.kB).toFixed(1)} kB`)
    expect(marked).toEqual([name])
    expect(kB - base.kB).toBeLessThanOrEqual(6)
  }
})
