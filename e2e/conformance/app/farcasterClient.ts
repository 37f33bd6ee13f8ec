// A Farcaster client on the web, with the devnet's test wallet as its wallet.
import { hostMiniApp } from '../../../playground/src/hosts/hostMiniApp.ts'
import { ICON, takeKeyring } from '../keyring.ts'

const provider = takeKeyring()
const info = { uuid: crypto.randomUUID(), name: 'Client', icon: ICON, rdns: 'xyz.farcaster' }

void provider
  .request({ method: 'eth_requestAccounts' })
  .then(() => hostMiniApp(document.querySelector('iframe')!, location.hash.slice(1), provider, info))
