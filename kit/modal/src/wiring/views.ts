import { loaded } from '../async/loadOnce.ts'
import type { MountedViews } from '../dialog/Dialog.ts'
import { RUNTIME, type WalletModal } from '../runtime/Modal.ts'
import { mountViews } from '../ui/dialog/mount.tsx'
import * as connectViews from '../ui/views/connect/index.ts'
import { lazyViews } from './lazyViews.ts'

/** Downloads with the first opening. The connect views come in the same download, so the list takes one round trip. */
export async function views(modal: WalletModal): Promise<MountedViews> {
  const runtime = modal[RUNTIME]
  const mounted = await mountViews(modal, {
    loaded: connectViews,
    lazy: lazyViews,
    loadPlugins: async () => runtime.use((await loaded(import('./plugins.ts'))).plugins),
  })
  return {
    ...mounted,
    check: async (view, data) =>
      (await loaded(import('./viewArguments.ts'))).checkArguments(runtime, view, data),
  }
}
