import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import webpack from 'webpack'
import { walletFixtures } from '../kit/devnet/src/playwright/walletFixtures.ts'
import { inRoot } from '../scripts/lib/paths.mjs'
import { installPacked, LIBRARIES, link, runScript } from '../tests/support/packed.ts'
import { serve } from './support/site.ts'
import { test as base, expect } from './support/test.ts'

const test = base.extend<{ folder: string; visit(built: string): Promise<void> }>({
  // Outside the checkout, so that no optional peer can be found by accident.
  folder: async ({}, use) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'bundlers-')))
    await use(folder)
    rmSync(folder, { recursive: true, force: true })
  },
  // The fixture that users get. Other specs keep the phone's tab from test to test.
  phone: walletFixtures.phone as any,
  visit: async ({ page }, use) => {
    let site
    await use(async (built) => void (await page.goto((site = await serve(built)).url)))
    site?.close()
  },
})
test.use({ devnetParts: ['relay'] })
test.describe.configure({ timeout: 600_000 })

/** Every entry point for the browser that needs no optional peer. */
const MAIN = `
import { createElement as h, StrictMode, version } from 'react'
import { createRoot } from 'react-dom/client'
import { createWalletModal } from 'wallet-modal'
import { bitcoin } from 'wallet-modal/bitcoin'
import * as element from 'wallet-modal/element'
import { evm } from 'wallet-modal/evm'
import * as networks from 'wallet-modal/networks'
import { polkadot } from 'wallet-modal/polkadot'
import * as plugin from 'wallet-modal/plugin'
import * as ui from 'wallet-modal/ui'
import * as react from 'wallet-modal/react'
import * as schema from 'wallet-modal/schema'
import * as siwx from 'wallet-modal/siwx'
import { solana } from 'wallet-modal/solana'

const modal = createWalletModal({ adapters: [evm(), solana(), bitcoin(), polkadot()], ...window.walletModalDevnet.settings })
Object.assign(window, { modal, version, kept: [element, networks, plugin, react, schema, siwx, ui] })
createRoot(document.querySelector('main')).render(
  h(StrictMode, null, h(react.WalletModalProvider, { modal }, h(react.ConnectButton))),
)
`

test('webpack builds the packed kit with React 18 and no optional peer, polyfill or warning, and it works', async ({
  folder,
  visit,
  page,
  wallet,
  phone,
}) => {
  await installPacked(folder, ['kit/modal'])
  writeFileSync(join(folder, 'main.js'), MAIN)
  const stats: any = await promisify<any, any>(webpack)({
    mode: 'production',
    context: folder,
    entry: './main.js',
    output: { path: join(folder, 'dist') },
    // The kit's dependencies are links into the workspace, whose React is 19.
    resolve: {
      alias: {
        react: inRoot('e2e/node_modules/react18'),
        'react-dom': inRoot('e2e/node_modules/react-dom18'),
      },
    },
    // Minifying takes most of the time, and without it the hints about size mean nothing. React's warnings stay in.
    optimization: { minimize: false, nodeEnv: 'development' },
    performance: false,
  })
  const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true })
  expect([...errors, ...warnings].map(({ moduleName, message }) => `${moduleName}: ${message}`)).toEqual([])

  writeFileSync(
    join(folder, 'dist/index.html'),
    '<!doctype html><meta charset="utf-8"><main></main><script src="main.js"></script>',
  )
  const complaints: string[] = []
  page.on('console', (message) => /^Warning:|\[mobx/i.test(message.text()) && complaints.push(message.text()))
  await visit(join(folder, 'dist'))
  expect(await page.evaluate('window.version')).toMatch(/^18\./)
  const dialog = page.getByRole('dialog')
  const address = await wallet.connect()
  await page.getByRole('button', { name: address.slice(-6) }).click()
  await dialog.getByRole('button', { name: 'Disconnect' }).click()

  await page.getByRole('button', { name: 'Connect Wallet' }).click()
  await dialog.getByRole('button', { name: 'WalletConnect', exact: true }).click()
  await expect(dialog.getByRole('img', { name: 'QR code' })).toBeVisible()
  await phone.pair(await page.evaluate(() => window.modal.getPairingUri()))
  await expect(page.getByRole('button', { name: (await phone.address()).slice(-6) })).toBeVisible()
  expect(complaints).toEqual([])
})

test('the app of --wagmi builds under Vite with no warning, and signs through wagmi’s hook', async ({
  folder,
  visit,
  page,
  wallet,
  devnet,
}) => {
  const app = join(folder, 'app')
  await installPacked(folder, LIBRARIES)
  writeFileSync(join(folder, 'config.json'), JSON.stringify({ networks: devnet.networks }))
  const flags = [
    '--wagmi',
    '--config',
    'config.json',
    '--kit',
    inRoot('dist'),
    '--yes',
    '--no-install',
    '--no-git',
  ]
  expect(await runScript('cli/dist/index.js', [app, ...flags], folder)).toMatchObject({ code: 0 })
  const { dependencies } = JSON.parse(readFileSync(join(app, 'package.json'), 'utf8'))
  for (const name of [...Object.keys(dependencies), 'vite', '@vitejs/plugin-react']) link(folder, name)
  const { code, output } = await runScript('node_modules/vite/bin/vite.js', ['build'], app)
  expect(code, output).toBe(0)
  expect(output).not.toMatch(/\(!\)|externalized|\[(?!PLUGIN_TIMINGS)[A-Z_]{4,}\]/)

  await visit(join(app, 'dist'))
  await wallet.connect()
  const form = page.getByRole('form', { name: 'wagmi' })
  await expect(form).toContainText('on Devnet.')
  await form.getByRole('button').click()
  await expect(wallet.prompt).toContainText('Hello from wagmi')
  await wallet.approve()
  await expect(form).toContainText('Signed: 0x')
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: `${process.env.SCREENSHOTS}/wagmi-app.png`, fullPage: true })
})
