import { createRequire } from 'node:module'
import { Hono } from 'hono'

async function deploy(chain) {
  const { safeArtifacts, SharedSafe } = await import('./SharedSafe.mjs')
  const require = createRequire(import.meta.url)
  const artifacts = safeArtifacts((file) => require(`@safe-global/safe-smart-account/${file}`))
  return SharedSafe.deploy(chain, artifacts)
}

/** Stands in for Safe's transaction service. The one Safe is deployed when it is first asked for. */
export function safeRoutes(chain) {
  let deploying
  const safe = () => (deploying ??= deploy(chain))
  return new Hono()
    .get('/waiting', async (c) => c.json((await safe()).waiting.map(({ nonce }) => nonce)))
    .post('/answer', async (c) => {
      const { method, params } = await c.req.json()
      return c.json(await (await safe()).answer(method, params))
    })
    .post('/execute', async (c) => c.json(await (await safe()).execute()))
    .post('/cancel', async (c) => c.json((await (await safe()).cancel()) ?? null))
}
