// Long lists and long visits: `npm run build && node e2e/bench/growth.mjs [lists|cycles] [--only PATTERN] [--profile FOLDER]`.
// docs/performance.md has the method.
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { expectTarget, figure, median, printMachine, printTable, spread } from './support/report.mjs'
import { importTestCode, launchBrowser } from './support/testCode.mjs'

const {
  values: options,
  positionals: [part],
} = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string', default: '' }, profile: { type: 'string' } },
})

const USUAL = { wallets: 600, tokens: 200, rows: 500 }
const TENFOLD = { wallets: 6000, tokens: 2000, rows: 5000 }
const THROTTLES = [4, 1]
const RUNS = 3
const LONG_TASK_MS = 50
const WALLETS_A_PAGE = 40
/** The Tokens tab lists no more. */
const MAX_HOLDINGS = 1000
const LAST_FRAMES = 10
const BATCHES = 5
/** What the Performance panel of DevTools needs to show inside a task. */
const PROFILED = ['devtools.timeline', 'v8.execute', 'disabled-by-default-v8.cpu_profiler']

const { buildPage, serve } = await importTestCode('e2e/support/site.ts')
const { PAGE_ROWS, serveLongLists } = await importTestCode('e2e/support/longLists.ts')
const { visitGrowthPage } = await importTestCode('e2e/support/growth.ts')
const site = await serve(await buildPage('growth'))
const browser = await launchBrowser()

async function visiting(sizes, work) {
  const lists = await serveLongLists(sizes)
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, locale: 'en-US' })
  page.on('pageerror', (error) => expectTarget(false, error.stack))
  try {
    return await work({ page, ...(await visitGrowthPage(page, site.url, lists.settings)) })
  } finally {
    await page.close()
    lists.close()
  }
}

/** In milliseconds of the main thread's own CPU time, which other programs disturb less than wall time. */
async function longestTask(page, work, name) {
  await browser.startTracing(page, {
    categories: ['disabled-by-default-devtools.timeline', ...(options.profile ? PROFILED : [])],
    path: options.profile && join(options.profile, `${name.replace(/\W+/g, '-')}.json`),
  })
  await work()
  // A list goes on drawing the rows that are out of sight.
  await page.evaluate((frames) => window.driver.scroll(0, frames), LAST_FRAMES)
  const { traceEvents } = JSON.parse(await browser.stopTracing())
  const threadOf = ({ pid, tid }) => `${pid}/${tid}`
  const main = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf)
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && main.includes(threadOf(event)))
  if (tasks.length === 0) throw new Error('The trace has no tasks')
  return Math.max(...tasks.map(({ tdur = 0 }) => tdur)) / 1000
}

async function measureLists(sizes, { page, devtools, drive, connect, mostElements }) {
  const rows = []
  const isWanted = (name, count) => new RegExp(options.only, 'i').test(`${name} ${count}`)
  async function measure(name, count, work) {
    if (!isWanted(name, count)) return
    const row = { List: name, Items: figure(count) }
    for (const rate of THROTTLES) {
      const times = []
      await devtools.send('Emulation.setCPUThrottlingRate', { rate })
      for (let run = 0; run < RUNS; run++)
        times.push(await longestTask(page, work, `${name} ${count} ${rate}x ${run}`))
      row[`Longest task at ${rate}x, ms`] = spread(times)
      expectTarget(median(times) <= LONG_TASK_MS, `${name} of ${count} has a long task at ${rate}x`)
    }
    rows.push({ ...row, 'Most elements': await mostElements() })
  }
  async function scroll() {
    await drive('loadPages', 1)
    for (const share of [0.9, 0.1, 0.5]) await drive('jump', share)
    await drive('scroll', 100, 12)
  }
  async function search() {
    for (const key of ['e', 'm', 'ControlOrMeta+a', 'Backspace']) {
      await page.keyboard.press(key)
      await drive('step')
      if (key === 'm' || key === 'Backspace') await drive('loaded')
    }
  }
  /** Each run loads one of the last pages. */
  const loadMost = (count, size) => drive('loadPages', count / size - 1 - RUNS * THROTTLES.length)
  const click = async (role, name) => {
    await page.getByRole(role, { name }).first().click()
    await drive('loaded')
  }

  if (['scroll', 'search'].some((act) => isWanted(`All Wallets, ${act}`, sizes.wallets))) {
    await drive('open', 'AllWallets')
    await loadMost(sizes.wallets, WALLETS_A_PAGE)
    await measure('All Wallets, scroll', sizes.wallets, scroll)
    await measure('All Wallets, search', sizes.wallets, search)
    await drive('close')
  }

  await connect()
  await drive('open', 'Account')
  await measure('Tokens, scroll', Math.min(sizes.tokens, MAX_HOLDINGS), scroll)
  if (isWanted('Activity, scroll', sizes.rows)) {
    await click('tab', 'Activity')
    await loadMost(sizes.rows, PAGE_ROWS)
    await measure('Activity, scroll', sizes.rows, scroll)
  }

  await drive('open', 'SwapSelectToken')
  await measure('Token picker, scroll', sizes.tokens, scroll)
  await click('searchbox')
  await measure('Token picker, search', sizes.tokens, search)
  return rows
}

/** The bytes of JavaScript's own objects. Compiled code and the browser's logs of frames and requests grow by themselves. */
async function weighHeap(devtools) {
  let text = ''
  const add = ({ chunk }) => (text += chunk)
  devtools.on('HeapProfiler.addHeapSnapshotChunk', add)
  await devtools.send('HeapProfiler.takeHeapSnapshot')
  devtools.off('HeapProfiler.addHeapSnapshotChunk', add)
  const { nodes, snapshot } = JSON.parse(text)
  const {
    node_fields: fields,
    node_types: [types],
  } = snapshot.meta
  const [type, size] = [fields.indexOf('type'), fields.indexOf('self_size')]
  let bytes = 0
  for (let at = 0; at < nodes.length; at += fields.length)
    if (!['code', 'native'].includes(types[nodes[at + type]])) bytes += nodes[at + size]
  return bytes
}

/** After a first batch, in which code loads and is compiled. */
async function measureCycles(name, cycles, { held, devtools }, run) {
  const sample = async () => ({ ...(await held()), heap: await weighHeap(devtools) })
  const batch = cycles / BATCHES
  await run(batch)
  const samples = [await sample()]
  for (let count = 0; count < BATCHES; count++) {
    await run(batch)
    samples.push(await sample())
  }
  const [first, last] = [samples[0], samples.at(-1)]
  const growths = samples.slice(1).map(({ heap }, at) => (heap - samples[at].heap) / batch)
  expectTarget(
    last.listeners <= first.listeners && last.nodes <= first.nodes,
    `${name} keeps listeners or nodes`,
  )
  expectTarget(last.heap < first.heap * 1.1, `${name} grows the heap by a tenth`)
  return {
    Cycles: `${figure(cycles)} × ${name}`,
    'Heap, MB': `${figure(first.heap / 1e6, 2)} → ${figure(last.heap / 1e6, 2)}`,
    'Bytes a cycle': spread(growths),
    Listeners: `${first.listeners} → ${last.listeners}`,
    'DOM nodes': `${first.nodes} → ${last.nodes}`,
  }
}

try {
  if (part !== 'cycles') {
    const rows = []
    for (const sizes of [USUAL, TENFOLD])
      rows.push(...(await visiting(sizes, (visit) => measureLists(sizes, visit))))
    if (rows.length === 0) throw new Error(`No list matches "${options.only}".`)
    printTable(rows.sort((a, b) => a.List.localeCompare(b.List)))
  }
  if (part !== 'lists')
    await visiting(USUAL, async (visit) => {
      await visit.connect()
      const views = ['Connect', 'Account', 'Networks']
      printTable([
        await measureCycles('open and close', 1000, visit, (count) =>
          visit.drive('openAndClose', count, views),
        ),
        await measureCycles('create and dispose', 100, visit, (count) =>
          visit.drive('createAndDispose', count),
        ),
      ])
    })
  printMachine(browser)
} finally {
  await browser.close()
  site.close()
}
