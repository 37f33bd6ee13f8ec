import { execFileSync, spawnSync } from 'node:child_process'
import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { inRoot, packages } from '../scripts/lib/paths.mjs'
import { manifestOf, pack, tarballOf } from './support/packed.ts'
import { scratchFolder } from './support/samples.ts'

test.each(packages)(
  '%s has its README, licence and fields, and passes a dry run of publishing',
  { timeout: 600_000 },
  async (folder) => {
    await pack()
    const { name, version, repository, engines, license } = manifestOf(folder)
    expect([repository.directory, engines, license]).toEqual([folder, manifestOf('.').engines, 'MIT'])
    const inTarball = (file) =>
      execFileSync('tar', ['-xzOf', tarballOf(folder), `package/${file}`], { encoding: 'utf8' })
    expect(inTarball('LICENSE')).toBe(readFileSync(inRoot('LICENSE'), 'utf8'))
    const readme = inTarball('README.md')
    expect(readme).toMatch(new RegExp(`^# ${name}\\n`))
    expect(readme, 'a link that leads nowhere on npm').not.toMatch(/\]\((?!https:|#)/)

    const args = ['publish', tarballOf(folder), '--dry-run', '--offline', '--tag', 'latest']
    const { status, stdout, stderr } = spawnSync('npm', args, { encoding: 'utf8' })
    expect([status, stdout.trim()], stderr).toEqual([0, `+ ${name}@${version}`])
  },
)

test('one command sets the version wherever it is stated, and a bad one changes nothing', () => {
  const { path, remove } = scratchFolder()
  onTestFinished(remove)
  const { version } = manifestOf('.')
  const stating = execFileSync('git', ['grep', '-lF', version, '--', ':!tests', ':!e2e', ':!checks'], {
    cwd: inRoot(),
    encoding: 'utf8',
  })
    .trim()
    .split('\n')
  for (const file of [...stating, 'scripts']) cpSync(inRoot(file), join(path, file), { recursive: true })
  const run = (...args: string[]) =>
    spawnSync(process.execPath, [join(path, 'scripts/setVersion.mjs'), ...args], { encoding: 'utf8' })
  const read = (file) => readFileSync(join(path, file), 'utf8')

  for (const args of [['1.2'], ['7.8.9', '--repository', 'https://ann:token@example.com/a/b']])
    expect(run(...args)).toMatchObject({ status: 1, stdout: '' })
  expect(run('v7.8.9', '--repository', 'https://example.com/ann/modal.git').status).toBe(0)

  // Prose that tells of an earlier release has the number bare, and keeps it.
  const stated = new RegExp(`["']${version}["']|-${version}\\.tgz`)
  expect(stating.filter((file) => file !== 'package-lock.json' && stated.test(read(file)))).toEqual([])
  const lock = JSON.parse(read('package-lock.json'))
  for (const folder of packages) {
    const manifest = JSON.parse(read(`${folder}/package.json`))
    expect(manifest).toMatchObject({
      version: '7.8.9',
      repository: { url: 'git+https://example.com/ann/modal.git', directory: folder },
    })
    expect([lock.packages[folder].version, lock.packages[folder].peerDependencies]).toEqual([
      '7.8.9',
      manifest.peerDependencies,
    ])
  }
})
