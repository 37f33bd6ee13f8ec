import { execFile } from 'node:child_process'
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { SHORT_LIVED } from '../../scripts/lib/run.mjs'

const run = promisify(execFile)

export const LIBRARIES = ['kit/modal', 'kit/server', 'kit/devnet']

export const manifestOf = (folder: string) => JSON.parse(readFileSync(inRoot(folder, 'package.json'), 'utf8'))

/** The entry points that have types, as the package's `exports` names them. */
export function typedExportsOf(folder: string) {
  const { exports } = manifestOf(folder)
  return Object.keys(exports).filter((path) => exports[path].types)
}

export function tarballOf(folder: string) {
  const { name, version } = manifestOf(folder)
  return inRoot('dist', `${name}-${version}.tgz`)
}

/** Runs a script of the checkout, and gives its exit code and all that it printed. */
export function runScript(script: string, args: string[] = [], cwd: string = inRoot()) {
  return run(process.execPath, [...SHORT_LIVED, inRoot(script), ...args], { cwd, maxBuffer: 1e8 }).then(
    ({ stdout, stderr }) => ({ code: 0, output: stdout + stderr }),
    ({ code, stdout, stderr }) => ({ code, output: `${stdout}${stderr}` }),
  )
}

let packing: Promise<unknown> | undefined

/** `npm run pack`, once in a process. It does nothing while the tarballs are up to date. */
export const pack = () => (packing ??= run(process.execPath, [inRoot('scripts/pack.mjs')]))

export function link(app: string, name: string, source: string = inRoot('node_modules', name)) {
  const place = join(app, 'node_modules', name)
  if (existsSync(place)) return
  mkdirSync(dirname(place), { recursive: true })
  symlinkSync(source, place, 'junction')
}

/** What an install of the tarballs gives, without its wait: their files, and links to their dependencies and to viem, but to no other peer. */
export async function installPacked(app: string, folders: string[]) {
  await pack()
  for (const folder of folders) {
    const { name, dependencies } = manifestOf(folder)
    const place = join(app, 'node_modules', name)
    mkdirSync(place, { recursive: true })
    await run('tar', ['-xzf', tarballOf(folder), '--strip-components=1'], { cwd: place })
    for (const dependency of new Set([...Object.keys(dependencies), 'viem'])) {
      const homes = [folder, '.'].map((home) => inRoot(home, 'node_modules', dependency))
      link(place, dependency, homes.find(existsSync))
    }
  }
}

/** Type-checks a folder's own `.ts` and `.tsx` files as a strict app would, and gives one entry for each error. */
export async function typeErrors(app: string, compilerOptions: object = {}, include = ['*.ts', '*.tsx']) {
  const options = {
    target: 'es2022',
    lib: ['es2023', 'dom', 'dom.iterable'],
    module: 'esnext',
    moduleResolution: 'bundler',
    moduleDetection: 'force',
    jsx: 'react-jsx',
    types: ['node'],
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    ...compilerOptions,
  }
  writeFileSync(join(app, 'tsconfig.check.json'), JSON.stringify({ compilerOptions: options, include }))
  // Each further checker would work out the same libraries' types again.
  const args = ['-p', 'tsconfig.check.json', '--pretty', 'false', '--checkers', '1']
  const { code, output } = await runScript('node_modules/typescript/bin/tsc', args, app)
  if (code !== 0 && !/^\S.*\(\d+,\d+\): error/m.test(output)) throw new Error(`tsc failed: ${output}`)
  return output.split(/\n(?=\S)/).filter((entry) => entry.trim())
}
