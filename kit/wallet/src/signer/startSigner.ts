import type { FrameConfig } from '@wallet-modal/protocol/embedded/frameConfig'
import type { FrameAnswer } from '@wallet-modal/protocol/embedded/frameMessages'
import { Access, type Standing } from '../login/Access.ts'
import { DataKeys } from '../login/DataKeys.ts'
import { DeviceKey } from '../login/DeviceKey.ts'
import { FrameApi } from '../login/FrameApi.ts'
import { KnownWallets } from '../login/KnownWallets.ts'
import { Login } from '../login/Login.ts'
import { Prompts } from '../prompts/Prompts.ts'
import { connectToHost } from './hostChannel.ts'
import { loginCommands } from './loginCommands.ts'
import { Requests } from './Requests.ts'
import { Wallet } from './Wallet.ts'
import { windowCommands } from './windowCommands.ts'

/** The hidden frame: it holds the device key, and answers the host. It draws nothing. */
export function startSigner({ projectId, networks }: FrameConfig, origin: string): void {
  const site = JSON.stringify([projectId, origin])
  const device = new DeviceKey(site)
  const api = new FrameApi(location.origin, projectId, device)
  const prompts = new Prompts()
  const access = new Access(api, new KnownWallets(site), new DataKeys(site))
  const wallet = new Wallet(api, networks, access)
  const requests = new Requests({ wallet, access, prompts, api, origin })
  let networkId = new URLSearchParams(location.search).get('chainId') ?? undefined

  /** The host hears of no address until the person is in. */
  async function describe(standing: Standing): Promise<FrameAnswer<'IS_CONNECTED'>> {
    switch (standing.status) {
      case 'out':
        return { isConnected: false, mailed: standing.mailed }
      case 'formerLogin':
        return { isConnected: false, stop: 'formerLogin' }
      case 'newcomer':
        return { isConnected: false, stop: standing.newcomer.custody === 'user' ? 'secure' : undefined }
      case 'locked':
        return { isConnected: false, stop: 'unlock' }
      case 'changed': {
        const before = await wallet.addressOf(standing.before, networkId)
        return {
          isConnected: true,
          change: { before, now: await wallet.addressOf(standing.session.profile, networkId) },
        }
      }
      case 'in': {
        const { profile, maySecure, isRecent } = standing.session
        const revision = JSON.stringify([profile, maySecure])
        return { isConnected: true, revision, stop: maySecure && isRecent ? 'offerSecuring' : undefined }
      }
    }
  }

  prompts.listen()
  connectToHost(origin, {
    ...loginCommands({ login: new Login(api, prompts, origin), access, prompts, origin }),
    ...windowCommands({ api, access, prompts, origin }),
    IS_CONNECTED: async () => describe(await access.refresh()),
    ACCEPT_WALLET_CHANGE: () => access.acceptChange(),
    GET_USER: ({ caipNetworkId }) => wallet.user(wallet.network(caipNetworkId ?? networkId)),
    async SWITCH_NETWORK({ caipNetworkId }) {
      const user = await wallet.user(wallet.network(caipNetworkId))
      networkId = caipNetworkId
      return user
    },
    async SIGN_OUT({ everywhere = false }) {
      try {
        await access.signOut(everywhere)
      } catch (error) {
        if (everywhere) throw error
        // With the server out of reach, losing the key that the session is bound to ends it just as well.
        await device.forget()
      }
    },
    RPC_REQUEST: (request, requester) => requests.handle(request, requester),
    ESTIMATE_FEE: (request) => requests.estimateFee(request),
    SYNC_THEME: (theme) => prompts.setTheme(theme),
    SYNC_DAPP_DATA: (app) => void (wallet.app = app),
    async SET_PREFERRED_ACCOUNT({ type }) {
      await api.post('/wallet/account-type', { type })
      await access.refresh()
    },
    async RELOAD() {
      await access.refresh()
    },
  })
}
