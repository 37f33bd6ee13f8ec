// Playwright starts a new worker, with a new browser, for each spec that sets a worker-scoped option or adds such a
// fixture. That takes seconds, so what differs between specs is scoped to the test here, and all share one worker.
import { test as plainTest } from '@playwright/test'
import { type Devnet, type DevnetOptions, startDevnet } from 'wallet-modal-devnet'
import { type DevnetTestFixtures, walletFixtures } from '../../kit/devnet/src/playwright/walletFixtures.ts'

interface Running {
  stop(): Promise<unknown>
}

/** Gives what `start` made for this `key`. A worker keeps one such thing, and stops it when a test asks for another. */
type KeepRunning = <T extends Running>(key: unknown[], start: () => Promise<T>) => Promise<T>

export const browserTest = plainTest.extend<{}, { keepRunning: KeepRunning }>({
  // Playwright turns off the storage partitioning that every visitor's browser has, and a cross-site frame then gets
  // no storage at all. This is the same browser with that one feature back on.
  browser: [
    async ({ browser, launchOptions }, use) => {
      const { commandLine } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo')
      const disabled = commandLine
        .match(/--disable-features=\S+/g)!
        .at(-1)!
        .replace(',ThirdPartyStoragePartitioning', '')
      const partitioned = await browser
        .browserType()
        .launch({ ...launchOptions, args: [...(launchOptions.args ?? []), disabled] })
      await use(partitioned)
      await partitioned.close()
    },
    { scope: 'worker' },
  ],
  keepRunning: [
    async ({}, use) => {
      let last: { key: string; running: any } | undefined
      await use(async (key, start) => {
        if (last?.key === JSON.stringify(key)) return last.running
        await last?.running.stop()
        last = undefined
        last = { key: JSON.stringify(key), running: await start() }
        return last.running
      })
      await last?.running.stop()
    },
    { scope: 'worker' },
  ],
})

/** The fixtures of `wallet-modal-devnet/playwright`, with a devnet for each spec file in place of each worker. */
export const devnetTest = browserTest
  .extend<{ devnetParts: string[]; devnetNodeLimits: DevnetOptions['nodeLimits']; devnet: Devnet }>({
    devnetParts: [[], { option: true }],
    devnetNodeLimits: [false, { option: true }],
    devnet: [
      async ({ keepRunning, devnetParts: parts, devnetNodeLimits: nodeLimits }, use, { file }) =>
        use(await keepRunning([file, parts, nodeLimits], () => startDevnet({ parts, nodeLimits }))),
      { timeout: 180_000 },
    ],
  })
  .extend<DevnetTestFixtures>(walletFixtures)
