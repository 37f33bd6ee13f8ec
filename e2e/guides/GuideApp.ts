import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { expect } from '@playwright/test'
import { freePort } from '../../tests/support/freePort.ts'
import { tarballOf } from '../../tests/support/packed.ts'
import { samplesIn } from '../../tests/support/samples.ts'

const QUIET = {
  ASTRO_DISABLE_UPDATE_CHECK: 'true',
  ASTRO_TELEMETRY_DISABLED: '1',
  DO_NOT_TRACK: '1',
  NEXT_TELEMETRY_DISABLED: '1',
  NUXT_TELEMETRY_DISABLED: '1',
}

/** An app outside the checkout, made of the docs' own blocks and the packed kit. */
export class GuideApp {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'guide-')))
  readonly #stops: (() => Promise<unknown>)[] = []

  write(files: Record<string, string>) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.folder, name)), { recursive: true })
      writeFileSync(join(this.folder, name), text)
    }
  }

  /** Writes each block under a heading to the file that its first line names. */
  copy(page: string, heading: string) {
    for (const sample of samplesIn(page)) {
      const name = /^(?:\/\/|<!--|#) (\S+)/.exec(sample.code)?.[1]
      if (name && sample.heading === heading) this.write({ [name]: sample.code })
    }
  }

  async install(packages: string[]) {
    this.write({ 'package.json': '{ "private": true, "type": "module" }' })
    const all = [`"${tarballOf('kit/modal')}"`, 'react', 'react-dom', 'viem', ...packages]
    await this.run(`npm install --no-audit --no-fund --engine-strict ${all.join(' ')}`)
    console.log(await this.run('npm ls --depth=0'))
  }

  /** Resolves to what the command printed. */
  async run(command: string) {
    const { child, output } = this.#start(command)
    const [code] = await once(child, 'close')
    expect(code, `${command}\n${output()}`).toBe(0)
    return output()
  }

  /** Starts a server on the loopback port in `$PORT`, and resolves to its URL once it answers at `path`. */
  async serve(command: string, fixedPort?: number, path = '/') {
    const port = fixedPort ?? (await freePort())
    const { child, output } = this.#start(command, { HOST: '127.0.0.1', PORT: String(port) })
    const closed = once(child, 'close')
    this.#stops.push(async () => (child.exitCode === null && process.kill(-child.pid!, 'SIGKILL'), closed))
    const url = `http://127.0.0.1:${port}`
    const state = async () => ((await fetch(url + path).catch(() => undefined))?.ok ? 'up' : output())
    await expect.poll(state, { timeout: 180_000 }).toBe('up')
    return url
  }

  async stop() {
    for (const stop of this.#stops.splice(0)) await stop()
  }

  async remove() {
    await this.stop()
    rmSync(this.folder, { recursive: true, force: true })
  }

  #start(command: string, variables = {}) {
    const env = { ...process.env, ...QUIET, ...variables }
    // In a process group of its own, so that a server's helpers end with it.
    const child = spawn(command, { cwd: this.folder, env, shell: true, detached: true })
    let text = ''
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (more) => (text += more))
    return { child, output: () => text }
  }
}
