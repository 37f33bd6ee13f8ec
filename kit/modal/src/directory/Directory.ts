import { bestKnownWallets } from '@wallet-modal/protocol/wallets/bestKnown'
import { parseWalletEntry, type WalletEntry, type WalletPage } from '@wallet-modal/protocol/wallets/entry'
import { findWallets, isListed, type WalletQuery } from '@wallet-modal/protocol/wallets/search'
import { action, observable, onBecomeObserved, onBecomeUnobserved, when } from 'mobx'
import { loaded } from '../async/loadOnce.ts'
import { Query } from '../async/Query.ts'
import { isMobile } from '../dialog/device.ts'
import type { Runtime } from '../runtime/Runtime.ts'
import { serviceUrl } from '../settings/serviceUrl.ts'
import { suitsDevice } from './platforms.ts'

export const RECOMMENDED_COUNT = 4
const MAX_NAMED = 100

/** What the settings and the dialog ask of every list. */
export interface Scope extends Required<Pick<WalletQuery, 'include' | 'exclude' | 'chains'>> {
  service: string | undefined
}

export interface Found extends WalletPage {
  /** The service failed, and these are the built-in wallets. */
  isFallback?: boolean
}

export interface Shortlist {
  featured: WalletEntry[]
  recommended: WalletEntry[]
  /** Entries for the excluded ids, which tell what installed wallets to hide. */
  excluded: WalletEntry[]
  /** Of the whole list, when that has been read. */
  count?: number
}

function bestKnownShortlist({ featured, ...scope }: Scope & { featured: string[] }): Shortlist | undefined {
  if (scope.service || featured.length + (scope.exclude?.length ?? 0) > 0) return undefined
  const { data } = findWallets(bestKnownWallets(), { ...scope, page: 1, entries: RECOMMENDED_COUNT })
  return data.length === RECOMMENDED_COUNT ? { featured: [], recommended: data, excluded: [] } : undefined
}

type Dependencies = Pick<Runtime, 'connectors' | 'dialog' | 'log' | 'networks' | 'settings' | 'signal'> & {
  findInService(query: WalletQuery, signal: AbortSignal): Promise<WalletPage>
}

/** The wallets that a visitor may have on another device: from the wallet-list service, or else built in. */
export class Directory {
  readonly shortlist: Query<Scope & { featured: string[] }, Shortlist>

  constructor(private readonly deps: Dependencies) {
    const { dialog, settings, signal } = deps
    const isShown = observable.box(false)
    this.shortlist = new Query({
      input: () => {
        const { featuredWalletIds, walletGroups } = settings.current
        const featured = new Set([...featuredWalletIds, ...walletGroups.flatMap(({ wallets }) => wallets)])
        return { ...this.scope, featured: [...featured] }
      },
      known: bestKnownShortlist,
      fetch: async (input, aborted) => {
        // The list is rehearsed while the page is idle, when nobody may be contacted, and may never be opened.
        await when(() => dialog.isOpen && isShown.get(), { signal: aborted })
        return this.#shortlist(input, aborted)
      },
      signal,
    })
    const setShown = action((value: boolean) => isShown.set(value))
    onBecomeObserved(this.shortlist, 'answer', () => setShown(true))
    onBecomeUnobserved(this.shortlist, 'answer', () => setShown(false))
  }

  /** These wallets pair by WalletConnect, which an adapter may have taken out of its namespace. */
  get isEnabled(): boolean {
    const { settings, connectors, dialog } = this.deps
    return (
      settings.current.enableWalletConnect &&
      connectors.discovered.some(
        ({ type, namespace }) => type === 'WALLET_CONNECT' && namespace === (dialog.namespace ?? namespace),
      )
    )
  }

  get scope(): Scope {
    const { settings, networks, dialog } = this.deps
    const listed = networks.all.filter(
      ({ chainNamespace }) => chainNamespace === (dialog.namespace ?? chainNamespace),
    )
    return {
      service: serviceUrl(settings.current, 'wallets'),
      include: settings.current.includeWalletIds,
      exclude: settings.current.excludeWalletIds,
      chains: listed.map(({ caipNetworkId }) => caipNetworkId),
    }
  }

  /** The app's own entries that fit the scope and the search. */
  custom(search?: string): WalletEntry[] {
    const wallets = this.deps.settings.current.customWallets.flatMap(
      (wallet) => parseWalletEntry(wallet) ?? [],
    )
    // With no link at all, a QR code is the only way to reach it.
    const reachable = wallets.map((wallet) => ({
      ...wallet,
      scans_qr: !(wallet.webapp_link ?? wallet.desktop_link),
    }))
    return findWallets(reachable, { ...this.scope, include: [], search, page: 1, entries: wallets.length })
      .data
  }

  /** Directory wallets that the visitor has connected before. Installed ones are remembered by name alone. */
  get recent(): WalletEntry[] {
    const wallets = this.deps.connectors.recent.flatMap((wallet) => parseWalletEntry(wallet) ?? [])
    const paired = wallets.filter(
      (wallet) =>
        wallet.mobile_link ??
        wallet.link_mode ??
        wallet.desktop_link ??
        wallet.webapp_link ??
        wallet.scans_qr,
    )
    return findWallets(paired, { ...this.scope, include: [], page: 1, entries: paired.length }).data
  }

  /** Falls back to the built-in list for a first page, so that a service that is down stops nobody connecting. */
  async find(
    { service, ...query }: WalletQuery & Pick<Scope, 'service'>,
    signal: AbortSignal,
  ): Promise<Found> {
    const builtIn = async (): Promise<WalletPage> =>
      (await loaded(import('./builtInSource.ts'))).findBuiltIn(query)
    // A search travels in the URL, and no wallet's name holds an email address or a handle.
    if (!service || query.search?.includes('@')) return builtIn()
    try {
      return await this.deps.findInService(query, signal)
    } catch (error) {
      if (signal.aborted || query.page > 1) throw error
      this.deps.log.write('warn', 'The wallet list service failed; showing the built-in list.', error)
      return { ...(await builtIn()), isFallback: true }
    }
  }

  async #shortlist(
    { featured: ids, ...scope }: Scope & { featured: string[] },
    signal: AbortSignal,
  ): Promise<Shortlist> {
    const named = async (include: readonly string[], filter?: Scope): Promise<WalletEntry[]> => {
      const entries = Math.min(include.length, MAX_NAMED)
      if (entries === 0) return []
      return (await this.find({ ...filter, service: scope.service, include, page: 1, entries }, signal)).data
    }
    const exclude = scope.exclude ?? []
    const [featured, excluded, { data: recommended, count }] = await Promise.all([
      named(ids, scope),
      named(exclude),
      this.find({ ...scope, exclude: [...exclude, ...ids], page: 1, entries: RECOMMENDED_COUNT }, signal),
    ])
    const place = (wallet: WalletEntry): number => ids.findIndex((id) => isListed(wallet, [id]))
    featured.sort((a, b) => place(a) - place(b))
    const suits = (wallet: WalletEntry): boolean => suitsDevice(wallet, isMobile())
    return {
      featured: featured.filter(suits),
      recommended: recommended.filter(suits),
      excluded,
      count: count + featured.length,
    }
  }
}

export const directory = (runtime: Runtime): Directory =>
  new Directory({
    ...runtime.with({}),
    findInService: async (query, signal) =>
      (await loaded(import('./serviceSource.ts'))).findInService(runtime, query, signal),
  })
