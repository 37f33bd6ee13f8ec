// The same page with bare React, with wallet-modal and with four other modals, measured in turn in one run:
// `npm run bench -- peers [--rounds 5] [--builds 3] [--only ID,ID] [--floors]`.
// docs/performance.md has the method.
import { parseArgs } from 'node:util'
import { startDevnet } from 'wallet-modal-devnet'
import { build, distOf, install } from './peers/apps.mjs'
import { printReport } from './peers/report.mjs'
import { serveBuild } from './peers/serveBuild.mjs'
import { FLOORS, SUBJECTS, WALLETCONNECT } from './peers/subjects.mjs'
import {
  clickOnSlowNetwork,
  connectThenReload,
  loadThenClick,
  pairOnSlowNetwork,
  weigh,
} from './peers/visits.mjs'
import { printMachine } from './support/report.mjs'
import { launchBrowser } from './support/testCode.mjs'

const { values: options } = parseArgs({
  options: {
    rounds: { type: 'string', default: '5' },
    builds: { type: 'string', default: '3' },
    only: { type: 'string' },
    floors: { type: 'boolean' },
  },
})
const [baseline] = SUBJECTS
const floors = options.floors ? FLOORS : []
const isAsked = ({ id }) =>
  (options.only?.split(',').includes(id) ?? true) || floors.some(({ app }) => app === id)
const subjects = [...SUBJECTS.filter((subject) => subject === baseline || isAsked(subject)), ...floors]
const samples = new Map(subjects.map((subject) => [subject, {}]))

/** Each round starts with another subject, so that none always follows the same one. */
async function interleave(what, rounds, measure) {
  for (let round = 0; round < rounds; round++) {
    console.error(`${what}, round ${round + 1} of ${rounds}`)
    const start = round % subjects.length
    for (const subject of [...subjects.slice(start), ...subjects.slice(0, start)])
      for (const [name, value] of Object.entries(await measure(subject)))
        (samples.get(subject)[name] ??= []).push(value)
  }
}

await interleave('Installing', 1, (subject) => (subject.app ? {} : install(subject)))
await interleave('Building', Number(options.builds), build)

const devnet = await startDevnet({ parts: ['relay'] })
const browser = await launchBrowser()
const sites = new Map()
try {
  for (const subject of subjects) sites.set(subject, await serveBuild(distOf(subject)))
  const visit = (how, subject) =>
    how(browser, sites.get(subject), subject.hasList !== false, subject.restores)
  await interleave('Weighing', 1, (subject) => visit(weigh, subject))
  await interleave('Timing', Number(options.rounds), async (subject) => ({
    ...(await visit(loadThenClick, subject)),
    ...(subject.hasList !== false && (await visit(clickOnSlowNetwork, subject))),
    ...(subject.hasList !== false &&
      subject.pairingRow !== false &&
      (await pairOnSlowNetwork(
        browser,
        sites.get(subject),
        devnet.settings.services.relay,
        subject.pairingRow ?? 'WalletConnect',
      ))),
    ...(await visit(connectThenReload, subject)),
  }))
  printReport(samples, install(WALLETCONNECT))
  printMachine(browser)
} finally {
  for (const site of sites.values()) site.close()
  await Promise.all([browser.close(), devnet.stop()])
}
