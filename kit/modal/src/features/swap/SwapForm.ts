import { DEFAULT_SLIPPAGE, MAX_SLIPPAGE } from '@wallet-modal/protocol/swap/api'
import { action, makeObservable, observableRef, reaction } from 'mobx'
import type { AmountReading, BalanceChanges, Holding, Network, Runtime, Token } from 'wallet-modal/plugin'
import {
  api,
  balanceChanges,
  capabilities,
  nativeToken,
  Query,
  readAmount,
  readHolding,
  toAmountText,
  tokenKey,
  transfersOn,
  withPrices,
} from 'wallet-modal/plugin'
import { type Offer, type Order, type Quote, toOffer } from './offer.ts'
import { type SwapServer, swapServer } from './SwapServer.ts'

const DEBOUNCE_MS = 500
/** What Max leaves of the native coin: about twice a swap through two pools. */
const RESERVED_GAS = 600_000n
const MAX_COMMON_DECIMALS = 18

export type Side = 'from' | 'to'

interface Pair {
  network: Network
  account: string
  from: Token | undefined
  to: Token | undefined
}

/** The pair as the chain has it, with prices. The chain's decimals are the ones that count. */
interface Funds {
  from: Holding | undefined
  to: Holding | undefined
  coin: Holding
  gasPrice: bigint
  /** An owner pays a Safe's gas. */
  hasOwners: boolean
}

type Dependencies = Pick<Runtime, 'chains' | 'connections' | 'text' | 'signal'> & {
  server: SwapServer
  changes: BalanceChanges
  addPrices(this: void, network: Network, holdings: Holding[], signal: AbortSignal): Promise<Holding[]>
}

/** Two tokens and an amount, and the quote for them. */
export class SwapForm {
  /** Until the visitor picks, the native coin is sold. */
  picked: Partial<Record<Side, Token>> | undefined = undefined
  amountText = ''
  slippageText = `${DEFAULT_SLIPPAGE}`
  readonly funds: Query<Pair, Funds>
  readonly quote: Query<Order, Quote>

  constructor(private readonly deps: Dependencies) {
    makeObservable(this, {
      picked: observableRef,
      amountText: observableRef,
      slippageText: observableRef,
      pick: action,
      flip: action,
      setAmount: action,
      setSlippage: action,
    })
    const { server, changes, connections, signal } = deps
    // First, so that no query sees one network's tokens on another.
    const reset = (): void => void Object.assign(this, { picked: undefined, amountText: '' })
    reaction(() => connections.get('eip155')?.caipAddress, reset, { signal })
    this.funds = new Query({
      signal,
      input: () => this.pair,
      fetch: (pair, abort) => this.#read(pair, abort),
    })
    this.quote = new Query({
      signal,
      debounceMs: DEBOUNCE_MS,
      input: () => this.#order(),
      fetch: (order, abort) => server.quote(order, abort),
    })
    changes.subscribe(() => void this.refresh(), signal)
  }

  get pair(): Pair | undefined {
    const { connections } = this.deps
    const account = connections.get('eip155')?.account?.address
    const network = connections.network('eip155')
    if (!account || !network) return undefined
    const { from, to } = this.picked ?? { from: nativeToken(network) }
    return { network, account, from, to }
  }

  get decimals(): number {
    return (this.funds.state.value ?? this.pair)?.from?.decimals ?? MAX_COMMON_DECIMALS
  }

  get reading(): AmountReading {
    return readAmount(this.amountText, this.decimals, this.deps.text.locale)
  }

  /** In percent, or `undefined` while the text is not one that is allowed. */
  get slippage(): number | undefined {
    const reading = readAmount(this.slippageText.replace('%', ''), 2, this.deps.text.locale)
    const percent = reading.status === 'valid' ? Number(reading.value) / 100 : 0
    return percent > 0 && percent <= MAX_SLIPPAGE ? percent : undefined
  }

  get offer(): Offer | undefined {
    const [order, quote, funds] = [this.#order(), this.quote.state.value, this.funds.state.value]
    const { slippage } = this
    return order && quote && funds?.from && funds.to && slippage
      ? toOffer({ ...order, from: funds.from, to: funds.to }, quote, { slippage, hasOwners: funds.hasOwners })
      : undefined
  }

  /** What the account lacks for this swap. A smart account's gas may be paid for it. */
  get shortage(): 'balance' | 'gas' | undefined {
    const { reading, offer } = this
    const { from, coin, hasOwners } = this.funds.state.value ?? {}
    if (!from || !coin || reading.status !== 'valid') return undefined
    if (reading.value > from.amount) return 'balance'
    if (!offer || hasOwners || this.deps.connections.get('eip155')?.account?.type === 'smartAccount')
      return undefined
    const left = coin.amount - (from.address ? 0n : reading.value)
    return coin.amount === 0n || offer.networkFee > left ? 'gas' : undefined
  }

  /** All of a token, or the native coin less a reserve for gas. */
  get max(): bigint {
    const { from, gasPrice = 0n } = this.funds.state.value ?? {}
    const spendable = from ? from.amount - (from.address ? 0n : RESERVED_GAS * gasPrice) : 0n
    return spendable > 0n ? spendable : 0n
  }

  /** Picking the other side's token turns the pair round. An amount of one token means nothing for another. */
  pick(side: Side, { address, name, symbol, decimals, iconUrl }: Token): void {
    const token = { address, name, symbol, decimals, iconUrl }
    const otherSide = side === 'from' ? 'to' : 'from'
    const other = this.pair?.[otherSide]
    const isTaken = other && tokenKey(other) === tokenKey(token)
    const paid = this.pair?.from
    this.picked = { [side]: token, [otherSide]: isTaken ? this.pair?.[side] : other }
    const { from } = this.picked
    if (paid && (!from || tokenKey(from) !== tokenKey(paid))) this.amountText = ''
  }

  /** What was to be received becomes what is paid. */
  flip(): void {
    const { pair, offer } = this
    if (!pair) return
    this.amountText = offer ? toAmountText(offer.expected, offer.to.decimals, this.deps.text.locale) : ''
    this.picked = { from: pair.to, to: pair.from }
  }

  setAmount(text: string): void {
    this.amountText = text
  }

  /** An app writes its amount with a point, where the visitor's locale may take that for a mark of thousands. */
  presetAmount(decimal: string): void {
    const [, whole, fraction = ''] = /^(\d{1,78})\.(\d{1,255})$/.exec(decimal) ?? []
    this.setAmount(
      whole ? toAmountText(BigInt(whole + fraction), fraction.length, this.deps.text.locale) : decimal,
    )
  }

  setSlippage(text: string): void {
    this.slippageText = text
  }

  async refresh(): Promise<void> {
    await Promise.all([this.funds.refresh(), this.quote.refresh()])
  }

  #order(): Order | undefined {
    const { pair, reading } = this
    if (!pair?.from || !pair.to || reading.status !== 'valid' || reading.value === 0n) return undefined
    return { ...pair, from: pair.from, to: pair.to, amount: reading.value }
  }

  async #read({ network, account, ...pair }: Pair, signal: AbortSignal): Promise<Funds> {
    const { server, chains, addPrices } = this.deps
    const tokens = [nativeToken(network), pair.from, pair.to].filter((token) => token !== undefined)
    const held = Promise.all(tokens.map((token) => readHolding({ chains }, network, account, token)))
    const priced = held.then((holdings) => addPrices(network, holdings, signal))
    const [holdings, gasPrice, hasOwners = false] = await Promise.all([
      priced,
      server.gasPrice(network, signal),
      transfersOn({ chains }, network).then((chain) => chain.hasOwners?.(network, account)),
    ])
    return {
      coin: holdings[0] as Holding,
      from: pair.from && holdings[1],
      to: pair.to && holdings.at(-1),
      gasPrice,
      hasOwners,
    }
  }
}

export const swapForm = (runtime: Runtime): SwapForm =>
  new SwapForm({
    ...runtime.with({ server: swapServer, changes: balanceChanges }),
    addPrices: (...request) => withPrices(runtime.with({ api, capabilities }), ...request),
  })
