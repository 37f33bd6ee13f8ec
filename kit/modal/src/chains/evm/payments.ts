import { taggedAmount } from '@wallet-modal/protocol/evm/taggedTransfer'
import type { Address, Client, Hex } from 'viem'
import { encodeFunctionData, erc20Abi, getAbiItem, getAddress, isAddressEqual } from 'viem'
import {
  getBalance,
  getBlock,
  getBlockNumber,
  getLogs,
  getTransaction,
  getTransactionCount,
  getTransactionReceipt,
  readContract,
  simulateBlocks,
} from 'viem/actions'
import type { ChainPayments, FoundPayment, Invoice, PaymentSearch, Rpc } from 'wallet-modal/plugin'
import { withDeadline } from 'wallet-modal/plugin'
import { BlockSearch } from './BlockSearch.ts'
import { clientOf } from './client.ts'

/** Of the payer's transactions since the prompt. Each one costs a search. */
const MAX_NONCES = 10
const SIMULATION_TIMEOUT_MS = 3000

type Search = PaymentSearch & { from?: Address | undefined; start: bigint; end: bigint }

/** The first block after `start` of which `holds` is true. It must be true at `end`, and stay so once it is. */
async function firstBlock(
  { start, end }: Search,
  holds: (block: bigint) => Promise<boolean>,
): Promise<bigint> {
  while (end - start > 1n) {
    const middle = (start + end) / 2n
    if (await holds(middle)) end = middle
    else start = middle
  }
  return end
}

async function coinPaymentIn(
  client: Client,
  blockNumber: bigint,
  { to, amount }: Invoice,
  { from, isTaken }: Search,
): Promise<FoundPayment | undefined> {
  const { transactions } = await getBlock(client, { blockNumber, includeTransactions: true })
  for (const { hash, ...sent } of transactions) {
    const isMeant = from ? isAddressEqual(sent.from, from) && sent.value === amount : sent.value >= amount
    if (!isMeant || !sent.to || !isAddressEqual(sent.to, to as Address) || isTaken(hash)) continue
    if ((await getTransactionReceipt(client, { hash })).status === 'success')
      return { hash, from: getAddress(sent.from) }
  }
  return undefined
}

/** Coin leaves no log, so its block is found by the payer's nonce. */
async function findCoinFrom(
  client: Client,
  invoice: Invoice,
  search: Search,
): Promise<FoundPayment | undefined> {
  const countAt = (blockNumber: bigint): Promise<number> =>
    getTransactionCount(client, { address: search.from as Address, blockNumber })
  const [first, next] = await Promise.all([countAt(search.start), countAt(search.end)])
  for (let nonce = first; nonce < Math.min(next, first + MAX_NONCES); nonce++) {
    const block = await firstBlock(search, async (at) => (await countAt(at)) > nonce)
    const found = await coinPaymentIn(client, block, invoice, search)
    if (found) return found
  }
  return undefined
}

/** Once the address holds the amount, the order is paid, whether or not its transaction can be named. */
async function findCoinAt(
  client: Client,
  invoice: Invoice,
  search: Search,
): Promise<FoundPayment | undefined> {
  const isPaidAt = async (blockNumber: bigint): Promise<boolean> =>
    (await getBalance(client, { address: invoice.to as Address, blockNumber })) >= invoice.amount
  if (!(await isPaidAt(search.end))) return undefined
  // A block whose balances the node has dropped is an old one.
  const block = await firstBlock(search, (at) => isPaidAt(at).catch(() => false))
  return (await coinPaymentIn(client, block, invoice, search)) ?? {}
}

async function findToken(
  client: Client,
  invoice: Invoice,
  search: Search,
): Promise<FoundPayment | undefined> {
  const { to, token, amount, tag } = invoice as Invoice & Record<'to' | 'token', Address>
  const { from, start, end, isTaken } = search
  const logs = await getLogs(client, {
    address: token,
    event: getAbiItem({ abi: erc20Abi, name: 'Transfer' }),
    args: { from, to },
    fromBlock: start,
    toBlock: end,
    strict: true,
  })
  for (const { transactionHash: hash, args } of logs) {
    // Anyone can have a token log a transfer of nothing from any account, in a transaction that holds the tag.
    const isMeant = from
      ? args.value > 0n && taggedAmount((await getTransaction(client, { hash })).input, to, tag) > 0n
      : args.value >= amount && !isTaken(hash)
    if (isMeant) return { hash, from: args.from }
  }
  return undefined
}

export function evmPayments(rpc: Rpc): ChainPayments {
  const tokenSearches = new Map<string, BlockSearch>()
  const balanceCall = ({ to, token }: Invoice) =>
    ({ address: token as Address, abi: erc20Abi, functionName: 'balanceOf', args: [to as Address] }) as const
  return {
    // EIP-681 has no field for a reference.
    canLink: ({ isAddressUnique }) => isAddressUnique,
    link: async ({ network: { id }, to, token, amount }) =>
      token
        ? `ethereum:${token}@${id}/transfer?address=${to}&uint256=${amount}`
        : `ethereum:${to}@${id}?value=${amount}`,
    mark: async (network) => `${await getBlockNumber(clientOf(rpc, network), { cacheTime: 0 })}`,
    async find(invoice, given) {
      const client = clientOf(rpc, invoice.network)
      const end = await getBlockNumber(client, { cacheTime: 0 })
      const since = /^\d{1,20}$/.test(given.since ?? '') ? BigInt(given.since as string) : end
      const search = { ...given, start: since < end ? since : end, end } as Search
      if (!invoice.token) return (search.from ? findCoinFrom : findCoinAt)(client, invoice, search)
      const key = [invoice.tag, invoice.token, invoice.amount, search.from, given.since].join()
      const blocks = tokenSearches.get(key) ?? new BlockSearch(search.start)
      tokenSearches.set(key, blocks)
      const read = (first: bigint, last: bigint): Promise<FoundPayment | undefined> =>
        findToken(client, invoice, { ...search, start: first, end: last })
      return blocks.look(end, read).catch(async (error: unknown) => {
        // Though blocks are left unread, an address that holds too little has not been paid.
        if (search.from || (await readContract(client, balanceCall(invoice))) >= invoice.amount) throw error
        return undefined
      })
    },
    async arriving(invoice, from, amount) {
      if (!invoice.token) return amount
      const to = invoice.token as Address
      const balance = { to, data: encodeFunctionData(balanceCall(invoice)) }
      const args = [invoice.to as Address, amount] as const
      const transfer = {
        to,
        from: from as Address,
        data: encodeFunctionData({ abi: erc20Abi, functionName: 'transfer', args }),
      }
      try {
        const blocks = [{ calls: [balance, transfer, balance] }]
        const [block] = await withDeadline(
          SIMULATION_TIMEOUT_MS,
          simulateBlocks(clientOf(rpc, invoice.network), { blocks }),
        )
        const [before, after] = [0, 2].map((at) => BigInt(block?.calls[at]?.data as Hex)) as [bigint, bigint]
        return block?.calls.every(({ status }) => status === 'success') && after > before
          ? after - before
          : undefined
      } catch {
        // Not every node simulates.
        return undefined
      }
    },
  }
}
