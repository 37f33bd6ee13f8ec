import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { inlineIcons } from './inlineIcons.mjs'
import { joinModules } from './joinModules.mjs'
import { lazyValibot } from './lazyValibot.mjs'

export const sources = [
  'kit/modal/src',
  'kit/modal/inlineIcons.mjs',
  'kit/modal/joinModules.mjs',
  'kit/modal/lazyValibot.mjs',
  'kit/protocol/src',
]

/** The built-in plugins and chains import the entry points by name, as an app's own do. */
const aliasIn = (folder) => [
  { find: /^wallet-modal\/(\w+)$/, replacement: join(folder, 'src/exports/$1.ts') },
]

/** One file for nearly every source module, so that the app's bundler decides what loads when. */
export async function files(folder, { bundle, entriesOf, externalsOf }) {
  const entry = entriesOf(join(folder, 'src/exports'), 'exports')
  delete entry['exports/standalone']
  const isInstalled = externalsOf(folder)
  const modules = await bundle({
    root: folder,
    plugins: [joinModules(join(folder, 'src'), bundle), inlineIcons, lazyValibot],
    resolve: { alias: aliasIn(folder) },
    build: {
      minify: false,
      cssMinify: true,
      lib: { entry, formats: ['es'] },
      rolldownOptions: {
        // `@solana/kit` is a peer for its types alone. The code that we use of it is copied in.
        external: (id) => !id.startsWith('@solana/kit') && isInstalled(id),
        output: {
          preserveModules: true,
          preserveModulesRoot: join(folder, 'src'),
          entryFileNames: ({ name }) =>
            `${name
              .replace(/^.*node_modules\//, 'vendor/')
              .replace(/^.*protocol\/src\//, 'protocol/')
              .replace(/[?_]inline$/, '')}.js`,
        },
      },
    },
  })
  return [...modules, ['button.css', readFileSync(join(folder, 'src/ui/button/button.css'))]]
}

/** `standalone/`: the kit with its dependencies, in chunks that find each other wherever the folder is served. */
export async function packedFiles(folder, { bundle }) {
  const chunks = await bundle({
    root: folder,
    base: './',
    resolve: { alias: aliasIn(folder) },
    build: {
      license: { fileName: 'LICENSES.md' },
      modulePreload: { polyfill: false },
      rolldownOptions: {
        input: join(folder, 'src/exports/standalone.ts'),
        preserveEntrySignatures: 'strict',
        output: {
          entryFileNames: 'index.js',
          chunkFileNames: 'chunks/[name]-[hash].js',
          // All that the page needs at once is one file, in place of thirty.
          codeSplitting: { groups: [{ name: 'kit', tags: ['$initial'] }] },
        },
      },
    },
  })
  // The folder is copied out of the package, so it carries its own terms.
  const terms = ['LICENSE', 'NOTICE'].map((name) => [name, readFileSync(join(folder, '../..', name))])
  return [...chunks, ...terms].map(([name, content]) => [`standalone/${name}`, content])
}
