import type { Settings } from '@wallet-modal/protocol/settings/settings'
import {
  holdConnections,
  ignoreRepeatedDeletion,
  keepToRelay,
  paceConnections,
  resendQuietly,
  skipContractCheck,
} from '@wallet-modal/protocol/walletconnect/internals'
import { Core } from '@walletconnect/core'
import { UniversalProvider } from '@walletconnect/universal-provider'

export type Library = InstanceType<typeof UniversalProvider>

export async function startLibrary(
  settings: Settings,
  metadata: Library['client']['metadata'],
  place: Pick<NonNullable<ConstructorParameters<typeof Core>[0]>, 'customStoragePrefix' | 'storage'>,
  isWanted: Promise<void>,
): Promise<Library> {
  const relayUrl = settings.services.relay
  // The library logs ordinary events, such as a refusal, as errors.
  const logger = settings.logLevel === 'debug' ? 'debug' : 'silent'
  const core = new Core({
    ...place,
    relayUrl,
    projectId: settings.projectId?.trim(),
    logger,
    telemetryEnabled: false,
  })
  if (relayUrl) keepToRelay(core, relayUrl)
  skipContractCheck(core)
  holdConnections(core.relayer, isWanted)
  paceConnections(core.relayer)
  resendQuietly(core.relayer)
  const library = await UniversalProvider.init({ core, logger, metadata, disableProviderPing: true })
  ignoreRepeatedDeletion(library.client)
  return library
}
