import { createWalletModal } from 'wallet-modal'
import { arbitrum, mainnet } from 'wallet-modal/networks'
import { useCount } from './observed.jsx'
import { metadata, projectId, render } from './page.jsx'

const modal = createWalletModal({ networks: [mainnet, arbitrum], projectId, metadata })

const Button = () => (
  <button data-count={useCount()} onClick={() => modal.open()}>
    Connect Wallet
  </button>
)

render(<Button />)
