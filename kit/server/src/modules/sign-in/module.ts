import { SIGN_IN_PATHS } from '@wallet-modal/protocol/sign-in/api'
import { isHttpUrl } from '@wallet-modal/protocol/text/url'
import { type Context, Hono } from 'hono'
import * as v from 'valibot'
import { networkId, section, whole } from '../../config/fields.ts'
import { deleteExpired } from '../../database/database.ts'
import { ApiError } from '../../http/ApiError.ts'
import { type ApiEnv, type OpenEnv, readJson } from '../../http/request.ts'
import { RateLimiter } from '../../limits/RateLimiter.ts'
import { defineModule, type RunningModule } from '../../module.ts'
import type { Logger } from '../../monitoring/Logger.ts'
import { SignInError } from '../../verify/SignInError.ts'
import { Nonces, nonces as nonceTable } from './Nonces.ts'
import { signingKeyOf } from './signingKey.ts'
import { SignInService } from './SignInService.ts'
import { sessions as sessionTable, SignInSessions } from './SignInSessions.ts'

const DAY_SECONDS = 86_400
const MAX_ORIGIN_LENGTH = 300
const NO_SECRET = "Sign-in on PostgreSQL needs the server's `secret` to be set"

/** The project check lets a request without an origin pass, but a sign-in is always for one site. */
function siteOf(c: Context): string {
  const origin = c.req.header('origin')
  if (isHttpUrl(origin) && origin.length <= MAX_ORIGIN_LENGTH) return new URL(origin).origin
  throw new ApiError(400, 'origin', 'Sign-in needs the Origin header of an http or https site')
}

/** Answers with the work's result, or with a refusal whose `field` is the `SignInError`'s code. */
async function answer(c: Context, log: Logger, work: Promise<object>): Promise<Response> {
  c.header('Cache-Control', 'no-store')
  try {
    return c.json(await work)
  } catch (error) {
    if (!(error instanceof SignInError)) throw error
    if (error.retryable) log.warn('sign-in could not be checked', { error: error.cause })
    const refusal = error.code === 'INVALID_MESSAGE' ? 400 : 401
    throw new ApiError(error.retryable ? 503 : refusal, error.code, error.message)
  }
}

function withoutSecret(log: Logger): RunningModule {
  log.info(NO_SECRET)
  const routes = new Hono<ApiEnv>().post(SIGN_IN_PATHS.nonce, () =>
    Promise.reject(new ApiError(501, 'secret', NO_SECRET)),
  )
  return { routes }
}

export const signInModule = defineModule({
  name: 'signIn',
  config: section({
    sessionSeconds: v.optional(whole(1, 365 * DAY_SECONDS), DAY_SECONDS),
    networks: v.optional(v.array(networkId)),
    /** Nonces and verifications together, for one visitor. */
    requestsPerMinute: v.optional(whole(1, 1e9), 120),
  }),
  tables: [nonceTable, sessionTable],
  migrations: import.meta.glob<string>('./migrations/*.sql', {
    query: '?raw',
    import: 'default',
    eager: true,
  }),
  async start({ db, now, chains, log, deriveKey, config: { limits } }, config) {
    const secret = deriveKey('sign-in tokens')
    if (!secret) return withoutSecret(log)
    const nonces = new Nonces(db, now)
    const sessions = new SignInSessions(db, now, await signingKeyOf(secret))
    const service = new SignInService({ ...config, nonces, sessions, chains, now })
    const limiter = new RateLimiter(config.requestsPerMinute, now)

    const routes = new Hono<ApiEnv>()
    routes.post(SIGN_IN_PATHS.nonce, (c) => {
      limiter.take(c.var.visitor)
      return answer(c, log, service.begin(siteOf(c)))
    })
    routes.post(SIGN_IN_PATHS.verify, async (c) => {
      limiter.take(c.var.visitor)
      const signed = await readJson(c, v.object({ message: v.string(), signature: v.string() }))
      return answer(c, log, service.complete(signed, siteOf(c)))
    })

    // A token speaks for itself, and the backends that bring one have no project id.
    const openRoutes = new Hono<OpenEnv>()
    openRoutes.get(SIGN_IN_PATHS.keys, (c) =>
      c.json(sessions.keySet, 200, { 'Cache-Control': 'public, max-age=300' }),
    )
    // A backend asks for all of its users from one address, so these checks are counted by session.
    const checks = new RateLimiter(limits.requestsPerMinute, now)
    openRoutes.get(SIGN_IN_PATHS.session, (c) => {
      const reading = sessions.read(c.req.header('authorization'), (id) => {
        c.var.refundRateLimit?.()
        checks.take(id)
      })
      return answer(
        c,
        log,
        reading.then((session) => service.describe(session)),
      )
    })
    openRoutes.post(SIGN_IN_PATHS.signOut, async (c) => {
      await sessions.close(c.req.header('authorization'))
      return c.json({ success: true })
    })

    return {
      routes,
      openRoutes,
      capabilities: () => ({ signIn: {} }),
      sweep: () => deleteExpired(db, now(), nonceTable.expiresAt, sessionTable.expiresAt),
    }
  },
})
