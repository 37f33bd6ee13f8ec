import { type Balance, type Balances, balancesSchema } from '@wallet-modal/protocol/api/balance'
import type { Namespace } from '@wallet-modal/protocol/networks/caip'
import type { Network } from '@wallet-modal/protocol/networks/network'
import { pause } from '@wallet-modal/protocol/pause'
import { compareStructural, computed, makeObservable, observable, runInAction } from 'mobx'
import { Query, type QueryState } from '../async/Query.ts'
import type { AccountDetails } from '../connections/account.ts'
import type { Runtime } from '../runtime/Runtime.ts'
import { api } from '../server/Api.ts'
import { capabilities, type ServerAccess } from '../server/ServerCapabilities.ts'
import { StoredCache } from '../storage/StoredCache.ts'
import { readHolding } from '../tokens/chainTokens.ts'
import { listedTokens } from '../tokens/listedTokens.ts'
import {
  fiatValue,
  type Holding,
  toBalance,
  toHolding,
  type Token,
  tokenId,
  tokenKey,
} from '../tokens/token.ts'
import { activeOwner, type Owner } from './accountPages.ts'
import { balanceChanges } from './BalanceChanges.ts'
import { keepFresh } from './keepFresh.ts'
import { withPrices } from './prices.ts'

const CACHE_MS = 30_000
const RETRY_AFTER_FAILURE_MS = 30_000
const MAX_HOLDINGS = 1000
const HOLDINGS_A_TASK = 250

declare module 'wallet-modal/plugin' {
  interface AccountDetails {
    /** The active account's tokens, once a view has shown them. */
    tokenBalance?: Balance[] | undefined
  }
}

export interface Portfolio {
  /** The native coin, and each token that the account holds. The most valuable come first. */
  holdings: Holding[]
  /** `unavailable` means that the server failed, and that these are just the native coin and the app's tokens. */
  coverage: 'complete' | 'partial' | 'unavailable'
}

interface Holder extends Owner {
  listed: Partial<Token>[]
}

const sourceOf = ({ network, server }: Owner): string => `${network.caipNetworkId}@${server}`

/** In slices, since a refresh can come while the visitor scrolls. */
async function toHoldings(network: Network, balances: Balance[], signal: AbortSignal): Promise<Holding[]> {
  const holdings: Holding[] = []
  for (let at = 0; at < balances.length && holdings.length < MAX_HOLDINGS; at += HOLDINGS_A_TASK) {
    if (balances.length > HOLDINGS_A_TASK) await pause(0, signal)
    holdings.push(
      ...balances.slice(at, at + HOLDINGS_A_TASK).flatMap((balance) => toHolding(network, balance) ?? []),
    )
  }
  return holdings
}

function byWorth(holdings: Holding[]): Holding[] {
  return holdings
    .map((holding) => ({ holding, worth: fiatValue(holding, holding.amount) ?? 0 }))
    .sort((a, b) => b.worth - a.worth)
    .map(({ holding }) => holding)
}

/** A holding that has not changed stays the same object, so that its row is not rendered again. */
function keepUnchanged(holdings: Holding[], earlier: Holding[] = []): Holding[] {
  const byKey = new Map(earlier.map((holding) => [tokenKey(holding), holding]))
  return holdings.map((holding) => {
    const before = byKey.get(tokenKey(holding))
    return before && compareStructural(before, holding) ? before : holding
  })
}

type Dependencies = Pick<
  Runtime,
  'chains' | 'connections' | 'dialog' | 'log' | 'settings' | 'storage' | 'signal'
> &
  ServerAccess

/** The active account's tokens: from the wallet if it lists them, or else the server. The chain fills in the rest. */
export class TokenBalances {
  /** For each network and server that has failed, the time before which it is not asked again. */
  readonly #retryTimes = observable.map<string, number>()
  readonly #cache: StoredCache<Balances>
  readonly #query: Query<Holder, Portfolio>
  /** The server, and a wallet, may each still hold the balances from before a transaction. */
  #changedAt = 0

  constructor(private readonly deps: Dependencies) {
    this.#cache = new StoredCache(deps.storage, 'balance', balancesSchema, CACHE_MS)
    makeObservable(this, { balances: computed })
    this.#query = new Query({
      signal: deps.signal,
      input: () => this.#holder(),
      fetch: (holder, signal) => this.#fetch(holder, signal),
    })
  }

  get state(): QueryState<Portfolio> {
    return this.#query.state
  }

  /** The server is not asked about the active network again before this time. */
  get retryAt(): number {
    const holder = this.#holder()
    return (holder && this.#retryTimes.get(sourceOf(holder))) ?? 0
  }

  get balances(): Balance[] | undefined {
    const network = this.#holder()?.network
    return network && this.state.value?.holdings.map((holding) => toBalance(network, holding))
  }

  details(namespace: Namespace): AccountDetails {
    return this.#holder()?.network.chainNamespace === namespace ? { tokenBalance: this.balances } : {}
  }

  refresh({ skipCache = false } = {}): Promise<void> {
    if (skipCache) {
      this.#cache.clear()
      this.#changedAt = Date.now()
    }
    return this.#query.refresh()
  }

  /** Fetches past the page's cache, and leaves what is on show there meanwhile. */
  renew(): Promise<void> {
    this.#cache.clear()
    return this.#query.renew()
  }

  #holder(): Holder | undefined {
    const chain = this.deps.connections.get()?.chain
    const owner = chain?.tokens && activeOwner(this.deps)
    return owner && { ...owner, listed: listedTokens(this.deps, chain, owner.network) }
  }

  async #fetch(holder: Holder, signal: AbortSignal): Promise<Portfolio> {
    const { network, address, listed } = holder
    const fromWallet = await this.#askWallet(holder)
    const found: Portfolio = fromWallet
      ? { holdings: fromWallet, coverage: 'complete' }
      : await this.#askServer(holder, signal)
    const wanted = [{ address: undefined }, ...listed]
    const isStale = !!fromWallet && Date.now() - this.#changedAt < CACHE_MS
    const known = new Map(
      found.holdings.slice(0, MAX_HOLDINGS).map((holding) => [tokenKey(holding), holding]),
    )
    const unread = [
      ...(isStale ? known.values() : []),
      ...wanted.filter((token) => !known.has(tokenKey(token))),
    ]
    const reads = await Promise.allSettled(
      unread.map((token) => readHolding(this.deps, network, address, token)),
    )
    for (const read of reads) if (read.status === 'fulfilled') known.set(tokenKey(read.value), read.value)
    const failure = reads.find((read) => read.status === 'rejected')
    if (failure && known.size === 0) {
      if (!signal.aborted) this.#holdOff(holder)
      throw failure.reason
    }
    if (failure) this.deps.log.write('warn', 'A token could not be read.', failure.reason)

    const held = [...known.values()].filter((holding) => holding.amount > 0n || !holding.address)
    const needsPrices =
      found.coverage !== 'unavailable' && (fromWallet || held.length > found.holdings.length)
    const holdings = needsPrices ? await withPrices(this.deps, network, held, signal) : held
    const coverage = failure && found.coverage === 'complete' ? 'partial' : found.coverage
    return { holdings: byWorth(keepUnchanged(holdings, this.state.value?.holdings)), coverage }
  }

  async #askWallet({ network, address }: Holder): Promise<Holding[] | undefined> {
    const { chain, session, connector } = this.deps.connections.get(network.chainNamespace) ?? {}
    // A request to a phone can bring its wallet to the front, or wait there ahead of the next real one.
    if (connector?.type === 'WALLET_CONNECT') return undefined
    return (await chain?.tokens?.())?.askWallet?.({ provider: session?.provider, address, network })
  }

  async #askServer(holder: Holder, signal: AbortSignal): Promise<Portfolio> {
    const { network, address, server } = holder
    if (server && Date.now() < (this.#retryTimes.get(sourceOf(holder)) ?? 0))
      return { holdings: [], coverage: 'unavailable' }
    const isStale = Date.now() - this.#changedAt < CACHE_MS
    const query = {
      currency: 'usd',
      chainId: network.caipNetworkId,
      forceUpdate: isStale ? tokenId(network, {}) : '',
    }
    try {
      if (!(await this.deps.capabilities.get('balances', network)))
        return { holdings: [], coverage: 'complete' }
      const path = `/v1/account/${encodeURIComponent(address)}/balance`
      const ask = (): Promise<Balances> => this.deps.api.get(path, balancesSchema, { query, signal })
      const key = `${query.chainId}:${address}@${server}`
      const { balances, isPartial } = await this.#cache.get(key, ask, signal)
      if (isPartial) this.#cache.clear()
      const holdings = await toHoldings(network, balances, signal)
      return { holdings, coverage: isPartial ? 'partial' : 'complete' }
    } catch (error) {
      if (signal.aborted) throw error
      this.deps.log.write('warn', 'Token balances are unavailable.', error)
      this.#holdOff(holder)
      return { holdings: [], coverage: 'unavailable' }
    }
  }

  /** Tries again by itself as soon as it may, if the failure is then still on show. */
  #holdOff(holder: Holder): void {
    const { dialog, signal } = this.deps
    const source = sourceOf(holder)
    if (Date.now() < (this.#retryTimes.get(source) ?? 0)) return
    const time = Date.now() + RETRY_AFTER_FAILURE_MS
    runInAction(() => this.#retryTimes.set(source, time))
    const retry = (): void => {
      if (this.#retryTimes.get(source) !== time) return
      const isOnShow = this.retryAt === time && dialog.isOpen && !globalThis.document?.hidden
      runInAction(() => this.#retryTimes.delete(source))
      if (isOnShow) void this.renew()
    }
    pause(RETRY_AFTER_FAILURE_MS, signal).then(retry, () => undefined)
  }
}

export function tokenBalances(runtime: Runtime): TokenBalances {
  const balances = new TokenBalances(runtime.with({ api, capabilities }))
  const changes = runtime.use(balanceChanges)
  // The first use may be in a render, where nothing that others observe may change.
  queueMicrotask(() => {
    runtime.accounts.addSource((namespace) => balances.details(namespace))
    changes.includeTokens()
  })
  keepFresh(
    runtime,
    (isDue) => void (runtime.dialog.isOpen && (isDue ? balances.renew() : balances.refresh())),
  )
  changes.subscribe(() => balances.refresh({ skipCache: true }), runtime.signal)
  return balances
}
