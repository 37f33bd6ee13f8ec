import { ChevronDown, Search, SearchX } from 'lucide'
import { observer } from 'mobx-react-lite'
import { type ReactNode, useDeferredValue, useState } from 'react'
import { type Token, tokenKey } from '../../tokens/token.ts'
import { useStyles, useText } from '../context.ts'
import { Button } from '../primitives/Button.tsx'
import { Field } from '../primitives/Field.tsx'
import { Icon } from '../primitives/Icon.tsx'
import { Status } from '../primitives/Status.tsx'
import { Windowed } from '../primitives/Windowed.tsx'
import { messages } from './messages.ts'
import { TokenLogo, TokenRow } from './TokenRow.tsx'
import styles from './tokens.css?inline'

interface TokenPickerProps<T> {
  tokens: readonly T[]
  selected?: Token | undefined
  onPick(token: T): void
  /** For looking up a token that is not in the list. */
  onSearch?(text: string): void
}

function matching<T extends Token>(tokens: readonly T[], search: string): T[] {
  const wanted = search.normalize('NFKC').trim().toLowerCase()
  return tokens.filter(
    ({ name, symbol, address }) =>
      `${symbol}\n${name}`.toLowerCase().includes(wanted) || address?.toLowerCase() === wanted,
  )
}

/** Apart from the field, so that a key shows in that before any row is rendered. */
const Matches = observer(function Matches<T extends Token>({
  tokens,
  selected,
  onPick,
  search,
}: TokenPickerProps<T> & { search: string }): ReactNode {
  const t = useText(messages)
  const found = matching(tokens, search)
  if (found.length === 0) return <Status icon={SearchX} title={t('token.noMatch')} />
  return (
    <Windowed items={found}>
      {(some) => (
        <div className="list">
          {some.map((token) => (
            <TokenRow
              key={tokenKey(token)}
              token={token}
              isSelected={!!selected && tokenKey(selected) === tokenKey(token)}
              onPick={onPick}
            />
          ))}
        </div>
      )}
    </Windowed>
  )
})

/** A searchable list, for the body of a `Screen`. */
export const TokenPicker = observer(function TokenPicker<T extends Token>({
  tokens,
  selected,
  onPick,
  onSearch,
}: TokenPickerProps<T>): ReactNode {
  const t = useText(messages)
  const [search, setSearch] = useState('')
  const change = (text: string): void => {
    setSearch(text)
    onSearch?.(text)
  }
  const wanted = useDeferredValue(search)
  return (
    <>
      <Field label={t('token.search')} icon={Search} type="search" value={search} onChange={change} />
      <Matches tokens={tokens} selected={selected} onPick={onPick} search={wanted} />
    </>
  )
})

interface TokenButtonProps {
  token: Token | undefined
  /** Read out before the symbol. "Select token" by default. */
  label?: string
  onClick(): void
}

/** The chosen token, as the button that leads to a picker. */
export const TokenButton = observer(function TokenButton({
  token,
  label,
  onClick,
}: TokenButtonProps): ReactNode {
  const t = useText(messages)
  useStyles(styles)
  const name = label ?? t('token.select')
  return (
    <span className="token-button">
      <Button
        size="small"
        look={token ? 'plain' : 'primary'}
        aria-label={token ? `${name}: ${token.symbol}` : label}
        onClick={onClick}
      >
        {token && <TokenLogo token={token} size={24} />}
        <bdi className="clip">{token?.symbol ?? t('token.select')}</bdi>
        <Icon of={ChevronDown} size={14} />
      </Button>
    </span>
  )
})
