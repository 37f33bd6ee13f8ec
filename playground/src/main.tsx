import { StrictMode } from 'react'
import { createRoot } from 'react-dom/client'
import { WalletModalProvider } from 'wallet-modal/react'
import { App } from './App.tsx'
import { showHost } from './hosts/showHost.tsx'
import { Playground, PlaygroundContext } from './Playground.ts'
import { hostHere } from './scenarios/hosts.ts'
import './styles/base.css'
import './styles/controls.css'
import './styles/workspace.css'
import './styles/hosts.css'

const root = createRoot(document.getElementById('root') as HTMLElement)
const [host, devnet] = [hostHere(), window.walletModalDevnet]

if (host && devnet) void showHost(root, host, devnet)
else {
  const playground = new Playground()
  root.render(
    <StrictMode>
      <PlaygroundContext.Provider value={playground}>
        <WalletModalProvider modal={playground.modal}>
          <App />
        </WalletModalProvider>
      </PlaygroundContext.Provider>
    </StrictMode>,
  )
}
