import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { test as base } from '../support/test.ts'
import { startFence } from './fence.ts'
import { startFirefox } from './firefox.ts'
import { Visitor } from './Visitor.ts'
import { startWebKit } from './webkit.ts'

export const ENGINES = { Firefox: startFirefox, WebKit: startWebKit }

let running: { fence: Awaited<ReturnType<typeof startFence>>; visitor: Visitor }

/** Call in a `describe`. Its tests share one browser. Each has its own port, which parts their pages' storage but not their cookies. */
export function useEngine(engine: keyof typeof ENGINES) {
  base.skip(
    engine === 'WebKit' && process.platform !== 'linux',
    'WebKitGTK and its driver run only on Linux.',
  )
  const undos: (() => unknown)[] = []
  const defer = (undo: () => unknown) => void undos.unshift(undo)
  base.beforeAll(async () => {
    const home = mkdtempSync(join(tmpdir(), 'browser-'))
    defer(() => rmSync(home, { recursive: true }))
    const fence = await startFence()
    defer(() => fence.close())
    running = { fence, visitor: await Visitor.at(await ENGINES[engine](home, fence.port, defer)) }
  })
  base.afterAll(async () => {
    for (const undo of undos.splice(0)) await undo()
  })
}

/** `visitor` sits at the browser of `useEngine`. Playwright's own Chromium is still there, for the phone. */
export const test = base.extend<typeof running>({
  fence: ({}, use) => use(running.fence),
  visitor: async ({}, use) => {
    await use(running.visitor)
    await running.visitor.goto('about:blank')
  },
})
