import { autorun } from 'mobx'
import type { ComponentType } from 'react'
import type { Root } from 'react-dom/client'
import type { PageDevnet } from 'wallet-modal-devnet/wallet'
import { shownTheme } from 'wallet-modal/ui'
import { ConfigStore } from '../config/ConfigStore.ts'
import type { Host } from '../scenarios/hosts.ts'

const PAGES: Record<Host, () => Promise<{ default: ComponentType<{ devnet: PageDevnet }> }>> = {
  safe: () => import('./SafeHost.tsx'),
  farcaster: () => import('./FarcasterHost.tsx'),
  base: () => import('./BasePopup.tsx'),
}

/** Not in strict mode, since a host's effects open a prompt or answer a popup's opener, and must run once. */
export async function showHost(root: Root, host: Host, devnet: PageDevnet): Promise<void> {
  const config = new ConfigStore()
  autorun(() =>
    document.documentElement.setAttribute('data-theme', shownTheme(config.good.settings.themeMode)),
  )
  const { default: Page } = await PAGES[host]()
  root.render(<Page devnet={devnet} />)
}
