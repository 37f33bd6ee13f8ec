import { pause } from '@wallet-modal/protocol/pause'

const FIRST_PAUSE_MS = 100
const MAX_PAUSE_MS = 2000

/** Reads until there is an answer, or gives `undefined` after `timeoutMs`. A failed read says nothing of what was sent. */
export async function poll<T>(read: () => Promise<T | null>, timeoutMs: number): Promise<T | undefined> {
  const deadline = Date.now() + timeoutMs
  for (let ms = FIRST_PAUSE_MS; ; ms = Math.min(ms * 2, MAX_PAUSE_MS)) {
    const answer = await read().catch(() => null)
    if (answer !== null) return answer
    if (Date.now() >= deadline) return undefined
    await pause(ms)
  }
}
