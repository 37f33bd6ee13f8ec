import { WalletModalError } from 'wallet-modal/plugin'

/** Few enough for any node: one that allows only 5 blocks a call is asked for them in 200 pieces. */
const STEP_BLOCKS = 800n
/** The newest blocks may yet be replaced, and a node may be behind the one that named them. So they are read again. */
const RECENT_BLOCKS = 32n

const least = (a: bigint, b: bigint): bigint => (a < b ? a : b)

/**
 * A search of the chain that is repeated until it finds something, and goes on each time from where it stopped.
 * Nodes limit the blocks in a search for logs, to anything from 5 to 10,000, and days make many more than that.
 */
export class BlockSearch {
  #next: bigint
  #isNarrow = false

  constructor(start: bigint) {
    this.#next = start
  }

  /** `read` gets the first and the last block of a range. Unless it finds something, this rejects while blocks are left. */
  async look<Found>(
    newest: bigint,
    read: (first: bigint, last: bigint) => Promise<Found | undefined>,
  ): Promise<Found | undefined> {
    const [first, recent] = [least(this.#next, newest), newest - RECENT_BLOCKS + 1n]
    const readTo = async (last: bigint): Promise<Found | undefined> => {
      const found = await read(first, last)
      const next = least(last + 1n, recent)
      if (!found && next > this.#next) this.#next = next
      return found
    }
    if (newest - first < STEP_BLOCKS) return readTo(newest)
    try {
      if (!this.#isNarrow) return await readTo(newest)
    } catch {
      // If the range was not the cause, the narrow ones below fail too.
    }
    // What has just happened does not wait for its turn.
    const found = (await read(recent, newest)) ?? (await readTo(first + STEP_BLOCKS - 1n))
    this.#isNarrow = true
    if (found) return found
    throw new WalletModalError('RPC_ERROR', `The search has ${newest - this.#next} blocks to go`)
  }
}
