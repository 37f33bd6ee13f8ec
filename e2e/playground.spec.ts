import { execSync } from 'node:child_process'
import { readFileSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { settingsJsonSchema } from 'wallet-modal/schema'
import { inRoot } from '../scripts/lib/paths.mjs'
import { expect, test } from './support/playground.ts'
import { CRAMPED, reachFaults } from './support/reach.ts'
import { Workshop } from './support/scaffold.ts'
import { addWallet } from './support/scriptedWallet.ts'
import { serve } from './support/site.ts'
import { axeViolations, settle } from './support/test.ts'

test.use({ viewport: { width: 1280, height: 720 }, permissions: ['clipboard-read', 'clipboard-write'] })

const modalOf = (page: Page) => page.locator('wallet-modal')
const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click()
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText())
const editor = (page: Page) => page.locator('.monaco-editor .view-lines')

const logRow = (page: Page, hasText: string | RegExp) => page.locator('.log-row').filter({ hasText }).first()
const result = (page: Page) => page.locator('.stage-actions output')

async function control(page: Page, id: string) {
  await page.getByLabel('Find a setting').fill(id)
  return page.locator(`[data-setting="${id}"]`)
}

async function exported(page: Page, name = 'wallet-modal.json') {
  await page.getByRole('tab', { name: 'Export' }).click()
  return page.getByRole('group', { name, exact: true }).innerText()
}

async function connect(page: Page) {
  await press(modalOf(page), 'Test Wallet')
  await press(page, 'Approve')
  await expect(modalOf(page).getByRole('region')).toHaveAccessibleName('Account')
}

async function pasteIntoEditor(page: Page, text: string) {
  await page.getByRole('tab', { name: 'Editor' }).click()
  await editor(page).click()
  await page.evaluate((value) => navigator.clipboard.writeText(value), text)
  await page.keyboard.press('ControlOrMeta+a')
  await page.keyboard.press('ControlOrMeta+v')
}

test('every setting in the schema has a control, and every panel passes axe in both themes and fits 320 px', async ({
  page,
  playgroundUrl,
  outside,
}) => {
  const paths = ({ properties }, path: string[] = []) =>
    properties
      ? Object.entries<any>(properties).flatMap(([key, field]) => paths(field, [...path, key]))
      : [path.join('.')]
  await page.goto(playgroundUrl)
  await editor(page).waitFor()
  const controlled = await page
    .locator('[data-setting]:has(input, select, textarea, button)')
    .evaluateAll((all) => all.map(({ dataset }) => dataset.setting))
  expect(new Set(controlled)).toEqual(new Set(paths(settingsJsonSchema() as any)))

  await page.locator('details').evaluateAll((all) => all.forEach((section: any) => (section.open = true)))
  await connect(page)
  await page.locator('.log-row').first().click()
  const check = async (within) => expect.soft(await axeViolations(page, within), within).toEqual([])
  for (const theme of ['Light', 'Dark']) {
    await page.getByRole('radio', { name: theme, exact: true }).check()
    await check('html')
    for (const tabs of [['Export', 'State'], ['Scenarios'], ['Editor', 'Log']]) {
      for (const name of tabs) await page.getByRole('tab', { name }).click()
      if (!tabs.includes('Editor')) await check('.side')
    }
    await press(page, 'Mailbox')
    await check('.companion')
    const [card, mailbox, side] = await Promise.all(
      [modalOf(page).locator('.card'), page.locator('.companion'), page.locator('.side')].map((part) =>
        part.boundingBox(),
      ),
    )
    expect([card!.x + card!.width <= mailbox!.x, mailbox!.x + mailbox!.width <= side!.x]).toEqual([
      true,
      true,
    ])
    await press(page, 'Hide Mailbox')
  }

  await page.setViewportSize(CRAMPED)
  await page.getByRole('tab', { name: 'Export' }).click()
  await page.getByRole('tab', { name: 'Scenarios' }).click()
  await settle(page)
  expect(await reachFaults(page, '.workspace')).toEqual([])
  expect(await reachFaults(page, 'wallet-modal .card')).toEqual([])
  expect(outside).toEqual([])
})

test('each kind of setting shows in the modal, keeps the connection, and reaches the app that the CLI makes', async ({
  page,
  context,
  playgroundUrl,
}) => {
  test.setTimeout(600_000)
  const modal = modalOf(page)
  await page.goto(playgroundUrl)

  await press(page, 'Rose')
  await page.getByRole('radio', { name: 'Light', exact: true }).check()
  await (
    await control(page, 'themeVariables.--wm-accent')
  )
    .getByLabel('Accent', { exact: true })
    .fill('#ffee00')
  await expect(page.getByText(/Button text on the accent has a contrast of 1\.\d/)).toBeVisible()
  await (
    await control(page, 'themeVariables.--wm-accent')
  )
    .getByLabel('Accent', { exact: true })
    .fill('#005a00')
  await (await control(page, 'features.legalCheckbox')).getByRole('switch').check()
  await expect(page.getByText('Hidden: it needs a terms or privacy URL.')).toBeVisible()
  await (await control(page, 'termsConditionsUrl')).getByRole('textbox').fill('https://example.com/terms')
  await (await control(page, 'featuredWalletIds')).getByRole('combobox').selectOption('zerion')
  await (await control(page, 'messages')).getByRole('textbox').fill('{ "connect.title": "It\'s `${you}`" }')
  const expectSameModal = async (where: Page) => {
    const shown = modalOf(where)
    await expect(shown.getByRole('heading', { name: "It's `${you}`" })).toBeVisible()
    await expect(shown.locator('.card')).toHaveCSS(
      'background-color',
      /^color\(srgb 0\.99\d* 0\.95\d* 0\.97\d*\)$/,
    )
    await expect(shown.getByRole('checkbox')).toHaveCSS('accent-color', 'rgb(0, 90, 0)')
    await expect(shown.getByRole('button', { name: 'Zerion' })).toBeDisabled()
  }
  await expectSameModal(page)

  await expect(modal.getByRole('button', { name: /Google/ })).toBeVisible()
  await (await control(page, 'features.socials')).getByLabel('Google').uncheck()
  await expect(modal.getByRole('button', { name: /Google/ })).toHaveCount(0)
  const methods = await control(page, 'features.connectMethodsOrder')
  await methods.getByText('Wallet', { exact: true }).dragTo(methods.getByText('Email'))
  await expect(modal.locator('.screen-body .list > *').first()).toContainText('Test Wallet')

  await modal.getByRole('checkbox').check()
  await connect(page)
  const actions = modal.locator('.actions button')
  await (await control(page, 'features.swaps')).getByRole('switch').uncheck()
  await (
    await control(page, 'features.walletFeaturesOrder')
  )
    .getByRole('button', { name: 'Move Send up' })
    .focus()
  for (let step = 0; step < 3; step++) await page.keyboard.press('Enter')
  await expect(actions).toHaveText(['Send', 'Buy', 'Receive'])

  const networks = await control(page, 'networks')
  await networks.getByLabel('Polygon').check()
  await press(networks, 'Custom EVM network')
  for (const [label, text] of Object.entries({
    'Network name': 'Moon',
    'Chain id': '0x2a',
    'Coin symbol': 'MOON',
    'RPC URL': 'moon.example',
  }))
    await networks.getByLabel(label).fill(text)
  await press(networks, 'Add network')
  await expect(networks.getByRole('alert')).toContainText('expected a URL')
  await networks.getByLabel('RPC URL').fill('https://moon.example')
  await press(networks, 'Add network')
  await page.getByLabel('Jump to a view').selectOption('Networks')
  const networkNames = ['Devnet', 'Devnet Two', 'Ethereum', 'Base', 'Polygon', 'Moon']
  await expect(modal.locator('.row bdi')).toHaveText(networkNames)
  await page.getByRole('tab', { name: 'State' }).click()
  await expect(page.getByLabel('Live state')).toContainText('"status": "connected"')

  const file = await exported(page)
  const command = await exported(page, 'Command')
  await press(page, 'Copy code')
  const code = await clipboard(page)
  expect(code).toContain("import { base, mainnet, polygon } from 'wallet-modal/networks'")
  expect(file + code).not.toMatch(/127\.0\.0\.1|localhost|devnet|enableEmbedded|logLevel/i)

  const workshop = new Workshop()
  try {
    execSync(`${command} --no-install --no-git`, { cwd: workshop.folder })
    const app = join(workshop.folder, 'my-app')
    // e2e/scaffold.spec.ts covers the install.
    symlinkSync(inRoot('node_modules'), join(app, 'node_modules'), 'junction')
    const running = await context.newPage()
    await running.goto(await workshop.serve(app, 'dev', '--host', '127.0.0.1'), { timeout: 180_000 })
    await running.getByRole('button', { name: 'Connect Wallet' }).first().click()
    await expectSameModal(running)
    await modalOf(running).getByRole('checkbox').check()
    await press(modalOf(running), 'Test Wallet')
    await press(running, 'Approve')
    await running.getByRole('button', { name: /0xf3/ }).click()
    await modalOf(running).getByRole('button', { name: 'Devnet' }).click()
    await expect(modalOf(running).locator('.row bdi')).toHaveText(networkNames)
    await running.close()
  } finally {
    await workshop.close()
  }
})

test('the editor and the controls stay in step, and invalid text is kept while the last good config runs', async ({
  page,
  playgroundUrl,
}) => {
  const card = modalOf(page).locator('.card')
  await page.goto(playgroundUrl)
  await pasteIntoEditor(page, '{\n  // mine\n  "networks": ["mainnet"],\n  "themeMode": "light"\n}')
  await expect(page.getByRole('radio', { name: 'Light', exact: true })).toBeChecked()
  await page.getByRole('switch', { name: 'Swaps' }).uncheck()
  await expect(editor(page)).toContainText(/mine.*"swaps":\sfalse/)
  await page.getByRole('switch', { name: 'Swaps' }).check()
  await expect(editor(page)).not.toContainText('features')

  await editor(page).getByText('"themeMode"').hover()
  await expect(page.locator('.monaco-hover').filter({ hasText: 'Dark, light' })).toBeVisible()

  await pasteIntoEditor(page, '{ "networks": ["mainnet"], "themMode": "dark" }')
  const expectKept = async () => {
    await expect(
      page.getByText('line 1: themMode: unknown setting. Did you mean "themeMode"?').first(),
    ).toBeVisible()
    await expect(editor(page)).toContainText('themMode')
    await expect(page.locator('.squiggly-error')).toHaveCount(1)
    await expect(card).toHaveCSS('background-color', 'rgb(255, 255, 255)')
  }
  await expectKept()
  await page.reload()
  await expectKept()

  await pasteIntoEditor(page, '{ "networks": ["mainnet"], ')
  await page.keyboard.type('"enableRe', { delay: 50 })
  await expect(page.locator('.suggest-widget')).toContainText('enableReconnect')
  await page.keyboard.press('Escape')
  await press(page, 'Reset')
  await expect(card).toHaveCSS('background-color', 'rgb(20, 21, 25)')
  await press(page, 'Undo')
  await expect(editor(page)).toContainText('enableRe')
})

test('a file imports as Windows saves it, and a shared link asks before using the servers that it names', async ({
  page,
  context,
  playgroundUrl,
  outside,
}) => {
  await page.goto(playgroundUrl)
  const config = {
    networks: ['base'],
    services: { url: 'https://api.example.com' },
    connectorImages: { x: '//pixel.example/a.png' },
  }
  const buffer = Buffer.from(`\ufeff// saved\r\n${JSON.stringify(config)}\r\n`, 'utf16le')
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'mine.json', mimeType: 'application/json', buffer })
  await expect(page.getByText('Imported mine.json')).toBeVisible()
  await press(page, 'Share')
  const link = await clipboard(page)
  await press(page, 'Reset')
  await page.close()
  outside.length = 0

  const friend = await context.newPage()
  await friend.goto(link.slice(0, -9))
  await expect(friend.getByRole('dialog')).toContainText('it is cut off')
  await friend.goto(link)
  await friend.reload()
  await expect(friend.getByRole('dialog').getByRole('listitem')).toHaveText([
    'https://api.example.com',
    'http://pixel.example',
  ])
  expect(await axeViolations(friend, 'dialog')).toEqual([])
  await press(friend, 'Keep my config')
  expect(JSON.parse(await exported(friend))).toEqual({ version: 1, networks: ['mainnet', 'base'] })
  expect(outside).toEqual([])

  await friend.goto(link)
  await press(friend, 'Use these servers')
  expect(JSON.parse(await exported(friend))).toEqual({ version: 1, ...config })

  await friend.goto(
    `${playgroundUrl}#config1=${encodeURIComponent('{"networks":["base"],"termsConditionsUrl":"javascript:alert(1)"}')}`,
  )
  await expect(friend.getByText('The shared link was not loaded: termsConditionsUrl')).toBeVisible()
})

test('the log shows events, requests and answers, can be filtered, paused, saved and cleared, and stays small at 10,000', async ({
  page,
  playgroundUrl,
}) => {
  await page.goto(playgroundUrl)
  await connect(page)
  await page.getByLabel('Filter the log').fill('requestaccounts')
  const rows = page.locator('.log-row')
  await expect(rows).toHaveText([
    /^\d\d:\d\d:\d\d answer eth_requestAccounts \["0x.* ok [\d.]+m?s$/,
    /request eth_requestAccounts/,
  ])
  await rows.first().click()
  await expect(page.getByLabel('Payload')).toContainText('0x')
  await page.getByLabel('Filter the log').fill('CONNECT_SUCCESS')
  const downloading = page.waitForEvent('download')
  await press(page, 'Download the log')
  expect(JSON.parse(readFileSync(await (await downloading).path(), 'utf8'))).toMatchObject([
    { name: 'CONNECT_SUCCESS', payload: { name: 'Test Wallet' } },
  ])

  await page.getByLabel('Filter the log').fill('')
  await press(page, 'Pause the log')
  await press(page, 'Clear the log')
  await page.evaluate(async () => {
    let provider
    addEventListener('eip6963:announceProvider', (event: any) => (provider = event.detail.provider))
    dispatchEvent(new Event('eip6963:requestProvider'))
    await Promise.all(Array.from({ length: 5500 }, () => provider.request({ method: 'eth_chainId' })))
  })
  await expect(rows).toHaveCount(0)
  await press(page, 'Resume the log')
  await expect(page.locator('.count')).toHaveText('10,000')
  await page.getByLabel('Log entries').evaluate((list) => (list.scrollTop = list.scrollHeight))
  await expect(rows.last()).toBeInViewport()
  await expect(rows).toHaveCount(60)
})

test('the scenario switches change what the wallet and the services do', async ({ page, playgroundUrl }) => {
  const modal = modalOf(page)
  const scenario = async (name, isOn = true) => {
    await page.getByRole('tab', { name: 'Scenarios' }).click()
    await page.getByRole('switch', { name }).click()
    if (name !== 'No wallet installed')
      await expect(page.getByRole('switch', { name })).toBeChecked({ checked: isOn })
  }
  await page.goto(playgroundUrl)
  await scenario('The wallet rejects')
  await press(modal, 'Test Wallet')
  await expect(modal.getByText('Connection declined')).toBeVisible()
  await scenario('The wallet rejects', false)
  await press(modal, 'Try again')
  await press(page, 'Approve')
  await press(page, 'Send to myself')
  await press(page, 'Approve')
  await expect(page.locator('.stage-actions output')).toHaveText(/^Confirmed: 0x[\da-f]{64}$/)

  await scenario('Wrong network')
  await expect(modal.getByRole('region')).toHaveAccessibleName('Switch Network')
  await scenario('Wrong network', false)
  await scenario('The wallet is locked')
  await expect(modal.getByRole('region')).toHaveAccessibleName('Connect Wallet')
  await page.getByRole('tab', { name: 'Log' }).click()
  await expect(logRow(page, 'cause The wallet is locked')).toBeVisible()
  await Promise.all([page.waitForEvent('load'), scenario('No wallet installed')])
  await expect(modal.getByRole('button', { name: 'WalletConnect' })).toBeVisible()
  await expect(modal.getByRole('button', { name: 'Test Wallet' })).toHaveCount(0)
})

test('the phone beside the modal pairs, and at phone size the dialog is a sheet on the phone', async ({
  page,
  playgroundUrl,
}) => {
  const modal = modalOf(page)
  await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: true }))
  await page.goto(playgroundUrl)
  await press(modal, 'WalletConnect')
  const phone = page.frameLocator('.companion iframe')
  await phone.getByRole('textbox').waitFor()
  await press(page, 'Scan the code')
  await press(phone, 'Approve')
  await expect(modal.getByRole('region')).toHaveAccessibleName('Account')

  await page.getByRole('radio', { name: 'Dialog' }).check()
  await page.getByRole('radio', { name: 'Phone' }).check()
  await page.getByLabel('Jump to a view').selectOption('Networks')
  const screen = (await page.locator('.page').boundingBox())!
  await expect
    .poll(async () => {
      const card = (await modal.locator('.card').boundingBox())!
      return [card.x, card.width, card.y + card.height].map(Math.round)
    })
    .toEqual([screen.x, screen.width, screen.y + screen.height].map(Math.round))

  // The dialog blocks only its own page.
  await page.getByRole('radio', { name: 'Light', exact: true }).check()
  await expect(modal.locator('.card')).toHaveCSS('background-color', 'rgb(255, 255, 255)')
  await page.getByLabel('Find a setting').click()
  await page.keyboard.type('locale')
  await page.keyboard.press('Tab')
  await expect(page.locator('.controls summary')).toBeFocused()
  await page.getByRole('tab', { name: 'Scenarios' }).click()
  await page.getByRole('switch', { name: 'The wallet rejects' }).check()
  await modal.getByRole('button', { name: 'Base' }).press('Escape')
  await expect(modal.locator('.card')).toBeHidden()
})

test("the static build works with no devnet, against the visitor's own wallet", async ({
  page,
  context,
  playgroundUrl,
}) => {
  expect(playgroundUrl, 'npm start has built it').toBeTruthy()
  const site = await serve(inRoot('playground/dist'))
  await addWallet(context, page)
  await page.goto(site.url)
  await expect(page.getByText('Hidden: it needs services.url or services.data.').first()).toBeVisible()
  await press(modalOf(page), 'Alpha')
  await press(page, 'Sign a message')
  await expect(page.locator('.log-row').filter({ hasText: 'answer personal_sign' })).toBeVisible()
  await expect(page.getByRole('tab', { name: 'Scenarios' })).toHaveCount(0)
  site.close()
})

test('a control clears a key that has a trailing comma, and Undo outlasts a shared link and a reload', async ({
  page,
  playgroundUrl,
}) => {
  const link = (config) => `${playgroundUrl}#config1=${encodeURIComponent(JSON.stringify(config))}`
  await page.goto(playgroundUrl)
  const buffer = Buffer.from('{ "networks": ["polygon"], "metadata": { "name": "Mine", }, }')
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'mine.json', mimeType: 'application/json', buffer })
  const name = (await control(page, 'metadata.name')).getByRole('textbox')
  await expect(name).toHaveValue('Mine')
  await name.clear()
  expect(JSON.parse(await exported(page))).toEqual({ version: 1, networks: ['polygon'] })

  await page.goto(link({ networks: ['base'] }))
  await expect(page.getByText('Loaded the shared config')).toBeVisible()
  await page.reload()
  await press(page, 'Undo')
  expect(JSON.parse(await exported(page))).toEqual({ version: 1, networks: ['polygon'] })

  await page.goto(link({ networks: ['base'], services: { url: 'http:api.example.com' } }))
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText(['http://api.example.com'])
})

test('two tabs follow each other’s changes, and neither saves over the other', async ({
  page,
  context,
  playgroundUrl,
}) => {
  const other = await context.newPage()
  for (const tab of [page, other]) await tab.goto(playgroundUrl)
  const field = async (tab: Page, id: string) => (await control(tab, id)).getByRole('textbox')
  await (await field(page, 'metadata.name')).fill('First')
  await expect(await field(other, 'metadata.name')).toHaveValue('First')
  await (await field(other, 'metadata.description')).fill('Second')
  await expect(await field(page, 'metadata.description')).toHaveValue('Second')
  await page.reload()
  expect(JSON.parse(await exported(page)).metadata).toEqual({ name: 'First', description: 'Second' })
})

test('the controls and the editor share one history, and nothing is handed out while the text has a problem', async ({
  page,
  playgroundUrl,
}) => {
  await page.goto(playgroundUrl)
  const features = ['Swaps', 'Send', 'Receive'].map((name) => page.getByRole('switch', { name, exact: true }))
  const states = () => Promise.all(features.map((feature) => feature.isChecked()))
  for (const feature of features) await feature.uncheck()
  await editor(page).click()
  await page.keyboard.press('ControlOrMeta+z')
  await expect.poll(states).toEqual([false, false, true])
  await press(page, 'Undo')
  await expect.poll(states).toEqual([false, true, true])
  await page.keyboard.press('ControlOrMeta+Shift+z')
  await expect(editor(page)).toContainText(/"send":\sfalse/)
  expect(await states()).toEqual([false, false, true])

  await pasteIntoEditor(page, '{\n"networks": ["base"],\n"themeVariables": { "--wm-accent": "rgb(1, 2)" }\n}')
  await page.evaluate(() => navigator.clipboard.writeText('as before'))
  for (const name of ['Share', 'Copy code', 'Show the problem']) {
    await page.getByRole('tab', { name: 'Export' }).click()
    await expect(page.locator('.output')).toHaveCount(0)
    await press(page, name)
    await expect(page.locator('.monaco-editor.focused')).toBeVisible()
  }
  await expect(page.locator('.notice')).toContainText(
    'Nothing was copied. First mend line 3: themeVariables.--wm-accent: expected a CSS color',
  )
  expect(await clipboard(page)).toBe('as before')
})

test('a preset reads well in both modes, and a custom network toggles and explains a clash', async ({
  page,
  playgroundUrl,
}) => {
  await page.goto(playgroundUrl)
  // With this, the playground checks the contrast of both modes.
  await page.getByRole('radio', { name: 'System' }).check()
  for (const name of ['Terminal', 'Paper', 'Rose', 'Ocean']) {
    await press(page, name)
    await expect(page.getByRole('button', { name })).toHaveAttribute('aria-pressed', 'true')
    await expect(page.getByText('has a contrast of')).toHaveText([])
  }
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme })
    await expect(modalOf(page).locator('.theme')).toHaveAttribute('data-theme', colorScheme)
    expect(await axeViolations(page, '.page')).toEqual([])
  }

  const networks = await control(page, 'networks')
  await press(networks, 'Custom EVM network')
  const fields = {
    'Network name': 'Fork',
    'Chain id': '8453',
    'Coin symbol': 'ETH',
    'RPC URL': 'https://fork.example',
  }
  for (const [label, text] of Object.entries(fields)) await networks.getByLabel(label).fill(text)
  await press(networks, 'Add network')
  await expect(networks.getByRole('alert')).toContainText('Base has the id 8453 too')
  const chip = (name) => networks.getByRole('checkbox', { name, exact: true })
  await chip('Base').uncheck()
  await press(networks, 'Add network')
  await chip('Base').click()
  await expect(networks.getByRole('alert')).toContainText('Switch Fork off first.')
  await chip('Fork').uncheck()
  await page.reload()
  await control(page, 'networks')
  await chip('Fork').check()
  expect(JSON.parse(await exported(page)).networks).toMatchObject(['mainnet', { name: 'Fork', id: 8453 }])
})

test('the log shows how each request ended, and only an outage is red', async ({ page, playgroundUrl }) => {
  const modal = modalOf(page)
  const tab = (name) => page.getByRole('tab', { name, exact: true }).click()
  const logged = async (filter, row) => {
    await tab('Log')
    await page.getByLabel('Filter the log').fill(filter)
    await expect(logRow(page, row)).toBeVisible()
  }
  await page.addInitScript(() => Object.defineProperty(navigator, 'onLine', { value: true }))
  await page.goto(playgroundUrl)
  await connect(page)
  await logged('service', /GET \/v1\/account.* ok \d/)
  await logged('node', /eth_getBalance +ok \d/)
  await page.getByLabel('Filter the log').fill('')
  await press(page, 'Show only faults')
  await expect(page.locator('.log-row')).toHaveText([])
  await press(page, 'Show only faults')
  await page.evaluate(() => window.walletModalDevnet!.wallet.disconnect())

  await modal.getByRole('textbox', { name: 'Email' }).fill('down@example.com')
  await tab('Scenarios')
  const servicesDown = page.getByRole('switch', { name: 'Services down' })
  await servicesDown.click()
  try {
    await expect(servicesDown).toBeChecked()
    await modal.getByRole('textbox', { name: 'Email' }).press('Enter')
    await logged('failed', /service (CONNECT_EMAIL|GET \/signer)/)
    await page.getByLabel('Jump to a view').selectOption('Connect')
    await press(modal, 'WalletConnect')
    await logged('failed', /relay connect .* failed/)
    await page.getByLabel('Jump to a view').selectOption('Connect')
    await press(modal, 'Test Wallet')
    await press(page, 'Approve')
    await modal.getByRole('tab', { name: 'NFTs' }).click()
    await logged('failed', /service GET \/v1\/.* 503 \d/)
    await tab('State')
    await expect(page.getByLabel('Live state')).toContainText(/"service http[^"]+": "failing: /)
  } finally {
    await page.evaluate(() => window.walletModalDevnet!.wallet.setScenario('servicesDown', false))
  }
})

test('the calls and scenarios of an app’s own code all run', async ({ page, playgroundUrl }) => {
  const modal = modalOf(page)
  const call = (name) => page.getByLabel('More calls').selectOption(name)
  await page.goto(playgroundUrl)
  const groups = await control(page, 'walletGroups')
  await press(groups, 'Group of wallets')
  await groups.getByRole('textbox').fill('Ours')
  await groups.getByRole('combobox').selectOption('zerion')
  await expect(modal.locator('.screen-body')).toContainText(/Ours.*Zerion/)
  await page.getByRole('tab', { name: 'Scenarios' }).click()
  await page.getByRole('switch', { name: 'Approve without asking' }).check()
  await page.getByRole('switch', { name: 'The app supplies avatars' }).check()
  await press(modal, 'Test Wallet')
  await expect(modal.locator('img[src^="data:image/svg+xml;base64"]').first()).toBeVisible()

  for (const [name, outcome] of Object.entries({
    signTypedData: /^Signed: 0x/,
    sendCalls: /^Confirmed: 0x/,
    watchAsset: /^The wallet lists/,
  })) {
    await call(name)
    await expect(result(page)).toHaveText(outcome)
  }
  await call('pay')
  await press(modal, 'Pay 5 USDC')
  await expect(result(page)).toHaveText(/^Paid, and verified by the shop: 0x/)
  await press(modal, 'Done')
  const pending = page.getByRole('switch', { name: 'Transactions stay pending' })
  await pending.click()
  await expect(pending).toBeChecked()
  await call('trackTransaction')
  await expect(result(page)).toHaveText(/^Tracking: 0x/)
  await pending.click()
  await expect(modal.locator('.toast')).toContainText('The app’s own transaction')
  await call('open')
  await expect(modal.getByRole('textbox', { name: 'Amount' })).toHaveValue('0.01')

  await page.getByLabel('Nodes').selectOption('down')
  await press(page, 'The wallet changes account')
  await page.getByRole('tab', { name: 'Log' }).click()
  await press(page, 'Show only faults')
  await expect(logRow(page, /node eth_.* 503/)).toBeVisible()
  await page.getByRole('tab', { name: 'Scenarios' }).click()
  await page.getByLabel('Nodes').selectOption('strict')
  await press(page, 'The wallet removes this site')
  await call('logInWithToken')
  await expect(modal.getByRole('region')).toHaveAccessibleName('Your wallet')
})

test('the playground runs in a Safe and in a Farcaster client, and offers Base Account', async ({
  page,
  playgroundUrl,
  outside,
}) => {
  const app = page.frameLocator('iframe[title="The playground"]')
  const output = app.locator('.stage-actions output')
  const runIn = async (scope, place) => {
    await scope.getByRole('tab', { name: 'Scenarios' }).click()
    await scope.getByLabel('The app runs in').selectOption(place)
  }
  await page.goto(playgroundUrl)
  await runIn(page, 'safe')
  await press(app, 'Send to myself')
  await press(page, 'Sign as the first owner')
  await press(page, 'Sign and execute')
  await expect(output).toHaveText(/^Confirmed: 0x/)

  await runIn(app, 'farcaster')
  await press(page, 'Approve')
  await press(app, 'Sign a message')
  await press(page, 'Approve')
  await expect(output).toHaveText(/^Signed: 0x[\da-f]{130}$/)

  await press(page, 'Leave')
  await page.getByRole('tab', { name: 'Scenarios' }).click()
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('switch', { name: 'Offer Base Account' }).click(),
  ])
  const [popup] = await Promise.all([page.waitForEvent('popup'), press(modalOf(page), 'Base Account')])
  await expect(popup.getByRole('heading', { level: 1 })).toHaveText('A stand-in for Base Account')
  // The popup may close before the browser has reported the click.
  await press(popup, 'Approve').catch(() => undefined)
  await expect(modalOf(page).getByRole('region')).toHaveAccessibleName('Account')
  expect(outside).toEqual([])
})

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true })

  test('a finger reorders a list, hits every control, and sees the result of a call', async ({
    page,
    context,
    playgroundUrl,
  }) => {
    await page.goto(playgroundUrl)
    await connect(page)
    await press(page, 'Sign a message')
    await press(page, 'Approve')
    await expect(result(page)).toHaveText(/^Signed/)
    await expect(result(page)).toBeInViewport({ ratio: 1 })
    await press(page, 'Mailbox')
    await expect(page.locator('.companion')).toBeInViewport({ ratio: 0.99 })
    await press(page, 'Activity')
    await expect(page.locator('.log-row').first()).toBeInViewport()
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360)

    await page.locator('details').evaluateAll((all) => all.forEach((section: any) => (section.open = true)))
    await page.getByRole('tab', { name: 'Scenarios' }).click()
    const small = await page.evaluate(() =>
      [...document.querySelectorAll('.workspace :is(button, input, select, textarea, summary)')]
        .filter((element) => element.checkVisibility() && !element.closest('.page, .editor'))
        .map((element) => (element.matches('[role=switch]') ? element.parentElement! : element))
        .filter(
          (element) =>
            Math.min(element.getBoundingClientRect().width, element.getBoundingClientRect().height) < 44,
        )
        .map((element) => element.outerHTML.slice(0, 120)),
    )
    expect(small).toEqual([])

    const order = await control(page, 'features.connectMethodsOrder')
    await order.evaluate((element) => element.scrollIntoView({ block: 'center' }))
    // The tap comes first, since the browser takes one that follows a flick as the end of that flick.
    await order.getByRole('button', { name: 'Move Email down' }).tap()
    await expect(order.getByRole('listitem')).toHaveText(['Social', 'Email', 'Wallet'])
    const { x, y, height } = (await order.locator('.grip').last().boundingBox())!
    const touch = await context.newCDPSession(page)
    for (const [type, rows] of [
      ['touchStart', 0],
      ['touchMove', 1],
      ['touchMove', 2.1],
    ] as const)
      await touch.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: [{ x: x + 20, y: y + 20 - rows * height }],
      })
    await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] })
    await expect(order.getByRole('listitem')).toHaveText(['Wallet', 'Social', 'Email'])
  })
})
