import { createPrivateKey, type KeyObject } from 'node:crypto'

/** A private key in PEM. An environment variable often holds its line breaks as `\n`. */
export function readP256Key(pem: string): KeyObject | undefined {
  try {
    const key = createPrivateKey(pem.replaceAll('\\n', '\n'))
    return key.asymmetricKeyDetails?.namedCurve === 'prime256v1' ? key : undefined
  } catch {
    // The library's message could quote the secret.
    return undefined
  }
}
