import type { CaipNetworkId, Namespace } from '@wallet-modal/protocol/networks/caip'
import type { Network } from '@wallet-modal/protocol/networks/network'
import { group, record, text } from '@wallet-modal/protocol/settings/fields'
import { action, makeObservable, observableRef, observableShallow } from 'mobx'
import * as v from 'valibot'
import type { Networks } from '../networks/Networks.ts'
import type { SettingsStore } from '../settings/SettingsStore.ts'
import type { StoredValue, VersionedStorage } from '../storage/VersionedStorage.ts'
import type { ConnectionStatus } from './account.ts'
import type { Connection } from './Connection.ts'
import type { Authentication } from './connector.ts'

/**
 * The connector that each connected namespace comes back through, and the account picked in the modal. An empty id
 * means that a page could not restore it, which unlike a disconnect is no reason for another tab to let go.
 */
type Remembered = Partial<Record<Namespace, { connectorId: string; picked?: string | undefined }>>

export interface Attempt {
  connection: Connection
  how: 'connect' | 'reconnect'
  result: Promise<Connection | undefined>
}

interface Dependencies {
  settings: SettingsStore
  networks: Networks
  storage: VersionedStorage
}

/** Which wallet each namespace is connected to. The last connection stands until a new one has succeeded. */
export class Connections {
  established: Partial<Record<Namespace, Connection>> = {}
  /** Wallets that share no account for now, and are only listened to. */
  locked: Partial<Record<Namespace, Connection>> = {}
  attempts: Partial<Record<Namespace, Attempt>> = {}
  /** Namespaces whose remembered wallet is being waited for. `reconnection.ts` ends that wait at its deadline. */
  restoring: Namespace[] = []
  /** The id of a connector that is being made ready before the visitor has chosen it, which is not yet `connecting`. */
  preparing: string | undefined = undefined
  /** Set while sign-in is on, for a connector that can connect and sign in one step. It never rejects. */
  authenticate: ((network: Network) => Promise<Authentication | undefined>) | undefined
  readonly remembered: StoredValue<Remembered>

  constructor(private readonly deps: Dependencies) {
    const entry = group({ connectorId: text(1024), picked: v.optional(text(128)) })
    this.remembered = deps.storage.value('connections', record(text(8), entry))
    makeObservable(this, {
      established: observableShallow,
      locked: observableShallow,
      attempts: observableShallow,
      preparing: observableRef,
      restoring: observableRef,
      setRestoring: action,
      cancel: action,
      release: action,
      reset: action,
    })
  }

  get namespaces(): readonly Namespace[] {
    return this.deps.settings.namespaces
  }

  get all(): Connection[] {
    return this.namespaces.flatMap((namespace) => this.get(namespace) ?? [])
  }

  /** The namespaces whose wallet is to be restored, the most recently used first. */
  get returning(): Namespace[] {
    const remembered = (this.deps.settings.current.enableReconnect && this.remembered.read()) || {}
    return (Object.keys(remembered) as Namespace[]).filter(
      (namespace) => this.namespaces.includes(namespace) && remembered[namespace]?.connectorId,
    )
  }

  get(namespace = this.deps.networks.activeNamespace): Connection | undefined {
    this.deps.settings.checkNamespace(namespace)
    const connection = this.established[namespace]
    return connection?.account && connection
  }

  status(namespace = this.deps.networks.activeNamespace): ConnectionStatus {
    if (this.get(namespace)) return 'connected'
    const attempt = this.attempts[namespace]
    const isAsking = attempt?.how === 'connect' && attempt.connection.connector.id !== this.preparing
    return isAsking || this.restoring.includes(namespace) ? 'connecting' : 'disconnected'
  }

  /** Where the wallet really is, or with no wallet, the network that the visitor chose. */
  networkId(namespace = this.deps.networks.activeNamespace): CaipNetworkId | undefined {
    return (this.get(namespace) ?? this.deps.networks.preferred(namespace))?.caipNetworkId
  }

  /** `undefined` when the wallet is on a network that the app does not list. */
  network(namespace?: Namespace): Network | undefined {
    return this.deps.networks.find(this.networkId(namespace))
  }

  setRestoring(namespace: Namespace, isRestoring: boolean): void {
    const others = this.restoring.filter((other) => other !== namespace)
    this.restoring = isRestoring ? [...others, namespace] : others
  }

  /** Gives up on whatever is still being asked of a wallet in this namespace. */
  cancel(namespace: Namespace): void {
    this.attempts[namespace]?.connection.drop()
    delete this.attempts[namespace]
    this.setRestoring(namespace, false)
  }

  /** Lets go of the namespace in this tab alone. */
  release(namespace: Namespace): void {
    this.cancel(namespace)
    for (const held of [this.established, this.locked]) {
      held[namespace]?.drop()
      delete held[namespace]
    }
  }

  /** Lets go of the namespace and forgets it, without telling the wallet. */
  reset(namespace: Namespace, kept?: Remembered[Namespace]): void {
    this.release(namespace)
    this.remember(namespace, kept)
    this.followConnected()
  }

  /** Moves the active namespace to a connected one, if it is not one. */
  followConnected(): void {
    const [other] = this.all
    if (other && this.status() === 'disconnected') this.deps.networks.activate(other.connector.namespace)
  }

  remember(namespace: Namespace, entry: Remembered[Namespace]): void {
    const { [namespace]: _, ...others } = this.remembered.read() ?? {}
    const all = entry ? { [namespace]: entry, ...others } : others
    this.remembered.write(Object.keys(all).length > 0 ? all : undefined)
  }
}
