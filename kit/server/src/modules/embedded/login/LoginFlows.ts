import { randomBytes, randomUUID } from 'node:crypto'
import { and, eq, gt, lt, sql } from 'drizzle-orm'
import type { Database } from '../../../database/database.ts'
import { NOW, placeholdersOf, prepare, type Prepared } from '../../../database/prepare.ts'
import { type Clock, MINUTE_MS } from '../../../time.ts'
import type { Identity } from '../custody/Logins.ts'
import { loginExpired } from '../refusal.ts'
import { flows } from '../tables.ts'
import { type Caller, sha256 } from './deviceProof.ts'
import type { OAuthName } from './oauthProviders.ts'

/** How long each step may take: a mailed link, a code, a provider's page. */
export const STEP_MINUTES = 10
/** A newcomer makes a passkey, and may look for pen and paper. */
const NEWCOMER_MINUTES = 60

export type FarcasterProof = { message: string; signature: string; username?: string | null | undefined }

export type LoginFlowState =
  | {
      step: 'device'
      email: string
      site: string
      check: string
      browser: string
      locale?: string | undefined
    }
  | { step: 'code' | 'newEmail'; email: string; codeHash: string }
  | { step: 'oauth'; provider: OAuthName; bindingHash: string; verifier: string; nonce: string }
  | { step: 'exchanging' }
  | { step: 'farcaster'; channelToken: string; nonce: string; proof?: FarcasterProof }
  | { step: 'proven' | 'newcomer'; identity: Identity }
  /** By a code alone, which is enough to add an address to a wallet, but not to log in with it. */
  | { step: 'provenEmail'; identity: Identity }
  | { step: 'failed'; reason: 'USER_REJECTED' | 'LOGIN_FAILED' }

export interface LoginFlow {
  project: string
  device: string
  revision: string
  state: LoginFlowState
}

type Row = typeof flows.$inferSelect
type Device = Pick<Row, 'project' | 'device'>
type Step = Omit<Row, keyof Device>
/** A flow as it was read, which a statement changes only if nobody else has. */
type Seen = Device & { seenRevision: string }

const seen = ({ project, device, revision }: LoginFlow): Seen => ({ project, device, seenRevision: revision })

export const randomToken = (): string => randomBytes(32).toString('base64url')

/** Logins in progress: one for each device, which no other device can continue. */
export class LoginFlows {
  readonly #findByDevice: Prepared<Device & { now: number }, Row[]>
  readonly #findByLookup: Prepared<{ lookup: string; now: number }, Row[]>
  readonly #put: Prepared<Row>
  readonly #update: Prepared<Seen & Step, Row[]>
  readonly #countAttempt: Prepared<Seen & { limit: number }, Row[]>
  readonly #delete: Prepared<Seen, Row[]>

  constructor(
    private readonly db: Database,
    private readonly now: Clock,
  ) {
    const { project, device, ...step } = placeholdersOf(flows)
    const isDevice = and(eq(flows.project, project), eq(flows.device, device))
    const isSeen = and(isDevice, eq(flows.revision, sql.placeholder('seenRevision')))
    const isLive = gt(flows.expiresAt, NOW)
    this.#findByDevice = prepare(db.select().from(flows).where(and(isDevice, isLive)))
    this.#findByLookup = prepare(
      db
        .select()
        .from(flows)
        .where(and(eq(flows.lookup, step.lookup), isLive)),
    )
    this.#put = prepare(
      db
        .insert(flows)
        .values({ project, device, ...step })
        .onConflictDoUpdate({ target: [flows.project, flows.device], set: step }),
    )
    this.#update = prepare(db.update(flows).set(step).where(isSeen).returning())
    this.#countAttempt = prepare(
      db
        .update(flows)
        .set({ attempts: sql`${flows.attempts} + 1` })
        .where(and(isSeen, lt(flows.attempts, sql.placeholder('limit'))))
        .returning(),
    )
    this.#delete = prepare(db.delete(flows).where(isSeen).returning())
  }

  /** `token` lets a page that is not the device find the flow: the mailed link, or the OAuth callback. */
  async begin({ project, device }: Caller, state: LoginFlowState, token?: string): Promise<void> {
    await this.#put({ project: project.id, device, ...this.#step(state, token) })
  }

  /** Throws when the flow has moved on since it was read, so of two racing calls one wins. */
  async advance(flow: LoginFlow, state: LoginFlowState, token?: string): Promise<LoginFlow> {
    const [next] = await this.#update({ ...seen(flow), ...this.#step(state, token) })
    if (!next) throw loginExpired()
    return next as LoginFlow
  }

  async end(flow: LoginFlow): Promise<void> {
    if ((await this.#delete(seen(flow))).length === 0) throw loginExpired()
  }

  /** Resolves to whether the attempt is within the limit. Counting comes first, so parallel guesses gain nothing. */
  async countAttempt(flow: LoginFlow, limit: number): Promise<boolean> {
    return (await this.#countAttempt({ ...seen(flow), limit })).length > 0
  }

  async abandon({ project, device }: Caller): Promise<void> {
    await this.db.delete(flows).where(and(eq(flows.project, project.id), eq(flows.device, device)))
  }

  async find({ project, device }: Caller): Promise<LoginFlow | undefined> {
    const [flow] = await this.#findByDevice({ project: project.id, device, now: this.now() })
    return flow as LoginFlow | undefined
  }

  async of(caller: Caller): Promise<LoginFlow> {
    const flow = await this.find(caller)
    if (!flow) throw loginExpired()
    return flow
  }

  async byToken(token: string): Promise<LoginFlow | undefined> {
    const [flow] = await this.#findByLookup({ lookup: sha256(token), now: this.now() })
    return flow as LoginFlow | undefined
  }

  #step(state: LoginFlowState, token?: string): Step {
    const expiresAt = this.now() + (state.step === 'newcomer' ? NEWCOMER_MINUTES : STEP_MINUTES) * MINUTE_MS
    return { state, revision: randomUUID(), lookup: token ? sha256(token) : null, attempts: 0, expiresAt }
  }
}
