// Drizzle takes several times as long to write a statement as SQLite takes to run it. A login runs some sixty, so
// those are written once.
import { getTableColumns, type SQL, sql } from 'drizzle-orm'
import type { PgTable } from 'drizzle-orm/pg-core'

export type Prepared<Values, Result = unknown> = (values: Values) => Promise<Result>

interface Preparable<Result> {
  prepare(name: string): { execute(values: Record<string, unknown>): Promise<Result> }
}

export function prepare<Values extends object, Result>(query: Preparable<Result>): Prepared<Values, Result> {
  // With no name, PostgreSQL keeps nothing on the connection, so a pooler such as PgBouncer may stand between.
  const statement = query.prepare('')
  return (values) => statement.execute(values as Record<string, unknown>)
}

/** A placeholder for each column of a table, which takes the value of the same name when the statement runs. */
export function placeholdersOf<Table extends PgTable>(
  table: Table,
): Record<keyof Table['$inferSelect'], SQL> {
  const entries = Object.entries(getTableColumns<PgTable>(table)).map(([field, column]) => [
    field,
    sql`${sql.param(sql.placeholder(field), column)}`,
  ])
  return Object.fromEntries(entries)
}

/** The placeholder for the time that expiries are compared with. */
export const NOW = sql.placeholder('now')
