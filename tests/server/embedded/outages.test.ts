import { expect, onTestFinished, test } from 'vitest'
import { addressesOf } from '../../../kit/protocol/src/embedded/walletKeys.ts'
import { Login } from '../../../kit/wallet/src/login/Login.ts'
import { Prompts } from '../../../kit/wallet/src/prompts/Prompts.ts'
import { gateTo, gateToDatabase, isStatement } from '../../support/gate.ts'
import { query } from '../../support/postgres.ts'
import { startTestServer, useDatabase } from '../../support/server.ts'
import { Browser, COOLDOWN, newEmail, useStandIns } from './browser.ts'

const standIns = useStandIns(['mailbox'])
const database = useDatabase('postgres')

async function start(embedded: object, databaseUrl?: string) {
  const server = await startTestServer({ ...standIns.config(embedded), databaseUrl })
  onTestFinished(server.close)
  return server
}

async function startWithMailGate() {
  const { email: settings } = standIns.config().embedded
  const gate = await gateTo({ host: '127.0.0.1', port: Number(new URL(settings.smtpUrl).port) })
  const email = { ...settings, smtpUrl: `smtp://127.0.0.1:${gate.port}` }
  return { gate, server: await start({ email }, (await database.create()).databaseUrl) }
}

test('when the mail server hangs up at either mail, that is said, and the same step works again at once', async () => {
  const { gate, server } = await startWithMailGate()
  const [browser, address] = [new Browser(server), newEmail()]
  const failOnce = async (step: () => Promise<unknown>) => {
    gate.cutsAt = (sent) => sent.includes('DATA\r\n')
    await expect(step()).rejects.toThrow('The mail could not be sent')
    gate.cutsAt = () => false
  }

  await failOnce(() => browser.start(address))
  await browser.start(address)
  const { link } = await standIns.mailbox.next(address)
  await failOnce(() => browser.answerLink(link))
  expect(await browser.post('/login/step')).toEqual({ step: 'device' })
  await browser.answerLink(link)
  await browser.post('/email/verify', { code: (await standIns.mailbox.next(address)).code })
  expect(await browser.finish()).toMatchObject({ email: address })
})

test('mails share a connection to the mail server', async () => {
  const { gate, server } = await startWithMailGate()
  const commands = []
  gate.cutsAt = (sent) => (commands.push(...(sent.match(/^(EHLO|DATA)\b/gm) ?? [])), false)

  for (const address of [newEmail(), newEmail()]) await new Browser(server).start(address)
  expect(commands).toEqual(['EHLO', 'DATA', 'DATA'])
})

test.each(['/email/start', '/email/answer', '/email/verify'])(
  'whichever statement of a first login’s step %s loses the database, trying again ends in one wallet that opens',
  async (failing) => {
    const { databaseUrl = '' } = await database.create()
    const gate = await gateToDatabase(databaseUrl)
    const limits = { loginsPerVisitorPerHour: 10_000 }
    const server = await start({ limits, custody: 'operator' }, gate.databaseUrl)
    const { mails } = standIns.mailbox
    let logins = 0
    let restarts = 0

    for (let left = 0; left <= 0;) {
      left = ++logins
      let current = ''
      gate.cutsAt = (sent) => current === failing && isStatement(sent) && --left === 0
      const [browser, email] = [new Browser(server), newEmail()]
      const lastMail = () => mails.findLast(({ to }) => to === email)!
      const twice = <T>(name: string, step: () => Promise<T>) =>
        ((current = name), step()).catch((error) => {
          expect(error).toMatchObject({ reason: 'WALLET_ERROR', message: 'Something went wrong' })
          server.advance(COOLDOWN)
          return step()
        })
      const logIn = async () => {
        const { action } = await twice('/email/start', () => browser.start(email))
        if (action === 'CONNECT') return
        const { link } = lastMail()
        if (action === 'VERIFY_DEVICE') await twice('/email/answer', () => browser.answerLink(link))
        const login = new Login(browser.api, new Prompts(), '')
        await twice('/email/verify', () =>
          login.proveByCode(lastMail().code!).then(() => browser.access.enter()),
        )
      }
      await logIn().catch((error) => {
        expect(error).toMatchObject({ reason: 'LOGIN_EXPIRED' })
        restarts++
        return logIn()
      })
      gate.cutsAt = () => false
      expect((await browser.post('/session')).profile).toMatchObject(
        addressesOf(await browser.post('/wallet/keys')),
      )
    }
    expect(logins).toBeGreaterThan(5)
    // Only the few statements after a step has been used up send the visitor back to the start.
    expect(restarts).toBeLessThanOrEqual(3)
    expect(await query(databaseUrl, 'select count(*)::int from embedded_wallets')).toEqual([
      { count: logins },
    ])
  },
)
