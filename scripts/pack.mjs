// Writes the packages' tarballs to dist/. One is made again only when what goes into it has changed.
// `npm publish` in a package's folder runs `--fill FOLDER` before and `--clear FOLDER` after, to get the same files.
import { spawnSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, relative, sep } from 'node:path'
import { pathToFileURL } from 'node:url'
import { parseArgs } from 'node:util'
import { inRoot, packages } from './lib/paths.mjs'

const manifestOf = (folder) => JSON.parse(readFileSync(inRoot(folder, 'package.json'), 'utf8'))
const tarballOf = (folder) => `${manifestOf(folder).name}-${manifestOf(folder).version}.tgz`

function run(program, args, options) {
  const { status, error } = spawnSync(program, args, { stdio: ['ignore', 'inherit', 'inherit'], ...options })
  if (status !== 0) throw error ?? new Error(`${[program, ...args].join(' ')} failed`)
}

/** The names are unclaimed on npm, so an install must never be led to ask the registry for one. */
function refuseRegistryNames(folder) {
  const {
    name,
    dependencies,
    optionalDependencies,
    peerDependencies = {},
    peerDependenciesMeta,
  } = manifestOf(folder)
  const requiredPeers = Object.keys(peerDependencies).filter(
    (peer) => !peerDependenciesMeta?.[peer]?.optional,
  )
  const fetched = [...Object.keys({ ...dependencies, ...optionalDependencies }), ...requiredPeers]
  const own = packages.map((other) => manifestOf(other).name).find((other) => fetched.includes(other))
  if (own) throw new Error(`${name} depends on ${own}, which is not on npm. Make it an optional peer.`)
}

/** What a tarball holds beside its build, as `[place, source]`. The CLI carries the others, to give them to apps. */
function extrasOf(folder) {
  const carried = folder === 'cli' ? packages.filter((other) => other !== folder).map(tarballOf) : []
  return [
    ['package.json', inRoot(folder, 'package.json')],
    ['LICENSE', inRoot('LICENSE')],
    ['NOTICE', inRoot('NOTICE')],
    ['README.md', inRoot(folder, 'README.md')],
    ...carried.map((file) => [`kit/${file}`, inRoot('dist', file)]),
  ]
}

function emitTypes(folder, outDir) {
  const project = inRoot(folder, 'tsconfig.build.json')
  if (!existsSync(project)) return
  run(process.execPath, [inRoot('node_modules/typescript/bin/tsc'), '-p', project, '--outDir', outDir])
  const files = readdirSync(outDir, { recursive: true })
    .filter((name) => name.endsWith('.d.ts'))
    .map((name) => ({ path: join(outDir, name), text: readFileSync(join(outDir, name), 'utf8') }))
  // Lazy code adds views, options, error codes and parts to the public types, and an app's compiler must be led to it.
  const augments = ({ path, text }, target) =>
    [...text.matchAll(/^declare module '(.+)'/gm)].some(([, name]) =>
      name === 'wallet-modal/plugin'
        ? /[\\/]exports[\\/]/.test(target)
        : join(dirname(path), name.replace(/ts$/, 'd.ts')) === target,
    )
  for (const { path, text } of files) {
    const pathTo = (target) =>
      `./${relative(dirname(path), target).replaceAll(sep, '/')}`.replace('./../', '../')
    // The private package's declarations come along, and are imported by path, since no app can install it.
    const own = text.replaceAll(
      /@wallet-modal\/protocol\/([\w/-]+)/g,
      `${pathTo(join(outDir, 'protocol/src'))}/$1.ts`,
    )
    const added = files
      .filter((other) => augments(other, path))
      .map((other) => `import '${pathTo(other.path).replace('.d.ts', '.ts')}';\n`)
    writeFileSync(path, added.join('') + own)
  }
}

/** What only a tarball needs, and would slow every build. */
async function emitPackedFiles(folder, stage) {
  const { packedFiles } = await import(pathToFileURL(inRoot(folder, 'build.mjs')).href)
  if (!packedFiles) return
  process.env.NODE_ENV = 'production'
  for (const [name, content] of await packedFiles(inRoot(folder), await import('./lib/bundle.mjs'))) {
    mkdirSync(dirname(join(stage, name)), { recursive: true })
    writeFileSync(join(stage, name), content)
  }
}

/** Adds all that a package holds beside its build. */
async function fill(folder, stage) {
  for (const [place, source] of extrasOf(folder))
    if (source !== join(stage, place)) cpSync(source, join(stage, place))
  await emitPackedFiles(folder, stage)
  emitTypes(folder, join(stage, 'dist/types'))
}

function clear(folder) {
  for (const place of ['LICENSE', 'NOTICE', 'kit', 'standalone', 'dist/types'])
    rmSync(inRoot(folder, place), { recursive: true, force: true })
}

/** A package is put together apart from its folder, so a pack never disturbs a dev server or another pack. */
async function pack(folder) {
  const stage = mkdtempSync(inRoot('.cache', 'pack', 'stage-'))
  try {
    cpSync(inRoot(folder, 'dist'), join(stage, 'dist'), { recursive: true })
    await fill(folder, stage)
    // On Windows npm is a .cmd file, which only a shell runs.
    run('npm pack --ignore-scripts --loglevel=error', [], {
      cwd: stage,
      shell: true,
      stdio: ['ignore', 'ignore', 'inherit'],
    })
    renameSync(join(stage, tarballOf(folder)), inRoot('dist', tarballOf(folder)))
  } finally {
    rmSync(stage, { recursive: true, force: true })
  }
}

function stampOf(folder) {
  const buildStamp = inRoot('.cache', 'build', folder.replace('/', '-'))
  const inputs = [buildStamp, inRoot('scripts/pack.mjs'), ...extrasOf(folder).map(([, source]) => source)]
  return inputs.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha1')).digest('hex')
}

const { values } = parseArgs({ options: { fill: { type: 'string' }, clear: { type: 'string' } } })
const named = values.fill ?? values.clear
if (named !== undefined && !packages.includes(named))
  throw new Error(`Expected one of: ${packages.join(', ')}.`)
if (values.clear) {
  clear(values.clear)
  process.exit()
}
// Under `npm publish --dry-run`, the packs in here would write nothing.
delete process.env.npm_config_dry_run

packages.forEach(refuseRegistryNames)
run(process.execPath, [inRoot('scripts/build.mjs')])
mkdirSync(inRoot('dist'), { recursive: true })
mkdirSync(inRoot('.cache', 'pack'), { recursive: true })

const wanted = packages.map(tarballOf)
for (const file of readdirSync(inRoot('dist')))
  if (file.endsWith('.tgz') && !wanted.includes(file)) rmSync(inRoot('dist', file))

for (const folder of packages) {
  const stampFile = inRoot('.cache', 'pack', tarballOf(folder).replace(/tgz$/, 'stamp'))
  const stamp = stampOf(folder)
  const isPacked = existsSync(inRoot('dist', tarballOf(folder))) && existsSync(stampFile)
  if (isPacked && readFileSync(stampFile, 'utf8') === stamp) continue
  await pack(folder)
  writeFileSync(stampFile, stamp)
  console.log(`Packed dist/${tarballOf(folder)}`)
}

if (values.fill) {
  clear(values.fill)
  await fill(values.fill, inRoot(values.fill))
}
