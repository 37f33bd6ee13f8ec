import * as v from 'valibot'
import { expect, onTestFinished, test } from 'vitest'
import { createWalletModal, type RequestRecord } from 'wallet-modal'
import { mainnet } from 'wallet-modal/networks'
import { rpc } from '../../../kit/modal/src/rpc/Rpc.ts'
import { RUNTIME } from '../../../kit/modal/src/runtime/Modal.ts'
import { api } from '../../../kit/modal/src/server/Api.ts'
import { standIn } from '../../server/standIn.ts'

const refusal = (description) => ({ status: 'FAILED', reasons: [{ field: 'name', description }] })

/** A modal whose service and node both give this answer. */
async function answering(status: number, body: unknown) {
  const { url: origin, close } = await standIn((_, response) => ((response.statusCode = status), body))
  onTestFinished(() => void close())
  const modal = createWalletModal({
    networks: [mainnet],
    projectId: 'secret',
    services: { url: origin },
    customRpcUrls: { 'eip155:1': [`${origin}/v2/secret`] },
    logLevel: 'silent',
  })
  const heard: RequestRecord[] = []
  const stop = modal.subscribeRequests((request) => heard.push(request))
  const runtime = modal[RUNTIME]
  const get = (path = '/v1/x', options = {}) =>
    runtime
      .use(api)
      .get(path, v.object({ ok: v.boolean() }), { retries: 0, ...options })
      .catch((error) => error.code)
  const call = () =>
    runtime
      .use(rpc)
      .request(modal.getCaipNetwork()!, { method: 'eth_call' })
      .catch(() => undefined)
  return { modal, origin, heard, stop, get, call }
}

test.each([
  [200, { ok: true }, { outcome: 'ok' }],
  [200, '<html>', { outcome: 'failed', message: 'The server’s answer is not valid' }],
  [404, refusal('No such name'), { outcome: 'declined', status: 404, message: 'No such name' }],
  [404, 'Not found', { outcome: 'failed', status: 404 }],
  [403, refusal('Unauthorized: origin not allowed'), { outcome: 'failed', status: 403 }],
  [503, '', { outcome: 'failed', status: 503 }],
])('a service that answers %i with %j is heard as %j', async (status, body, ending) => {
  const { origin, heard, get } = await answering(status, body)
  await get()
  const times = { startedAt: expect.any(Number), durationMs: expect.any(Number) }
  expect(heard).toMatchObject([{ kind: 'service', name: 'GET /v1/x', origin, ...times, ...ending }])
})

test.each([
  [200, { result: '0x' }, { outcome: 'ok' }],
  [
    200,
    { error: { code: 3, message: 'execution reverted' } },
    { outcome: 'declined', message: 'execution reverted' },
  ],
  [200, { error: { code: -32601, message: 'no such method' } }, { outcome: 'declined' }],
  [401, 'Bad key', { outcome: 'failed', status: 401 }],
])('a node that answers %i with %j is heard as %j', async (status, body, ending) => {
  const { origin, heard, call } = await answering(status, body)
  await call()
  expect(heard).toMatchObject([{ kind: 'node', name: 'eth_call', origin, ...ending }])
})

test('a record holds no key, query or email address', async () => {
  const message = 'ann@example.com may not use https://node.example/v2/secret?key=secret'
  const { heard, get, call } = await answering(400, { ...refusal(message), error: { code: -32602, message } })
  await get('/v1/profile/ann%40example.com', { query: { token: 'secret' } })
  await call()
  expect(heard.map((request) => request.message)).toEqual(
    Array(2).fill('[hidden] may not use https://node.example'),
  )
  expect(JSON.stringify(heard)).not.toMatch(/secret|ann/)
})

test('a request that is given up is no fault, a listener that throws harms nothing, and one that has left hears no more', async () => {
  const { modal, heard, stop, get } = await answering(200, { ok: true })
  modal.subscribeRequests(() => {
    throw new Error('Oops')
  })
  expect(await get('/v1/x', { signal: AbortSignal.abort() })).toBe('ABORTED')
  stop()
  expect(await get()).toEqual({ ok: true })
  expect(heard.map(({ outcome }) => outcome)).toEqual(['aborted'])
})
