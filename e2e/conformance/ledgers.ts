// How the suite checks what the app shows against the chain itself, and not through the kit.
import { base58 } from '@scure/base'
import { Connection, Keypair, PublicKey } from '@solana/web3.js'
import nacl from 'tweetnacl'
import { formatEther } from 'viem'
import { privateKeyToAccount } from 'viem/accounts'
import { newAddress } from '../../tests/support/evm.ts'

export interface Ledger {
  newAddress(): string
  /** In whole coins. */
  balanceOf(address: string): Promise<number>
  /** Whether the text ends in the shortened id of a transaction that the chain has. */
  isMined(shown: string): Promise<boolean>
}

/** The app shows the first ten characters of a hash or a signature, and the last eight. */
const isShortFor = (shown: string, whole: string) =>
  shown.endsWith(`${whole.slice(0, 10)}…${whole.slice(-8)}`)

export const isTestAccountSignature = (devnet) => async (message: string, shown: string) =>
  isShortFor(shown, await privateKeyToAccount(devnet.accounts[0].privateKey).signMessage({ message }))

/** `made` gives the signatures that the wallet has made. */
export const isSolanaSignature =
  (address: () => Promise<string>, made: () => Promise<string[]>) =>
  async (message: string, shown: string) => {
    const signature = (await made()).find((whole) => isShortFor(shown, whole))!
    return nacl.sign.detached.verify(
      Buffer.from(message),
      base58.decode(signature),
      base58.decode(await address()),
    )
  }

export function evmLedger({ evm: [{ client }] }): Ledger {
  return {
    newAddress,
    balanceOf: async (address) => Number(formatEther(await client.getBalance({ address }))),
    isMined: async (shown) => (await client.getBlock()).transactions.some((hash) => isShortFor(shown, hash)),
  }
}

/** `sent` gives the signatures of the transactions that the wallet has sent. */
export function solanaLedger({ networks }, sent: () => Promise<string[]>): Ledger {
  const node = new Connection(
    networks.find(({ chainNamespace }) => chainNamespace === 'solana').rpcUrls.default.http[0],
  )
  return {
    newAddress: () => Keypair.generate().publicKey.toBase58(),
    balanceOf: async (address) => (await node.getBalance(new PublicKey(address))) / 1e9,
    async isMined(shown) {
      const signature = (await sent()).find((whole) => isShortFor(shown, whole))
      return !!signature && (await node.getSignatureStatus(signature)).value?.err === null
    },
  }
}
