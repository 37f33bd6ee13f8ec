import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { vi } from 'vitest'
import { findLitecoind } from '../../scripts/lib/programs.mjs'
import { freePort } from './freePort.ts'

const ISOLATED =
  '-regtest -listen=0 -connect=0 -dnsseed=0 -dns=0 -discover=0 -upnp=0 -listenonion=0 -networkactive=0'
const COINBASE_MATURITY = 100

/** A regtest node of Litecoin, whose transactions, scripts and signatures are Bitcoin's. Its addresses are not. */
export async function startRegtest() {
  const program = findLitecoind()
  if (!program) throw new Error('These tests need litecoind. Install it, or set LITECOIND to its path.')
  const folder = mkdtempSync(join(tmpdir(), 'wm-regtest-'))
  const port = await freePort()
  const rpcFlags = `-rpcbind=127.0.0.1 -rpcallowip=127.0.0.1 -rpcport=${port} -rpcuser=test -rpcpassword=test`
  // With MWEB on, mining fails after block 431.
  const flags = `${ISOLATED} ${rpcFlags} -disablewallet -txindex -vbparams=mweb:-2:0`.split(' ')
  const child = spawn(program, [...flags, `-datadir=${folder}`], { stdio: 'ignore' })
  const exited = once(child, 'exit')

  async function rpc(method: string, ...params: unknown[]) {
    const headers = { authorization: `Basic ${btoa('test:test')}` }
    const response = await fetch(`http://127.0.0.1:${port}`, {
      method: 'POST',
      headers,
      body: JSON.stringify({ method, params }),
    })
    const { result, error } = await response.json()
    if (error) throw new Error(error.message)
    return result
  }
  const mine = (blocks: number, script = '51') => rpc('generatetodescriptor', blocks, `raw(${script})`)
  await vi.waitFor(() => rpc('getblockcount'), { timeout: 60_000 })

  return {
    rpc,
    /** A spendable output at each script, in the form of a PSBT input. */
    async fund(scripts: Buffer[]) {
      const inputs = []
      for (const script of scripts) {
        const [block] = await mine(1, script.toString('hex'))
        const [{ txid, vout }] = (await rpc('getblock', block, 2)).tx
        inputs.push({ hash: txid, index: 0, witnessUtxo: { script, value: Math.round(vout[0].value * 1e8) } })
      }
      await mine(COINBASE_MATURITY)
      return inputs
    },
    /** Mines a block and gives the ids of its transactions. */
    mineBlock: async (): Promise<string[]> => (await rpc('getblock', (await mine(1))[0])).tx,
    async stop() {
      child.kill()
      await exited
      rmSync(folder, { recursive: true, force: true })
    },
  }
}
