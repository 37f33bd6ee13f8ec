import { createHash } from 'node:crypto'
import { and, eq, lte, sql } from 'drizzle-orm'
import { bigint, index, pgTable, text } from 'drizzle-orm/pg-core'
import { type Database, deleteExpired, type TableOwner } from '../database/database.ts'
import { NOW, placeholdersOf, prepare, type Prepared } from '../database/prepare.ts'
import { tooManyRequests } from '../http/ApiError.ts'
import type { Clock } from '../time.ts'

const quotas = pgTable(
  'quotas',
  {
    key: text().primaryKey(),
    used: bigint({ mode: 'number' }).notNull(),
    endsAt: bigint('ends_at', { mode: 'number' }).notNull(),
  },
  ({ endsAt }) => [index('quotas_ends_at').on(endsAt)],
)

export const quotaTables: TableOwner = {
  name: 'quotas',
  tables: [quotas],
  migrations: import.meta.glob<string>('./migrations/*.sql', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
}

/** Keys hold email and IP addresses, which need not be stored. */
const hash = (key: string): string => createHash('sha256').update(key).digest('base64url')

type Window = typeof quotas.$inferSelect

export type Rate = { limit: number; windowMs: number }
export type Limit = [key: string, rate: Rate]

/** Undoes a use, for work that then failed through no fault of the caller's. */
export type GiveBack = () => Promise<void>

/** Counts in the database, so a limit holds across processes and restarts. A window opens at its first use. */
export class Quota {
  /** The limits that all visitors share, by the name under which `/metrics` shows them. */
  readonly shared = new Map<string, Limit>()
  readonly #find: Prepared<{ key: string }, Window[]>
  readonly #add: Prepared<Window & { now: number; limit: number }, Pick<Window, 'endsAt'>[]>
  readonly #subtract: Prepared<Window>

  constructor(
    private readonly db: Database,
    private readonly now: Clock,
  ) {
    const given = placeholdersOf(quotas)
    const isKey = eq(quotas.key, given.key)
    // A window whose every use was given back has not opened yet.
    const isOver = sql`(${lte(quotas.endsAt, NOW)} or ${quotas.used} = 0)`
    this.#find = prepare(db.select().from(quotas).where(isKey))
    this.#add = prepare(
      db
        .insert(quotas)
        .values(given)
        .onConflictDoUpdate({
          target: quotas.key,
          set: {
            used: sql`case when ${isOver} then excluded.used else ${quotas.used} + excluded.used end`,
            endsAt: sql`case when ${isOver} then excluded.ends_at else ${quotas.endsAt} end`,
          },
          setWhere: sql`${isOver} or ${quotas.used} + excluded.used <= ${sql.placeholder('limit')}`,
        })
        .returning({ endsAt: quotas.endsAt }),
    )
    this.#subtract = prepare(
      db
        .update(quotas)
        .set({ used: sql`${quotas.used} - ${given.used}` })
        .where(and(isKey, eq(quotas.endsAt, given.endsAt))),
    )
  }

  /** Throws a 429, "Please try again after N seconds", past the limit. A refused call uses nothing up. */
  async take(key: string, { limit, windowMs }: Rate, cost = 1): Promise<GiveBack> {
    if (cost > limit) throw tooManyRequests(windowMs)
    const [hashed, now] = [hash(key), this.now()]
    const [taken] = await this.#add({ key: hashed, used: cost, endsAt: now + windowMs, now, limit })
    if (!taken) {
      const [window] = await this.#find({ key: hashed })
      throw tooManyRequests(Math.max(1, (window?.endsAt ?? now) - now))
    }
    return async () => void (await this.#subtract({ key: hashed, used: cost, endsAt: taken.endsAt }))
  }

  /** Takes one from every limit or from none. Put the caller's own limits first, and shared ones last. */
  async takeAll(limits: Limit[]): Promise<GiveBack> {
    await this.check(limits)
    const taken: GiveBack[] = []
    const giveBack = async (): Promise<void> => {
      for (const undo of taken) await undo()
    }
    try {
      for (const [key, rate] of limits) taken.push(await this.take(key, rate))
    } catch (error) {
      await giveBack()
      throw error
    }
    return giveBack
  }

  /** Throws a 429 with the longest wait unless one more use fits every limit. It takes nothing. */
  async check(limits: Limit[]): Promise<void> {
    const waits = limits.map(async ([key, { limit, windowMs }]) => {
      if (limit < 1) return windowMs
      const [window] = await this.#find({ key: hash(key) })
      return window && window.used >= limit ? window.endsAt - this.now() : 0
    })
    const longest = Math.max(...(await Promise.all(waits)))
    if (longest > 0) throw tooManyRequests(longest)
  }

  async used(key: string): Promise<number> {
    const [window] = await this.#find({ key: hash(key) })
    return window && window.endsAt > this.now() ? window.used : 0
  }

  async sweep(): Promise<void> {
    await deleteExpired(this.db, this.now(), quotas.endsAt)
  }
}
