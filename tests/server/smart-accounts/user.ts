import { eq } from 'drizzle-orm'
import * as v from 'valibot'
import { type Address, createWalletClient, custom, getAddress, type Hex, parseEther } from 'viem'
import type { Devnet } from 'wallet-modal-devnet'
import { wallets } from '../../../kit/server/src/modules/embedded/tables.ts'
import { Requests } from '../../../kit/wallet/src/signer/Requests.ts'
import { Wallet } from '../../../kit/wallet/src/signer/Wallet.ts'
import { toFrameError } from '../../../kit/wallet/src/toFrameError.ts'
import { startTestServer } from '../../support/server.ts'
import { readOut } from '../../wallet/requestContext.ts'
import { Browser, newEmail } from '../embedded/browser.ts'

/** A server that can turn a wallet into one from before EIP-7702, which no call of its API does. */
export async function startWalletServer(config) {
  let db
  const start = (context) => ((db = context.db), {})
  const server = await startTestServer(config, [
    { name: 'peek', config: v.optional(v.object({}), {}), start },
  ])
  const makeOlder = (owner: Address) =>
    db.update(wallets).set({ smartAccount: null }).where(eq(wallets.evmAddress, owner))
  return { ...server, makeOlder }
}

/** A new user, logged in, behind the frame's own signer. Only the person is stood in for: they approve, or not. */
export async function newUser(
  server,
  devnet: Devnet,
  { smartSessions = true, isOlder = false, contracts = devnet.part('bundler').contracts as any } = {},
) {
  const browser = new Browser(server)
  const { evmAddress: eoa } = await browser.logIn(devnet.part('mailbox'), newEmail())
  if (isOlder) await server.makeOlder(eoa).then(() => browser.access.refresh())
  const networks = devnet.evm.map(({ caipNetworkId, name, definition }, index) => ({
    caipNetworkId,
    name,
    nativeCurrency: definition.nativeCurrency,
    accountContracts: index === 0 ? contracts : undefined,
  }))
  const wallet = new Wallet(browser.api, networks, browser.access)
  wallet.app = { defaultAccountType: 'smartAccount', smartSessions }
  const person = {
    approves: true,
    read: [] as string[],
    notices: [] as unknown[],
    whileReading: async () => {},
  }
  const prompts: any = {
    async ask({ approval }) {
      person.read.push(readOut(approval))
      person.notices.push(approval.notice?.key)
      await person.whileReading()
      return person.approves
    },
  }
  const requests = new Requests({
    wallet,
    access: browser.access,
    prompts,
    api: browser.api,
    origin: 'https://app.example',
  })
  const asker = { signal: new AbortController().signal, waiting() {} }
  const request = (method: string, params?: unknown, chain = devnet.evm[0]): Promise<any> =>
    requests
      .handle({ caipNetworkId: chain.caipNetworkId, method, params } as any, asker)
      .catch((error) => Promise.reject(Object.assign(toFrameError(error), { original: error })))

  const address = getAddress((await wallet.user(networks[0])).address)
  const clientOf = (account: Address) =>
    createWalletClient({
      account,
      chain: devnet.evm[0].definition,
      transport: custom({ request: ({ method, params }) => request(method, params) }, { retryCount: 0 }),
      pollingInterval: 50,
    })
  return {
    address,
    eoa,
    browser,
    person,
    request,
    /** viem, as an app would use it on the wallet's provider. */
    client: clientOf(address),
    eoaClient: clientOf(eoa),
    state: (index = 0) => wallet.user(networks[index]),
    estimateFee: async (...calls: object[]) => {
      const { fee } = await requests.estimateFee({
        caipNetworkId: networks[0].caipNetworkId,
        from: address,
        calls,
      })
      return fee === undefined ? undefined : BigInt(fee)
    },
    refresh: () => browser.access.refresh(),
    fund: (ether = '1', to: Hex = address) => devnet.fund(to, parseEther(ether)),
  }
}
