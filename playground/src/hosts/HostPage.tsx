import { LogOut } from 'lucide'
import type { PropsWithChildren, ReactNode, Ref } from 'react'
import { moveTo } from '../scenarios/hosts.ts'
import { Button } from '../widgets/Button.tsx'

type HostPageProps = PropsWithChildren<{
  title: string
  /** What is real here, and what is not. */
  notice: string
  /** Why the frame is still empty. */
  instead?: string
  frame: { ref: Ref<HTMLIFrameElement>; src?: string }
}>

/** A bar that says what it stands in for, with the host's own controls, above the playground in a frame. */
export function HostPage({ title, notice, instead, frame, children }: HostPageProps): ReactNode {
  return (
    <div className="host">
      <header className="host-bar">
        <div>
          <h1>{title}</h1>
          <p className="hint">{notice}</p>
        </div>
        {children}
        <Button icon={LogOut} onClick={() => moveTo('tab')}>
          Leave
        </Button>
      </header>
      {instead && (
        <p className="host-wait muted" role="status">
          {instead}
        </p>
      )}
      <iframe title="The playground" allow="clipboard-read; clipboard-write" {...frame} />
    </div>
  )
}
