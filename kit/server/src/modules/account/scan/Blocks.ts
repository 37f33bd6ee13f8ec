import { LRUCache } from 'lru-cache'
import { type Address, getAddress, type Hex, type PublicClient } from 'viem'
import { INPUT_LENGTH } from '../approvals.ts'

const MAX_CACHED_TRANSACTIONS = 100_000
const AT_ONCE = 10

export interface BlockTransaction {
  hash: Hex
  from: Address
  to: Address | undefined
  nonce: number
  input: string
  value: bigint
  /** Unknown until `hasFailed` has read its receipt. */
  isFailed?: boolean
}

export interface Block {
  hash: Hex
  parentHash: Hex
  minedAt: Date
  transactions: BlockTransaction[]
}

/** Blocks are kept by hash and reached through their children, so a reorganised chain never shows an old one. */
export class Blocks {
  readonly #byHash = new LRUCache<string, Block>({
    maxSize: MAX_CACHED_TRANSACTIONS,
    sizeCalculation: (block) => block.transactions.length + 1,
  })

  /** Newest first, from `newest`, which is block `last`. A caller that stops early spares the node the rest. */
  async *range(client: PublicClient, newest: Block, [first, last]: [number, number]): AsyncGenerator<Block> {
    let blocks = [newest]
    yield newest
    for (let next = last - 1; next >= first; next -= blocks.length) {
      const parent = this.#byHash.get(`${client.uid}:${blocks.at(-1)?.parentHash}`)
      const length = Math.min(AT_ONCE, next - first + 1)
      const read = (_: unknown, at: number): Promise<Block> => this.read(client, next - at)
      blocks = parent ? [parent] : await Promise.all(Array.from({ length }, read))
      yield* blocks
    }
  }

  /** A block's hash settles how its transactions ended, so the answer is kept with the block. */
  async hasFailed(client: PublicClient, block: Block, transaction: BlockTransaction): Promise<boolean> {
    if (transaction.isFailed !== undefined) return transaction.isFailed
    const { status, blockHash } = await client.getTransactionReceipt({ hash: transaction.hash })
    const isFailed = status === 'reverted'
    if (blockHash === block.hash) transaction.isFailed = isFailed
    return isFailed
  }

  async read(client: PublicClient, number: number): Promise<Block> {
    const read = await client.getBlock({ blockNumber: BigInt(number), includeTransactions: true })
    const key = `${client.uid}:${read.hash}`
    const block = this.#byHash.get(key) ?? {
      hash: read.hash,
      parentHash: read.parentHash,
      minedAt: new Date(Number(read.timestamp) * 1000),
      transactions: read.transactions.map(({ hash, from, to, nonce, input, value }) => ({
        hash,
        from: getAddress(from),
        to: to ? getAddress(to) : undefined,
        nonce,
        input: input.slice(0, INPUT_LENGTH),
        value,
      })),
    }
    this.#byHash.set(key, block)
    return block
  }
}
