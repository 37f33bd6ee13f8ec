import { base64 } from '@scure/base'
import type { ErrorCode } from 'wallet-modal/plugin'
import { hasErrorCode, listenUntil, toWalletError, WalletModalError } from 'wallet-modal/plugin'
import { protocolFor } from '../provider.ts'
import { ifAnswered, type InjectedWallet, NO_ACCOUNTS, type Reading } from './injectedWallet.ts'

export const PURPOSES = ['payment', 'ordinals']

/** A wallet's own error codes, and what each one means. */
export type ErrorTable = [number, ErrorCode, string][]

/** sats-connect gives these codes meanings of its own: elsewhere -32002 is "already asking". */
const ERRORS: ErrorTable = [
  [-32000, 'USER_REJECTED', 'User rejected the request'],
  [-32001, 'UNSUPPORTED_METHOD', 'The wallet does not support this request'],
  [-32002, 'UNAUTHORIZED', 'The wallet has not authorized this request'],
]

export interface SatsApi {
  request(method: string, params: unknown): Promise<{ result?: unknown; error?: unknown } | undefined>
  addListener?(...listener: [{ eventName: string; cb(): void }] | [string, () => void]): unknown
}

interface Shared {
  addresses?: unknown
  network?: { bitcoin?: { name?: unknown } }
}

/** Xverse resolves with a JSON-RPC error where Leather rejects with one. */
export async function satsRequest<Result>(
  api: SatsApi,
  method: string,
  params: unknown = null,
  errors = ERRORS,
): Promise<Result | undefined> {
  const envelope = await api.request(method, params).catch((error: unknown) => ({ error, result: undefined }))
  const error = envelope?.error
  if (!error) return (envelope?.result ?? undefined) as Result | undefined
  const known = errors.find(([code]) => hasErrorCode(error, code))
  throw known ? new WalletModalError(known[1], known[2], error) : toWalletError(error)
}

function unless<T>(codes: ErrorCode[], fallback: () => T): (error: WalletModalError) => T {
  return (error) => {
    if (!codes.includes(error.code)) throw error
    return fallback()
  }
}

/** sats-connect went from two arguments to one object, and a wallet does not say which it takes. So it gets both. */
function listen(api: SatsApi, signal: AbortSignal, eventName: string, cb: () => void): void {
  listenUntil(signal, () => api.addListener?.({ eventName, cb }))
  listenUntil(signal, () => api.addListener?.(eventName, cb))
}

/** Xverse, and the other wallets that follow sats-connect. */
export function satsWallet(api: SatsApi): InjectedWallet {
  const ask = <Result>(method: string, params?: unknown): Promise<Result | undefined> =>
    satsRequest(api, method, params)

  async function toReading(shared: Shared | undefined): Promise<Reading> {
    const network = shared?.network ?? (await ifAnswered(() => ask<Shared['network']>('wallet_getNetwork')))
    const name = network?.bitcoin?.name
    return { accounts: shared?.addresses, network: typeof name === 'string' ? name : undefined }
  }
  const connect = (): Promise<Reading> =>
    ask<Shared>('wallet_connect', { addresses: PURPOSES })
      .catch(unless(['UNSUPPORTED_METHOD'], () => ask<Shared>('getAddresses', { purposes: PURPOSES })))
      .then(toReading)
  const read = (): Promise<Reading> =>
    ask<Shared>('wallet_getAccount').then(
      toReading,
      unless(['UNAUTHORIZED', 'UNSUPPORTED_METHOD'], () => NO_ACCOUNTS),
    )

  return {
    connect,
    read,
    async switchNetwork(network) {
      await ask('wallet_changeNetwork', { name: network.replace(/^./, (first) => first.toUpperCase()) })
      // Permission is given for one account on one network.
      const reading = await read()
      return reading === NO_ACCOUNTS ? connect().catch(() => NO_ACCOUNTS) : reading
    },
    watch(signal, onChange) {
      for (const event of ['accountChange', 'networkChange', 'disconnect'])
        listen(api, signal, event, () => onChange(event === 'disconnect' ? NO_ACCOUNTS : undefined))
    },
    disconnect: () =>
      ask<undefined>('wallet_disconnect').catch(
        unless(['UNAUTHORIZED', 'UNSUPPORTED_METHOD'], () => undefined),
      ),
    signMessage({ account, message, protocol: asked }) {
      const protocol = protocolFor(account, asked).toUpperCase()
      return ask('signMessage', { address: account.address, message, protocol })
    },
    signPsbt({ psbt, signInputs, broadcast }) {
      const indexes: Record<string, number[]> = {}
      for (const { address, index } of signInputs) (indexes[address] ??= []).push(index)
      return ask('signPsbt', { psbt: base64.encode(psbt), signInputs: indexes, broadcast })
    },
    // Satoshis, as a number.
    async sendTransfer({ recipient, amount }) {
      const recipients = [{ address: recipient, amount: Number(amount) }]
      return (await ask<{ txid?: unknown }>('sendTransfer', { recipients }))?.txid
    },
  }
}
