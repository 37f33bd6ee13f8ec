import { type Address, encodeFunctionData, parseAbi } from 'viem'
import type {
  Api,
  BatchCall,
  Holding,
  Owner,
  Rpc,
  Runtime,
  ServerCapabilities,
  Token,
} from 'wallet-modal/plugin'
import {
  cleanText,
  fetchAccountPage,
  isRevert,
  nftsSchema,
  readHolding,
  shortenAddress,
} from 'wallet-modal/plugin'

/** With the coin, as many changes as an approval shows. */
const MAX_ASSETS = 19
const MAX_NFT_PAGES = 20

const ABI = parseAbi([
  'function transfer(address to, uint256 amount)',
  'function transferFrom(address from, address to, uint256 id)',
  'function safeTransferFrom(address from, address to, uint256 id, uint256 amount, bytes data)',
])

/** A token or an NFT, with the call that moves it. */
export interface Asset {
  key: string
  name: string
  holding?: Holding
  call: BatchCall
}

export interface MoveRoute extends Owner {
  to: string
  tokens: Token[]
}

/** One batch. */
export interface MovePlan {
  assets: Asset[]
  /** What is left of the coin after the fee. It goes with the last batch, since it pays for the others. */
  coin: Holding | undefined
  calls: BatchCall[]
  /** The names of those whose transfer would fail, and take the whole batch with it. */
  stuck: string[]
  isLast: boolean
  /** The coin does not cover the fee. */
  isShort: boolean
}

type Dependencies = Pick<Runtime, 'chains' | 'connections'> & {
  rpc: Rpc
  api: Api
  capabilities: ServerCapabilities
}

/** Works out the calls that empty a smart account. Amounts come from the chain, and each transfer is tried first. */
export class MovePlanner {
  constructor(private readonly deps: Dependencies) {}

  /** `moved` has the keys of NFTs that have left, which the server may still list. */
  async plan(route: MoveRoute, moved: ReadonlySet<string>, signal: AbortSignal): Promise<MovePlan> {
    const { network, address, to } = route
    const [tokens, nfts, balance] = await Promise.all([
      this.#tokens(route),
      this.#nfts(route, signal),
      readHolding(this.deps, network, address, {}),
    ])
    const waiting = [...tokens, ...nfts.filter(({ key }) => !moved.has(key))]
    const [assets, stuck]: [Asset[], string[]] = [[], []]
    while (waiting.length > 0 && assets.length < MAX_ASSETS) {
      const tried = waiting.splice(0, MAX_ASSETS - assets.length)
      const works = await Promise.all(tried.map(({ call }) => this.#works(route, call)))
      tried.forEach((asset, at) => (works[at] ? assets.push(asset) : stuck.push(asset.name)))
    }
    const isLast = waiting.length === 0
    const transfers = assets.map(({ call }) => call)
    const withCoin = (value: bigint): BatchCall[] =>
      isLast && value > 0n ? [...transfers, { to, value }] : transfers
    // One unit costs the gas of any amount.
    const sample = withCoin(balance.amount > 0n ? 1n : 0n)
    const { session } = this.deps.connections.get('eip155') ?? {}
    const fee = (sample.length > 0 && (await session?.estimateFee?.(address, sample))) || 0n
    const amount = balance.amount - fee
    const coin = isLast && amount > 0n ? { ...balance, amount } : undefined
    return { assets, coin, calls: withCoin(amount), stuck, isLast, isShort: assets.length > 0 && amount < 0n }
  }

  async #tokens({ network, address, to, tokens }: MoveRoute): Promise<Asset[]> {
    const held = await Promise.all(tokens.map((token) => readHolding(this.deps, network, address, token)))
    return held.flatMap((holding) => {
      if (!holding.address || holding.amount === 0n) return []
      const data = encodeFunctionData({
        abi: ABI,
        functionName: 'transfer',
        args: [to as Address, holding.amount],
      })
      return {
        key: holding.address,
        name: holding.symbol,
        holding,
        call: { to: holding.address, value: 0n, data },
      }
    })
  }

  async #nfts(route: MoveRoute, signal: AbortSignal): Promise<Asset[]> {
    const [from, to] = [route.address, route.to] as [Address, Address]
    const assets = new Map<string, Asset>()
    let cursor: string | undefined
    for (let pages = 0; route.server && (pages === 0 || cursor) && pages < MAX_NFT_PAGES; pages++) {
      const page = await fetchAccountPage(this.deps, 'nfts', nftsSchema, route, { cursor, signal })
      for (const { contract, tokenId, standard, quantity, name, isSpam } of page.data) {
        if (isSpam || !tokenId) continue
        const id = BigInt(tokenId)
        const data =
          standard === 'ERC-1155'
            ? encodeFunctionData({
                abi: ABI,
                functionName: 'safeTransferFrom',
                args: [from, to, id, BigInt(quantity), '0x'],
              })
            : encodeFunctionData({ abi: ABI, functionName: 'transferFrom', args: [from, to, id] })
        const key = `${route.network.caipNetworkId}/${contract}/${tokenId}`
        const shown = cleanText(name) || `${shortenAddress(cleanText(contract))} #${cleanText(tokenId, 12)}`
        assets.set(key, { key, name: shown, call: { to: contract, value: 0n, data } })
      }
      cursor = page.next ?? undefined
    }
    return [...assets.values()]
  }

  /** Some tokens answer false where others revert. A node that fails says nothing of the token. */
  #works({ network, address: from }: MoveRoute, { to, data }: BatchCall): Promise<boolean> {
    return this.deps.rpc
      .request<string>(network, { method: 'eth_call', params: [{ from, to, data }, 'latest'] })
      .then(
        (answer) => !/^0x0{64}$/.test(answer),
        (error: unknown) => {
          if (!isRevert(error)) throw error
          return false
        },
      )
  }
}
