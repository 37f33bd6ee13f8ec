import { generateNonce, SiweMessage } from 'siwe'
import { createNonce, verifySignIn } from 'wallet-modal-server/verify'
import { press } from './account.ts'
import { expect } from './test.ts'

export const stateOf = (app, namespace?) =>
  app.page.evaluate((within) => {
    const { status, session, error } = window.modal.getSignIn(within)
    return { status, ...session, code: error?.code }
  }, namespace)

export async function expectAsked(app) {
  await expect(app.dialog.getByRole('button', { name: 'Sign', exact: true })).toBeVisible()
  expect((await stateOf(app)).status).toBe('signed-out')
}

export async function expectSignedIn(app, address) {
  await expect.poll(() => stateOf(app)).toMatchObject({ status: 'signed-in', address })
  await expect(app.dialog).toBeHidden()
  return stateOf(app)
}

/** Clicks Sign and approves in the wallet. */
export async function sign(app, wallet) {
  await press(app, 'Sign')
  await wallet.approve()
  return expectSignedIn(app, (await app.account()).address)
}

export const signatureRequests = async (wallet) =>
  (await wallet.log()).filter(({ type, method }) => type === 'request' && /sign|authenticate/i.test(method))

/** The last part of the path of each request to the sign-in server, from every tab. */
export function watchServer(context) {
  const calls: string[] = []
  context.on('request', (request) =>
    calls.push(...(/\/v1\/sign-in\/([\w-]+)/.exec(request.url())?.slice(1) ?? [])),
  )
  return calls
}

/** Gives every tab `backend(method, ...args)`, and lists the calls. */
async function expose(context, methods) {
  const calls: string[] = []
  await context.exposeFunction('backend', (name, ...args) => (calls.push(name), methods[name](...args)))
  return calls
}

/** An app's own backend with one session for the browser, as in a cookie, built on the independent siwe package. */
export async function useSiweBackend(app, options = {}) {
  const backend = {
    nonce: '',
    session: null as any,
    message: undefined as any,
    refuses: false,
    calls: [] as string[],
  }
  const context = app.page.context()
  backend.calls = await expose(context, {
    getNonce: () => (backend.nonce = generateNonce()),
    async verifyMessage({ message, signature }) {
      const expected = { signature, nonce: backend.nonce, domain: new URL(app.url).host }
      const { success, data } = await new SiweMessage(message).verify(expected, { suppressExceptions: true })
      if (!success || backend.refuses) return false
      Object.assign(backend, {
        message: data,
        session: { address: data.address.toLowerCase(), chainId: data.chainId },
      })
      return true
    },
    getSession: () => backend.session,
    signOut: () => !(backend.session = null),
    onSignIn: () => {},
    onSignOut: () => {},
  })
  await context.addInitScript((extra) => {
    const names = ['getNonce', 'verifyMessage', 'getSession', 'signOut', 'onSignIn', 'onSignOut']
    window.appCode = ({ createSIWEConfig, formatMessage }) => ({
      siweConfig: createSIWEConfig({
        ...Object.fromEntries(names.map((name) => [name, (...args) => window['backend'](name, ...args)])),
        getMessageParams: async () => ({
          domain: location.host,
          uri: location.origin,
          statement: 'Welcome.',
          expiry: 3600,
        }),
        createMessage: ({ address, ...args }) => formatMessage(args, address),
        ...extra,
      }),
    })
  }, options)
  return backend
}

/** An app's own backend with a session for each account, built on our verifier. */
export async function useSiwxBackend(app, networks) {
  const nonces = new Set<string>()
  const sessions = new Map()
  const context = app.page.context()
  await expose(context, {
    nonce: () => [...nonces.add(createNonce())].at(-1),
    async addSession(session) {
      const options = { origins: [app.url], networks, consumeNonce: (nonce) => nonces.delete(nonce) }
      const { caipNetworkId, address } = await verifySignIn(session, options)
      sessions.set(`${caipNetworkId}:${address}`, session)
    },
    getSessions: (chainId, address) => [sessions.get(`${chainId}:${address}`)].filter(Boolean),
    revokeSession: (chainId, address) => sessions.delete(`${chainId}:${address}`),
  })
  await context.addInitScript(() => {
    const call =
      (name) =>
      (...args) =>
        window['backend'](name, ...JSON.parse(JSON.stringify(args)))
    window.appCode = ({ createSIWXMessage }) => ({
      siwx: {
        createMessage: async (input) => createSIWXMessage({ ...input, nonce: await call('nonce')() }),
        ...Object.fromEntries(
          ['addSession', 'getSessions', 'revokeSession'].map((name) => [name, call(name)]),
        ),
      },
    })
  })
  return sessions
}

/** Announces a wallet whose account is a contract, and whose signatures come from `sign`. */
export async function addContractWallet(page, { address, caipNetworkId, sign: signText }) {
  await page.exposeFunction('signAsContract', (hex) => signText(Buffer.from(hex.slice(2), 'hex').toString()))
  await page.addInitScript(
    ([account, chainId]) => {
      const answers = { eth_requestAccounts: [account], eth_accounts: [account], eth_chainId: chainId }
      const request = async ({ method, params }) =>
        method === 'personal_sign' ? window['signAsContract'](params[0]) : answers[method]
      const info = { uuid: crypto.randomUUID(), name: 'Multisig', rdns: 'example.multisig', icon: '' }
      const detail = { info, provider: { request, on() {}, removeListener() {} } }
      addEventListener('eip6963:requestProvider', () =>
        dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail })),
      )
    },
    [address, `0x${Number(caipNetworkId.split(':')[1]).toString(16)}`],
  )
}
