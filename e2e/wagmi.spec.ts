import { erc20Abi, formatEther } from 'viem'
import { generatePrivateKey, privateKeyToAddress } from 'viem/accounts'
import { approve, logInByEmail, promptIn } from './support/embedded.ts'
import { test as embeddedTest } from './support/embeddedFixtures.ts'
import { pairingUri } from './support/pairing.ts'
import { App, expect } from './support/test.ts'

const test = embeddedTest.extend<{ setup: object; recipient: `0x${string}` }>({
  setup: [{}, { option: true }],
  recipient: ({}, use) => use(privateKeyToAddress(generatePrivateKey())),
  app: async ({ page, site, devnet, server, setup, recipient }, use) => {
    const token = devnet.part('tokens').tokens[31337].USDC.address
    await page.addInitScript((code) => (window.appCode = code), { ...setup, token, recipient })
    const app = new App(
      page,
      (await site('wagmi', { isJoined: true })).url.replace('127.0.0.1', 'localhost'),
      {
        ...devnet.settings,
        defaultNetwork: undefined,
        services: { ...devnet.settings.services, url: server.api },
        defaultAccountTypes: { eip155: 'eoa' },
      },
    )
    await app.open()
    await use(app)
  },
})
// This file is among the last to start, so every worker that is free takes a part of it.
test.describe.configure({ mode: 'parallel' })
test.use({ devnetParts: ['tokens', 'mailbox', 'relay'] })

const hooks = ({ page }: App, name: string) => page.evaluate((key) => (window as any).hooks[key], name)

/** Calls one of wagmi's hooks' functions, and gives its result or its error's name. */
const throughWagmi = ({ page }: App, name: string, ...args: unknown[]): Promise<any> =>
  page.evaluate(([key, values]) => (window as any).hooks[key](...values).catch((error) => error.name), [
    name,
    args,
  ] as const)

/** wagmi's hooks and the modal both show this. */
async function expectBoth(app: App, account?: { address: string; chainId: number; connectorId?: string }) {
  const status = account ? 'connected' : 'disconnected'
  const { address, chainId, ...connector } = account ?? {}
  await expect.poll(() => hooks(app, 'state')).toMatchObject({ status, address, chainId, ...connector })
  await expect
    .poll(() => app.account())
    .toMatchObject({
      status,
      ...connector,
      ...(account && { caipAddress: `eip155:${chainId}:${address}` }),
    })
}

/** Pays through `useWriteContract`, and checks the chain. */
async function expectPayment(app: App, devnet, recipient, answer: () => Promise<unknown>) {
  await app.page.getByRole('button', { name: 'Pay', exact: true }).click()
  await answer()
  await expect(app.page.locator('main > output')).toHaveText('success')
  const { address } = devnet.part('tokens').tokens[31337].USDC
  expect(
    await devnet.evm[0].client.readContract({
      address,
      abi: erc20Abi,
      functionName: 'balanceOf',
      args: [recipient],
    }),
  ).toBe(5n)
}

async function expectRefusal(app: App, refuse: () => Promise<unknown>) {
  await app.page.getByRole('button', { name: 'Pay', exact: true }).click()
  await refuse()
  await expect(app.page.locator('main > output')).toHaveText('User rejected the request.')
}

for (const setup of [{ version: 2 }, { version: 3 }, { version: 3, ssr: true }])
  test.describe(`wagmi ${setup.version}${setup.ssr ? ' with ssr' : ''}`, () => {
    test.use({ setup })

    test('a browser wallet connects in the modal, writes, follows both sides, comes back and leaves', async ({
      app,
      page,
      wallet,
      devnet,
      recipient,
    }) => {
      await expectBoth(app)
      let address = await wallet.connect()
      await expectBoth(app, { address, chainId: 31337 })
      expect((await hooks(app, 'seen')).effects).toEqual(['connect'])
      await expectRefusal(app, () => wallet.reject())
      await expectPayment(app, devnet, recipient, () => wallet.approve())
      const balance = formatEther(await devnet.evm[0].client.getBalance({ address }))
      await expect
        .poll(() => app.account(), { message: 'the balance, less the fee' })
        .toMatchObject({ balance })

      const [refused] = await Promise.all([throughWagmi(app, 'switchChain', 31338), wallet.reject()])
      expect(refused).toBe('UserRejectedRequestError')
      await wallet.setAutoApprove(true)
      expect(await throughWagmi(app, 'switchChain', 31338)).toBe(31338)
      await expectBoth(app, { address, chainId: 31338 })
      await app.call('switchNetwork', 31337)
      await expectBoth(app, { address, chainId: 31337 })
      await wallet.switchAccount(1)
      await wallet.switchNetwork(31338)
      address = await wallet.address()
      await expectBoth(app, { address, chainId: 31338 })

      await app.reload()
      await expectBoth(app, { address, chainId: 31338 })
      await page.evaluate(() => (window as any).renderAgain())
      const { statuses, effects } = await hooks(app, 'seen')
      // Only the very first render may come before wagmi has read its storage.
      expect(statuses.slice(1)).not.toContain('disconnected')
      expect(effects).not.toContain('disconnect')

      await throughWagmi(app, 'disconnect')
      await expectBoth(app)
      await wallet.setAutoApprove(false)
      await wallet.connect()
      await app.button.click()
      await app.dialog.getByRole('button', { name: 'Disconnect' }).click()
      await expectBoth(app)
      await wallet.connect()
      await wallet.disconnect()
      await expectBoth(app)
    })

    test('wagmi’s own connect reaches the modal, and the app’s connectors are in its list', async ({
      app,
      wallet,
      devnet,
      recipient,
    }) => {
      const { address } = devnet.accounts[0]
      const [{ id: announced }] = (await app.page.evaluate(() =>
        window.modal
          .getConnectors('eip155')
          .filter(({ type }) => type === 'ANNOUNCED')
          .map(({ id }) => ({ id })),
      )) as [{ id: string }]
      const ids = await hooks(app, 'connectorIds')
      expect(ids).toEqual(expect.arrayContaining(['house', announced, 'walletConnect']))
      expect(ids).toEqual([...new Set(ids)])

      await throughWagmi(app, 'switchChain', 31338)
      await expect.poll(() => app.call('getCaipNetworkId')).toBe('eip155:31338')
      await app.call('switchNetwork', 31337)
      await expect.poll(() => hooks(app, 'state')).toMatchObject({ selectedChainId: 31337 })

      const [refused] = await Promise.all([throughWagmi(app, 'connect', announced), wallet.reject()])
      expect(refused).toBe('UserRejectedRequestError')
      await expectBoth(app)

      await app.button.click()
      await expect(app.dialog.getByRole('button', { name: 'Test Wallet' })).toHaveCount(1)
      await expect(app.dialog.getByRole('button', { name: /^Safe$/ })).toHaveCount(0)
      await app.dialog.getByRole('button', { name: 'House Wallet' }).click()
      await wallet.approve()
      await expectBoth(app, { address, chainId: 31337, connectorId: 'house' })
      await expectPayment(app, devnet, recipient, () => wallet.approve())
      await app.reload()
      await expectBoth(app, { address, chainId: 31337, connectorId: 'house' })
      await wallet.setAutoApprove(true)
      await app.call('switchNetwork', 31338)
      await wallet.switchAccount(1)
      await expectBoth(app, { address: devnet.accounts[1].address, chainId: 31338, connectorId: 'house' })
      await wallet.switchAccount(0)

      expect(await throughWagmi(app, 'connect', announced, 31337)).toMatchObject({
        accounts: expect.arrayContaining([address]),
        chainId: 31337,
      })
      await expectBoth(app, { address, chainId: 31337, connectorId: announced })
      await throughWagmi(app, 'connect', 'house')
      await expectBoth(app, { address, chainId: 31337, connectorId: 'house' })
      await throughWagmi(app, 'connectUnlisted')
      await expectBoth(app, { address, chainId: 31337, connectorId: 'unlisted' })
      await app.call('disconnect')
      await expectBoth(app)
    })

    if (setup.ssr) return

    test('a phone pairs through wagmi’s connect, writes, comes back and leaves', async ({
      app,
      phone,
      devnet,
      recipient,
    }) => {
      const abandoned = throughWagmi(app, 'connect', 'walletConnect')
      await app.dialog.getByRole('img', { name: 'QR code' }).waitFor()
      await app.call('close')
      expect(await abandoned).toBe('UserRejectedRequestError')
      await expectBoth(app)

      const joined = throughWagmi(app, 'connect', 'walletConnect')
      await phone.pair(await pairingUri(app))
      const account = { address: await phone.address(), chainId: 31337, connectorId: 'walletConnect' }
      expect(await joined).toMatchObject({ chainId: 31337 })
      await expectBoth(app, account)
      await expectRefusal(app, () => phone.reject())
      await expectPayment(app, devnet, recipient, () => phone.approve())
      await throughWagmi(app, 'switchChain', 31338)
      await app.reload()
      await expectBoth(app, { ...account, chainId: 31338 })

      await (setup.version === 2 ? phone.disconnect() : throughWagmi(app, 'disconnect'))
      await expectBoth(app)
      await expect.poll(() => phone.sessionCount()).toBe(0)
    })

    test('an email wallet writes through wagmi, switches, comes back and leaves', async ({
      app,
      devnet,
      recipient,
    }) => {
      const { address } = await logInByEmail(app, devnet)
      await expectBoth(app, { address, chainId: 31337 })
      expect((await hooks(app, 'seen')).effects).toEqual(['connect'])
      const [chain] = devnet.evm
      const token = devnet.part('tokens').tokens[31337].USDC.address
      await devnet.fund(address, 10n ** 18n)
      await chain.mined(
        chain.client.writeContract({
          address: token,
          abi: erc20Abi,
          functionName: 'transfer',
          args: [address, 5n],
        }),
      )
      await expect(app.dialog).toBeHidden()
      await expectPayment(app, devnet, recipient, () => approve(promptIn(app)))
      await throughWagmi(app, 'switchChain', 31338)
      await app.reload()
      await expectBoth(app, { address, chainId: 31338 })
      await throughWagmi(app, 'disconnect')
      await expectBoth(app)
    })
  })

test.describe(() => {
  test.use({ setup: { version: 3 }, autoApprove: true })

  test('a wallet that the modal has forgotten stays away, though it still grants access', async ({
    app,
    page,
    wallet,
  }) => {
    await expectBoth(app, { address: await wallet.connect(), chainId: 31337 })
    await page.evaluate(() => localStorage.removeItem('wallet-modal:connections'))
    await app.reload()
    await expectBoth(app)
    expect((await hooks(app, 'seen')).effects).toEqual([])
  })

  test('inside a frame, a Safe connector connects by itself', async ({ app, page, wallet }) => {
    const address = await wallet.connect()
    await expectBoth(app, { address, chainId: 31337 })
    await page.evaluate(async () => {
      window.modal.dispose()
      localStorage.removeItem('wallet-modal:connections')
      // A frame that is read while still blank keeps that window, and never gets the test wallet.
      await new Promise((onload) =>
        document.body.append(Object.assign(document.createElement('iframe'), { src: location.href, onload })),
      )
    })
    await expectBoth(app)
    await expect
      .poll(() => page.evaluate(() => (frames[0] as any).hooks?.state))
      .toMatchObject({ status: 'connected', address, connectorId: 'safe' })
  })
})
