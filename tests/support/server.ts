import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { fileURLToPath } from 'node:url'
import { afterAll, inject } from 'vitest'
import { initDatabase, type ServerConfig, startServer } from 'wallet-modal-server'
import { SHORT_LIVED } from '../../scripts/lib/run.mjs'
import { createDatabase, dropDatabase } from './postgres.ts'

export const DATABASES = ['sqlite', 'postgres'] as const

const BIN = fileURLToPath(new URL('../../kit/server/dist/bin.js', import.meta.url))

/** No chains, so that nothing reaches a public host. */
export const offline = { port: 0, dataDir: false, chains: {} } satisfies ServerConfig

const databaseUrls: string[] = []

async function onPostgres() {
  const databaseUrl = await createDatabase(inject('postgresUrl'))
  databaseUrls.push(databaseUrl)
  return { databaseUrl }
}

export async function dropDatabases() {
  for (const url of databaseUrls.splice(0)) await dropDatabase(url)
}

/** Call in a `describe`. `create()` gives the config of a new database of that kind, and `place()` one that lacks `init`. */
export function useDatabase(kind: (typeof DATABASES)[number], { onDisk = false } = {}) {
  const folders: string[] = []
  afterAll(() => {
    for (const folder of folders) rmSync(folder, { recursive: true, force: true })
  })
  async function place(): Promise<{ databaseUrl?: string; dataDir?: string }> {
    if (kind === 'postgres') return onPostgres()
    if (!onDisk) return {}
    folders.push(mkdtempSync(join(tmpdir(), 'wm-data-')))
    return { dataDir: folders.at(-1) }
  }
  async function create() {
    const config = await place()
    if (kind === 'postgres' || onDisk) await initDatabase(config)
    return config
  }
  return { place, create }
}

function clientOf(url: string) {
  async function call(path: string, init: RequestInit) {
    const response = await fetch(url + path, init)
    const text = await response.text()
    const body: any = response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text
    return { status: response.status, headers: response.headers, body }
  }
  return {
    get: (path: string, headers?: Record<string, string>) => call(path, { headers }),
    post: (path: string, body: unknown, headers?: Record<string, string>) =>
      call(path, { method: 'POST', headers, body: typeof body === 'string' ? body : JSON.stringify(body) }),
  }
}

/** The Vitest project `postgres` runs the server's tests again with this set, in place of the in-memory database. */
const isOnPostgres = process.env.TEST_DATABASE === 'postgres'

/** A server in this process, on a new database unless the config names one. */
export async function startTestServer(config: ServerConfig = {}, modules: any[] = []) {
  const logs: Record<string, unknown>[] = []
  let skipped = 0
  let frozenAt: number | undefined
  const now = () => (frozenAt ?? Date.now()) + skipped
  const needsDatabase = isOnPostgres && !config.databaseUrl && !config.dataDir
  const database = needsDatabase && (await onPostgres())
  if (database) await initDatabase(database)
  const server = await startServer(
    { ...offline, ...config, ...database },
    { now, modules, log: (entry) => logs.push(entry) },
  )
  const clock = {
    now,
    advance: (ms: number) => void (skipped += ms),
    /** Stops the clock, so that nothing expires on a slow machine. `advance` still moves it. */
    freeze: () => void (frozenAt = Date.now()),
    thaw: () => void (frozenAt = undefined),
  }
  return { ...server, ...clientOf(server.url), ...clock, logs }
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>

function commandFor(config: ServerConfig, env: Record<string, string>, program = BIN) {
  const cwd = mkdtempSync(join(tmpdir(), 'wm-server-'))
  writeFileSync(join(cwd, 'server.json'), JSON.stringify({ ...offline, ...config }))
  return {
    args: [...SHORT_LIVED, program, '--config', 'server.json'],
    options: { cwd, env: { PATH: process.env.PATH, ...env } },
    remove: () => rmSync(cwd, { recursive: true, force: true }),
  }
}

/** Runs a subcommand of `wallet-modal-server` in this process, which saves the second that a new one takes to start. */
export async function runSubcommand(config: ServerConfig, args: string[]) {
  const { execute } = await import('../../kit/server/src/commandLine.ts')
  const { options, remove } = commandFor(config, {})
  const printed = { stdout: '', stderr: '' }
  const code = await execute({
    args: ['--config', join(options.cwd, 'server.json'), ...args],
    env: {},
    print: (text) => (printed.stdout += `${text}\n`),
    printError: (text) => (printed.stderr += `${text}\n`),
  }).finally(remove)
  return { code, ...printed }
}

/** Runs `wallet-modal-server ...args` to its end, in a process of its own. */
export function runServerCommand(
  config: ServerConfig,
  args: string[],
  env: Record<string, string> = {},
  program?: string,
) {
  const command = commandFor(config, env, program)
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) =>
    execFile(process.execPath, [...command.args, ...args], command.options, (error, stdout, stderr) => {
      command.remove()
      resolve({ code: error?.code ?? 0, stdout, stderr })
    }),
  )
}

/** The real command in a process of its own. Rejects with what it printed when it does not start. */
export async function spawnServer(config: ServerConfig = {}, env: Record<string, string> = {}) {
  const command = commandFor(config, env)
  const child = spawn(process.execPath, command.args, command.options)
  const exited = once(child, 'close').finally(command.remove)
  const logs: Record<string, any>[] = []
  const sites: Record<string, string> = {}
  let stderr = ''
  child.stderr.on('data', (chunk) => (stderr += chunk))
  const url = await new Promise<string>((resolve, reject) => {
    createInterface(child.stdout).on('line', (line) => {
      const entry = JSON.parse(line)
      logs.push(entry)
      if (entry.message === 'listening' && entry.module) sites[entry.module] = entry.url
      else if (entry.message === 'listening') resolve(entry.url)
    })
    void exited.then(() => reject(new Error(stderr)), reject)
  })
  /** Resolves to the exit code. */
  const close = async (signal: NodeJS.Signals = 'SIGTERM') => (child.kill(signal), (await exited)[0])
  return { url, sites, logs, close, pid: child.pid!, ...clientOf(url) }
}
