// Builds the docs into site/dist, with the playground beside them: `npm run site -- [--base /PATH/]`.
import { cpSync } from 'node:fs'
import { inRoot, playgroundBuilds } from './lib/paths.mjs'
import { fail, install, node } from './lib/run.mjs'

await Promise.all([install(), install('site')])
if (!node('scripts/build.mjs', playgroundBuilds)) fail('The build failed.')
if (!node('site/node_modules/vitepress/bin/vitepress.js', ['build', 'site', ...process.argv.slice(2)]))
  fail('The site could not be built.')
cpSync(inRoot('playground/dist'), inRoot('site/dist/playground'), { recursive: true })
console.log('The site is in site/dist. To read it: npx vite preview --outDir site/dist')
