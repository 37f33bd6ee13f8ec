import { execFile } from 'node:child_process'
import { randomBytes } from 'node:crypto'
import { cpSync, readdirSync, realpathSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, test } from 'vitest'
import { addressesOf, generateKeys } from '../../../kit/protocol/src/embedded/walletKeys.ts'
import { Keyring } from '../../../kit/server/src/modules/embedded/custody/Keyring.ts'
import { findPostgres } from '../../../scripts/lib/programs.mjs'
import {
  DATABASES,
  runServerCommand,
  runSubcommand,
  spawnServer,
  startTestServer,
  useDatabase,
} from '../../support/server.ts'
import { Browser, COOLDOWN, newEmail, useStandIns } from './browser.ts'

const standIns = useStandIns(['mailbox'])
const newKey = () => randomBytes(32).toString('hex')
const postgresTool = (name: string, ...args: string[]) =>
  promisify(execFile)(join(dirname(realpathSync(join(findPostgres(), 'postgres'))), name), args)

test('an envelope has a version, and opens only unchanged, for its own wallet and with its own key', async () => {
  const [keyring, keys, owner] = [new Keyring([newKey()]), generateKeys(), { id: 'a', project: 'shop' }]
  const { envelope } = await keyring.seal(keys, owner)
  const [header, wrapped, iv, text, tag] = envelope.split('.')
  expect(JSON.parse(Buffer.from(header, 'base64url').toString())).toMatchObject({ v: 1, enc: 'A256GCM' })
  expect(await keyring.open({ ...owner, envelope })).toEqual(keys)
  await expect(keyring.open({ ...owner, id: 'b', envelope })).rejects.toThrow("another wallet's envelope")
  await expect(keyring.open({ ...owner, project: 'game', envelope })).rejects.toThrow(
    "another wallet's envelope",
  )
  const changed = [header, wrapped, iv, (text[0] === 'A' ? 'B' : 'A') + text.slice(1), tag].join('.')
  await expect(keyring.open({ ...owner, envelope: changed })).rejects.toThrow('decryption operation failed')
  await expect(new Keyring([newKey()]).open({ ...owner, envelope })).rejects.toThrow('is not configured')
})

describe.each(DATABASES)('on %s', (kind) => {
  const database = useDatabase(kind, { onDisk: true })
  const configOf = (place: object, ...operatorKeys: string[]) => ({
    ...standIns.config({ operatorKeys, custody: 'operator' }),
    ...place,
  })

  test('two first logins at once make one wallet', async () => {
    const server = await startTestServer(configOf(await database.create(), newKey()))
    const [browsers, email] = [[new Browser(server), new Browser(server), new Browser(server)], newEmail()]
    for (const browser of browsers) {
      await browser.post('/email/verify', { code: await browser.code(standIns.mailbox, email) })
      expect(await browser.post('/login/finish')).toEqual({ profile: null })
      server.advance(COOLDOWN)
    }
    const [first, ...others] = await Promise.all(browsers.map((browser) => browser.finish()))
    expect(others).toEqual([first, first])
    expect(first).toMatchObject(addressesOf(await browsers[2].post('/wallet/keys')))
    await server.close()
  })

  test('with wallets on, only init makes a database, and no command works without one', async () => {
    const place = await database.place()
    const config = configOf(place.dataDir ? { dataDir: join(place.dataDir, 'mistyped') } : place, newKey())
    await expect(startTestServer(config)).rejects.toThrow('wallet-modal-server init')
    const refusal = { code: 1, stderr: expect.stringContaining('wallet-modal-server init') }
    expect(await runServerCommand(config, [])).toMatchObject(refusal)
    for (const command of ['check-wallets', 'rotate-key', 'analytics'])
      expect(await runSubcommand(config, [command])).toMatchObject(refusal)
    if (place.dataDir) expect(readdirSync(place.dataDir)).toEqual([])

    expect((await runServerCommand(config, ['init'])).stdout).toContain('Created a new, empty database')
    const server = await startTestServer(config)
    await new Browser(server).logIn(standIns.mailbox, newEmail())
    expect((await runSubcommand(config, ['init'])).stdout).toContain('Nothing was changed')
    expect((await runSubcommand(config, ['check-wallets'])).stdout).toContain('1 of 1')
    await server.close()
  })

  test('the key is rotated while the server runs, once that server has the new key', async () => {
    const [place, oldKey, nextKey] = [await database.create(), newKey(), newKey()]
    const rotate = (run) => run(configOf(place, nextKey, oldKey), ['rotate-key'])
    let server = await startTestServer({ ...standIns.config({ operatorKeys: [oldKey] }), ...place })
    const user = new Browser(server)
    await user.logIn(standIns.mailbox, newEmail())
    const keysAt = (running) => user.at(running).keys()
    const keys = await keysAt(server)
    expect(await rotate(runSubcommand)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Restart every server'),
    })
    expect(await keysAt(server)).toEqual(keys)
    await server.close()

    server = await startTestServer(configOf(place, nextKey, oldKey))
    expect((await rotate(runServerCommand)).stdout).toMatch(/sealed again with the key \w+: 1\./)
    expect(await keysAt(server)).toEqual(keys)
    await server.close()
    expect((await runSubcommand(configOf(place, nextKey), ['check-wallets'])).stdout).toContain('1 of 1')
  })

  test('no confirmed wallet is lost when the server is killed during sign-ups', async () => {
    const config = configOf(await database.create(), newKey())
    const confirmed: { browser: Browser; profile: object }[] = []
    let interrupted = 0
    for (const killAfter of [3, 7]) {
      const server = await spawnServer(config)
      const browsers = Array.from({ length: 14 }, () => new Browser(server))
      const prove = async (browser: Browser) =>
        browser.post('/email/verify', { code: await browser.code(standIns.mailbox, newEmail()) })
      await Promise.all(browsers.map(prove))
      let count = 0
      const signUp = async () => {
        for (let browser = browsers.pop(); browser; browser = browsers.pop()) {
          const profile = await browser.finish().catch(() => undefined)
          if (!profile) interrupted++
          if (profile) confirmed.push({ browser, profile })
          if (profile && ++count === killAfter) await server.close('SIGKILL')
        }
      }
      await Promise.all([signUp(), signUp(), signUp()])
    }
    expect(interrupted).toBeGreaterThan(0)
    expect(confirmed.length).toBeGreaterThanOrEqual(10)

    const server = await startTestServer(config)
    for (const { browser, profile } of confirmed) {
      expect(profile).toMatchObject(addressesOf(await browser.at(server).keys()))
    }
    await server.close()
  })

  test('a backup restores, a wrong or missing key stops the server, and the key can be rotated', async () => {
    const [live, restored, oldKey, nextKey, email] = [
      await database.create(),
      await database.place(),
      newKey(),
      newKey(),
      newEmail(),
    ]
    let server = await startTestServer(configOf(live, oldKey))
    const user = new Browser(server)
    const profile = await user.logIn(standIns.mailbox, email)
    const keys = await user.post('/wallet/keys')
    const code = await new Browser(server).code(standIns.mailbox, newEmail())
    await server.close()

    if (live.dataDir) cpSync(live.dataDir, restored.dataDir!, { recursive: true })
    else {
      const { stdout: dump } = await postgresTool('pg_dump', live.databaseUrl!)
      expect(dump).toContain(profile.evmAddress)
      for (const secret of [keys.evm.slice(2), keys.solana.slice(2), oldKey, `"${code}"`])
        expect(dump).not.toContain(secret)
      const restoring = postgresTool('psql', '--set=ON_ERROR_STOP=1', restored.databaseUrl!)
      restoring.child.stdin!.end(dump)
      await restoring
    }

    await expect(startTestServer(configOf(restored))).rejects.toThrow('needs an operator key')
    await expect(startTestServer(configOf(restored, nextKey))).rejects.toThrow(
      /the key with the id \w+ is missing/,
    )
    const renamed = { ...configOf(restored, oldKey), projects: [{ id: 'renamed', origins: [] }] }
    await expect(startTestServer(renamed)).rejects.toThrow('wallets belong to the project "default"')
    expect((await runSubcommand(configOf(restored, nextKey, oldKey), ['rotate-key'])).stdout).toMatch(
      /sealed again with the key \w+: 1\./,
    )
    expect((await runSubcommand(configOf(restored, nextKey), ['check-wallets'])).stdout).toContain('1 of 1')

    const expecting = (place: object, minWallets: number) => ({
      ...standIns.config({ operatorKeys: [nextKey], minWallets }),
      ...place,
    })
    await expect(startTestServer(expecting(restored, 2))).rejects.toThrow(
      'expected at least 2 wallets, and the database has 1',
    )

    server = await startTestServer(expecting(restored, 1))
    server.advance(COOLDOWN)
    const elsewhere = new Browser(server)
    expect(await elsewhere.logIn(standIns.mailbox, email)).toEqual(profile)
    expect(await elsewhere.post('/wallet/keys')).toEqual(keys)
    await server.close()
  })
})
