import { pause } from '@wallet-modal/protocol/pause'
import { parseWalletEntry, type WalletEntry, type WalletPage } from '@wallet-modal/protocol/wallets/entry'
import type { WalletQuery } from '@wallet-modal/protocol/wallets/search'
import * as v from 'valibot'
import { withDeadline } from '../async/Latest.ts'
import type { Runtime } from '../runtime/Runtime.ts'
import { api } from '../server/Api.ts'

/** With no retries either: the built-in list is a better answer than a wait. */
const TIMEOUT_MS = 5000
const PREFETCHED_IMAGES = 20
const PREFETCH_WAIT_MS = 2000
const MAX_PAGE_ENTRIES = 1000

const pageSchema = v.object({
  data: v.pipe(v.array(v.unknown()), v.maxLength(MAX_PAGE_ENTRIES)),
  count: v.pipe(v.number(), v.minValue(0)),
})

/** So that the first screen of wallets appears with its logos. A slow image does not hold the list up for long. */
async function prefetchImages(wallets: readonly WalletEntry[]): Promise<void> {
  const decode = async ({ image_url: src }: WalletEntry): Promise<void> => {
    if (!src) return
    const image = Object.assign(new Image(), { referrerPolicy: 'no-referrer' })
    // Each in a task of its own, since starting twenty downloads holds up a slow device.
    await pause(0)
    await Object.assign(image, { src }).decode()
  }
  const images = Promise.allSettled(wallets.slice(0, PREFETCHED_IMAGES).map(decode))
  await withDeadline(PREFETCH_WAIT_MS, images).catch(() => undefined)
}

export async function findInService(
  runtime: Runtime,
  query: WalletQuery,
  signal: AbortSignal,
): Promise<WalletPage> {
  const server = runtime.use(api)
  const { include, exclude, chains, ...rest } = query
  const { data, count } = await server.get('/getWallets', pageSchema, {
    service: 'wallets',
    query: { ...rest, include: include?.join(), exclude: exclude?.join(), chains: chains?.join() },
    signal,
    retries: 0,
    timeoutMs: TIMEOUT_MS,
  })
  const imageOf = (id: string): string =>
    server.url(`/getWalletImage/${encodeURIComponent(id)}`, { service: 'wallets' })
  const wallets = data
    .flatMap((item) => parseWalletEntry(item) ?? [])
    .map((wallet) => ({
      ...wallet,
      image_url: wallet.image_url ?? (wallet.image_id && imageOf(wallet.image_id)),
    }))
  await prefetchImages(wallets)
  return { data: wallets, count }
}
