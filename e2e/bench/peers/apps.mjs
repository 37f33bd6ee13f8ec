// Each subject is an app of its own in the system's temporary folder, where it cannot resolve the workspace's packages.
import { execSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { inRoot } from '../../../scripts/lib/paths.mjs'

const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'))

const folderOf = ({ id, app = id }) => join(tmpdir(), 'wallet-modal-bench', app)

export const distOf = (subject) => join(folderOf(subject), 'dist', subject.id)

function run(command, cwd) {
  try {
    execSync(command, { cwd, stdio: 'pipe', maxBuffer: 2 ** 26 })
  } catch (error) {
    throw new Error(`"${command}" failed in ${cwd}:\n${String(error.stderr).slice(-2000)}`, { cause: error })
  }
}

/** Installs the subject, unless that was done for the same manifest and kit. Gives the size of what it installed. */
export function install(subject) {
  const folder = folderOf(subject)
  const { dependencies, overrides } = subject
  const { version: vite } = readJson(inRoot('node_modules/vite/package.json'))
  const manifest = JSON.stringify({
    private: true,
    type: 'module',
    dependencies,
    overrides,
    devDependencies: { vite },
  })
  const tarball = inRoot('dist', `wallet-modal-${readJson(inRoot('kit/modal/package.json')).version}.tgz`)
  const isOurs = 'wallet-modal' in dependencies
  const stamp = createHash('sha1')
    .update(manifest)
    .update(isOurs ? readFileSync(tarball) : '')
    .digest('hex')
  const stampFile = join(folder, `${stamp}.installed`)
  if (!existsSync(stampFile)) {
    rmSync(folder, { recursive: true, force: true })
    mkdirSync(folder, { recursive: true })
    writeFileSync(join(folder, 'package.json'), manifest)
    if (isOurs) cpSync(tarball, join(folder, 'wallet-modal.tgz'))
    run('npm install --ignore-scripts --no-audit --no-fund --loglevel=error', folder)
    writeFileSync(stampFile, '')
  }
  const modules = join(folder, 'node_modules')
  const bytes = readdirSync(modules, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .reduce((sum, { parentPath, name }) => sum + statSync(join(parentPath, name)).size, 0)
  const { packages } = readJson(join(modules, '.package-lock.json'))
  return { packages: Object.keys(packages).length, megabytes: bytes / 1e6 }
}

/** A production build of the subject's page. */
export function build(subject) {
  const folder = folderOf(subject)
  cpSync(new URL('pages', import.meta.url), folder, { recursive: true })
  cpSync(join(folder, `${subject.id}.jsx`), join(folder, 'main.jsx'))
  writeFileSync(join(folder, 'vite.config.js'), 'export default { build: { reportCompressedSize: false } }\n')
  const started = performance.now()
  run(`"${process.execPath}" node_modules/vite/bin/vite.js build --outDir dist/${subject.id}`, folder)
  return { buildSeconds: (performance.now() - started) / 1000 }
}
