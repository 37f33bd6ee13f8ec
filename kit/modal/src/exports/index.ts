import { tokenLogin } from '../connectors/embedded/start.ts'
import { payMethod } from '../features/pay/start.ts'
import { signInMethods } from '../features/sign-in/start.ts'
import type { Plugin, ViewsOf } from '../plugins/plugin.ts'
import { Modal, type OpenOptions, RUNTIME, type WalletModal } from '../runtime/Modal.ts'
import type { Options } from '../settings/SettingsStore.ts'
import { partsOf } from '../wiring/parts.ts'

export type { Account } from '../connections/account.ts'
export type {
  CallsRequest,
  Chain,
  Sender,
  Signer,
  TrackOptions,
  TransactionOutcome,
  TransactionProgress,
  TransactionRequest,
  TypedData,
  WatchedAsset,
} from '../connections/chain.ts'
export type {
  ConnectContext,
  Connector,
  WalletAccount,
  WalletSession,
  WalletState,
} from '../connections/connector.ts'
export type { ChainAdapter } from '../runtime/adapter.ts'
export type { ViewName } from '../dialog/views.ts'
export type { ConnectorInfo } from '../connections/Connectors.ts'
export type { WalletModal } from '../runtime/Modal.ts'
export type { Options as WalletModalOptions } from '../settings/SettingsStore.ts'
export type { TokenLogin } from '../connectors/embedded/start.ts'
export type { Payment, PayOptions } from '../features/pay/payment.ts'
export type { PayMethod } from '../features/pay/start.ts'
export type { SignInSession } from '../features/sign-in/SignInBackend.ts'
export type { SignInState } from '../features/sign-in/signInState.ts'
export type { SignInMethods } from '../features/sign-in/start.ts'
export type { CaipAddress, CaipNetworkId, Namespace } from '@wallet-modal/protocol/networks/caip'
export { type ErrorCode, WalletModalError } from '@wallet-modal/protocol/errors'
export type { ModalEvent } from '../events/eventNames.ts'
export type { RequestRecord } from '../events/requestRecord.ts'
export type { Network, NetworkInput } from '@wallet-modal/protocol/networks/network'
export { parseAmount } from '../amounts/parseAmount.ts'
export type { Settings, SettingsInput } from '@wallet-modal/protocol/settings/settings'

/** Adds the views of the app's plugins to what `open` takes. */
type WithPlugins<P extends Plugin> = [P] extends [never]
  ? WalletModal
  : string extends keyof P['views']
    ? WalletModal
    : WalletModal & { open(options: P extends P ? OpenOptions<ViewsOf<P>> : never): Promise<void> }

/** Checks the options and makes a modal. It touches nothing until `start()`, so it is safe on a server. */
export function createWalletModal<const Plugins extends readonly Plugin[] = []>(
  options: Omit<Options, 'plugins'> & { plugins?: Plugins | undefined },
): WithPlugins<Plugins[number]> {
  const modal: WalletModal = new Modal(
    options,
    partsOf(() => modal),
  ) as WalletModal
  return Object.assign(
    modal,
    signInMethods(modal[RUNTIME]),
    tokenLogin(modal[RUNTIME]),
    payMethod(modal[RUNTIME]),
  ) as WithPlugins<Plugins[number]>
}
