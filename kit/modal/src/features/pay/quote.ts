import type { Api, Holding, Runtime, ServerCapabilities, Token, TransferPlan } from 'wallet-modal/plugin'
import {
  amountToSend,
  cleanToken,
  listedTokens,
  nativeToken,
  pricesSchema,
  readHolding,
  tokenAddressIn,
  tokenId,
  tokenKey,
  transfersOn,
} from 'wallet-modal/plugin'
import type { Order } from './order.ts'

export type QuoteDependencies = Pick<Runtime, 'chains' | 'connections' | 'settings' | 'log'> & {
  api: Api
  capabilities: ServerCapabilities
}

/** What the order is in, and what pays its fee. */
export interface Assets {
  token: Token
  coin: Token
  /** Anyone can name a token USDC, so one that the app does not list shows its address. */
  isListed: boolean
}

/** What it takes for one account to pay the order now. */
export interface Quote {
  from: string
  plan: TransferPlan
  /** What leaves the account. It is more than the order's amount where the token keeps a fee. */
  amount: bigint
  balance: bigint
  coinBalance: bigint
  /** The coin that the account must have for the network. None where somebody else may pay that. */
  costs: bigint
}

/** The chain alone says how many decimals a token has. No wallet is needed, so the recipient stands in as its holder. */
export async function readAssets(deps: QuoteDependencies, order: Order): Promise<Assets> {
  const { network, to, token: address } = order
  const chain = await deps.chains.load(network.chainNamespace)
  const listed = listedTokens(deps, chain, network).find((one) => tokenKey(one) === tokenKey({ address }))
  const coin = nativeToken(network)
  const token: Token = address ? await readHolding(deps, network, to, { ...listed, address }) : coin
  return { token, coin, isListed: !address || !!listed }
}

/** Adds the server's prices and logos, and its name for a mint that has none on chain. */
export async function withMarket(
  deps: QuoteDependencies,
  { network }: Order,
  assets: Assets,
): Promise<Assets> {
  if (!(await deps.capabilities.get('prices', network))) return assets
  const addresses = [...new Set([assets.token, assets.coin].map((token) => tokenId(network, token)))]
  const body = { projectId: deps.settings.current.projectId, currency: 'usd', addresses }
  const { fungibles } = await deps.api.post('/v1/fungible/price', pricesSchema, body)
  const enrich = (token: Token): Token => {
    const known = fungibles.find(
      ({ address }) => tokenKey({ address: tokenAddressIn(network, address) }) === tokenKey(token),
    )
    if (!known) return token
    const { name, symbol } = token.symbol.endsWith('…') ? known : token
    const iconUrl = token.iconUrl ?? known.iconUrl ?? undefined
    return cleanToken({ ...token, name, symbol, iconUrl, price: known.price ?? undefined })
  }
  return { ...assets, token: enrich(assets.token), coin: enrich(assets.coin) }
}

export async function readQuote(deps: QuoteDependencies, order: Order, from: string): Promise<Quote> {
  const { network, to, token, tag } = order
  const connection = deps.connections.get(network.chainNamespace)
  const isSmartAccount = connection?.account?.type === 'smartAccount'
  // A wallet estimates for the network that it is on.
  const session =
    isSmartAccount && connection.caipNetworkId === network.caipNetworkId ? connection.session : undefined
  const read = (address: string | undefined): Promise<Holding> =>
    readHolding(deps, network, from, { address })
  const transfers = await transfersOn(deps, network)
  const [planned, coin, held] = await Promise.all([
    transfers.plan({ network, from, to, token, tag }, session?.estimateFee?.bind(session)),
    read(undefined),
    token ? read(token) : undefined,
  ])
  const plan = isSmartAccount && !session?.estimateFee ? { ...planned, isFeeInWallet: true } : planned
  const balance = plan.balance ?? (held ?? coin).amount
  const arriving = async (sent: bigint): Promise<bigint | undefined> =>
    plan.arriving?.(sent) ??
    (await (await deps.chains.load(network.chainNamespace)).payments?.())?.arriving?.(order, from, sent)
  return {
    from,
    plan,
    amount: token && balance >= order.amount ? await amountToSend(order.amount, arriving) : order.amount,
    balance,
    coinBalance: coin.amount,
    costs: plan.isSponsored || plan.isFeeInWallet ? 0n : plan.fee + plan.deposit,
  }
}

/** What is left of the coin after the payment. */
export function coinLeft({ token }: Order, { coinBalance, costs, amount }: Quote): bigint {
  return coinBalance - costs - (token ? 0n : amount)
}

export function obstacleTo(order: Order, quote: Quote): 'recipient' | 'self' | 'balance' | 'fee' | undefined {
  const { plan, from, amount, balance } = quote
  // A keyless address can be a vault that someone controls.
  if (plan.recipientKind && plan.recipientKind !== 'keyless') return 'recipient'
  if (from === order.to) return 'self'
  const left = coinLeft(order, quote)
  const lacksCoin = left < 0n || (left > 0n && left < plan.minimumLeft)
  if (balance < amount) return 'balance'
  return lacksCoin ? 'fee' : undefined
}
