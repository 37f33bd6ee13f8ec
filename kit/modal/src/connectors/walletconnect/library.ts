import type { Settings } from '@wallet-modal/protocol/settings/settings'
import { loaded } from '../../async/loadOnce.ts'
import { importWithStorage, reclaimAppChoice } from './libraryStorage.ts'
import type { Library } from './startLibrary.ts'

export type { Library }
export type Client = Library['client']
export type Session = NonNullable<Library['session']>

/** What the wallet shows about the app. */
export function metadataOf({ metadata }: Settings): Client['metadata'] {
  const { name, description = '', url = location.origin, icons = [] } = metadata
  return {
    name: name || document.title || location.host,
    description,
    url,
    icons: icons.map((icon) => new URL(icon, location.href).href),
  }
}

interface Starting {
  library: Promise<Library>
  /** Lets the library reach the relay. */
  release(): void
}

async function start(
  settings: Settings,
  customStoragePrefix: string,
  isWanted: Promise<void>,
): Promise<Library> {
  const [{ startLibrary }, storage] = await importWithStorage(() => loaded(import('./startLibrary.ts')))
  const library = await startLibrary(
    settings,
    metadataOf(settings),
    { customStoragePrefix, storage },
    isWanted,
  )
  await reclaimAppChoice(library.client)
  return library
}

/** Starts the library, which contacts nobody until it is released. Each relay and project has its own storage. */
export function prepareLibrary(settings: Settings): Starting {
  const prefix = [settings.storageKey, settings.services.relay, settings.projectId?.trim()]
    .filter(Boolean)
    .join('|')
  // The library keeps one core for each prefix on `globalThis`, and two clients on one core would both answer every
  // message. So the client lives there too, and outlasts a modal that is stopped and started.
  const page = globalThis as unknown as Record<symbol, Starting | undefined>
  const key = Symbol.for(`wallet-modal WalletConnect ${prefix}`)
  if (page[key]) return page[key]
  let release!: () => void
  const library = start(settings, prefix, new Promise((resolve) => (release = resolve))).catch(
    (error: unknown) => {
      page[key] = undefined
      throw error
    },
  )
  return (page[key] = { library, release })
}

export function loadLibrary(settings: Settings): Promise<Library> {
  const { library, release } = prepareLibrary(settings)
  release()
  return library
}
