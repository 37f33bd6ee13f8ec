// Playwright starts a new worker, with a new browser, for each spec that sets a worker-scoped option or adds such a
// fixture. That takes seconds, so what differs between specs is scoped to the test here, and all share one worker.
import { type BrowserContextOptions, test as plainTest } from '@playwright/test'
import { type Devnet, type DevnetOptions, startDevnet } from 'wallet-modal-devnet'
import { PhoneDriver } from '../../kit/devnet/src/playwright/PhoneDriver.ts'
import { type DevnetTestFixtures, walletFixtures } from '../../kit/devnet/src/playwright/walletFixtures.ts'
import { KeptTab } from './KeptTab.ts'

interface Running {
  isSpent?: boolean
  stop(): Promise<unknown>
}

/** Gives what `start` made for this `key`. A worker keeps one thing in each `place`, and stops it for another. */
type KeepRunning = <T extends Running>(place: string, key: unknown[], start: () => Promise<T>) => Promise<T>

interface Tabs {
  /** Option: no earlier test has run in the page's process, for a test that depends on its state. */
  needsNewTab: boolean
  /** The worker's tab in this `place`, for the length of the test. */
  takeTab(place: string, options?: BrowserContextOptions): Promise<KeptTab>
}

const UNUSED_FEATURES = [
  // These parse a script as it arrives, before V8 has looked whether the kept tab has compiled it already.
  'ScriptStreaming',
  'BackgroundResourceFetch',
  'LocalCompileHints',
  // A process that is started in case a page needs it, and the browser's guard of its own pointers.
  'SpareRendererForSitePerProcess',
  'PartitionAllocBackupRefPtr',
]

export const browserTest = plainTest.extend<Tabs, { keepRunning: KeepRunning }>({
  // Playwright turns off the storage partitioning that every visitor's browser has, and a cross-site frame then gets
  // no storage at all. This is the same browser with that feature back on.
  browser: [
    async ({ browser, launchOptions }, use) => {
      const { commandLine } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo')
      const flag = (name: string) => commandLine.split(' ').findLast((one) => one.startsWith(`--${name}=`))!
      const args = [
        ...(launchOptions.args ?? []),
        flag('disable-features').replace(',ThirdPartyStoragePartitioning', `,${UNUSED_FEATURES.join()}`),
        // Drawing and networking need no processes of their own. Each site still has one.
        `${flag('enable-features')},NetworkServiceInProcess2`,
        '--in-process-gpu',
      ]
      const partitioned = await browser.browserType().launch({ ...launchOptions, args })
      await use(partitioned)
      await partitioned.close()
    },
    { scope: 'worker' },
  ],
  keepRunning: [
    async ({}, use) => {
      const kept = new Map<string, { key: string; running: any }>()
      await use(async (place, key, start) => {
        const last = kept.get(place)
        if (last?.key === JSON.stringify(key) && !last.running.isSpent) return last.running
        kept.delete(place)
        await last?.running.stop()
        const running = await start()
        kept.set(place, { key: JSON.stringify(key), running })
        return running
      })
      for (const { running } of kept.values()) await running.stop()
    },
    { scope: 'worker' },
  ],
  needsNewTab: [false, { option: true }],
  // These are the options that specs set. A tab that was opened with others is replaced.
  takeTab: async (
    {
      browser,
      keepRunning,
      needsNewTab,
      deviceScaleFactor,
      hasTouch,
      isMobile,
      locale,
      permissions,
      reducedMotion,
      userAgent,
      viewport,
    },
    use,
    { testId },
  ) => {
    const key = [
      needsNewTab && testId,
      deviceScaleFactor,
      hasTouch,
      isMobile,
      locale,
      permissions,
      reducedMotion,
      userAgent,
      viewport,
    ]
    const taken: KeptTab[] = []
    await use(async (place, options) => {
      taken.push(await keepRunning(place, key, () => KeptTab.open(browser, options)))
      return taken.at(-1)!
    })
    for (const tab of taken) await tab.empty()
  },
  context: async ({ takeTab }, use) => use((await takeTab('app')).context),
  page: ({ context }, use) => use(context.pages()[0]),
})

/** The fixtures of `wallet-modal-devnet/playwright`, with a devnet for each spec file in place of each worker. */
export const devnetTest = browserTest
  .extend<{ devnetParts: string[]; devnetNodeLimits: DevnetOptions['nodeLimits']; devnet: Devnet }>({
    devnetParts: [[], { option: true }],
    devnetNodeLimits: [false, { option: true }],
    devnet: [
      async ({ keepRunning, devnetParts: parts, devnetNodeLimits: nodeLimits }, use, { file }) =>
        use(
          await keepRunning('services', [file, parts, nodeLimits], () => startDevnet({ parts, nodeLimits })),
        ),
      { timeout: 180_000 },
    ],
  })
  .extend<DevnetTestFixtures>(walletFixtures)
  .extend({
    phone: async ({ takeTab, devnet }, use) => {
      const { page } = await takeTab('phone', { viewport: { width: 360, height: 640 } })
      await page.goto(devnet.pages.phone!)
      await use(new PhoneDriver(page))
    },
  })
