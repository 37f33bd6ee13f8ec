import { once } from 'node:events'
import { connect } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, onTestFinished, test } from 'vitest'
import { createHandler } from 'wallet-modal-server'
import { offline, startTestServer } from '../support/server.ts'
import { eachCall, ETHER, reasonOf, standIn } from './standIn.ts'

const RPC = '/v1/?chainId=eip155:7'
const BUSY = [503, 'busy']
const PATIENT = { timeout: 30_000 }
const from = (visitor: number) => ({ 'x-forwarded-for': `192.0.2.${visitor}` })

let calls = 0
/** Each is different, so that none joins another. The node answers with `answerBytes`, and holds a call for `held`. */
const call = ({ bytes = 0, answerBytes = 0, held = true } = {}) => ({
  jsonrpc: '2.0',
  id: ++calls,
  method: 'eth_call',
  params: [{ calls, answerBytes, held, data: '0'.repeat(bytes) }],
})

async function setUp(limits = {}) {
  let release = () => {}
  const released = new Promise<void>((resolve) => (release = resolve))
  const node = await standIn(async ({ body }) => {
    if ([body].flat().some(({ params }) => params[0].held)) await released
    return eachCall(body, ({ id, params }) => ({ id, result: '0'.repeat(params[0].answerBytes) }))
  })
  onTestFinished(async () => void (await node.close()))
  const config = {
    trustedProxies: 1,
    chains: { 'eip155:7': { rpcUrls: [node.url], nativeCurrency: ETHER } },
    limits: { upstreamTimeoutMs: 120_000, requestTimeoutMs: 120_000, requestsPerMinute: 1e6, ...limits },
  }
  const arrived = (count: number) =>
    expect.poll(() => node.requests.flatMap(({ body }) => body).length, PATIENT).toBe(count)
  return { config, release, arrived }
}

async function start(limits = {}, more = {}) {
  const { config, release, arrived } = await setUp(limits)
  const server = await startTestServer({ ...config, ...more })
  onTestFinished(() => (release(), server.close()))
  const statusFor = async (visitor: number) => (await server.get('/v1/capabilities', from(visitor))).status
  return { server, release, arrived, statusFor }
}

function rawConnection(url: string) {
  const socket = connect(Number(new URL(url).port), '127.0.0.1')
  onTestFinished(() => void socket.destroy())
  return socket.on('error', () => {})
}

const head = (path: string, ...fields: string[]) =>
  [`POST ${path} HTTP/1.1`, 'Host: localhost', 'X-Forwarded-For: 192.0.2.1', ...fields, '', ''].join('\r\n')
const rawPost = (body: object) =>
  head(RPC, `Content-Length: ${JSON.stringify(body).length}`) + JSON.stringify(body)

describe('work in flight', () => {
  test('by default, a hanging node holds 32 MB of one visitor’s calls and the rest are shed', async () => {
    const { server, release, arrived } = await start()
    const statuses: number[] = []
    const posts = Array.from({ length: 45 }, async () =>
      statuses.push((await server.post(RPC, call({ bytes: 900_000 }), from(1))).status),
    )
    await arrived(37)
    await expect.poll(() => statuses, PATIENT).toEqual(Array(8).fill(503))
    expect((await server.post(RPC, call({ bytes: 900_000, held: false }), from(2))).status).toBe(200)
    release()
    await Promise.all(posts)
    expect(statuses.slice(8)).toEqual(Array(37).fill(200))
    expect((await server.post(RPC, call({ bytes: 900_000 }), from(1))).status).toBe(200)
  })

  test('by default, a page’s 200 calls at once and the largest answer all pass', async () => {
    const { server, release, arrived } = await start()
    const posts = Array.from({ length: 200 }, () =>
      server.post(RPC, call({ bytes: 2000, answerBytes: 20_000 })),
    )
    posts.push(server.post(RPC, call({ bytes: 1_000_000, answerBytes: 10_000_000 })))
    await arrived(201)
    release()
    expect(new Set((await Promise.all(posts)).map(({ status }) => status))).toEqual(new Set([200]))
  })

  test('a visitor’s share covers the API and the wallet’s origin, and spares the probes', async () => {
    const embedded = { port: 0, operatorKeys: ['ab'.repeat(32)] }
    const { server, arrived, statusFor } = await start({ requestsInFlightPerVisitor: 2 }, { embedded })
    for (const _ of [1, 2]) void server.post(RPC, call(), from(1))
    await arrived(2)
    const shed = await server.get('/v1/capabilities', { ...from(1), origin: 'http://localhost:3000' })
    expect(reasonOf(shed)).toEqual(BUSY)
    expect(shed.headers.get('retry-after')).toBe('2')
    expect(shed.headers.get('access-control-allow-origin')).toBe('http://localhost:3000')
    const wallet = await fetch(`${server.sites.embedded}/api/session`, { method: 'POST', headers: from(1) })
    expect([wallet.status, wallet.headers.get('retry-after')]).toEqual([503, '2'])
    for (const probe of ['/health', '/ready']) expect((await server.get(probe, from(1))).status).toBe(200)
    expect(await statusFor(2)).toBe(200)
  })

  test('heavy visitors get half of the whole, and light ones the rest', async () => {
    const { server, arrived, statusFor } = await start({
      requestsInFlight: 6,
      requestsInFlightPerVisitor: 16,
    })
    for (const _ of [1, 2, 3]) void server.post(RPC, call(), from(1))
    await arrived(3)
    expect(await statusFor(1)).toBe(503)
    for (const visitor of [2, 3, 4]) void server.post(RPC, call(), from(visitor))
    await arrived(6)
    expect(await statusFor(5)).toBe(503)
    expect((await server.get('/ready')).status).toBe(200)
  })

  test('the bytes of all visitors are bounded together, also in bodies that state no length', async () => {
    const { server, arrived } = await start({ bytesInFlight: 250_000 })
    for (const visitor of [1, 2]) void server.post(RPC, call({ bytes: 100_000 }), from(visitor))
    await arrived(2)
    const body = new Blob([JSON.stringify(call({ bytes: 100_000 }))]).stream()
    const init = { method: 'POST', body, duplex: 'half', headers: from(3) }
    expect((await fetch(server.url + RPC, init)).status).toBe(503)
    expect((await server.post(RPC, call({ held: false }), from(3))).status).toBe(200)
  })

  test('an answer for which there is no room is shed, and not fetched again', async () => {
    const { server, arrived } = await start({ bytesInFlightPerVisitor: 100_000 })
    const shed = await server.post(RPC, call({ answerBytes: 200_000, held: false }))
    expect([...reasonOf(shed), shed.headers.get('retry-after')]).toEqual([...BUSY, '2'])
    await arrived(1)
    for (const _ of [1, 2, 3])
      expect((await server.post(RPC, call({ answerBytes: 90_000, held: false }))).status).toBe(200)
  })

  test('a reply counts for as long as its client leaves it unread', async () => {
    const { server, statusFor } = await start({ requestsInFlightPerVisitor: 1, upstreamBytes: 50_000_000 })
    const socket = rawConnection(server.url)
    socket.write(rawPost(call({ answerBytes: 30_000_000, held: false })))
    await once(socket, 'readable')
    expect(await statusFor(1)).toBe(503)
    socket.destroy()
    await expect.poll(() => statusFor(1), PATIENT).toBe(200)
  })

  test('calls count until their work ends, though their client pipelined them and hung up', async () => {
    const { server, release, arrived } = await start({ requestsInFlightPerVisitor: 2 })
    const socket = rawConnection(server.url)
    socket.write(rawPost(call()) + rawPost(call()))
    await arrived(2)
    await once(socket.end().resume(), 'close')
    expect(reasonOf(await server.get('/v1/capabilities', from(1)))).toEqual(BUSY)
    release()
    const pair = () =>
      new Promise((resolve) => {
        const again = rawConnection(server.url)
        let text = ''
        again.write(rawPost(call()) + rawPost(call()))
        again.on('data', (chunk) => {
          const statuses = (text += chunk).match(/(?<=HTTP\/1.1 )\d+/g)
          if (statuses?.length === 2) resolve(statuses)
        })
      })
    await expect.poll(pair, PATIENT).toEqual(['200', '200'])
  })

  test('a call that got a 504 counts until its node answers', async () => {
    const { server, release, statusFor } = await start({
      requestsInFlightPerVisitor: 1,
      requestTimeoutMs: 50,
    })
    expect((await server.post(RPC, call(), from(1))).status).toBe(504)
    expect(await statusFor(1)).toBe(503)
    release()
    await expect.poll(() => statusFor(1), PATIENT).toBe(200)
  })

  test('a mounted handler has the same bounds', async () => {
    const { config, release, arrived } = await setUp({ bytesInFlightPerVisitor: 150_000 })
    const handler = await createHandler({ ...offline, ...config, trustedProxies: 0 }, { log() {} })
    onTestFinished(handler.close)
    const post = async (remoteAddress: string) => {
      const init = { method: 'POST', body: JSON.stringify(call({ bytes: 100_000 })) }
      return (await handler.fetch(new Request(`http://localhost${RPC}`, init), { remoteAddress })).status
    }
    const held = [post('192.0.2.1'), post('192.0.2.2')]
    await arrived(2)
    expect(await post('192.0.2.1')).toBe(503)
    release()
    expect([...(await Promise.all(held)), await post('192.0.2.1')]).toEqual([200, 200, 200])
  })
})

describe('a refusal that leaves the body unread', () => {
  const HALF = 'x'.repeat(600_000)
  const chunk = `${HALF.length.toString(16)}\r\n${HALF}\r\n`
  const stated = (path: string, half = HALF) => [
    head(path, `Content-Length: ${2 * half.length}`) + half,
    half,
  ]
  const chunked = [head(RPC, 'Transfer-Encoding: chunked') + chunk + chunk, `${chunk}0\r\n\r\n`]
  const roomy = { bodyBytes: 2_000_000 }

  test.each([
    ['too large', 413, {}, stated(RPC)],
    ['too large, in chunks', 413, {}, chunked],
    ['shed', 503, { ...roomy, bytesInFlightPerVisitor: 2000 }, stated(RPC)],
    ['shed, in chunks', 503, { bytesInFlightPerVisitor: 2000 }, chunked],
    ['for no route', 404, roomy, stated('/nowhere?projectId=a')],
    ['for an unknown chain', 400, roomy, stated('/v1/?chainId=eip155:8&projectId=a')],
  ])('keeps the connection for the next request: %s', async (_, status, limits, [first, rest]) => {
    const { server } = await start(limits)
    const socket = rawConnection(server.url)
    let text = ''
    socket.on('data', (data) => (text += data)).write(first)
    await expect.poll(() => text, PATIENT).toContain(`HTTP/1.1 ${status}`)
    // A slow upload, which outlasts the half second that Hono would wait.
    await sleep(600)
    socket.write(`${rest}GET /health HTTP/1.1\r\nHost: localhost\r\n\r\n`)
    await expect.poll(() => text, PATIENT).toContain('{"status":"ok"}')
  })

  test('reaches a client that asked to close the connection, and reads only after it has sent all', async () => {
    const { server } = await start()
    const socket = rawConnection(server.url)
    const body = 'x'.repeat(30_000_000)
    const request = head(RPC, 'Connection: close', `Content-Length: ${body.length}`) + body
    expect(await new Promise((resolve) => socket.write(request, resolve))).toBeFalsy()
    expect(String(await once(socket, 'data'))).toContain('HTTP/1.1 413')
  })
})

test('a closed server adds nothing to the later promises of its process', async () => {
  async function marksAfterServing() {
    const server = await startTestServer()
    expect((await server.get('/v1/capabilities')).status).toBe(200)
    await server.close()
    return Object.getOwnPropertySymbols(Promise.resolve()).length
  }
  expect(await marksAfterServing()).toBe(await marksAfterServing())
})
