import { useLayoutEffect, useRef, useState } from 'react'

function announcedWallets() {
  const wallets = []
  addEventListener('eip6963:announceProvider', ({ detail }) => wallets.push(detail))
  dispatchEvent(new Event('eip6963:requestProvider'))
  return wallets
}

/** The least that a wallet list can be: a native dialog with a button for each wallet, and no styles. */
export function PlainList({ onConnect }) {
  const dialog = useRef()
  const [wallets] = useState(announcedWallets)
  useLayoutEffect(() => dialog.current.showModal(), [])
  const connect = async (provider) =>
    onConnect((await provider.request({ method: 'eth_requestAccounts' }))[0])
  return (
    <dialog ref={dialog}>
      {wallets.map(({ info, provider }) => (
        <button key={info.uuid} onClick={() => connect(provider)}>
          {info.name}
        </button>
      ))}
    </dialog>
  )
}
