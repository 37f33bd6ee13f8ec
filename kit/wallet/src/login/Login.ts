import type { OAuthStart } from '@wallet-modal/protocol/embedded/frameConfig'
import { FrameError } from '@wallet-modal/protocol/embedded/frameErrors'
import type { FrameAnswer, Social } from '@wallet-modal/protocol/embedded/frameMessages'
import { pause } from '@wallet-modal/protocol/pause'
import type { Requester, Prompts } from '../prompts/Prompts.ts'
import { aborted } from '../refusals.ts'
import type { FrameApi } from './FrameApi.ts'

const POLL_MS = 1000
/** A phone drops its connection while its owner is in the mail app, so these do not end the wait. */
const TRANSIENT_FAILURES = ['LOAD_FAILED', 'TIMEOUT', 'WALLET_ERROR', 'RATE_LIMITED']

/** The steps that prove a login. The signer then logs in with it, and a window logs in afresh or links it. */
export class Login {
  constructor(
    private readonly api: FrameApi,
    private readonly prompts: Prompts,
    private readonly origin: string,
  ) {}

  startEmail(email: string): Promise<FrameAnswer<'CONNECT_EMAIL'>> {
    return this.api.post('/email/start', { email, origin: this.origin, locale: this.prompts.locale })
  }

  awaitDevice(signal: AbortSignal): Promise<void> {
    return this.#awaitStep('code', signal)
  }

  async proveByCode(code: string): Promise<void> {
    await this.api.post('/email/verify', { code }).catch((error: FrameError) => {
      // An earlier try may have proven the login and then lost the server. If not, the next step fails the same way.
      if (error.reason !== 'LOGIN_EXPIRED') throw error
    })
  }

  async proveByProvider(provider: Social, requester: Requester): Promise<void> {
    const start = await this.api.post<OAuthStart>('/social/start', { provider })
    // The provider's page may cut the popup off from us, so the result comes by way of the server.
    const close = this.prompts.show({ kind: 'social', ...start }, requester)
    await this.#awaitStep('proven', requester.signal).finally(close)
  }

  async proveByToken(token: string): Promise<void> {
    await this.api.post('/token/verify', { token })
  }

  startFarcaster(): Promise<FrameAnswer<'GET_FARCASTER_URI'>> {
    return this.api.post('/farcaster/start')
  }

  awaitFarcaster(signal: AbortSignal): Promise<void> {
    return this.#awaitStep('proven', signal)
  }

  /** The server ends a step after ten minutes, and with it this wait. */
  async #awaitStep(wanted: string, signal: AbortSignal): Promise<void> {
    for (;;) {
      const answer = await this.api.post<{ step: string }>('/login/step').catch((error: FrameError) => {
        if (!TRANSIENT_FAILURES.includes(error.reason)) throw error
      })
      if (signal.aborted) throw aborted()
      if (answer?.step === wanted) return
      await pause(POLL_MS)
    }
  }
}
