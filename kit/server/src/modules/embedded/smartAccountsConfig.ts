import { CONTRACT_NAMES } from '@wallet-modal/protocol/embedded/contracts'
import * as v from 'valibot'
import { getAddress, isAddress } from 'viem'
import { httpUrl, networkId, textThat, whole } from '../../config/fields.ts'

const contract = v.pipe(
  textThat((text) => isAddress(text), 'an address with a valid checksum'),
  v.transform((text) => getAddress(text)),
)

/** By network. A network that is not listed has no smart accounts. */
export const smartAccountsSchema = v.optional(
  v.record(
    networkId as v.GenericSchema<string>,
    v.strictObject({
      bundlerUrl: httpUrl,
      /** An ERC-7677 service. */
      paymasterUrl: v.optional(httpUrl),
      paymasterContext: v.optional(v.record(v.string(), v.unknown()), {}),
      /** For a network where the framework has no public deployment. */
      contracts: v.optional(
        v.strictObject({
          ...v.entriesFromList(CONTRACT_NAMES, contract),
          EIP7702StatelessDeleGatorImpl: v.optional(contract),
        }),
      ),
    }),
  ),
  {},
)

export const SMART_ACCOUNT_LIMITS = {
  bundlerCallsPerMinute: v.optional(whole(1, 1e9), 240),
  operationsPerWalletPerDay: v.optional(whole(1, 1e9), 500),
  sponsoredPerWalletPerDay: v.optional(whole(1, 1e9), 20),
  sponsoredPerDay: v.optional(whole(1, 1e9), 1000),
  sponsoredGas: v.optional(whole(1, 1e10), 3_000_000),
}

export type SmartAccountsConfig = v.InferOutput<typeof smartAccountsSchema>
export type SmartAccountLimits = Record<keyof typeof SMART_ACCOUNT_LIMITS, number>
