// Reads and logins on one process and on two: `npm run bench -- server [--seconds 2] [--only WORK] [--embedded] [--profile FOLDER]`.
// docs/performance.md has the method.
import { randomBytes } from 'node:crypto'
import { parseArgs } from 'node:util'
import { startDevnet } from 'wallet-modal-devnet'
import { Connection } from './server/Connection.mjs'
import { install } from './server/processes.mjs'
import { profileRows } from './server/profile.mjs'
import { PROJECT, WORKLOADS } from './server/workloads.mjs'
import { expectTarget, figure, median, printMachine, printTable, spread } from './support/report.mjs'
import { importTestCode } from './support/testCode.mjs'

const { values: options } = parseArgs({
  options: {
    seconds: { type: 'string', default: '2' },
    only: { type: 'string', default: '' },
    embedded: { type: 'boolean' },
    profile: { type: 'string' },
  },
})
const works = Object.keys(WORKLOADS).filter((name) => name.includes(options.only))
const RUN_MS = Number(options.seconds) * 1000
const RUNS = 3
/** Enough to show whether memory stays level. */
const READ_RUNS = 10
const VISITORS = 32
const UNLIMITED = 1e9
const TARGET_READS = 3000
const MAX_MEMORY_GROWTH = 1.1

const sum = (values) => values.reduce((total, value) => total + value)

/** Each visitor repeats their step until the time is up. */
async function run(steps, servers) {
  const cpuMs = () => sum(servers.map((server) => server.cpuMs()))
  const [times, startedAt, cpuBefore] = [[], performance.now(), cpuMs()]
  const ownBefore = process.cpuUsage()
  const repeat = async (step) => {
    for (let at; (at = performance.now()) < startedAt + RUN_MS; times.push(performance.now() - at))
      await step()
  }
  await Promise.all(steps.map(repeat))
  const own = process.cpuUsage(ownBefore)
  return {
    ownCpu: (own.user + own.system) / 1000 / times.length,
    perSecond: (times.length * 1000) / (performance.now() - startedAt),
    p99: times.sort((a, b) => a - b)[Math.floor(times.length * 0.99)],
    cpu: (cpuMs() - cpuBefore) / times.length,
    memory: sum(servers.map((server) => server.residentMb())),
  }
}

async function measure(name, servers, devnet) {
  const connections = []
  const connect = (url) => (connections[connections.length] = new Connection(url))
  try {
    const steps = await Promise.all(
      Array.from({ length: VISITORS }, (_, at) =>
        WORKLOADS[name]({ server: servers[at % servers.length], connect, devnet }),
      ),
    )
    await run(steps, servers)
    const liveBytes = async () => sum(await Promise.all(servers.map((server) => server.liveBytes())))
    const liveBefore = await liveBytes()
    const runs = []
    const isReading = name === 'Cached balance'
    while (runs.length < (isReading ? READ_RUNS : RUNS)) runs.push(await run(steps, servers))
    const all = (key) => runs.map((result) => result[key])
    if (isReading) {
      expectTarget(median(all('perSecond')) >= TARGET_READS, `under ${TARGET_READS} cached reads a second`)
      expectTarget((await liveBytes()) <= liveBefore * MAX_MEMORY_GROWTH, 'reads grow memory by a tenth')
    }
    return {
      'A second': spread(all('perSecond')),
      'p99, ms': spread(all('p99')),
      'Server CPU for one, ms': figure(median(all('cpu')), 2),
      'Visitors’ CPU, ms': figure(median(all('ownCpu')), 2),
      'Memory, MB': spread(all('memory')),
    }
  } finally {
    for (const connection of connections) connection.close()
  }
}

const { startPostgres } = await importTestCode('tests/support/postgres.ts')
const devnet = await startDevnet({ parts: ['tokens', 'mailbox'] })
let postgres
try {
  if (!options.embedded) postgres = await startPostgres({ isDurable: true })
  const { chains, embedded } = devnet.part('server').config
  const config = {
    chains,
    projects: [PROJECT],
    secret: randomBytes(32).toString('hex'),
    data: { defiLlamaUrl: false, frankfurterUrl: false },
    limits: { requestsPerMinute: UNLIMITED },
    signIn: { requestsPerMinute: UNLIMITED },
    embedded: { ...embedded, limits: { mailsPerDay: UNLIMITED, loginsPerVisitorPerHour: UNLIMITED } },
  }
  const setUps = [['1, embedded', 1, undefined]]
  for (const count of postgres ? [1, 2] : [])
    setUps.push([`${count}, PostgreSQL`, count, await postgres.createDatabase()])
  const rows = Object.fromEntries(works.map((name) => [name, []]))
  for (const [label, count, databaseUrl] of setUps) {
    const servers = []
    const installed = install({ ...config, databaseUrl })
    try {
      while (servers.length < count)
        servers.push(
          await installed.start(options.profile ? ['--cpu-prof', '--cpu-prof-dir', options.profile] : []),
        )
      for (const name of works)
        rows[name].push({
          Work: name,
          'Processes, database': label,
          ...(await measure(name, servers, devnet)),
        })
    } finally {
      await Promise.all(servers.map((server) => server.stop()))
      installed.remove()
    }
  }
  printTable(Object.values(rows).flat())
  if (options.profile) printTable(profileRows(options.profile))
  printMachine()
} finally {
  await Promise.all([postgres?.stop(), devnet.stop()])
}
