// The other end of the `Communicator` and `Signer` of Base Account's SDK: ECDH on P-256, and then AES-GCM.
import { hex } from '@scure/base'

const CURVE = { name: 'ECDH', namedCurve: 'P-256' }

export interface BaseRequest {
  action: { method: string; params?: unknown }
  /** Absent in the handshake. */
  chainId?: number
}

export interface BaseReply {
  result: { value: unknown } | { error: { code: number; message: string } }
  /** The RPC URL of each chain, by its id. */
  data?: { chains: Record<string, string> }
}

interface Message {
  id: string
  /** The SDK's public key. */
  sender: string
  content: { handshake?: BaseRequest['action']; encrypted?: { iv: BufferSource; cipherText: BufferSource } }
}

interface Session {
  secret: string
  publicKey: string
}

const toHex = (bytes: ArrayBuffer): string => hex.encode(new Uint8Array(bytes))
const fromHex = (text: string): BufferSource => Uint8Array.from(hex.decode(text))

async function shakeHands(sender: string): Promise<Session> {
  const own = await crypto.subtle.generateKey(CURVE, true, ['deriveBits'])
  const peer = await crypto.subtle.importKey('spki', fromHex(sender), CURVE, false, [])
  const secret = await crypto.subtle.deriveBits({ name: 'ECDH', public: peer }, own.privateKey, 256)
  return { secret: toHex(secret), publicKey: toHex(await crypto.subtle.exportKey('spki', own.publicKey)) }
}

/** Makes this popup answer the SDK in its opener. `onIntroduction` hears what the SDK says of the app. */
export function answerBaseSdk(
  ask: (request: BaseRequest) => Promise<BaseReply>,
  onIntroduction: (said: unknown) => void = () => {},
): void {
  const app = new URLSearchParams(location.search).get('origin') ?? ''
  const opener = window.opener as Window

  async function answer({ id, sender, content: { handshake, encrypted } }: Message): Promise<void> {
    // Each request gets a new popup, so the session is kept in storage.
    const storageKey = `base-account-stand-in:${app}`
    if (handshake) localStorage.setItem(storageKey, JSON.stringify(await shakeHands(sender)))
    const { secret, publicKey } = JSON.parse(localStorage.getItem(storageKey) ?? '') as Session
    const key = await crypto.subtle.importKey('raw', fromHex(secret), 'AES-GCM', false, [
      'encrypt',
      'decrypt',
    ])
    const opened =
      encrypted &&
      (await crypto.subtle.decrypt({ name: 'AES-GCM', iv: encrypted.iv }, key, encrypted.cipherText))
    const reply = await ask(opened ? JSON.parse(new TextDecoder().decode(opened)) : { action: handshake })
    const iv = crypto.getRandomValues(new Uint8Array(12))
    const plain = new TextEncoder().encode(JSON.stringify(reply))
    const cipherText = await crypto.subtle.encrypt({ name: 'AES-GCM', iv }, key, plain)
    opener.postMessage({ requestId: id, sender: publicKey, content: { encrypted: { iv, cipherText } } }, app)
    if (encrypted) window.close()
  }

  window.addEventListener('message', ({ origin, source, data }) => {
    if (origin === app && source === opener) void (data.content ? answer(data) : onIntroduction(data.data))
  })
  window.addEventListener('pagehide', () => opener.postMessage({ event: 'PopupUnload' }, app))
  opener.postMessage({ id: crypto.randomUUID(), event: 'PopupLoaded' }, app)
}
