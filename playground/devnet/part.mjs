import { Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { cors } from 'hono/cors'
import { APP_LOGIN, appLoginRoutes } from './appLoginRoutes.mjs'
import { safeRoutes } from './safeRoutes.mjs'
import { shopRoutes } from './shopRoutes.mjs'

const PREFIX = '/playground'
const MAX_BODY_BYTES = 1_000_000

const faultyNodeRoutes = () =>
  new Hono()
    .post('/hanging', () => new Promise(() => {}))
    .post('/down', (c) => c.text('The devnet’s nodes are switched off.', 503))

/** The devnet's options, with a part for what the scenarios need. `custody` goes to the embedded wallet's server. */
export function devnetOptions({ custody = 'user' } = {}) {
  const start = (context) => {
    const routes = new Hono()
      .basePath(PREFIX)
      .use(cors(), bodyLimit({ maxSize: MAX_BODY_BYTES }))
      .route('/faulty-node', faultyNodeRoutes())
      .route('/app-login', appLoginRoutes())
      .route('/shop', shopRoutes(context))
      .route('/safe', safeRoutes(context.evm[0]))
      .onError((error, c) => c.text(error.shortMessage ?? error.message, 400))
    const url = context.front.mount(PREFIX, routes.fetch, { staysUp: true })
    const jwt = { ...APP_LOGIN, jwksUrl: `${url}/app-login/keys` }
    return { serverConfig: { embedded: { jwt, custody } } }
  }
  return { extraParts: ['ton'], ownParts: [{ id: 'playground', needs: ['embedded', 'tokens'], start }] }
}
