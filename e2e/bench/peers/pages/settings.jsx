import { arbitrum, mainnet } from 'wallet-modal/networks'
import { parseSettings } from './node_modules/wallet-modal/dist/protocol/settings/check.js'
import { useCount } from './observed.jsx'
import { metadata, projectId, render } from './page.jsx'

const settings = parseSettings({ networks: [mainnet, arbitrum], projectId, metadata })

const Button = () => (
  <button data-count={useCount()} data-theme={settings.themeMode}>
    Connect Wallet
  </button>
)

render(<Button />)
