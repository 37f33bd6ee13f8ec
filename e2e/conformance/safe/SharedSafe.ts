import { createRequire } from 'node:module'
import { safeArtifacts, SharedSafe as PlaygroundSafe } from '../../../playground/devnet/SharedSafe.mjs'

const require = createRequire(import.meta.url)
const artifacts = safeArtifacts((file) => require(`@safe-global/safe-contracts/${file}`))

export type SharedSafe = PlaygroundSafe

/** The playground's Safe, on the contracts of 1.4.1 in place of the newest. */
export const SharedSafe = {
  deploy: (chain, ether?: string) => PlaygroundSafe.deploy(chain, artifacts, ether),
}
