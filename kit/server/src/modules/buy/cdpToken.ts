import { createPrivateKey, type KeyObject, randomBytes } from 'node:crypto'
import { SignJWT } from 'jose'
import { ConfigError } from '../../config/ConfigError.ts'
import { readP256Key } from '../../config/readP256Key.ts'

const TOKEN_LIFETIME_S = 120
const ED25519_BYTES = 32

/** Its seed and its public key, in base64. */
function readEd25519Key(secret: string): KeyObject | undefined {
  const bytes = Buffer.from(secret, 'base64')
  if (bytes.length !== 2 * ED25519_BYTES) return undefined
  const d = bytes.toString('base64url', 0, ED25519_BYTES)
  const x = bytes.toString('base64url', ED25519_BYTES)
  return createPrivateKey({ format: 'jwk', key: { kty: 'OKP', crv: 'Ed25519', d, x } })
}

export function readCdpSecret(secret: string): KeyObject {
  const key = readP256Key(secret) ?? readEd25519Key(secret)
  if (key) return key
  throw new ConfigError('onramp.coinbase.keySecret: expected an Ed25519 key in base64 or a P-256 key in PEM.')
}

/** The bearer token for one call. It names the method, host and path, and not the query. */
export function cdpToken(
  { id, key }: { id: string; key: KeyObject },
  { method, url }: { method: string; url: URL },
  nowMs: number,
): Promise<string> {
  const alg = key.asymmetricKeyType === 'ed25519' ? 'EdDSA' : 'ES256'
  const now = Math.floor(nowMs / 1000)
  return new SignJWT({
    sub: id,
    iss: 'cdp',
    aud: ['cdp_service'],
    uris: [`${method} ${url.host}${url.pathname}`],
  })
    .setProtectedHeader({ alg, kid: id, typ: 'JWT', nonce: randomBytes(16).toString('hex') })
    .setIssuedAt(now)
    .setNotBefore(now)
    .setExpirationTime(now + TOKEN_LIFETIME_S)
    .sign(key)
}
