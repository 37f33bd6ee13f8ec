// The wallets that have an entry point of their own, each on its maker's SDK.
import type { Frame, Page } from '@playwright/test'
import { solana, solanaDevnet } from 'wallet-modal/networks'
import { safe } from 'wallet-modal/safe'
import { PHONE_BROWSER } from '../support/pairing.ts'
import { expect, saveScreenshot, test } from '../support/test.ts'
import { startBasePopup } from './base/startBasePopup.ts'
import { accountCard, conform, newNetwork, pickWallet } from './conform.ts'
import { evmLedger, isSolanaSignature, isTestAccountSignature, solanaLedger } from './ledgers.ts'
import { startWalletApp } from './mobile/startWalletApp.ts'
import { conformInSafe } from './safe/conformInSafe.ts'
import { openInSafe } from './safe/openInSafe.ts'
import { SharedSafe } from './safe/SharedSafe.ts'
import { useSdkApp } from './sdkApp.ts'

test.use({ devnetParts: ['solana'], devnetNodeLimits: true })
const sites = useSdkApp()

const setUp = (page: Page, appPlugins: object, appSettings = {}) =>
  page.addInitScript((globals) => Object.assign(window, globals), { appPlugins, appSettings })
const listed = (app: Page | Frame) => app.evaluate(() => window.modal.getConnectors().map(({ name }) => name))
const codeOf = (page: Page, method: string, argument: unknown) =>
  page.evaluate(
    ([name, value]) =>
      window.modal[name](value).then(
        () => 'done',
        ({ code }) => code,
      ),
    [method, argument] as const,
  )

test('Safe conforms', async ({ page, devnet, outside }) => {
  await page.addInitScript(() =>
    Object.assign(window, { appPlugins: { safe: { origins: [...location.ancestorOrigins] } } }),
  )
  await conformInSafe(page, devnet, sites.app.url)
  expect(outside).toEqual([])
})

test('no wallet is offered or downloaded out of its place, and another site cannot pose as Safe', async ({
  page,
  devnet,
}) => {
  await setUp(page, { safe: {}, farcaster: {}, mobileWalletAdapter: {} })
  sites.app.served.clear()
  await page.goto(sites.app.url)
  await page.getByRole('button', { name: 'Connect Wallet' }).waitFor()
  expect((await listed(page)).filter((name) => /Safe|Farcaster|Mobile/.test(name))).toEqual([])
  expect(sites.app.scriptText()).not.toMatch(
    /getSafeInfo|FarcasterFrameCallback|solana-wallet|keys\.coinbase/,
  )

  expect(() => safe({ origins: ['https://app.safe.global/apps'] })).toThrow('origins: expected')
  // This list lets any parent pass the first check, as a browser that does not name the parent would.
  await page.addInitScript(() => {
    const origins = Object.assign(['https://app.safe.global'], { includes: () => true })
    Object.assign(window, { appPlugins: { safe: { origins } } })
    addEventListener(
      'message',
      ({ data }) => data?.data?.safeAddress && Object.assign(window, { wasAnswered: true }),
    )
  })
  const { frame } = await openInSafe(page, await SharedSafe.deploy(devnet.evm[0]), sites.app.url)
  await frame.waitForFunction(
    () => 'wasAnswered' in window && window.modal.getAccount().status !== 'connecting',
  )
  expect(await frame.evaluate(() => window.modal.getAccount().status)).toBe('disconnected')
  expect(await listed(frame)).not.toContain('Safe')
})

test('a Farcaster client’s wallet conforms', async ({ page, devnet, wallet, outside }) => {
  await setUp(page, { safe: {}, farcaster: {} }, { networks: [...devnet.networks, newNetwork(devnet)] })
  await page.goto(`${sites.host.url}/farcasterClient.html#${sites.app.url}`)
  await wallet.approve()
  const frame = page.frames()[1]
  await conform({
    app: frame,
    ledger: evmLedger(devnet),
    connect: () => wallet.address(),
    reload: () => frame.goto(sites.app.url),
    approve: () => wallet.approve(),
    reject: () => wallet.reject(),
    allowSwitch: (isAllowed) => wallet.setAutoApprove(isAllowed),
    isSignatureOf: isTestAccountSignature(devnet),
  })
  expect(await listed(frame)).toContain('Farcaster')
  await frame.evaluate(() => dispatchEvent(new Event('eip6963:requestProvider')))
  await expect.poll(() => listed(frame)).toContain('Client')
  expect(await listed(frame)).not.toContain('Farcaster')
  expect(outside).toEqual([])
})

test('Base Account conforms, and sends no telemetry', async ({ page, devnet, outside }) => {
  const { walletUrl, address, prompts, introductions } = await startBasePopup(page, devnet)
  await setUp(page, { baseAccount: { preference: { walletUrl, telemetry: true } } })
  await page.goto(sites.app.url)
  await conform({
    app: page,
    ledger: evmLedger(devnet),
    async connect() {
      await pickWallet(page, /^Base Account/)
      await prompts.reject()
      await expect(page.getByRole('dialog')).toContainText('declined')
      await page.getByRole('button', { name: 'Try again' }).click()
      await prompts.approve()
      await expect(accountCard(page)).toContainText(address)
      for (const id of [31338, 31337]) {
        expect(await codeOf(page, 'switchNetwork', id)).toBe('done')
        expect(await page.evaluate(() => window.modal.getCaipNetworkId())).toBe(`eip155:${id}`)
      }
      return address
    },
    reload: () => page.reload(),
    approve: prompts.approve,
    reject: prompts.reject,
    isSignatureOf: isTestAccountSignature(devnet),
  })
  // Had the SDK kept its session, it would connect again without asking.
  await Promise.all([
    expect(codeOf(page, 'connect', { connectorId: 'baseAccount' })).resolves.toBe('USER_REJECTED'),
    prompts.reject(),
  ])
  expect(introductions[0]).toMatchObject({
    metadata: { appName: 'My app', appChainIds: [31337, 31338] },
    preference: { telemetry: false },
  })
  expect(await page.evaluate(() => 'ClientAnalytics' in window)).toBe(false)
  expect(outside).toEqual([])
})

test.describe('on Android', () => {
  test.use({ ...PHONE_BROWSER, permissions: ['local-network-access'] })

  test('Mobile Wallet Adapter conforms, and sends on the cluster that the app shows', async ({
    page,
    devnet,
    outside,
  }) => {
    const { network, rpcUrl } = devnet.part('solana')
    const { address, prompts, signed } = await startWalletApp(page, rpcUrl)
    await devnet.fund(address, 10n ** 9n, network.caipNetworkId)
    const networks = [solana, solanaDevnet].map((preset) => ({ ...preset, rpcUrls: network.rpcUrls }))
    await setUp(
      page,
      { mobileWalletAdapter: {} },
      { networks, defaultNetwork: solana.caipNetworkId, services: {} },
    )
    await page.goto(sites.app.url)
    const signatures = async () => signed.map(({ signature }) => signature)
    await conform({
      app: page,
      ledger: solanaLedger(devnet, signatures),
      async connect() {
        await pickWallet(page, /^Mobile Wallet Adapter/)
        await saveScreenshot(page, 'mobile-wallet-adapter', 'light')
        await prompts.approve()
        await expect(accountCard(page)).toContainText(address)
        const move = () => codeOf(page, 'switchNetwork', solanaDevnet.caipNetworkId)
        expect((await Promise.all([move(), prompts.reject()]))[0]).toBe('USER_REJECTED')
        expect(await page.evaluate(() => window.modal.getAccount().caipAddress)).toBe(
          `${solana.caipNetworkId}:${address}`,
        )
        expect((await Promise.all([move(), prompts.approve()]))[0]).toBe('done')
        return address
      },
      reload: () => page.reload(),
      approve: prompts.approve,
      reject: prompts.reject,
      isSignatureOf: isSolanaSignature(async () => address, signatures),
    })
    expect(prompts.asked[0]).toBe('My app on solana:mainnet')
    expect(signed.map(({ chain }) => chain)).toEqual(['solana:devnet', 'solana:devnet'])
    expect(outside).toEqual([])
  })
})
