import { findOpenbox, findWebKitDriver, findXvfb } from '../../scripts/lib/programs.mjs'
import { freePort } from '../../tests/support/freePort.ts'
import { LOOPBACK } from './fence.ts'
import { Program } from './Program.ts'
import { COMMANDS, type Defer, type WebDriver } from './WebDriver.ts'

/** By the environment, since WebDriver's `proxy` capability with `noProxy` crashes WebKitGTK 2.50 in one start of twenty. */
function behindFence(port: number) {
  const fence = `http://127.0.0.1:${port}`
  return {
    GIO_USE_PROXY_RESOLVER: 'libproxy',
    http_proxy: fence,
    https_proxy: fence,
    no_proxy: LOOPBACK.join(),
  }
}

async function request(base: string, route: string, parameters: object) {
  const [method, path] = route.split(' ')
  const response = await fetch(base + path, {
    method,
    // The driver never answers if its browser dies at the start.
    signal: AbortSignal.timeout(60_000),
    body: method === 'POST' ? JSON.stringify(parameters) : undefined,
  })
  const { value } = await response.json()
  if (!response.ok) throw new Error(`${route}: ${value.error} ${value.message}`)
  return value
}

/** WebKitGTK's own browser. It has no headless mode, so it gets a display that nobody sees. */
export async function startWebKit(home: string, fencePort: number, defer: Defer): Promise<WebDriver> {
  const xvfb = new Program(findXvfb()!, '-displayfd 1 -nolisten tcp -screen 0 1280x1024x24'.split(' '), home)
  // Asked politely, it removes its socket.
  defer(() => xvfb.stop('SIGTERM'))
  const display = await xvfb.ready((printed) => /^(\d+)\n/m.exec(printed)?.[1])
  const onDisplay = { DISPLAY: `:${display}` }
  // Without a window manager a popup never gets the focus, which the wallet's Approve waits for.
  const openbox = new Program(findOpenbox()!, ['--sm-disable', '--startup', 'echo managing'], home, onDisplay)
  defer(() => openbox.stop())
  await openbox.ready((printed) => printed.includes('managing'))

  const port = await freePort()
  const url = `http://127.0.0.1:${port}`
  const driver = new Program(findWebKitDriver()!, [`--port=${port}`, '--host=127.0.0.1'], home, {
    ...onDisplay,
    ...behindFence(fencePort),
    // A test's page ends before the optimising compilers have paid for themselves.
    JSC_useDFGJIT: 'false',
    // With no graphics card, compositing doubles what a test costs.
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
  })
  defer(() => driver.stop())
  await driver.ready(() => fetch(`${url}/status`).catch(() => undefined))

  const { sessionId } = await request(url, 'POST /session', { capabilities: {} })
  return {
    send: (command, parameters = {}) =>
      request(`${url}/session/${sessionId}`, COMMANDS[command][0], parameters),
  }
}
