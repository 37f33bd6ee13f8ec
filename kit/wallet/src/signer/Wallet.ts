import type { FrameNetwork } from '@wallet-modal/protocol/embedded/frameConfig'
import { FrameError } from '@wallet-modal/protocol/embedded/frameErrors'
import type { EmbeddedUser, FramePayload } from '@wallet-modal/protocol/embedded/frameMessages'
import { type CaipNetworkId, namespaceOf } from '@wallet-modal/protocol/networks/caip'
import { createAccounts, type NetworkAccounts } from '../accounts/createAccounts.ts'
import type { EvmAccount } from '../accounts/EvmAccount.ts'
import type { NodeRequest } from '../accounts/nodeClient.ts'
import type { Access } from '../login/Access.ts'
import type { FrameApi } from '../login/FrameApi.ts'
import type { KnownWallet } from '../login/KnownWallets.ts'

type NodeAnswer = { result: unknown } | { error: { code: number; message: string; data?: unknown } }

const isEvm = ({ caipNetworkId }: FrameNetwork): boolean => namespaceOf(caipNetworkId) === 'eip155'
const distinct = (accounts: EvmAccount[]): EvmAccount[] =>
  accounts.filter(({ address }, at) => accounts.findIndex((other) => other.address === address) === at)

/** The accounts, on each network, of the wallet that this device is logged in to. */
export class Wallet {
  app: FramePayload<'SYNC_DAPP_DATA'> = { defaultAccountType: 'smartAccount', smartSessions: false }
  readonly #accounts = new Map<string, NetworkAccounts>()

  constructor(
    private readonly api: FrameApi,
    readonly networks: readonly FrameNetwork[],
    private readonly access: Access,
  ) {}

  /** The address that the person would see on that network. */
  async addressOf(wallet: KnownWallet, networkId: string | undefined): Promise<string> {
    const network = this.networks.find(({ caipNetworkId }) => caipNetworkId === networkId) ?? this.networks[0]
    return (network && (await this.evmAccounts(wallet, network))[0]?.address) ?? wallet.solanaAddress
  }

  network(id: string | undefined): FrameNetwork {
    const network = this.networks.find(({ caipNetworkId }) => caipNetworkId === id)
    if (!network) throw new FrameError('NETWORK_NOT_SUPPORTED', 'Chain is not supported')
    return network
  }

  node({ caipNetworkId }: FrameNetwork): NodeRequest {
    return async (method, params) => {
      const answer = await this.api.post<NodeAnswer>('/node', { caipNetworkId, method, params })
      if ('result' in answer) return answer.result
      throw new FrameError('RPC_ERROR', answer.error.message, answer.error)
    }
  }

  /** One for each address, the preferred one first. A network that is not EVM has none. */
  async evmAccounts(
    wallet: KnownWallet,
    network: FrameNetwork,
    { isFresh = false } = {},
  ): Promise<EvmAccount[]> {
    return distinct(await this.#choices(wallet, network, isFresh))
  }

  async user(network: FrameNetwork): Promise<EmbeddedUser> {
    const { profile, vault, maySecure } = await this.access.require()
    const smart = isEvm(network) ? (await this.#accountsOn(profile, network)).smart : undefined
    const [choices, isDeployed] = await Promise.all([
      this.#choices(profile, network, true),
      smart?.isDeployed().catch(() => false),
    ])
    const evm = distinct(choices)
    const first = evm[0] ?? ({ address: profile.solanaAddress, type: 'eoa' } as const)
    const keyAddress = network.accountContracts && profile.evmAddress
    return {
      login: profile.login,
      email: profile.email,
      userName: profile.userName,
      caipNetworkId: network.caipNetworkId,
      address: first.address,
      accounts: [first, ...evm.slice(1)].map(({ address, type }) => ({ address, type })),
      preferredAccountType: first.type,
      accountTypes: choices.map(({ type }) => type),
      smartAccountAddress: smart?.address ?? keyAddress,
      smartAccountDeployed: isDeployed ?? false,
      networksOf: isEvm(network) ? await this.#networksByAddress(profile) : undefined,
      custody: vault ? 'user' : maySecure ? 'offered' : 'operator',
    }
  }

  /** The accounts that work on the network, the preferred one first. */
  async #choices(wallet: KnownWallet, network: FrameNetwork, isFresh: boolean): Promise<EvmAccount[]> {
    if (!isEvm(network)) return []
    const { key, smart } = await this.#accountsOn(wallet, network)
    if (!smart || (await smart.isUsable?.({ isFresh })) === false) return [key]
    return (wallet.accountType ?? this.app.defaultAccountType) === 'eoa' ? [key, smart] : [smart, key]
  }

  async #networksByAddress(wallet: KnownWallet): Promise<Record<string, CaipNetworkId[]>> {
    const found: Record<string, CaipNetworkId[]> = {}
    for (const network of this.networks.filter(isEvm)) {
      const { key, smart = key } = await this.#accountsOn(wallet, network)
      for (const { address } of distinct([key, smart])) (found[address] ??= []).push(network.caipNetworkId)
    }
    return found
  }

  async #accountsOn(
    { evmAddress: owner, hasOneAddress }: KnownWallet,
    network: FrameNetwork,
  ): Promise<NetworkAccounts> {
    const id = `${network.caipNetworkId}:${owner}:${hasOneAddress}`
    const options = { owner, network, node: this.node(network), api: this.api }
    const accounts = this.#accounts.get(id) ?? (await createAccounts(options, hasOneAddress))
    if (!this.#accounts.has(id)) this.#accounts.set(id, accounts)
    return this.#accounts.get(id) as NetworkAccounts
  }
}
