import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { startPostgres } from '../support/postgres.ts'
import { DATABASES, startTestServer, type TestServer, useDatabase } from '../support/server.ts'
import { Browser, newEmail, useStandIns } from './embedded/browser.ts'
import { ETHER, standIn } from './standIn.ts'

const standIns = useStandIns(['mailbox'])
const CALL = { jsonrpc: '2.0', id: 1, method: 'eth_blockNumber' }

const urlOf = ({ logs }: TestServer) => logs.find(({ module }) => module === 'metrics')?.url as string

async function start(config: object) {
  const server = await startTestServer({ metrics: { port: 0 }, ...config })
  onTestFinished(server.close)
  const scrape = async () =>
    (await (await fetch(`${urlOf(server)}/metrics`)).text()).replaceAll('wallet_modal_', '')
  return { server, scrape }
}

test('metrics are off by default, and then only on loopback and their own port', async () => {
  expect(urlOf((await start({ metrics: undefined })).server)).toBeUndefined()
  const { server } = await start({ host: 'localhost' })
  expect(new URL(urlOf(server)).hostname).toBe('127.0.0.1')
  const response = await fetch(`${urlOf(server)}/metrics`)
  expect(response.headers.get('content-type')).toContain('text/plain; version=0.0.4')
  expect((await server.get('/metrics')).status).toBe(404)
  expect((await fetch(`${urlOf(server)}/v1/capabilities`)).status).toBe(404)
  await server.close()
  await expect(fetch(`${urlOf(server)}/metrics`)).rejects.toThrow('fetch failed')
})

test('requests count by route and status, refusals too, and no path becomes a label', async () => {
  const { server, scrape } = await start({ limits: { requestsPerMinute: 4 } })
  server.freeze()
  for (const path of [
    `/v1/identity/0x${'ab'.repeat(20)}`,
    '/hunter1',
    '/hunter2',
    '/v1/capabilities?a=hunter3',
  ])
    await server.get(path)
  await server.get('/v1/capabilities')
  const text = await scrape()
  expect(text.match(/^requests_total.*/gm)).toEqual([
    'requests_total{route="/v1/identity/:address",status="200"} 1',
    'requests_total{route="/*",status="404"} 2',
    'requests_total{route="/v1/capabilities",status="200"} 1',
    'requests_total{route="/v1/capabilities",status="429"} 1',
  ])
  expect(text).toContain('request_duration_seconds_bucket{le="+Inf",route="/v1/capabilities"} 2')
  expect(text).not.toMatch(/hunter|abab/)
})

test('a provider’s failures count under its domain, without the key in its host or path', async () => {
  const node = await standIn((_, response) => response.writeHead(401).end())
  onTestFinished(async () => void (await node.close()))
  const realFetch = fetch
  vi.stubGlobal('fetch', (url: string | URL, init?: RequestInit) =>
    realFetch(new URL(url).hostname.endsWith('.example') ? node.url : url, init),
  )
  onTestFinished(() => void vi.unstubAllGlobals())
  const rpcUrls = ['https://hunter1.eth.node.example/hunter2?key=hunter3']
  const { server, scrape } = await start({ chains: { 'eip155:7': { rpcUrls, nativeCurrency: ETHER } } })
  await server.post('/v1/?chainId=eip155:7', CALL)
  node.override = (_, response) => response.writeHead(200).destroy()
  await server.post('/v1/?chainId=eip155:7', CALL)
  const text = await scrape()
  expect(text.match(/^upstream_failures_total.*/gm)).toEqual([
    'upstream_failures_total{provider="node.example",status="401"} 1',
    'upstream_failures_total{provider="node.example",status="none"} 2',
  ])
  expect(text).not.toContain('hunter')
})

describe.each(DATABASES)('on %s', (kind) => {
  const database = useDatabase(kind)

  test('a login shows as a wallet and as mails of the day’s quota, with no address', async () => {
    const config = standIns.config({ limits: { mailsPerDay: 500 } })
    const { server, scrape } = await start({ ...config, ...(await database.create()) })
    const email = newEmail()
    await new Browser(server).logIn(standIns.mailbox, email)
    const text = await scrape()
    expect(text.split('\n')).toEqual(
      expect.arrayContaining([
        'wallets 1',
        'quota_used{quota="mails"} 2',
        'quota_limit{quota="mails"} 500',
        'quota_used{quota="sponsored_operations"} 0',
        'upstream_duration_seconds_count{provider="127.0.0.1"} 2',
        'requests_total{route="/api/login/finish",status="200"} 2',
      ]),
    )
    expect(text).not.toMatch(/@|0x/)
    server.advance(86_400_000)
    expect(await scrape()).toContain('quota_used{quota="mails"} 0')
  })
})

test('with the database down, its figures are unknown and the rest are still served', async () => {
  const postgres = await startPostgres()
  const { server, scrape } = await postgres
    .createDatabase()
    .then((databaseUrl) => start({ databaseUrl }))
    .finally(postgres.stop)
  await server.get('/v1/capabilities')
  const text = await scrape()
  expect(text).toMatch(/^wallets nan$/im)
  expect(text).toContain('requests_total{route="/v1/capabilities",status="200"} 1')
})
