import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import type { Page } from '@playwright/test'
import { formatEther, parseEther } from 'viem'
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts'
import { withWorkshop, type Workshop } from './support/scaffold.ts'
import { copyInstall } from './support/sharedInstall.ts'
import { expect, hydrated, settle, test as devnetTest } from './support/test.ts'

const test = devnetTest.extend<{ workshop: Workshop }>({ workshop: withWorkshop })

// The first of them may wait for a full `npm install`.
test.describe.configure({ timeout: 900_000, mode: 'parallel' })

/** The devnet's chains as an app's own networks, with no services at all. */
const configOn = (devnet) => ({ networks: devnet.networks })

const form = (page: Page, name: string) => page.getByRole('form', { name })
const accountCard = (page: Page) => page.getByRole('region', { name: 'Account' })

function consoleProblems(page: Page) {
  const problems: string[] = []
  page.on(
    'console',
    (message) => /hydrat|\[Vue warn\]/i.test(message.text()) && problems.push(message.text()),
  )
  return problems
}

async function checkAndBuild(workshop: Workshop, app: string, output = 'dist') {
  await workshop.npm(app, 'run', 'typecheck')
  const printed = await workshop.npm(app, 'run', 'build')
  expect(printed.match(/will be hidden/g)).toHaveLength(1)
  expect(printed).toMatch(/email +it needs services\.url/)

  const files = readdirSync(join(app, output), { recursive: true })
    .map(String)
    .filter((name) => /\.(js|html)$/.test(name))
  const leaks = files.filter((name) =>
    /walletModalDevnet|devnet\.js|Test Wallet/.test(readFileSync(join(app, output, name), 'utf8')),
  )
  expect(files.length).toBeGreaterThan(0)
  expect(leaks).toEqual([])
}

async function screenshot(page: Page, name: string) {
  const size = page.viewportSize()!
  for (const width of process.env.SCREENSHOTS ? [1100, 360] : []) {
    await page.setViewportSize({ width, height: 800 })
    await settle(page)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}-${width}.png`, fullPage: true })
  }
  await page.setViewportSize(size)
}

/** Connects, reads the balance, signs, sends, switches network, reloads and disconnects. */
async function useTheApp(url: string, name: string, { page, wallet, devnet, outside }) {
  const problems = consoleProblems(page)
  const { client } = devnet.evm[0]
  await page.goto(url)
  await expect(form(page, 'Sign a message').getByRole('button')).toBeDisabled()
  await screenshot(page, `${name}-start`)
  const address = await wallet.connect()
  await expect(accountCard(page)).toContainText(address)
  await expect(accountCard(page)).toContainText(
    `Balance${formatEther(await client.getBalance({ address })).slice(0, 7)}`,
  )

  await form(page, 'Sign a message').getByLabel('Message').fill('Grüße')
  await form(page, 'Sign a message').getByRole('button').click()
  await expect(wallet.prompt).toContainText('Grüße')
  await wallet.approve()
  await expect(form(page, 'Sign a message')).toContainText('Signed: 0x')

  const to = privateKeyToAddress(generatePrivateKey())
  await page.getByLabel('Recipient').fill(to)
  await page.getByLabel('Amount').fill('0.25')
  await form(page, 'Send a payment').getByRole('button').click()
  await wallet.approve()
  await expect(form(page, 'Send a payment')).toContainText('Confirmed: 0x')
  await expect.poll(() => client.getBalance({ address: to })).toBe(parseEther('0.25'))
  await screenshot(page, `${name}-used`)

  const dialog = page.getByRole('dialog')
  const openAccount = () =>
    page
      .getByRole('button', { name: address.slice(-6) })
      .first()
      .click()
  await openAccount()
  await dialog.getByRole('button', { name: 'Devnet' }).click()
  await dialog.getByRole('button', { name: 'Devnet Two' }).click()
  await wallet.approve()
  await expect(accountCard(page)).toContainText('Devnet Two')

  await page.reload()
  await expect(accountCard(page)).toContainText(address)
  await openAccount()
  await dialog.getByRole('button', { name: 'Disconnect' }).click()
  await expect(page.getByRole('button', { name: 'Connect Wallet' })).toBeVisible()
  expect({ problems, outside }).toEqual({ problems: [], outside: [] })
}

test('the React app builds after a move, works, and passes its own test', async ({
  workshop,
  page,
  wallet,
  devnet,
  outside,
}) => {
  const created = await workshop.scaffold('my app', [], configOn(devnet))
  const app = join(workshop.folder, 'déplacé ici')
  renameSync(created, app)
  const installed = await workshop.firstApp()
  // What the CLI installed works in another place, with no further install.
  copyInstall(installed, app)
  const lockfile = readFileSync(join(app, 'package-lock.json'), 'utf8')
  expect(lockfile).not.toContain(basename(dirname(installed)))
  const ours = Object.entries<any>(JSON.parse(lockfile).packages).filter(([path]) =>
    /node_modules\/wallet-modal[\w-]*$/.test(path),
  )
  expect(ours.map(([, { resolved }]) => resolved)).toEqual(
    Array(3).fill(expect.stringMatching(/^file:vendor\//)),
  )

  await checkAndBuild(workshop, app)
  await useTheApp(await workshop.serve(app, 'preview', '--host', '127.0.0.1'), 'react', {
    page,
    wallet,
    devnet,
    outside,
  })
  expect(await workshop.npm(app, 'test')).toContain('1 passed')
})

test('the Vue app installs after a move, builds and works', async ({
  workshop,
  page,
  wallet,
  devnet,
  outside,
}) => {
  const created = await workshop.scaffold('vue', ['--template', 'vue'], {
    ...configOn(devnet),
    themeMode: 'light',
  })
  const app = join(workshop.folder, 'moved')
  renameSync(created, app)
  await workshop.install(app)
  await checkAndBuild(workshop, app)
  await useTheApp(await workshop.serve(app, 'preview', '--host', '127.0.0.1'), 'vue', {
    page,
    wallet,
    devnet,
    outside,
  })
})

/** With nothing injected: the wallet and the chains are those that the app's own `npm run dev` started. */
async function connectInDevelopment(browser, url: string) {
  const page: Page = await browser.newPage()
  const problems = consoleProblems(page)
  page.on('pageerror', (error) => problems.push(String(error)))
  await page.goto(url, { timeout: 180_000 })
  const opener = page.getByRole('button', { name: 'Connect Wallet' })
  await hydrated(opener)
  await opener.click()
  await page.getByRole('button', { name: 'Test Wallet' }).click()
  await page.getByRole('button', { name: 'Approve' }).click()
  await expect(accountCard(page)).toContainText(/Balance[\d.]+ ETH/)
  return { page, problems }
}

test('the vanilla app builds and works, and its dev server brings a wallet', async ({
  workshop,
  browser,
  page,
  wallet,
  devnet,
  outside,
}) => {
  const app = await workshop.scaffold('vanilla', ['--template', 'vanilla'], {
    ...configOn(devnet),
    defaultNetwork: 'eip155:31337',
  })
  await workshop.install(app)
  await checkAndBuild(workshop, app)
  await useTheApp(await workshop.serve(app, 'preview', '--host', '127.0.0.1'), 'vanilla', {
    page,
    wallet,
    devnet,
    outside,
  })

  const development = await connectInDevelopment(
    browser,
    await workshop.serve(app, 'dev', '--host', '127.0.0.1'),
  )
  expect(development.problems).toEqual([])
  await development.page.close()
})

/** Nothing here reads Next's caches or source maps, and `npm run typecheck` has checked the types before the build. */
function skipSpareWork(app: string) {
  renameSync(join(app, 'next.config.ts'), join(app, 'own.config.ts'))
  writeFileSync(
    join(app, 'next.config.ts'),
    `import own from './own.config.ts'
    export default function config(phase: string) {
      const { typescript, experimental, ...rest } = own(phase)
      return {
        ...rest,
        typescript: { ...typescript, ignoreBuildErrors: true },
        experimental: {
          ...experimental,
          turbopackFileSystemCacheForBuild: false,
          turbopackFileSystemCacheForDev: false,
          turbopackSourceMaps: false,
          turbopackInputSourceMaps: false,
        },
      }
    }`,
  )
}

test('the Next app renders on the server, hydrates cleanly and guards its route', async ({
  workshop,
  browser,
  page,
  wallet,
  devnet,
  outside,
}) => {
  const app = await workshop.scaffold('next', ['--template', 'next'], {
    ...configOn(devnet),
    signIn: 'optional',
  })
  await workshop.install(app)
  skipSpareWork(app)
  await checkAndBuild(workshop, app, '.next/static')
  const built = await workshop.serve(app, 'start', '--hostname', '127.0.0.1')
  expect(await (await fetch(built)).text()).toMatch(/class="wm-button"[^]*Connect Wallet/)
  const buttonFor = async (cookie) =>
    /class="wm-button"[^]*?<\/button>/.exec(await (await fetch(built, { headers: { cookie } })).text())?.[0]
  expect(
    await Promise.all(
      ['eip155:31337', '', 'eip155:31337', '<b>'].map((ids) => buttonFor(`wallet-modal=${ids}`)),
    ),
  ).toEqual(
    ['Connecting…', 'Connect Wallet', 'Connecting…', 'Connect Wallet'].map((label) =>
      expect.stringContaining(label),
    ),
  )
  await useTheApp(built, 'next', { page, wallet, devnet, outside })
  await expect(form(page, 'Protected route')).toContainText('set NEXT_PUBLIC_SERVICES_URL')
  expect(await page.context().cookies()).toEqual([])
  // `next start` waits at Ctrl-C for every open socket, and Chromium may hold a spare one that it has never used.
  await page.context().close()
  await workshop.stopPrograms()

  const url = await workshop.serve(app, 'dev', '--hostname', '127.0.0.1')
  const { page: visitor, problems } = await connectInDevelopment(browser, url)
  expect((await fetch(`${url}/api/me`)).status).toBe(401)
  expect(await (await visitor.reload()).text()).toContain('Connecting…')
  await form(visitor, 'Protected route').getByRole('button', { name: 'Sign in and call' }).click()
  await visitor.getByRole('button', { name: 'Approve' }).click()
  await expect(form(visitor, 'Protected route')).toContainText(
    `The server knows you as ${devnet.accounts[0].address}`,
  )
  await screenshot(visitor, 'next-signed-in')
  expect(problems).toEqual([])
  await visitor.close()
})
