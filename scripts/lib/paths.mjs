import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const root = fileURLToPath(new URL('../..', import.meta.url))

/** The published packages, each after the ones that it needs. */
export const packages = ['kit/modal', 'kit/server', 'kit/devnet', 'cli']

/** All that a pack needs built. The server carries the wallet, which draws with the modal's primitives. */
export const builds = ['kit/modal', 'kit/wallet', 'kit/server', 'kit/devnet', 'cli']

export const playgroundBuilds = [...builds.filter((folder) => folder !== 'cli'), 'playground']

export const inRoot = (...parts) => join(root, ...parts)
