import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { statSync } from 'node:fs'
import { constants, setPriority } from 'node:os'
import { pathToFileURL } from 'node:url'
import { inRoot, root } from './paths.mjs'

/** Less collecting and optimising, for programs that end in minutes. Playwright passes these on to its workers. */
export const SHORT_LIVED = [
  '--min-semi-space-size=32',
  '--max-semi-space-size=64',
  '--initial-old-space-size=512',
  '--single-threaded-gc',
  '--no-flush-bytecode',
  '--liftoff-only',
  // Only much hotter code is optimised. Later versions have a cheaper compiler for the rest, and lack this flag.
  ...(process.version.startsWith('v20.') ? ['--interrupt-budget=1500000'] : []),
]

/** Runs a program in the open, and says whether it succeeded. */
export function succeeds(program, args = [], options = {}) {
  return spawnSync(program, args, { cwd: root, stdio: 'inherit', ...options }).status === 0
}

/** Runs one of the project's scripts, or a package's, with this Node. */
export function node(script, args = [], options = {}) {
  return succeeds(process.execPath, [inRoot(script), ...args], options)
}

/** Under Linux's batch policy a thread that wakes waits its turn, which halves the switches between busy processes. */
const asBatch = () =>
  spawnSync('chrt', ['--batch', '0', 'true']).status === 0 ? ['chrt', '--batch', '0'] : []

/** Runs a script beside other work. It gives what the script printed, or lets that through with `stdio: 'inherit'`. */
export async function start(script, args = [], { stdio = 'pipe', isBackground = false, preload } = {}) {
  // The type checker and the linter are written in Go, and spend a third of their time on collecting and on threads.
  const env = { GOGC: '400', ...(isBackground && { GOMAXPROCS: '1' }), ...process.env }
  const flags = [...SHORT_LIVED, ...(preload ? ['--import', pathToFileURL(inRoot(preload)).href] : [])]
  const [program, ...rest] = [...asBatch(), process.execPath, ...flags, inRoot(script), ...args]
  const child = spawn(program, rest, { cwd: root, stdio, env })
  if (isBackground) setPriority(child.pid, constants.priority.PRIORITY_LOW)
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream?.setEncoding('utf8').on('data', (text) => (output += text))
  const [code] = await once(child, 'close')
  return { isPassed: code === 0, output }
}

export function fail(message) {
  console.error(message)
  process.exit(1)
}

/** Installs a folder's packages, unless they are newer than its lockfile. */
export async function install(folder = '.') {
  const [major, minor] = process.versions.node.split('.').map(Number)
  if (major < 20 || (major === 20 && minor < 19))
    fail(`This needs Node 20.19 or later, but is running on ${process.version}.`)
  const modified = (file) => statSync(inRoot(folder, file), { throwIfNoEntry: false })?.mtimeMs
  const installed = modified('node_modules/.package-lock.json')
  if (installed >= modified('package-lock.json') - 60_000) return
  // On Windows npm is a .cmd file, which only a shell runs.
  const command = `npm ${installed ? 'install' : 'ci'} --include=dev --no-audit --no-fund --loglevel=error`
  const [code] = await once(spawn(command, { cwd: inRoot(folder), shell: true, stdio: 'inherit' }), 'close')
  if (code !== 0) fail(`"${command}" failed in ${inRoot(folder)}.`)
}
