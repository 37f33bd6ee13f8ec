import { hashField, type Operation, operationSchema } from '@wallet-modal/protocol/embedded/userOperation'
import { type Context, Hono } from 'hono'
import * as v from 'valibot'
import { isAddressEqual } from 'viem'
import type { ServerContext } from '../../../context.ts'
import { type ApiEnv, readJson } from '../../../http/request.ts'
import { RateLimiter } from '../../../limits/RateLimiter.ts'
import { DAY_MS } from '../../../time.ts'
import type { DeviceSessions } from '../login/DeviceSessions.ts'
import { refusal } from '../refusal.ts'
import type { FrameEnv } from '../site/frameApi.ts'
import type { SmartAccountLimits } from '../smartAccountsConfig.ts'
import { bundlerPrice } from './bundlerPrice.ts'
import { DelegationSupport } from './DelegationSupport.ts'
import type { SmartNetwork, SmartNetworks } from './SmartNetworks.ts'
import { Sponsorship } from './Sponsorship.ts'

const MAX_OPERATION_BYTES = 512 * 1024
const GET_RECEIPT = 'eth_getUserOperationReceipt'

const operationCall = v.object({ caipNetworkId: v.string(), operation: operationSchema })
const networkCall = v.object({ caipNetworkId: v.string() })
const receiptCall = v.object({ caipNetworkId: v.string(), hash: hashField })
const publicCall = v.object({
  id: v.nullish(v.union([v.string(), v.number()]), null),
  method: v.literal(GET_RECEIPT),
  params: v.tuple([hashField]),
})

type OwnOperation = { walletId: string; network: SmartNetwork; operation: Operation }

interface Dependencies {
  sessions: DeviceSessions
  networks: SmartNetworks
  limits: SmartAccountLimits
}

/** The operator's bundler carries an authorization only for the configured contract, on this one chain. */
function checkAuthorization({ eip7702Auth: given }: Operation, { contracts, chainId }: SmartNetwork): void {
  const delegate = contracts.EIP7702StatelessDeleGatorImpl
  if (given && !(delegate && isAddressEqual(given.address, delegate) && Number(given.chainId) === chainId))
    throw refusal(403, 'UNAUTHORIZED', 'The authorization is not for this network’s delegate')
}

/** The frame's way to the bundler and the paymaster. A login may use them for its own smart account alone. */
export function bundlerRoutes(
  context: Pick<ServerContext, 'chains' | 'quota' | 'log' | 'now'>,
  { sessions, networks, limits }: Dependencies,
): Hono<FrameEnv> {
  const limiter = new RateLimiter(limits.bundlerCallsPerMinute, context.now)
  const sponsorship = new Sponsorship(context, networks, limits)
  const delegation = new DelegationSupport(context, networks)

  async function withOwnOperation(
    c: Context<FrameEnv>,
    answer: (own: OwnOperation) => Promise<object>,
  ): Promise<Response> {
    const { walletId, wallet } = await sessions.require(c.var.caller, 'signer')
    return limiter.around(walletId, async () => {
      const { caipNetworkId, operation } = await readJson(c, operationCall, MAX_OPERATION_BYTES)
      if (!isAddressEqual(operation.sender, networks.accountOf(wallet, caipNetworkId)))
        throw refusal(403, 'UNAUTHORIZED', `${operation.sender} is not an account of this wallet`)
      const network = networks.get(caipNetworkId)
      checkAuthorization(operation, network)
      return c.json(await answer({ walletId, network, operation }))
    })
  }
  async function countCall(c: Context<FrameEnv>): Promise<void> {
    limiter.take((await sessions.require(c.var.caller, 'signer')).walletId)
  }
  /** Counts a signer's call, and gives the network that it names. */
  async function admit(c: Context<FrameEnv>): Promise<SmartNetwork> {
    await countCall(c)
    return networks.get((await readJson(c, networkCall)).caipNetworkId)
  }
  const submit = (method: string, { network, operation }: OwnOperation): Promise<object> =>
    networks.call(network.bundlerUrl, method, [operation, network.contracts.EntryPoint])

  return new Hono<FrameEnv>()
    .post('/bundler/price', async (c) => c.json({ result: await bundlerPrice(networks, await admit(c)) }))
    .post('/bundler/can-upgrade', async (c) => c.json({ result: await delegation.has(await admit(c)) }))
    .post('/bundler/estimate', (c) =>
      withOwnOperation(c, (own) => submit('eth_estimateUserOperationGas', own)),
    )
    .post('/bundler/send', (c) =>
      withOwnOperation(c, async (own) => {
        const rate = { limit: limits.operationsPerWalletPerDay, windowMs: DAY_MS }
        await context.quota.take(`embedded:operations:${own.walletId}`, rate)
        return submit('eth_sendUserOperation', own)
      }),
    )
    .post('/bundler/receipt', async (c) => {
      await countCall(c)
      const { caipNetworkId, hash } = await readJson(c, receiptCall)
      return c.json(await networks.call(networks.get(caipNetworkId).bundlerUrl, GET_RECEIPT, [hash]))
    })
    .post('/paymaster/offer', (c) =>
      withOwnOperation(c, async (own) => ({ result: !!(await sponsorship.ask({ ...own, stage: 'offer' })) })),
    )
    .post('/paymaster/:stage{stub|final}', (c) => {
      const stage = c.req.param('stage') === 'stub' ? 'stub' : 'final'
      return withOwnOperation(c, async (own) => ({ result: await sponsorship.ask({ ...own, stage }) }))
    })
}

/** `POST /v1/bundler` takes no login, so it reads receipts and nothing else. */
export function receiptRoutes(
  { now }: Pick<ServerContext, 'now'>,
  { networks, limits }: Dependencies,
): Hono<ApiEnv> {
  const limiter = new RateLimiter(limits.bundlerCallsPerMinute, now)
  return new Hono<ApiEnv>().post('/v1/bundler', async (c) => {
    limiter.take(c.var.visitor)
    const { bundlerUrl } = networks.get(c.req.query('chainId') ?? '')
    const { id, method, params } = await readJson(c, publicCall)
    return c.json({ jsonrpc: '2.0', id, ...(await networks.call(bundlerUrl, method, params)) })
  })
}
