import type { Page } from '@playwright/test'
import { startServer } from 'wallet-modal-server'
import { EmailWalletDriver } from '../../kit/devnet/src/playwright/EmailWalletDriver.ts'
import { mayClose } from './closing.ts'
import { connected, popupFrom } from './embedded.ts'
import { CRAMPED, reachFaults } from './reach.ts'
import {
  App,
  axeViolations,
  test as base,
  expect,
  inspectView,
  rulesFor,
  saveScreenshot,
  settle,
} from './test.ts'

interface WalletServer {
  /** The wallet's origin. */
  url: string
  api: string
  /** Moves the server's clock, past a cooldown for instance. */
  advance(ms: number): void
  close(): Promise<void>
}

/** A server on the devnet's chains, mailbox and stand-ins, with a clock of its own. It holds the keys, which saves each login a window. */
async function startWallet(devnet, embedded = {}, rest = {}) {
  const { config } = devnet.part('server')
  let skipped = 0
  const server = await startServer(
    {
      ...config,
      port: 0,
      publicUrl: undefined,
      ...rest,
      embedded: { ...config.embedded, host: '127.0.0.1', custody: 'operator', ...embedded },
    },
    { now: () => Date.now() + skipped },
  )
  return {
    url: server.sites.embedded,
    api: server.url,
    advance: (ms) => void (skipped += ms),
    close: server.close,
  }
}

/** The host is on `localhost` and the wallet on `127.0.0.1`: two sites, with separate processes and storage. */
export const test = base.extend<{
  server: WalletServer
  newProfile(): Promise<App>
  startWalletServer(embedded: object, rest?: object): Promise<WalletServer>
}>({
  devnetParts: ({}, use) => use(['tokens', 'solana', 'mailbox', 'oauth', 'farcaster']),
  server: async ({ devnet }, use) => {
    const server = await startWallet(devnet)
    await use(server)
    await server.close()
  },
  startWalletServer: async ({ devnet }, use) => {
    const started: Awaited<ReturnType<typeof startWallet>>[] = []
    await use(async (embedded, rest) => (started[started.length] = await startWallet(devnet, embedded, rest)))
    for (const server of started) await server.close()
  },
  app: async ({ page, site, devnet, server, isJoined }, use) => {
    const url = (await site('app', { isJoined })).url.replace('127.0.0.1', 'localhost')
    await use(
      new App(page, url, {
        ...devnet.settings,
        services: { url: server.api },
        defaultAccountTypes: { eip155: 'eoa' },
      }),
    )
  },
  newProfile: async ({ app, takeTab }, use) => {
    let count = 0
    await use(async () => {
      const other = app.in((await takeTab(`profile ${++count}`)).page)
      await other.open()
      return other
    })
  },
})

/** Logs in at the devnet's stand-in for a provider. Resolves to the account. */
export async function logInWith(app: App, provider: string, name: string) {
  await app.call('open', { view: 'Connect' })
  await app.dialog.getByRole('button', { name: 'More ways to log in' }).click()
  await expect(app.dialog).toHaveAccessibleName('More ways to log in')
  if (provider === 'Farcaster') await inspectView(app.page, 'socials')
  const choose = () => app.dialog.getByRole('button', { name: `Continue with ${provider}` }).click()
  let window: Page
  if (provider === 'Farcaster') {
    await choose()
    await expect(app.dialog.getByRole('img', { name: 'Scan this with your phone' })).toBeVisible()
    await inspectView(app.page, 'farcaster')
    window = await app.page.context().newPage()
    await window.goto((await app.dialog.getByRole('link', { name: 'Open Farcaster' }).getAttribute('href'))!)
  } else window = await popupFrom(app.page, choose)
  await window.getByRole('textbox').fill(name)
  await window
    .getByRole('button', { name: /Continue|Sign in/ })
    .click()
    .catch(mayClose)
  // Its wallets are always user-held.
  if (provider === 'Farcaster') await new EmailWalletDriver(app.page, undefined!).secure()
  const account = await connected(app)
  await window.close()
  return account
}

/** Checks a page of the wallet, in the dialog's frame or in a window, as `inspectView` checks a view. */
export async function inspectPrompt(app: App, name: string, window?: Page) {
  const page = window ?? app.page
  const frame = window ?? page.frames().find((candidate) => candidate.url().includes('/prompt?'))!
  const size = page.viewportSize()!
  for (const themeMode of ['light', 'dark']) {
    if (!window) await app.call('updateOptions', { themeMode })
    await frame.evaluate((mode) => (document.documentElement.dataset.theme = mode), themeMode)
    expect.soft(await axeViolations(frame, 'main', rulesFor(themeMode)), `${name}, ${themeMode}`).toEqual([])
    await saveScreenshot(page, `wallet-${name}`, themeMode)
  }
  await page.setViewportSize(CRAMPED)
  await settle(page)
  await settle(frame)
  expect.soft(await reachFaults(frame, 'main'), `${name}, cramped`).toEqual([])
  await page.setViewportSize(size)
  await settle(page)
}
