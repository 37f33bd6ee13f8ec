import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type NetConnectOpts, type Socket } from 'node:net'
import { onTestFinished } from 'vitest'

/** A loopback port that leads to a server of the test's, and cuts the line when `cutsAt` says so of what a client sends. */
export async function gateTo(target: NetConnectOpts) {
  const sockets = new Set<Socket>()
  const gate = { port: 0, cutsAt: (_sent: string) => false }
  const server = createServer({ noDelay: true }, (client) => {
    const far = connect({ ...target, noDelay: true })
    const cut = () => [client, far].forEach((socket) => socket.destroy())
    for (const socket of [client, far]) sockets.add(socket.on('error', cut).on('close', cut))
    client.on('data', (sent) => (gate.cutsAt(sent.toString()) ? cut() : far.write(sent)))
    far.pipe(client)
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  gate.port = (server.address() as AddressInfo).port
  onTestFinished(() => {
    server.close()
    for (const socket of sockets) socket.destroy()
  })
  return gate
}

/** A gate before a database of the shared PostgreSQL, and the URL that leads through it. */
export async function gateToDatabase(databaseUrl: string) {
  const { pathname, searchParams } = new URL(databaseUrl)
  const gate = await gateTo({ path: `${searchParams.get('host')}/.s.PGSQL.5432` })
  return Object.assign(gate, { databaseUrl: `postgres://postgres@127.0.0.1:${gate.port}${pathname}` })
}

/** Whether a request sent this to the database. The server's notes of its keys come by the clock instead. */
export const isStatement = (sent: string) =>
  /\b(select|insert|update|delete) (?!into "embedded_servers)/.test(sent)
