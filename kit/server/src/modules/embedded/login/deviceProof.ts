import { createHash } from 'node:crypto'
import { OWNER_HEADER, PROOF_TYPE } from '@wallet-modal/protocol/embedded/frameConfig'
import { ownerDigest } from '@wallet-modal/protocol/embedded/ownerProof'
import type { Context } from 'hono'
import { calculateJwkThumbprint, EmbeddedJWK, type JWK, type JWTPayload, jwtVerify } from 'jose'
import { LRUCache } from 'lru-cache'
import type { Address, Hex } from 'viem'
import type { Project } from '../../../http/Projects.ts'
import { recoverQuickly } from '../../../verify/recoverQuickly.ts'
import { refusal } from '../refusal.ts'

/** How far a proof's time may be from the server's. */
export const PROOF_SKEW_MS = 120_000
const MAX_KNOWN_DEVICES = 2000

/** Who calls: a device key, in one project. */
export interface Caller {
  project: Project
  device: string
  ip: string
  proofId: string
  /** The address of the wallet's key that has signed this call too, if one has. */
  owner: Address | undefined
}

export const sha256 = (text: string): string => createHash('sha256').update(text).digest('base64url')

/** Importing a key costs more than checking a signature with it, and a device sends the same one with every call. */
const knownDevices = new LRUCache<string, { key: CryptoKey; device: string }>({ max: MAX_KNOWN_DEVICES })

async function verify(token: string): Promise<{ payload: JWTPayload; device: string } | undefined> {
  const [header = ''] = token.split('.', 1)
  const known = knownDevices.get(header)
  try {
    const { payload, protectedHeader, key } = await jwtVerify(
      token,
      (named) => known?.key ?? EmbeddedJWK(named),
      {
        typ: PROOF_TYPE,
        algorithms: ['ES256'],
      },
    )
    const device = known?.device ?? (await calculateJwkThumbprint(protectedHeader.jwk as JWK))
    knownDevices.set(header, { key: key as CryptoKey, device })
    return { payload, device }
  } catch {
    return undefined
  }
}

/** The device that asks for an invitation. Only a window's key signs that, so no signer is put into another's wallet. */
export async function readConsent(token: string): Promise<string> {
  const consent = await verify(token)
  if (consent?.payload.wantsInvitation !== true)
    throw refusal(401, 'UNAUTHORIZED', 'That device has not asked to be invited')
  return consent.device
}

/**
 * There are no cookies and no bearer tokens. Each call carries a JWT from the device's non-extractable key that
 * covers its URL and body, so nothing copied out of a browser or a log logs anyone in.
 */
export async function readProof(
  c: Context,
  siteUrl: string,
  now: number,
): Promise<Pick<Caller, 'device' | 'proofId' | 'owner'>> {
  const token = /^Device (\S{1,2000})$/.exec(c.req.header('authorization') ?? '')?.[1] ?? ''
  const proof = await verify(token)
  const { pathname, search } = new URL(c.req.url)
  const { url, body, iat = 0, jti } = proof?.payload ?? {}
  if (!proof || !jti || url !== siteUrl + pathname + search || body !== sha256(await c.req.text())) {
    throw refusal(401, 'UNAUTHORIZED', 'The call is not signed by a device key')
  }
  if (Math.abs(iat * 1000 - now) > PROOF_SKEW_MS) {
    const problem = iat * 1000 > now ? 'is not yet valid' : 'has expired'
    throw refusal(401, 'SESSION_EXPIRED', `JWT validation error: JWT Token ${problem}`)
  }
  const signature = c.req.header(OWNER_HEADER) as Hex | undefined
  return {
    device: proof.device,
    proofId: jti,
    owner:
      signature && (await recoverQuickly({ hash: ownerDigest(token), signature }).catch(() => undefined)),
  }
}

/** A login is not enough to change what opens a wallet, or whoever has the mailbox could lock its owner out. */
export function requireOwner({ owner }: Caller, { evmAddress }: { evmAddress: Address }): void {
  if (owner !== evmAddress) throw refusal(403, 'UNAUTHORIZED', 'The call is not signed by the wallet’s key')
}
