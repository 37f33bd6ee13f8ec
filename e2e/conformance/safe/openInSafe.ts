import { join } from 'node:path'
import type { Page } from '@playwright/test'
import { serve } from '../../support/site.ts'
import { expect } from '../../support/test.ts'
import { Prompts } from '../Prompts.ts'
import type { SharedSafe } from './SharedSafe.ts'

/** Plays Safe's own page, which shows the app in a frame and answers Safe's SDK there. */
export async function openInSafe(page: Page, safe: SharedSafe, appUrl: string) {
  const prompts = new Prompts()
  const asking = {
    sendTransactions: ({ txs }) => `${txs.length} calls`,
    signMessage: () => 'a message',
  }
  await page.exposeFunction('answerSafeApp', async (method, params) =>
    asking[method] && !(await prompts.ask(asking[method](params)))
      ? { success: false, error: 'Transaction was rejected' }
      : safe.answer(method, params),
  )
  const site = await serve(join(import.meta.dirname, 'page'), { host: '127.0.0.2' })
  page.once('close', site.close)
  await page.goto(`${site.url}/#${appUrl}`)
  return {
    frame: page.frames()[1],
    prompts,
    /** The first owner signs, which puts the proposal in the queue. */
    async approve() {
      const queued = safe.proposals.length
      await prompts.approve()
      await expect.poll(() => safe.proposals.length).toBe(queued + 1)
    },
  }
}
