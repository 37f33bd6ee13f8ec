import { toError, WalletModalError } from '@wallet-modal/protocol/errors'
import { action, makeObservable, observableRef, reaction } from 'mobx'
import type { Runtime } from '../runtime/Runtime.ts'
import { StoredCollection } from '../storage/StoredCollection.ts'
import { lockKey } from './keyLock.ts'
import { ledgerNeed, OPERATIONS_NAME } from './ledgerNeed.ts'
import { takeOldOperations } from './oldOperations.ts'
import type { Operation, OperationDraft, OperationEvent, Reference } from './operation.ts'
import { isFinal, isKnownAs, isSubmitting, mayHaveMoved, transition } from './operation.ts'
import { checkStorable, isSameState, operationSchema, toStored } from './storedOperation.ts'

declare module 'wallet-modal/plugin' {
  interface ErrorCodes {
    /** A plugin's `ledger.startOnce` found another operation with its key. */
    ALREADY_STARTED: true
  }
}

const MAX_OPERATIONS = 100
const DAY_MS = 86_400_000
/** The owners of a Safe can take weeks. */
const DEFAULT_LIFETIME_MS = 30 * DAY_MS
const KEY_LIFETIME_MS = 365 * DAY_MS

/** Such a one is what keeps its key from being used again, so the others never crowd it out. */
const holdsKey = ({ key, state }: Operation): boolean => key !== undefined && mayHaveMoved(state)

function keptUntil(operation: Operation): number {
  const { state, createdAt, updatedAt, expiresAt } = operation
  if (holdsKey(operation)) return createdAt + KEY_LIFETIME_MS
  const isAwaited = state.status !== 'unknown' && !isFinal(state)
  return isAwaited ? (expiresAt ?? createdAt + DEFAULT_LIFETIME_MS) : updatedAt + DAY_MS
}

/** Every operation of every account. It is stored, and all tabs share it. */
export class Ledger {
  /** Newest first. */
  all: Operation[] = []
  /** The latest call of `refresh`, which whoever follows operations reacts to. */
  lastRefresh: { id: string | undefined } | undefined = undefined
  /** The operations whose tracker could not be reached last time, so that their state may be old. */
  unreachable: string[] = []
  readonly #stored: StoredCollection<Operation>
  readonly #storage: Runtime['storage']
  readonly #signal: AbortSignal
  readonly #startedHere = new Set<string>()

  constructor({ storage, signal }: Pick<Runtime, 'storage' | 'signal'>) {
    this.#stored = new StoredCollection(storage, OPERATIONS_NAME, operationSchema)
    this.#storage = storage
    this.#signal = signal
    makeObservable(this, {
      all: observableRef,
      lastRefresh: observableRef,
      unreachable: observableRef,
      refresh: action,
      setReachable: action,
    })
    for (const operation of takeOldOperations(storage)) {
      if (!this.#read(operation.id)) this.#store(operation)
      // Full storage does not list what it has refused.
      this.#receive(operation.id)
    }
    this.#receiveAll()
    this.#stored.watch((id) => (id === undefined ? this.#receiveAll() : this.#receive(id)), signal)
  }

  get(id: string | undefined): Operation | undefined {
    return this.all.find((operation) => operation.id === id)
  }

  /** The operation that a wallet answered this for, or that has this hash. */
  withHash(hash: string): Operation | undefined {
    return this.all.find((operation) => isKnownAs(operation, hash))
  }

  /** Every try at what the key names, by whichever account or tab, newest first. */
  withKey(key: string): Operation[] {
    return this.all.filter((operation) => operation.key === key)
  }

  /** An account's operations, newest first, but for those that were dismissed. With no `networkId`, those on every network. */
  of(address: string | undefined, networkId?: string): Operation[] {
    return this.all.filter(
      (operation) =>
        operation.address === address &&
        !operation.isDismissed &&
        (!networkId || (operation.networkId ?? networkId) === networkId),
    )
  }

  isStartedHere(id: string): boolean {
    return this.#startedHere.has(id)
  }

  /**
   * Adds an operation, and has `submit` take it to the wallet or the provider, reporting `prompted` and `submitted`
   * on the way. What `submit` throws is recorded as the operation's state, and thrown again. It is never called twice.
   */
  async start<T>(draft: OperationDraft, submit: (id: string) => Promise<T>): Promise<T> {
    const id = crypto.getRandomValues(new BigUint64Array(2)).join('-')
    const now = Date.now()
    const times = { createdAt: now, updatedAt: now }
    const operation: Operation = {
      ...draft,
      ...times,
      id,
      state: { status: 'preparing' },
      wasSubmitted: false,
    }
    checkStorable(operation)
    this.#startedHere.add(id)
    this.#keep([operation, ...this.all])
    try {
      return await submit(id)
    } catch (cause) {
      const error = toError(cause, 'WALLET_ERROR')
      this.report(id, { type: 'interrupted', error })
      throw error
    }
  }

  /**
   * `start`, unless an operation with the draft's key has gone through or still may, in any tab of this browser. It
   * then rejects with `ALREADY_STARTED`. `despite` has the ids of `unknown` ones that the visitor has given up.
   */
  async startOnce<T>(
    draft: OperationDraft & { key: string },
    submit: (id: string) => Promise<T>,
    despite: readonly string[] = [],
  ): Promise<T> {
    const release = await lockKey(this.#storage, draft.key)
    try {
      this.#receiveAll()
      const isInTheWay = ({ id, state }: Operation): boolean =>
        mayHaveMoved(state) && !(state.status === 'unknown' && despite.includes(id))
      if (!release || this.withKey(draft.key).some(isInTheWay))
        throw new WalletModalError('ALREADY_STARTED', 'This has been started already, perhaps in another tab')
      return await this.start(draft, submit)
    } finally {
      release?.()
    }
  }

  /** Adds an operation that was sent without the ledger. One that it has already only takes on the draft's label. */
  adopt(draft: OperationDraft, hash: string): void {
    this.#receiveAll()
    const known = this.withHash(hash)
    const { label = known?.label, isAnnounced = known?.isAnnounced } = draft
    if (known) return this.#save({ ...known, label, isAnnounced })
    const reference: Reference = { tracker: 'transaction', id: hash }
    const now = Date.now()
    this.#startedHere.add(hash)
    // With the hash as its id, two tabs that do this at once make the same operation.
    this.#save({
      ...draft,
      id: hash,
      state: { status: 'pending', reference, hash },
      createdAt: now,
      updatedAt: now,
      wasSubmitted: true,
      submittedAs: hash,
    })
  }

  /** The one way in which an operation's state changes. */
  report(id: string, event: OperationEvent): void {
    // Another tab may have written what this one has not been told of yet.
    this.#receive(id)
    const before = this.get(id)
    const state = before && transition(before.state, event)
    if (!before || !state || isSameState(state, before.state)) return
    this.#save({
      ...before,
      state,
      movements: (event.type === 'confirmed' && event.movements) || before.movements,
      updatedAt: Date.now(),
      wasSubmitted: before.wasSubmitted || state.status === 'pending' || state.status === 'confirmed',
      submittedAt: before.wasSubmitted ? before.submittedAt : state.reference && Date.now(),
      submittedAs: before.submittedAs ?? state.reference?.id,
      isDismissed: undefined,
    })
  }

  /** Takes an operation off the lists. That does not call it off, so it comes back if its state changes. */
  dismiss(id: string): void {
    this.#receive(id)
    const operation = this.get(id)
    if (operation && !isSubmitting(operation.state)) this.#save({ ...operation, isDismissed: true })
  }

  /** Hears each change of one operation's state, until it is final. */
  watch(id: string, listener: (operation: Operation, before: Operation | undefined) => void): void {
    const stop = reaction(
      () => this.get(id),
      (operation, before) => {
        if (operation) listener(operation, before)
        if (!operation || isFinal(operation.state)) stop()
      },
      { signal: this.#signal },
    )
  }

  /** Has the trackers look again now: at one operation, or at all. For a view that shows them. */
  refresh(id?: string): void {
    this.lastRefresh = { id }
  }

  setReachable(id: string, isReachable: boolean): void {
    const others = this.unreachable.filter((other) => other !== id && this.get(other))
    this.unreachable = isReachable ? others : [...others, id]
  }

  #read(id: string): Operation | undefined {
    const operation = this.#stored.read(id)
    return operation?.id === id ? operation : undefined
  }

  #store(operation: Operation): void {
    this.#stored.write(operation.id, toStored(operation))
  }

  #save(operation: Operation): void {
    checkStorable(operation)
    this.#store(operation)
    this.#replace(operation)
  }

  #receiveAll(): void {
    for (const id of new Set([...this.#stored.ids(), ...this.all.map((own) => own.id)])) this.#receive(id)
  }

  /** Takes over what another tab has stored. */
  #receive(id: string): void {
    const [own, stored] = [this.get(id), this.#read(id)]
    if (!own) return stored && this.#replace(stored)
    if (isSubmitting(own.state)) return
    if (!stored) {
      // Unless a limit took it, the app has cleared its storage, and the money is on its way all the same.
      this.#keep(this.all)
      const alike = this.all.filter((other) => holdsKey(other) === holdsKey(own))
      const isMissed = this.get(id) && (!isFinal(own.state) || holdsKey(own)) && alike.length < MAX_OPERATIONS
      return void (isMissed && this.#store(own))
    }
    // Storage has no locks, so a tab that lags behind can write over an end, or over the wallet's answer.
    if ((isFinal(own.state) && !isFinal(stored.state)) || (own.wasSubmitted && !stored.wasSubmitted))
      return this.#store(own)
    // Only the page that saw the end has its receipt.
    const state = isFinal(own.state) || isSameState(own.state, stored.state) ? own.state : stored.state
    const isNews = (['label', 'isAnnounced', 'isDismissed'] as const).some((key) => own[key] !== stored[key])
    if (isNews || state !== own.state) this.#replace({ ...stored, state })
  }

  #replace(operation: Operation): void {
    const others = this.all.map((other) => (other.id === operation.id ? operation : other))
    this.#keep(this.get(operation.id) ? others : [operation, ...others])
  }

  /** Applies the limits. Where there are too many, those that have ended go first. */
  readonly #keep = action((operations: Operation[]): void => {
    const newestFirst = (a: Operation, b: Operation): number => b.createdAt - a.createdAt
    const ranked = operations
      .filter((operation) => Date.now() < keptUntil(operation))
      .sort((a, b) => Number(isFinal(a.state)) - Number(isFinal(b.state)) || newestFirst(a, b))
    const kept = [true, false].flatMap((isKeyed) =>
      ranked.filter((operation) => holdsKey(operation) === isKeyed).slice(0, MAX_OPERATIONS),
    )
    for (const { id, updatedAt } of operations.filter((operation) => !kept.includes(operation))) {
      // Another tab may know better, and this one is about to be told.
      if ((this.#read(id)?.updatedAt ?? 0) <= updatedAt) this.#stored.write(id, undefined)
      this.#startedHere.delete(id)
    }
    this.all = operations.filter((operation) => kept.includes(operation)).sort(newestFirst)
  })
}

export function ledger(runtime: Runtime): Ledger {
  runtime.use(ledgerNeed).set(true)
  return new Ledger(runtime)
}
