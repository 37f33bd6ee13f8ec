import { isJsonObject } from '@wallet-modal/protocol/config/json'
import { type CaipNetworkId, isBuiltInNetworkId } from '@wallet-modal/protocol/networks/caip'
import { isImageUrl } from '@wallet-modal/protocol/text/url'
import * as v from 'valibot'
import { presets } from './chainPresets.ts'
import { baseUrl, httpUrl, label, section, textThat, whole } from './fields.ts'
import { parseAddress } from './parseAddress.ts'

const MAX_TOKENS = 1000

const address = v.pipe(
  textThat((text) => parseAddress(text) !== undefined, 'an EVM or Solana address'),
  v.transform((text) => parseAddress(text)?.address ?? text),
)
const image = v.optional(textThat(isImageUrl, 'an https:// or data:image/ URL'))

const token = v.strictObject({
  address,
  name: v.optional(label),
  symbol: v.optional(label),
  decimals: v.optional(whole(0, 255)),
  image,
})

const chainSchema = v.strictObject({
  name: v.optional(label),
  /** Tried in order. */
  rpcUrls: v.pipe(v.array(httpUrl), v.minLength(1), v.maxLength(10)),
  nativeCurrency: v.strictObject({ name: label, symbol: label, decimals: whole(0, 36), image }),
  /** What a token leaves out is read from the chain. */
  tokens: v.optional(v.pipe(v.array(token), v.maxLength(MAX_TOKENS)), []),
  contracts: section({ multicall3: v.optional(address), ensUniversalResolver: v.optional(address) }),
  blockscoutUrl: v.optional(v.union([baseUrl, v.literal(false)]), false),
  /** Without Blockscout, history and NFTs come from blocks and logs, which suits only a small chain. */
  scanBlocks: v.optional(v.boolean(), true),
  /** DefiLlama's names for the chain and its coin. */
  priceIds: v.optional(
    v.union([v.strictObject({ platform: v.optional(label), native: v.optional(label) }), v.literal(false)]),
    false,
  ),
})

type ChainInput = Partial<v.InferInput<typeof chainSchema>>
export type ChainConfig = v.InferOutput<typeof chainSchema>

/** The path of the first address that belongs to another kind of chain. */
function misplacedAddress(chains: Record<CaipNetworkId, ChainConfig>): string[] | undefined {
  for (const [id, { tokens }] of Object.entries(chains)) {
    const at = tokens.findIndex((token) => parseAddress(token.address)?.namespace !== id.split(':')[0])
    if (at >= 0) return [id, `tokens[${at}]`, 'address']
  }
  return undefined
}

const chainId = v.pipe(
  v.string(),
  v.check(
    (id) => isBuiltInNetworkId(id) && !/^eip155:(?![1-9]\d{0,14}$)/.test(id),
    'a CAIP-2 id such as "eip155:1"',
  ),
)

function withPresets(chains: Record<string, ChainInput>): Record<string, ChainInput> {
  const known: Record<string, ChainInput> = presets()
  return Object.fromEntries(Object.entries(chains).map(([id, chain]) => [id, { ...known[id], ...chain }]))
}

/** Chains by CAIP-2 id. A public network needs only `{}`, and what it does set replaces the preset's key. */
export const chainsSchema = v.optional(
  Object.assign(
    v.pipe(
      v.custom<Record<string, ChainInput>>(() => true),
      v.check(
        (chains) => isJsonObject(chains) && Object.values(chains).every(isJsonObject),
        'chains by id, such as { "eip155:1": {} }',
      ),
      v.transform(withPresets),
      v.record(chainId, chainSchema),
      v.transform((chains) => chains as Record<CaipNetworkId, ChainConfig>),
      v.rawCheck(({ dataset, addIssue }) => {
        const keys = dataset.typed ? misplacedAddress(dataset.value) : undefined
        const path = keys?.map((key) => ({
          type: 'unknown',
          origin: 'value',
          input: undefined,
          value: undefined,
          key,
        }))
        if (path) addIssue({ expected: 'an address of this chain', path: path as [v.UnknownPathItem] })
      }),
    ),
    // Lets the message about an unknown key list a chain's keys.
    { value: chainSchema },
  ),
  presets,
)
