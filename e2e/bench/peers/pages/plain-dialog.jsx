import { useEffect, useState } from 'react'
import { render, Status } from './page.jsx'

const loadList = () => import('./plainList.jsx')

function Page() {
  const [list, setList] = useState()
  const [address, setAddress] = useState()
  useEffect(() => void requestIdleCallback(loadList), [])
  const connect = async ({ provider }) =>
    setAddress((await provider.request({ method: 'eth_requestAccounts' }))[0])
  return (
    <>
      <button onClick={() => loadList().then(setList)}>Connect Wallet</button>
      {list && !address && <list.PlainList onChoose={connect} />}
      <Status address={address} />
    </>
  )
}

render(<Page />)
