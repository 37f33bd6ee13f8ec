import { randomBytes } from 'node:crypto'
import { describe, expect, onTestFinished, test } from 'vitest'
import { addressesOf, generateKeys } from '../../../kit/protocol/src/embedded/walletKeys.ts'
import { Keyring } from '../../../kit/server/src/modules/embedded/custody/Keyring.ts'
import { dataKeyByCode } from '../../../kit/wallet/src/vault/recoveryCode.ts'
import { createLock, sealVault } from '../../../kit/wallet/src/vault/vault.ts'
import { gateToDatabase, isStatement } from '../../support/gate.ts'
import { query } from '../../support/postgres.ts'
import { runServerCommand, startTestServer, useDatabase } from '../../support/server.ts'
import { Browser, codeOf, COOLDOWN, newCode, newEmail, refusal, useStandIns } from './browser.ts'

const standIns = useStandIns(['mailbox'])
const postgres = useDatabase('postgres')
const operatorKey = randomBytes(32).toString('hex')
const configOf = (embedded = {}, place = {}) => ({
  ...standIns.config({ operatorKeys: [operatorKey], ...embedded }),
  ...place,
})
const newPasskey = () => createLock(new Uint8Array(randomBytes(32)), { credentialId: 'abc', name: 'Phone' })

async function start(embedded = {}, place = {}) {
  const server = await startTestServer(configOf(embedded, place))
  onTestFinished(server.close)
  return server
}

/** A browser that has the mailbox, and nothing else. */
async function withMailbox(server, email: string, browser = new Browser(server)) {
  server.advance(COOLDOWN)
  await browser.prove(standIns.mailbox, email)
  await browser.access.enter()
  return { browser, standing: (await browser.access.refresh()) as any }
}

async function storedIn(databaseUrl: string) {
  const keyring = new Keyring([operatorKey])
  const rows: any[] = await query(databaseUrl, 'select id, project, envelope from embedded_wallets')
  return Promise.all(rows.map((row) => keyring.open(row) as Promise<any>))
}

test('the database, the operator key and the mailbox together cannot sign, or lock the owner out', async () => {
  const [place, email] = [await postgres.create(), newEmail()]
  const server = await start({}, place)
  const owner = new Browser(server)
  const profile = await owner.logIn(standIns.mailbox, email)
  const keys = await owner.keys()

  const [opened] = await storedIn(place.databaseUrl!)
  const tables: any[] = await query(
    place.databaseUrl!,
    "select tablename from pg_tables where schemaname = 'public'",
  )
  const rows = await Promise.all(
    tables.map(({ tablename }) => query(place.databaseUrl!, `select * from ${tablename}`)),
  )
  const { browser: thief, standing } = await withMailbox(server, email)
  expect(standing).toEqual({ status: 'locked', vault: opened.vault })
  const loot = JSON.stringify([opened, rows, standIns.mailbox.mails, server.logs])
  const decoded = loot.split(/[^\w-]+/).map((word) => Buffer.from(word, 'base64url').toString('latin1'))
  for (const secret of [keys.evm.slice(2), keys.solana.slice(2), codeOf(opened.vault).replaceAll('-', '')])
    expect([loot.replaceAll('-', ''), ...decoded].join()).not.toContain(secret)
  await expect(thief.keys()).rejects.toEqual(refusal('NOT_CONNECTED'))
  await expect(dataKeyByCode((await newCode()).code, opened.vault)).rejects.toEqual(refusal('WRONG_CODE'))

  const theirs = await sealVault(generateKeys(), [(await newCode()).lock])
  const change = { vault: theirs.vault, replaces: opened.vault.revision }
  const tries = () =>
    Promise.allSettled([
      thief.post('/wallet/keys'),
      thief.api.post('/session/unlock', {}, theirs.keys),
      thief.api.post('/wallet/vault', change, theirs.keys),
      thief.api.post('/logins/link', {}, theirs.keys),
    ])
  const refused = Array(4).fill(expect.objectContaining({ status: 'rejected' }))
  expect(await tries()).toEqual(refused)
  await expect(thief.post('/session/close', { everywhere: true })).rejects.toEqual(refusal('NOT_CONNECTED'))
  // Writing to the database gives any session, and still no key.
  await query(place.databaseUrl!, "update embedded_sessions set level = 'fresh' where level = 'locked'")
  expect(await tries()).toEqual(refused)
  expect(addressesOf(await owner.keys())).toMatchObject({ evmAddress: profile.evmAddress })
  expect((await runServerCommand(configOf({}, place), ['check-wallets'])).stdout).toContain('1 of 1')
})

test('a first login has no wallet and no address until its vault is stored, and takes no plain keys', async () => {
  const [server, email] = [await start(), newEmail()]
  const [{ browser, standing }, { browser: late }] = [
    await withMailbox(server, email),
    await withMailbox(server, email),
  ]
  expect(standing).toEqual({
    status: 'newcomer',
    newcomer: { login: { login: 'email', email, userName: null }, custody: 'user', hadWallet: false },
  })
  await expect(browser.post('/login/finish', { keys: generateKeys() })).rejects.toThrow('held by its user')
  await expect(browser.access.securing(undefined)([await newPasskey()])).rejects.toThrow('one recovery code')
  server.advance(50 * 60_000)
  await browser.access.securing(undefined)([(await newCode()).lock])
  expect(await browser.access.refresh()).toMatchObject({ status: 'in' })
  await expect(late.access.securing(undefined)([(await newCode()).lock])).rejects.toEqual(
    refusal('WALLET_CHANGED'),
  )
  expect(await late.access.refresh()).toMatchObject({ status: 'locked' })
})

test('of two tabs that secure one wallet, the later is told that its code was not stored', async () => {
  const { browser } = await withMailbox(await start(), newEmail())
  const [first, second] = [browser.access.securing(undefined), browser.access.securing(undefined)]
  await first([(await newCode()).lock])
  await expect(second([(await newCode()).lock])).rejects.toEqual(refusal('WALLET_CHANGED'))
})

test('only a window that asks for it can be invited into a wallet', async () => {
  const server = await start()
  const [stranger, victim] = [new Browser(server), new Browser(server)]
  await stranger.logIn(standIns.mailbox, newEmail())
  const consent = await victim.device.sign({ url: 'A call of its own' })
  await expect(stranger.post('/session/invite', { consent })).rejects.toThrow('has not asked')
})

test('a known browser needs only the login, until it is signed out from elsewhere', async () => {
  const [server, email] = [await start(), newEmail()]
  const [laptop, phone] = [new Browser(server), new Browser(server)]
  await laptop.logIn(standIns.mailbox, email)
  server.advance(COOLDOWN)
  await phone.logIn(standIns.mailbox, email)
  const keys = await phone.keys()
  await phone.access.signOut(false)
  expect((await withMailbox(server, email, phone)).standing.status).toBe('in')

  await laptop.access.signOut(true)
  await expect(phone.keys()).rejects.toEqual(refusal('NOT_CONNECTED'))
  expect((await withMailbox(server, email, phone)).standing.status).toBe('locked')
  expect((await withMailbox(server, email, laptop)).standing.status).toBe('in')
  expect(await laptop.keys()).toEqual(keys)
})

test('a passkey is added without a trace elsewhere, and a new code shuts out the old one and the other browsers', async () => {
  const [server, email] = [await start(), newEmail()]
  const [laptop, phone] = [new Browser(server), new Browser(server)]
  await laptop.logIn(standIns.mailbox, email)
  server.advance(COOLDOWN)
  await phone.logIn(standIns.mailbox, email)
  const [window, stale] = [await laptop.openWindow(), await laptop.openWindow()]
  const keys = await window.confirm()
  await stale.confirm()
  const { session } = window
  const passkey = await newPasskey()
  await session.setLocks([...session.locks!, passkey])
  expect(await phone.keys()).toEqual(keys)
  await expect(stale.session.setLocks([(await newCode()).lock])).rejects.toEqual(refusal('WALLET_CHANGED'))
  await expect(session.setLocks([passkey])).rejects.toThrow('one recovery code')

  const { vault: before } = await laptop.post('/session')
  await session.setLocks([passkey, (await newCode()).lock])
  expect(await laptop.keys()).toEqual(keys)
  const { standing } = await withMailbox(server, email, phone)
  expect(standing.status).toBe('locked')
  await expect(dataKeyByCode(codeOf(before), standing.vault)).rejects.toEqual(refusal('WRONG_CODE'))
  await phone.access.keep(await dataKeyByCode(codeOf(standing.vault), standing.vault))
  expect(await phone.keys()).toEqual(keys)
})

test('the server refuses another host once a wallet has a passkey', async () => {
  const place = await postgres.create()
  const moved = { publicUrl: 'http://other.localhost:1' }
  const restart = async (embedded: object) => (await startTestServer(configOf(embedded, place))).close()
  await restart(moved)
  const server = await startTestServer(configOf({}, place))
  const { browser } = await withMailbox(server, newEmail())
  await browser.access.securing(undefined)([await newPasskey(), (await newCode()).lock])
  await server.close()
  await expect(restart(moved)).rejects.toThrow(/embedded.publicUrl: it was on the host localhost.*passkeys/)
  await restart({ ...moved, allowAddressChanges: ['publicUrl'] })
})

describe('a wallet that the operator holds', () => {
  test('is offered the step at a login, and loses the operator’s copy and the other sessions with it', async () => {
    const [place, email] = [await postgres.create(), newEmail()]
    const old = await start({ custody: 'operator' }, place)
    const first = new Browser(old)
    const profile = await first.logIn(standIns.mailbox, email)
    const keys = await first.keys()
    await expect(first.access.securing(profile)([(await newCode()).lock])).rejects.toThrow(
      'This server holds',
    )

    const server = await start({}, place)
    server.advance(2 * 3_600_000)
    const restored = first.at(server)
    expect(await restored.access.require()).toMatchObject({ maySecure: true, isRecent: false })
    await expect(restored.access.securing(profile)([(await newCode()).lock])).rejects.toThrow(
      'needs a fresh login',
    )
    const { browser, standing } = await withMailbox(server, email)
    expect(standing).toMatchObject({ status: 'in', session: { profile, maySecure: true, isRecent: true } })
    expect(await storedIn(place.databaseUrl!)).toEqual([keys])

    await browser.access.securing(profile)([(await newCode()).lock])
    expect(JSON.stringify(await storedIn(place.databaseUrl!))).not.toContain(keys.evm.slice(2))
    expect(await browser.keys()).toEqual(keys)
    await expect(browser.post('/wallet/keys')).rejects.toEqual(refusal('ACTION_NOT_ALLOWED'))
    expect(await restored.access.refresh()).toMatchObject({ status: 'out' })
  })
})

test.each([
  ['a new wallet', 8],
  ['the operator’s wallet', 8],
  ['a new code', 6],
])(
  'whichever statement is the server’s last while it stores %s, a code that the person has opens it',
  async (what, least) => {
    const { databaseUrl = '' } = await postgres.create()
    const gate = await gateToDatabase(databaseUrl)
    const dying = await start({}, { databaseUrl: gate.databaseUrl })
    const [next, old] = [
      await start({}, { databaseUrl }),
      await start({ custody: 'operator' }, { databaseUrl }),
    ]
    let statements = 0

    for (let left = 0; left <= 0;) {
      const [email, { lock }] = [newEmail(), await newCode()]
      let browser = new Browser(what === 'the operator’s wallet' ? old : dying)
      await browser.prove(standIns.mailbox, email)
      const before = what === 'a new wallet' ? void (await browser.access.enter()) : await browser.finish()
      browser = browser.at(dying)
      const window = what === 'a new code' && (await browser.openWindow())
      if (window) await window.confirm()
      const secure = window ? (locks) => window.session.setLocks(locks) : browser.access.securing(before)

      left = ++statements
      // From that statement on nothing reaches the database, as when the process is killed.
      gate.cutsAt = (sent) => isStatement(sent) && --left <= 0
      const wasStored = await secure([lock]).then(
        () => true,
        () => false,
      )
      gate.cutsAt = () => false

      const { status: reloaded } = await browser.at(next).access.refresh()
      const { browser: elsewhere, standing } = await withMailbox(next, email)
      if (standing.status === 'locked') expect(reloaded).not.toBe('newcomer')
      if (wasStored) expect(standing.vault.waysIn).toMatchObject([{ id: lock.id }])
      if (standing.status === 'locked')
        await elsewhere.access.keep(await dataKeyByCode(codeOf(standing.vault), standing.vault))
      if (standing.status === 'newcomer') await elsewhere.access.securing(undefined)([lock])
      expect(addressesOf(await elsewhere.keys())).toMatchObject(
        before ? { evmAddress: before.evmAddress } : {},
      )
      expect(standing.status === 'newcomer' && (wasStored || !!before)).toBe(false)
    }
    expect(statements).toBeGreaterThan(least)
  },
)

test('securing is tried again with the same vault when its answer was lost', async () => {
  const { browser } = await withMailbox(await start(), newEmail())
  const [secure, { lock }] = [browser.access.securing(undefined), await newCode()]
  await secure([lock])
  const keys = await browser.keys()
  await secure([lock])
  expect(await browser.keys()).toEqual(keys)
})
