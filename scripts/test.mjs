// `npm test` runs every step. `test:fast` leaves out what needs a browser or a pack; `test:unit` and `test:e2e`
// run one runner, with any further arguments. `test:guides` runs the docs' code in other people's frameworks.
import { requirePrograms } from './lib/programs.mjs'
import { fail, install, node, start } from './lib/run.mjs'

const [mode = 'all', ...args] = process.argv.slice(2)

const SOURCES = [
  'kit/modal/src',
  'kit/protocol/src',
  'kit/wallet/src',
  'kit/server/src',
  'kit/devnet/src',
  'cli/src',
  'playground/src',
]

/** Each step is a script and its arguments. */
const STEPS = {
  format: ['node_modules/oxfmt/bin/oxfmt', '--check'],
  lint: ['node_modules/oxlint/bin/oxlint', '--type-aware', '--deny-warnings'],
  types: ['node_modules/typescript/bin/tsc', '-p', '.', '--checkers', '1'],
  layers: [
    'checks/node_modules/dependency-cruiser/bin/dependency-cruise.mjs',
    ...SOURCES,
    '--config',
    'checks/dependency-cruiser.cjs',
  ],
  'unused code': [
    'checks/node_modules/knip/bin/knip.js',
    '--config',
    'checks/knip.json',
    '--no-config-hints',
  ],
  'oldest browsers': ['checks/browsers/check.mjs'],
  migrations: ['scripts/migrations.mjs', '--check'],
  pack: ['scripts/pack.mjs'],
  vitest: ['node_modules/vitest/vitest.mjs', 'run'],
  playwright: ['node_modules/@playwright/test/cli.js', 'test'],
  guides: ['node_modules/@playwright/test/cli.js', 'test', '--config', 'e2e/guides/playwright.config.ts'],
}
const PRELOADS = { playwright: 'e2e/support/preload.mjs' }

const CHECKS = ['format', 'lint', 'types', 'layers', 'unused code']
// WebKit's tests are skipped elsewhere, and say so.
const WEBKIT = process.platform === 'linux' ? ['webkit2gtk-driver', 'xvfb', 'openbox'] : []
const BROWSERS = ['chromium', 'firefox-esr', ...WEBKIT]
const MODES = {
  all: {
    folders: ['checks', 'tests', 'e2e', 'e2e/conformance'],
    programs: [...BROWSERS, 'postgresql', 'litecoind'],
    checks: [...CHECKS, 'oldest browsers', 'migrations'],
    runners: ['pack', 'vitest', 'playwright'],
  },
  fast: {
    folders: ['checks', 'tests', 'e2e', 'e2e/conformance'],
    programs: [],
    checks: CHECKS,
    runners: ['vitest'],
    only: ['tests/modal/core', 'tests/protocol'],
  },
  unit: {
    folders: ['checks', 'tests', 'e2e/conformance'],
    programs: ['postgresql', 'litecoind'],
    runners: ['vitest'],
  },
  e2e: { folders: ['e2e', 'e2e/conformance'], programs: BROWSERS, runners: ['playwright'] },
  guides: { folders: ['e2e'], programs: ['chromium'], runners: ['pack', 'guides'] },
}

const {
  folders,
  programs,
  checks = [],
  runners,
  only = [],
} = MODES[mode] ?? fail(`Unknown mode "${mode}". Use one of: ${Object.keys(MODES).join(', ')}.`)
await Promise.all(['.', ...folders].map((folder) => install(folder)))
requirePrograms(...programs)
if (!node('scripts/build.mjs')) fail('The build failed.')

const results = []
async function run(step, further, options) {
  const [script, ...flags] = STEPS[step]
  const started = Date.now()
  const { isPassed, output } = await start(script, [...flags, ...further], options)
  results.push({ step, isPassed, seconds: Math.round((Date.now() - started) / 1000) })
  return output
}

// Most checks keep one core busy, so two run at a time. They give way to the tests, and use what those leave idle.
const waiting = [...checks]
async function runChecks() {
  for (let step; (step = waiting.shift());)
    console.log(`\n── ${step}\n${(await run(step, [], { isBackground: true })).trimEnd()}`)
}
const checked = Promise.all([runChecks(), runChecks()])
for (const step of runners) {
  console.log(`\n── ${step}`)
  await run(step, step === 'pack' ? [] : [...args, ...only], { stdio: 'inherit', preload: PRELOADS[step] })
}
await checked

console.log()
for (const { step, isPassed, seconds } of results)
  console.log(`${isPassed ? 'ok    ' : 'FAILED'} ${step} (${seconds} s)`)
const failed = results.filter(({ isPassed }) => !isPassed).length
console.log(`steps: ${results.length - failed} passed, ${failed} failed`)
process.exit(failed > 0 ? 1 : 0)
