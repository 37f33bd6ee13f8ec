import { AsyncLocalStorage } from 'node:async_hooks'
import type { CoreConfig } from '../config/schema.ts'
import { serverBusy } from '../http/ApiError.ts'

const MEASURES = ['requests', 'bytes'] as const
/** A visitor who holds less than this part of their share is a light one. */
const LIGHT = 1 / 16
/** The others get only this part of the whole, so that a few of them cannot shut everyone out. */
const OPEN_TO_HEAVY = 1 / 2

type Load = Record<(typeof MEASURES)[number], number>

/** What one request holds. */
export class RequestLoad {
  wasShed = false
  keepsAnswers = false
  #bytes = 0

  constructor(private readonly add: (load: Load) => boolean) {}

  /** Throws a 503 with Retry-After when there is no room. */
  take(bytes: number): void {
    if (!this.add({ requests: 0, bytes })) {
      this.wasShed = true
      throw serverBusy()
    }
    this.#bytes += bytes
  }

  giveBack(bytes: number): void {
    const held = Math.min(bytes, this.#bytes)
    this.#bytes -= held
    this.add({ requests: 0, bytes: -held })
  }

  /** A provider's answer counts while it is read. A route that passes answers on holds them until its reply has left. */
  keepAnswers(): void {
    this.keepsAnswers = true
  }

  end(): void {
    // A call that lost a race between nodes may still be reading.
    this.keepsAnswers = false
    this.giveBack(this.#bytes)
    this.add({ requests: -1, bytes: 0 })
  }
}

/** One for all servers. Before Node 24 each would slow every promise in the process, also after its server has closed. */
const currentLoad = new AsyncLocalStorage<RequestLoad>()

/** Bounds the requests that one process works on and the bytes that they hold, for each visitor and in all. */
export class InFlight {
  readonly total: Load = { requests: 0, bytes: 0 }
  readonly #visitors = new Map<string, Load>()
  readonly #share: Load
  readonly #whole: Load

  constructor(limits: CoreConfig['limits']) {
    const bytes = limits.bytesInFlightPerVisitor ?? 2 * limits.bodyBytes + 3 * limits.upstreamBytes
    this.#share = { requests: limits.requestsInFlightPerVisitor, bytes }
    this.#whole = { requests: limits.requestsInFlight, bytes: limits.bytesInFlight ?? 4 * bytes }
  }

  /** The work of the request that led to this call, however many caches and clients lie between. */
  get current(): RequestLoad | undefined {
    return currentLoad.getStore()
  }

  /** Throws a 503 with Retry-After when there is no room. `run` must see to it that the work ends. */
  admit<Result>(visitor: string, run: (work: RequestLoad) => Result): Result {
    if (!this.#add(visitor, { requests: 1, bytes: 0 })) throw serverBusy()
    const work = new RequestLoad((load) => this.#add(visitor, load))
    return currentLoad.run(work, run, work)
  }

  #add(visitor: string, load: Load): boolean {
    const held = this.#visitors.get(visitor) ?? { requests: 0, bytes: 0 }
    for (const measure of MEASURES) {
      if (load[measure] <= 0) continue
      const [own, share] = [held[measure] + load[measure], this.#share[measure]]
      const room = this.#whole[measure] * (own > share * LIGHT ? OPEN_TO_HEAVY : 1)
      if (own > share || this.total[measure] + load[measure] > room) return false
    }
    for (const measure of MEASURES) {
      held[measure] += load[measure]
      this.total[measure] += load[measure]
    }
    if (held.requests > 0 || held.bytes > 0) this.#visitors.set(visitor, held)
    else this.#visitors.delete(visitor)
    return true
  }
}
