import { WalletModalError } from '@wallet-modal/protocol/errors'
import { reaction } from 'mobx'
import { canPair, CONNECTOR_ID } from '../../discovery/remoteWallet.ts'
import type { Runtime } from '../../runtime/Runtime.ts'
import type { WalletConnect } from './WalletConnect.ts'

export function checkUniversalProvider({ universalProvider }: Runtime['settings']['options']): void {
  if (!universalProvider?.client)
    throw new WalletModalError(
      'INVALID_SETTINGS',
      'universalProvider: expected the result of await UniversalProvider.init().',
    )
}

/** Lists WalletConnect in each namespace. Its library loads when it looks wanted or a session comes back. */
export function startWalletConnect(runtime: Runtime): void {
  const { connectors, log, networks, notices, settings, signal } = runtime
  const load = (): Promise<WalletConnect> =>
    runtime.useLoaded(import('./WalletConnect.ts').then(({ walletConnect }) => walletConnect))

  reaction(
    () => networks.namespaces,
    (namespaces) => {
      for (const namespace of namespaces)
        connectors.add({
          id: CONNECTOR_ID,
          name: 'WalletConnect',
          type: 'WALLET_CONNECT',
          namespace,
          isHidden: () => !settings.current.enableWalletConnect,
          prefetch: async () => (await load()).prefetch(),
          async connect(context) {
            if (canPair(runtime)) return (await load()).connect(context)
            notices.showAlert('projectIdMissing')
            throw new WalletModalError('PROJECT_ID_MISSING', 'Project ID Not Configured')
          },
          reconnect: async (context) => (canPair(runtime) ? (await load()).reconnect(context) : undefined),
        })
    },
    { signal, fireImmediately: true },
  )
  // Later, since an adapter may take WalletConnect out of its namespace.
  queueMicrotask(() => {
    if (!canPair(runtime) && connectors.list().some(({ id }) => id === CONNECTOR_ID))
      log.advise('WalletConnect needs projectId or services.relay. Without one, phone wallets cannot pair.')
  })
}
