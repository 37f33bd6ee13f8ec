import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { cachedBuild } from '../support/cachedBuild.ts'

const inFolder = (...path: string[]) => join(import.meta.dirname, ...path)

/** All that these scripts are made of. */
const inputs = () => [
  ...['.', 'base', 'phone', 'safe', 'wallets'].flatMap((folder) =>
    readdirSync(inFolder(folder))
      .filter((name) => /(?<!\.spec)\.ts$|lock\.json$/.test(name))
      .map((name) => inFolder(folder, name)),
  ),
  inRoot('package-lock.json'),
  inRoot('kit/protocol/src/walletconnect/internals.ts'),
  inRoot('playground/src/hosts/answerBaseSdk.ts'),
]

/** One of this folder's files as a script that needs nothing else. */
export async function pageScript(path: string): Promise<string> {
  const globals = inFolder('nodeGlobals.ts')
  const built = await cachedBuild(path.replace('/', '-'), inputs(), async (outDir) => {
    const { build } = await import('vite')
    await build({
      configFile: false,
      logLevel: 'error',
      define: { global: 'globalThis', 'process.env.NODE_ENV': '"production"' },
      resolve: { alias: { stream: 'readable-stream' } },
      build: {
        outDir,
        reportCompressedSize: false,
        lib: { entry: inFolder(path), formats: ['iife'], name: 'maker', fileName: () => 'script.js' },
        rolldownOptions: {
          transform: { inject: { Buffer: [globals, 'Buffer'], process: [globals, 'process'] } },
        },
      },
    })
  })
  return readFileSync(join(built, 'script.js'), 'utf8')
}

/** A wallet of `wallets/`, to run in a page after the devnet's script, as its extension would. */
export const walletScript = (name: string) => pageScript(`wallets/${name}.ts`)
