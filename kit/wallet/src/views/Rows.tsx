import type { ReactNode } from 'react'
import type { Action, Detail } from '../approvals/approval.ts'
import { useText } from './text.ts'

function Value({ of, label }: { of: Detail; label: string }): ReactNode {
  const t = useText()
  const { locale } = t
  switch (of.kind) {
    case 'address':
      // In full: an address that only begins and ends like a known one is cheap to make.
      return (
        <code dir="ltr" className="address">
          {of.address}
        </code>
      )
    case 'block':
      return (
        <pre dir="ltr" role="group" aria-label={label} tabIndex={0}>
          {of.text}
        </pre>
      )
    case 'text':
      return <bdi>{of.text}</bdi>
    case 'time':
      return new Date(of.seconds * 1000).toLocaleString(locale, { dateStyle: 'medium', timeStyle: 'short' })
    case 'phrase':
      return t(of.phrase.key, of.phrase.values)
  }
}

export function Rows({ rows }: { rows: Action['rows'] }): ReactNode {
  const t = useText()
  return (
    <dl className="rows small">
      {rows.map(([label, detail], index) => (
        <div key={index} data-kind={detail.kind} data-label={label}>
          <dt className="muted">{t(label)}</dt>
          <dd>
            <Value of={detail} label={t(label)} />
          </dd>
        </div>
      ))}
    </dl>
  )
}
