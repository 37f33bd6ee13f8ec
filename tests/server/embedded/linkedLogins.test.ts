import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { generateKeys } from '../../../kit/protocol/src/embedded/walletKeys.ts'
import { startTestServer, type TestServer } from '../../support/server.ts'
import { Browser, COOLDOWN, newEmail, refusal, useStandIns } from './browser.ts'
import { proveFarcaster, proveSocial } from './providers.ts'

const standIns = useStandIns(['mailbox', 'oauth', 'farcaster'])

describe.each(['user', 'operator'])('where the %s holds the keys', (custody) => {
  let server: TestServer
  beforeAll(async () => void (server = await startTestServer(standIns.config({ custody }))))
  afterAll(() => server.close())

  async function logIn(email = newEmail()) {
    const browser = new Browser(server)
    server.advance(COOLDOWN)
    return { browser, email, address: (await browser.logIn(standIns.mailbox, email)).evmAddress }
  }
  async function confirmed(browser: Browser) {
    const window = await browser.openWindow(standIns.mailbox)
    await window.confirm()
    return window
  }
  async function afterProof(prove: (browser: Browser) => Promise<void>) {
    const browser = new Browser(server)
    server.advance(COOLDOWN)
    await prove(browser)
    await browser.access.enter()
    return browser.access.refresh()
  }

  test('a linked email and a linked provider open the same wallet, until they are unlinked', async () => {
    const [{ browser, email, address }, second, name] = [await logIn(), newEmail(), newEmail()]
    const { page, session, proveEmail } = await confirmed(browser)
    await proveEmail(second)
    await session.link()
    await proveSocial(page, 'github', name)
    await session.link()
    const logins = await session.logins()
    expect(logins).toMatchObject([{ email, isCurrent: true }, { email: second }, { login: 'github' }])

    const [bySecond, byGitHub] = [await logIn(second), new Browser(server)]
    await proveSocial(byGitHub, 'github', name)
    expect([bySecond.address, (await byGitHub.finish()).evmAddress]).toEqual([address, address])

    await session.unlink(logins[2].id)
    expect(await byGitHub.access.refresh()).toMatchObject({ status: 'out' })
    expect(await afterProof((other) => proveSocial(other, 'github', name))).toEqual({ status: 'formerLogin' })
    await session.unlink(logins[0].id)
    expect((await standIns.mailbox.next(email)).text).toContain('no longer opens')
    expect((await browser.post('/session')).profile).toMatchObject({ email: second, evmAddress: address })
    await expect(session.unlink(logins[1].id)).rejects.toThrow('The last login of a wallet stays')
  })

  test('of two logins that are removed at once, one stays', async () => {
    const { browser } = await logIn()
    const { session, proveEmail } = await confirmed(browser)
    await proveEmail(newEmail())
    await session.link()
    const logins = await session.logins()
    const outcomes = await Promise.allSettled(logins.map(({ id }) => session.unlink(id)))
    expect(outcomes.map(({ status }) => status)).toContain('rejected')
    const kept = logins[outcomes.findIndex(({ status }) => status === 'rejected')]
    expect(await afterProof((other) => other.prove(standIns.mailbox, kept.email!))).toMatchObject({
      status: custody === 'user' ? 'locked' : 'in',
    })
  })

  test('a login that has a wallet of its own is refused only once it is proven, and changes nothing', async () => {
    const [{ browser, email }, other] = [await logIn(), await logIn()]
    const { session, proveEmail } = await confirmed(browser)
    await expect(session.mailCodeTo(email)).rejects.toEqual(refusal('ALREADY_CONNECTED'))
    server.advance(COOLDOWN)
    await proveEmail(other.email)
    for (const isReplacing of [false, true])
      await expect(session.link(isReplacing)).rejects.toEqual(refusal('EMAIL_TAKEN'))
    expect(await session.logins()).toMatchObject([{ email }])
    expect((await logIn(other.email)).address).toBe(other.address)
  })

  test('a change takes a confirmed window, a proof of the new login and the wallet’s own signature', async () => {
    const [{ browser }, next] = [await logIn(), newEmail()]
    const { page, session, confirm, proveEmail } = await browser.openWindow(standIns.mailbox)
    for (const early of [browser, page])
      await expect(early.post('/email/add', { email: next })).rejects.toThrow('needs a fresh login')
    await expect(page.post('/wallet/keys')).rejects.toThrow('needs a fresh login')
    await confirm()
    await expect(session.link()).rejects.toEqual(refusal('LOGIN_EXPIRED'))
    await proveEmail(next)
    const [{ id }] = await session.logins()
    for (const owner of [undefined, generateKeys()])
      for (const path of ['/logins/link', '/logins/unlink'])
        await expect(page.api.post(path, { id }, owner)).rejects.toThrow('not signed by the wallet’s key')
    // That code was mailed without a link that approves the browser.
    await expect(page.post('/login/finish')).rejects.toEqual(refusal('LOGIN_EXPIRED'))
  })

  test('a new email ends the other sessions, and the old one is asked before it gets a new wallet', async () => {
    const [{ browser, email, address }, next] = [await logIn(), newEmail()]
    const other = await logIn(email)
    const { session, proveEmail } = await confirmed(browser)
    await proveEmail(next)
    await session.link(true)
    expect((await browser.post('/session')).profile).toMatchObject({ email: next, evmAddress: address })
    expect(await other.browser.post('/session')).toEqual({ profile: null })
    expect((await standIns.mailbox.next(email)).text).toContain(next)
    expect(await afterProof((old) => old.prove(standIns.mailbox, email))).toEqual({ status: 'formerLogin' })
    expect((await logIn(email)).address).not.toBe(address)
  })

  test(`Farcaster is ${custody === 'user' ? 'linked' : 'not linked'}`, async () => {
    const { page, session } = await confirmed((await logIn()).browser)
    await proveFarcaster(page, `fan of ${custody}`)
    const outcome = await session.link().then(
      () => 'linked',
      ({ reason }) => reason,
    )
    expect(outcome).toBe(custody === 'user' ? 'linked' : 'ACTION_NOT_ALLOWED')
  })
})
