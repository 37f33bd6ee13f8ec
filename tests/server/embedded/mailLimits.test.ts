import { AsyncLocalStorage } from 'node:async_hooks'
import { once } from 'node:events'
import { type AddressInfo, createServer, type Socket } from 'node:net'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startTestServer } from '../../support/server.ts'
import { Browser, COOLDOWN, newEmail, useStandIns } from './browser.ts'

const standIns = useStandIns(['mailbox'])
const MINUTE = 60_000
const outcome = (call: Promise<unknown>) =>
  call.then(
    () => 'ok',
    ({ reason }) => reason,
  )

// The frame's client sends no such header, so this plays the proxy.
const visitor = new AsyncLocalStorage<string>()
const from = <T>(number: number, work: () => T) => visitor.run(`203.0.113.${number}`, work)
const realFetch = fetch
vi.stubGlobal('fetch', (url, init) => {
  const ip = visitor.getStore()
  return realFetch(url, ip ? { ...init, headers: { ...init.headers, 'x-forwarded-for': ip } } : init)
})

async function start(embedded: object, rest = {}) {
  const server = await startTestServer({
    ...standIns.config({ limits: {}, ...embedded }),
    trustedProxies: 1,
    ...rest,
  })
  onTestFinished(server.close)
  server.freeze()
  return server
}

async function smtpServer(onConnection: (socket: Socket) => void) {
  const server = createServer({ allowHalfOpen: true }, (socket) => onConnection(socket.on('error', () => {})))
  await once(server.listen(0, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
  return { smtpUrl: `smtp://127.0.0.1:${(server.address() as AddressInfo).port}`, from: 'a@example.com' }
}

/** Refuses each recipient by name, as real servers do, until `isDown` is cleared. */
async function failingMailServer() {
  const state = { isDown: true, refused: 0, texts: [] as string[] }
  const email = await smtpServer((socket) => {
    let text: string | undefined
    socket.write('220 ready\r\n')
    socket.on('end', () => socket.end())
    socket.on('data', (chunk) => {
      const line = String(chunk)
      if (text !== undefined) {
        if (!(text += line).endsWith('\r\n.\r\n')) return
        state.texts.push(text.replaceAll('=\r\n', '').replaceAll('=3D', '='))
        text = undefined
      } else if (line.startsWith('DATA')) return void ((text = ''), socket.write('354 go on\r\n'))
      else if (line.startsWith('RCPT') && state.isDown)
        return void (
          state.refused++,
          socket.write(`451 4.7.1 ${line.slice(8).trim()}: sending is paused\r\n`)
        )
      socket.write('250 ok\r\n')
    })
  })
  return Object.assign(state, { email })
}

test('fifty refused mails use no quota, and the log gives the cause without the address', async () => {
  const mail = await failingMailServer()
  const server = await start({ email: mail.email, limits: { mailsPerDay: 2 } })
  const email = newEmail()
  for (let tries = 1; tries <= 50; tries++) {
    expect(await outcome(new Browser(server).start(email))).toBe('LOGIN_FAILED')
    if (tries % 25 === 0) server.advance(MINUTE)
  }
  expect(server.logs.find(({ message }) => message === 'mail failed')).toMatchObject({
    kind: 'EENVELOPE',
    status: 451,
    error: expect.stringContaining('<[hidden]>: sending is paused'),
  })
  expect(JSON.stringify(server.logs)).not.toContain(email.split('@')[0])

  mail.isDown = false
  const outcomes: string[] = []
  for (const address of [email, newEmail(), newEmail()])
    outcomes.push(await outcome(new Browser(server).start(address)))
  expect(outcomes).toEqual(['ok', 'ok', 'RATE_LIMITED'])
})

test('retrying a link during an outage is limited, and the link works once mail does', async () => {
  const mail = await failingMailServer()
  const server = await start({ email: mail.email, limits: { mailsPerDay: 2, loginsPerVisitorPerHour: 3 } })
  const browser = new Browser(server)
  mail.isDown = false
  await browser.start(newEmail())
  const [link] = /#device=\S+/.exec(mail.texts[0])!
  mail.isDown = true
  for (let tries = 0; tries < 10; tries++) await outcome(browser.answerLink(link))
  expect(mail.refused).toBe(3)
  mail.isDown = false
  server.advance(MINUTE)
  await browser.answerLink(link)
  expect(mail.texts[1]).toContain('Your code is')
})

test('a connection to a mail server that trickles ends with its request', async () => {
  let closed: Promise<unknown> | undefined
  const email = await smtpServer((socket) => {
    socket.resume().write('220 ready\r\n')
    const timer = setInterval(() => socket.write('250-wait\r\n'), 20)
    closed = new Promise((resolve) => socket.on('close', () => resolve(clearInterval(timer))))
  })
  const server = await start({ email }, { limits: { requestTimeoutMs: 3000 } })
  await expect(new Browser(server).start(newEmail())).rejects.toThrow()
  await expect.poll(() => server.logs.at(-1)?.error).toBe('The mail server took longer than 2000 ms')
  await expect(closed).resolves.toBeUndefined()
})

test('a few strangers cannot use up the day’s mails, and many cannot lock out an approved browser', async () => {
  const server = await start({ limits: { mailsPerDay: 50, mailsPerVisitorPerDay: 8 } })
  const [owner, email] = [new Browser(server), newEmail()]
  const { evmAddress } = await from(1, () => owner.logIn(standIns.mailbox, email))
  await owner.post('/session/close')
  const flood = (number: number) =>
    from(number, async () => {
      let sent = 0
      while ((await outcome(new Browser(server).start(newEmail()))) === 'ok') sent++
      return sent
    })
  expect([await flood(1), await flood(2), await flood(3)]).toEqual([6, 8, 8])
  expect(await from(9, () => new Browser(server).logIn(standIns.mailbox, email))).toMatchObject({
    evmAddress,
  })
  expect([await flood(4), await flood(5), await flood(6)]).toEqual([8, 6, 0])
  server.advance(COOLDOWN)
  expect(await from(1, () => owner.logIn(standIns.mailbox, email))).toMatchObject({ evmAddress })
})

test('the networks of one IPv6 subscriber have one share of the day’s mails', async () => {
  const server = await start({ limits: { mailsPerVisitorPerDay: 2 } })
  const outcomes: string[] = []
  for (const network of ['1:1', '1:2', '1:ff00', '2:1'])
    outcomes.push(
      await visitor.run(`2001:db8:${network}::1`, () => outcome(new Browser(server).start(newEmail()))),
    )
  expect(outcomes).toEqual(['ok', 'ok', 'RATE_LIMITED', 'ok'])
})

test('a stranger who keeps asking for someone’s link does not keep them out of a new browser', async () => {
  const server = await start({})
  const email = newEmail()
  const outcomes: string[] = []
  for (let tries = 0; tries < 11; tries++) {
    server.advance(COOLDOWN)
    outcomes.push(await from(1, () => outcome(new Browser(server).start(email))))
  }
  expect(outcomes).toEqual([...Array(10).fill('ok'), 'RATE_LIMITED'])
  expect(await from(2, () => outcome(new Browser(server).start(email)))).toBe('ok')
})

test('asking again during a cooldown neither lengthens the wait nor uses up the visitor’s logins', async () => {
  const server = await start({ limits: { loginsPerVisitorPerHour: 2 } })
  const [other, email] = [new Browser(server), newEmail()]
  await new Browser(server).start(email)
  server.advance(25_000)
  for (let tries = 0; tries < 5; tries++) await expect(other.start(email)).rejects.toThrow('after 5 seconds')
  server.advance(5000)
  expect(await outcome(other.start(email))).toBe('ok')
})

test('only wrong codes count against an address', async () => {
  const server = await start({})
  const [browser, email] = [new Browser(server), newEmail()]
  const verify = (code: string) => outcome(browser.post('/email/verify', { code }))
  const guess = async (times: number) => {
    server.advance(COOLDOWN)
    const code = await browser.code(standIns.mailbox, email)
    for (let tries = 0; tries < times; tries++) await verify(code === '000000' ? '000001' : '000000')
    return verify(code)
  }
  expect([await guess(8), await guess(0), await guess(4), await guess(1)]).toEqual([
    'TOO_MANY_ATTEMPTS',
    'ok',
    'ok',
    'RATE_LIMITED',
  ])
})
