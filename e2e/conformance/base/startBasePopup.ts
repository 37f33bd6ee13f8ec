import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { serve } from '../../support/site.ts'
import { Prompts } from '../Prompts.ts'
import { pageScript } from '../walletScript.ts'

/** Plays Base Account's popup, with one key and the devnet's chains. */
export async function startBasePopup(page: Page, devnet) {
  const prompts = new Prompts()
  /** What the SDK said of the app, each time that the popup opened. */
  const introductions: any[] = []
  const { address } = devnet.accounts[0]
  const chains = Object.fromEntries(
    devnet.networks
      .filter(({ chainNamespace }) => chainNamespace === 'eip155')
      .map(({ id, rpcUrls }) => [id, rpcUrls.default.http[0]]),
  )
  const methods = {
    wallet_connect: () => ({ accounts: [{ address }] }),
    personal_sign: ([raw], client) => client.signMessage({ message: { raw } }),
    eth_sendTransaction: ([{ to, value }], client) => client.sendTransaction({ to, value: BigInt(value) }),
  }
  await page.context().exposeFunction('tellBase', (said) => void introductions.push(said))
  await page.context().exposeFunction('askBase', async ({ action: { method, params }, chainId }) => {
    if (method === 'handshake') return { result: { value: null }, data: { chains } }
    if (!methods[method]) return { result: { error: { code: 4200, message: `${method} is not supported` } } }
    if (!(await prompts.ask(method))) return { result: { error: { code: 4001, message: 'User rejected' } } }
    const { client } = devnet.evm.find(({ id }) => id === chainId)
    return { result: { value: await methods[method](params, client) } }
  })
  const site = await serve(join(import.meta.dirname, 'page'), { host: '127.0.0.3' })
  const popup = await pageScript('base/popup.ts')
  const isPopup = `location.origin === '${site.url}'`
  await page.context().addInitScript(`if (${isPopup}) addEventListener('load', () => { ${popup} })`)
  page.once('close', site.close)
  return { walletUrl: site.url, address, prompts, introductions }
}
