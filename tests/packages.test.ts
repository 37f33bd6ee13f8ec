import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { inRoot, packages } from '../scripts/lib/paths.mjs'
import {
  installPacked,
  LIBRARIES,
  link,
  manifestOf,
  pack,
  runScript,
  tarballOf,
  typedExportsOf,
  typeErrors,
} from './support/packed.ts'

const RESOLUTIONS = {
  bundler: { module: 'esnext', moduleResolution: 'bundler' },
  node16: { module: 'node16', moduleResolution: 'node16' },
}

/** The optional peers that an entry point may need. Every other entry point must do without any. */
const PEERS = {
  'wallet-modal/vue': 'vue',
  'wallet-modal/wagmi': 'wagmi',
  'wallet-modal/solana-kit': '@solana/kit',
  'wallet-modal/solana-react': '@solana/web3.js',
  'wallet-modal-devnet/vite': 'vite',
  'wallet-modal-devnet/playwright': '@playwright/test',
}

/** `wallet-modal/solana-react` needs this too. */
const ADAPTER = '@solana/wallet-adapter-base'

const entriesOf = (folder: string) =>
  typedExportsOf(folder).map((path) => manifestOf(folder).name + path.slice(1))

describe('the tarballs', { timeout: 600_000 }, () => {
  beforeAll(async () => void (await pack()), 600_000)

  test.each(packages)('publint finds nothing to warn of in %s', async (folder) => {
    const args = ['run', tarballOf(folder), '--strict']
    const { code, output } = await runScript('checks/node_modules/publint/src/cli.js', args)
    expect(code, output).toBe(0)
  })

  test.each(LIBRARIES)('attw finds the right types for ES modules in %s', async (folder) => {
    const args = [tarballOf(folder), '--profile', 'esm-only', '--no-definitely-typed', '--format', 'ascii']
    const { code, output } = await runScript('checks/attw.mjs', [
      ...args,
      '--exclude-entrypoints',
      './button.css',
    ])
    expect(code, output).toBe(0)
    expect(output).toContain(`"${manifestOf(folder).name}"`)
  })

  test.each(Object.entries(RESOLUTIONS))(
    'types resolve under %s, with and without the optional peers',
    async (_, options) => {
      // Outside the checkout, where only what the packages declare can be found.
      const app = realpathSync(mkdtempSync(join(tmpdir(), 'packed-')))
      onTestFinished(() => rmSync(app, { recursive: true, force: true }))
      await installPacked(app, LIBRARIES)
      for (const name of ['react', '@types/react', '@types/node']) link(app, name)
      writeFileSync(join(app, 'package.json'), '{ "type": "module" }')

      async function ourErrors(entries: string[]) {
        const lines = entries.map((entry, index) => `export * as entry${index} from '${entry}'`)
        writeFileSync(join(app, 'main.ts'), lines.join('\n'))
        const errors = await typeErrors(app, { ...options, skipLibCheck: false })
        // What is wrong inside a dependency's own types is not ours to mend.
        return errors.filter((error) => /^(main\.ts|node_modules\/wallet-modal)/.test(error))
      }
      const entries = LIBRARIES.flatMap(entriesOf)
      expect(await ourErrors(entries.filter((entry) => !(entry in PEERS)))).toEqual([])
      for (const peer of Object.values(PEERS)) link(app, peer)
      link(app, ADAPTER, inRoot('e2e/conformance/node_modules', ADAPTER))
      expect(await ourErrors(Object.keys(PEERS))).toEqual([])

      const parts = 'bundler mailbox relay server solana tokens ton uniswap'.split(' ')
      writeFileSync(
        join(app, 'main.ts'),
        `import type { PartApis } from 'wallet-modal-devnet'
        export const parts: (keyof PartApis)[] = ${JSON.stringify(parts)}`,
      )
      expect(await typeErrors(app, options)).toEqual([])
    },
  )
})
