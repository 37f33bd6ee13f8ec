import { EMAIL_COOLDOWN_MS } from '@wallet-modal/protocol/text/email'
import { visitorKey } from '../../../http/clientAddress.ts'
import type { GiveBack, Limit, Quota } from '../../../limits/Quota.ts'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../time.ts'
import type { EmbeddedConfig } from '../config.ts'
import type { Caller } from './deviceProof.ts'

const COOLDOWN = { limit: 1, windowMs: EMAIL_COOLDOWN_MS }
const MAILS_PER_ADDRESS = { limit: 10, windowMs: HOUR_MS }
const LINKS_FROM_EVERYONE = { limit: 60, windowMs: HOUR_MS }
const WRONG_CODES = [
  { limit: 10, windowMs: HOUR_MS },
  { limit: 30, windowMs: DAY_MS },
]
/** Of `mailsPerDay`. The rest is kept for browsers that are already approved. */
const STRANGERS_SHARE = 0.8
const VISITOR_SHARE = 0.02
const MIN_MAILS_PER_VISITOR = 10

/** Whether the owner of the address has approved the browser that asks. */
type Standing = 'approved' | 'stranger'

/** For shares of what everyone draws on. A home connection has hundreds of /64s, and would get a share for each. */
const subscriberOf = ({ ip }: Caller): string => visitorKey(ip, 48)

const cooldownOf = (asker: string, email: string): Limit => [`embedded:cooldown:${asker}:${email}`, COOLDOWN]

type Work = () => Promise<void>

/** Who may start a login or cause a mail, and how often. Strangers are counted apart, so that they lock nobody out. */
export class LoginLimits {
  constructor(
    private readonly quota: Quota,
    private readonly limits: EmbeddedConfig['limits'],
  ) {
    quota.shared.set('mails', this.#allMails).set('mails_for_strangers', this.#strangersMails)
  }

  async countSocialLogin(caller: Caller): Promise<void> {
    await this.quota.take(...this.#logins(caller, 'stranger'))
  }

  mailApproved(caller: Caller, email: string, send: Work): Promise<void> {
    return this.#mail(caller, 'approved', send, [
      cooldownOf(caller.device, email),
      [`embedded:codes:${email}`, MAILS_PER_ADDRESS],
      this.#logins(caller, 'approved'),
    ])
  }

  mailLink(caller: Caller, email: string, send: Work): Promise<void> {
    return this.#mail(caller, 'stranger', send, [
      cooldownOf(caller.device, email),
      ...this.#toUnproven(caller, email),
    ])
  }

  /** A link gives one code, so the limits on links bound these too. */
  mailCodeOfLink(caller: Caller, send: Work): Promise<void> {
    return this.#mail(caller, 'stranger', send, [])
  }

  mailNewAddress(caller: Caller, email: string, send: Work): Promise<void> {
    return this.#mail(caller, 'stranger', send, this.#toUnproven(caller, email))
  }

  /** No visitor's limit applies, or whoever took over a wallet could use theirs up to silence this warning. */
  async mailChangeNotice(send: Work): Promise<void> {
    await this.#undoIfFails(await this.quota.takeAll([this.#allMails]), send)
  }

  /** Counted before the code is compared, so that parallel guesses gain nothing. */
  countGuess(step: string, email: string): Promise<GiveBack> {
    return this.quota.takeAll(
      WRONG_CODES.map((rate): Limit => [`embedded:attempts:${step}:${rate.windowMs}:${email}`, rate]),
    )
  }

  /** A mail that was not sent counts only for a minute, which keeps retries from flooding the mail server. */
  async #mail(caller: Caller, standing: Standing, send: Work, own: Limit[]): Promise<void> {
    const { mailsPerDay, mailsPerVisitorPerDay, loginsPerVisitorPerHour } = this.limits
    const visitor = `${standing}:${subscriberOf(caller)}`
    const perVisitor =
      mailsPerVisitorPerDay ?? Math.max(MIN_MAILS_PER_VISITOR, Math.ceil(mailsPerDay * VISITOR_SHARE))
    const limits: Limit[] = [...own, [`embedded:mails:${visitor}`, { limit: perVisitor, windowMs: DAY_MS }]]
    if (standing === 'stranger') limits.push(this.#strangersMails)
    await this.#undoIfFails(await this.quota.takeAll([...limits, this.#allMails]), async () => {
      const rate = { limit: loginsPerVisitorPerHour, windowMs: MINUTE_MS }
      const forgive = await this.quota.take(`embedded:unsent:${visitor}`, rate)
      await send()
      // The mail has left, so a database that fails now must not fail the login.
      await forgive().catch(() => undefined)
    })
  }

  async #undoIfFails(giveBack: GiveBack, work: Work): Promise<void> {
    try {
      await work()
    } catch (error) {
      await giveBack()
      throw error
    }
  }

  /** Each visitor has a part of an address's mails, so that one of them cannot use up the owner's. */
  #toUnproven(caller: Caller, email: string): Limit[] {
    const subscriber = subscriberOf(caller)
    return [
      cooldownOf(subscriber, email),
      [`embedded:links:${subscriber}:${email}`, MAILS_PER_ADDRESS],
      this.#logins(caller, 'stranger'),
      [`embedded:links:${email}`, LINKS_FROM_EVERYONE],
    ]
  }

  #logins({ ip }: Caller, standing: Standing): Limit {
    return [
      `embedded:logins:${standing}:${visitorKey(ip)}`,
      { limit: this.limits.loginsPerVisitorPerHour, windowMs: HOUR_MS },
    ]
  }

  get #strangersMails(): Limit {
    const limit = Math.ceil(this.limits.mailsPerDay * STRANGERS_SHARE)
    return ['embedded:mails:strangers', { limit, windowMs: DAY_MS }]
  }

  get #allMails(): Limit {
    return ['embedded:mails', { limit: this.limits.mailsPerDay, windowMs: DAY_MS }]
  }
}
