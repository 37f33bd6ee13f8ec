import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync } from 'node:fs'
import { inRoot } from '../../scripts/lib/paths.mjs'

/** The folder that `build` fills. It is kept until one of the `inputs`, which are files, changes. */
export async function cachedBuild(
  name: string,
  inputs: string[],
  build: (folder: string) => Promise<unknown>,
) {
  const hash = inputs.reduce((sum, file) => sum.update(readFileSync(file)), createHash('sha1'))
  const built = inRoot('.cache/pages', `${name}-${hash.digest('hex').slice(0, 12)}`)
  if (existsSync(built)) return built
  const draft = `${built}.${process.pid}`
  mkdirSync(draft, { recursive: true })
  try {
    await build(draft)
    renameSync(draft, built)
  } catch (error) {
    // Another worker may have finished the same build first.
    if (!existsSync(built)) throw error
  } finally {
    rmSync(draft, { recursive: true, force: true })
  }
  return built
}
