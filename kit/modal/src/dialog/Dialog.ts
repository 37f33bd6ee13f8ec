import { WalletModalError } from '@wallet-modal/protocol/errors'
import type { Namespace } from '@wallet-modal/protocol/networks/caip'
import { action, makeObservable, observableRef, reaction, runInAction } from 'mobx'
import type { Connections } from '../connections/Connections.ts'
import type { Events } from '../events/Events.ts'
import type { Notices } from '../events/Notices.ts'
import type { Networks } from '../networks/Networks.ts'
import type { SettingsStore } from '../settings/SettingsStore.ts'
import { isMobile } from './device.ts'
import { mayPrefetch, whenIdle } from './prefetch.ts'
import { type Route, Router } from './Router.ts'
import type { ViewName } from './views.ts'

const SHAKE_MS = 500

/** A stack that holds one of these has done its job once a wallet connects. */
export const CONNECT_VIEWS: ViewName[] = [
  'Connect',
  'AllWallets',
  'ConnectingWalletConnect',
  'ConnectingWalletConnectBasic',
]

export type OpenOptions = Partial<Route> & {
  /** Makes this namespace the active one, and lists only its wallets. */
  namespace?: Namespace | undefined
}

/** The views, once they are downloaded and rendering. */
export interface MountedViews {
  has(view: string): Promise<boolean>
  /** Rejects arguments that the view does not take. */
  check?(view: string | undefined, data: unknown): Promise<void>
  /** Downloads the account's view for a visitor who is coming back. */
  prepare?(): void
  /** Downloads the translation that the first view does without. */
  loadText?(): Promise<void>
}

interface Dependencies {
  connections: Connections
  networks: Networks
  settings: SettingsStore
  events: Events
  notices: Notices
}

/** Whether the dialog is open, and the rules that open and close it. */
export class Dialog {
  /** `loading` lasts while the views download, and `failed` means that they could not. */
  status: 'closed' | 'loading' | 'failed' | 'open' = 'closed'
  namespace: Namespace | undefined = undefined
  isShaking = false
  /** Where the app has placed the modal, with `enableEmbedded` or `disableAppend`. */
  container: HTMLElement | undefined = undefined
  /** Asked before an open dialog closes. A route that it returns is shown instead, as sign-in is after connecting. */
  beforeClose: ((isConnecting: boolean) => Route | undefined) | undefined
  /** Where `finishStep` leads, for a view that sends the visitor off to connect. Whoever sets it clears it. */
  declare returnTo: Route | undefined
  readonly router = new Router(() => this.close())
  #opening: OpenOptions | undefined

  constructor(
    private readonly deps: Dependencies,
    /** The app has no adapters. */
    readonly isBasicMode: boolean,
    private readonly loadViews: () => Promise<MountedViews>,
  ) {
    makeObservable(this, {
      status: observableRef,
      namespace: observableRef,
      isShaking: observableRef,
      container: observableRef,
      close: action,
      dismiss: action,
      place: action,
    })
  }

  get isOpen(): boolean {
    return this.status === 'open'
  }

  get mustSwitchNetwork(): boolean {
    const { connections, settings } = this.deps
    const { enableNetworkSwitch, allowUnsupportedChain } = settings.current
    return !connections.network() && enableNetworkSwitch && !allowUnsupportedChain && !this.isBasicMode
  }

  start(signal: AbortSignal): void {
    const { settings } = this.deps
    reaction(
      () => settings.current.enableEmbedded,
      (isEmbedded, before) => (isEmbedded ? this.show() : before && this.close()),
      { signal, fireImmediately: true },
    )
    // An opening reports a failure, and tries again.
    const prepare = (): unknown =>
      this.loadViews()
        .then((views) => views.prepare?.())
        .catch(() => undefined)
    if (mayPrefetch(settings)) whenIdle(prepare, signal)
  }

  async open(options: OpenOptions = {}, isFromApp = false): Promise<void> {
    const { networks, connections, events } = this.deps
    const { namespace, view, data } = options
    if (namespace && !networks.preferred(namespace))
      throw new WalletModalError('NETWORK_NOT_FOUND', `Network not found for namespace "${namespace}"`)
    this.#opening = options
    if (!this.isOpen) this.#setStatus('loading')
    try {
      const views = await this.loadViews()
      if (view && !(await views.has(view)))
        throw new WalletModalError('INVALID_ARGUMENT', `view: there is no view named "${view}".`)
      if (isFromApp && data !== undefined) await views.check?.(view, data)
    } catch (error) {
      if (this.status === 'loading')
        this.#setStatus((error as WalletModalError).code === 'LOAD_FAILED' ? 'failed' : 'closed')
      throw error
    }
    if (this.#opening !== options) return
    runInAction(() => {
      if (namespace) networks.activate(namespace)
      this.namespace = namespace
      this.router.show([this.#firstRoute(options)])
      if (this.isOpen) return
      this.status = 'open'
      events.track('MODAL_OPEN', { connected: !!connections.get() })
    })
  }

  /** `open` for a caller that cannot act on a failure. */
  show(options?: OpenOptions): void {
    this.open(options).catch((error: unknown) => this.deps.events.reportError(error))
  }

  /** An open dialog shows `instead`, if given. An embedded modal stays, and returns to its first view. */
  close(instead?: Route): void {
    const { connections, settings, events, notices } = this.deps
    const next =
      this.isOpen && (this.beforeClose?.(this.router.has(...CONNECT_VIEWS, 'UnsupportedChain')) ?? instead)
    if (next) return this.router.show([next], next === instead ? 'back' : 'forward')
    if (this.isOpen) events.track('MODAL_CLOSE', { connected: !!connections.get() })
    notices.showAlert(undefined)
    this.namespace = undefined
    if (settings.current.enableEmbedded) return this.router.show([this.#firstRoute({})], 'back')
    this.#opening = undefined
    this.status = 'closed'
  }

  /** The visitor's way to close. */
  dismiss(): void {
    if (!this.router.history.some(({ isLocked }) => isLocked)) {
      this.close()
      // A visitor who gives up on a further namespace is back with the one that is connected.
      return this.deps.connections.followConnected()
    }
    if (this.isShaking) return
    this.isShaking = true
    setTimeout(() => runInAction(() => (this.isShaking = false)), SHAKE_MS)
  }

  place(container: HTMLElement | undefined): void {
    this.container = container
  }

  stop(): void {
    this.#opening = undefined
    this.#setStatus('closed')
  }

  #setStatus(status: Dialog['status']): void {
    runInAction(() => (this.status = status))
  }

  #firstRoute({ view, data, isLocked, isFinal }: OpenOptions): Route {
    const isConnected = !!this.deps.connections.get()
    if (this.isBasicMode && !isConnected && (!view || view === 'Connect' || view === 'Account'))
      return { view: isMobile() ? 'AllWallets' : 'ConnectingWalletConnectBasic' }
    const mustSwitch = this.mustSwitchNetwork
    if (mustSwitch && (!view || view === 'UnsupportedChain'))
      return { view: 'UnsupportedChain', isLocked: true }
    return { view: view ?? (isConnected ? 'Account' : 'Connect'), data, isLocked, isFinal } as Route
  }
}
