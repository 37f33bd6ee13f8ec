import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { cors } from 'hono/cors'
import { ERROR_CODES, RpcError } from '../RpcError.ts'
import type { Handler } from './Site.ts'

/** Each method takes the request's positional params. */
export type RpcMethods = Record<string, (...params: never[]) => unknown>

async function answer(
  methods: RpcMethods,
  call: { id?: unknown; method?: unknown; params?: unknown } | null,
): Promise<object> {
  const envelope = { jsonrpc: '2.0', id: call?.id ?? null }
  try {
    if (typeof call?.method !== 'string') throw new RpcError(-32600, 'Invalid request')
    const method = Object.hasOwn(methods, call.method) ? methods[call.method] : undefined
    if (!method) throw new RpcError(-32601, 'Method not found')
    return { ...envelope, result: await method(...((call.params ?? []) as never[])) }
  } catch (cause) {
    // Anything else was thrown by a decoder that could not read the params.
    const { code, message, data } =
      cause instanceof RpcError
        ? cause
        : new RpcError(ERROR_CODES.invalidParams, `Invalid params: ${(cause as Error).message}`)
    return { ...envelope, error: { code, message, data } }
  }
}

/** JSON-RPC 2.0 over POST, single or batched, open to any page. */
export function jsonRpcHandler(methods: RpcMethods, maxSize: number): Handler {
  return new Hono().use(cors(), bodyLimit({ maxSize })).post('*', async (context) => {
    const body = await context.req.json().catch(() => undefined)
    if (body === undefined)
      return context.json({ jsonrpc: '2.0', id: null, error: { code: -32700, message: 'Parse error' } })
    return context.json(
      await (Array.isArray(body)
        ? Promise.all(body.map((call) => answer(methods, call)))
        : answer(methods, body)),
    )
  }).fetch
}
