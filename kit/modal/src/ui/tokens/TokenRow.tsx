import { formatBalance, formatUnits } from '@wallet-modal/protocol/amounts/units'
import { cleanText } from '@wallet-modal/protocol/text/display'
import { observer } from 'mobx-react-lite'
import type { ReactNode } from 'react'
import { formatFiat } from '../../amounts/formatAmount.ts'
import type { Runtime } from '../../runtime/Runtime.ts'
import { serviceUrl } from '../../settings/serviceUrl.ts'
import { fiatValue, type Token, tokenKey } from '../../tokens/token.ts'
import { useRuntime, useStyles } from '../context.ts'
import { networkLogo } from '../logos/networks.ts'
import { Logo } from '../primitives/Logo.tsx'
import { Row } from '../primitives/Row.tsx'
import { useAccountPart } from '../useAccountPart.ts'
import styles from './tokens.css?inline'

interface TokenLogoProps {
  token: Token
  size?: number | undefined
}

/** The service has images by symbol, and anyone can call a token USDC. So only the coin and the app's own tokens get one. */
function imageBySymbol({ connections, settings }: Runtime, token: Token): string | undefined {
  const base = serviceUrl(settings.current, 'wallets')
  const listed = settings.current.tokens[connections.network()?.caipNetworkId ?? ''] ?? []
  const isKnown = !token.address || listed.some((own) => tokenKey(own) === tokenKey(token))
  return base && isKnown
    ? `${base}/public/getTokenImage/${encodeURIComponent(cleanText(token.symbol))}`
    : undefined
}

/** A native coin with no image of its own takes the one in the account's balances, and at last the network's. */
const CoinLogo = observer(function CoinLogo({ token, size }: TokenLogoProps): ReactNode {
  const runtime = useRuntime()
  const network = runtime.connections.network()
  const coinIcon = useAccountPart(
    ({ tokenBalance }) =>
      tokenBalance?.find(({ address, symbol }) => !address && symbol === token.symbol)?.iconUrl,
  )
  const src = token.iconUrl || coinIcon || imageBySymbol(runtime, token)
  const fallbackSrc = network && networkLogo(runtime, network)
  return <Logo src={src} fallbackSrc={fallbackSrc} name={token.symbol} tone="accent" size={size} round />
})

/** A token's image, or else its symbol's first letter. A native coin falls back to its network's logo. */
export const TokenLogo = observer(function TokenLogo({ token, size }: TokenLogoProps): ReactNode {
  const runtime = useRuntime()
  if (!token.address) return <CoinLogo token={token} size={size} />
  const src = token.iconUrl || imageBySymbol(runtime, token)
  return <Logo src={src} name={token.symbol} tone="accent" size={size} round />
})

interface TokenRowProps<T> {
  /** With an `amount`, the row shows that balance and its value. */
  token: T & { amount?: bigint | undefined }
  isSelected?: boolean
  /** With the same function each time, a row renders only when its token changes. */
  onPick?: ((token: T) => void) | undefined
}

export const TokenRow = observer(function TokenRow<T extends Token>({
  token,
  isSelected,
  onPick,
}: TokenRowProps<T>): ReactNode {
  const { locale } = useRuntime().text
  useStyles(styles)
  const { amount, symbol, decimals } = token
  const value = amount === undefined ? undefined : fiatValue(token, amount)
  const quantity =
    amount === undefined ? '' : `${formatBalance(formatUnits(amount, decimals), locale, decimals)} `
  return (
    <Row
      start={<TokenLogo token={token} />}
      label={token.name}
      detail={<bdi dir="ltr">{quantity + symbol}</bdi>}
      end={value !== undefined && <bdi className="figure">{formatFiat(value, locale)}</bdi>}
      aria-current={isSelected}
      onClick={onPick && (() => onPick(token))}
    />
  )
})
