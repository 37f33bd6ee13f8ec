import { holdingOf, newAddress } from '../../tests/support/evm.ts'
import { type App, expect, settle } from './test.ts'

export const ACCOUNT_PARTS = ['uniswap', 'names', 'solana', 'mailbox']

export { newAddress }

export const tokenBalance = (chain, { address }, owner) => holdingOf(chain, address, owner)

/** Loads the app and connects one of the test wallet's accounts, which must approve by itself. */
export async function connectAs(app: App, wallet, account: number, settings = {}, namespace = 'eip155') {
  await app.open(settings)
  await wallet.switchAccount(account)
  const { id } = (await app.call('getConnectors', namespace)).find(({ name }) => name === 'Test Wallet')
  return (await app.call('connect', { connectorId: id, namespace })).address
}

export const button = (app: App, name: string | RegExp) =>
  app.dialog.getByRole('button', { name, exact: typeof name === 'string' })

export const press = (app: App, name: string | RegExp) => button(app, name).click()

export const alert = (app: App) => app.dialog.getByRole('alert')
export const amountField = (app: App) => app.dialog.getByRole('textbox', { name: /^Amount/ })
export const recipientField = (app: App) => app.dialog.getByRole('textbox', { name: 'Recipient' })

export const sentByWallet = async (wallet) =>
  (await wallet.log()).filter(({ type, method }) => type === 'request' && method === 'eth_sendTransaction')

export const toast = (app: App) => app.page.locator('wallet-modal .toast')

/** Picks a token by search. The list is filtered a moment after the typing, and a row that moves loses its click. */
export async function pickBySearch(app: App, text: string, name: string) {
  await app.dialog.getByRole('searchbox').fill(text)
  await expect(button(app, name)).toBeVisible()
  await expect(app.dialog.locator('.row').filter({ hasNotText: text })).toHaveCount(0)
  await settle(app.page)
  await button(app, name).click()
}
