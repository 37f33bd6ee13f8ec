import { and, eq, gt, notInArray, or, sql } from 'drizzle-orm'
import type { Database } from '../../../database/database.ts'
import { NOW, placeholdersOf, prepare, type Prepared } from '../../../database/prepare.ts'
import { type Clock, DAY_MS, HOUR_MS, MINUTE_MS } from '../../../time.ts'
import type { Login } from '../custody/Logins.ts'
import type { Wallet } from '../custody/Wallets.ts'
import { refusal } from '../refusal.ts'
import { approvedDevices, flows, logins, sessions, wallets } from '../tables.ts'
import type { Caller } from './deviceProof.ts'

const LIFETIME_MS = { locked: HOUR_MS, signer: 30 * DAY_MS, invited: 15 * MINUTE_MS, fresh: 30 * MINUTE_MS }
const RECENT_MS = HOUR_MS
/** A click on the link approves a device for one login. Finishing that login approves it for longer. */
const APPROVAL_MS = { link: 30 * MINUTE_MS, login: 90 * DAY_MS }

type Row = typeof sessions.$inferSelect
type Device = Pick<Row, 'project' | 'device'>
type Approval = typeof approvedDevices.$inferSelect

export type DeviceSession = Row & { wallet: Wallet; login: Login }

/** Which wallet each device is logged in to, and which devices may ask for a code. */
export class DeviceSessions {
  readonly #find: Prepared<Device & { now: number }, { session: Row; wallet: Wallet; login: Login }[]>
  readonly #put: Prepared<Row>
  readonly #findApproval: Prepared<Device & { email: string; now: number }, Approval[]>
  readonly #putApproval: Prepared<Approval>

  constructor(
    private readonly db: Database,
    private readonly now: Clock,
  ) {
    const session = placeholdersOf(sessions)
    this.#find = prepare(
      db
        .select({ session: sessions, wallet: wallets, login: logins })
        .from(sessions)
        .innerJoin(wallets, eq(wallets.id, sessions.walletId))
        .innerJoin(logins, eq(logins.id, sessions.loginId))
        .where(
          and(
            eq(sessions.project, session.project),
            eq(sessions.device, session.device),
            gt(sessions.expiresAt, NOW),
          ),
        ),
    )
    this.#put = prepare(
      db
        .insert(sessions)
        .values(session)
        .onConflictDoUpdate({ target: [sessions.project, sessions.device], set: session }),
    )

    const approval = placeholdersOf(approvedDevices)
    const { project, email, device, expiresAt } = approvedDevices
    const isApproval = and(
      eq(project, approval.project),
      eq(email, approval.email),
      eq(device, approval.device),
    )
    this.#findApproval = prepare(
      db
        .select()
        .from(approvedDevices)
        .where(and(isApproval, gt(expiresAt, NOW))),
    )
    this.#putApproval = prepare(
      db
        .insert(approvedDevices)
        .values(approval)
        .onConflictDoUpdate({ target: [project, email, device], set: { expiresAt: approval.expiresAt } }),
    )
  }

  async find({ project, device }: Caller): Promise<DeviceSession | undefined> {
    const [found] = await this.#find({ project: project.id, device, now: this.now() })
    return found && { ...found.session, wallet: found.wallet, login: found.login }
  }

  async require(caller: Caller, ...levels: Row['level'][]): Promise<DeviceSession> {
    const session = await this.find(caller)
    if (session && levels.includes(session.level)) return session
    throw refusal(401, 'NOT_CONNECTED', session ? 'This needs a fresh login' : 'Not logged in')
  }

  isRecent({ level, expiresAt }: Row): boolean {
    return expiresAt - LIFETIME_MS[level] > this.now() - RECENT_MS
  }

  async open(
    { id: loginId, project, walletId }: Login,
    session: Pick<Row, 'device' | 'level' | 'invitedBy'>,
  ): Promise<void> {
    const { device, level, invitedBy } = session
    const expiresAt = this.now() + LIFETIME_MS[level]
    await this.#put({ project, device, walletId, loginId, level, invitedBy, expiresAt })
  }

  async close({ project, device }: Caller): Promise<void> {
    await this.db.delete(sessions).where(and(eq(sessions.project, project.id), eq(sessions.device, device)))
  }

  /** Ends the wallet's sessions and unfinished logins, and makes every browser ask for approval again. */
  async closeAll(walletId: string, keep: string[] = []): Promise<void> {
    for (const login of await this.db.select().from(logins).where(eq(logins.walletId, walletId)))
      await this.#forget(login)
    await this.db
      .delete(sessions)
      .where(and(eq(sessions.walletId, walletId), notInArray(sessions.device, keep)))
  }

  /** After a change that should shut someone out: all but the browser that makes it, and its window. */
  closeOthers({ walletId, device, invitedBy }: Row): Promise<void> {
    return this.closeAll(walletId, [device, invitedBy ?? device])
  }

  /** The sessions that came in by one login go on under another of the same wallet. */
  async handOver(from: Login, to: Login): Promise<void> {
    await this.db
      .update(sessions)
      .set({ loginId: to.id })
      .where(and(eq(sessions.walletId, from.walletId), eq(sessions.loginId, from.id)))
  }

  async approveDevice(
    { project, device }: Device,
    email: string,
    by: keyof typeof APPROVAL_MS,
  ): Promise<void> {
    await this.#putApproval({ project, device, email, expiresAt: this.now() + APPROVAL_MS[by] })
  }

  async isApproved({ project, device }: Caller, email: string): Promise<boolean> {
    return (await this.#findApproval({ project: project.id, device, email, now: this.now() })).length > 0
  }

  async #forget({ project, login, subject }: Login): Promise<void> {
    const isProven = sql`(${flows.state} -> 'identity' ->> 'login' = ${login} and ${flows.state} -> 'identity' ->> 'subject' = ${subject})`
    const isMailed = login === 'email' ? sql`${flows.state} ->> 'email' = ${subject}` : undefined
    await this.db.delete(flows).where(and(eq(flows.project, project), or(isProven, isMailed)))
    if (login !== 'email') return
    await this.db
      .delete(approvedDevices)
      .where(and(eq(approvedDevices.project, project), eq(approvedDevices.email, subject)))
  }
}
