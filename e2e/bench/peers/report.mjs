import { figure, median, printTable, spread } from '../support/report.mjs'

/** `over` names the baseline's measure that is taken off, and `goal` is our time over the best peer's. */
const MEASURES = [
  {
    name: 'beforeButton',
    title: 'JavaScript added before the button works, kB',
    over: 'beforeButton',
    digits: 1,
  },
  { name: 'whileIdle', title: 'Fetched while idle, kB', digits: 1 },
  { name: 'connected', title: 'In all once connected, kB', over: 'beforeButton', digits: 1 },
  { name: 'outside', title: 'Outside requests before a click' },
  { name: 'script', goal: 0.12, title: 'Script time added before the button works, ms', over: 'script' },
  { name: 'click', title: 'Click after a second to wallet list, ms' },
  { name: 'slowClick', goal: 0.5, title: 'Slow 4G: click after a second to wallet list, ms' },
  { name: 'slowClickAtOnce', goal: 1.3, title: 'Slow 4G: click at once to wallet list, ms' },
  { name: 'slowPair', goal: 0.7, title: 'Slow 4G: click on WalletConnect to its code, ms' },
  { name: 'slowConnect', goal: 0.6, title: 'Slow 4G: navigation to connected, ms' },
  { name: 'slowReload', title: 'Slow 4G: reload to restored, ms' },
  { name: 'packages', title: 'Packages installed' },
  { name: 'megabytes', title: 'Installed, MB' },
  { name: 'buildSeconds', title: 'Production build, s', digits: 1 },
]

/** `samples` maps each subject, the baseline first, to its values by measure. */
export function printReport(samples, walletConnect) {
  const [baseline] = samples.values()
  const valuesOf = ({ name, over }, measures) => {
    const taken = over && measures !== baseline ? median(baseline[over]) : 0
    return measures[name]?.map((value) => value - taken) ?? []
  }
  const cell = (measure, measures) => {
    const values = valuesOf(measure, measures)
    return values.length > 1
      ? spread(values, measure.digits)
      : values.map((value) => figure(value, measure.digits)).join('')
  }
  const ratio = (measure, measures) => {
    const peers = [...samples].filter(([{ isPeer }, others]) => isPeer && others[measure.name])
    if (peers.length === 0 || !measures[measure.name]) return ''
    const best = Math.min(...peers.map(([, others]) => median(valuesOf(measure, others))))
    return figure(median(valuesOf(measure, measures)) / best, 2)
  }
  const print = (rows, isShown, show) =>
    printTable(
      rows.map((measure) => ({
        Measure: measure.title,
        ...(show === ratio && { Goal: measure.goal }),
        ...Object.fromEntries(
          [...samples]
            .filter(([subject]) => isShown(subject))
            .map(([{ name }, measures]) => [name, show(measure, measures)]),
        ),
      })),
    )
  const isOursOrFloor = ({ id, app = id }) => app === 'wallet-modal'
  const goals = MEASURES.filter(({ goal }) => goal)
  print(MEASURES, ({ app }) => !app, cell)
  if ([...samples.keys()].some(({ app }) => app)) print([MEASURES[0], ...goals], isOursOrFloor, cell)
  print(goals, isOursOrFloor, ratio)
  const added = (name) => figure(walletConnect[name] - baseline[name][0])
  console.log(`WalletConnect alone adds ${added('packages')} packages and ${added('megabytes')} MB.`)
}
