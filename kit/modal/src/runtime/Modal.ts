import { checkArgument } from '@wallet-modal/protocol/errors'
import type { CaipNetworkId, Namespace } from '@wallet-modal/protocol/networks/caip'
import { type Network, type NetworkInput, toNetwork } from '@wallet-modal/protocol/networks/network'
import type { AccountType, Settings } from '@wallet-modal/protocol/settings/settings'
import { compareStructural, reaction } from 'mobx'
import type { Account } from '../connections/account.ts'
import type {
  AppRequester,
  CallsRequest,
  TrackOptions,
  TransactionOutcome,
  TransactionRequest,
  TypedData,
  WaitOptions,
  WatchedAsset,
} from '../connections/chain.ts'
import { adapterNotFound } from '../connections/Chains.ts'
import type { ConnectorInfo } from '../connections/Connectors.ts'
import type { Route } from '../dialog/Router.ts'
import type { Views, ViewWith } from '../dialog/views.ts'
import type { ModalEvent } from '../events/eventNames.ts'
import type { RequestRecord } from '../events/requestRecord.ts'
import type { NetworkRef } from '../networks/Networks.ts'
import type { Options } from '../settings/SettingsStore.ts'
import { type Parts, Runtime } from './Runtime.ts'

/** The key under which the kit's own bindings find a modal's controllers. No entry point exports it. */
export const RUNTIME = Symbol('runtime')

export interface ModalState {
  open: boolean
  loading: boolean
  /** While open. */
  view: string | undefined
  activeChain: Namespace
  selectedNetworkId: CaipNetworkId | undefined
}

interface InNamespace {
  /** The active one by default. */
  namespace?: Namespace | undefined
}

/** A view's name determines the type of its `arguments`. */
export type OpenOptions<All = Views> = InNamespace &
  (ViewWith<'arguments', All> | { view?: keyof All | undefined; arguments?: undefined })

/** The public face of a modal. A feature adds its own methods by augmenting this interface. */
export interface WalletModal extends Modal {}

/** Getters are MobX-observable, and every failure is a `WalletModalError`. */
export class Modal {
  readonly [RUNTIME]: Runtime

  constructor(options: Options, parts: Parts) {
    this[RUNTIME] = new Runtime(options, parts)
  }

  /** Resolves when reconnection has ended, either way. */
  get ready(): Promise<void> {
    return this[RUNTIME].ready
  }

  /** Finds wallets and restores remembered ones. `WalletModalProvider` calls it. Calling it twice does no harm. */
  start(): void {
    this[RUNTIME].start()
  }

  /** Removes every listener and element. The visitor's wallet stays remembered. */
  dispose(): void {
    this[RUNTIME].stop()
  }

  /** Safe to call from a click without awaiting: a failure is logged as well as returned. */
  open({ view, namespace, arguments: data }: OpenOptions = {}): Promise<void> {
    // Starting takes a moment, which the download need not wait out. The opening reports its failure.
    this[RUNTIME].preload().catch(() => undefined)
    const { dialog, events } = this.#started()
    const opened = dialog.open({ view, namespace, data } as Partial<Route>, true)
    opened.catch((error: unknown) => events.reportError(error))
    return opened
  }

  close(): void {
    this[RUNTIME].dialog.close()
  }

  /** Places the modal in an element, for `enableEmbedded` and `disableAppend`. Returns a function that takes it out. */
  mount(container: HTMLElement): () => void {
    checkArgument(container?.nodeType, 'container: expected an element.')
    const { dialog } = this[RUNTIME]
    dialog.place(container)
    return () => void (dialog.container === container && dialog.place(undefined))
  }

  getState(): ModalState {
    const { dialog, networks, connections } = this[RUNTIME]
    return {
      open: dialog.isOpen,
      loading: dialog.status === 'loading',
      view: dialog.isOpen ? dialog.router.current.view : undefined,
      activeChain: networks.activeNamespace,
      selectedNetworkId: connections.networkId(),
    }
  }

  getConnectors(namespace?: Namespace): ConnectorInfo[] {
    return this[RUNTIME].connectors.list(namespace)
  }

  async connect(options: { connectorId: string } & InNamespace): Promise<Account> {
    const { connector } = await this.#started().wallet.connect(options?.connectorId, options?.namespace)
    return this.getAccount(connector.namespace)
  }

  /** While `connect({ connectorId: 'walletConnect' })` waits: the URI to show as a QR code. It renews itself. */
  getPairingUri(): string | undefined {
    return this[RUNTIME].wallet.pairingUri
  }

  /** Every namespace, unless one is given. */
  disconnect(namespace?: Namespace): Promise<void> {
    return this[RUNTIME].wallet.disconnect(namespace)
  }

  getAccount(namespace?: Namespace): Account {
    return this[RUNTIME].accounts.get(namespace)
  }

  /** Picks another of the accounts that the wallet has shared. */
  switchAccount(options: { address: string } & InNamespace): Promise<void> {
    return this[RUNTIME].wallet.switchAccount(options?.address, options?.namespace)
  }

  setPreferredAccountType(type: AccountType, namespace?: Namespace): Promise<void> {
    return this[RUNTIME].wallet.setAccountType(type, namespace)
  }

  addAddressLabel(address: string, label: string): void {
    this[RUNTIME].accounts.setLabel(address, label)
  }

  removeAddressLabel(address: string): void {
    this[RUNTIME].accounts.setLabel(address, '')
  }

  /** The wallet's own provider, while connected. */
  getProvider<Provider = unknown>(namespace?: Namespace): Provider | undefined {
    return this[RUNTIME].connections.get(namespace)?.session.provider as Provider | undefined
  }

  /** The network that the wallet is really on, listed or not. With no wallet, the selected one. */
  getCaipNetworkId(namespace?: Namespace): CaipNetworkId | undefined {
    return this[RUNTIME].connections.networkId(namespace)
  }

  /** `undefined` while the wallet is on a network that the app does not list. */
  getCaipNetwork(namespace?: Namespace): Network | undefined {
    return this[RUNTIME].connections.network(namespace)
  }

  getCaipNetworks(namespace?: Namespace): Network[] {
    return this[RUNTIME].networks.all.filter(
      ({ chainNamespace }) => !namespace || chainNamespace === namespace,
    )
  }

  switchNetwork(network: NetworkRef): Promise<void> {
    return this[RUNTIME].wallet.switchNetwork(network)
  }

  /** Adds a network, or replaces the one that has its id. */
  addNetwork(namespace: Namespace, network: NetworkInput): void {
    const added = toNetwork({ chainNamespace: namespace, ...network })
    this.updateOptions({ networks: [...this.#networksBut(namespace, added.id), added] })
  }

  removeNetwork(namespace: Namespace, id: number | string): void {
    const networks = this.#networksBut(namespace, id)
    const { networks: listed, settings } = this[RUNTIME]
    const chosen = listed.find(settings.current.defaultNetwork as NetworkRef)?.caipNetworkId
    this.updateOptions({
      networks,
      defaultNetwork: networks.find(({ caipNetworkId }) => caipNetworkId === chosen),
    })
  }

  signMessage(options: { message: string } & InNamespace): Promise<string> {
    return this[RUNTIME].wallet.signMessage(options?.message, options?.namespace)
  }

  /** Resolves to the hash, once the wallet has sent it. */
  async sendTransaction(options: TransactionRequest & InNamespace): Promise<string> {
    const { namespace, ...request } = { ...options }
    const runtime = this[RUNTIME]
    const { connector } = runtime.wallet.require(namespace)
    return (await runtime.useLoaded(runtime.parts.loadTransactions())).send(request, connector.namespace)
  }

  /** Has the modal follow a transaction that the app sent by itself, with toasts and a row in Activity. */
  async trackTransaction(options: TrackOptions & InNamespace): Promise<void> {
    const runtime = this[RUNTIME]
    return (await runtime.useLoaded(runtime.parts.loadTransactions())).track(
      { ...options },
      options?.namespace,
    )
  }

  /** Resolves once it or its replacement is mined. A revert rejects with its reason. */
  async waitForTransaction(options: string | (WaitOptions & InNamespace)): Promise<TransactionOutcome> {
    const runtime = this[RUNTIME]
    const { namespace, ...wait }: WaitOptions & InNamespace =
      typeof options === 'string' ? { hash: options } : { ...options }
    return (await runtime.useLoaded(runtime.parts.loadTransactions())).wait(wait, namespace)
  }

  /** Signs EIP-712 data with the EVM account. */
  async signTypedData(typedData: TypedData): Promise<string> {
    return (await this.#requester()).signTypedData(typedData)
  }

  /** Sends EVM calls as one batch, or one by one where the wallet cannot batch. Resolves to an id for `waitForCalls`. */
  async sendCalls(request: CallsRequest): Promise<string> {
    return (await this.#requester()).sendCalls(request)
  }

  /** Resolves once the batch, or the last of the calls, is mined. */
  waitForCalls(options: string | ({ id: string } & Omit<WaitOptions, 'hash'>)): Promise<TransactionOutcome> {
    const { id, ...wait } = typeof options === 'string' ? { id: options } : { ...options }
    return this.waitForTransaction({ ...wait, hash: id, namespace: 'eip155' })
  }

  /** Asks the EVM wallet to list a token, and resolves to its answer. */
  async watchAsset(asset: WatchedAsset): Promise<boolean> {
    return (await this.#requester()).watchAsset(asset)
  }

  /** The JSON settings, with defaults filled in. */
  getOptions(): Settings {
    return this[RUNTIME].settings.current
  }

  /** Applies live. Groups such as `features` change key by key, and `undefined` restores a default. */
  updateOptions(options: Partial<Options>): void {
    checkArgument(options && typeof options === 'object', 'options: expected an object.')
    this[RUNTIME].settings.update(options)
  }

  subscribeAccount(listener: (account: Account) => void, namespace?: Namespace): () => void {
    return subscribe(() => this.getAccount(namespace), listener)
  }

  subscribeState(listener: (state: ModalState) => void): () => void {
    return subscribe(() => this.getState(), listener)
  }

  subscribeEvents(listener: (event: ModalEvent) => void): () => void {
    checkListener(listener)
    return this[RUNTIME].events.subscribe(listener)
  }

  /** Hears how each request to a service, a node or the relay has ended. */
  subscribeRequests(listener: (request: RequestRecord) => void): () => void {
    checkListener(listener)
    const { requestListeners } = this[RUNTIME].events
    requestListeners.add(listener)
    return () => void requestListeners.delete(listener)
  }

  #started(): Runtime {
    this.start()
    return this[RUNTIME]
  }

  #requester(): Promise<AppRequester> {
    return this[RUNTIME].useLoaded(this[RUNTIME].parts.loadAppRequests())
  }

  #networksBut(namespace: Namespace, id: number | string): Network[] {
    const { chains, networks, dialog, settings } = this[RUNTIME]
    settings.checkNamespace(namespace)
    if (!chains.has(namespace) && !dialog.isBasicMode) throw adapterNotFound()
    return networks.all.filter(
      ({ caipNetworkId }) => caipNetworkId !== id && caipNetworkId !== `${namespace}:${id}`,
    )
  }
}

function checkListener(listener: unknown): void {
  checkArgument(typeof listener === 'function', 'listener: expected a function.')
}

function subscribe<T>(read: () => T, listener: (value: T) => void): () => void {
  checkListener(listener)
  return reaction(read, (value) => listener(value), { equals: compareStructural })
}
