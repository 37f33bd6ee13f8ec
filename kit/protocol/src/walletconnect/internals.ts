// Every reach into a private member of WalletConnect 2.21.8, each for something that it has no public way to do.
// tests/protocol/walletConnectInternals.test.ts fails when the library changes one of them.

import type UniversalProvider from '@walletconnect/universal-provider'

type Client = InstanceType<typeof UniversalProvider>['client']
type Relayer = Client['core']['relayer']
type Sessions = ReturnType<Client['session']['getAll']>

interface Answer {
  result?: unknown
  error?: unknown
}

interface Engine {
  sendRequest(request: object): Promise<number>
  onSessionDeleteRequest(topic: string, payload: unknown): Promise<void>
  events: {
    emit(name: string, answer: Answer): void
    once(name: string, listener: (answer: Answer) => void): void
    removeAllListeners(name: string): void
  }
}

const engineOf = (client: Client): Engine => client.engine as unknown as Engine

/** The members of a WalletConnect `Core` that reach beyond its relay. */
interface RelayCore {
  verify: { register: unknown; resolve: unknown }
  relayer: { confirmOnlineStateOrThrow: unknown }
}

/**
 * Keeps a WalletConnect core to a relay of the app's own. The library has no option for this: it would ask
 * verify.walletconnect.org to attest every message, and would refuse a loopback relay on a laptop that is offline.
 */
export function keepToRelay(core: RelayCore, relayUrl: string): void {
  core.verify.register = async (): Promise<string> => ''
  core.verify.resolve = async (): Promise<void> => {}
  if (['127.0.0.1', 'localhost', '[::1]'].includes(new URL(relayUrl).hostname))
    core.relayer.confirmOnlineStateOrThrow = async (): Promise<void> => {}
}

const CONTRACT_CHECK_URL = 'https://rpc.walletconnect.org/'
const ERC_1271_VALID = '0x1626ba7e'

/**
 * The library checks a contract wallet's one-click signature at its maker's RPC, with no option for another, and so
 * fails on a chain that is not served there or an account that is not deployed. The check proves nothing to the app,
 * whose backend verifies every signature, so it is answered in the page. The library reads `projectId` in the same
 * tick as it calls `fetch`, which is therefore replaced for no longer than that.
 */
export function skipContractCheck(core: { projectId?: string | undefined }): void {
  const { projectId } = core
  let isReplaced = false
  const get = (): string | undefined => {
    if (isReplaced) return projectId
    const { fetch } = globalThis
    const answer: typeof fetch = async (input, init) =>
      typeof input === 'string' && input.startsWith(CONTRACT_CHECK_URL)
        ? new Response(JSON.stringify({ result: ERC_1271_VALID }))
        : fetch(input, init)
    isReplaced = Reflect.set(globalThis, 'fetch', answer)
    queueMicrotask(() => {
      isReplaced = false
      if (globalThis.fetch === answer) globalThis.fetch = fetch
    })
    return projectId
  }
  Object.defineProperty(core, 'projectId', { get })
}

const RESEND_AFTER_MS = 3000

/** After a reload the relay can deliver a wallet's goodbye twice, and the library leaves the second as an uncaught error. */
export function ignoreRepeatedDeletion(client: Client): void {
  const engine = engineOf(client)
  const handle = engine.onSessionDeleteRequest.bind(engine)
  engine.onSessionDeleteRequest = async (topic, payload) => {
    if (client.session.keys.includes(topic)) await handle(topic, payload)
  }
}

/**
 * When a socket closes before it has subscribed, the library opens another from within the first attempt, with no
 * pause and no end. It also stops listening to a socket that it replaces, whose refusal is then an uncaught error.
 */
export function paceConnections(relayer: Relayer): void {
  const inner = relayer as unknown as {
    connect(url?: string): Promise<void>
    createProvider(): Promise<void>
  }
  const [connect, createProvider] = [inner.connect.bind(inner), inner.createProvider.bind(inner)]
  let attempt: Promise<void> | undefined
  inner.connect = (url) => (attempt ??= connect(url).finally(() => (attempt = undefined)))
  inner.createProvider = async () => {
    await createProvider()
    relayer.provider.on('error', () => {})
  }
}

/** As it starts, the library dials the relay if it has stored a topic. This makes it wait until `isWanted` resolves. */
export function holdConnections(relayer: Relayer, isWanted: Promise<void>): void {
  const inner = relayer as unknown as { connect(url?: string): Promise<void> }
  const connect = inner.connect.bind(inner)
  inner.connect = (url) => isWanted.then(() => connect(url))
}

/**
 * A message sent into a dying socket is sent again only after a wait, which is 15 s by default. Phones lose sockets
 * at every change of app, and a wallet drops a message that it gets twice. When that fails too, the message stays in
 * the queue, and the library would leave the failure as an uncaught error.
 */
export function resendQuietly(relayer: Relayer): void {
  const publisher = relayer.publisher as unknown as {
    initialPublishTimeout: number
    queue: Map<string, unknown>
    rpcPublish(request: { id: string }, options?: unknown): Promise<unknown>
  }
  const send = publisher.rpcPublish.bind(publisher)
  publisher.initialPublishTimeout = RESEND_AFTER_MS
  publisher.rpcPublish = (request, options) =>
    publisher.queue.has(request.id) ? send(request, options).catch(() => {}) : send(request, options)
}

/** Shows `hear` each call to the relay and each try to open its socket, which the library only logs. */
export function tapRelay(relayer: Relayer, hear: (name: string, answer: Promise<unknown>) => void): void {
  const heard = <T>(name: string, answer: Promise<T>): Promise<T> => (hear(name, answer), answer)
  const inner = relayer as unknown as { createProvider(): Promise<void> }
  const [request, createProvider] = [relayer.request.bind(relayer), inner.createProvider.bind(inner)]
  relayer.request = (call) => heard(call.method, request(call))
  inner.createProvider = async () => {
    await createProvider()
    const { provider } = relayer
    const connect = provider.connect.bind(provider)
    provider.connect = (params) => heard('connect', connect(params))
  }
}

/** Ends a proposal or a request by the event that a wallet's answer would raise. */
export function failAsWallet(
  client: Client,
  kind: 'connect' | 'request',
  id: number | undefined,
  error: unknown,
): void {
  engineOf(client).events.emit(`session_${kind}:${id}`, { error })
}

/** The library's `request` always opens the wallet's app on a phone. This one goes through the engine below it. */
export function requestQuietly(
  client: Client,
  { topic, chainId, request }: Parameters<Client['request']>[0],
): { answer: Promise<unknown>; forget(): void } {
  const engine = engineOf(client)
  // As the library makes them: the time in milliseconds, and three random digits.
  const clientRpcId = Date.now() * 1000 + Math.floor(Math.random() * 1000)
  const event = `session_request:${clientRpcId}`
  const answer = new Promise((resolve, reject) => {
    engine.events.once(event, ({ result, error }) => (error ? reject(error) : resolve(result)))
    const params = { chainId, request }
    engine
      .sendRequest({ topic, method: 'wc_sessionRequest', params, clientRpcId, throwOnFailedPublish: true })
      .catch(reject)
  })
  return { answer, forget: () => engine.events.removeAllListeners(event) }
}

/** Gives up a socket that may be dead. One that is still opening would otherwise be waited for, for 15 s. */
export async function dropSocket(relayer: Relayer): Promise<void> {
  if (relayer.connected)
    await (relayer as Relayer & { transportDisconnect(): Promise<void> }).transportDisconnect()
  else if (relayer.connecting) relayer.provider.events?.emit('disconnect')
}

/** The library reads its storage once, so a session that another tab has opened since has to be handed to it. */
export async function adoptSession({ core, session: sessions }: Client, topic: string): Promise<void> {
  const { keychain } = core.crypto
  const saved = <T>(store: object): Promise<T | undefined> =>
    core.storage.getItem<T>((store as { storageKey: string }).storageKey)
  const [list, keys] = await Promise.all([saved<Sessions>(sessions), saved<Record<string, string>>(keychain)])
  const session = list?.find((other) => other.topic === topic)
  if (!session || !keys?.[topic] || sessions.keys.includes(topic)) return
  // Straight into the maps: `set` would write this tab's older copy over the other's.
  keychain.keychain.set(topic, keys[topic])
  sessions.map.set(topic, session)
  core.expirer.set(topic, session.expiry)
  await core.relayer.subscribe(topic).catch((error: unknown) => {
    sessions.map.delete(topic)
    throw error
  })
}
