import { afterAll, beforeAll, describe, expect, test } from 'vitest'
import { startTestServer, type TestServer } from '../../support/server.ts'
import { Browser, COOLDOWN, newEmail, refusal, useStandIns } from './browser.ts'

const standIns = useStandIns(['mailbox'])
const wrong = (code: string) => String((Number(code) + 1) % 1e6).padStart(6, '0')
let server: TestServer

beforeAll(async () => {
  const projects = ['shop', 'game'].map((id) => ({ id, origins: ['http://localhost:3000'] }))
  server = await startTestServer({ ...standIns.config({ custody: 'operator' }), projects })
})
afterAll(() => server.close())

const browser = (projectId = 'shop') => new Browser(server, { projectId })

describe('logging in', () => {
  test('replies and mails are the same whether or not the address has a wallet', async () => {
    const [known, unknown] = [newEmail(), newEmail()]
    await browser().logIn(standIns.mailbox, known)
    server.advance(COOLDOWN)
    const seen = async (email: string) => {
      const { check, ...reply } = await browser().start(email)
      const { subject, text, link } = await standIns.mailbox.next(email)
      return { reply, subject, text: text.replace(check, '').replace(link!, '') }
    }
    expect(await seen(known)).toEqual(await seen(unknown))
  })

  test('a second mail within 30 seconds is refused, but a mistyped address can be corrected at once', async () => {
    const [first, email] = [browser(), newEmail()]
    await first.start(email)
    server.advance(10_000)
    await expect(browser().start(` ${email.toUpperCase()}`)).rejects.toThrow(
      /^Please try again after (20|1\d) seconds$/,
    )
    await expect(first.start(email)).rejects.toEqual(refusal('RATE_LIMITED'))
    expect(await first.start(newEmail())).toMatchObject({ action: 'VERIFY_DEVICE' })
    server.advance(20_000)
    expect(await first.start(email)).toMatchObject({ action: 'VERIFY_DEVICE' })
  })

  test('a link approves only the browser that began, once, and a code works only there', async () => {
    const [first, other, email] = [browser(), browser(), newEmail()]
    await first.start(email)
    const { link } = await standIns.mailbox.next(email)
    await expect(first.post('/email/verify', { code: '000000' })).rejects.toEqual(refusal('LOGIN_EXPIRED'))
    await expect(first.finish()).rejects.toEqual(refusal('LOGIN_EXPIRED'))
    await other.answerLink(link)
    await expect(other.answerLink(link)).rejects.toEqual(refusal('LOGIN_EXPIRED'))
    const { code } = await standIns.mailbox.next(email)
    await expect(other.post('/email/verify', { code })).rejects.toEqual(refusal('LOGIN_EXPIRED'))
    await first.post('/email/verify', { code: ` ${code!.slice(0, 3)}-${code!.slice(3)}\n` })
    await expect(first.post('/email/verify', { code })).rejects.toEqual(refusal('LOGIN_EXPIRED'))
    expect(await first.finish()).toMatchObject({ email })
    expect(await first.start(email)).toEqual({ action: 'CONNECT' })
  })

  test('the browser that began is told how far it has come, so that a reload loses nothing', async () => {
    const [user, email] = [browser(), newEmail()]
    const { check } = await user.start(email)
    expect(await user.access.refresh()).toEqual({ status: 'out', mailed: { email, check } })
    await user.answerLink((await standIns.mailbox.next(email)).link)
    expect(await user.access.refresh()).toEqual({ status: 'out', mailed: { email } })
    expect(await browser().post('/session')).toEqual({ profile: null })
  })

  test.each([
    ['de-AT', 'lang="de" dir="ltr"', 'Dein Code lautet'],
    ['ar', 'lang="ar" dir="rtl"', 'رمزك هو'],
    ['tlh', 'lang="en" dir="ltr"', 'Your code is'],
  ])(
    'for a visitor in %s, both mails come in that language, as HTML and as text',
    async (locale, marks, words) => {
      const [user, email] = [browser(), newEmail()]
      await user.post('/email/start', { email, locale, origin: 'http://localhost:3000' })
      const { html, link } = await standIns.mailbox.next(email)
      expect(html).toContain(marks)
      expect(html).toContain(`href="${link}"`)
      await user.answerLink(link)
      const mail = await standIns.mailbox.next(email)
      for (const form of [mail.text, mail.html]) expect(form).toContain(`${words} ${mail.code}`)
    },
  )

  test('"This was not me" ends the login', async () => {
    const [stranger, email] = [browser(), newEmail()]
    await stranger.start(email)
    await browser().answerLink((await standIns.mailbox.next(email)).link, false)
    await expect(stranger.post('/login/step')).rejects.toEqual(refusal('USER_REJECTED'))
  })

  test('a code lasts ten minutes', async () => {
    const user = browser()
    const code = await user.code(standIns.mailbox, newEmail())
    server.advance(600_000)
    await expect(user.post('/email/verify', { code })).rejects.toEqual(refusal('LOGIN_EXPIRED'))
  })

  test('a code allows five attempts, even at once, and an address ten an hour across codes and browsers', async () => {
    const email = newEmail()
    // Once the address has had its ten, a new code would not help, so the refusal gives the wait.
    for (const reason of ['TOO_MANY_ATTEMPTS', 'RATE_LIMITED']) {
      const user = browser()
      const code = await user.code(standIns.mailbox, email)
      const tries = Array.from({ length: 8 }, () =>
        user.post('/email/verify', { code: wrong(code) }).catch((error) => error.reason),
      )
      expect((await Promise.all(tries)).filter((given) => given === 'WRONG_CODE')).toHaveLength(5)
      await expect(user.post('/email/verify', { code })).rejects.toEqual(refusal(reason))
      server.advance(COOLDOWN)
    }
    await expect(browser().logIn(standIns.mailbox, email)).rejects.toEqual(refusal('RATE_LIMITED'))
  })

  test('a wallet and a session belong to one project', async () => {
    const [shop, email] = [browser('shop'), newEmail()]
    const first = await shop.logIn(standIns.mailbox, email)
    expect(await new Browser(server, { projectId: 'game', device: shop.device }).post('/session')).toEqual({
      profile: null,
    })
    server.advance(COOLDOWN)
    expect((await browser('game').logIn(standIns.mailbox, email)).evmAddress).not.toBe(first.evmAddress)
  })

  test.each(['', 'a@b', 'a@example.com,b@example.com', 'a@example.com\nBcc: b@example.com'])(
    '%j is no address',
    async (email) => {
      await expect(browser().start(email)).rejects.toThrow('email: is not a valid email address')
    },
  )
})

describe('a session', () => {
  test('names its login by an id that browsers have stored, so it never changes', async () => {
    const user = browser()
    await user.logIn(standIns.mailbox, 'ada@example.com')
    expect((await user.post('/session')).loginId).toBe('GoENOVW6RRpL5SMZz_AtylwGYQu5jaH490RjxnQkOtc')
  })

  test('answers only calls that its device key signed, and gives the keys once for each', async () => {
    const user = browser()
    await user.logIn(standIns.mailbox, newEmail())
    const url = `${server.sites.embedded}/api/wallet/keys?projectId=shop`
    const body = Buffer.from(await crypto.subtle.digest('SHA-256', Buffer.from('{}'))).toString('base64url')
    const call = async (claims: object, headers = {}) => {
      const proof = await user.device.sign({
        url,
        body,
        iat: server.now() / 1000,
        jti: crypto.randomUUID(),
        ...claims,
      })
      return (
        await fetch(url, {
          method: 'POST',
          body: '{}',
          headers: { authorization: `Device ${proof}`, ...headers },
        })
      ).status
    }
    expect([await call({ jti: 'same' }), await call({ jti: 'same' })]).toEqual([200, 429])
    expect(await call({ url: url.replace('wallet/keys', 'session') })).toBe(401)
    expect(await call({ body: 'another' })).toBe(401)
    expect(await call({ iat: server.now() / 1000 - 121 })).toBe(401)
    expect(await call({}, { authorization: '' })).toBe(401)
    expect(await call({}, { origin: 'http://localhost:3000' })).toBe(403)
    await expect(browser().post('/wallet/keys')).rejects.toEqual(refusal('NOT_CONNECTED'))
  })

  test('reaches the chain only for reads and broadcasts', async () => {
    const user = browser()
    const call = (method: string) => user.post('/node', { caipNetworkId: 'eip155:31337', method })
    await expect(call('eth_gasPrice')).rejects.toEqual(refusal('NOT_CONNECTED'))
    await user.logIn(standIns.mailbox, newEmail())
    expect(await call('net_version')).toEqual({ result: '31337' })
    expect(await call('eth_getBalance')).toMatchObject({ error: { code: -32602 } })
    await expect(call('eth_sendTransaction')).rejects.toEqual(refusal('UNSUPPORTED_METHOD'))
  })

  test('signed out everywhere cannot be reopened by a login that was left unfinished', async () => {
    const [owner, proven, mailed, stranger, email] = [browser(), browser(), browser(), browser(), newEmail()]
    await owner.logIn(standIns.mailbox, email)
    server.advance(COOLDOWN)
    await proven.post('/email/verify', { code: await proven.code(standIns.mailbox, email) })
    server.advance(COOLDOWN)
    const code = await mailed.code(standIns.mailbox, email)
    await stranger.post('/email/verify', { code: await stranger.code(standIns.mailbox, newEmail()) })
    await owner.post('/session/close', { everywhere: true })
    await expect(proven.finish()).rejects.toEqual(refusal('LOGIN_EXPIRED'))
    await expect(mailed.post('/email/verify', { code })).rejects.toEqual(refusal('LOGIN_EXPIRED'))
    expect(await stranger.finish()).toMatchObject({ login: 'email' })
  })

  test('signed out everywhere makes each browser ask for approval again', async () => {
    const [phone, laptop, email] = [browser(), browser(), newEmail()]
    await phone.logIn(standIns.mailbox, email)
    server.advance(COOLDOWN)
    await laptop.logIn(standIns.mailbox, email)
    await laptop.post('/session/close', { everywhere: true })
    await expect(phone.post('/wallet/keys')).rejects.toEqual(refusal('NOT_CONNECTED'))
    server.advance(COOLDOWN)
    expect(await phone.start(email)).toMatchObject({ action: 'VERIFY_DEVICE' })
  })
})

test('the wallet’s origin serves none of the data API, and names who may frame it', async () => {
  const get = (path: string) => fetch(server.sites.embedded + path)
  expect((await get('/v1/supported-chains?projectId=shop')).status).toBe(404)
  expect((await get('/prompt?projectId=shop')).headers.get('content-security-policy')).toMatch(
    /frame-ancestors http:\/\/localhost:3000$/,
  )
  expect((await get('/window?projectId=shop')).headers.get('content-security-policy')).toMatch(
    /frame-ancestors 'none'$/,
  )
  expect((await get('/prompt?projectId=unknown')).status).toBe(401)
  expect(await (await get('/window?projectId=</script><b>')).text()).not.toContain('<b>')
})
