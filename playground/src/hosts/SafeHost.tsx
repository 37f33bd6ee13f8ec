import { observer } from 'mobx-react-lite'
import { type ReactNode, useEffect, useRef, useState } from 'react'
import type { PageDevnet } from 'wallet-modal-devnet/wallet'
import { framedUrl } from '../scenarios/hosts.ts'
import { Button } from '../widgets/Button.tsx'
import { HostPage } from './HostPage.tsx'
import { SafeInterface } from './SafeInterface.ts'

const NOTICE = 'Safe’s real SDK and contracts run on Devnet, but this bar is not Safe’s. You are both owners.'

const Step = observer(function Step({ safe }: { safe: SafeInterface }): ReactNode {
  const [[prompt], [nonce]] = [safe.prompts, safe.waiting]
  if (prompt)
    return (
      <>
        <p>The app asks to {prompt.what}.</p>
        <Button onClick={() => prompt.answer(false)}>Reject</Button>
        <Button isPrimary onClick={() => prompt.answer(true)}>
          Sign as the first owner
        </Button>
      </>
    )
  if (nonce === undefined) return <p className="muted">No proposal is waiting.</p>
  const behind = safe.waiting.length - 1
  return (
    <>
      <p>
        Proposal {nonce} has 1 of 2 signatures{behind > 0 && `, with ${behind} behind it`}.
      </p>
      <Button disabled={safe.isBusy} onClick={() => void safe.decide('cancel')}>
        Cancel it
      </Button>
      <Button isPrimary disabled={safe.isBusy} onClick={() => void safe.decide('execute')}>
        Sign and execute
      </Button>
    </>
  )
})

export default observer(function SafeHost({ devnet }: { devnet: PageDevnet }): ReactNode {
  const [safe] = useState(() => new SafeInterface(devnet))
  const frame = useRef<HTMLIFrameElement>(null)
  useEffect(() => {
    const hear = ({ source, origin, data }: MessageEvent): void => {
      const app = frame.current?.contentWindow
      if (app && source === app && origin === location.origin && data?.method) void safe.hear(app, data)
    }
    window.addEventListener('message', hear)
    return () => window.removeEventListener('message', hear)
  }, [safe])
  return (
    <HostPage title="A stand-in for Safe" notice={NOTICE} frame={{ ref: frame, src: framedUrl('safe') }}>
      <div className="toolbar" role="status">
        <Step safe={safe} />
      </div>
      <p className="warning" role="alert">
        {safe.problem}
      </p>
    </HostPage>
  )
})
