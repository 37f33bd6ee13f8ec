import type { FrameLocator, Page } from '@playwright/test'
import type { Devnet } from 'wallet-modal-devnet'
import { EmailWalletDriver } from '../../kit/devnet/src/playwright/EmailWalletDriver.ts'
import { DeviceKey } from '../../kit/wallet/src/login/DeviceKey.ts'
import { FrameApi } from '../../kit/wallet/src/login/FrameApi.ts'
import { mayClose } from './closing.ts'
import { type App, expect } from './test.ts'

/** An address that no other test has used, so that no cooldown is shared. */
export const newEmail = () => `${crypto.randomUUID().slice(0, 8)}@example.com`

/** The wallet's visible frame in the dialog: code entry or an approval. */
export const promptIn = (app: App) => app.dialog.frameLocator('iframe')

export async function submitEmail(app: App, typed: string) {
  if (!(await app.dialog.isVisible())) await app.call('open', { view: 'Connect' })
  await app.dialog.getByRole('textbox', { name: 'Email' }).fill(typed)
  await app.dialog.getByRole('button', { name: 'Continue with email' }).click()
}

/** Opens the mailed link in another tab and approves the browser. */
export async function approveInTab(app: App, link: string) {
  const tab = await app.page.context().newPage()
  await tab.goto(link)
  await tab.getByRole('button', { name: 'Approve' }).click()
  await expect(tab.getByText('Browser approved')).toBeVisible()
  await tab.close()
}

/** Sends what the link's page sends, as from a phone that has the mail, and so spares the browser a tab. */
export async function approveElsewhere(_: App, link: string) {
  const { origin, searchParams, hash } = new URL(link)
  const api = new FrameApi(origin, searchParams.get('projectId')!, new DeviceKey())
  await api.post('/email/answer', { token: hash.replace('#device=', ''), isApproved: true })
}

export const enterCode = (prompt: FrameLocator | Page, code: string) =>
  prompt.getByLabel('6-digit code').fill(code)

/** Resolves to the account once the app is connected. */
export async function connected(app: App, namespace?: string) {
  await expect.poll(async () => (await app.account(namespace)).status).toBe('connected')
  return app.account(namespace)
}

/** A login from a new browser, up to its code. The devnet needs its `mailbox` part. */
export async function proveEmail(app: App, devnet: Devnet, email: string, approveDevice = approveElsewhere) {
  const mailbox = devnet.part('mailbox')
  await submitEmail(app, email)
  await approveDevice(app, (await mailbox.next(email)).link!)
  await enterCode(promptIn(app), (await mailbox.next(email)).code!)
}

/** A whole login, which secures a new user-held wallet. Resolves to the account. */
export async function logInByEmail(
  app: App,
  devnet: Devnet,
  email = newEmail(),
  approveDevice = approveElsewhere,
) {
  await proveEmail(app, devnet, email, approveDevice)
  await new EmailWalletDriver(app.page, devnet).finish()
  return connected(app)
}

/**
 * Against clickjacking, Chromium drops input for 500 ms after a frame that tracks its visibility has moved or changed
 * its size. The rest is for the browser's other processes, which hear of the move later than the page does.
 */
const FRAME_REST_MS = 800

/** Waits until the dialog's frame takes input. */
async function frameAtRest(prompt: FrameLocator) {
  await prompt.owner().evaluate(async (frame, restMs) => {
    for (let last = '', since = 0, now = 0; now - since < restMs;) {
      await new Promise((later) => setTimeout(later, 50))
      now = performance.now()
      const box = JSON.stringify(frame.getBoundingClientRect())
      if (box !== last) [last, since] = [box, now]
    }
  }, FRAME_REST_MS)
}

/** Reads a request to its end and approves it, in the dialog's frame or in a popup. */
export async function approve(prompt: FrameLocator | Page) {
  const button = prompt.getByRole('button', { name: 'Approve', exact: true })
  const atRest = async () => 'owner' in prompt && frameAtRest(prompt)
  const details = prompt.getByRole('group', { name: 'What is asked' })
  await details.waitFor()
  // Where the end is depends on the frame's final size.
  await atRest()
  await details.evaluate((list) => list.scrollTo(0, list.scrollHeight))
  await expect(button).toBeEnabled()
  await atRest()
  await button.click().catch(mayClose)
}

/** Calls the EIP-1193 provider. It resolves to `{ result }` or to the error's `{ code, message }`. */
export function rpc(app: App, method: string, params?: unknown): Promise<any> {
  return app.page.evaluate(
    (call) =>
      window.modal
        .getProvider('eip155')
        .request(call)
        .then(
          (result) => ({ result }),
          ({ code, message }) => ({ code, message }),
        ),
    { method, params },
  )
}

/** Does something that opens a popup, and resolves to that. */
export async function popupFrom(page: Page, tap: () => Promise<unknown>) {
  const [popup] = await Promise.all([page.waitForEvent('popup'), tap()])
  return popup
}
