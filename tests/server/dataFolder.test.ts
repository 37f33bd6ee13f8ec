import { execFileSync } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { SIGN_IN_PATHS } from '../../kit/protocol/src/sign-in/api.ts'
import { checkIntegrity, copyDatabase, openSqlite } from '../../kit/server/src/database/sqlite.ts'
import { query } from '../support/postgres.ts'
import {
  runServerCommand,
  runSubcommand,
  spawnServer,
  startTestServer,
  useDatabase,
} from '../support/server.ts'
import { Browser, newEmail, useStandIns } from './embedded/browser.ts'
import { reasonOf } from './standIn.ts'

const standIns = useStandIns(['mailbox'])
const folders = useDatabase('sqlite', { onDisk: true })
const postgres = useDatabase('postgres')

const KEY = randomBytes(32).toString('hex')
const FILE = 'wallet-modal.sqlite'
const configOf = (place: object, key = KEY) => ({
  ...standIns.config({ operatorKeys: [key] }),
  analytics: { eventsPerMinute: 1e6 },
  ...place,
})
const refusal = (text: string) => ({ code: 1, stderr: expect.stringContaining(text) })
const event = (text = '') => ({
  eventId: crypto.randomUUID(),
  url: 'https://app.example/',
  domain: 'app.example',
  timestamp: Date.now(),
  props: { type: 'track', event: 'MODAL_OPEN', properties: { text } },
})

async function serverWithWallet(start: any = startTestServer) {
  const place = await folders.create()
  const server = await start(configOf(place))
  onTestFinished(async () => void (await server.close()))
  const user = new Browser(server)
  await user.logIn(standIns.mailbox, newEmail())
  const keysAt = (running) => user.at(running).keys()
  return { place, file: join(place.dataDir!, FILE), server, keysAt, keys: await keysAt(server) }
}

async function backUp(place: object, run: any = runSubcommand) {
  const { dataDir: copy = '' } = await folders.place()
  expect(await run(configOf(place), ['backup', copy])).toMatchObject({ code: 0, stderr: '' })
  return copy
}

test('a backup of a server that is writing restores, with its wallets and its secret', async () => {
  const { place, server, keysAt, keys } = await serverWithWallet()
  let copy
  const backingUp = backUp(place, runServerCommand).then((made) => (copy = made))
  const statuses = new Set<number>()
  while (!copy)
    statuses.add(
      (await Promise.race([server.post('/e', event()), backingUp.then(() => ({ status: 202 }))])).status,
    )
  expect([...statuses]).toEqual([202])
  expect(readdirSync(copy).toSorted()).toEqual(['secret', FILE])
  expect(statSync(join(copy, FILE)).mode & 0o077).toBe(0)
  expect(await runSubcommand(configOf(place), ['backup', copy])).toMatchObject(refusal('not an empty folder'))

  const target = await folders.place()
  expect((await runSubcommand(configOf(target), ['restore', copy])).stdout).toContain('1 of 1')
  const restored = await startTestServer(configOf(target))
  onTestFinished(restored.close)
  expect(await keysAt(restored)).toEqual(keys)
  const keySet = async (running) => (await running.get(SIGN_IN_PATHS.keys)).body.keys[0]
  expect(await keySet(restored)).toEqual(await keySet(server))
})

test('restore refuses a folder in use, the wrong key and a damaged copy, and leaves no database', async () => {
  const { place } = await serverWithWallet()
  const [copy, target] = [await backUp(place), await folders.place()]
  const restore = (to: object, key?: string) => runSubcommand(configOf(to, key), ['restore', copy])
  expect(await restore(place)).toMatchObject(refusal('not an empty folder'))
  expect(await restore(target, 'f'.repeat(64))).toMatchObject(refusal('is missing'))

  const whole = readFileSync(join(copy, FILE))
  const spoiled = Buffer.from(whole).fill(0xff, whole.length - 8192)
  for (const content of [spoiled, whole.subarray(0, whole.length / 2), '', 'not a database']) {
    writeFileSync(join(copy, FILE), content)
    expect(await restore(target)).toMatchObject(refusal('was not restored'))
  }
  await expect(startTestServer(configOf(target))).rejects.toThrow('there is no database')
  writeFileSync(join(copy, FILE), whole)
  expect((await restore(target)).code).toBe(0)
})

test('a copy with missing rows, or a file whose index disagrees with its table, counts as damaged', async () => {
  const { dataDir = '' } = await folders.place()
  const file = join(dataDir, FILE)
  const database = openSqlite(file)
  await database.run(`pragma foreign_keys = off;
    create table a (id text primary key); create table b (a text references a); insert into b values ('lost');
    create table c (word text); create index words on c (word); insert into c values ('needle')`)
  await database.close()
  expect(() => copyDatabase(file, join(dataDir, 'copy'))).toThrow('it is damaged: rows are missing')

  const bytes = readFileSync(file)
  bytes.write('noodle', bytes.indexOf('needle'))
  writeFileSync(join(dataDir, 'altered'), bytes)
  expect(() => checkIntegrity(join(dataDir, 'altered'))).toThrow('missing from index words')
})

test('a database file that has been emptied stops the server', async () => {
  const place = await folders.place()
  writeFileSync(join(place.dataDir!, FILE), '')
  await expect(startTestServer(configOf(place))).rejects.toThrow('has none of the server’s tables')
})

test('the move to PostgreSQL takes every row, needs the server stopped, and retires the folder', async () => {
  const { place, server, keysAt, keys } = await serverWithWallet()
  for (let count = 0; count < 3; count++) await server.post('/e', event())
  const [target, used] = [await postgres.place(), await postgres.create()]
  await query(used.databaseUrl!, "insert into quotas values ('key', 1, 1)")
  const move = (to: object) => runSubcommand(configOf({ ...place, ...to }), ['move-to-postgres'])
  expect(await move(target)).toMatchObject(refusal('Stop it first'))
  await server.close()
  expect(await move({})).toMatchObject(refusal('Set DATABASE_URL'))
  expect(await move(used)).toMatchObject(refusal('has rows in quotas'))
  expect((await move(target)).stdout).toContain('WALLET_MODAL_SECRET')

  await expect(startTestServer(configOf(place))).rejects.toThrow('has moved to PostgreSQL')
  const moved = await startTestServer(configOf(target))
  onTestFinished(moved.close)
  expect(await keysAt(moved)).toEqual(keys)
  await moved.post('/e', event())
  expect(await query(target.databaseUrl!, 'select count(*)::int from analytics_events')).toEqual([
    { count: 4 },
  ])
})

// A limit on a process's file size fails its writes as a full disk does, and needs no root.
test.runIf(existsSync('/usr/bin/prlimit'))(
  'writes that fail give errors and a failing /ready, until they work again',
  async () => {
    const { place, server, keysAt, keys } = await serverWithWallet(spawnServer)
    const limitFiles = (bytes) => execFileSync('prlimit', [`--pid=${server.pid}`, `--fsize=${bytes}:`])
    limitFiles(1_000_000)
    let stored = 0
    while ((await server.post('/e', event('x'.repeat(15_000)))).status === 202)
      expect(++stored).toBeLessThan(100)
    expect(reasonOf(await server.get('/ready'))).toEqual([503, 'database'])
    expect(await keysAt(server)).toEqual(keys)

    limitFiles('unlimited')
    expect((await server.get('/ready')).status).toBe(200)
    expect((await server.post('/e', event())).status).toBe(202)
    limitFiles(1)
    expect(await server.close()).toBe(0)
    expect(JSON.parse((await runSubcommand(configOf(place), ['analytics', '--json'])).stdout).count).toBe(
      stored + 1,
    )
  },
)

test('the file shrinks when old events go', async () => {
  const place = await folders.create()
  const size = () => statSync(join(place.dataDir!, FILE)).size
  const empty = size()
  const server = await startTestServer(configOf(place))
  for (let count = 0; count < 100; count++) await server.post('/e', event('x'.repeat(15_000)))
  await server.close()
  expect(size()).toBeGreaterThan(empty + 1_000_000)
  await (await startTestServer({ ...configOf(place), analytics: { maxEvents: 1 } })).close()
  expect(size()).toBeLessThan(empty + 50_000)
})

test('a commit waits for the disk, also in a database that is opened again', async () => {
  const database = openSqlite(join((await folders.create()).dataDir!, FILE))
  onTestFinished(database.close)
  expect(await database.query('select * from pragma_synchronous, pragma_journal_mode')).toEqual([
    { synchronous: 2, journal_mode: 'wal' },
  ])
})
