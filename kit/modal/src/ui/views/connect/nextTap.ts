import type { Namespace } from '@wallet-modal/protocol/networks/caip'
import { mayPrefetch } from '../../../dialog/prefetch.ts'
import { canPair, CONNECTOR_ID } from '../../../discovery/remoteWallet.ts'
import type { Runtime } from '../../../runtime/Runtime.ts'
import type { ViewRegistry } from '../../dialog/ViewRegistry.ts'

/** What connecting any wallet needs. The tap itself reports a failure. */
export function prefetchConnecting({ settings, wallet, chains, networks }: Runtime): void {
  if (mayPrefetch(settings)) void Promise.allSettled([wallet.load(), chains.load(networks.activeNamespace)])
}

export function prefetchConnector({ settings, connectors }: Runtime, id: string, namespace: Namespace): void {
  if (mayPrefetch(settings))
    connectors
      .get(id, namespace)
      ?.prefetch?.()
      .catch(() => undefined)
}

/** The pairing library is larger than all the rest, so this waits for a sign that the visitor wants a phone wallet. */
export function prefetchPairing(runtime: Runtime, views: ViewRegistry): void {
  if (runtime.settings.current.enableWalletConnect && canPair(runtime))
    prefetchConnector(runtime, CONNECTOR_ID, runtime.networks.activeNamespace)
  views.prefetch('ConnectingWalletConnect')
}
