// The kit starts and connects with all its usual downloads, but the plain dialog takes the place of its views.
import { useState } from 'react'
import { createWalletModal } from 'wallet-modal'
import { evm } from 'wallet-modal/evm'
import { arbitrum, mainnet } from 'wallet-modal/networks'
import { useAccount, WalletModalProvider } from 'wallet-modal/react'
import { metadata, projectId, render, Status } from './page.jsx'

let runtime
const modal = createWalletModal({
  adapters: [evm()],
  networks: [mainnet, arbitrum],
  projectId,
  metadata,
  enablePrefetch: false,
  plugins: [{ id: 'floor', views: {}, start: (started) => (runtime = started) }],
})

/** Every download starts at the click, which is the soonest that a visitor can be connected. */
async function download() {
  modal.start()
  const listed = Promise.all([import('./plainList.jsx'), runtime.preload()])
  void runtime.wallet.load()
  void runtime.chains.load('eip155')
  return (await listed)[0]
}

const connect = ({ info }) => modal.connect({ connectorId: info.rdns })

function Page() {
  const [list, setList] = useState()
  const { address } = useAccount()
  return (
    <>
      <button onClick={() => download().then(setList)}>Connect Wallet</button>
      {list && !address && <list.PlainList onChoose={connect} />}
      <Status address={address} />
    </>
  )
}

render(
  <WalletModalProvider modal={modal}>
    <Page />
  </WalletModalProvider>,
)
