import {
  addressField,
  bytesField,
  hashField,
  numberField,
} from '@wallet-modal/protocol/embedded/userOperation'
import { parseCaipAddress } from '@wallet-modal/protocol/networks/caip'
import { type Context, Hono } from 'hono'
import * as v from 'valibot'
import type { Address, Hex } from 'viem'
import { requireAddress } from '../../../chains/address.ts'
import { httpUrl } from '../../../config/fields.ts'
import { ApiError } from '../../../http/ApiError.ts'
import { type ApiEnv, readJson } from '../../../http/request.ts'
import type { Quota } from '../../../limits/Quota.ts'
import { DAY_MS } from '../../../time.ts'
import type { DeviceSessions } from '../login/DeviceSessions.ts'
import type { FrameEnv } from '../site/frameApi.ts'
import { delegationOf } from './delegationOf.ts'
import type { SmartNetworks } from './SmartNetworks.ts'
import type { SessionAccount, SmartSessions } from './SmartSessions.ts'

const GRANTS = { limit: 200, windowMs: DAY_MS }
/** The last second that the framework's TimestampEnforcer terms allow, at the end of the year 9999. */
const MAX_EXPIRY = 253_402_300_799

const pci = v.pipe(
  hashField,
  v.transform((hash) => hash.toLowerCase() as Hex),
)
const revocation = v.object({ pci, signature: bytesField })
const onNetwork = { caipNetworkId: v.string() }
const grantCall = v.object({
  ...onNetwork,
  origin: v.pipe(httpUrl, v.maxLength(300)),
  signature: bytesField,
  grant: v.object({
    spender: addressField,
    token: v.optional(addressField),
    allowance: v.pipe(
      numberField,
      v.check((amount) => BigInt(amount) > 0n, 'expected more than 0'),
    ),
    expiry: v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(MAX_EXPIRY)),
    salt: hashField,
  }),
})

interface Dependencies {
  sessions: DeviceSessions
  networks: SmartNetworks
  smartSessions: SmartSessions
  quota: Quota
}

/** The two session routes of the data API. */
export function sessionRoutes({ networks, smartSessions }: Dependencies): Hono<ApiEnv> {
  function sessionAccountOf(c: Context<ApiEnv>): SessionAccount {
    const account = parseCaipAddress(c.req.param('account')?.trim() ?? '')
    if (!account)
      throw new ApiError(400, 'address', 'address: expected a CAIP-10 address such as "eip155:1:0x…"')
    const address = requireAddress('eip155', account.address) as Address
    return { project: c.var.project, network: networks.get(account.caipNetworkId), address }
  }
  return new Hono<ApiEnv>()
    .get('/v1/sessions/:account', async (c) => {
      c.header('Cache-Control', 'no-store')
      return c.json({ pcis: await smartSessions.list(sessionAccountOf(c)) })
    })
    .post('/v1/sessions/:account/revoke', async (c) => {
      const body = await readJson(c, revocation)
      await smartSessions.revoke(sessionAccountOf(c), body.pci, body.signature)
      return c.body(null)
    })
}

/** The same for the frame, which may call only its own origin, and which alone can add a session. */
export function frameSessionRoutes(deps: Dependencies): Hono<FrameEnv> {
  const { sessions, networks, smartSessions, quota } = deps
  async function sessionAccountOf(
    c: Context<FrameEnv>,
    id: string,
  ): Promise<SessionAccount & { owner: Address }> {
    const { caller } = c.var
    const { wallet } = await sessions.require(caller, 'signer')
    const network = networks.get(id)
    return {
      project: caller.project,
      network,
      address: networks.accountOf(wallet, id),
      owner: wallet.evmAddress,
    }
  }
  return new Hono<FrameEnv>()
    .post('/smart-sessions/draft', async (c) => {
      const { caipNetworkId, grant } = await readJson(c, v.pick(grantCall, ['caipNetworkId', 'grant']))
      const { address, network } = await sessionAccountOf(c, caipNetworkId)
      return c.json({ ...delegationOf(address, grant, network.contracts), salt: grant.salt })
    })
    .post('/smart-sessions/add', async (c) => {
      const { caipNetworkId, ...signed } = await readJson(c, grantCall)
      const { owner, ...account } = await sessionAccountOf(c, caipNetworkId)
      await quota.take(`embedded:grants:${owner}`, GRANTS)
      return c.json(await smartSessions.add(account, { ...signed, owner }))
    })
    .post('/smart-sessions/find', async (c) => {
      const body = await readJson(c, v.object({ ...onNetwork, context: bytesField }))
      return c.json(await smartSessions.find(await sessionAccountOf(c, body.caipNetworkId), body))
    })
    .post('/smart-sessions/revoke', async (c) => {
      const body = await readJson(c, v.object({ ...onNetwork, ...revocation.entries }))
      await smartSessions.revoke(await sessionAccountOf(c, body.caipNetworkId), body.pci, body.signature)
      return c.json({})
    })
}
