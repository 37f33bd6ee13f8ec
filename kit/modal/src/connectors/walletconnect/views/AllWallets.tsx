import { BadgeCheck, QrCode, Search, SearchX } from 'lucide'
import { observer } from 'mobx-react-lite'
import { memo, type ReactNode, useDeferredValue, useCallback, useEffect, useRef, useState } from 'react'
import { isMobile } from '../../../dialog/device.ts'
import type { Route } from '../../../dialog/Router.ts'
import { directory } from '../../../directory/Directory.ts'
import { WalletPages } from '../../../directory/WalletPages.ts'
import { canPair } from '../../../discovery/remoteWallet.ts'
import type { Runtime } from '../../../runtime/Runtime.ts'
import { useRuntime, useStyles, useText } from '../../../ui/context.ts'
import { Screen } from '../../../ui/dialog/Screen.tsx'
import { TryAgain } from '../../../ui/dialog/TryAgain.tsx'
import { Button, IconButton } from '../../../ui/primitives/Button.tsx'
import { Field } from '../../../ui/primitives/Field.tsx'
import { Note } from '../../../ui/primitives/Note.tsx'
import { Status } from '../../../ui/primitives/Status.tsx'
import { Windowed } from '../../../ui/primitives/Windowed.tsx'
import { awaitsAgreement, LegalCheckbox } from '../../../ui/views/connect/Legal.tsx'
import { installedWallets } from '../../../ui/views/connect/selectWallet.ts'
import { dialogPairing } from '../DialogPairing.ts'
import { messages } from './messages.ts'
import { TilePlaceholder, WalletTile } from './WalletTile.tsx'
import styles from './pairing.css?inline'

const PLACEHOLDERS = 12
const DRAWN_TILES = 60
const MAX_SEARCH_LENGTH = 100

const pagesByRoute = (): WeakMap<Route, WalletPages> => new WeakMap()

/** The search and its results last as long as the view is in the history, so Back finds them as they were. */
function pagesOf(runtime: Runtime): WalletPages {
  const [kept, route] = [runtime.use(pagesByRoute), runtime.dialog.router.current]
  const pages =
    kept.get(route) ??
    new WalletPages(
      runtime.use(directory),
      () => installedWallets(runtime),
      (search) => runtime.events.track('SEARCH_WALLET', { search }),
    )
  kept.set(route, pages)
  return pages
}

/** Loads the next page as it scrolls into sight, or when pressed. */
function More({ label, onLoad }: { label: string; onLoad(): void }): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  const load = useCallback(() => {
    // The button goes while the page loads, so a keyboard waits on the last wallet.
    if (element.current?.matches(':focus-within'))
      element.current.parentElement?.querySelector<HTMLElement>('li:last-child > button')?.focus()
    onLoad()
  }, [onLoad])
  useEffect(() => {
    // jsdom has none.
    if (!window.IntersectionObserver) return
    // A busy page reports several changes at once, and the last one holds.
    const sight = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && load())
    sight.observe(element.current as HTMLDivElement)
    return () => sight.disconnect()
  }, [load])
  return (
    <div ref={element} className="list">
      <Button onClick={load}>{label}</Button>
    </div>
  )
}

type Found = Pick<WalletPages, 'listings' | 'status'> & { search: string }

const Tiles = memo(function Tiles({ listings, status, search }: Found): ReactNode {
  const placeholders = status === 'loading' ? [...Array(PLACEHOLDERS).keys()] : []
  return (
    <Windowed items={[...listings, ...placeholders]} size={DRAWN_TILES} selector="li" listKey={search}>
      {(some, from) => (
        <ul className="wallet-grid">
          {some.map((tile, index) =>
            typeof tile === 'number' ? (
              <TilePlaceholder key={`placeholder ${tile}`} />
            ) : (
              <li key={tile.wallet.id} aria-posinset={from + index + 1} aria-setsize={listings.length}>
                <WalletTile wallet={tile.wallet} connector={tile.connector} />
              </li>
            ),
          )}
        </ul>
      )}
    </Windowed>
  )
})

const Results = observer(function Results({ pages }: { pages: WalletPages }): ReactNode {
  const t = useText(messages)
  // The tiles are rendered in slices, after the key or the page that changed them, and count as loading until then.
  const [listings, status] = [useDeferredValue(pages.listings), useDeferredValue(pages.status)]
  const search = useDeferredValue(pages.input.search)
  const isBusy = status === 'loading' || status !== pages.status || listings !== pages.listings
  const retry = (onRetry: () => void): ReactNode => <TryAgain look="quiet" size="small" onRetry={onRetry} />
  return (
    <div className="list wallet-results" aria-busy={isBusy}>
      {pages.isFallback && <Note action={retry(() => pages.restart())}>{t('wallets.fallback')}</Note>}
      <Tiles listings={listings} status={status} search={search} />
      {status === 'failed' && (
        <Note tone="danger" action={retry(() => pages.loadMore())}>
          {t('wallets.failed')}
        </Note>
      )}
      {status === 'ready' && pages.hasMore && (
        <More label={t('wallets.more')} onLoad={() => isBusy || pages.loadMore()} />
      )}
      {status === 'ready' && listings.length === 0 && (
        <Status icon={SearchX} title={t('wallets.none')}>
          {t('wallets.none.text')}
        </Status>
      )}
      <p className="unseen" role="status">
        {!isBusy &&
          status === 'ready' &&
          pages.input.search &&
          listings.length > 0 &&
          t('wallets.found', { count: listings.length })}
      </p>
    </div>
  )
})

export const AllWallets = observer(function AllWallets(): ReactNode {
  const runtime = useRuntime()
  const { dialog } = runtime
  const t = useText(messages)
  useStyles(styles)
  const [pages] = useState(() => pagesOf(runtime))
  useEffect(() => pages.start(), [pages])

  // On a phone, the link must be ready before the tap that opens a wallet.
  const isAgreed = !awaitsAgreement(runtime)
  const pairsAhead = isMobile() && canPair(runtime) && isAgreed
  useEffect(() => {
    if (pairsAhead) runtime.use(dialogPairing).prepare()
  }, [runtime, pairsAhead])

  const hasBadges =
    pages.isCertifiedOnly || pages.listings.some(({ wallet }) => wallet.badge_type === 'certified')
  const tools = (
    <div className="inline">
      {hasBadges && (
        <IconButton
          icon={BadgeCheck}
          label={t('wallets.certifiedOnly')}
          aria-pressed={pages.isCertifiedOnly}
          onClick={() => pages.toggleCertified()}
        />
      )}
      <IconButton
        icon={QrCode}
        label={t('wallets.qr')}
        disabled={!isAgreed}
        onClick={() => dialog.router.push('ConnectingWalletConnect')}
      />
    </div>
  )
  return (
    <Screen title={t('wallets.title')}>
      {dialog.router.history.length === 1 && <LegalCheckbox />}
      <div className="wallet-search">
        <Field
          label={t('wallets.search')}
          icon={Search}
          value={pages.text}
          onChange={(text) => pages.setText(text)}
          maxLength={MAX_SEARCH_LENGTH}
          enterKeyHint="search"
          data-autofocus={isMobile() ? undefined : true}
          end={tools}
        />
      </div>
      <Results pages={pages} />
    </Screen>
  )
})
