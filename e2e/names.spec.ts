import { parseEther } from 'viem'
import { press } from './support/account.ts'
import { approve, logInByEmail, promptIn } from './support/embedded.ts'
import { type App, expect, inspectView, test } from './support/test.ts'

test.use({ devnetParts: ['names', 'mailbox', 'bundler'] })

const row = (app: App, label: string) =>
  app.dialog.getByRole('button', { name: `${label}.devnet.id`, exact: true })
const field = (app: App) => app.dialog.getByRole('textbox', { name: 'Name' })

async function chooseName(app: App, devnet, typed: string) {
  await app.open()
  const account = await logInByEmail(app, devnet)
  await app.call('open', { view: 'AccountSettings' })
  await press(app, 'Choose account name')
  await field(app).fill(typed)
  return account
}

test('a name is registered and shown, and another account sends to it', async ({
  app,
  wallet,
  devnet,
  page,
  outside,
}) => {
  const { address } = await chooseName(app, devnet, 'ab')
  await expect(app.dialog.getByText('Use at least 4 characters.')).toBeVisible()
  await field(app).fill('ada lovelace')
  await expect(app.dialog.getByRole('alert')).toHaveText('Use only letters, digits and hyphens.')
  await field(app).fill('-ada-')
  await expect(app.dialog.getByRole('alert')).toHaveText('Begin and end with a letter or a digit.')
  await field(app).fill(' Ada-1815.devnet.id ')
  await expect(row(app, 'ada-1815')).toContainText('Available')
  await inspectView(page, 'name')

  await field(app).press('Enter')
  await expect(promptIn(app).getByText('Register the name ada-1815.devnet.id')).toBeVisible()
  await expect(app.dialog.getByRole('button', { name: 'Back' })).toBeHidden()
  await approve(promptIn(app))
  await expect(app.dialog.getByRole('heading', { name: 'Name registered' })).toBeVisible()
  await expect(app.dialog.getByRole('button', { name: 'Back' })).toBeHidden()
  await inspectView(page, 'name-done')
  await press(app, 'Done')
  await expect(app.dialog.getByText('ada-1815.devnet.id')).toBeVisible()
  await expect(app.button).toContainText('ada-1815')
  expect(await app.eventNames()).toEqual(
    expect.arrayContaining(['REGISTER_NAME_INITIATED', 'REGISTER_NAME_SUCCESS']),
  )
  await page.route(
    /profile\/reverse/,
    (route) => route.fulfill({ status: 400, headers: { 'access-control-allow-origin': '*' } }),
    { times: 1 },
  )
  await app.call('open', { view: 'RegisterAccountName' })
  await expect(app.dialog.getByText('Error fetching names for address')).toBeVisible()
  await press(app, 'Try again')
  await expect(app.dialog.getByRole('group', { name: 'Your names' })).toContainText('ada-1815.devnet.id')

  await app.call('disconnect')
  await wallet.connect()
  await app.call('open', { view: 'WalletSend' })
  await app.dialog.getByLabel('Amount', { exact: true }).fill('1.5')
  await app.dialog.getByRole('textbox', { name: 'Recipient' }).fill('Ada-1815.devnet.id')
  const before = await devnet.evm[0].client.getBalance({ address })
  await press(app, 'Review')
  await press(app, 'Send')
  await wallet.approve()
  await expect
    .poll(async () => (await devnet.evm[0].client.getBalance({ address })) - before)
    .toBe(parseEther('1.5'))
  expect(outside).toEqual([])
})

test('of two people who claim one name at once, one wins and the other chooses again', async ({
  app,
  devnet,
  browser,
}) => {
  const context = await browser.newContext()
  await context.route(
    ({ hostname }) => !/^(127\.0\.0\.\d+|localhost)$/.test(hostname),
    (route) => route.abort(),
  )
  const people = [app, app.in(await context.newPage())]
  // Each claim is held back until both are signed.
  const held: (() => Promise<void>)[] = []
  for (const person of people) {
    await chooseName(person, devnet, 'wanted')
    await person.page.route(/profile\/account\?/, (route) => void held.push(() => route.continue()), {
      times: 1,
    })
    await row(person, 'wanted').click()
    await approve(promptIn(person))
  }
  await expect.poll(() => held.length).toBe(2)
  await Promise.all(held.map((release) => release()))

  const outcome = (person: App) =>
    person.dialog.getByText(/^(Name registered|Error registering name wanted\.devnet\.id)$/).innerText()
  const outcomes = await Promise.all(people.map(outcome))
  expect(outcomes.toSorted()).toEqual(['Error registering name wanted.devnet.id', 'Name registered'])
  const [winner, loser] = outcomes[0] === 'Name registered' ? people : people.toReversed()
  const record = await (
    await fetch(`${devnet.part('server').url}/v1/profile/account/wanted.devnet.id`)
  ).json()
  expect(record.addresses[60].address).toBe((await winner.account()).address)
  await expect(loser.dialog.getByText('wanted.devnet.id is already registered')).toBeVisible()
  await expect(row(loser, 'wanted')).toBeDisabled()
  await expect(row(loser, 'wanted-wallet')).toContainText('Available')
  await inspectView(loser.page, 'name-taken')
  await context.close()
})

test('a refusal, an outage and a lost answer each leave the visitor able to go on', async ({
  app,
  devnet,
  page,
}) => {
  await page.route(/profile\/suggestions/, (route) => route.abort(), { times: 2 })
  await chooseName(app, devnet, 'grace')
  await expect(app.dialog.getByText('Error fetching name suggestions')).toBeVisible()
  await press(app, 'Try again')
  await row(app, 'grace').click()
  // By key, since the dialog may still be growing around the frame.
  await promptIn(app).getByRole('button', { name: 'Reject' }).press('Enter')
  await expect(app.dialog.getByRole('alert')).toContainText('Error registering name grace.devnet.id')
  await expect(field(app)).toHaveValue('grace')

  await page.route(/profile\/account\?/, async (route) => (await route.fetch(), route.abort()))
  await row(app, 'grace').click()
  await approve(promptIn(app))
  await expect(app.dialog.getByRole('heading', { name: 'Name registered' })).toBeVisible()
})

test('another wallet is not offered a name, and is told why if the app opens the view', async ({
  app,
  wallet,
}) => {
  await app.open()
  await wallet.connect()
  await app.call('open', { view: 'AccountSettings' })
  await expect(app.dialog.getByRole('button', { name: 'Disconnect' })).toBeVisible()
  await expect(app.dialog.getByRole('button', { name: 'Choose account name' })).toBeHidden()
  await app.call('open', { view: 'RegisterAccountName' })
  await expect(app.dialog.getByText('Address or auth connector not found')).toBeVisible()
  await wallet.switchNetwork(31338)
  await app.call('updateOptions', {
    allowUnsupportedChain: true,
    networks: (await app.call('getOptions')).networks.slice(0, 1),
  })
  await expect(app.dialog.getByText('Network not found')).toBeVisible()
})
