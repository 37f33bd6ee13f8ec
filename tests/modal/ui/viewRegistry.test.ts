import { expect, test, vi } from 'vitest'
import { ViewRegistry } from '../../../kit/modal/src/ui/dialog/ViewRegistry.ts'

test('a view is fetched ahead once, and a failure of that is tried again when the view is wanted', async () => {
  const View = () => null
  const Send = vi.fn().mockRejectedValueOnce(new Error('Offline')).mockResolvedValue({ default: View })
  const views = new ViewRegistry({
    catalog: { loaded: {}, lazy: { Send }, loadPlugins: async () => ({ all: [] }) },
    loadText: async () => {},
    mayPrefetch: () => true,
  } as never)
  views.prefetch('Send')
  views.prefetch('Send')
  await new Promise(setImmediate)
  views.prefetch('Send')
  expect(Send).toHaveBeenCalledTimes(1)

  views.load('Send')
  await vi.waitFor(() => expect(views.get('Send')).toEqual({ status: 'ready', View }))
})
