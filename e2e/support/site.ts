import { readdirSync, readFileSync, statSync } from 'node:fs'
import { createServer } from 'node:http'
import { extname, join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { cachedBuild } from './cachedBuild.ts'

/** A name that the test browsers map to loopback. They do not trust it, so a page there is no secure context. */
export const PLAIN_HOST = 'plain.test'

const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map(String)
    .filter((name) => statSync(join(folder, name)).isFile())

/** Large parts that most visits never use. A page would take longer to parse them than to ask for them. */
const SELDOM_USED =
  /startLibrary|ensAddress|locales[\\/]\w+\.json|features[\\/](buy|pay|swap)[\\/](?!plugin|start)/

const FEW_FILES = {
  strictExecutionOrder: true,
  codeSplitting: {
    groups: [{ name: 'kit', test: (id: string) => /modal[\\/]dist/.test(id) && !SELDOM_USED.test(id) }],
  },
}

/**
 * A production build of `e2e/pages/<name>` against the built kit. It is kept until either of them changes. `isJoined`
 * joins most of it into one file: a visit otherwise asks for about 70, and Playwright's work on each adds up to half a second.
 */
export function buildPage(name: string, { isJoined = false } = {}) {
  const root = inRoot('e2e/pages', name)
  const inputs = [
    import.meta.filename,
    inRoot('.cache/build/kit-modal'),
    ...filesIn(root).map((file) => join(root, file)),
  ]
  return cachedBuild(isJoined ? `${name}-joined` : name, inputs, async (outDir) => {
    const { build } = await import('vite')
    await build({
      root,
      logLevel: 'error',
      build: {
        outDir,
        emptyOutDir: true,
        reportCompressedSize: false,
        ...(isJoined && { rolldownOptions: { output: FEW_FILES } }),
      },
    })
  })
}

/** Serves a folder on loopback, and keeps track of what was downloaded. `scripts` run before the page's own. */
export async function serve(
  folder: string,
  { headers = {}, host = '127.0.0.1', scripts: early = [] as string[] } = {},
) {
  const files = new Map(
    filesIn(folder).map((name) => [`/${name.replaceAll('\\', '/')}`, readFileSync(join(folder, name))]),
  )
  for (const [index, script] of [...early.entries()].toReversed()) {
    const page = String(files.get('/index.html')).replace(
      '<head>',
      `<head><script charset="utf-8" src="/early-${index}.js"></script>`,
    )
    files.set(`/early-${index}.js`, Buffer.from(script)).set('/index.html', Buffer.from(page))
  }
  const served = new Set<string>()
  const server = createServer((request, response) => {
    const path = request.url!.split('?')[0].replace(/\/$/, '/index.html')
    if (!files.has(path)) return void response.writeHead(path === '/favicon.ico' ? 204 : 404).end()
    served.add(path)
    response
      .writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream', ...headers })
      .end(files.get(path))
  })
  await new Promise<void>((listening) => server.listen(0, host, listening))
  const scripts = () => [...served].filter((path) => path.endsWith('.js')).map((path) => files.get(path)!)
  return {
    url: `http://${host}:${(server.address() as { port: number }).port}`,
    served,
    /** All the JavaScript served so far. */
    scriptText: () => scripts().join('\n'),
    gzippedScriptBytes: () => scripts().reduce((sum, script) => sum + gzipSync(script).length, 0),
    close() {
      server.closeAllConnections()
      server.close()
    },
  }
}
