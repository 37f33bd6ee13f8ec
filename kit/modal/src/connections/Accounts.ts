import { checkArgument } from '@wallet-modal/protocol/errors'
import type { Namespace } from '@wallet-modal/protocol/networks/caip'
import { record, text } from '@wallet-modal/protocol/settings/fields'
import { cleanText } from '@wallet-modal/protocol/text/display'
import { action, makeObservable, observableRef } from 'mobx'
import type { SettingsStore } from '../settings/SettingsStore.ts'
import type { StoredValue, VersionedStorage } from '../storage/VersionedStorage.ts'
import type { Account, AccountDetails } from './account.ts'
import type { Connections } from './Connections.ts'

declare module 'wallet-modal/plugin' {
  interface CodeOptions {
    /** The URL of an account's picture. With `undefined`, the account has its profile's image or a generated one. */
    avatar?:
      | ((account: { address: string; profileImage: string | undefined }) => string | undefined)
      | undefined
  }
}

interface Dependencies {
  settings: SettingsStore
  connections: Connections
  storage: VersionedStorage
  signal: AbortSignal
}

/** The account of each namespace, derived from its connection and from what services have learnt. */
export class Accounts {
  labels: Record<string, string> = {}
  currentTab = 0
  /** Each is read inside the derivation, so details can never belong to another account than the one shown. */
  sources: ((namespace: Namespace) => AccountDetails)[] = []
  readonly #stored: StoredValue<Record<string, string>>

  constructor(private readonly deps: Dependencies) {
    this.#stored = deps.storage.value('addressLabels', record(text(128), text(256)))
    makeObservable(this, {
      labels: observableRef,
      currentTab: observableRef,
      sources: observableRef,
      addSource: action,
      clearSources: action,
      setLabel: action,
      setTab: action,
    })
  }

  start(): void {
    const read = action(() => (this.labels = this.#stored.read() ?? {}))
    read()
    this.#stored.watch(read, this.deps.signal)
  }

  get(namespace?: Namespace): Account {
    const { connections } = this.deps
    const connection = connections.get(namespace)
    if (!connection)
      return { status: connections.status(namespace), isConnected: false, allAccounts: [], addressLabels: {} }
    const details = this.sources.map((source) => source(connection.connector.namespace))
    return Object.assign(
      connection.describe(connections.network(namespace), this.labels),
      { currentTab: this.currentTab },
      ...details,
    )
  }

  /** The app's picture for an address, or else its profile's. */
  pictureOf(address: string, profileImage?: string): string | undefined {
    return this.deps.settings.options.avatar?.({ address, profileImage }) ?? profileImage
  }

  addSource(source: (namespace: Namespace) => AccountDetails): void {
    this.sources = [...this.sources, source]
  }

  clearSources(): void {
    this.sources = []
  }

  /** An empty label removes it. */
  setLabel(typed: string, label: string): void {
    // One key that `#stored` refuses would lose every label at the next load.
    checkArgument(typeof typed === 'string' && typed.length <= 128, 'address: expected an address.')
    const address =
      this.deps.connections.all.map(({ chain }) => chain?.parseAddress(typed)).find(Boolean) ?? typed
    const { [address]: _, [address.toLowerCase()]: __, ...others } = this.#stored.read() ?? {}
    this.labels = cleanText(label) ? { ...others, [address]: cleanText(label) } : others
    this.#stored.write(this.labels)
  }

  setTab(index: number): void {
    this.currentTab = index
  }
}
