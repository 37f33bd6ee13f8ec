import { describe, expect, onTestFinished, test, vi } from 'vitest'
import type { Connection } from '../../kit/server/src/database/database.ts'
import { migrate } from '../../kit/server/src/database/migrate.ts'
import { openPostgres } from '../../kit/server/src/database/postgres.ts'
import { openSqlite } from '../../kit/server/src/database/sqlite.ts'
import { Quota, quotaTables } from '../../kit/server/src/limits/Quota.ts'
import { Logger } from '../../kit/server/src/monitoring/Logger.ts'
import { query } from '../support/postgres.ts'
import {
  DATABASES,
  runServerCommand,
  runSubcommand,
  spawnServer,
  startTestServer,
  useDatabase,
} from '../support/server.ts'
import { ETHER, reasonOf, standIn } from './standIn.ts'

const DAY = 86_400_000
const event = (name: string, address?: string, rest = {}) => ({
  eventId: crypto.randomUUID(),
  url: 'https://app.example/shop?token=hunter2#top',
  domain: 'app.example',
  timestamp: Date.now(),
  props: { type: 'track', event: name, address, ...rest },
})
const summaryOf = async (config: object, ...flags: string[]) => {
  const { stdout, stderr } = await runSubcommand(config, ['analytics', '--json', ...flags])
  if (stderr) throw new Error(stderr)
  return JSON.parse(stdout)
}

describe.each(DATABASES)('on %s', (kind) => {
  const database = useDatabase(kind, { onDisk: true })

  /** As many connections as the database allows processes. */
  async function connect() {
    const { databaseUrl } = await database.place()
    const log = new Logger('silent', () => {}, Date.now)
    const all = await Promise.all(
      databaseUrl ? [1, 2, 3, 4].map(() => openPostgres(databaseUrl, log)) : [Promise.resolve(openSqlite())],
    )
    onTestFinished(async () => {
      await Promise.all(all.map((connection) => connection.close()))
    })
    return all as [Connection, ...Connection[]]
  }

  test('migrations apply once, whole or not at all, and never to a newer database', async () => {
    const all = await connect()
    const [first, second] = [
      'create table notes (n int); insert into notes values (1)',
      'insert into notes values (2)',
    ]
    const run = (connection: Connection, ...migrations: string[]) =>
      connection.transact((session) =>
        migrate(session, [{ name: 'notes', migrations: Object.fromEntries(migrations.entries()) }]),
      )
    await Promise.all(all.map((connection) => run(connection, first)))
    await expect(run(all[0], first, second, 'not sql')).rejects.toThrow('syntax error')
    await Promise.all(all.map((connection) => run(connection, first, second)))
    expect(await all[0].query('select n from notes order by n')).toEqual([{ n: 1 }, { n: 2 }])
    await expect(run(all[0], first)).rejects.toThrow('written by a newer wallet-modal-server')
  })

  test('a quota holds under concurrent use, and opens again after its window', async () => {
    const all = await connect()
    await all[0].transact((session) => migrate(session, [quotaTables]))
    let now = 1_000_000
    const take = (at: number, key = 'mail:a', cost = 1) =>
      new Quota(all[at % all.length]!.db, () => now).take(key, { limit: 5, windowMs: 30_000 }, cost)
    const results = await Promise.allSettled(Array.from({ length: 20 }, (_, at) => take(at)))
    expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(5)
    now += 10_500
    await expect(take(0)).rejects.toThrow('Please try again after 20 seconds')
    await take(0, 'mail:b')
    now += 19_500
    await take(0, 'mail:a', 4)
    await expect(take(0, 'mail:a', 2)).rejects.toThrow('30 seconds')
    await take(0)
  })

  test('events are stored once, summarised while the server runs, and survive a kill', async () => {
    const projects = ['shop', 'blog'].map((id) => ({ id, origins: [] }))
    const config = { ...(await database.create()), projects }
    const server = await spawnServer(config)
    onTestFinished(async () => {
      await server.close()
    })
    const opened = event('MODAL_OPEN', '0xAB', {
      properties: { text: "\u0000'); drop table quotas; --\ud800" },
    })
    for (const body of [opened, opened, event('MODAL_OPEN', '0xab'), event('CONNECT_SUCCESS')])
      expect((await server.post('/e?projectId=shop', body)).status).toBe(202)
    await server.post('/e?projectId=blog', event('MODAL_OPEN', '0xcd'))
    expect(reasonOf(await server.post('/e?projectId=shop', event('<b>')))).toEqual([400, 'props.event'])
    const large = event('MODAL_OPEN', '', { properties: { text: 'x'.repeat(17_000) } })
    expect((await server.post('/e?projectId=shop', large)).status).toBe(413)

    expect((await summaryOf(config, '--project', 'shop')).events).toEqual([
      { event: 'MODAL_OPEN', count: 2, addresses: 1 },
      { event: 'CONNECT_SUCCESS', count: 1, addresses: 0 },
    ])
    await server.close('SIGKILL')
    const { stdout } = await runServerCommand(config, ['analytics', '--days', '1'])
    expect(stdout).toMatch(/MODAL_OPEN +3 +2\nCONNECT_SUCCESS +1 +0\nTotal +4 +2/)
  })

  test('events past the retention time or the row limit are deleted', async () => {
    const config = await database.create()
    const first = await startTestServer(config)
    for (const [name, days] of [
      ['FIRST', 0],
      ['SECOND', 0],
      ['OLD', -8],
      ['THIRD', 8],
    ] as const) {
      first.advance(days * DAY)
      await first.post('/e', event(name))
    }
    await first.close()
    const second = await startTestServer({
      ...config,
      analytics: { enabled: false, retentionDays: 7, maxEvents: 2 },
    })
    onTestFinished(second.close)
    expect((await second.get('/getAnalyticsConfig')).body).toEqual({ isAnalyticsEnabled: false })
    await second.post('/e', event('UNWANTED'))
    expect((await summaryOf(config)).events.map((row: any) => row.event)).toEqual(['SECOND', 'THIRD'])
  })

  test('a signal lets a running request finish before the server exits', async () => {
    let release = () => {}
    const held = new Promise<void>((resolve) => (release = resolve))
    const node = await standIn(({ body }) => held.then(() => ({ id: body.id, result: '0x7' })))
    const chains = { 'eip155:7': { nativeCurrency: ETHER, rpcUrls: [node.url] } }
    const config = { ...(await database.create()), chains }
    const server = await spawnServer(config)
    onTestFinished(async () => {
      await Promise.all([node.close(), server.close()])
    })
    if (kind === 'sqlite')
      await expect(startTestServer(config)).rejects.toThrow('another wallet-modal-server is using')

    const reply = server.post('/v1/?chainId=eip155:7', { jsonrpc: '2.0', id: 1, method: 'eth_chainId' })
    await vi.waitFor(() => expect(node.requests).toHaveLength(1), 30_000)
    const exit = server.close()
    await vi.waitFor(() => expect(server.logs.at(-1)?.message).toBe('stopping'), 30_000)
    release()
    expect((await reply).body.result).toBe('0x7')
    expect(await exit).toBe(0)
  })

  if (kind === 'sqlite') return

  test('processes that start together share DATABASE_URL, and keep no query string of a page', async () => {
    const { databaseUrl = '' } = await database.place()
    const servers = await Promise.all([1, 2, 3].map(() => spawnServer({}, { DATABASE_URL: databaseUrl })))
    onTestFinished(async () => {
      await Promise.all(servers.map((server) => server.close()))
    })
    const body = event('MODAL_OPEN')
    const replies = await Promise.all(servers.map((server) => server.post('/e', body)))
    expect(replies.map(({ status }) => status)).toEqual([202, 202, 202])
    const rows = await query(databaseUrl, 'select * from analytics_events')
    expect(rows).toMatchObject([{ name: 'MODAL_OPEN', page: '/shop' }])
    expect(JSON.stringify(rows)).not.toContain('hunter2')
  })

  test('while the database is down the server is healthy but not ready, and then recovers', async () => {
    const { databaseUrl = '' } = await database.create()
    const server = await startTestServer({ databaseUrl })
    onTestFinished(server.close)
    const name = new URL(databaseUrl).pathname.slice(1)
    const admin = (text: string) => query(databaseUrl.replace(`/${name}`, '/postgres'), text)
    await admin(`alter database ${name} allow_connections false`)
    await admin(`select pg_terminate_backend(pid, 20000) from pg_stat_activity where datname = '${name}'`)
    expect(reasonOf(await server.get('/ready'))).toEqual([503, 'database'])
    expect((await server.get('/health')).status).toBe(200)
    expect((await server.post('/e', event('MODAL_OPEN', '0xvisitor'))).status).toBe(500)
    expect(JSON.stringify(server.logs)).not.toContain('0xvisitor')
    await admin(`alter database ${name} allow_connections true`)
    expect((await server.get('/ready')).status).toBe(200)
  })

  test('a database that refuses stops the start without printing its password', async () => {
    const { databaseUrl = '' } = await database.create()
    const env = { DATABASE_URL: databaseUrl.replace('postgres@', 'nobody:hunter2@') }
    const { code, stderr, stdout } = await runServerCommand({}, [], env)
    expect([code, stderr]).toEqual([
      1,
      expect.stringContaining('cannot connect to PostgreSQL (role "nobody" does not exist'),
    ])
    expect(stderr + stdout).not.toContain('hunter2')
  })
})

test('a port that is taken or not a number is a one-line error', async () => {
  const other = await standIn(() => ({}))
  onTestFinished(async () => {
    await other.close()
  })
  const { port } = new URL(other.url)
  const [taken, wrong] = await Promise.all(
    [port, 'http'].map((value) => runServerCommand({}, ['--port', value])),
  )
  expect(taken).toMatchObject({
    code: 1,
    stderr: `Cannot listen on 127.0.0.1:${port}: it is in use. Choose another port.\n`,
  })
  expect(wrong?.stderr).toBe('port: expected a whole number from 0 to 65535. It was set by --port.\n')
})
