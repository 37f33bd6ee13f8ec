import { CHAINS } from '@wallet-modal/protocol/config/chains'
import { adapterImports, adapterList, settingsModule } from '@wallet-modal/protocol/config/code/settingsCode'
import { chainsOf, type Config } from '@wallet-modal/protocol/config/config'
import devnet from 'wallet-modal-devnet/package.json' with { type: 'json' }
import kit from 'wallet-modal/package.json' with { type: 'json' }
import { MANAGER_FILES, type PackageManager } from './packageManager.ts'
import type { Tarball } from './tarballs.ts'
import { withPackages } from './withPackages.ts'

export type AppFiles = Record<string, string | Uint8Array>

interface AppChoices {
  /** The folder's name, as typed. */
  name: string
  config: Config
  packageManager: PackageManager
  tarballs: Tarball[]
}

interface Manifest {
  name: string
  dependencies: Record<string, string>
  devDependencies: Record<string, string>
}

const MAX_NPM_NAME_LENGTH = 214

function npmName(name: string): string {
  const plain = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase()
  return (
    plain
      .match(/[a-z\d]+/g)
      ?.join('-')
      .slice(0, MAX_NPM_NAME_LENGTH) ?? 'my-app'
  )
}

/** Each in the version that the kit and the devnet are tested with. */
function withPeers(packages: Record<string, string>, names: readonly string[]): Record<string, string> {
  const tested: Record<string, string> = { ...kit.devDependencies, ...devnet.devDependencies }
  return withPackages(packages, Object.fromEntries(names.map((name) => [name, tested[name] as string])))
}

function manifestOf(source: string, { name, tarballs, config }: AppChoices): string {
  const manifest = JSON.parse(source) as Manifest
  manifest.name = npmName(name)
  for (const { packageName, fileName } of tarballs) {
    const section = packageName in manifest.dependencies ? manifest.dependencies : manifest.devDependencies
    section[packageName] = `file:vendor/${fileName}`
  }
  for (const peers of chainsOf(config).flatMap((chain) => CHAINS[chain].peers ?? [])) {
    manifest.dependencies = withPeers(manifest.dependencies, peers.kit)
    manifest.devDependencies = withPeers(manifest.devDependencies, peers.devnet)
  }
  return `${JSON.stringify(manifest, null, 2)}\n`
}

const escapeHtml = (text: string): string => text.replace(/[&<>"'%]/g, (mark) => `&#${mark.charCodeAt(0)};`)

/** A template's files with the app's own name, settings, adapters and packages. */
export function appFiles(template: Record<string, string>, choices: AppChoices): AppFiles {
  const { name, packageManager, tarballs } = choices
  const title = choices.config.metadata?.name ?? name
  const config = { ...choices.config, metadata: { name: title, ...choices.config.metadata } }
  const chains = chainsOf(config)
  // Replacements are functions wherever they hold the user's text, in which "$&" would otherwise be a pattern.
  const edits: Record<string, (source: string) => string> = {
    'package.json': (source) => manifestOf(source, choices),
    'index.html': (source) => source.replace(/(?<=<(title|h1)>).*(?=<\/\1>)/g, () => escapeHtml(title)),
    'README.md': (source) =>
      source.replace(/^# .*/, `# ${npmName(name)}`).replace(/\bnpm(?= (install|run)\b)/g, packageManager),
    'src/settings.ts': () => settingsModule(config),
    'src/modal.ts': (source) =>
      source
        .replace(adapterImports(['evm']).join(), adapterImports(chains).join('\n'))
        .replace(adapterList(['evm']).source, adapterList(chains).source),
  }
  return {
    ...Object.fromEntries(
      Object.entries(template).map(([path, source]) => [path, edits[path]?.(source) ?? source]),
    ),
    ...MANAGER_FILES[packageManager],
    ...Object.fromEntries(tarballs.map(({ fileName, content }) => [`vendor/${fileName}`, content])),
  }
}
