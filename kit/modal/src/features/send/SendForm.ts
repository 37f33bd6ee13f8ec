import { action, compareStructural, makeObservable, observableRef, reaction } from 'mobx'
import {
  activeOwner,
  type AmountReading,
  balanceChanges,
  fiatValue,
  type Holding,
  keepFresh,
  nativeToken,
  type Owner,
  type Payment,
  Query,
  readAmount,
  readHolding,
  type Runtime,
  toAmountText,
  type Token,
  type TokenBalances,
  tokenBalances,
  tokenKey,
  type Transfer,
  type TransferPlan,
  transfersOn,
} from 'wallet-modal/plugin'
import type { SendArguments } from './arguments.ts'
import { FIAT_DECIMALS, fromFiat, type Funds, isTight, maxAmount, shortfallOf } from './funds.ts'
import { type Recipient, recipientField } from './Recipient.ts'

/** `max` follows the balance and the fee. `exact` is an amount that was not typed, and has no text of its own. */
type Entry = { kind: 'typed'; text: string } | { kind: 'max' } | { kind: 'exact'; amount: bigint }

type Subject = Owner & { token: string | undefined }

/** What the visitor reviews. It is frozen, so that the wallet is asked for exactly what was on show. */
export interface Order extends Transfer {
  name: string | undefined
  comment: string | undefined
  plan: TransferPlan
  isTight: boolean
}

type Dependencies = Pick<Runtime, 'chains' | 'connections' | 'dialog' | 'settings' | 'text' | 'signal'> & {
  recipient: Recipient
  portfolio: TokenBalances
}

const NOTHING: Entry = { kind: 'typed', text: '' }
/** Nothing is read from the chain while the visitor is elsewhere. */
const FORM_VIEWS = ['WalletSend', 'WalletSendSelectToken', 'WalletSendPreview'] as const

/** What the visitor has entered, and what it would cost. Balances and decimals come from the chain itself. */
export class SendForm {
  /** Absent for the native coin. */
  tokenAddress: string | undefined = undefined
  entry: Entry = NOTHING
  unit: 'token' | 'fiat' = 'token'
  comment = ''
  readonly recipient: Recipient
  readonly balances: Query<Subject, { token: Holding; coin: bigint }>
  readonly plan: Query<Subject & { to: string | undefined; isSmartAccount: boolean }, TransferPlan>
  #checks = 0
  #presetFor: object | undefined

  constructor(private readonly deps: Dependencies) {
    const { recipient, chains, connections, dialog, signal } = deps
    this.recipient = recipient
    makeObservable(this, {
      tokenAddress: observableRef,
      entry: observableRef,
      unit: observableRef,
      comment: observableRef,
      setComment: action,
      pick: action,
      enter: action,
      toggleUnit: action,
      setRecipient: action,
      preset: action,
      reset: action,
    })
    const subject = (): Subject | undefined => {
      const owner = dialog.router.has(...FORM_VIEWS) ? this.owner : undefined
      return owner && { ...owner, token: this.tokenAddress }
    }
    this.balances = new Query({
      signal,
      input: subject,
      async fetch({ network, address, token }) {
        const coin = readHolding({ chains }, network, address, {})
        const [held, { amount }] = await Promise.all([
          token ? readHolding({ chains }, network, address, { address: token }) : coin,
          coin,
        ])
        return { token: held, coin: amount }
      },
    })
    this.plan = new Query({
      signal,
      input: () => {
        const known = subject()
        return known && { ...known, to: recipient.state.address, isSmartAccount: this.#isSmartAccount }
      },
      async fetch({ address: from, isSmartAccount, ...rest }) {
        const session = isSmartAccount ? connections.get()?.session : undefined
        const transfers = await transfersOn({ chains }, rest.network)
        const plan = await transfers.plan({ from, ...rest }, session?.estimateFee?.bind(session))
        return isSmartAccount && !session?.estimateFee ? { ...plan, isFeeInWallet: true } : plan
      },
    })
    reaction(
      () => this.account,
      () => this.reset(),
      { signal },
    )
  }

  get owner(): Owner | undefined {
    return activeOwner(this.deps)
  }

  /** The sender, as a CAIP-10 address. */
  get account(): string | undefined {
    return this.deps.connections.get()?.caipAddress
  }

  /** Known from the token list at once, and from the chain a moment later. */
  get token(): Token | undefined {
    const network = this.deps.connections.network()
    const listed = this.#listed(this.tokenAddress)
    const read = this.balances.state.value?.token
    if (read) return { ...read, ...listed, decimals: read.decimals }
    return listed ?? (network && !this.tokenAddress ? nativeToken(network) : undefined)
  }

  get coin(): Token | undefined {
    const network = this.deps.connections.network()
    return this.#listed(undefined) ?? (network && nativeToken(network))
  }

  get isFeeHeldBack(): boolean {
    const plan = this.plan.state.value
    return !plan?.isSponsored && !plan?.isFeeInWallet
  }

  get funds(): Funds | undefined {
    const [{ token }, read, plan] = [this, this.balances.state.value, this.plan.state.value]
    if (!token || !read || !plan) return undefined
    return {
      token: { ...token, amount: plan.balance ?? read.token.amount },
      coin: read.coin,
      costs: this.isFeeHeldBack ? plan : undefined,
    }
  }

  /** In base units of the token, whichever unit was typed. */
  get amount(): AmountReading {
    const { entry, token, funds, unit } = this
    if (entry.kind === 'exact') return { status: 'valid', value: entry.amount }
    if (entry.kind === 'max')
      return funds ? { status: 'valid', value: maxAmount(funds) } : { status: 'empty' }
    const { locale } = this.deps.text
    if (!token) return { status: 'empty' }
    if (unit === 'token') return readAmount(entry.text, token.decimals, locale)
    // With the price gone, dollars must not be taken for tokens.
    if (!token.price) return { status: 'empty' }
    const cents = readAmount(entry.text, FIAT_DECIMALS, locale)
    return cents.status === 'valid'
      ? { ...cents, value: fromFiat(cents.value, token.price, token.decimals) }
      : cents
  }

  get amountText(): string {
    const { entry, amount, token } = this
    const { locale } = this.deps.text
    if (entry.kind === 'typed') return entry.text
    if (!token || amount.status !== 'valid') return ''
    if (this.unit === 'token') return toAmountText(amount.value, token.decimals, locale)
    const cents = Math.floor((fiatValue(token, amount.value) ?? 0) * 10 ** FIAT_DECIMALS)
    return Number.isFinite(cents) ? toAmountText(BigInt(cents), FIAT_DECIMALS, locale) : ''
  }

  get isCommentTooLong(): boolean {
    return this.comment.trim().length > (this.deps.connections.get()?.chain?.maxCommentLength ?? 0)
  }

  /** The form as an order, if nothing is missing or wrong. */
  get draft(): Order | undefined {
    const { owner, funds, amount } = this
    const [plan, to] = [this.plan.state.value, this.recipient.state]
    if (!owner || !funds || !plan || to.status !== 'ready' || amount.status !== 'valid') return undefined
    if (amount.value === 0n || shortfallOf(funds, amount.value) || plan.recipientKind === 'program')
      return undefined
    if (this.isCommentTooLong) return undefined
    return {
      network: owner.network,
      from: owner.address,
      to: to.address,
      name: to.name,
      comment: this.comment.trim() || undefined,
      token: funds.token,
      amount: amount.value,
      plan,
      isTight: isTight(funds, amount.value),
    }
  }

  /** An amount of one token means nothing for another. */
  pick(address: string | undefined): void {
    if (tokenKey({ address }) === tokenKey({ address: this.tokenAddress })) return
    this.tokenAddress = address
    this.entry = NOTHING
    this.unit = 'token'
  }

  enter(entry: Entry): void {
    this.entry = entry
  }

  /** The amount stays as it is, to the base unit. */
  toggleUnit(): void {
    const { amount, entry } = this
    if (entry.kind === 'typed')
      this.entry = amount.status === 'valid' ? { kind: 'exact', amount: amount.value } : NOTHING
    this.unit = this.unit === 'token' ? 'fiat' : 'token'
  }

  setRecipient(text: string): void {
    const before = this.recipient.reading.payment
    this.recipient.setText(text)
    const { payment } = this.recipient.reading
    if (payment && !compareStructural(payment, before)) this.#fillIn(payment)
  }

  /** Fills in what the view was opened with, once for each route and only when there is a sender. */
  preset({ to, amount, token }: SendArguments): void {
    const { connections, dialog } = this.deps
    const chain = connections.get()?.chain
    const route = dialog.router.history.find(({ view }) => view === 'WalletSend')
    if (!chain || route === this.#presetFor) return
    this.#presetFor = route
    if (to !== undefined || amount !== undefined) this.reset()
    if (to !== undefined) this.setRecipient(to)
    const address = typeof token === 'string' ? chain.parseAddress(token, connections.network()) : undefined
    if (token !== undefined) this.pick(address)
    // The amount of a token that this chain cannot have must not become one of its coin.
    if (amount !== undefined && (address || typeof token !== 'string'))
      this.#fillIn({ token: this.tokenAddress, amount: { decimal: amount } })
  }

  setComment(text: string): void {
    this.comment = text
  }

  async refresh(): Promise<void> {
    await Promise.all([this.balances.refresh(), this.plan.refresh()])
  }

  /** Reads the balance and the fee once more, and tries the transfer out. */
  async check(): Promise<Order | undefined> {
    this.#checks++
    await this.refresh().finally(() => this.#checks--)
    const { draft } = this
    await draft?.plan.simulate(draft.amount)
    return draft
  }

  /** A refresh in the background, which must not cut short that of a check. */
  renew(): void {
    if (this.#checks === 0) void Promise.all([this.balances.renew(), this.plan.renew()])
  }

  reset(): void {
    this.#fillIn({})
    this.recipient.setText('')
    this.comment = ''
  }

  get #isSmartAccount(): boolean {
    return this.deps.connections.get()?.account?.type === 'smartAccount'
  }

  #fillIn({ token, amount }: Payment): void {
    this.pick(token)
    this.unit = 'token'
    if (!amount) this.entry = NOTHING
    else if ('baseUnits' in amount) this.entry = { kind: 'exact', amount: amount.baseUnits }
    else {
      const [whole, fraction = ''] = amount.decimal.split('.')
      const text = toAmountText(BigInt(`${whole}${fraction}`), fraction.length, this.deps.text.locale)
      this.entry = { kind: 'typed', text }
    }
  }

  #listed(address: string | undefined): Holding | undefined {
    return this.deps.portfolio.state.value?.holdings.find(
      (holding) => tokenKey(holding) === tokenKey({ address }),
    )
  }
}

export function sendForm(runtime: Runtime): SendForm {
  const { dialog, signal } = runtime
  const form = new SendForm(runtime.with({ recipient: recipientField, portfolio: tokenBalances }))
  const renew = (): void => void (dialog.isOpen && form.renew())
  keepFresh(runtime, renew)
  runtime.use(balanceChanges).subscribe(renew, signal)
  return form
}
