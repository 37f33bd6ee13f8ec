import { when } from 'mobx'
import { afterEach, expect, onTestFinished, test, vi } from 'vitest'
import { createWalletModal } from 'wallet-modal'
import { mainnet } from 'wallet-modal/networks'
import { directory } from '../../../kit/modal/src/directory/Directory.ts'
import { WalletPages } from '../../../kit/modal/src/directory/WalletPages.ts'
import { RUNTIME } from '../../../kit/modal/src/runtime/Modal.ts'
import { standIn } from '../../server/standIn.ts'

afterEach(() => (vi.useRealTimers(), vi.unstubAllGlobals()))

test('a page of 40 waits up to 2 s for its first 20 logos, and a search waits 300 ms for the next key', async () => {
  const service = await standIn(({ url }) => {
    const length = Number(url.searchParams.get('entries'))
    const wallet = (_, at) => ({
      id: `${at}`,
      name: `W${at}`,
      image_id: `${length}-${at}`,
      mobile_link: 'w://',
    })
    return { count: 500, data: Array.from({ length }, wallet) }
  })
  const logos: string[] = []
  let onImages
  let made = 0
  const prefetching = new Promise((resolve) => (onImages = resolve))
  class StalledImage {
    src = ''
    constructor() {
      if (++made >= 20) onImages()
    }
    decode() {
      if (this.src.includes('/getWalletImage/40-')) logos.push(this.src)
      return new Promise(() => {})
    }
  }
  vi.stubGlobal('Image', StalledImage)
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const modal = createWalletModal({ networks: [mainnet], services: { wallets: service.url } })
  const searches: string[] = []
  const pages = new WalletPages(
    modal[RUNTIME].use(directory),
    () => [],
    (text) => searches.push(text),
  )
  const stop = pages.start()
  onTestFinished(() => (stop(), modal.dispose(), void service.close()))

  await prefetching
  await vi.advanceTimersByTimeAsync(0)
  expect(logos).toHaveLength(20)
  await vi.advanceTimersByTimeAsync(1999)
  expect(pages.status).toBe('loading')
  await vi.advanceTimersByTimeAsync(1)
  await when(() => pages.status === 'ready')
  expect(pages.listings).toHaveLength(40)

  pages.setText('me')
  await vi.advanceTimersByTimeAsync(299)
  pages.setText('meta')
  await vi.advanceTimersByTimeAsync(299)
  expect(searches).toEqual([])
  await vi.advanceTimersByTimeAsync(1)
  expect(searches).toEqual(['meta'])
})

test.each([
  ['MetaMask Wallet', ['MetaMask']],
  ['Phantom wallet', ['Phantom']],
  ['Ledger Live', ['Ledger']],
  ['the meta mask app', ['MetaMask']],
  ['acme', ['Acme Vault']],
  ['rainbow', ['Rainbow']],
  ['no such wallet', []],
])('a search for "%s" finds %j, among listed and installed wallets', async (search, names) => {
  const modal = createWalletModal({ networks: [mainnet] })
  const installed = ['Acme Vault', 'Rainbow'].map(
    (name) => ({ id: name, name, type: 'ANNOUNCED', namespace: 'eip155' }) as const,
  )
  const pages = new WalletPages(
    modal[RUNTIME].use(directory),
    () => installed,
    () => {},
  )
  pages.setText(search)
  onTestFinished(pages.start())
  await when(() => pages.status === 'ready')
  expect(pages.listings.map(({ wallet }) => wallet.name)).toEqual(names)
})
