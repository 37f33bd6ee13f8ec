import type { CaipAddress } from '@wallet-modal/protocol/networks/caip'
import type { AccountType } from '@wallet-modal/protocol/settings/settings'
import type { WalletAccount, WalletInfo, WalletState } from './connector.ts'

export type ConnectionStatus = 'disconnected' | 'connecting' | 'connected'

/** What lazy services learn about an account. A service adds its own by augmenting this interface. */
export interface AccountDetails {
  /** The exact native balance in whole units. Absent while unknown, which is never shown as zero. */
  balance?: string | undefined
  balanceSymbol?: string | undefined
  /** The balance as the button shows it, such as "1.234 ETH". */
  displayBalance?: string | undefined
  /** Absent where the namespace or the network has no balance. */
  balanceStatus?: 'loading' | 'ready' | 'unavailable' | undefined
  profileName?: string | undefined
  profileImage?: string | undefined
}

export interface Account
  extends AccountDetails, Pick<WalletState, 'user' | 'socialProvider' | 'smartAccountDeployed'> {
  status: ConnectionStatus
  isConnected: boolean
  address?: string | undefined
  caipAddress?: CaipAddress | undefined
  addressExplorerUrl?: string | undefined
  allAccounts: WalletAccount[]
  preferredAccountType?: AccountType | undefined
  connectorId?: string | undefined
  connectedWalletInfo?: WalletInfo | undefined
  /** The visitor's or the app's names for this wallet's accounts, by address. */
  addressLabels: Record<string, string>
  /** The open tab of the Account view. */
  currentTab?: number | undefined
}
