import { FrameError } from '@wallet-modal/protocol/embedded/frameErrors'
import { normalizeEmail } from '@wallet-modal/protocol/text/email'
import type { Access } from '../login/Access.ts'
import type { Login } from '../login/Login.ts'
import type { Prompts } from '../prompts/Prompts.ts'
import { loginExpired } from '../refusals.ts'
import type { Commands } from './hostChannel.ts'

interface Dependencies {
  login: Login
  access: Access
  prompts: Prompts
  origin: string
}

type LoginCall = Extract<keyof Commands, `CONNECT_${string}`> | 'GET_FARCASTER_URI'

/** The host's calls for each way to log in. */
export function loginCommands({ login, access, prompts, origin }: Dependencies): Pick<Commands, LoginCall> {
  let pendingEmail: string | undefined
  const enter = (): Promise<void> => access.enter()

  return {
    async CONNECT_EMAIL({ email: typed }) {
      const email = normalizeEmail(typed)
      if (!email) throw new FrameError('INVALID_ARGUMENT', 'Enter a valid email address')
      const answer = await login.startEmail(email)
      pendingEmail = email
      return answer
    },
    CONNECT_DEVICE(_, requester) {
      requester.waiting()
      return login.awaitDevice(requester.signal)
    },
    async CONNECT_OTP(_, requester) {
      const { standing } = access
      // After a reload, only the server knows where the code went.
      const email = pendingEmail ?? (standing.status === 'out' ? standing.mailed?.email : undefined)
      const waitOn = (error: unknown): never => {
        requester.waiting()
        throw error
      }
      if (!email) throw loginExpired()
      await prompts.ask<void>({ kind: 'code', origin, email }, requester, async (answer, settle) => {
        if (answer.type === 'code') settle(await login.proveByCode(answer.code).then(enter).catch(waitOn))
        else if ((await login.startEmail(email)).action !== 'VERIFY_OTP') throw loginExpired()
      })
    },
    CONNECT_SOCIAL: ({ provider }, requester) => login.proveByProvider(provider, requester).then(enter),
    CONNECT_TOKEN: ({ token }) => login.proveByToken(token).then(enter),
    GET_FARCASTER_URI: () => login.startFarcaster(),
    CONNECT_FARCASTER(_, requester) {
      requester.waiting()
      return login.awaitFarcaster(requester.signal).then(enter)
    },
  }
}
