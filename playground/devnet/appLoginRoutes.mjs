import { generateKeyPairSync, sign } from 'node:crypto'
import { Hono } from 'hono'

export const APP_LOGIN = { issuer: 'https://playground.test', audience: 'playground-wallet' }
const TOKEN_SECONDS = 600

const encode = (part) => Buffer.from(JSON.stringify(part)).toString('base64url')

/** An app's own login, with one user. */
export function appLoginRoutes() {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' })
  return new Hono()
    .get('/keys', (c) => c.json({ keys: [publicKey.export({ format: 'jwk' })] }))
    .get('/token', (c) => {
      const exp = Math.floor(Date.now() / 1000) + TOKEN_SECONDS
      const claims = { iss: APP_LOGIN.issuer, aud: APP_LOGIN.audience, sub: 'playground-user', exp }
      const signed = `${encode({ alg: 'ES256' })}.${encode(claims)}`
      const signature = sign('sha256', Buffer.from(signed), { key: privateKey, dsaEncoding: 'ieee-p1363' })
      return c.json(`${signed}.${signature.toString('base64url')}`)
    })
}
