import {
  createRemoteJWKSet,
  decodeJwt,
  decodeProtectedHeader,
  generateKeyPair,
  jwtVerify,
  SignJWT,
  UnsecuredJWT,
} from 'jose'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { createTokenVerifier } from 'wallet-modal-server/verify'
import { query } from '../../support/postgres.ts'
import { DATABASES, spawnServer, startTestServer, useDatabase } from '../../support/server.ts'
import { multisigsOn } from '../verify/multisig.ts'
import {
  bitcoinSigner,
  evmSigner,
  NETWORKS,
  ORIGIN,
  polkadotSigner,
  signedBy,
  solanaSigner,
} from '../verify/signers.ts'

const OTHER = 'https://other.example'
const MINUTE = 60_000
const alice = evmSigner('alice')
const origins = [ORIGIN, OTHER]
const base = {
  origins,
  secret: 's'.repeat(32),
  signIn: { networks: Object.values(NETWORKS), requestsPerMinute: 10_000 },
}

const bearer = (token) => ({ authorization: `Bearer ${token}` })
const nonceFrom = (server, origin = ORIGIN) => server.post('/v1/sign-in/nonce', '', { origin })
const prepare = async (server, signer = alice, fields = {}) =>
  signedBy(signer, { ...(await nonceFrom(server)).body, ...fields })
const send = (server, signed, origin = ORIGIN) => server.post('/v1/sign-in/verify', signed, { origin })
const tokenFrom = async (server, fields = {}) =>
  (await send(server, await prepare(server, alice, fields))).body.token
const verdict = ({ status, body }) => `${status} ${body.reasons?.[0].field ?? 'ok'}`

describe.each(DATABASES)('on %s', (kind) => {
  const database = useDatabase(kind)
  let server
  beforeAll(async () => void (server = await startTestServer({ ...base, ...(await database.create()) })))
  afterAll(() => server?.close())

  test.each([
    ['EVM', alice],
    ['Solana', solanaSigner('alice')],
    ['Bitcoin', bitcoinSigner('alice', 'p2tr', 'bip322')],
    ['Polkadot', polkadotSigner('alice', 'sr25519')],
  ])('a sign-in on %s gives a token that any JWT library checks against the key set', async (_, signer) => {
    const { address, caipNetworkId } = signer
    const { body, headers } = await send(server, await prepare(server, signer))
    expect(headers.get('cache-control')).toBe('no-store')
    const keys = createRemoteJWKSet(new URL(`${server.url}/.well-known/jwks.json`))
    const { payload } = await jwtVerify(body.token, keys, { audience: ORIGIN })
    expect(payload.sub).toBe(`${caipNetworkId}:${address}`)
    expect((await server.get('/v1/sign-in/session', bearer(body.token))).body).toMatchObject({
      address,
      caipNetworkId,
    })
  })

  test('the key set holds no private key', async () => {
    const { keys } = (await server.get('/.well-known/jwks.json')).body
    expect(Object.keys(keys[0]).toSorted()).toEqual(['alg', 'crv', 'kid', 'kty', 'use', 'x', 'y'])
  })

  test('a replay is refused, also after signing out', async () => {
    const signed = await prepare(server)
    const { token } = (await send(server, signed)).body
    expect(verdict(await send(server, signed))).toBe('401 INVALID_NONCE')
    await server.post('/v1/sign-in/sign-out', '', bearer(token))
    expect(verdict(await send(server, signed))).toBe('401 INVALID_NONCE')
  })

  test.each([
    [{ domain: 'elsewhere.example' }, '401 WRONG_DOMAIN'],
    [{ domain: 'other.example', uri: OTHER }, '401 WRONG_DOMAIN'],
    [{ uri: OTHER }, '401 WRONG_URI'],
    [{ caipNetworkId: 'eip155:10' }, '401 WRONG_CHAIN'],
    [{ expirationTime: '2020-01-01T00:00:00Z' }, '401 EXPIRED'],
    [{ nonce: 'neverIssued' }, '401 INVALID_NONCE'],
  ])('a message with %o gets %s', async (fields, expected) => {
    expect(verdict(await send(server, await prepare(server, alice, fields)))).toBe(expected)
  })

  test('an altered or malformed request is refused, and the genuine one still works', async () => {
    const { message, signature } = await prepare(server)
    expect(verdict(await send(server, { message: message.replace('Sign in.', 'Pay up.'), signature }))).toBe(
      '401 INVALID_SIGNATURE',
    )
    expect(verdict(await send(server, { message: `${message}\n`, signature }))).toBe('400 INVALID_MESSAGE')
    expect(verdict(await send(server, { message }))).toBe('400 signature')
    expect(verdict(await send(server, { message: 'a'.repeat(70_000), signature }))).toBe('413 body')
    expect(verdict(await send(server, { message, signature }))).toBe('200 ok')
  })

  test('a nonce is only for an allowed site, and only for the site that asked', async () => {
    expect(verdict(await nonceFrom(server, 'https://elsewhere.example'))).toBe('403 authentication')
    expect(verdict(await server.post('/v1/sign-in/nonce', ''))).toBe('400 origin')
    const signed = await prepare(server, alice, { domain: 'other.example', uri: OTHER })
    expect(verdict(await send(server, signed, OTHER))).toBe('401 INVALID_NONCE')
  })

  test('signing out ends that session alone, and can be repeated', async () => {
    const [token, second] = [await tokenFrom(server), await tokenFrom(server)]
    for (const _ of [1, 2])
      expect(verdict(await server.post('/v1/sign-in/sign-out', '', bearer(token)))).toBe('200 ok')
    expect(verdict(await server.get('/v1/sign-in/session', bearer(token)))).toBe('401 INVALID_TOKEN')
    expect(verdict(await server.get('/v1/sign-in/session', bearer(second)))).toBe('200 ok')
  })

  test("a backend's verifier takes its own site's tokens and no others", async () => {
    const verify = createTokenVerifier({ url: `${server.url}/`, origins: [ORIGIN] })
    const token = await tokenFrom(server)
    expect(await verify(`Bearer ${token}`)).toMatchObject({
      address: alice.address,
      caipNetworkId: 'eip155:1',
    })

    const claims = decodeJwt(token)
    const [header, , signature] = token.split('.')
    const asBob = Buffer.from(
      JSON.stringify({ ...claims, sub: `eip155:1:${evmSigner('bob').address}` }),
    ).toString('base64url')
    const { privateKey } = await generateKeyPair('ES256')
    const refused = [
      `${header}.${asBob}.${signature}`,
      await new SignJWT(claims).setProtectedHeader(decodeProtectedHeader(token)).sign(privateKey),
      new UnsecuredJWT(claims).encode(),
      null,
      'Bearer ',
    ]
    for (const other of refused)
      await expect(verify(other)).rejects.toMatchObject({ code: 'INVALID_TOKEN', retryable: false })
    await expect(createTokenVerifier({ url: server.url, origins: [OTHER] })(token)).rejects.toMatchObject({
      code: 'INVALID_TOKEN',
    })
  })

  test('a backend sees a sign-out at once, unless it opts out', async () => {
    const options = { url: server.url, origins: [ORIGIN] }
    const strict = createTokenVerifier(options)
    const token = await tokenFrom(server)
    expect((await strict(token)).address).toBe(alice.address)
    await server.post('/v1/sign-in/sign-out', '', bearer(token))
    await expect(strict(token)).rejects.toMatchObject({ code: 'INVALID_TOKEN' })
    expect((await createTokenVerifier({ ...options, checkSignOut: false })(token)).address).toBe(
      alice.address,
    )
  })

  test('a backend’s checks are limited for each session, and not for its one address', async () => {
    const limited = await startTestServer({
      ...base,
      ...(await database.create()),
      limits: { requestsPerMinute: 6 },
    })
    limited.freeze()
    const verify = createTokenVerifier({ url: limited.url, origins: [ORIGIN] })
    const [busy, quiet] = [await tokenFrom(limited), await tokenFrom(limited)]
    const outcomes: string[] = []
    for (const token of [...Array(7).fill(busy), quiet])
      outcomes.push(
        await verify(token).then(
          () => 'ok',
          ({ code }) => code,
        ),
      )
    await limited.close()
    expect(outcomes).toEqual([...Array(6).fill('ok'), 'SERVER_UNREACHABLE', 'ok'])
  })

  test('a key set that cannot be fetched is an error that can be retried', async () => {
    const options = { url: `${server.url}/missing`, origins: [ORIGIN] }
    const token = await tokenFrom(server)
    const unreachable = { code: 'SERVER_UNREACHABLE', retryable: true }
    await expect(createTokenVerifier(options)(token)).rejects.toMatchObject(unreachable)
    const keys = (await server.get('/.well-known/jwks.json')).body
    expect((await createTokenVerifier({ ...options, keys })(token)).address).toBe(alice.address)
    await expect(createTokenVerifier({ ...options, keys, checkSignOut: true })(token)).rejects.toMatchObject(
      unreachable,
    )
  })
})

describe('with servers of its own, on PostgreSQL', () => {
  const database = useDatabase('postgres')
  const start = async (config, run = startTestServer) => {
    const server = await run({ ...base, ...config, ...(config.databaseUrl ? {} : await database.create()) })
    onTestFinished(async () => {
      await server.close()
    })
    return server
  }

  test('of two processes that get the same sign-in at once, exactly one accepts it', async () => {
    const shared = await database.create()
    const [first, second] = await Promise.all([start(shared, spawnServer), start(shared, spawnServer)])
    for (let round = 0; round < 20; round++) {
      const signed = await prepare(first)
      const answers = await Promise.all([first, second, first, second].map((server) => send(server, signed)))
      expect(answers.map(verdict).toSorted()).toEqual(['200 ok', ...Array(3).fill('401 INVALID_NONCE')])
    }
    const token = await tokenFrom(first)
    expect((await createTokenVerifier({ url: second.url, origins })(token)).address).toBe(alice.address)
    await second.post('/v1/sign-in/sign-out', '', bearer(token))
    expect(verdict(await first.get('/v1/sign-in/session', bearer(token)))).toBe('401 INVALID_TOKEN')
  })

  test('a nonce lasts ten minutes, and a session a day or as long as its message if that is shorter', async () => {
    const shared = await database.create()
    const server = await start(shared)
    const inMinutes = (minutes) => new Date(server.now() + minutes * MINUTE).toISOString()
    const status = async (token) => (await server.get('/v1/sign-in/session', bearer(token))).status
    const { nonce } = (await nonceFrom(server)).body
    const short = await tokenFrom(server, { expirationTime: inMinutes(5) })
    const long = await tokenFrom(server, { expirationTime: inMinutes(1_000_000) })

    server.advance(10 * MINUTE)
    expect(verdict(await send(server, await signedBy(alice, { nonce, issuedAt: inMinutes(0) })))).toBe(
      '401 INVALID_NONCE',
    )
    expect([await status(short), await status(long)]).toEqual([401, 200])
    server.advance(24 * 60 * MINUTE)
    expect(await status(long)).toBe(401)
    expect(JSON.stringify(await query(shared.databaseUrl, 'select * from sign_in_sessions'))).not.toContain(
      alice.address,
    )
  })

  test('contract accounts sign in, and the same request succeeds once a failed chain is back', async () => {
    const devnet = await startDevnet({ parts: [] })
    onTestFinished(() => devnet.stop())
    const [chain] = devnet.evm
    const account = (await multisigsOn(chain))('wallet')
    const shared = await database.create()
    const serverOn = (url) =>
      start({
        ...shared,
        signIn: {},
        chains: {
          [chain.caipNetworkId]: { rpcUrls: [url], nativeCurrency: chain.definition.nativeCurrency },
        },
      })
    const [down, up] = [await serverOn(`${devnet.url}/no-chain-here`), await serverOn(chain.url)]

    const signed = await prepare(down, { ...account, sign: account.signUndeployed })
    expect(verdict(await send(down, signed))).toBe('503 CHAIN_UNREACHABLE')
    expect(verdict(await send(up, signed))).toBe('200 ok')
    await account.deploy()
    expect(verdict(await send(up, await prepare(up, account)))).toBe('200 ok')
    expect(verdict(await send(up, await prepare(up, alice)))).toBe('401 WRONG_CHAIN')
    expect(verdict(await send(up, await prepare(up, solanaSigner('alice'))))).toBe('200 ok')
  })

  test('one visitor gets a limited number of nonces a minute', async () => {
    const server = await start({ signIn: { requestsPerMinute: 2 } })
    const statuses = [await nonceFrom(server), await nonceFrom(server), await nonceFrom(server)].map(
      ({ status }) => status,
    )
    expect(statuses).toEqual([200, 200, 429])
  })

  test('without a secret, sign-in is not offered and says why', async () => {
    const server = await start({ secret: undefined })
    expect((await server.get('/v1/capabilities')).body.features).not.toHaveProperty('signIn')
    expect((await nonceFrom(server)).body.reasons[0].description).toContain('`secret`')
  })
})
