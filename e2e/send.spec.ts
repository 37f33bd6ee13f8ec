import { findAssociatedTokenPda, TOKEN_PROGRAM_ADDRESS } from '@solana-program/token'
import { address as solanaAddress, createSolanaRpc, generateKeyPairSigner } from '@solana/kit'
import { formatUnits, getAddress, parseEther, zeroAddress } from 'viem'
import { generatePrivateKey, privateKeyToAccount } from 'viem/accounts'
import { messages as sendMessages } from '../kit/modal/src/features/send/messages.ts'
import { startSolanaNode } from '../tests/support/solanaNode.ts'
import {
  ACCOUNT_PARTS,
  alert,
  amountField,
  button,
  connectAs,
  newAddress,
  recipientField,
  sentByWallet,
  toast,
  tokenBalance,
} from './support/account.ts'
import { type App, expect, inspectView, test } from './support/test.ts'

test.use({ devnetNodeLimits: true, devnetParts: ACCOUNT_PARTS, autoApprove: true })

const openSend = (app: App) => app.call('open', { view: 'WalletSend' })

async function fill(app: App, amount: string, to: string) {
  await recipientField(app).fill(to)
  await (amount === 'Max' ? button(app, 'Max').click() : amountField(app).fill(amount))
}

async function review(app: App) {
  await button(app, 'Review').click()
  await expect(app.dialog).toHaveAccessibleName('Review send')
}

async function send(app: App) {
  await review(app)
  await button(app, 'Send').click()
  await expect(app.dialog).toContainText('The network has confirmed it.')
}

test('a German visitor types a decimal comma, and the chain gets exactly that', async ({
  app,
  page,
  wallet,
  devnet,
}) => {
  const { client } = devnet.evm[0]
  const to = newAddress()
  // German numbers, with the text kept in English for this test to find its way.
  const me = await connectAs(app, wallet, 1, { locale: 'de', messages: sendMessages })
  await openSend(app)
  await inspectView(page, 'send-empty')
  await fill(app, '1,2,3', ` ${to.toLowerCase()}\u200e `)
  await expect(alert(app)).toContainText('1234,5')
  await expect(button(app, 'Review')).toBeDisabled()
  await amountField(app).fill('1.250')
  await expect(alert(app)).toContainText(/1250.*1,250/)
  await amountField(app).press('Enter')

  await amountField(app).clear()
  await amountField(app).pressSequentially('0,25')
  await expect(amountField(app)).toHaveValue('0,25')
  await review(app)
  await expect(app.dialog).toContainText('0,25 ETH')
  await expect(app.dialog).toContainText(to)
  await inspectView(page, 'send-review')
  expect(await sentByWallet(wallet)).toEqual([])

  await client.setAutomine(false)
  try {
    await button(app, 'Send').dblclick()
    await expect(toast(app)).toHaveText('Transaction started')
    await expect(app.dialog).toContainText('Sending 0,25 ETH')
    await inspectView(page, 'send-pending')
    await client.mine({ blocks: 1 })
  } finally {
    await client.setAutomine(true)
  }
  await expect(app.dialog).toContainText('Sent 0,25 ETH')
  await inspectView(page, 'send-confirmed')
  expect(await sentByWallet(wallet)).toHaveLength(1)
  expect(await client.getBalance({ address: to })).toBe(250_000_000_000_000_000n)
  const left = await client.getBalance({ address: me })
  await expect.poll(async () => parseEther((await app.account()).balance)).toBe(left)
  expect((await app.eventNames()).filter((name) => name.includes('SEND'))).toEqual([
    'OPEN_SEND',
    'SEND_INITIATED',
    'SEND_SUCCESS',
  ])
})

test('a token from the list is sent to a name, for an amount in dollars', async ({
  app,
  page,
  wallet,
  devnet,
}) => {
  const [chain] = devnet.evm
  const { USDC } = devnet.part('tokens').tokens[chain.id]
  const owner = privateKeyToAccount(generatePrivateKey())
  const name = `shop-${owner.address.slice(2, 10).toLowerCase()}.devnet.id`
  const message = JSON.stringify({ name, attributes: {}, timestamp: Math.floor(Date.now() / 1000) })
  const body = {
    message,
    signature: await owner.signMessage({ message }),
    coin_type: 0x8000_0000 + chain.id,
    address: owner.address,
  }
  expect(
    (
      await fetch(`${devnet.part('server').url}/v1/profile/account`, {
        method: 'POST',
        body: JSON.stringify(body),
      })
    ).status,
  ).toBe(200)
  const me = await connectAs(app, wallet, 1)
  await openSend(app)

  await recipientField(app).fill('nobody.eth')
  await expect(alert(app)).toHaveText('This name has no address on Devnet.')
  await recipientField(app).fill('Alice.ETH ')
  await expect(app.dialog).toContainText(`${me}This is the account that you are sending from.`)
  await button(app, /^Select token/).click()
  await expect(button(app, 'Test Dai')).toBeVisible()
  await inspectView(page, 'send-token')
  await app.dialog.getByRole('searchbox').fill('usd')
  await expect(button(app, 'Test Dai')).toBeHidden()
  await button(app, 'Test USD Coin').click()
  await fill(app, '1.0000001', name.toUpperCase())
  await expect(alert(app)).toHaveText('Use at most 6 decimal places.')
  await button(app, /Enter in US dollars/).click()
  await amountField(app).fill('١٢٫٥')
  await expect(app.dialog).toContainText(owner.address)
  await inspectView(page, 'send-fiat')
  await send(app)
  expect(await tokenBalance(chain, USDC, owner.address)).toBe(12_500_000n)
  await button(app, 'Done').click()
  await button(app, 'Test Dai').click()
  await expect(button(app, /^Select token/)).toContainText('DAI')
  await expect(recipientField(app)).toHaveValue('')
})

test('a risky recipient needs a tick, which does not carry over to the next', async ({
  app,
  page,
  wallet,
}) => {
  const lookAlike = (address) =>
    getAddress(`${address.slice(0, 6)}${'5'.repeat(30)}${address.slice(-6)}`.toLowerCase())
  const me = await connectAs(app, wallet, 1)
  await openSend(app)
  await fill(app, '999999999', `matic:${me}`)
  await expect(alert(app)).toHaveText([
    'This is more than your balance.',
    'This address is for Polygon, but you are on Devnet.',
  ])
  await inspectView(page, 'send-problems')
  await fill(app, '0.01', lookAlike(me))
  await review(app)
  await expect(alert(app)).toContainText(me)
  await expect(button(app, 'Send')).toBeDisabled()

  await app.dialog.getByRole('checkbox').check()
  await wallet.setScenario('rejects')
  await button(app, 'Send').click()
  await expect(app.dialog).toContainText('You declined the request in your wallet.')
  await expect(app.dialog).not.toContainText('It may still go through.')
  await inspectView(page, 'send-declined')
  await wallet.setScenario('rejects', false)

  await wallet.switchAccount(0)
  await expect(recipientField(app)).toHaveValue('')
  await fill(app, '1', zeroAddress)
  await review(app)
  await expect(alert(app)).toContainText('zero address')
  await expect(app.dialog.getByRole('checkbox')).not.toBeChecked()
  await expect(button(app, 'Send')).toBeDisabled()
})

test('a prompt that is left open may still go through, in this tab and another, which both hear its end', async ({
  app,
  page,
  context,
  wallet,
  devnet,
}) => {
  await page.clock.install()
  await connectAs(app, wallet, 1)
  await wallet.setAutoApprove(false)
  const other = app.in(await context.newPage())
  await other.open()
  await other.call('open', { view: 'Transactions' })
  await page.bringToFront()
  await openSend(app)
  const to = newAddress()
  await fill(app, '0.017', to)
  await review(app)
  await button(app, 'Send').click()
  const pending = other.dialog.getByRole('group', { name: 'Pending' })
  await expect(pending).toContainText(/Not confirmed yet.*−0\.017 ETH/)
  await inspectView(other.page, 'activity-unknown')
  await openSend(other)
  await expect(alert(other)).toContainText('It may still go through.')
  await inspectView(other.page, 'send-unknown')

  await page.clock.fastForward(301_000)
  await expect(app.dialog).toContainText('It may still go through. Check your wallet before you send again.')
  // An extension's prompt is a window of its own. The test wallet's is in the page, and now under the dialog.
  await wallet.prompt.getByRole('button', { name: 'Approve' }).dispatchEvent('click')
  await expect(app.dialog).toContainText('Sent 0.017 ETH')
  await expect(alert(other)).toBeHidden()
  expect(await devnet.evm[0].client.getBalance({ address: to })).toBe(parseEther('0.017'))
})

test('a transfer that reverts on the chain is shown as failed, and moves nothing', async ({
  app,
  page,
  wallet,
  devnet,
}) => {
  const { client } = devnet.evm[1]
  const to = newAddress()
  await connectAs(app, wallet, 0)
  await app.call('switchNetwork', 31338)
  await openSend(app)
  await fill(app, '2', to)
  await review(app)
  await client.setAutomine(false)
  try {
    await button(app, 'Send').click()
    await expect(app.dialog).toContainText('Sending 2 ETH')
    // PUSH1 0, PUSH1 0, REVERT
    await client.setCode({ address: to, bytecode: '0x60006000fd' })
    await client.mine({ blocks: 1 })
  } finally {
    await client.setAutomine(true)
  }
  await expect(app.dialog).toContainText('The transfer failed')
  await expect(app.dialog).toContainText('Only the network fee was taken.')
  expect(await toast(app).count(), 'a tick over the failure').toBe(0)
  await inspectView(page, 'send-reverted')
  expect(await client.getBalance({ address: to })).toBe(0n)
})

test('Solana creates the recipient’s token account', async ({ app, page, wallet, devnet }) => {
  const { rpcUrl, token } = devnet.part('solana')
  const node = createSolanaRpc(rpcUrl)
  const lamports = async (address) => (await node.getBalance(address).send()).value
  const { address: to } = await generateKeyPairSigner()
  const [account] = await findAssociatedTokenPda({
    owner: to,
    mint: solanaAddress(token.mint),
    tokenProgram: TOKEN_PROGRAM_ADDRESS,
  })
  const me = await connectAs(app, wallet, 1, {}, 'solana')
  const before = await lamports(me)
  const deposit = await node.getMinimumBalanceForRentExemption(165n).send()
  await app.call('open', { namespace: 'solana' })
  await expect(button(app, token.name)).toContainText(`1,000.000 ${token.symbol}`)
  await inspectView(page, 'solana-account')

  await button(app, token.name).click()
  await fill(app, '1', token.mint)
  await expect(alert(app)).toContainText('belongs to a token')
  await recipientField(app).fill(TOKEN_PROGRAM_ADDRESS)
  await expect(alert(app)).toContainText('is a program')
  await expect(button(app, 'Review')).toBeDisabled()
  await recipientField(app).fill(account)
  await expect(alert(app)).toContainText('not a wallet’s')
  await button(app, 'Review').click()
  await expect(app.dialog.getByRole('checkbox')).not.toBeChecked()
  await expect(button(app, 'Send')).toBeDisabled()
  await button(app, 'Back').click()
  await recipientField(app).fill(`solana:${to}?amount=12.345678&spl-token=${token.mint}`)
  await expect(app.dialog).toContainText(`Recipient’s token account≈ ${formatUnits(deposit, 9)} SOL`)
  await inspectView(page, 'solana-send')
  await send(app)
  expect((await node.getTokenAccountBalance(account).send()).value.uiAmountString).toBe('12.345678')
  expect(before - (await lamports(me))).toBe(deposit + 15_000n)
})

test('a multiplied token with a fee of its own sends through a public node, on a page with no WebCrypto', async ({
  app,
  page,
  wallet,
  devnet,
}) => {
  const { accounts, network } = devnet.part('solana')
  const node = await startSolanaNode()
  try {
    node.ledger.airdrop(solanaAddress(accounts[1]), 10n ** 9n)
    const mint = await node.issue(accounts[1], 10_000_000n, [node.multiplied(2), node.charging(100, 1e6)])
    node.quirks.isPublicNode = true
    // As on plain HTTP.
    await page.addInitScript(() => Object.defineProperty(crypto, 'subtle', { value: undefined }))
    const { address: to } = await generateKeyPairSigner()
    const settings = {
      services: {},
      // The wallet does not know this network, so it only signs, and the app's node sends.
      networks: [
        { ...network, id: 'own', caipNetworkId: 'solana:own', rpcUrls: { default: { http: [node.url] } } },
      ],
      defaultNetwork: 'solana:own',
      tokens: { 'solana:own': [{ address: mint, name: 'Test Share', symbol: 'SHARE' }] },
    }
    await connectAs(app, wallet, 1, settings, 'solana')
    await app.call('open', { namespace: 'solana' })
    await expect(button(app, /Test Share/)).toContainText('20.000 SHARE')
    await button(app, /Test Share/).click()
    await fill(app, '5', to)
    await review(app)
    await expect(app.dialog).toContainText('Recipient gets4.95 SHARE')
    await inspectView(page, 'solana-token-fee')
    await button(app, 'Send').click()
    await expect(app.dialog).toContainText('The network has confirmed it.')
    expect(await node.stored(to, mint)).toBe(2_475_000n)
  } finally {
    await node.close()
  }
})

test('an app fills in the form, and hears of an argument that the view does not take', async ({
  app,
  wallet,
}) => {
  const to = newAddress()
  await connectAs(app, wallet, 0)
  const open = (data, view = 'WalletSend') => app.failure('open', { view, arguments: data })
  for (const [failure, message] of [
    [await open({ recipient: to }), 'arguments.recipient: WalletSend takes to, amount, token.'],
    [await open({ amount: 1.5 }), 'arguments.amount: expected decimal text, such as "1.5".'],
    [await open({ token: 'USDC' }), 'arguments.token: expected a token’s address, or null for the coin.'],
    [await open({ to }, 'Account'), 'arguments.to: Account takes no arguments.'],
  ])
    expect(failure).toMatchObject({ code: 'INVALID_ARGUMENT', message })
  await expect(app.dialog).toBeHidden()

  await open({ to, amount: '0.25' })
  await expect(amountField(app)).toHaveValue('0.25')
  await amountField(app).fill('0.5')
  await button(app, 'Review').click()
  await expect(app.dialog).toContainText(to.slice(-4))
  await button(app, 'Back').click()
  await expect(amountField(app)).toHaveValue('0.5')
})
