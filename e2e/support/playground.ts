import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createInterface } from 'node:readline'
import { root } from '../../scripts/lib/paths.mjs'
import { SHORT_LIVED } from '../../scripts/lib/run.mjs'
import { bareTest, expect } from './test.ts'

export { expect }

async function startPlayground() {
  const start = spawn(process.execPath, [...SHORT_LIVED, 'scripts/start.mjs', '--port', '0'], {
    cwd: root,
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  const exited = once(start, 'exit')
  let url
  for await (const line of createInterface(start.stdout))
    if ((url = /^Playground: (http\S+)/.exec(line)?.[1])) break
  expect(url, 'the address that npm start printed').toMatch(/^http:\/\/127\.0\.0\.1:\d+\/$/)
  start.stdout.resume()
  return {
    url,
    stop() {
      start.kill('SIGINT')
      return exited
    },
  }
}

/** `playgroundUrl` is the address that `npm start` printed. A worker's tests of the playground share one run of it. */
export const test = bareTest.extend<{ playgroundUrl: string }>({
  playgroundUrl: [
    async ({ keepRunning }, use) => use((await keepRunning('services', ['playground'], startPlayground)).url),
    { timeout: 300_000 },
  ],
})
