import { createHash } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { build } from 'vite'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { serve } from '../support/site.ts'
import { test } from '../support/test.ts'
import manifest from './package.json' with { type: 'json' }

const root = join(import.meta.dirname, 'app')
const SDKS = Object.keys(manifest.devDependencies).filter((name) => name.startsWith('@solana'))

/** A production build of `app/` against the built kit. It is kept until what it is made of changes. */
async function buildApp() {
  const hash = createHash('sha1').update(readFileSync(inRoot('.cache/build/kit-modal')))
  hash.update(JSON.stringify(manifest))
  for (const folder of [root, inRoot('templates/shared'), inRoot('playground/src/hosts')])
    for (const entry of readdirSync(folder, { withFileTypes: true }))
      if (entry.isFile()) hash.update(readFileSync(join(folder, entry.name)))
  const built = inRoot('.cache/pages', `sdks-${hash.digest('hex').slice(0, 12)}`)
  if (existsSync(built)) return built

  const outDir = `${built}.${process.pid}`
  await build({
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
  })
  // Another worker may have finished the same build first.
  if (!existsSync(built)) renameSync(outDir, built)
  rmSync(outDir, { recursive: true, force: true })
  return built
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
