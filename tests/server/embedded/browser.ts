import { afterAll, beforeAll, expect } from 'vitest'
import { type Devnet, startDevnet } from 'wallet-modal-devnet'
import type { Vault } from '../../../kit/protocol/src/embedded/vault.ts'
import { Access } from '../../../kit/wallet/src/login/Access.ts'
import { DataKeys } from '../../../kit/wallet/src/login/DataKeys.ts'
import { DeviceKey } from '../../../kit/wallet/src/login/DeviceKey.ts'
import { FrameApi } from '../../../kit/wallet/src/login/FrameApi.ts'
import { KnownWallets } from '../../../kit/wallet/src/login/KnownWallets.ts'
import { WindowSession } from '../../../kit/wallet/src/login/WindowSession.ts'
import { createRecoveryCode, dataKeyByCode, lockOfCode } from '../../../kit/wallet/src/vault/recoveryCode.ts'

/** The wait between two mails to one address. */
export const COOLDOWN = 30_000

export const refusal = (reason: string) => expect.objectContaining({ reason })
export const newEmail = () => `${crypto.randomUUID().slice(0, 8)}@example.com`

/** The devnet's stand-ins, and the config of a server that uses them. */
export function useStandIns(parts: string[]) {
  let devnet: Devnet
  beforeAll(async () => void (devnet = await startDevnet({ parts })))
  afterAll(() => devnet.stop())
  return {
    get devnet() {
      return devnet
    },
    get mailbox() {
      return devnet.part('mailbox')
    },
    config(embedded = {}): any {
      const { chains, limits, embedded: base } = devnet.part('server').config as any
      return {
        chains,
        limits,
        data: { defiLlamaUrl: false, frankfurterUrl: false },
        embedded: { ...base, ...embedded },
      }
    },
  }
}

/** What each person has written down, by the id of the way in that it opens. */
const savedCodes = new Map<string, string>()

export async function newCode() {
  const code = createRecoveryCode()
  const lock = await lockOfCode(code, code)
  savedCodes.set(lock.id, code)
  return { code, lock }
}

export const codeOf = ({ waysIn }: Vault) => savedCodes.get(waysIn.find(({ passkey }) => !passkey)!.id)!

type Server = { sites: Record<string, string> }

/** One browser profile, behind the frame's own code. */
export class Browser {
  readonly api: FrameApi
  readonly access: Access
  readonly device: DeviceKey
  readonly #server: Server
  readonly #options

  constructor(
    server: Server,
    { projectId = '', device = new DeviceKey(), dataKeys = new DataKeys('') } = {},
  ) {
    this.#server = server
    this.#options = { projectId, device, dataKeys }
    this.device = device
    this.api = new FrameApi(server.sites.embedded, projectId, device)
    this.access = new Access(this.api, new KnownWallets(''), dataKeys)
  }

  /** The same profile, at a server that has moved or restarted. */
  at(server: Server) {
    return new Browser(server, this.#options)
  }

  post(path: string, body?: object): Promise<any> {
    return this.api.post(path, body)
  }

  start(email: string) {
    return this.post('/email/start', { email, origin: 'http://localhost:3000' })
  }

  answerLink(link: string | undefined, isApproved = true) {
    return this.post('/email/answer', { token: link!.split('#device=')[1], isApproved })
  }

  /** Goes as far as the mailed code, and resolves to it. */
  async code(mailbox, email: string): Promise<string> {
    const { action } = await this.start(email)
    if (action === 'VERIFY_DEVICE') await this.answerLink((await mailbox.next(email)).link)
    return (await mailbox.next(email)).code
  }

  /** After a proof: secures a new wallet, or unlocks a known one with the code that its owner saved. */
  async finish() {
    await this.access.enter()
    let standing = await this.access.refresh()
    if (standing.status === 'formerLogin') await this.access.acceptChange()
    standing = await this.access.refresh()
    if (standing.status === 'newcomer') await this.access.securing(undefined)([(await newCode()).lock])
    if (standing.status === 'locked')
      await this.access.keep(await dataKeyByCode(codeOf(standing.vault), standing.vault))
    return (await this.access.require()).profile
  }

  async prove(mailbox, email: string) {
    await this.post('/email/verify', { code: await this.code(mailbox, email) })
  }

  async logIn(mailbox, email: string) {
    await this.prove(mailbox, email)
    return this.finish()
  }

  async keys() {
    return this.access.keys((await this.access.require()).profile)
  }

  /** A window that this browser's signer has invited. `confirm` takes the saved code, or a fresh login. */
  async openWindow(mailbox?) {
    const page = new Browser(this.#server, { projectId: this.#options.projectId })
    const tellSigner = async (answer) =>
      answer.type === 'invite' ? this.post('/session/invite', answer) : this.access.keep(answer.dataKey)
    const session = new WindowSession({ device: page.device, api: page.api, tellSigner, locale: undefined })
    await session.invite()
    const confirm = async () => {
      const { vault, profile } = await this.post('/session')
      if (vault) return session.confirmByKey(vault, await dataKeyByCode(codeOf(vault), vault))
      await page.prove(mailbox, profile.email)
      return session.confirmByLogin()
    }
    const proveEmail = async (email: string) => {
      await session.mailCodeTo(email)
      await page.post('/email/verify', { code: (await mailbox.next(email)).code })
    }
    return { page, session, confirm, proveEmail }
  }
}
