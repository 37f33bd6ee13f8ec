import { verifyMessage } from 'viem'
import { privateKeyToAddress } from 'viem/accounts'
import { button } from './support/account.ts'
import { mayClose } from './support/closing.ts'
import { connected, newEmail, popupFrom, promptIn } from './support/embedded.ts'
import { activate, listen, tabTo, typeInto } from './support/keyboard.ts'
import { CRAMPED } from './support/reach.ts'
import { expect, inspectView, test } from './support/test.ts'

async function enterRecoveryCode(window, code: string) {
  await expect(window.getByRole('textbox', { name: 'Recovery code' })).toBeFocused()
  await window.keyboard.insertText(code)
  await window.keyboard.press('Enter').catch(mayClose)
}

async function secure(app, hear) {
  await hear('Secure your wallet')
  const window = await popupFrom(app.page, () => activate(button(app, 'Continue')))
  await window.setViewportSize(CRAMPED)
  await activate(window.getByRole('button', { name: 'Use only a recovery code' }))
  await hear('Save your recovery code')
  const code = (await window.getByRole('group', { name: 'Recovery code' }).textContent())!
  await activate(window.getByRole('button', { name: 'I have saved it' }))
  await enterRecoveryCode(window, code)
  return code
}

// `inspectView` checks each view by itself, wherever a spec reaches it. These tests walk from view to view.

// The focus has to outlast a view that is still downloading.
test.use({ isJoined: false, devnetParts: ['uniswap', 'names', 'mailbox', 'checkout', 'relay', 'oauth'] })

test.describe('by keyboard alone, at 320 px and 200% zoom, with every change announced', () => {
  test.use({ viewport: CRAMPED, deviceScaleFactor: 2, permissions: ['clipboard-read', 'clipboard-write'] })

  test('a visitor finds a wallet, connects, signs in, switches network and leaves', async ({
    app,
    page,
    context,
    wallet,
  }) => {
    const hear = await listen(context)
    const press = (name, key?) => activate(button(app, name), key)
    await app.open({
      signIn: 'required',
      termsConditionsUrl: 'https://example.com/terms',
      features: { legalCheckbox: true, collapseWallets: true, email: false, socials: false },
    })
    await activate(app.button)
    await hear('Connect Wallet')
    await tabTo(app.dialog.getByRole('checkbox'))
    await page.keyboard.press('Space')
    await inspectView(page, 'collapsed')
    await press('Continue with a wallet')

    await press('All Wallets')
    await hear('All Wallets')
    await typeInto(app.dialog.getByRole('textbox'), 'metamask')
    await hear('1 wallet')
    await page.keyboard.insertText('zzz')
    await hear('No wallet found')
    await press('Back', 'Shift+Tab')
    await press('WalletConnect')
    await hear('Scan with the wallet on your phone')
    await press('Copy link')
    await hear('Link copied')
    await press('Back')

    await press('Test Wallet')
    await hear('Continue in Test Wallet')
    await activate(wallet.prompt.getByRole('button', { name: 'Reject' }))
    await hear('Connection declined')
    await press('Try again')
    await wallet.approve()
    await hear('Sign in')
    await press('Sign')
    await hear('Approve in Test Wallet')
    await wallet.approve()
    await expect(app.dialog).toBeHidden()
    await expect(app.button).toBeFocused()

    await app.call('updateOptions', { signIn: 'off' })
    await page.keyboard.press('Enter')
    await hear('Account')
    await press(/^Network: /)
    await press('What is a network?', 'Shift+Tab')
    await hear('What is a network?')
    await inspectView(page, 'what-is-a-network')
    await press('Back')
    await press('Devnet Two')
    await hear('Confirm in your wallet')
    await tabTo(wallet.prompt.getByRole('button', { name: 'Approve' }))
    await tabTo(button(app, 'Back'))
    await wallet.approve()
    await expect(button(app, 'Network: Devnet Two')).toBeVisible()
    await press('Disconnect', 'Shift+Tab')
    await expect(app.button).toHaveText('Connect Wallet')
    await expect(app.button).toBeFocused()
  })

  test('a visitor reads the account, receives, sends, swaps and buys', async ({
    app,
    page,
    context,
    wallet,
    devnet,
  }) => {
    const hear = await listen(context)
    const press = (name, key?) => activate(button(app, name), key)
    await app.open()
    await wallet.connect()
    await tabTo(page.locator('.network'))
    await activate(app.button, 'Shift+Tab')

    await tabTo(app.dialog.getByRole('tab', { name: 'Tokens' }))
    await page.keyboard.press('ArrowRight')
    await press('Landscape #2')
    await hear('Landscape #2')
    // Nothing in this view's body is a control, and it is taller than the window.
    await tabTo(app.dialog.locator('.screen-body'))
    await page.keyboard.press('End')
    await expect(app.dialog.getByText('Contract')).toBeInViewport()
    await press('Back')
    await press('Receive')
    await press('Copy address')
    await hear('Address copied')
    await press('Back')

    await press('Send')
    await typeInto(app.dialog.getByRole('textbox', { name: 'Amount' }), '999999')
    await hear('This is more than your balance.')
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.insertText('0.5')
    await page.evaluate((address) => navigator.clipboard.writeText(address), devnet.accounts[2].address)
    await press('Paste')
    await expect(app.dialog.getByRole('textbox', { name: 'Recipient' })).toBeFocused()
    await press('Review')
    await hear('Review send')
    await press('Send')
    await wallet.approve()
    await hear('Sent 0.5 ETH')
    await press('Done')

    await press('Swap')
    await press(/^Token to receive/)
    await typeInto(app.dialog.getByRole('searchbox'), 'nothing')
    await hear('No tokens found')
    await page.keyboard.press('ControlOrMeta+a')
    await page.keyboard.insertText('usdc')
    await press('Test USD Coin')
    await typeInto(app.dialog.getByLabel('You pay'), '1')
    await hear(/^You receive: [\d,.]+ USDC/)
    await press('Review swap')
    await press('Swap')
    await hear('Confirm the swap in your wallet')
    await wallet.approve()
    await hear('Swap complete')
    await press('Done')

    await press('Buy')
    await press(/ on Devnet$/)
    await inspectView(page, 'buy-token')
    await press('Back')
    await tabTo(app.dialog.getByLabel('You pay'))
    await page.keyboard.insertText('100')
    await press(/^Test checkout/)
    const checkout = await popupFrom(page, () => wallet.approve())
    await hear('Continue in Test checkout')
    await checkout.getByRole('button', { name: 'Pay with the test card' }).press('Enter').catch(mayClose)
    await hear('arrived on Devnet')
    await press('Done')
    await page.keyboard.press('Escape')
    await expect(app.button).toBeFocused()
  })

  test('a visitor logs in by email, registers a name and approves requests', async ({
    app,
    page,
    context,
    devnet,
  }) => {
    const hear = await listen(context)
    const press = (name) => activate(button(app, name))
    const [mailbox, email] = [devnet.part('mailbox'), newEmail()]
    await app.open({ defaultAccountTypes: { eip155: 'eoa' } })
    await activate(app.button)
    await typeInto(app.dialog.getByRole('textbox', { name: 'Email' }), email)
    await page.keyboard.press('Enter')
    await hear(email)
    const tab = await context.newPage()
    await tab.goto((await mailbox.next(email)).link!)
    await activate(tab.getByRole('button', { name: 'Approve' }))
    await hear('Browser approved')
    await tab.close()

    const { code } = await mailbox.next(email)
    const codeField = promptIn(app).getByLabel('6-digit code')
    await expect(codeField).toBeFocused()
    await page.keyboard.insertText(code === '000000' ? '000001' : '000000')
    await hear('That code is not right.')
    await expect(codeField).toHaveValue('')
    await page.keyboard.insertText(code!)
    await secure(app, hear)
    const { address } = await connected(app)
    await expect(app.dialog).toBeHidden()

    // The wallet's frame cannot be in plain view in so short a window, so the request opens in one of its own.
    await activate(app.button)
    await press('Account settings')
    await press('Choose account name')
    await hear('Choose account name')
    await page.keyboard.insertText('keyboard')
    await hear('keyboard.devnet.id: Available')
    await page.keyboard.press('Enter')
    await hear('Review this in your wallet')
    const popup = await popupFrom(page, () => press('Review request'))
    await popup.setViewportSize({ width: 320, height: 900 })
    await activate(popup.getByRole('button', { name: 'Approve' }))
    await hear('Name registered')
    await press('Done')

    await page.setViewportSize({ width: 320, height: 480 })
    const message = 'A long message\n'.repeat(20)
    const signature = app.call('signMessage', { message })
    const details = promptIn(app).getByRole('group', { name: 'What is asked' })
    await tabTo(promptIn(app).getByRole('button', { name: 'Read on' }))
    // Each press scrolls by less than a page.
    for (let isAtEnd = false; !isAtEnd;) {
      const scroll = await details.evaluateHandle((list) => ({
        reachedEnd: new Promise<boolean>((resolve) =>
          list.addEventListener('scrollend', () =>
            resolve(list.scrollTop + list.clientHeight >= list.scrollHeight - 2),
          ),
        ),
      }))
      await page.keyboard.press('Enter')
      isAtEnd = await scroll.evaluate(({ reachedEnd }) => reachedEnd)
    }
    await expect(details).toBeFocused()
    await activate(promptIn(app).getByRole('button', { name: 'Approve' }))
    expect(await verifyMessage({ address, message, signature: await signature })).toBe(true)
  })

  test('a visitor logs in with a provider and exports the keys', async ({ app, page, context }) => {
    const hear = await listen(context)
    const logIn = async (opener, start) => {
      const provider = await popupFrom(opener, () => activate(start))
      await provider.getByRole('textbox').fill('keys')
      await provider.keyboard.press('Enter').catch(mayClose)
    }
    await app.open()
    await activate(app.button)
    await logIn(page, button(app, 'Continue with Google'))
    const recoveryCode = await secure(app, hear)
    const { address } = await connected(app)
    await expect(app.dialog).toBeHidden()

    await activate(app.button)
    await activate(button(app, 'Account settings'))
    const window = await popupFrom(page, () => activate(button(app, 'Export keys')))
    await window.setViewportSize(CRAMPED)
    await enterRecoveryCode(window, recoveryCode)
    await expect(window.getByRole('heading', { name: 'Your private keys' })).toBeFocused()
    await activate(window.getByRole('button', { name: 'Copy' }).first())
    await hear('Copied')
    expect(privateKeyToAddress(await window.evaluate<any>('navigator.clipboard.readText()'))).toBe(address)
  })

  test('a visitor changes their email', async ({ app, page, context, devnet, emailWallet }) => {
    const hear = await listen(context)
    const [mailbox, email, next] = [devnet.part('mailbox'), newEmail(), newEmail()]
    await app.open()
    const recoveryCode = await emailWallet.logIn(email)
    await connected(app)
    await app.call('open', { view: 'AccountSettings' })
    const window = await popupFrom(page, () => activate(button(app, 'Change email')))
    await window.setViewportSize(CRAMPED)
    const enterCodeFor = async (address) => {
      await expect(window.getByLabel('6-digit code')).toBeFocused()
      await window.keyboard.insertText((await mailbox.next(address)).code!)
    }
    await enterRecoveryCode(window, recoveryCode!)
    await expect(window.getByLabel('New email')).toBeFocused()
    await window.keyboard.press('Enter')
    await hear('Enter a valid email address')
    await window.keyboard.insertText(next)
    await window.keyboard.press('Enter')
    await enterCodeFor(next)
    await hear('Email changed')
    await activate(window.getByRole('button', { name: 'Close' }))
    await expect.poll(async () => (await app.account()).user.email).toBe(next)
  })
})
