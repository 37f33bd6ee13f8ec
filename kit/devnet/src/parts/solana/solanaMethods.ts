import { getMintDecoder, getTokenDecoder } from '@solana-program/token-2022'
import type { Address, EncodedAccount, Transaction } from '@solana/kit'
import {
  getBase58Encoder,
  getBase64Encoder,
  getTransactionDecoder,
  isAddress,
  isTransactionWithinSizeLimit,
} from '@solana/kit'
import type { RpcMethods } from '../../host/jsonRpc.ts'
import { ERROR_CODES, RpcError } from '../../RpcError.ts'
import { type AccountConfig, accountJson, TOKEN_PROGRAMS, tokenAmountJson, tokenIn } from './accountJson.ts'
import { feeOf } from './fee.ts'
import { BLOCKHASH_LIFETIME, type SolanaLedger } from './SolanaLedger.ts'

const PREFLIGHT_FAILURE = -32002
const SIGNATURE_FAILURE = -32003
const UNSUPPORTED_VERSION = -32015
/** A node's own limits. Base58 is the longer encoding of the largest transaction, which has 4,096 bytes. */
const MAX_ENCODED_TRANSACTION = 5594
const MAX_ACCOUNTS = 100
const MAX_SIGNATURES = 256
const MAX_LISTED = 1000

interface Config extends AccountConfig {
  skipPreflight?: boolean
  before?: string
  limit?: number
  maxSupportedTransactionVersion?: number
  sigVerify?: boolean
  replaceRecentBlockhash?: boolean
  accounts?: AccountConfig & { addresses: unknown[] }
}

function addressOf(value: unknown): Address {
  if (typeof value === 'string' && isAddress(value)) return value
  throw new RpcError(ERROR_CODES.invalidParams, 'Invalid param: not a Solana address')
}

function listOf<Item>(value: Item[], limit: number): Item[] {
  if (Array.isArray(value) && value.length <= limit) return value
  throw new RpcError(ERROR_CODES.invalidParams, `Invalid param: expected a list of at most ${limit}`)
}

function transactionOf(text: string, { encoding }: Config): Transaction {
  const encoder = encoding === 'base64' ? getBase64Encoder() : getBase58Encoder()
  const transaction =
    text.length <= MAX_ENCODED_TRANSACTION && getTransactionDecoder().decode(encoder.encode(text))
  if (transaction && isTransactionWithinSizeLimit(transaction)) return transaction
  throw new RpcError(ERROR_CODES.invalidParams, 'The transaction is too large')
}

function send(ledger: SolanaLedger, text: string, config: Config = {}): string {
  const transaction = transactionOf(text, config)
  const isSigned = Object.values(transaction.signatures).every(Boolean)
  const preflight = isSigned && ledger.simulate(transaction, { signatures: true, blockhash: true })
  if (!preflight || preflight.err === 'SignatureFailure')
    throw new RpcError(SIGNATURE_FAILURE, 'Transaction signature verification failure')
  if (preflight.err && !config.skipPreflight)
    throw new RpcError(
      PREFLIGHT_FAILURE,
      `Transaction simulation failed: ${JSON.stringify(preflight.err)}`,
      preflight,
    )
  return ledger.send(transaction)
}

/** The part of Solana's HTTP API that wallets, the kit and the server use. Every commitment sees the same state. */
export function solanaMethods(ledger: SolanaLedger): RpcMethods {
  const { svm } = ledger
  const atSlot = (value: unknown): object => ({ context: { slot: ledger.slot }, value })
  const accountInfo = (address: unknown, config?: Config): object | null => {
    const account = svm.getAccount(addressOf(address))
    return account.exists ? accountJson(svm, account, config) : null
  }
  const dataOf = (address: unknown): EncodedAccount['data'] => {
    const account = svm.getAccount(addressOf(address))
    if (account.exists) return account.data
    throw new RpcError(ERROR_CODES.invalidParams, 'Invalid param: could not find account')
  }

  return {
    getHealth: () => 'ok',
    getSlot: () => ledger.slot,
    getBlockHeight: () => ledger.slot,
    getLatestBlockhash: () =>
      atSlot({ blockhash: svm.latestBlockhash(), lastValidBlockHeight: ledger.slot + BLOCKHASH_LIFETIME }),
    isBlockhashValid: (blockhash: string) => atSlot(ledger.isBlockhashValid(blockhash)),
    getBalance: (address) => atSlot(Number(svm.getBalance(addressOf(address)) ?? 0)),
    getAccountInfo: (address, config) => atSlot(accountInfo(address, config)),
    getMultipleAccounts: (addresses, config) =>
      atSlot(listOf(addresses, MAX_ACCOUNTS).map((address) => accountInfo(address, config))),
    getMinimumBalanceForRentExemption: (size: number) =>
      Number(svm.minimumBalanceForRentExemption(BigInt(size))),
    getFeeForMessage: (message: string) => atSlot(Number(feeOf(getBase64Encoder().encode(message)))),
    getRecentPrioritizationFees: () => [{ slot: ledger.slot, prioritizationFee: 0 }],
    getTokenSupply: (mint) =>
      atSlot(tokenAmountJson(svm, mint, getMintDecoder().decode(dataOf(mint)).supply)),
    getTokenAccountBalance(address) {
      const { mint, amount } = getTokenDecoder().decode(dataOf(address))
      return atSlot(tokenAmountJson(svm, mint, amount))
    },
    getTokenAccountsByOwner(owner, filter: { mint?: string; programId?: string }, config?: Config) {
      const wanted = addressOf(owner)
      const programs = filter.programId ? [addressOf(filter.programId)] : TOKEN_PROGRAMS
      const accounts = programs
        .flatMap((program) => svm.getProgramAccounts(program))
        .filter((account) => {
          const token = tokenIn(account)
          return token?.owner === wanted && (!filter.mint || token.mint === filter.mint)
        })
        .map((account) => ({ pubkey: account.address, account: accountJson(svm, account, config) }))
      return atSlot(accounts)
    },
    requestAirdrop: (address, amount: number) => ledger.airdrop(addressOf(address), BigInt(amount)),
    sendTransaction: (text, config) => send(ledger, text, config),
    simulateTransaction(text: string, config: Config = {}) {
      const checks = { signatures: config.sigVerify === true, blockhash: !config.replaceRecentBlockhash }
      const transaction = transactionOf(text, config)
      const { accounts: changed, ...simulation } = ledger.simulate(transaction, checks)
      const after = (address: unknown): object | null => {
        const account = changed?.find((candidate) => candidate.address === address)
        if (!changed) return null
        return account ? accountJson(svm, account, config.accounts) : accountInfo(address, config.accounts)
      }
      // A validator reports no more accounts than the transaction names.
      const asked = config.accounts && listOf(config.accounts.addresses, changed?.length ?? MAX_ACCOUNTS)
      return atSlot({ ...simulation, accounts: asked?.map(after) ?? null, returnData: null })
    },
    getSignaturesForAddress(address, { before, limit = MAX_LISTED }: Config = {}) {
      if (!(limit >= 1 && limit <= MAX_LISTED))
        throw new RpcError(ERROR_CODES.invalidParams, `Invalid limit; max ${MAX_LISTED}`)
      const end = before ? (ledger.log.find(before)?.slot ?? 0) : Infinity
      const listed = ledger.log.naming(addressOf(address)).filter(({ slot }) => slot < end)
      return listed.slice(0, limit).map(({ signature, slot, blockTime, err }) => ({
        signature,
        slot,
        blockTime,
        err,
        memo: null,
        confirmationStatus: 'finalized',
      }))
    },
    getTransaction(
      signature: string,
      { encoding = 'json', maxSupportedTransactionVersion: newest }: Config = {},
    ) {
      if (encoding !== 'json')
        throw new RpcError(ERROR_CODES.invalidParams, 'The devnet writes transactions only as json')
      const logged = ledger.log.find(signature)
      if (!logged) return null
      const { slot, blockTime, version, transaction, meta } = logged
      if (version !== 'legacy' && version > (newest ?? -1))
        throw new RpcError(
          UNSUPPORTED_VERSION,
          `Transaction version (${version}) is not supported by the requesting client`,
        )
      return { slot, blockTime, transaction, meta, ...(newest !== undefined && { version }) }
    },
    getSignatureStatuses(signatures: string[]) {
      const statuses = listOf(signatures, MAX_SIGNATURES).map((signature) => {
        const outcome = ledger.outcomeOf(signature)
        return outcome ? { ...outcome, confirmations: null, confirmationStatus: 'finalized' } : null
      })
      return atSlot(statuses)
    },
  }
}
