import { pause } from '@wallet-modal/protocol/pause'
import type { WalletEntry } from '@wallet-modal/protocol/wallets/entry'
import { findWallets } from '@wallet-modal/protocol/wallets/search'
import type { IComputedValue } from 'mobx'
import {
  action,
  compareStructural,
  computed,
  computedStruct,
  makeObservable,
  observableRef,
  reaction,
  runInAction,
} from 'mobx'
import { Latest } from '../async/Latest.ts'
import type { ConnectorInfo } from '../connections/Connectors.ts'
import { isMobile } from '../dialog/device.ts'
import type { Directory, Found, Scope } from './Directory.ts'
import { installedAs, marksOf, suitsDevice, withoutRepeats } from './platforms.ts'

const PAGE_SIZE = 40
const MAX_SEARCH_RESULTS = 100
const SEARCH_DELAY_MS = 300

type Input = Scope & { search: string; badge_type: string | undefined }

export interface Listing {
  wallet: WalletEntry
  /** Set when the wallet is installed. */
  connector: ConnectorInfo | undefined
  marks: string[]
}

/** Comparing names is slow, so each page keeps its own listings, and a new page costs only its own. */
type ListedPage = Found & { listings: IComputedValue<Listing[]> }

/** The whole directory, a page at a time, or the results of a search. */
export class WalletPages {
  text = ''
  isCertifiedOnly = false
  pages: ListedPage[] = []
  status: 'loading' | 'ready' | 'failed' = 'loading'
  readonly #latest = new Latest()
  #loadedFor: Input | undefined

  constructor(
    private readonly directory: Directory,
    private readonly installed: () => ConnectorInfo[],
    private readonly onSearch: (search: string) => void,
  ) {
    makeObservable(this, {
      text: observableRef,
      isCertifiedOnly: observableRef,
      pages: observableRef,
      status: observableRef,
      input: computedStruct,
      listings: computed,
      setText: action,
      toggleCertified: action,
      restart: action,
      loadMore: action,
    })
  }

  get input(): Input {
    return {
      ...this.directory.scope,
      search: this.text.trim(),
      badge_type: this.isCertifiedOnly ? 'certified' : undefined,
    }
  }

  /** Installed wallets come first, and then the app's own and featured ones. */
  get listings(): Listing[] {
    const { search, badge_type } = this.input
    const custom = badge_type ? [] : this.directory.custom(search)
    const featured = search || badge_type ? [] : (this.directory.shortlist.state.value?.featured ?? [])
    // A view may ask before `restart` has dropped the pages of the last search, and they can be many.
    const isCurrent = compareStructural(this.#loadedFor, this.input)
    const listed = this.pages.flatMap(({ listings }) => (isCurrent ? [listings.get()] : []))
    const all = withoutRepeats(this.#list([...custom, ...featured]).concat(...listed), ({ marks }) => marks)
    const installed = all.filter(({ connector }) => connector)
    const unlisted = search && !badge_type && this.status !== 'loading' ? this.#unlisted(installed) : []
    return [...installed, ...unlisted, ...all.filter(({ connector }) => !connector)]
  }

  get hasMore(): boolean {
    const last = this.pages.at(-1)
    return !!last?.data.length && !this.input.search && this.pages.length * PAGE_SIZE < last.count
  }

  get isFallback(): boolean {
    return !!this.pages[0]?.isFallback
  }

  /** Follows the input until the returned function is called. */
  start(): () => void {
    const stop = reaction(
      () => this.input,
      () => this.restart(),
      { fireImmediately: this.status !== 'ready' || !compareStructural(this.#loadedFor, this.input) },
    )
    return () => {
      stop()
      this.#latest.cancel()
    }
  }

  setText(text: string): void {
    this.text = text
  }

  toggleCertified(): void {
    this.isCertifiedOnly = !this.isCertifiedOnly
  }

  restart(): void {
    this.pages = []
    this.loadMore()
  }

  loadMore(): void {
    const { input } = this
    const page = this.pages.length + 1
    const service = this.isFallback ? undefined : input.service
    this.status = 'loading'
    const find = async (signal: AbortSignal): Promise<Found> => {
      if (input.search) await pause(SEARCH_DELAY_MS)
      signal.throwIfAborted()
      if (input.search) this.onSearch(input.search)
      return this.directory.find(
        { ...input, service, page, entries: input.search ? MAX_SEARCH_RESULTS : PAGE_SIZE },
        signal,
      )
    }
    this.#latest.run(find).then(
      action((found: Found) => {
        this.pages = [...this.pages, { ...found, listings: computed(() => this.#list(found.data)) }]
        this.status = 'ready'
        this.#loadedFor = input
      }),
      (error: { code?: unknown }) => error.code === 'ABORTED' || runInAction(() => (this.status = 'failed')),
    )
  }

  /** Installed wallets that fit the search, and that the directory did not find. */
  #unlisted(found: Listing[]): Listing[] {
    const known = [
      ...found.map(({ wallet }) => wallet),
      ...(this.directory.shortlist.state.value?.excluded ?? []),
    ]
    return this.installed()
      .filter((connector) => !known.some((wallet) => installedAs(wallet, [connector])))
      .flatMap((connector) => {
        const { id, name, info, imageUrl } = connector
        const wallet = { id: `installed:${id}`, name, rdns: info?.rdns, image_url: imageUrl }
        const { count } = findWallets([wallet], { search: this.input.search, page: 1, entries: 1 })
        return count > 0 ? [{ wallet, connector, marks: marksOf(wallet) }] : []
      })
  }

  #list(wallets: WalletEntry[]): Listing[] {
    const installed = this.installed()
    return wallets
      .map((wallet) => ({
        wallet,
        connector: installedAs(wallet, installed),
        marks: marksOf(wallet),
      }))
      .filter(({ wallet, connector }) => connector ?? suitsDevice(wallet, isMobile()))
  }
}
