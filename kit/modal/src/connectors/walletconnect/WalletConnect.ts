import { WalletModalError } from '@wallet-modal/protocol/errors'
import type { Namespace } from '@wallet-modal/protocol/networks/caip'
import { cleanText } from '@wallet-modal/protocol/text/display'
import { isImageUrl } from '@wallet-modal/protocol/text/url'
import { adoptSession } from '@wallet-modal/protocol/walletconnect/internals'
import { compareStructural, reaction, runInAction, when } from 'mobx'
import type { ConnectContext, WalletAccount, WalletInfo, WalletSession } from '../../connections/connector.ts'
import { rememberApp } from '../../directory/appChoice.ts'
import { CONNECTOR_ID } from '../../discovery/remoteWallet.ts'
import { type RequestLog, requestLog } from '../../events/RequestLog.ts'
import type { Runtime } from '../../runtime/Runtime.ts'
import { type EarlyCode, earlyCode } from './earlyCode.ts'
import { expireProposals } from './expiry.ts'
import { type Library, loadLibrary, metadataOf, prepareLibrary, type Session } from './library.ts'
import { NamespaceSessions } from './NamespaceSessions.ts'
import { pair } from './pairing.ts'
import { capabilityOf, namespacesToPropose, prepareOffer, type ProposedNamespace } from './proposal.ts'
import { logRelay, watchRelay } from './relayHealth.ts'
import { grantsOf, type Place, SessionWallet } from './SessionWallet.ts'

function walletOf({ peer: { metadata } }: Session): WalletInfo {
  return {
    name: cleanText(metadata.name) || 'WalletConnect',
    icon: Array.isArray(metadata.icons) ? metadata.icons.find(isImageUrl) : undefined,
  }
}

type Dependencies = Pick<
  Runtime,
  | 'chains'
  | 'connections'
  | 'connectors'
  | 'dialog'
  | 'events'
  | 'log'
  | 'networks'
  | 'notices'
  | 'settings'
  | 'storage'
  | 'wallet'
  | 'signal'
> & { requestLog: RequestLog; earlyCode: EarlyCode }

/** Pairs with wallets and turns their sessions into the kit's connections. */
export class WalletConnect {
  readonly #sessions: NamespaceSessions
  readonly #watched = new Set<Library>()
  #wasPrepared = false

  constructor(private readonly deps: Dependencies) {
    this.#sessions = new NamespaceSessions(deps.storage, deps.log)
  }

  async prefetch(): Promise<void> {
    const { settings, networks } = this.deps
    this.#wasPrepared = true
    await Promise.all([
      !settings.options.universalProvider && prepareLibrary(settings.current).library,
      namespacesToPropose(this.deps, networks.activeNamespace),
    ])
  }

  async connect(context: ConnectContext): Promise<WalletSession> {
    const { connections } = this.deps
    const namespace = context.network.chainNamespace
    const [library, proposed] = await Promise.all([
      this.#library(),
      namespacesToPropose(this.deps, namespace),
    ])
    const session =
      this.#unusedSessionOfApp(library, namespace) ?? (await this.#pair(library, proposed, context))
    const granted = [...proposed.keys()].filter((other) =>
      grantsOf(session, other).some(({ accounts }) => accounts.length > 0),
    )
    const joining = granted.filter(
      (other) => other !== namespace && connections.status(other) === 'disconnected',
    )
    const served = granted.includes(namespace) ? [namespace, ...joining] : joining
    const replaced = served.flatMap((other) => this.#sessions.get(other)?.topic ?? [])
    for (const other of served) this.#sessions.assign(other, { topic: session.topic })
    for (const topic of [session.topic, ...replaced]) this.#sessions.endIfUnused(library, topic)
    // After this attempt, so that the namespace which the visitor asked for is the active one.
    when(
      () => connections.attempts[namespace]?.connection.signal !== context.signal,
      () => void this.#join(joining),
    )
    if (!granted.includes(namespace))
      throw new WalletModalError('ACCOUNT_NOT_FOUND', `The wallet shared no ${context.network.name} account`)
    return this.#open(library, session, {}, context)
  }

  async reconnect(context: ConnectContext): Promise<WalletSession | undefined> {
    const namespace = context.network.chainNamespace
    const assigned = this.#sessions.get(namespace)
    if (!assigned) return undefined
    const wasLoaded = this.#wasPrepared || this.#watched.size > 0
    const library = await this.#library()
    const find = (): Session | undefined =>
      library.client.session.getAll().find(({ topic }) => topic === assigned.topic)
    if (!find()) await adoptSession(library.client, assigned.topic)
    const session = find()
    if (session && session.expiry * 1000 > Date.now()) return this.#open(library, session, assigned, context)
    // Each tab saves all its sessions over the others'. To call this one gone would end it in the tab that has it.
    if (!session && wasLoaded)
      throw new WalletModalError('WALLET_DISCONNECTED', 'The session was opened in another tab')
    this.#sessions.unassign(namespace, assigned.topic)
    return undefined
  }

  async #library(): Promise<Library> {
    const { settings, notices, signal } = this.deps
    const library =
      (settings.options.universalProvider as Library | undefined) ?? (await loadLibrary(settings.current))
    if (this.#watched.has(library)) return library
    this.#watched.add(library)
    watchRelay(library.client, notices, signal)
    expireProposals(library, signal)
    // An app's own provider may be of another version, with other insides.
    if (!settings.options.universalProvider) logRelay(library.client, this.deps.requestLog, signal)
    return library
  }

  /** An app's own provider may come with a session that the app opened. */
  #unusedSessionOfApp({ session }: Library, namespace: Namespace): Session | undefined {
    const isUsable =
      session && grantsOf(session, namespace).length > 0 && !this.#sessions.isEnding(session.topic)
    return this.deps.settings.options.universalProvider && isUsable ? session : undefined
  }

  async #pair(
    library: Library,
    proposed: Map<Namespace, ProposedNamespace>,
    { network, signal }: ConnectContext,
  ): Promise<Session> {
    const { connections, settings, wallet } = this.deps
    if (!settings.options.universalProvider) {
      Object.assign(library.client.metadata, metadataOf(settings.current))
      // The library would add the namespaces of its last session to the proposal.
      library.namespaces = undefined
    }
    const show = (uri: string | undefined, isAtRelay?: boolean): void =>
      runInAction(() => {
        this.deps.earlyCode.set(uri)
        wallet.pairingUri = isAtRelay ? uri : undefined
      })
    try {
      const offer = await prepareOffer(library, proposed, () => connections.authenticate?.(network))
      return await pair(library, offer, {
        signal,
        show,
        discard: ({ topic }) => this.#sessions.endIfUnused(library, topic),
      })
    } catch (error) {
      if (!connections.all.some(({ connector }) => connector.id === CONNECTOR_ID)) rememberApp(undefined)
      throw error
    }
  }

  async #join(namespaces: readonly Namespace[]): Promise<void> {
    const { connectors, connections, events, wallet } = this.deps
    const joins = namespaces
      .flatMap((namespace) => connectors.get(CONNECTOR_ID, namespace) ?? [])
      .map((connector) => wallet.reconnect(connector))
    await Promise.all(joins).catch((error: unknown) => events.reportError(error))
    connections.followConnected()
  }

  async #open(
    library: Library,
    session: Session,
    place: Place,
    { network, report, signal }: ConnectContext,
  ): Promise<WalletSession> {
    const { networks, chains, connections } = this.deps
    const namespace = network.chainNamespace
    const [chain, { parseAddress }] = await Promise.all([
      capabilityOf(this.deps, namespace),
      chains.load(namespace),
    ])
    if (!chain) throw new WalletModalError('ADAPTER_NOT_FOUND', 'Chain adapter not found')
    const { client } = library
    const { topic } = session
    // Read again, since the wallet may have updated the session while the chain's code was loading.
    const current = client.session.get(topic)
    const wallet = new SessionWallet(current, place, network, { client, chain, networks, namespace, signal })
    const plainAccounts = (): WalletAccount[] => {
      const addresses = wallet.addresses.flatMap(
        (text) => parseAddress(text, networks.find(wallet.caipNetworkId)) ?? [],
      )
      return [...new Set(addresses)].map((address) => ({ address, type: 'eoa' }))
    }
    const leave = (): Promise<void> => {
      this.#sessions.unassign(namespace, topic)
      return this.#sessions.end(library, topic)
    }
    const release = (): void => {
      this.#sessions.unassign(namespace, topic)
      this.#sessions.endIfUnused(library, topic)
    }
    const provider = chain.createProvider(wallet)
    reaction(
      () => ({
        accounts: chain.accountsOf?.(wallet) ?? plainAccounts(),
        caipNetworkId: wallet.caipNetworkId,
        selected: wallet.selected,
      }),
      ({ accounts, caipNetworkId, selected }) => {
        if (accounts.length > 0) this.#sessions.assign(namespace, { topic, caipNetworkId, selected })
        else release()
        report({ accounts, caipNetworkId, wallet: walletOf(session) })
      },
      { signal, fireImmediately: true, equals: compareStructural },
    )
    // A namespace that moves to another connector gives up its session. One that is only let go keeps it for the next visit.
    const releaseIfReplaced = (): void => {
      const successor = connections.get(namespace)?.connector
      if (successor && successor.id !== CONNECTOR_ID) release()
    }
    signal.addEventListener('abort', () => queueMicrotask(releaseIfReplaced))
    return { provider, switchNetwork: (next) => wallet.switchNetwork(next), disconnect: leave }
  }
}

export const walletConnect = (runtime: Runtime): WalletConnect =>
  new WalletConnect(runtime.with({ earlyCode, requestLog }))
