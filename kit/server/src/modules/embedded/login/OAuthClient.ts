import { SignJWT } from 'jose'
import * as oauth from 'openid-client'
import * as v from 'valibot'
import { ConfigError } from '../../../config/ConfigError.ts'
import { readP256Key } from '../../../config/readP256Key.ts'
import type { Upstream } from '../../../upstream/Upstream.ts'
import type { EmbeddedConfig } from '../config.ts'
import { OAUTH_PROVIDERS, type OAuthName, type OAuthProvider, type Profile } from './oauthProviders.ts'

type Credentials = NonNullable<EmbeddedConfig['socials'][OAuthName]>

interface Options {
  siteUrl: string
  standIn: string | undefined
  upstream: Upstream
}

export interface OAuthSecrets {
  state: string
  verifier: string
  nonce: string
}

/** Apple's client secret is a short-lived JWT from the operator's key. */
function secretOf(credentials: Credentials): () => Promise<string> {
  if ('clientSecret' in credentials) return async () => credentials.clientSecret
  const { clientId, teamId, keyId, privateKey } = credentials
  const key = readP256Key(privateKey)
  if (!key)
    throw new ConfigError('embedded.socials.apple.privateKey: expected the text of the .p8 file from Apple.')
  return () =>
    new SignJWT({ iss: teamId, sub: clientId, aud: OAUTH_PROVIDERS.apple.issuer })
      .setProtectedHeader({ alg: 'ES256', kid: keyId })
      .setIssuedAt()
      .setExpirationTime('5m')
      .sign(key)
}

/** The authorization code flow with one provider. */
export class OAuthClient {
  readonly #provider: OAuthProvider
  readonly #clientId: string
  readonly #secret: () => Promise<string>
  readonly #headers: Record<string, string>
  /** Each provider has its own, so that one's code is never sent to another. */
  readonly #redirectUri: string

  constructor(
    name: OAuthName,
    credentials: Credentials,
    private readonly options: Options,
  ) {
    this.#provider = OAUTH_PROVIDERS[name]
    this.#clientId = credentials.clientId
    this.#secret = secretOf(credentials)
    const userAgent = this.#provider.userAgent?.(options.siteUrl)
    this.#headers = userAgent ? { 'user-agent': userAgent } : {}
    this.#redirectUri = `${options.siteUrl}/callback/${name}`
  }

  async authorizationUrl({ state, verifier, nonce }: OAuthSecrets, isFresh: boolean): Promise<string> {
    const { parameters, reauthenticate, hasPkce, identity } = this.#provider
    const challenge = await oauth.calculatePKCECodeChallenge(verifier)
    const url = oauth.buildAuthorizationUrl(this.#configure(oauth.None()), {
      ...parameters,
      ...(isFresh && reauthenticate),
      ...(hasPkce && { code_challenge: challenge, code_challenge_method: 'S256' }),
      ...('jwks' in identity && { nonce }),
      redirect_uri: this.#redirectUri,
      state,
    })
    // Apple reads a "+" in the query as a plus sign, not a space.
    return this.#reach(url.href.replaceAll('+', '%20'))
  }

  async profileFor(code: string, { state, verifier, nonce }: OAuthSecrets): Promise<Profile> {
    const { hasPkce, identity, profile, secretIn } = this.#provider
    const secret = await this.#secret()
    // X and Discord document the id and secret as they are, where the library would percent-encode them.
    const basic: oauth.ClientAuth = (_server, _client, _body, headers) =>
      headers.set('authorization', `Basic ${btoa(`${this.#clientId}:${secret}`)}`)
    const config = this.#configure(secretIn === 'header' ? basic : oauth.ClientSecretPost(secret))
    if ('jwks' in identity) oauth.enableNonRepudiationChecks(config)
    const callback = new URL(`${this.#redirectUri}?${new URLSearchParams({ code, state })}`)
    const tokens = await oauth.authorizationCodeGrant(config, callback, {
      expectedState: state,
      ...(hasPkce && { pkceCodeVerifier: verifier }),
      ...('jwks' in identity && { expectedNonce: nonce, idTokenExpected: true }),
    })
    if ('jwks' in identity) return v.parse(profile, tokens.claims())
    const headers = {
      ...this.#headers,
      authorization: `Bearer ${tokens.access_token}`,
      accept: 'application/json',
    }
    return this.options.upstream.json(this.#reach(identity.api), profile, { headers })
  }

  #configure(authentication: oauth.ClientAuth): oauth.Configuration {
    const { issuer, authorize, token, identity, secretIn } = this.#provider
    const { upstream } = this.options
    const server = { issuer, authorization_endpoint: authorize, token_endpoint: token }
    const jwks = 'jwks' in identity && { jwks_uri: identity.jwks }
    const config = new oauth.Configuration({ ...server, ...jwks }, this.#clientId, undefined, authentication)
    config[oauth.customFetch] = (url, { method, headers, body }) =>
      url === token && secretIn === 'query'
        ? upstream.fetch(`${this.#reach(url)}?${(body as URLSearchParams).toString()}`)
        : upstream.fetch(this.#reach(url), {
            method,
            headers: { ...headers, ...this.#headers },
            body: body as URLSearchParams,
          })
    return config
  }

  #reach(url: string): string {
    const { standIn } = this.options
    return standIn ? url.replace('https:/', standIn) : url
  }
}
