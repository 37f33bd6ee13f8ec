import { createHash, randomUUID } from 'node:crypto'
import { and, eq, notExists } from 'drizzle-orm'
import { type Database, isUniqueViolation } from '../../../database/database.ts'
import { placeholdersOf, prepare, type Prepared } from '../../../database/prepare.ts'
import type { ApiError } from '../../../http/ApiError.ts'
import type { Clock } from '../../../time.ts'
import { refusal } from '../refusal.ts'
import { formerLogins, logins, wallets } from '../tables.ts'

const MAX_LOGINS = 10

export type Login = typeof logins.$inferSelect

/** Who a login proved someone to be. `login` and `subject` find the wallet; `email` is only ever shown. */
export type Identity = Pick<Login, 'login' | 'subject' | 'email' | 'userName'>

/** Browsers store it to recognise a login, so it holds no address, and must be the same in every database and release. */
export const hashOf = (project: string, { login, subject }: Identity): string =>
  createHash('sha256')
    .update(JSON.stringify([project, login, subject]))
    .digest('base64url')

const given = placeholdersOf(logins)
const isLogin = and(
  eq(logins.project, given.project),
  eq(logins.login, given.login),
  eq(logins.subject, given.subject),
)

type LoginKey = Pick<Login, 'project' | 'login' | 'subject'>
type Found = { login: Login; wallet: typeof wallets.$inferSelect }

export const taken = ({ login }: Identity): ApiError =>
  refusal(
    409,
    login === 'email' ? 'EMAIL_TAKEN' : 'LOGIN_TAKEN',
    'That login already has a wallet of its own',
  )

/** Which logins open which wallet. A login has one wallet, and a wallet has at least one login. */
export class Logins {
  readonly #find: Prepared<LoginKey, Found[]>
  readonly #save: Prepared<Login, Login[]>
  /** A first login that was cut short leaves a row with no wallet. */
  readonly #deleteUnfinished: Prepared<LoginKey>

  constructor(
    private readonly db: Database,
    private readonly now: Clock,
  ) {
    const isItsWallet = eq(wallets.id, logins.walletId)
    this.#find = prepare(
      db
        .select({ login: logins, wallet: wallets })
        .from(logins)
        .innerJoin(wallets, isItsWallet)
        .where(isLogin),
    )
    this.#save = prepare(
      db
        .insert(logins)
        .values(given)
        .onConflictDoUpdate({
          target: [logins.project, logins.login, logins.subject],
          set: { email: given.email, userName: given.userName },
        })
        .returning(),
    )
    const itsWallet = db.select({ id: wallets.id }).from(wallets).where(isItsWallet)
    this.#deleteUnfinished = prepare(db.delete(logins).where(and(isLogin, notExists(itsWallet))))
  }

  async find(project: string, identity: Identity): Promise<Found | undefined> {
    const [found] = await this.#find({ project, ...identity })
    return found
  }

  of(walletId: string): Promise<Login[]> {
    return this.db.select().from(logins).where(eq(logins.walletId, walletId)).orderBy(logins.createdAt)
  }

  async hadWallet(project: string, identity: Identity): Promise<boolean> {
    return (await this.db.$count(formerLogins, eq(formerLogins.hash, hashOf(project, identity)))) > 0
  }

  /** Stores a login as it now reads. A new one gets the id for its wallet, and a known one keeps its own. */
  async save(project: string, identity: Identity): Promise<Login> {
    const [login] = await this.#save(this.#row(project, identity, randomUUID()))
    return login as Login
  }

  async link({ project, walletId }: Login, identity: Identity): Promise<void> {
    if ((await this.of(walletId)).length >= MAX_LOGINS)
      throw refusal(400, 'TOO_MANY_ATTEMPTS', `A wallet has at most ${MAX_LOGINS} logins`)
    await this.#claim(project, identity, () =>
      this.db.insert(logins).values(this.#row(project, identity, walletId)),
    )
  }

  async replace(login: Login, identity: Identity): Promise<void> {
    await this.#noteFormer(login)
    await this.#claim(login.project, identity, () =>
      this.db.update(logins).set(identity).where(eq(logins.id, login.id)),
    )
  }

  /** `heir` is a login that stays. Should it be removed at the same moment, one of the two removals fails. */
  async unlink(login: Login, heir: Login): Promise<void> {
    await this.#noteFormer(login)
    await this.db.update(wallets).set({ anchor: heir.id }).where(eq(wallets.id, login.walletId))
    await this.db.delete(logins).where(eq(logins.id, login.id))
  }

  /** It is read only for a login that has no wallet, so it does no harm if the removal then fails. */
  async #noteFormer(login: Login): Promise<void> {
    await this.db
      .insert(formerLogins)
      .values({ hash: hashOf(login.project, login) })
      .onConflictDoNothing()
  }

  async #claim(project: string, identity: Identity, write: () => Promise<unknown>): Promise<void> {
    await this.#deleteUnfinished({ project, ...identity })
    try {
      await write()
    } catch (error) {
      throw isUniqueViolation(error) ? taken(identity) : error
    }
  }

  #row(project: string, identity: Identity, walletId: string): Login {
    return { id: randomUUID(), project, ...identity, walletId, createdAt: this.now() }
  }
}
