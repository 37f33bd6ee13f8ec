// Installs and builds what is out of date, then serves the playground with the devnet.
// `npm start [-- --port N] [--custody operator]`
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { withCreateCommand } from '../playground/createCommand.mjs'
import { inRoot, playgroundBuilds } from './lib/paths.mjs'
import { fail, install, node } from './lib/run.mjs'

const { port = process.env.PORT ?? '5173', custody = 'user' } = parseArgs({
  options: { port: { type: 'string' }, custody: { type: 'string' } },
}).values
if (!['user', 'operator'].includes(custody))
  fail(`--custody: expected user or operator, but got "${custody}".`)
if (!/^\d{1,5}$/.test(port) || port > 65535)
  fail(`--port: expected a number from 0 to 65535, but got "${port}".`)

await install()
if (!node('scripts/build.mjs', playgroundBuilds)) fail('The build failed.')

const [{ preview }, { startDevnet }, { devnetOptions }] = await Promise.all([
  import('vite'),
  import('wallet-modal-devnet'),
  import('../playground/devnet/part.mjs'),
])
const devnet = await startDevnet(devnetOptions({ custody }))
const page = withCreateCommand(readFileSync(inRoot('playground/dist/index.html'), 'utf8')).replace(
  '<head>',
  `<head><script src="${devnet.url}/devnet.js"></script>`,
)
const servePage = (request, response, next) =>
  request.url.split('?')[0] === '/' ? response.setHeader('content-type', 'text/html').end(page) : next()

const server = await preview({
  configFile: false,
  root: inRoot('playground'),
  appType: 'mpa',
  preview: { host: '127.0.0.1', port: Number(port) },
  plugins: [
    { name: 'devnet-page', configurePreviewServer: ({ middlewares }) => void middlewares.use(servePage) },
  ],
})

console.log(`\nPlayground: ${server.resolvedUrls.local[0]}`)
console.log(`Local chains: ${devnet.networks.map(({ name }) => name).join(', ')}. Press Ctrl-C to stop.`)
