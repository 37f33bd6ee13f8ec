import { hex } from '@scure/base'
import { decodeSs58 } from '@wallet-modal/protocol/polkadot/ss58'
import { runInAction } from 'mobx'
import {
  cleanText,
  CONNECT_TIMEOUT_MS,
  type ConnectContext,
  type ErrorCode,
  invalidAnswer,
  listenUntil,
  MAX_ACCOUNTS,
  messageOf,
  type Network,
  type Runtime,
  unsupported,
  type WalletAccount,
  WalletModalError,
  type WalletSession,
  withDeadline,
} from 'wallet-modal/plugin'
import { isHomeOf, parseAddress } from './address.ts'
import { polkadotProvider } from './provider.ts'

/** Extensions throw plain errors, so their words are all there is to go by. */
const ERRORS: [RegExp, ErrorCode, string][] = [
  [/pending authorization request/i, 'REQUEST_PENDING', 'A request is already waiting in the wallet'],
  [
    /not allowed to interact/i,
    'UNAUTHORIZED',
    'This site is blocked in the wallet. Allow it there, then try again.',
  ],
  [/\b(rejected|cancell?ed)\b/i, 'USER_REJECTED', 'User rejected the request'],
]

interface InjectedAccount {
  address: string
  name?: unknown
  /** Set when the owner has tied the account to one chain. */
  genesisHash?: unknown
}

interface Injected {
  accounts: { get(): Promise<unknown>; subscribe?(listener: (accounts: unknown) => void): unknown }
  signer?: Partial<Record<'signPayload' | 'signRaw', (payload: object) => Promise<unknown>>>
}

/** An entry of `window.injectedWeb3`. One that has `connect` may keep an `enable` that only fails. */
export interface Extension {
  enable?(appName: string): Promise<Injected | undefined>
  connect?(appName: string): Promise<Injected | undefined>
}

function explain(cause: unknown): never {
  const known = ERRORS.find(([words]) => words.test(messageOf(cause)))
  throw known ? new WalletModalError(known[1], known[2], cause) : cause
}

/** Ethereum-style accounts, which these wallets also hold, have no SS58 form and are left out. */
function accountsOn(network: Network, shared: InjectedAccount[]): WalletAccount[] {
  return shared.flatMap(({ address: own, name, genesisHash }): WalletAccount[] => {
    const [decoded, address] = [decodeSs58(own), parseAddress(own, network)]
    const isTiedElsewhere = genesisHash && typeof genesisHash === 'string' && !isHomeOf(network, genesisHash)
    if (!decoded || !address || isTiedElsewhere) return []
    return [
      { address, type: 'eoa', name: cleanText(name) || undefined, publicKey: hex.encode(decoded.accountId) },
    ]
  })
}

function toShared(list: unknown): InjectedAccount[] {
  if (!Array.isArray(list)) return []
  return list.slice(0, MAX_ACCOUNTS).filter((account) => typeof account?.address === 'string')
}

async function open(runtime: Runtime, extension: Extension, context: ConnectContext): Promise<WalletSession> {
  const { report, signal } = context
  const appName = runtime.settings.current.metadata.name || location.host
  const injected = await (extension.connect?.(appName) ?? extension.enable?.(appName))
  if (!injected?.accounts) throw invalidAnswer('interface', injected)

  let { network } = context
  let shared: InjectedAccount[] = []
  let hasChanged = false
  const show = (): void =>
    report({ accounts: accountsOn(network, shared), caipNetworkId: network.caipNetworkId })
  const onAccounts = (list: unknown): void => {
    hasChanged = true
    shared = toShared(list)
    show()
  }
  listenUntil(signal, () => injected.accounts.subscribe?.(onAccounts))
  const first = await injected.accounts.get()
  // What the subscription has brought meanwhile is newer.
  if (!hasChanged) onAccounts(first)

  async function sign(method: 'signPayload' | 'signRaw', payload: object): Promise<unknown> {
    if (!injected?.signer?.[method]) throw unsupported(method)
    return injected.signer[method](payload).catch(explain)
  }

  return {
    provider: polkadotProvider(runtime, signal, {
      addresses: () => shared.map(({ address }) => address),
      signPayload: (payload) => sign('signPayload', payload),
      signRaw: (payload) => sign('signRaw', payload),
    }),
    // An extension has no current network. What changes is the form of the addresses, the chosen one's too.
    async switchNetwork(next) {
      if (accountsOn(next, shared).length === 0)
        throw new WalletModalError('ACCOUNT_NOT_FOUND', `The wallet has no account for ${next.name}`)
      const connection = runtime.wallet.require('polkadot')
      const { picked } = connection
      network = next
      runInAction(() => {
        show()
        connection.pick(picked && parseAddress(picked, next))
      })
    },
    // A site cannot give its permission back; only the owner can remove it, in the extension.
    disconnect: async () => undefined,
  }
}

export function connect(
  runtime: Runtime,
  extension: Extension,
  context: ConnectContext,
): Promise<WalletSession> {
  return withDeadline(CONNECT_TIMEOUT_MS, open(runtime, extension, context).catch(explain))
}

/** `enable` is silent for a site that the extension knows. One that it has blocked since is forgotten. */
export function reconnect(
  runtime: Runtime,
  extension: Extension,
  context: ConnectContext,
): Promise<WalletSession | undefined> {
  return open(runtime, extension, context).catch(() => undefined)
}
