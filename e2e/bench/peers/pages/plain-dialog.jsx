import { useEffect, useState } from 'react'
import { render, Status } from './page.jsx'

const loadList = () => import('./plainList.jsx')

function Page() {
  const [list, setList] = useState()
  const [address, setAddress] = useState()
  useEffect(() => void requestIdleCallback(loadList), [])
  return (
    <>
      <button onClick={() => loadList().then(setList)}>Connect Wallet</button>
      {list && !address && <list.PlainList onConnect={setAddress} />}
      <Status address={address} />
    </>
  )
}

render(<Page />)
