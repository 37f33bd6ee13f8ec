import { writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import { findFirefox } from '../../scripts/lib/programs.mjs'
import { LOOPBACK } from './fence.ts'
import { Program } from './Program.ts'
import { COMMANDS, type Defer, type WebDriver } from './WebDriver.ts'

const preferences = (fencePort: number) => ({
  'marionette.port': 0,
  'network.proxy.type': 1,
  'network.proxy.http': '127.0.0.1',
  'network.proxy.http_port': fencePort,
  'network.proxy.ssl': '127.0.0.1',
  'network.proxy.ssl_port': fencePort,
  'network.proxy.no_proxies_on': LOOPBACK.join(),
  'network.proxy.allow_hijacking_localhost': true,
  'network.proxy.testing_localhost_is_secure_when_hijacked': true,
  'network.proxy.allow_bypass': false,
  'network.proxy.failover_direct': false,
  'network.dns.disablePrefetch': true,
  'network.trr.mode': 5,
  // Processes, pages and services that a test never uses, but which Firefox would start.
  'dom.ipc.processPrelaunch.enabled': false,
  'browser.newtab.preload': false,
  'browser.newtabpage.enabled': false,
  'browser.startup.page': 0,
  'extensions.webextensions.remote': false,
  'network.process.enabled': false,
  'browser.translations.enable': false,
  'browser.ml.enable': false,
  'javascript.options.ion': false,
  // With no graphics card, every frame costs processor time.
  'layout.frame_rate': 30,
  // Automation would turn the popup blocker off, and a popup outside a tap must fail here as it does for a visitor.
  'dom.disable_open_during_load': true,
})

/**
 * Marionette is Firefox's own WebDriver server, which geckodriver only translates to HTTP. Debian has no geckodriver.
 * A packet is `length:JSON`, a command is `[0, id, name, parameters]` and its answer is `[1, id, error, result]`.
 */
function connectToMarionette(port: number) {
  const socket = connect(port, '127.0.0.1')
  const waiting = new Map<number, (error: any, result?: any) => void>()
  let unread = Buffer.alloc(0)
  let lastId = 0
  socket.on('data', (chunk) => {
    unread = Buffer.concat([unread, chunk])
    for (let colon; (colon = unread.indexOf(':')) > 0;) {
      const end = colon + 1 + Number(unread.toString('utf8', 0, colon))
      if (unread.length < end) return
      const packet = JSON.parse(unread.toString('utf8', colon + 1, end))
      unread = unread.subarray(end)
      waiting.get(packet[1])?.(packet[2], packet[3])
    }
  })
  socket.on('error', (error) => waiting.forEach((answer) => answer(error)))
  return (name: string, parameters: object) =>
    new Promise<any>((resolve, reject) => {
      waiting.set(++lastId, (error, result) =>
        error
          ? reject(new Error(`${name}: ${error.error} ${error.message}`))
          : resolve('value' in result ? result.value : result),
      )
      const packet = JSON.stringify([0, lastId, `WebDriver:${name}`, parameters])
      socket.write(`${Buffer.byteLength(packet)}:${packet}`)
    })
}

export async function startFirefox(home: string, fencePort: number, defer: Defer): Promise<WebDriver> {
  const lines = Object.entries(preferences(fencePort)).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});`,
  )
  writeFileSync(join(home, 'user.js'), lines.join('\n'))
  const firefox = new Program(findFirefox()!, ['--headless', '--marionette', '--profile', home], home)
  defer(() => firefox.stop())
  const port = await firefox.ready(
    (printed) => /Marionette\s+INFO\s+Listening on port (\d+)/.exec(printed)?.[1],
  )
  const send = connectToMarionette(Number(port))
  await send('NewSession', {})
  // Marionette takes a frame's element by its id, and would photograph the whole document.
  const adapted = {
    toFrame: ({ id }: any) => (id ? { element: Object.values(id)[0] } : { id }),
    screenshot: () => ({ full: false }),
  }
  return {
    send: (command, parameters = {}) =>
      send(COMMANDS[command][1], adapted[command]?.(parameters) ?? parameters),
  }
}
