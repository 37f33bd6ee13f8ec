import { autorun } from 'mobx'
import { observer } from 'mobx-react-lite'
import { type ReactNode, useState } from 'react'
import { createRoot } from 'react-dom/client'
import type { MountedViews } from '../../dialog/Dialog.ts'
import { mayPrefetch } from '../../dialog/prefetch.ts'
import { RUNTIME, type WalletModal } from '../../runtime/Modal.ts'
import { shownTheme } from '../../settings/shownTheme.ts'
import { StylesContext, useRuntime, ViewsContext } from '../context.ts'
import { viewLanguage } from '../locales/viewLanguage.ts'
import { ModalContext } from '../ModalContext.ts'
import { adoptStyles, applyThemeVariables } from '../theme/apply.ts'
import { Card } from './Card.tsx'
import { Overlay } from './Overlay.tsx'
import { Rehearsal } from './Rehearsal.tsx'
import { TITLE_ID } from './Screen.tsx'
import { PageToast } from './Toast.tsx'
import { type Catalog, ViewRegistry } from './ViewRegistry.ts'
import primitives from '../primitives/primitives.css?inline'
import tokens from '../theme/tokens.css?inline'
import dialogStyles from './dialog.css?inline'

/** The page's own dialogs take these for a click outside, an escape from their focus trap, or scrolling to prevent. */
const CONTAINED_EVENTS = [
  'pointerdown',
  'mousedown',
  'touchstart',
  'touchmove',
  'click',
  'wheel',
  'focusin',
  'focusout',
  'keydown',
]

const Shell = observer(function Shell(): ReactNode {
  const { settings, text, dialog } = useRuntime()
  const { themeMode, enableEmbedded, disableAppend } = settings.current
  const [isAhead, setAhead] = useState(true)
  if (isAhead && dialog.status !== 'closed') setAhead(false)
  if ((enableEmbedded || disableAppend) && !dialog.container) return null
  return (
    <div
      className="theme"
      data-theme={shownTheme(themeMode)}
      lang={text.translation.language}
      dir={text.translation.direction}
    >
      {enableEmbedded ? (
        dialog.isOpen && (
          <section className="embedded" aria-labelledby={TITLE_ID}>
            <Card />
          </section>
        )
      ) : (
        <>
          <Overlay key={String(disableAppend)} />
          <PageToast />
          {isAhead && <Rehearsal />}
        </>
      )}
    </div>
  )
})

/** Renders the views in a React root of their own, inside a shadow root that the page's CSS cannot reach. */
export async function mountViews(modal: WalletModal, catalog: Catalog): Promise<MountedViews> {
  const runtime = modal[RUNTIME]
  const { settings, dialog, log, signal } = runtime
  const host = document.createElement('wallet-modal')
  const shadow = host.attachShadow({ mode: 'open' })
  const adopted = new Set<string>()
  const adopt = (css: string): void => void (adopted.has(css) || (adopted.add(css), adoptStyles(shadow, css)))
  adopt(tokens + primitives + dialogStyles)
  for (const name of CONTAINED_EVENTS)
    host.addEventListener(name, (event) => settings.current.enableEmbedded || event.stopPropagation(), {
      passive: true,
    })

  autorun(
    () => {
      const { themeVariables } = settings.current
      applyThemeVariables(host, themeVariables)
      if (Object.keys(themeVariables)[0])
        import('../theme/checkTheme.ts').then(
          ({ checkTheme }) => checkTheme(themeVariables, log),
          () => undefined,
        )
    },
    { signal },
  )
  autorun(
    () => {
      const { enableEmbedded, disableAppend } = settings.current
      const parent = enableEmbedded || disableAppend ? dialog.container : document.body
      // A dialog library hides every other child of `body` from screen readers while its own dialog is open.
      if (dialog.isOpen) for (const name of ['aria-hidden', 'inert']) host.removeAttribute(name)
      if (!parent) host.remove()
      else if (host.parentNode !== parent) parent.append(host)
    },
    { signal },
  )

  const language = runtime.use(viewLanguage)
  const views = new ViewRegistry({
    catalog,
    log,
    loadText: language.needRest,
    mayPrefetch: () => mayPrefetch(settings),
  })
  const root = createRoot(shadow)
  root.render(
    <ModalContext.Provider value={modal}>
      <ViewsContext.Provider value={views}>
        <StylesContext.Provider value={adopt}>
          <Shell />
        </StylesContext.Provider>
      </ViewsContext.Provider>
    </ModalContext.Provider>,
  )
  signal.addEventListener(
    'abort',
    () => {
      host.remove()
      // `dispose` may be called while the page's own root is rendering.
      queueMicrotask(() => root.unmount())
    },
    { once: true },
  )
  await language.first
  return {
    has: (view) => views.has(view),
    loadText: language.needRest,
    prepare() {
      if (runtime.connections.returning.length > 0) views.prefetch('Account')
    },
  }
}
