import { statfsSync } from 'node:fs'
import { dirname } from 'node:path'
import { DatabaseSync } from '@photostructure/sqlite'
import { drizzle } from 'drizzle-orm/sqlite-proxy'
import { LRUCache } from 'lru-cache'
import type { Connection, Database, SqlClient } from './database.ts'
import { GroupCommit } from './GroupCommit.ts'

const MEGABYTE = 1024 * 1024
/** How long a statement waits for another process's write. Commands write a row at a time. */
const BUSY_MS = 5000
/** The log grows to 4 MB between checkpoints, and a checkpoint may need as much again. */
const MIN_FREE_BYTES = 8 * MEGABYTE
/** More than any request writes. */
const TRIAL_BYTES = MEGABYTE / 4
/** In SQLite's own words, since the binding gives a failed query no code. */
const DISK_FAULT = /disk is full|disk I\/O error|readonly database/

const SETTINGS = [
  // A file gives back the pages of deleted rows. This counts only before the first table is made.
  'auto_vacuum = full',
  // With a write-ahead log, a backup or a summary reads in another process while the server writes.
  'journal_mode = wal',
  `journal_size_limit = ${4 * MEGABYTE}`,
  // A commit is on disk when it returns, since it may hold a wallet's only keys. macOS needs the second for that.
  'synchronous = full',
  'fullfsync = on',
  // Envelopes under a retired key, and deleted personal data, do not linger in free pages.
  'secure_delete = on',
]

type Native = InstanceType<typeof DatabaseSync>

function configure(native: Native): void {
  // Setting it takes the write lock, even where it changes nothing.
  const isNew = native.prepare('pragma page_count').get().page_count === 0
  for (const setting of SETTINGS.slice(isNew ? 0 : 1)) native.exec(`pragma ${setting}`)
}

/** Runs a script that may call `found(text)`. It prepares no statement, which would keep the file open. */
function runOn(file: string, script: string): string[] {
  const native = new DatabaseSync(file, { timeout: BUSY_MS })
  const findings: string[] = []
  try {
    native.function('found', (finding: string) => findings.push(finding))
    native.exec(script)
    return findings
  } finally {
    native.close()
  }
}

/** Reads every page. */
export function checkIntegrity(file: string): void {
  const script = `select found(integrity_check) from pragma_integrity_check where integrity_check != 'ok' limit 1;
    select found('rows are missing') from pragma_foreign_key_check limit 1`
  const [damage] = runOn(file, script)
  if (damage) throw new Error(`it is damaged: ${damage.replaceAll('\n', ' ')}`)
}

/** One statement reads one moment of a database, whoever writes to it meanwhile. The copy is checked. */
export function copyDatabase(from: string, to: string): void {
  runOn(from, `vacuum into '${to.replaceAll("'", "''")}'`)
  checkIntegrity(to)
}

/** With no file, the database is in memory. */
export function openSqlite(file?: string): Connection {
  const native = new DatabaseSync(file ?? ':memory:', { timeout: BUSY_MS, enableForeignKeyConstraints: true })
  try {
    configure(native)
  } catch (error) {
    native.close()
    throw error
  }
  const statements = new LRUCache<string, ReturnType<Native['prepare']>>({
    max: 200,
    memoMethod: (text) => native.prepare(text, { returnArrays: true }),
  })
  const commits = new GroupCommit(native)
  let hasDiskFailed = false

  function execute(text: string, values: unknown[]): unknown[] {
    try {
      return statements.memo(text).all(...values)
    } catch (error) {
      hasDiskFailed ||= DISK_FAULT.test((error as Error).message)
      throw error
    }
  }

  // Drizzle's builders read only a table's names and value mappings, so SQLite's take the tables that PostgreSQL's do.
  const db = drizzle(async (text, values) => {
    // PostgreSQL refuses these too, and what is stored here must be able to move there.
    if (values.some((value) => typeof value === 'string' && value.includes('\0')))
      throw new Error('Text cannot hold a null character')
    const run = (): unknown[] => execute(text, values)
    return { rows: text.startsWith('select ') || native.isTransaction ? run() : await commits.write(run) }
  }) as unknown as Database

  const client: SqlClient = {
    dialect: 'sqlite',
    db,
    run: async (script) => native.exec(script),
    query: async (statement) => native.prepare(statement).all(),
  }

  async function transact<Result>(work: (within: SqlClient) => Promise<Result>): Promise<Result> {
    commits.flush()
    native.exec('begin immediate')
    try {
      const result = await work(client)
      native.exec('commit')
      return result
    } finally {
      if (native.isTransaction) native.exec('rollback')
    }
  }

  /** Reads go on working on a full disk, so they prove nothing. After a failure, only a write shows that it is over. */
  async function check(): Promise<void> {
    const disk = file && statfsSync(dirname(file))
    if (disk && disk.blocks > 0 && disk.bavail * disk.bsize < MIN_FREE_BYTES)
      throw new Error('The disk is full')
    if (!hasDiskFailed) return
    native.exec(
      `drop table if exists trial; create table trial as select zeroblob(${TRIAL_BYTES}); drop table trial`,
    )
    hasDiskFailed = false
  }

  /** Leaves everything in the one file, unless another process is reading or the disk is full. The log then keeps it. */
  async function close(): Promise<void> {
    commits.flush()
    // Nothing is awaited, or a write could start to wait for a commit that can no longer come.
    client.run('pragma busy_timeout = 0; pragma wal_checkpoint(truncate)').catch(() => undefined)
    statements.clear()
    native.close()
  }

  return { ...client, transact, check, close }
}
