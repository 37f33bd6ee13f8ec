import { WALLET_NAME } from '@wallet-modal/protocol/devnet/testWallet'
import type { Eip1193Provider } from 'wallet-modal/evm'

/** The test wallet's provider, which has the keys and the prompt behind a stand-in. */
export function testProvider(): Eip1193Provider {
  let found: Eip1193Provider | undefined
  const take = (event: Event): void => {
    const { info, provider } = (event as CustomEvent).detail
    if (info.name === WALLET_NAME) found = provider
  }
  window.addEventListener('eip6963:announceProvider', take)
  window.dispatchEvent(new Event('eip6963:requestProvider'))
  window.removeEventListener('eip6963:announceProvider', take)
  if (!found)
    throw new Error('This stand-in needs the test wallet. Turn off “No wallet installed” under Scenarios.')
  return found
}
