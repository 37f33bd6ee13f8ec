// `npm run set-version -- VERSION [--repository URL]` writes the version wherever the project states it.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { posix } from 'node:path'
import { parseArgs } from 'node:util'
import { inRoot, packages } from './lib/paths.mjs'

const SEMVER = /^(0|[1-9]\d*)\.(0|[1-9]\d*)\.(0|[1-9]\d*)(-[\da-z-]+(\.[\da-z-]+)*)?$/i

function refuse(message) {
  console.error(`${message}\nUsage: npm run set-version -- 1.2.3 [--repository https://HOST/OWNER/NAME]`)
  process.exit(1)
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { repository: { type: 'string' } },
})
const version = positionals.join(' ').trim().replace(/^v/, '')
if (!SEMVER.test(version)) refuse(`Expected a version such as 1.2.3, but got "${version}".`)
const repository = values.repository?.trim().replace(/^git\+|(\.git)?\/?$/g, '')
if (repository !== undefined && !/^https:\/\/[^\s/@]+\/[^\s?#]+$/.test(repository))
  refuse('--repository: expected its https:// URL, with no user name or password.')

const read = (file) => readFileSync(inRoot(file), 'utf8')
const inside = (folder) =>
  readdirSync(inRoot(folder), { recursive: folder === 'docs', encoding: 'utf8' }).map(
    (name) => `${folder}/${name}`,
  )
const names = packages.map((folder) => JSON.parse(read(`${folder}/package.json`)).name)
const current = JSON.parse(read('package.json')).version

function edit(file, change) {
  if (!existsSync(inRoot(file))) return
  const [before, after] = [read(file), change(read(file))]
  if (after === before) return
  writeFileSync(inRoot(file), after)
  console.log(file)
}

const editJson = (file, change) =>
  edit(file, (text) => {
    const json = JSON.parse(text)
    change(json)
    return `${JSON.stringify(json, null, 2)}\n`
  })

/** The packages are released together, and name each other's exact version as peers. */
function setIn(manifest) {
  if (manifest?.version) manifest.version = version
  for (const name of names) if (manifest?.peerDependencies?.[name]) manifest.peerDependencies[name] = version
}

const workspaces = ['', 'cli', ...inside('kit')]
for (const folder of workspaces)
  editJson(posix.join(folder, 'package.json'), (manifest) => {
    setIn(manifest)
    if (repository && packages.includes(folder))
      manifest.repository = { type: 'git', url: `git+${repository}.git`, directory: folder }
  })
editJson('package-lock.json', (lock) =>
  [lock, ...workspaces.map((folder) => lock.packages[folder])].forEach(setIn),
)
edit('kit/modal/src/server/Api.ts', (text) => text.replace(/(?<=SDK_VERSION = ')[^']+/, version))

// The templates and the docs install the tarballs by their names.
const pages = ['README.md', ...inside('docs'), ...packages.map((folder) => `${folder}/README.md`)]
for (const file of [
  ...inside('templates').map((folder) => `${folder}/package.json`),
  ...pages.filter((page) => page.endsWith('.md')),
])
  edit(file, (text) =>
    names.reduce(
      (changed, name) => changed.replaceAll(`${name}-${current}.tgz`, `${name}-${version}.tgz`),
      text,
    ),
  )
if (version !== current) edit('CHANGELOG.md', (text) => text.replace(/^## Unreleased$/m, `## ${version}`))
