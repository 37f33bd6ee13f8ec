import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { cachedBuild } from '../support/cachedBuild.ts'
import { serve } from '../support/site.ts'
import { test } from '../support/test.ts'
import manifest from './package.json' with { type: 'json' }

const root = join(import.meta.dirname, 'app')
const SDKS = Object.keys(manifest.devDependencies).filter((name) => name.startsWith('@solana'))

/** A production build of `app/` against the built kit. It is kept until what it is made of changes. */
function buildApp() {
  const folders = [import.meta.dirname, root, inRoot('templates/shared'), inRoot('playground/src/hosts')]
  const files = folders.flatMap((folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile() && !entry.name.endsWith('.spec.ts'))
      .map(({ name }) => join(folder, name)),
  )
  return cachedBuild('sdks', [inRoot('.cache/build/kit-modal'), ...files], (outDir) =>
    build({
      root,
      configFile: false,
      logLevel: 'error',
      // The kit finds its optional peers here, as it would in an app's own folder.
      resolve: { dedupe: [...SDKS, '@solana/web3.js', 'react', 'react-dom', 'wallet-modal'] },
      build: {
        outDir,
        minify: false,
        reportCompressedSize: false,
        rolldownOptions: { input: ['index.html', 'farcasterClient.html'].map((name) => join(root, name)) },
      },
    }),
  )
}

/** Serves `app/` for each test of the file, and again on a second site, for a page that frames it. */
export function useSdkApp() {
  const sites = {} as Record<'app' | 'host', Awaited<ReturnType<typeof serve>>>
  test.beforeAll(async () => {
    test.setTimeout(300_000)
    const folder = await buildApp()
    Object.assign(sites, { app: await serve(folder), host: await serve(folder, { host: '127.0.0.2' }) })
  })
  test.afterAll(() => Object.values(sites).forEach((site) => site.close()))
  return sites
}
