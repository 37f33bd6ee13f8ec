import { once } from 'node:events'
import { type AddressInfo, createServer } from 'node:net'

/** For a program that has to be given a loopback port, since it would not say which one it took. */
export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const { port } = probe.address() as AddressInfo
  await once(probe.close(), 'close')
  return port
}
