import { createServer, type IncomingMessage, type ServerResponse } from 'node:http'
import type { AddressInfo } from 'node:net'

export interface Seen {
  url: URL
  body: any
  headers: IncomingMessage['headers']
}

type Answer = (request: Seen, response: ServerResponse) => unknown

/** A loopback service that records requests. What `answer` returns is sent as JSON, unless it replied itself. */
export async function standIn(answer: Answer) {
  const requests: Seen[] = []
  const server = createServer(async (request, response) => {
    let text = ''
    for await (const chunk of request) text += chunk
    const seen = {
      url: new URL(request.url!, self.url),
      body: text && JSON.parse(text),
      headers: request.headers,
    }
    requests.push(seen)
    try {
      const result = await (self.override ?? answer)(seen, response)
      if (!response.headersSent)
        response.setHeader('content-type', 'application/json').end(JSON.stringify(result))
    } catch (error) {
      // An answer that is still being fetched when its test ends fails with the chain behind it.
      if (server.listening) throw error
    }
  })
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve))
  const self = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    /** Answers in place of the usual function while it is set. */
    override: undefined as Answer | undefined,
    reset() {
      requests.length = 0
      self.override = undefined
    },
    close() {
      server.closeAllConnections()
      return new Promise((resolve) => server.close(resolve))
    },
  }
  return self
}

export type StandIn = Awaited<ReturnType<typeof standIn>>

/** Answers a JSON-RPC body in its own form: a batch with an array, and a lone call with an object. */
export const eachCall = (body: any, answer: (call: any) => unknown) =>
  Array.isArray(body) ? body.map(answer) : answer(body)

/** Posts a JSON-RPC body to a real node, and gives its whole reply. */
export async function askNode(url: string, body: unknown): Promise<any> {
  const headers = { 'content-type': 'application/json' }
  return (await fetch(url, { method: 'POST', headers, body: JSON.stringify(body) })).json()
}

export const ETHER = { name: 'Ether', symbol: 'ETH', decimals: 18 }

export const reasonOf = ({ status, body }: { status: number; body: any }) => [status, body.reasons?.[0].field]

/** Follows `next` to the end. */
export async function allPages(
  server: { get(path: string): Promise<{ status: number; body: any }> },
  path: string,
) {
  const pages: any[][] = []
  for (let cursor = ''; cursor !== null;) {
    const { status, body } = await server.get(`${path}&cursor=${cursor}`)
    if (status !== 200 || pages.length > 100) throw new Error(`page ${pages.length}: ${JSON.stringify(body)}`)
    pages.push(body.data)
    cursor = body.next
  }
  return pages
}
