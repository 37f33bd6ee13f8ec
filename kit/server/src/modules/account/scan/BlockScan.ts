import type { HistoryItem, HistoryPage } from '@wallet-modal/protocol/activity/api'
import type { NftPage } from '@wallet-modal/protocol/portfolio/api'
import { type Address, getAddress, type Hex } from 'viem'
import type { Chain, Chains } from '../../../chains/Chains.ts'
import { listedToken, nativeToken, type Tokens } from '../../../chains/Tokens.ts'
import type { ActivityProvider, Asset, Movement } from '../activity.ts'
import { MAX_TRANSFERS, toHistoryItems } from '../activity.ts'
import { countField, readCursor, writeCursor } from '../cursor.ts'
import { looksLikeSpam } from '../nftDetails.ts'
import { Blocks } from './Blocks.ts'
import type { NftReader } from './NftReader.ts'
import { internalTransfers } from './traces.ts'
import { type LoggedTransfer, type NftId, transferLogs } from './transferLogs.ts'

const PAGE_ITEMS = 25
const WINDOW_BLOCKS = 100
const MAX_WINDOWS = 5

/** History and NFTs from a plain node's blocks and logs. Each page reads blocks, so it suits small chains. */
export class BlockScan implements ActivityProvider {
  readonly #blocks = new Blocks()

  constructor(
    private readonly chains: Chains,
    private readonly tokens: Tokens,
    private readonly reader: NftReader,
  ) {}

  supports(chain: Chain): boolean {
    return chain.namespace === 'eip155' && chain.scanBlocks
  }

  /** The cursor is the next block to read. */
  async history(chain: Chain, owner: Address, cursor: string | undefined): Promise<HistoryPage> {
    const start = cursor ? readCursor(countField, cursor) : Infinity
    let last = Math.min(start, Number(await this.chains.evm(chain.id).getBlockNumber()))
    const data: HistoryItem[] = []
    for (let count = 0; count < MAX_WINDOWS && last >= 0 && data.length < PAGE_ITEMS; count++) {
      const first = Math.max(0, last - WINDOW_BLOCKS + 1)
      for await (const items of this.#itemsByBlock(chain, owner, [first, last])) {
        data.push(...items)
        last--
        if (data.length >= PAGE_ITEMS) break
      }
    }
    return { data, next: last < 0 ? null : writeCursor(last) }
  }

  /** The cursor counts the NFTs that are left to check, oldest first, so new arrivals do not shift it. */
  async nfts(chain: Chain, owner: Address, cursor: string | undefined): Promise<NftPage> {
    const client = this.chains.evm(chain.id)
    const logs = await transferLogs(client, owner, [0, Number(await client.getBlockNumber())])
    const seen = new Map<string, NftId>()
    for (const log of logs) if (log.standard !== 'ERC-20') seen.set(`${log.contract}:${log.id}`, log)

    const end = Math.min(seen.size, cursor ? readCursor(countField, cursor) : Infinity)
    const start = Math.max(0, end - PAGE_ITEMS)
    const page = [...seen.values()].slice(start, end).toReversed()
    const quantities = await this.reader.quantities(client, owner, page)
    const held = page
      .map((nft, at) => ({ ...nft, quantity: quantities[at] ?? 0n }))
      .filter(({ quantity }) => quantity)
    const data = held.map(async (nft) => ({
      chainId: chain.id,
      contract: getAddress(nft.contract),
      tokenId: String(nft.id),
      standard: nft.standard,
      quantity: String(nft.quantity),
      ...(await this.reader.details(client, nft)),
    }))
    return { data: await Promise.all(data), next: start > 0 ? writeCursor(start) : null }
  }

  async *#itemsByBlock(chain: Chain, owner: Address, range: [number, number]): AsyncGenerator<HistoryItem[]> {
    const client = this.chains.evm(chain.id)
    const [, last] = range
    const [newest, logs, internals] = await Promise.all([
      this.#blocks.read(client, last),
      transferLogs(client, owner, range),
      internalTransfers(this.chains, chain, owner, range),
    ])
    const involved = new Set<Hex>([...logs, ...internals].map(({ hash }) => hash))
    const coin: Asset = { kind: 'fungible', token: nativeToken(chain), isTrusted: true }
    for await (const block of this.#blocks.range(client, newest, range)) {
      const { minedAt, transactions } = block
      const items: HistoryItem[] = []
      for (const call of transactions.toReversed()) {
        const { hash, from, to, value } = call
        if (from !== owner && to !== owner && !involved.has(hash)) continue
        const own = logs.filter((log) => log.hash === hash).slice(0, MAX_TRANSFERS)
        const [isFailed, ...tokens] = await Promise.all([
          this.#blocks.hasFailed(client, block, call),
          ...own.map((log) => this.#movements(chain, log)),
        ])
        const movements = [
          ...(to ? [{ from, to, amount: value, asset: coin }] : []),
          ...tokens.flat(),
          ...internals.filter((moved) => moved.hash === hash).map((moved) => ({ ...moved, asset: coin })),
        ]
        items.push(
          ...(await toHistoryItems(this.tokens, chain, owner, { hash, minedAt, isFailed, call, movements })),
        )
      }
      yield items
    }
  }

  async #movements(chain: Chain, log: LoggedTransfer): Promise<Movement[]> {
    const { from, to, amount } = log
    if (log.standard !== 'ERC-20') {
      const details = await this.reader.details(this.chains.evm(chain.id), log)
      return [{ from, to, amount, asset: { kind: 'nft', details } }]
    }
    const token = await this.tokens.describe(chain, log.contract)
    const isTrusted = listedToken(chain, log.contract) !== undefined
    if (!token || (!isTrusted && looksLikeSpam(token.name, token.symbol))) return []
    return [{ from, to, amount, asset: { kind: 'fungible', token, isTrusted } }]
  }
}
