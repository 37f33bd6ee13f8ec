import * as v from 'valibot'
import type { ChainPayments, FoundPayment, Ledger, Operation, OperationDraft } from 'wallet-modal/plugin'
import type { Runtime, StoredValue, Token, Transactions, WalletModalError } from 'wallet-modal/plugin'
import { isFinal, isUnderWay, outgoing, transfersOn } from 'wallet-modal/plugin'
import { messages } from './messages.ts'
import { detailsOf, type Order, termsOf } from './order.ts'

const MAX_LINKS = 100
const GLANCE_MS = 2000
/** A node may not know a transaction that is still spreading. */
const GRACE_MS = 180_000

/** The orders whose QR code has been shown, each with the chain's mark from before that. */
const linksSchema = v.array(v.tuple([v.string(), v.string()]))

export type AttemptsDependencies = Pick<Runtime, 'chains' | 'connections' | 'storage' | 'text'> & {
  ledger: Ledger
  transactions: Transactions
}

/** All that this browser knows of one order's payment: the ledger's operations, and what the chain shows of them. */
export class Attempts {
  readonly #links: StoredValue<v.InferOutput<typeof linksSchema>>
  /** Kept, since it remembers how far its searches have come. */
  #payments: ChainPayments | undefined

  constructor(
    private readonly order: Order,
    private readonly deps: AttemptsDependencies,
  ) {
    this.#links = deps.storage.value('paymentLinks', linksSchema)
  }

  /** Newest first. */
  get all(): Operation[] {
    return this.deps.ledger.withKey(this.order.key)
  }

  get hasOtherTerms(): boolean {
    return this.all.some((attempt) => detailsOf(attempt).terms !== termsOf(this.order))
  }

  /** A QR code for this reference is out with other terms, and may have been paid. */
  get hasOtherLink(): boolean {
    const referenceIn = (key: string): string => key.replace(/^(\S* ){4}/, '')
    const keys = (this.#links.read() ?? []).map(([key]) => key)
    return !keys.includes(this.#linkKey) && keys.some((key) => referenceIn(key) === this.order.reference)
  }

  get paid(): Operation | undefined {
    return this.all.findLast(({ state }) => state.status === 'confirmed')
  }

  get underWay(): Operation | undefined {
    return this.all.find(({ state }) => isUnderWay(state))
  }

  get inDoubt(): Operation[] {
    return this.all.filter(({ state }) => state.status === 'unknown')
  }

  /** The ledger follows an operation only while its account is connected. */
  isFollowed({ id, address }: Operation): boolean {
    const { connections, ledger } = this.deps
    return ledger.isStartedHere(id) || connections.all.some(({ account }) => account?.address === address)
  }

  draft(
    from: string,
    sent: { amount: bigint; token: Token } | undefined,
    since?: string,
  ): OperationDraft & { key: string } {
    const { network, to, key, description } = this.order
    return {
      kind: 'send',
      key,
      address: from,
      networkId: network.caipNetworkId,
      to,
      label: description ?? this.deps.text.of(messages)('pay.row'),
      movements: sent && [outgoing(sent.amount, sent.token)],
      details: { terms: termsOf(this.order), since },
    }
  }

  async payments(): Promise<ChainPayments | undefined> {
    const chain = await this.deps.chains.load(this.order.network.chainNamespace)
    const payments = this.#payments ?? (await chain.payments?.())
    return (this.#payments ??= payments)
  }

  /** From here on the order may be paid without this browser's part, so that is stored before the link is given out. */
  async link(): Promise<string | undefined> {
    const { order } = this
    const chain = await this.payments()
    if (!chain?.canLink(order)) return undefined
    const [link, mark = ''] = await Promise.all([chain.link(order, order), chain.mark?.(order.network)])
    if (this.#linkedSince === undefined)
      this.#links.write([...(this.#links.read() ?? []).slice(1 - MAX_LINKS), [this.#linkKey, mark]])
    return link
  }

  /** Rejects if the chain cannot say whether the order has been paid by its QR code. */
  async lookForLinked(): Promise<void> {
    const since = this.#linkedSince
    if (since === undefined || this.paid) return
    const found = await this.#find(undefined, since)
    // It may be the wallet's own payment, whose hash is about to come.
    if (found?.hash || !this.underWay) await this.#record(found)
  }

  /**
   * Looks for the payments whose end the ledger would never hear of. A wallet can also report a failure of what it has
   * sent, or send it anew in another form. Never rejects.
   */
  async lookForLost(): Promise<void> {
    const lost = this.all.filter((one) =>
      one.state.status === 'pending'
        ? !this.isFollowed(one)
        : ['unknown', 'replaced'].includes(one.state.status) ||
          (one.state.status === 'failed' && !one.wasSubmitted),
    )
    const look = async (attempt: Operation): Promise<void> => {
      // After some hours a node may not search that far back, and still knows a hash.
      await this.#record(await this.findAgain(attempt).catch(() => undefined), attempt)
      if (!this.isFollowed(attempt)) await this.#glanceAt(this.deps.ledger.get(attempt.id) ?? attempt)
    }
    if (!this.paid) await Promise.allSettled(lost.map(look))
  }

  findAgain(attempt: Operation): Promise<FoundPayment | undefined> {
    return this.#find(attempt.address || undefined, detailsOf(attempt).since)
  }

  /** Only its hash can show that it has failed, or that the network has dropped it. */
  async #glanceAt({
    id,
    state: { hash, reference },
    createdAt,
    submittedAt = createdAt,
  }: Operation): Promise<void> {
    const { ledger, transactions } = this.deps
    const { network } = this.order
    if (!hash || !reference) return
    try {
      await transactions.wait({ hash, timeout: GLANCE_MS })
    } catch (error) {
      if ((error as WalletModalError).code !== 'TIMEOUT' || Date.now() < submittedAt + GRACE_MS) return
      const status = await (await transfersOn(this.deps, network)).statusOf?.(network, hash)
      if (!status || status === 'unknown') ledger.report(id, { type: 'lost' })
    }
  }

  get #linkKey(): string {
    return `${termsOf(this.order)} ${this.order.reference}`
  }

  get #linkedSince(): string | undefined {
    return this.#links.read()?.find(([key]) => key === this.#linkKey)?.[1]
  }

  async #find(from: string | undefined, since: string | undefined): Promise<FoundPayment | undefined> {
    const { key } = this.order
    const isTaken = (hash: string): boolean => (this.deps.ledger.withHash(hash)?.key ?? key) !== key
    return (await this.payments())?.find(this.order, { from, since, isTaken })
  }

  async #record(found: FoundPayment | undefined, attempt?: Operation): Promise<void> {
    const { ledger } = this.deps
    if (!found || this.paid || this.hasOtherTerms) return
    const { hash, from = attempt?.address ?? '' } = found
    const confirm = async (id: string): Promise<void> => {
      if (hash)
        ledger.report(id, { type: 'submitted', reference: { tracker: 'transaction', id: hash }, hash })
      ledger.report(id, { type: 'confirmed', hash })
    }
    const own = [attempt ?? [], this.all]
      .flat()
      .find(({ address, state }) => address === from && !isFinal(state))
    await (own ? confirm(own.id) : ledger.start(this.draft(from, undefined, this.#linkedSince), confirm))
  }
}
