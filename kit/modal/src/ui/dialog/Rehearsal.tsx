import { type ReactNode, useLayoutEffect, useRef, useState } from 'react'
import { Card } from './Card.tsx'

const UNSEEN = { position: 'fixed', inset: 0, visibility: 'hidden' } as const

/**
 * Lays out the first view unseen, and removes it in the same task. A first render is slow because code is compiled
 * and fonts are found as they are first used. Whatever in that view contacts anybody waits for the dialog to open.
 */
export function Rehearsal(): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  const [height, setHeight] = useState<number>()
  useLayoutEffect(() => setHeight(element.current?.scrollHeight ?? 0), [])
  return (
    height === undefined && (
      <div ref={element} style={UNSEEN}>
        <Card />
      </div>
    )
  )
}
