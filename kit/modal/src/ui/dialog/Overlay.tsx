import { observer } from 'mobx-react-lite'
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react'
import { useRuntime } from '../context.ts'
import { Card } from './Card.tsx'
import { focusedElement, isInPrompt, keepTabWithin } from './focus.ts'
import { TITLE_ID } from './Screen.tsx'
import { lockScroll } from './scrollLock.ts'

const EXIT_MS = 150

/** Shows the dialog in the top layer or below it, without unmounting anything or moving the focus. */
function present(element: HTMLDialogElement, isModal: boolean): void {
  const focused = focusedElement()
  // It stays drawn while it is closed for this moment, or its entrance would play again.
  element.dataset.presented = ''
  element.close?.()
  // In jsdom a dialog has no methods.
  if (!element.show) element.open = true
  else if (isModal) element.showModal()
  else element.show()
  const target =
    focused && element.contains(focused) ? focused : element.querySelector<HTMLElement>('.screen')
  target?.focus({ preventScroll: true })
}

/** The native dialog, while it is open. */
const OpenDialog = observer(function OpenDialog({ isLeaving }: { isLeaving: boolean }): ReactNode {
  const { dialog, wallet, settings } = useRuntime()
  const element = useRef<HTMLDialogElement>(null)
  const [opener] = useState(focusedElement)
  // A modal dialog makes the page inert, and some wallets draw their prompt in the page.
  const isWaiting = wallet.prompts > 0
  // A preview blocks only the box that it is in, and leaves the page its scrolling and its keys.
  const isPreview =
    settings.current.disableAppend && !!dialog.container?.closest('[data-wallet-modal-preview]')

  useLayoutEffect(() => {
    const native = element.current as HTMLDialogElement
    if (isLeaving) return
    const unlock = isPreview ? undefined : lockScroll()
    return () => {
      unlock?.()
      native.close?.()
      // A view that appears while it fades out must not take the focus back.
      native.inert = true
      opener?.focus({ preventScroll: true })
    }
  }, [isLeaving, isPreview, opener])

  useLayoutEffect(() => {
    if (isLeaving) return
    const native = element.current as HTMLDialogElement
    // Under a modal dialog of the page's own, leaving the top layer would make this one inert.
    const isModal = !isPreview && (!isWaiting || document.querySelector('dialog:modal') !== null)
    const isFirst = !native.open
    present(native, isModal)
    if (isFirst) native.querySelector<HTMLElement>('[data-autofocus]')?.focus({ preventScroll: true })

    // On the window and capturing, to come before the page's own dialogs, which close on Escape too.
    const onKey = (event: KeyboardEvent): void => {
      if (event.isComposing || (isPreview && !event.composedPath().includes(native))) return
      if (event.key === 'Tab' && !isPreview) keepTabWithin(native, event)
      if (event.key !== 'Escape') return
      // A wallet's prompt in the page may have its own use for the key.
      if (!isModal && isInPrompt(native))
        return void setTimeout(() => event.defaultPrevented || dialog.dismiss())
      event.preventDefault()
      event.stopImmediatePropagation()
      dialog.dismiss()
    }
    window.addEventListener('keydown', onKey, true)
    return () => window.removeEventListener('keydown', onKey, true)
  }, [isLeaving, isPreview, isWaiting, dialog])

  return (
    <dialog
      ref={element}
      className="overlay"
      part="overlay"
      aria-labelledby={TITLE_ID}
      data-leaving={isLeaving || undefined}
      aria-hidden={isLeaving || undefined}
      onCancel={(event) => {
        event.preventDefault()
        dialog.dismiss()
      }}
      // Android's back gesture can close a dialog without a `cancel` that may be refused.
      onClose={({ currentTarget }) => {
        if (currentTarget.open || isLeaving) return
        dialog.close()
        // Sign-in may have kept it open.
        if (dialog.isOpen) present(currentTarget, !isWaiting && !isPreview)
      }}
    >
      <div className="backdrop" onClick={() => dialog.dismiss()} />
      <Card />
    </dialog>
  )
})

/** Keeps the card rendered for the moment that it takes to fade out. */
export const Overlay = observer(function Overlay(): ReactNode {
  const { isOpen } = useRuntime().dialog
  const [shown, setShown] = useState({ isOpen, isLeaving: false, opening: 0 })
  if (shown.isOpen !== isOpen)
    setShown({ isOpen, isLeaving: !isOpen, opening: shown.opening + Number(isOpen) })
  useEffect(() => {
    if (!shown.isLeaving) return
    const timer = setTimeout(() => setShown({ ...shown, isLeaving: false }), EXIT_MS)
    return () => clearTimeout(timer)
  }, [shown])
  return (shown.isOpen || shown.isLeaving) && <OpenDialog key={shown.opening} isLeaving={shown.isLeaving} />
})
