import * as v from 'valibot'
import { type CaipNetworkId, isCaipNetworkId } from '../networks/caip.ts'
import { SOCIALS } from '../settings/settings.ts'
import { isHttpUrl } from '../text/url.ts'

/** The version of these messages. A frame refuses a host that speaks another. */
export const FRAME_VERSION = '1'

/** The signer's only two window messages: it says that it is ready, and the host hands it a port. */
export const FRAME_READY = '@wm-frame/READY'
export const FRAME_PORT = '@wm-app/PORT'

/** A visible frame tells its host how tall it would like to be. */
export const FRAME_LAYOUT = '@wm-frame/LAYOUT'

/** Escape was pressed in a visible frame, whose keys the host's dialog does not hear. */
export const FRAME_ESCAPE = '@wm-frame/ESCAPE'

export type Social = (typeof SOCIALS)[number]

export const SOCIAL_NAMES: Record<Social, string> = {
  google: 'Google',
  x: 'X',
  discord: 'Discord',
  farcaster: 'Farcaster',
  github: 'GitHub',
  apple: 'Apple',
  facebook: 'Facebook',
}

/** The `features` of `window.open` for each of the wallet's popups. */
export const POPUP_FEATURES = 'popup,width=440,height=680'

const text = v.pipe(v.string(), v.maxLength(2000))
const caipNetworkId = v.custom<CaipNetworkId>(isCaipNetworkId)
const nothing = v.object({})
const accountType = v.picklist(['eoa', 'smartAccount'])

export type EmbeddedAccountType = v.InferOutput<typeof accountType>

const user = v.object({
  /** `jwt` is the app's own login. */
  login: v.picklist(['email', 'jwt', ...SOCIALS]),
  email: v.nullable(text),
  userName: v.nullable(text),
  caipNetworkId,
  address: text,
  accounts: v.array(v.object({ address: text, type: accountType })),
  preferredAccountType: accountType,
  smartAccountDeployed: v.boolean(),
  /** The types that the user can choose from on this network. Those of one address share an entry of `accounts`. */
  accountTypes: v.optional(v.array(accountType), []),
  /** On a network with a bundler, whichever account is preferred. */
  smartAccountAddress: v.optional(text),
  /** The networks on which each address of `accounts` can spend. */
  networksOf: v.optional(v.record(text, v.array(caipNetworkId))),
  /** `offered` means that the operator holds the keys, and the user may take them over. */
  custody: v.optional(v.picklist(['user', 'operator', 'offered']), 'operator'),
})

export type EmbeddedUser = v.InferOutput<typeof user>

const walletChange = v.object({ before: text, now: text })

/** The addresses of a login that opens another wallet than it did before in this browser. */
export type WalletChange = v.InferOutput<typeof walletChange>

const mailedStep = v.object({ email: text, check: v.optional(text) })

/** An email login that waits for its link, which shows the letters `check`, or else for its code. */
export type MailedStep = v.InferOutput<typeof mailedStep>

const loginStop = v.picklist(['formerLogin', 'secure', 'unlock', 'offerSecuring'])

/** What a person has to decide or do after a login, before its wallet is shown. */
export type LoginStop = v.InferOutput<typeof loginStop>

/** What a window of the wallet's own is opened for. */
export type ManageTask = 'export' | 'changeEmail' | 'logins' | 'security'

export const MAX_TOKEN_LENGTH = 8000

const theme = v.object({
  mode: v.picklist(['dark', 'light']),
  variables: v.record(text, v.optional(text)),
  locale: text,
})

export type FrameTheme = v.InferOutput<typeof theme>

/** What the wallet's server offers to one project. */
export const embeddedOfferSchema = v.object({
  url: v.pipe(v.string(), v.check<string>(isHttpUrl)),
  email: v.boolean(),
  socials: v.array(v.string()),
  networks: v.array(caipNetworkId),
})

export type EmbeddedOffer = v.InferOutput<typeof embeddedOfferSchema>

/** Every call from the host, as the schemas of its payload and of its answer. No answer has room for a key. */
export const FRAME_CALLS = {
  CONNECT_EMAIL: [
    v.object({ email: text }),
    v.object({ action: v.picklist(['VERIFY_DEVICE', 'VERIFY_OTP', 'CONNECT']), check: v.optional(text) }),
  ],
  CONNECT_DEVICE: [nothing, nothing],
  CONNECT_OTP: [nothing, nothing],
  CONNECT_SOCIAL: [v.object({ provider: v.picklist(SOCIALS) }), nothing],
  GET_FARCASTER_URI: [nothing, v.object({ url: text })],
  CONNECT_FARCASTER: [nothing, nothing],
  CONNECT_TOKEN: [v.object({ token: v.pipe(v.string(), v.maxLength(MAX_TOKEN_LENGTH)) }), nothing],
  IS_CONNECTED: [
    nothing,
    v.object({
      isConnected: v.boolean(),
      /** Differs whenever `GET_USER` would show another login or other accounts. */
      revision: v.optional(text),
      change: v.optional(walletChange),
      stop: v.optional(loginStop),
      mailed: v.optional(mailedStep),
    }),
  ],
  OPEN_WALLET: [nothing, nothing],
  ACCEPT_WALLET_CHANGE: [nothing, nothing],
  GET_USER: [v.object({ caipNetworkId: v.optional(caipNetworkId) }), user],
  SWITCH_NETWORK: [v.object({ caipNetworkId }), user],
  SIGN_OUT: [v.object({ everywhere: v.optional(v.boolean()) }), nothing],
  RPC_REQUEST: [v.object({ caipNetworkId, method: text, params: v.optional(v.unknown()) }), v.unknown()],
  /** In base units. There is none where the fee is that of a plain transaction. */
  ESTIMATE_FEE: [
    v.object({ caipNetworkId, from: text, calls: v.optional(v.unknown()) }),
    v.object({ fee: v.optional(v.pipe(v.string(), v.regex(/^\d{1,78}$/))) }),
  ],
  UPDATE_EMAIL: [nothing, nothing],
  EXPORT_KEY: [nothing, nothing],
  MANAGE_LOGINS: [nothing, nothing],
  MANAGE_SECURITY: [nothing, nothing],
  SYNC_THEME: [theme, nothing],
  SYNC_DAPP_DATA: [v.object({ defaultAccountType: accountType, smartSessions: v.boolean() }), nothing],
  SET_PREFERRED_ACCOUNT: [v.object({ type: accountType }), nothing],
  /** Only a page of version 0.1.0 sends this. */
  RELOAD: [nothing, nothing],
  ABORT: [v.object({ id: text }), nothing],
} as const

export type FrameCall = keyof typeof FRAME_CALLS
export type FramePayload<Call extends FrameCall> = v.InferOutput<(typeof FRAME_CALLS)[Call][0]>
export type FrameAnswer<Call extends FrameCall> = v.InferOutput<(typeof FRAME_CALLS)[Call][1]>

/**
 * What travels over the port. The host sends `@wm-app/CALL`, and the frame answers under the same id with
 * `@wm-frame/CALL_SUCCESS` or `@wm-frame/CALL_ERROR`. Before that it may send `@wm-frame/CALL_WAITING`: a person
 * has to act, at the prompt whose id is the payload if there is one.
 */
export const portMessageSchema = v.object({ type: text, id: text, payload: v.optional(v.unknown()) })
