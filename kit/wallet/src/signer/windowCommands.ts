import type { ManageTask } from '@wallet-modal/protocol/embedded/frameMessages'
import type { Access } from '../login/Access.ts'
import type { FrameApi } from '../login/FrameApi.ts'
import { notAllowed } from '../params.ts'
import type { Prompts, Requester } from '../prompts/Prompts.ts'
import { loginExpired } from '../refusals.ts'
import type { Commands } from './hostChannel.ts'

interface Dependencies {
  api: FrameApi
  access: Access
  prompts: Prompts
  origin: string
}

type WindowCall = 'OPEN_WALLET' | 'UPDATE_EMAIL' | 'EXPORT_KEY' | 'MANAGE_LOGINS' | 'MANAGE_SECURITY'

/** The host's calls for what happens in a window of the wallet's own, whose address the person can see. */
export function windowCommands({ api, access, prompts, origin }: Dependencies): Pick<Commands, WindowCall> {
  async function manage(task: ManageTask, requester: Requester): Promise<void> {
    await access.refresh()
    const session = await access.require()
    if (task === 'changeEmail' && session.profile.login !== 'email')
      throw notAllowed('this login has no email address to change')
    if (task === 'security' && !session.vault && !session.maySecure)
      throw notAllowed('this wallet has no security settings')
    await prompts.ask<void>({ kind: 'manage', origin, task, session }, requester, async (answer, settle) => {
      if (answer.type === 'invite') await api.post('/session/invite', { consent: answer.consent })
      else if (answer.type === 'dataKey') await access.keep(answer.dataKey)
      else settle()
    })
  }

  return {
    /** Whatever stands between a login and its wallet. With nothing in the way, it ends at once. */
    async OPEN_WALLET(_, requester) {
      const standing = await access.refresh()
      if (standing.status === 'locked')
        return prompts.ask<void>(
          { kind: 'unlock', origin, vault: standing.vault },
          requester,
          async (answer, settle) => {
            if (answer.type === 'dataKey') settle(await access.keep(answer.dataKey))
          },
        )
      const existing =
        standing.status === 'in' && standing.session.maySecure ? standing.session.profile : undefined
      const login = standing.status === 'newcomer' ? standing.newcomer.login : existing
      if (standing.status === 'out') throw loginExpired()
      if (!login) return
      const secure = access.securing(existing)
      const userName = login.email ?? login.userName
      const prompt = { kind: 'secure', origin, userName, hasOperatorCopy: !!existing } as const
      await prompts.ask<void>(prompt, requester, async (answer, settle) => {
        if (answer.type === 'locks') settle(await secure(answer.locks))
      })
    },
    UPDATE_EMAIL: (_, requester) => manage('changeEmail', requester),
    EXPORT_KEY: (_, requester) => manage('export', requester),
    MANAGE_LOGINS: (_, requester) => manage('logins', requester),
    MANAGE_SECURITY: (_, requester) => manage('security', requester),
  }
}
