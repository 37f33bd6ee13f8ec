import { useLayoutEffect, useRef, useState } from 'react'

function announcedWallets() {
  const wallets = []
  addEventListener('eip6963:announceProvider', ({ detail }) => wallets.push(detail))
  dispatchEvent(new Event('eip6963:requestProvider'))
  return wallets
}

/** The least that a wallet list can be: a native dialog with a button for each wallet, and no styles. */
export function PlainList({ onChoose }) {
  const dialog = useRef()
  const [wallets] = useState(announcedWallets)
  useLayoutEffect(() => dialog.current.showModal(), [])
  return (
    <dialog ref={dialog}>
      {wallets.map((wallet) => (
        <button key={wallet.info.uuid} onClick={() => onChoose(wallet)}>
          {wallet.info.name}
        </button>
      ))}
    </dialog>
  )
}
