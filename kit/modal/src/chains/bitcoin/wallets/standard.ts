import { base64 } from '@scure/base'
import type { StandardAccount, StandardWallet } from 'wallet-modal/plugin'
import {
  accountsIn,
  callFeature,
  findAccount,
  hasMetaMaskSession,
  isMetaMask,
  unsupported,
  watchAccounts,
} from 'wallet-modal/plugin'
import { networksOf } from '../address.ts'
import { nameOf, NETWORK_IDS, notSupported } from '../networks.ts'
import type { InjectedWallet, Reading } from './injectedWallet.ts'
import { PURPOSES, type SatsApi, satsWallet } from './sats.ts'

const SIGHASH_NAMES: Record<number, string> = { 1: 'ALL', 2: 'NONE', 3: 'SINGLE' }
const ANYONE_CAN_PAY = 0x80

type Outputs = { signature?: unknown; signedPsbt?: unknown }[] | undefined

function sigHashOf(flag = 0): { sigHash?: string } {
  const name = SIGHASH_NAMES[flag & ~ANYONE_CAN_PAY]
  return name ? { sigHash: flag & ANYONE_CAN_PAY ? `${name}|ANYONECANPAY` : name } : {}
}

/** The standard has no transfer, and no broadcast that gives the PSBT back. MetaMask offers both through sats-connect. */
function satsOf({ features }: StandardWallet, what: string): InjectedWallet {
  const api = features['sats-connect:']?.provider as SatsApi | undefined
  if (typeof api?.request !== 'function') throw unsupported(what)
  return satsWallet(api)
}

/** The standard has no way to change network. */
export function standardWallet(wallet: StandardWallet): InjectedWallet {
  let shared: StandardAccount[] = []
  const accountAt = (address: string): StandardAccount =>
    findAccount([...accountsIn('bitcoin', wallet.accounts), ...shared], address)

  function share(accounts: unknown, purposes: string[] = []): Reading {
    shared = accountsIn('bitcoin', accounts)
    return {
      accounts: shared.map((account, index) => ({
        address: account.address,
        publicKey: account.publicKey,
        purpose: Reflect.get(account, 'purpose') ?? purposes[index],
      })),
    }
  }

  async function connect(): Promise<Reading> {
    const answer = await callFeature<{ accounts?: unknown } | undefined>(wallet, 'bitcoin:connect', {
      purposes: PURPOSES,
    })
    // The accounts come in the order of the purposes.
    return share(answer?.accounts, PURPOSES)
  }

  return {
    connect,
    // MetaMask lists its account only some time after the page has loaded.
    read: async () =>
      isMetaMask(wallet) && (await hasMetaMaskSession(wallet, NETWORK_IDS))
        ? connect()
        : share(wallet.accounts),
    async switchNetwork(network) {
      const fitting = shared.filter(({ address }) => networksOf(address).includes(network))
      if (fitting.length === 0) throw notSupported()
      return share(fitting)
    },
    watch(signal, onChange) {
      const feature = wallet.features['bitcoin:events'] ? 'bitcoin:events' : undefined
      watchAccounts(wallet, signal, (accounts) => onChange(share(accounts)), feature)
    },
    async disconnect() {
      const feature = ['bitcoin:disconnect', 'standard:disconnect'].find((name) => wallet.features[name])
      if (feature) await callFeature(wallet, feature)
    },
    async signMessage({ account, message, protocol }) {
      if (protocol) throw unsupported('a choice of signing protocol')
      const input = { account: accountAt(account.address), message: new TextEncoder().encode(message) }
      const signature = (await callFeature<Outputs>(wallet, 'bitcoin:signMessage', input))?.[0]?.signature
      return { signature: signature instanceof Uint8Array ? base64.encode(signature) : signature }
    },
    async signPsbt(request) {
      const { network, psbt, signInputs, broadcast } = request
      if (broadcast) return satsOf(wallet, 'broadcasting').signPsbt(request)
      const inputsToSign = signInputs.map(({ address, index, sighashTypes }) => ({
        account: accountAt(address),
        signingIndexes: [index],
        ...sigHashOf(sighashTypes?.[0]),
      }))
      const chain = wallet.chains.find(
        (listed) => network && listed === `bitcoin:${nameOf(network.caipNetworkId)}`,
      )
      const input = { psbt, inputsToSign, ...(chain && { chain }) }
      const outputs = await callFeature<Outputs>(wallet, 'bitcoin:signTransaction', input)
      return { psbt: outputs?.[0]?.signedPsbt }
    },
    sendTransfer: async (request) => satsOf(wallet, 'transfers').sendTransfer(request),
  }
}
