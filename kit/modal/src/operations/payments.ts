import type { Network } from '@wallet-modal/protocol/networks/network'

/** More than it takes to undo any fee that is a share of the amount, a fixed one, or both. */
const MAX_GUESSES = 8

/** What an order asks for, as a chain needs it. */
export interface Invoice {
  network: Network
  to: string
  /** Absent for the native coin. */
  token: string | undefined
  /** What must arrive, in base units. */
  amount: bigint
  /** 32 bytes that stand for the order. */
  tag: Uint8Array
  /** Nothing but this order is ever paid to `to`. */
  isAddressUnique: boolean
}

export interface PaymentSearch {
  /** The account that was asked to pay. Without one, the search is for a payment by link. */
  from?: string | undefined
  /** What `mark` gave before the payment could have been made. */
  since: string | undefined
  /** Whether a transaction is known to be something else. */
  isTaken(this: void, hash: string): boolean
}

/** Coin that a contract sent shows only in a balance, and then has neither. */
export interface FoundPayment {
  hash?: string | undefined
  from?: string | undefined
}

/** With `transfers` alone a chain can pay. This adds QR codes, and finds a payment whose hash the page never heard. */
export interface ChainPayments {
  /** Whether a payment by link could be told apart from others. */
  canLink(invoice: Invoice): boolean
  link(
    invoice: Invoice,
    text: { merchant?: string | undefined; description?: string | undefined },
  ): Promise<string>
  /** The chain's present, for a chain that cannot search all of its past. */
  mark?(network: Network): Promise<string>
  /** Only a payment that has succeeded. One object is asked every few seconds, and may go on from where it stopped. */
  find(invoice: Invoice, search: PaymentSearch): Promise<FoundPayment | undefined>
  /** What the recipient would get of `amount`, where a transfer's plan cannot say. `undefined` if nobody can. */
  arriving?(invoice: Invoice, from: string, amount: bigint): Promise<bigint | undefined>
}

declare module 'wallet-modal/plugin' {
  interface Chain {
    payments?(): Promise<ChainPayments>
  }
}

/** What to send of a token that keeps a fee, so that `amount` arrives. */
export async function amountToSend(
  amount: bigint,
  arriving: (sent: bigint) => bigint | undefined | Promise<bigint | undefined>,
): Promise<bigint> {
  let sent = amount
  for (let guess = 0; guess < MAX_GUESSES; guess++) {
    const got = (await arriving(sent)) ?? amount
    if (got >= amount) {
      // A fee that has a cap stops growing with the amount, so the guess can be too high.
      const less = sent - (got - amount)
      return less >= amount && less < sent && ((await arriving(less)) ?? 0n) >= amount ? less : sent
    }
    sent = got > 0n ? (sent * amount + got - 1n) / got : sent * 2n
  }
  return sent
}
