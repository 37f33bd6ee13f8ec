import { readFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { devices, type Page } from '@playwright/test'
import { prepareZXingModule, readBarcodes } from 'zxing-wasm/reader'
import { type App, expect, settle } from './test.ts'

const { defaultBrowserType: _, ...pixel } = devices['Pixel 7']

/** Options for `test.use` that make the app's browser an Android phone. */
export const PHONE_BROWSER = pixel

// The decoder's default is to fetch its WebAssembly from a CDN.
const wasm = readFileSync(createRequire(import.meta.url).resolve('zxing-wasm/reader/zxing_reader.wasm'))
prepareZXingModule({ overrides: { wasmBinary: new Uint8Array(wasm).buffer } })

export async function pairingUri(app: App): Promise<string> {
  await expect.poll(() => app.call('getPairingUri')).toMatch(/^wc:/)
  return app.call('getPairingUri')
}

export async function readQrCode(picture: Buffer) {
  const codes = await readBarcodes(new Uint8Array(picture), { formats: ['QRCode'] })
  expect(codes).toHaveLength(1)
  return codes[0].text
}

/** Reads the modal's QR code from a screenshot of the page, as a camera would. */
export async function scanQrCode({ page, dialog }: App) {
  await expect(dialog.getByRole('img', { name: 'QR code' })).toBeVisible()
  await settle(page)
  return readQrCode(await page.screenshot())
}

export interface OpenedLink {
  url: string
  target: string
  /** Whether the page opened it while a click was still being handled. */
  inTap: boolean
}

/** No wallet app can open here, so this notes what the page asks `window.open` for. Call it before `app.open`. */
export async function recordLinks(page: Page) {
  await page.addInitScript(() => {
    const links: unknown[] = ((window as any).openedLinks = [])
    window.open = (url, target) => (links.push({ url, target, inTap: !!(window as any).isClicking }), null)
    addEventListener(
      'click',
      () => {
        Object.assign(window, { isClicking: true })
        setTimeout(() => Object.assign(window, { isClicking: false }))
      },
      true,
    )
  })
  return () => page.evaluate(() => (window as any).openedLinks as OpenedLink[])
}
