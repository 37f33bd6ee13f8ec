// The one place that loads PGlite. `database/pgliteImport.ts` runs it in a thread, on a copy of the old folder.
import { parentPort, workerData } from 'node:worker_threads'
import { PGlite } from '@electric-sql/pglite'
import { drizzle } from 'drizzle-orm/pglite'
import { copyTables } from './database/copyTables.ts'
import type { SqlClient } from './database/database.ts'
import { isSetUp, migrate } from './database/migrate.ts'
import { openSqlite } from './database/sqlite.ts'
import { quotaTables } from './limits/Quota.ts'
import { allModules } from './modules.ts'
import { describeError } from './monitoring/Logger.ts'

async function copy({ from, to }: { from: string; to: string }): Promise<void> {
  const owners = [quotaTables, ...allModules()]
  const pglite = await PGlite.create(from)
  const source: SqlClient = {
    dialect: 'postgres',
    db: drizzle(pglite),
    run: async (script) => void (await pglite.exec(script)),
    query: async (statement) => (await pglite.query<Record<string, unknown>>(statement)).rows,
  }
  if (!(await isSetUp(source))) throw new Error('it has none of the server’s tables')
  await migrate(source, owners)
  const target = openSqlite(to)
  try {
    await target.transact(async (client) => {
      await migrate(client, owners)
      await copyTables(source.db, client, owners)
    })
  } finally {
    await target.close()
  }
}

await copy(workerData).catch((error: unknown) => {
  // Drizzle's own message holds the rows, and must not reach a log.
  throw new Error(describeError(error))
})
parentPort?.postMessage('done')
