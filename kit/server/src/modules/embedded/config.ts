import { isHttpUrl } from '@wallet-modal/protocol/text/url'
import * as v from 'valibot'
import { baseUrl, label, listOf, networkId, port, section, textThat, whole } from '../../config/fields.ts'
import { SMART_ACCOUNT_LIMITS, smartAccountsSchema } from './smartAccountsConfig.ts'

export const isLoopback = (url: string): boolean =>
  /^(127(\.\d+){3}|\[::1\]|(.+\.)?localhost)$/.test(new URL(url).hostname)

const secret = v.pipe(v.string(), v.trim(), v.minLength(1))

const operatorKeys = listOf(
  textThat((key) => /^[\da-f]{64}$/i.test(key), '64 hex digits, as "openssl rand -hex 32" prints'),
)

const origin = v.pipe(
  baseUrl,
  v.check(
    (url) => new URL(url).pathname === '/',
    'an origin with no path, such as "https://wallet.example.com"',
  ),
  v.check((url) => url.startsWith('https:') || isLoopback(url), 'an https:// origin'),
  v.transform((url) => new URL(url).origin),
)

const client = v.optional(v.strictObject({ clientId: label, clientSecret: secret }))

const socials = v.strictObject({
  google: client,
  github: client,
  facebook: client,
  x: client,
  discord: client,
  apple: v.optional(v.strictObject({ clientId: label, teamId: label, keyId: label, privateKey: secret })),
  farcaster: v.optional(
    v.strictObject({
      relayUrl: v.optional(baseUrl, 'https://relay.farcaster.xyz'),
      /** The chain that holds Farcaster's registries. */
      chain: v.optional(networkId, 'eip155:10'),
    }),
  ),
})

/** With no `embedded` section the server offers no embedded wallet. */
export const embeddedSchema = v.optional(
  v.strictObject({
    port: v.optional(port, 8788),
    host: v.optional(label),
    publicUrl: v.optional(origin),
    /** The first one seals; the others only open what they sealed before. */
    operatorKeys: v.optional(operatorKeys, []),
    /** Who holds the keys of new wallets. */
    custody: v.optional(v.picklist(['user', 'operator']), 'user'),
    minWallets: v.optional(whole(0, 1e9), 0),
    email: v.optional(
      v.strictObject({
        smtpUrl: textThat(
          (url) => /^smtps?:\/\//.test(url) && URL.canParse(url),
          'an smtp:// or smtps:// URL',
        ),
        from: label,
      }),
    ),
    socials: v.optional(socials, {}),
    /** The tokens with which an app logs its own users in. */
    jwt: v.optional(
      v.strictObject({
        issuer: label,
        audience: label,
        jwksUrl: textThat(
          (url) => isHttpUrl(url) && (url.startsWith('https:') || isLoopback(url)),
          'an https:// URL',
        ),
      }),
    ),
    /** Sends every call for an OAuth provider to `<url>/<its host>/<path>` instead. */
    oauthStandIn: v.optional(v.pipe(baseUrl, v.check(isLoopback, 'a URL on this machine'))),
    smartAccounts: smartAccountsSchema,
    /** The paths of settings that may change although users then get other addresses. */
    allowAddressChanges: v.optional(v.array(label), []),
    limits: section({
      mailsPerDay: v.optional(whole(1, 1e9), 10_000),
      /** A fiftieth of `mailsPerDay` unless it is given. */
      mailsPerVisitorPerDay: v.optional(whole(1, 1e9)),
      loginsPerVisitorPerHour: v.optional(whole(1, 1e9), 30),
      nodeCallsPerMinute: v.optional(whole(1, 1e9), 600),
      ...SMART_ACCOUNT_LIMITS,
    }),
  }),
)

export type EmbeddedConfig = NonNullable<v.InferOutput<typeof embeddedSchema>>

export const EMBEDDED_ENV = {
  WALLET_MODAL_OPERATOR_KEYS: 'operatorKeys',
  WALLET_MODAL_EMBEDDED_URL: 'publicUrl',
  WALLET_MODAL_EMBEDDED_PORT: 'port',
  WALLET_MODAL_CUSTODY: 'custody',
  WALLET_MODAL_MIN_WALLETS: 'minWallets',
  WALLET_MODAL_SMTP_URL: 'email.smtpUrl',
  WALLET_MODAL_SMTP_FROM: 'email.from',
}
