import { basename, join } from 'node:path'

/**
 * Small modules that several lazy parts share, and that a visitor needs at the same moment. An app's bundler makes a
 * file of each such module, and a request costs a slow phone more than their bytes do.
 */
const GROUPS = {
  plumbing: [
    'async/Latest.ts',
    'networks/chainId.ts',
    'settings/shownTheme.ts',
    '../../protocol/src/pause.ts',
  ],
  listing: [
    'async/Query.ts',
    'directory/LoginPlaces.ts',
    'ui/locales/viewLanguage.ts',
    'ui/views/connect/nextTap.ts',
  ],
  connecting: [
    'connections/avatar.ts',
    'connections/RepeatableRequest.ts',
    'connections/walletErrors.ts',
    'dialog/finishStep.ts',
    'discovery/walletRequests.ts',
  ],
  failures: ['ui/ErrorNote.tsx', 'ui/errorText.ts'],
  account: [
    'balances/BalanceChanges.ts',
    'balances/keepFresh.ts',
    'balances/NativeBalances.ts',
    'names/Identities.ts',
    'operations/ledgerNeed.ts',
  ],
  server: ['server/Api.ts', 'server/ServerCapabilities.ts'],
  pairing: [
    'connectors/walletconnect/earlyCode.ts',
    'directory/appChoice.ts',
    'directory/deepLinks.ts',
    'directory/storeLink.ts',
  ],
  controls: [
    'ui/copy.ts',
    'ui/dialog/useRetryGap.ts',
    'ui/primitives/Field.tsx',
    'ui/primitives/TabList.tsx',
  ],
}

const ENTRY = '\0group'
const idOf = (...parts) => join(...parts).replaceAll('\\', '/')

/** One group as one module, whose imports are left for the build that it goes into. */
async function bundleGroup(members, bundle) {
  const group = {
    name: 'group',
    enforce: 'pre',
    resolveId(source, importer) {
      if (source === ENTRY) return ENTRY
      const id = source.startsWith('.') ? idOf(importer, '..', source) : source
      return { id, external: !members.includes(id) && 'absolute' }
    },
    load: (id) =>
      id === ENTRY ? members.map((path) => `export * from ${JSON.stringify(path)}`).join('\n') : null,
  }
  const [[, code]] = await bundle({
    plugins: [group],
    build: {
      minify: false,
      lib: { entry: members[0], formats: ['es'] },
      rolldownOptions: { input: ENTRY },
    },
  })
  return code
}

/** Builds each group of modules as one, named `joined/<group>.js`. */
export function joinModules(sources, bundle) {
  const groups = new Map(
    Object.entries(GROUPS).map(([name, paths]) => [
      idOf(sources, 'joined', `${name}.js`),
      paths.map((path) => idOf(sources, path)),
    ]),
  )
  const names = [...groups.values()].flat().map((path) => basename(path).replace(/\.tsx?$/, ''))
  return {
    name: 'join-modules',
    enforce: 'pre',
    resolveId: {
      filter: { id: new RegExp(`/(${names.join('|')})(\\.tsx?)?$`) },
      async handler(source, importer) {
        const resolved = await this.resolve(source, importer)
        return [...groups].find(([, members]) => members.includes(resolved?.id))?.[0] ?? resolved
      },
    },
    load: { filter: { id: /\/joined\// }, handler: (id) => bundleGroup(groups.get(id), bundle) },
  }
}
