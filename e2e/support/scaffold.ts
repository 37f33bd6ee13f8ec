import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { findChromium } from '../../scripts/lib/programs.mjs'
import { tarballOf } from '../../tests/support/packed.ts'
import { copyInstall, sharedInstall } from './sharedInstall.ts'

/** As in a terminal of the user's own: without what `npm test` and Playwright tell their children. */
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(npm_(package|lifecycle|config_local)|PW_|TEST_|NODE_ENV|FORCE_COLOR)/.test(name),
    ),
  ),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
  npm_config_update_notifier: 'false',
  NODE_OPTIONS: `--max-semi-space-size=64 --require ${JSON.stringify(inRoot('e2e/support/shortLived.cjs'))}`,
  NEXT_TELEMETRY_DISABLED: '1',
  CHROMIUM_PATH: findChromium(),
}

let isPacked = false

/** The CLI's tarball, which is brought up to date once in a worker. */
export function packedCli() {
  if (!isPacked) execFileSync(process.execPath, [inRoot('scripts/pack.mjs')])
  isPacked = true
  return tarballOf('cli')
}

function packagesOf(app: string) {
  const { dependencies, devDependencies } = JSON.parse(readFileSync(join(app, 'package.json'), 'utf8'))
  return JSON.stringify([dependencies, devDependencies])
}

/** A folder outside the checkout that holds the packed CLI and nothing else of ours. */
export class Workshop {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'scaffold-')))
  readonly #stops: (() => Promise<unknown>)[] = []

  constructor() {
    execFileSync('tar', ['-xzf', packedCli()], { cwd: this.folder })
  }

  /** Runs the CLI, with `config` as its config file, and gives the app's folder, which has no packages yet. */
  async scaffold(name: string, flags: string[], config?: object) {
    if (config) writeFileSync(join(this.folder, 'config.json'), JSON.stringify(config))
    await this.#cli(name, '--no-install', ...flags, ...(config ? ['--config', 'config.json'] : []))
    return join(this.folder, name)
  }

  /** The default app, as the CLI made and installed it by itself. Leave it unchanged, since all workers share it. */
  firstApp() {
    return sharedInstall((app) => this.#cli(app))
  }

  /** `npm install`, with any further `packages`. An app that asks for just what the first has needs only its files. */
  async install(app: string, ...packages: string[]) {
    const first = await this.firstApp()
    copyInstall(first, app)
    if (packages.length > 0 || packagesOf(app) !== packagesOf(first))
      await this.npm(app, 'install', ...packages)
  }

  /** Gives what npm printed, or fails with it. */
  npm(app: string, ...args: string[]) {
    return this.#start('npm', args, app).output
  }

  /** Starts a script that serves the app, and gives the address that it prints. */
  async serve(app: string, script: string, ...flags: string[]) {
    const { child, printed, output } = this.#start('npm', ['run', script, '--', ...flags, '--port', '0'], app)
    return new Promise<string>((resolve, reject) => {
      child.stdout.on('data', () => {
        const url = /Local: +(http:\S+)\s/.exec(printed())?.[1]
        if (url) resolve(url)
      })
      output.then(() => reject(new Error(printed())), reject)
    })
  }

  async stopPrograms() {
    await Promise.all(this.#stops.splice(0).map((stop) => stop()))
  }

  async close() {
    await this.stopPrograms()
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 })
  }

  #cli(...args: string[]) {
    return this.#start(process.execPath, ['package/dist/index.js', ...args], this.folder).output
  }

  #start(program: string, args: string[], cwd: string) {
    const child = spawn(program, args, { cwd, env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] })
    let text = ''
    for (const stream of [child.stdout, child.stderr])
      stream.setEncoding('utf8').on('data', (chunk) => (text += chunk))
    const printed = () => stripVTControlCharacters(text)
    const closed = once(child, 'close')
    this.#stops.push(() => {
      // To the whole group, as Ctrl-C does.
      if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, 'SIGINT')
      return closed
    })
    const output = closed.then(([code]) => {
      if (code !== 0) throw new Error(`${program} ${args.join(' ')} failed:\n${printed()}`)
      return printed()
    })
    return { child, printed, output }
  }
}

/** A fixture, for `test.extend<{ workshop: Workshop }>({ workshop: withWorkshop })`. */
export async function withWorkshop({}, use: (made: Workshop) => Promise<void>) {
  const made = new Workshop()
  await use(made)
  await made.close()
}
