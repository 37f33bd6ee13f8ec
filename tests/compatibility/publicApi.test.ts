import { beforeAll, expect, test } from 'vitest'
import { viewNames } from 'wallet-modal/schema'
import { ATTRIBUTES } from '../../kit/modal/src/element/ButtonView.ts'
import { CORE_ENV } from '../../kit/server/src/config/schema.ts'
import { allModules } from '../../kit/server/src/modules.ts'
import { inRoot } from '../../scripts/lib/paths.mjs'
import { LIBRARIES, manifestOf, runScript, typedExportsOf } from '../support/packed.ts'
import { describePackages } from './declarations.ts'

// Whatever is in a report is promised. After adding to one, run with `-u`; a line that goes away is a break.
// The server's routes are reported by tests/input/api.test.ts, which has a server running.

function entriesOf(folder: string) {
  const { name } = manifestOf(folder)
  return Object.fromEntries(
    typedExportsOf(folder).map((path) => [
      name + path.slice(1),
      inRoot(folder, 'src/exports', `${path.slice(2) || 'index'}.ts`),
    ]),
  )
}

async function manifestLines(folder: string) {
  const { name, exports = {}, bin = {} } = manifestOf(folder)
  const lines = Object.keys(exports).map((path) => `entry ${name}${path.slice(1)}`)
  for (const [command, script] of Object.entries<string>(bin)) {
    const { output } = await runScript(`${folder}/${script}`, ['--help'])
    for (const [, usage] of output.matchAll(/^ {2}(\S.*?)(?: {2}|$)/gm))
      lines.push(`command ${command} ${usage}`)
  }
  return lines
}

async function expectReport(folder: string, lines: string[]) {
  const all = [...lines, ...(await manifestLines(folder))].toSorted()
  await expect(`${all.join('\n')}\n`).toMatchFileSnapshot(`reports/${manifestOf(folder).name}.txt`)
}

let kit, server, devnet
beforeAll(() => void ([kit, server, devnet] = describePackages(LIBRARIES.map(entriesOf))))

test('the kit’s exports, types, views and element are those of its report', () =>
  expectReport('kit/modal', [
    ...kit,
    ...viewNames().map((name) => `view ${name}`),
    ...ATTRIBUTES.map((name) => `attribute ${name}`),
  ]))

test('the server’s exports, config, flags and variables are those of its report', () => {
  const variables = [CORE_ENV, ...allModules().map(({ env = {} }) => env)].flatMap(Object.keys)
  const flags = allModules()
    .flatMap(({ commands = [] }) => commands)
    .flatMap(({ name, options = {} }) => Object.keys(options).map((flag) => `${name} ${flag}`))
  return expectReport('kit/server', [
    ...server,
    ...variables.map((name) => `variable ${name}`),
    ...flags.map((flag) => `command wallet-modal-server ${flag}`),
  ])
})

test('the devnet’s exports and flags are those of its report', () => expectReport('kit/devnet', devnet))

test('the CLI’s flags are those of its report', () => expectReport('cli', []))
