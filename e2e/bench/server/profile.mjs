import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { figure } from '../support/report.mjs'

/** A profile has no frames for native code, so SQLite's time shows under the functions that call it. */
const CALLING_SQLITE = ['#together', 'execute']
const MIN_SHARE = 0.02

function ownerOf({ url, functionName }) {
  if (functionName === '(garbage collector)') return 'Garbage collection'
  const library = /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(url)?.[1]
  if (library || !url.startsWith('file:')) return library
  return CALLING_SQLITE.includes(functionName) ? 'SQLite' : 'The server’s own code'
}

/** The main thread's busy time by library, with the work in Node that each calls, after start-up and warming. */
export function profileRows(folder) {
  const newest = readdirSync(folder).toSorted().at(-1)
  const { nodes, samples, timeDeltas } = JSON.parse(readFileSync(join(folder, newest), 'utf8'))
  const byId = new Map(nodes.map((node) => [node.id, node]))
  for (const node of nodes) for (const child of node.children ?? []) byId.get(child).parent = node
  const ownerAt = (node) =>
    node ? (ownerOf(node.callFrame) ?? ownerAt(node.parent)) : 'Node’s sockets, streams and promises'

  const times = new Map()
  for (let at = samples.length >> 1; at < samples.length; at++) {
    const node = byId.get(samples[at])
    if (node.callFrame.functionName !== '(idle)')
      times.set(ownerAt(node), (times.get(ownerAt(node)) ?? 0) + timeDeltas[at])
  }
  const total = [...times.values()].reduce((sum, time) => sum + time)
  return [...times]
    .filter(([, time]) => time / total >= MIN_SHARE)
    .toSorted(([, a], [, b]) => b - a)
    .map(([owner, time]) => ({ Where: owner, 'Share, %': figure((100 * time) / total) }))
}
