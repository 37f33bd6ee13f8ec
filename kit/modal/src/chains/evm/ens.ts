import {
  type Address,
  decodeAbiParameters,
  encodeAbiParameters,
  type Hex,
  keccak256,
  stringToHex,
} from 'viem'
import { hasErrorCode, type Identity, type Network, type Rpc } from 'wallet-modal/plugin'

const EXECUTION_REVERTED = 3
/** Ethereum's coin type, and ENSIP-21's stand-in for a gateway. */
const LOOKUP = [60n, ['x-batch-gateway:true']] as const

const REVERSE = 'reverseWithGateways(bytes,uint256,string[])'
const INPUTS = [{ type: 'bytes' }, { type: 'uint256' }, { type: 'string[]' }] as const
const OUTPUTS = [{ type: 'string' }, { type: 'address' }, { type: 'address' }] as const

/** `encodeFunctionData` would add its search of an ABI to every connected page. */
function reverseCall(address: Hex): string {
  const selector = keccak256(stringToHex(REVERSE)).slice(0, 10)
  return selector + encodeAbiParameters(INPUTS, [address, ...LOOKUP]).slice(2)
}

/**
 * One plain call answers for most addresses. viem's ENS actions weigh 20 kB more, so they load only for an avatar,
 * or to follow a revert, which may be an off-chain lookup.
 */
export async function getEnsIdentity(rpc: Rpc, network: Network, address: string): Promise<Identity> {
  const { address: to } = (network.contracts as { ensUniversalResolver: { address: Address } })
    .ensUniversalResolver
  const inFull = (): Promise<typeof import('./ensActions.ts')> => import('./ensActions.ts')
  const name = await rpc
    .request<Hex>(network, {
      method: 'eth_call',
      params: [{ to, data: reverseCall(address as Hex) }, 'latest'],
    })
    .then(
      (data) => decodeAbiParameters(OUTPUTS, data)[0],
      async (error: unknown) => {
        if (!hasErrorCode(error, EXECUTION_REVERTED) && !/revert/i.test(String(error))) throw error
        return (await inFull()).getName(rpc, network, address as Address)
      },
    )
  if (!name) return { name: null, avatar: null }
  const avatar = inFull().then(({ getAvatar }) => getAvatar(rpc, network, name))
  return { name, avatar: await avatar.catch(() => null) }
}
