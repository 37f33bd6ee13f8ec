import { type ReactNode, useEffect, useRef, useState } from 'react'
import { framedUrl } from '../scenarios/hosts.ts'
import { hostMiniApp } from './hostMiniApp.ts'
import { HostPage } from './HostPage.tsx'
import { testProvider } from './testProvider.ts'

const NOTICE =
  'Farcaster’s real SDK and host library run here, but this is not Farcaster. The client’s wallet is the test wallet.'

/** A client has unlocked its wallet before it shows an app. Without that, the app has to ask for the account. */
async function showApp(iframe: HTMLIFrameElement): Promise<void> {
  const provider = testProvider()
  await provider.request({ method: 'eth_requestAccounts' }).catch(() => undefined)
  hostMiniApp(iframe, framedUrl('farcaster'), provider)
}

export default function FarcasterHost(): ReactNode {
  const frame = useRef<HTMLIFrameElement>(null)
  const [step, setStep] = useState('Approve the prompt, to give the client its account.')
  useEffect(() => {
    showApp(frame.current as HTMLIFrameElement).then(
      () => setStep(''),
      (error: Error) => setStep(error.message),
    )
  }, [])
  return (
    <HostPage
      title="A stand-in for a Farcaster client"
      notice={NOTICE}
      instead={step}
      frame={{ ref: frame }}
    />
  )
}
