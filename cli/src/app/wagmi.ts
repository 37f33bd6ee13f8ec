import type { Chain } from '@wallet-modal/protocol/config/chains'
import type { Template } from '@wallet-modal/protocol/config/code/templates'
import kit from 'wallet-modal/package.json' with { type: 'json' }
import workspace from '../../../package.json' with { type: 'json' }
import { CliError } from '../CliError.ts'
import type { AppFiles } from './appFiles.ts'
import { withPackages } from './withPackages.ts'

const PACKAGES = {
  '@tanstack/react-query': workspace.devDependencies['@tanstack/react-query'],
  wagmi: kit.devDependencies.wagmi,
}

export function checkWagmiFits(template: Template, chains: readonly Chain[]): void {
  if (template !== 'react' && template !== 'next')
    throw new CliError(`--wagmi needs the react or next template, not ${template}.`)
  if (!chains.includes('evm')) throw new CliError('--wagmi needs an EVM network. Add evm to --chains.')
}

function addPackages(source: string): string {
  const manifest = JSON.parse(source) as { dependencies: Record<string, string> }
  manifest.dependencies = withPackages(manifest.dependencies, PACKAGES)
  return `${JSON.stringify(manifest, null, 2)}\n`
}

function swapAdapter(source: string): string {
  return source
    .replace("import { evm } from 'wallet-modal/evm'\n", '')
    .replace(/^import .* '\.\/environment\.ts'$/m, (line) =>
      [
        "import { wagmi } from 'wallet-modal/wagmi'",
        line,
        "import { createWagmiConfig } from './wagmi.tsx'",
      ].join('\n'),
    )
    .replace('export const modal', 'export const wagmiConfig = createWagmiConfig(settings)\n\n$&')
    .replace('evm()', 'wagmi(wagmiConfig)')
}

function addProviders(source: string): string {
  return source
    .replace(
      /import \{ modal \} from '(.*)modal\.ts'/,
      "import { modal, wagmiConfig } from '$1modal.ts'\nimport { WagmiProviders } from '$1wagmi.tsx'",
    )
    .replace(/return (<WalletModalProvider.*)/, 'return (\n    $1\n  )')
    .replace(
      /^( +)<WalletModalProvider[^]*<\/WalletModalProvider>/m,
      (element, indent: string) =>
        `${indent}<WagmiProviders config={wagmiConfig}>\n${element.replace(/^/gm, '  ')}\n${indent}</WagmiProviders>`,
    )
}

const EDITS: Record<string, (source: string) => string> = {
  'package.json': addPackages,
  'README.md': (source) =>
    source.replace(
      /^\| `src\/modal\.ts`.*/m,
      '$&\n| `src/wagmi.tsx` | wagmi’s config and providers, and a form on its hooks. |',
    ),
  'src/modal.ts': swapAdapter,
  'src/main.tsx': addProviders,
  'src/app/providers.tsx': addProviders,
  'src/Home.tsx': (source) =>
    source
      .replace(/^import .* '\.\/settings\.ts'$/m, "$&\nimport { WagmiForm } from './wagmi.tsx'")
      .replace(/^( +)\{children\}$/m, '$1<WagmiForm />\n$&'),
}

/** A React or Next app's files, with wagmi in place of the plain EVM adapter. `module` is `src/wagmi.tsx`. */
export function withWagmi(files: AppFiles, module: string): AppFiles {
  const edited = Object.entries(files).map(([path, content]) => [
    path,
    typeof content === 'string' ? (EDITS[path]?.(content) ?? content) : content,
  ])
  return { ...Object.fromEntries(edited), 'src/wagmi.tsx': module }
}
