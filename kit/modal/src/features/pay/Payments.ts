import { makeObservable, observable, observableRef, runInAction, when } from 'mobx'
import type { Operation, Runtime } from 'wallet-modal/plugin'
import {
  allowances,
  anySignal,
  api,
  balanceChanges,
  capabilities,
  isSubmitting,
  ledger,
  pause,
  transactions,
  unlessAborted,
  WalletModalError,
} from 'wallet-modal/plugin'
import { Attempts } from './Attempts.ts'
import { Checkout, type CheckoutDependencies } from './Checkout.ts'
import { type Order, readOrder, termsOf } from './order.ts'
import type { Payment, PayOptions } from './payment.ts'

declare module 'wallet-modal/plugin' {
  interface ErrorCodes {
    /**
     * This `reference` has been used with another network, recipient, token or amount. Showing an order's QR code
     * counts as using it.
     */
    PAYMENT_CONFLICT: true
    /** The Pay view was closed while nobody knew the end of a try. Call `pay` again to go on looking. */
    PAYMENT_PENDING: true
    /**
     * The order is paid, but no transaction can be named. That happens when a contract pays coin by QR code, or a
     * wallet confirms a batch of coin without its hash.
     */
    PAYMENT_UNTRACED: true
  }
}

const LOOK_EVERY_MS = 3000

type Dependencies = CheckoutDependencies & Pick<Runtime, 'networks' | 'signal' | 'ready'>

const conflict = ({ reference }: Order): WalletModalError =>
  new WalletModalError('PAYMENT_CONFLICT', `reference: "${reference}" has been used with other terms.`)

/** Why an order that the visitor has left is not paid. `earlier` had failed before this call began. */
function failureOf({ all, underWay, inDoubt }: Attempts, earlier: Operation[]): WalletModalError {
  if (underWay || inDoubt.length > 0)
    return new WalletModalError('PAYMENT_PENDING', 'The payment may still go through')
  const state = all.find(
    ({ id, wasSubmitted }) => wasSubmitted && !earlier.some((one) => one.id === id),
  )?.state
  if (state?.status === 'failed') return state.error
  return state
    ? new WalletModalError('TRANSACTION_FAILED', 'The wallet cancelled or replaced the transaction')
    : new WalletModalError('USER_REJECTED', 'The payment was closed before anything was sent')
}

/** Answers `pay`. It shows one order at a time, and each call ends as the ledger's operations for its order do. */
export class Payments {
  /** What the views show. */
  checkout: Checkout | undefined = undefined
  #showing: { leave(): void; result: Promise<Payment> } | undefined

  constructor(private readonly deps: Dependencies) {
    makeObservable(this, { checkout: observableRef })
  }

  async pay(options: PayOptions): Promise<Payment> {
    const { deps } = this
    const [order] = await unlessAborted(deps.signal, Promise.all([readOrder(deps, options), deps.ready]))
    const attempts = new Attempts(order, deps)
    const { checkout } = this
    const same = checkout?.order.key === order.key && !checkout.signal.aborted ? checkout.order : undefined
    if (attempts.hasOtherTerms || (same && termsOf(same) !== termsOf(order))) throw conflict(order)
    if (attempts.paid) return this.#paymentOf(order, attempts, attempts.paid)
    if (same && this.#showing) return this.#showing.result
    if (attempts.hasOtherLink) throw conflict(order)

    this.#showing?.leave()
    const left = new AbortController()
    const shown = new Checkout(order, attempts, deps, anySignal(deps.signal, left.signal))
    runInAction(() => (this.checkout = shown))
    const leave = (): void => left.abort()
    const result = unlessAborted(deps.signal, this.#run(shown, leave))
    this.#showing = { leave, result }
    const network = order.network.caipNetworkId
    result.then(
      () => deps.events.track('PAY_SUCCESS', { network }),
      ({ code }: WalletModalError) => deps.events.track('PAY_ERROR', { network, code }),
    )
    return result
  }

  async #run(checkout: Checkout, leave: () => void): Promise<Payment> {
    const { order, attempts } = checkout
    const earlier = attempts.all.filter(
      ({ state }) => state.status === 'failed' || state.status === 'replaced',
    )
    await this.#show(checkout, leave)
    const hasLeft = observable.box(false)
    void this.#watch(checkout).then(() => runInAction(() => hasLeft.set(true)))
    // Closing the view calls back nothing that the wallet or the network has.
    const isAwaited = (attempt?: Operation): boolean =>
      !!attempt && (isSubmitting(attempt.state) || attempts.isFollowed(attempt))
    await when(
      () => attempts.hasOtherTerms || !!attempts.paid || (hasLeft.get() && !isAwaited(attempts.underWay)),
      { signal: this.deps.signal },
    )
    if (attempts.hasOtherTerms) {
      if (!checkout.signal.aborted) this.deps.dialog.close()
      throw conflict(order)
    }
    if (!attempts.paid) throw failureOf(attempts, earlier)
    return this.#paymentOf(order, attempts, attempts.paid)
  }

  async #show({ order, signal }: Checkout, leave: () => void): Promise<void> {
    const { dialog, events } = this.deps
    dialog.returnTo = { view: 'Pay' }
    signal.addEventListener('abort', () => (dialog.returnTo = undefined))
    try {
      await dialog.open({ view: 'Pay', namespace: order.network.chainNamespace })
    } catch (error) {
      leave()
      throw error
    }
    if (!dialog.isOpen || signal.aborted) return leave()
    // An inline modal never closes, and says so all the same.
    signal.addEventListener(
      'abort',
      events.subscribe(({ data }) => data.event === 'MODAL_CLOSE' && leave()),
    )
    when(() => dialog.router.history[0]?.view === 'Account', leave, { signal })
  }

  /** Asks the chain while the order is on show, and once more after that. */
  async #watch({ attempts, signal }: Checkout): Promise<void> {
    const look = (): Promise<unknown> =>
      Promise.all([
        attempts.lookForLost(),
        attempts.lookForLinked().catch((error: unknown) => {
          this.deps.log.write('warn', 'The chain could not be searched for a payment.', error)
        }),
      ])
    while (!signal.aborted && !attempts.paid) {
      await look()
      await pause(LOOK_EVERY_MS, signal).catch(() => undefined)
    }
    if (!this.deps.signal.aborted) await look()
  }

  async #paymentOf(order: Order, attempts: Attempts, paid: Operation): Promise<Payment> {
    const { network, to, token, amount, reference } = order
    // EIP-5792 lets a wallet confirm a batch and name no transaction.
    const found = paid.state.hash ? paid.state : await attempts.findAgain(paid).catch(() => undefined)
    if (!found?.hash)
      throw new WalletModalError('PAYMENT_UNTRACED', 'The order is paid, but its transaction is not known')
    const from = paid.address || ('from' in found && found.from) || ''
    return { hash: found.hash, network: network.caipNetworkId, from, to, token, amount, reference }
  }
}

export const payments = (runtime: Runtime): Payments =>
  new Payments({
    ...runtime.with({ ledger, transactions, api, capabilities, allowances, balanceChanges }),
    ready: runtime.ready,
  })
