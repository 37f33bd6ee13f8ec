import type { Settings } from 'wallet-modal'
import type { PageDevnet } from 'wallet-modal-devnet/wallet'
import { partUrl } from './askPart.ts'

export const NODE_SCENARIOS = {
  normal: 'Normal',
  strict: 'As strict as public ones',
  hanging: 'The first URL hangs',
  down: 'Down',
}

export type NodeScenario = keyof typeof NODE_SCENARIOS

/** The `customRpcUrls` that bring a scenario about. The wallet keeps its own nodes. */
export function nodeUrls({ url, networks }: PageDevnet, scenario: NodeScenario): Settings['customRpcUrls'] {
  if (scenario === 'normal') return {}
  const served = networks.filter(({ rpcUrls }) => rpcUrls.default.http.length > 0)
  return Object.fromEntries(
    served.map(({ caipNetworkId, chainNamespace, id, rpcUrls }) => {
      const urls = {
        strict: [`${url}/nodes/${chainNamespace}/${id}`],
        hanging: [partUrl({ url }, 'faulty-node/hanging'), ...rpcUrls.default.http],
        down: [partUrl({ url }, 'faulty-node/down')],
      }
      return [caipNetworkId, urls[scenario]]
    }),
  )
}
