import { startAnalytics } from '../analytics/start.ts'
import { loadEvm } from '../chains/evm/load.ts'
import { startEmbedded } from '../connectors/embedded/start.ts'
import { startWalletConnect } from '../connectors/walletconnect/start.ts'
import { startSignIn } from '../features/sign-in/start.ts'
import type { WalletModal } from '../runtime/Modal.ts'
import type { Parts, Runtime } from '../runtime/Runtime.ts'
import { codeRules } from './codeRules.ts'

function startPlugins(runtime: Runtime): void {
  for (const plugin of runtime.settings.options.plugins ?? [])
    (async () => plugin.start?.(runtime))().catch((error: unknown) => runtime.events.reportError(error))
}

/** The first download. Everything named here is a few lines that decide when to load the rest. */
export const partsOf = (modal: () => WalletModal): Parts => ({
  starters: [
    (runtime) => runtime.settings.options.adapters?.forEach((adapter) => adapter.discover(runtime)),
    startAnalytics,
    startSignIn,
    startWalletConnect,
    startEmbedded,
    (runtime) =>
      runtime.useWhen(
        () => !runtime.text.locale.startsWith('en'),
        async () => (await import('../ui/locales/buttonLanguage.ts')).buttonLanguage,
      ),
    (runtime) =>
      runtime.useWhen(
        () => runtime.connections.all.length > 0,
        async () => (await import('./accountDetails.ts')).accountDetails,
      ),
    (runtime) =>
      runtime.useWhen(
        () => runtime.dialog.status === 'loading',
        async () => (await import('../ui/views/connect/nextTap.ts')).prefetchConnecting,
      ),
    startPlugins,
  ],
  codeRules,
  chains(runtime) {
    const { adapters } = runtime.settings.options
    // With no adapters, WalletConnect still needs EVM.
    const all = adapters?.length ? adapters : [{ namespace: 'eip155', load: loadEvm } as const]
    return all.map((adapter) => ({ ...adapter, load: () => adapter.load(runtime) }))
  },
  isBasicMode: ({ adapters }) => !adapters?.length,
  async loadViews() {
    const { views } = await import('./views.ts')
    return () => views(modal())
  },
  loadAppRequests: async () => (await import('../operations/AppRequests.ts')).appRequests,
  loadTransactions: async () => (await import('../operations/Transactions.ts')).transactions,
})
