import { appendFileSync, cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { cachedBuild } from '../support/cachedBuild.ts'
import { packedCli, Workshop } from '../support/scaffold.ts'

/** Each devnet has its own ports, so the one build takes its networks from the page. */
const SETTINGS_FROM_PAGE = `
const page = globalThis as any
Object.assign(settings, page.walletModalDevnet?.settings, page.appSettings)
`

/** Adds wagmi's `safe()`, as the docs say to. */
async function addSafe(workshop: Workshop, app: string) {
  await workshop.install(app, '@safe-global/safe-apps-sdk@9.1.0', '@safe-global/safe-apps-provider@0.18.6')
  const file = join(app, 'src/wagmi.tsx')
  const source = readFileSync(file, 'utf8').replace(
    'createConfig({',
    'createConfig({ connectors: [safe({ unstable_getInfoTimeout: 10_000 })],',
  )
  writeFileSync(file, `import { safe } from 'wagmi/connectors'\n${source}`)
}

/**
 * The folder of a production build of the React app that the packed CLI makes. It runs on the settings of the
 * devnet whose script is in the page, and on `window.appSettings` over those. It is kept until a tarball changes.
 */
export function scaffoldedApp({ withSafe = false } = {}) {
  const inputs = [packedCli(), import.meta.filename]
  return cachedBuild(withSafe ? 'scaffolded-safe' : 'scaffolded', inputs, async (folder) => {
    const workshop = new Workshop()
    try {
      const app = await workshop.scaffold('app', withSafe ? ['--wagmi'] : ['--chains', 'evm,solana'])
      appendFileSync(join(app, 'src/settings.ts'), SETTINGS_FROM_PAGE)
      await (withSafe ? addSafe(workshop, app) : workshop.install(app))
      await workshop.npm(app, 'run', 'build')
      cpSync(join(app, 'dist'), folder, { recursive: true })
    } finally {
      await workshop.close()
    }
  })
}
