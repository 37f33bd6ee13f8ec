import { parseEther } from 'viem'
import { verifyPayment } from 'wallet-modal-server/verify'
import { mint } from '../../tests/support/evm.ts'
import { button, newAddress, pickBySearch, tokenBalance } from '../support/account.ts'
import { expectSignedIn, stateOf } from '../support/signIn.ts'
import { App, expect, inspectView, test } from '../support/test.ts'
import { accountCard, useScaffoldedApp } from './conform.ts'
import { conformInSafe } from './safe/conformInSafe.ts'
import { openInSafe } from './safe/openInSafe.ts'
import { SharedSafe } from './safe/SharedSafe.ts'
import { pageScript } from './walletScript.ts'

test.use({ devnetParts: ['uniswap', 'mailbox', 'bundler'], devnetNodeLimits: true })

test.describe('in the scaffolded app, through wagmi’s connector', () => {
  const site = useScaffoldedApp({ withSafe: true })

  test('Safe’s own SDK conforms', async ({ page, devnet, outside }) => {
    const frame = await conformInSafe(page, devnet, site.url)
    await expect(accountCard(frame)).toContainText('once you connect')
    expect(outside).toEqual([])
  })
})

test.describe('in the modal’s own views', () => {
  async function connectSafe({ page, app: alone, devnet }, { ether = '10', settings = {} } = {}) {
    const safe = await SharedSafe.deploy(devnet.evm[0], ether)
    const networks = devnet.networks.map((network) => ({
      ...network,
      blockExplorers: { default: { name: 'Explorer', url: 'https://explorer.example' } },
    }))
    await page.addInitScript((all) => (window.appSettings = all), {
      ...devnet.settings,
      networks,
      ...settings,
    })
    await page.addInitScript(
      `if (window !== top && location.origin === '${alone.url}') { ${await pageScript('safe/announce.ts')} }`,
    )
    const { frame, ...owner } = await openInSafe(page, safe, alone.url)
    const app = new App(frame as any, alone.url, {})
    const press = (name) => app.dialog.getByRole('button', { name, exact: typeof name === 'string' }).click()
    await app.button.click()
    await press(/^Safe/)
    await expect.poll(() => app.account()).toMatchObject({ address: safe.address })
    return {
      safe,
      app,
      press,
      ...owner,
      explorer: app.dialog.getByRole('link', { name: 'View on explorer' }),
    }
  }

  async function pickToken(app: App, side: string, symbol: string, name: string) {
    await button(app, new RegExp(`^Token to ${side}`)).click()
    await pickBySearch(app, symbol, name)
  }

  async function startSending({ app, press, approve }, to: string, amount: string) {
    await app.call('open', { view: 'WalletSend' })
    await app.dialog.getByRole('textbox', { name: 'Recipient' }).fill(to)
    await (amount === 'Max'
      ? press('Max')
      : app.dialog.getByRole('textbox', { name: /^Amount/ }).fill(amount))
    await press('Review')
    await press('Send')
    await approve()
    await expect(app.dialog).toContainText('other owners may have to sign')
  }

  test('a payment waits for its owners, and a backend tells the Safe’s from its relayer’s', async ({
    page,
    app,
    devnet,
  }) => {
    const [chain] = devnet.evm
    const { safe, app: inSafe, press, approve } = await connectSafe({ page, app, devnet })
    const order = { to: newAddress(), amount: 5_000_000n, reference: 'order-17' }
    const token = devnet.part('tokens').tokens[chain.id].USDC.address
    const paid = inSafe.call('pay', { ...order, token, network: chain.id })
    await press('Use another token')
    await press('Ether')
    await press('Pay 5 USDC')
    await approve()
    await expect(inSafe.dialog).toContainText('other owners may have to sign')
    const hash = await safe.execute()
    expect(await paid).toMatchObject({ hash, from: safe.address })

    const verify = (proof) =>
      verifyPayment({ hash }, { ...order, token, network: chain.definition, consume: () => true, ...proof })
    const relayer = { from: safe.owners[1].account.address, reference: 'order-18' }
    await expect(verify(relayer)).rejects.toMatchObject({ code: 'WRONG_PAYER' })
    for (const proof of [{}, { from: safe.address, reference: undefined }])
      expect(await verify(proof)).toMatchObject({ from: safe.address, amount: order.amount })
  })

  test('a send waits for its owners, and ends as the real transaction', async ({ page, app, devnet }) => {
    const visit = await connectSafe({ page, app, devnet })
    const { safe, explorer } = visit
    const to = newAddress()
    await startSending(visit, to, 'Max')
    await expect(explorer).toBeHidden()
    await inspectView(visit.app.page, 'send-proposed')

    const hash = await safe.execute()
    await expect(visit.app.dialog).toContainText('Sent 10 ETH')
    await expect(explorer).toHaveAttribute('href', `https://explorer.example/tx/${hash}`)
    expect(await devnet.evm[0].client.getBalance({ address: to })).toBe(parseEther('10'))
  })

  test('a proposal stays in Activity over a reload, and leaves when the owners cancel it', async ({
    page,
    app,
    devnet,
  }) => {
    const visit = await connectSafe({ page, app, devnet })
    await startSending(visit, newAddress(), '1')
    await visit.app.page.goto(app.url)
    await expect.poll(() => visit.app.account()).toMatchObject({ status: 'connected' })
    await visit.app.call('open', { view: 'Transactions' })
    const pending = visit.app.dialog.getByRole('group', { name: 'Pending' })
    await expect(pending).toContainText('Waiting for owners')
    await expect(pending.getByRole('link')).toBeHidden()
    await inspectView(visit.app.page, 'activity-proposed')

    const waited = visit.app.failure('waitForTransaction', visit.safe.proposals[0].safeTxHash)
    await visit.safe.cancel()
    expect(await waited).toMatchObject({ code: 'TRANSACTION_FAILED' })
    await expect(pending).toBeHidden()
  })

  test('a call that fails inside a mined Safe transaction is a failure', async ({ page, app, devnet }) => {
    const { safe, approve, app: framed } = await connectSafe({ page, app, devnet })
    const sent = framed.page.evaluate(
      (to) => window.modal.sendTransaction({ to, value: 10n ** 20n, gas: 50_000n }),
      newAddress(),
    )
    await approve()
    const hash = await safe.execute()
    for (const waitedFor of [await sent, hash])
      expect(await framed.failure('waitForTransaction', waitedFor)).toMatchObject({
        code: 'TRANSACTION_REVERTED',
      })
  })

  test('a Safe with no ether approves and swaps in one proposal', async ({ page, app, devnet }) => {
    const {
      safe,
      app: framed,
      press,
      approve,
      prompts,
      explorer,
    } = await connectSafe({ page, app, devnet }, { ether: '0' })
    const [chain] = devnet.evm
    const { USDC, DAI } = devnet.part('tokens').tokens[chain.id]
    await mint(chain, USDC.address, safe.address, 40_000_000n)
    await framed.call('open', { view: 'Swap' })
    await pickToken(framed, 'pay', 'usdc', 'Test USD Coin')
    await pickToken(framed, 'receive', 'dai', 'Test Dai')
    await framed.dialog.getByLabel('You pay').fill('40')
    await press('Review swap')
    await press('Approve and swap')
    await approve()
    await expect(framed.dialog).toContainText('Waiting for owners')
    await inspectView(framed.page, 'swap-proposed')

    const hash = await safe.execute()
    await expect(framed.dialog.getByText(/^You received 39\.\d+ DAI for 40 USDC\.$/)).toBeVisible()
    await expect(explorer).toHaveAttribute('href', `https://explorer.example/tx/${hash}`)
    expect(prompts.asked).toEqual(['2 calls'])
    expect(await tokenBalance(chain, DAI, safe.address)).toBeGreaterThan(parseEther('39'))
  })

  test('a sign-in that is signed on chain goes to the server once it is mined', async ({
    page,
    app,
    devnet,
  }) => {
    const {
      safe,
      app: framed,
      press,
      approve,
    } = await connectSafe({ page, app, devnet }, { settings: { signIn: 'required' } })
    await press('Sign')
    await approve()
    await page.waitForRequest((request) => request.postData()?.includes('0x1626ba7e') ?? false)
    expect(await stateOf(framed)).toMatchObject({ status: 'signing' })
    await safe.execute()
    await expectSignedIn(framed, safe.address)
  })
})
