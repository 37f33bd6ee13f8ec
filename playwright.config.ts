import { defineConfig } from '@playwright/test'
import { PLAIN_HOST } from './e2e/support/site.ts'
import { findChromium } from './scripts/lib/programs.mjs'

const SHORT_LIVED_PAGE = [
  // A test's page lives for seconds, too few to earn back the optimising compilers or a parallel collector.
  '--no-turbofan',
  '--no-maglev',
  '--single-threaded',
  '--min-semi-space-size=32',
  '--initial-old-space-size=256',
  '--no-flush-bytecode',
  // Under a debugger such as Playwright, V8 would otherwise parse a script again for each stack trace through it.
  '--no-enable-lazy-source-positions',
]

export default defineConfig({
  testDir: 'e2e',
  // Without the root's paths, so that specs import the built packages, as an app does.
  tsconfig: 'tsconfig.base.json',
  build: { external: ['**/dist/**'] },
  globalSetup: './e2e/support/globalSetup.ts',
  testMatch: '*.spec.ts',
  // More than the cores, since some specs mostly wait.
  workers: 5,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: !!process.env.CI,
  reporter: 'list',
  use: {
    locale: 'en-US',
    // Drawing animations and waiting for them is costly. The specs about motion and moving frames turn them on.
    reducedMotion: 'reduce',
    actionTimeout: 30_000,
    launchOptions: {
      executablePath: findChromium(),
      args: [
        // No name resolves but loopback's, whichever context or worker asks.
        `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*, EXCLUDE localhost, EXCLUDE *.localhost`,
        '--no-proxy-server',
        '--disable-background-networking',
        '--disable-component-update',
        `--js-flags=${SHORT_LIVED_PAGE.join(' ')}`,
      ],
    },
  },
})
