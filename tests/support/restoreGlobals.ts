import { afterAll, vi } from 'vitest'

// The next file runs in this same process.
afterAll(() => {
  vi.unstubAllGlobals()
  vi.restoreAllMocks()
  vi.useRealTimers()
})
