import { formatUnits } from '@wallet-modal/protocol/amounts/units'
import { shortenAddress } from '@wallet-modal/protocol/text/display'
import { makeAutoObservable, observableRef } from 'mobx'
import type { PageDevnet } from 'wallet-modal-devnet/wallet'
import { askPart } from '../scenarios/askPart.ts'

/** The version of the Safe Apps SDK whose messages these are. */
const VERSION = '9.1.0'
const REJECTED = { success: false, error: 'Transaction was rejected' }

interface SdkRequest {
  id: string
  method: string
  params?: { txs?: { to: string; value: string; data: string }[] }
}

interface Prompt {
  what: string
  answer(isSigned: boolean): void
}

/** What the first owner is asked to sign, if the request needs that. */
function describe({ method, params }: SdkRequest): string | undefined {
  if (method === 'signMessage' || method === 'signTypedMessage') return 'sign a message'
  const [first, ...others] = (method === 'sendTransactions' && params?.txs) || []
  if (!first) return undefined
  if (others.length > 0) return `make ${others.length + 1} calls`
  const to = shortenAddress(first.to)
  return first.data === '0x' ? `send ${formatUnits(BigInt(first.value), 18)} ETH to ${to}` : `call ${to}`
}

/** Plays Safe's own page: it answers the SDK in the app's frame, and lets the visitor be both owners. */
export class SafeInterface {
  prompts: Prompt[] = []
  /** The nonces of the proposals that the first owner has signed. */
  waiting: number[] = []
  isBusy = false
  problem = ''

  constructor(private readonly devnet: PageDevnet) {
    makeAutoObservable<this, 'devnet'>(this, { devnet: false, prompts: observableRef })
  }

  async hear(app: Window, request: SdkRequest): Promise<void> {
    const what = describe(request)
    const isRefused = what !== undefined && !(await this.#ask(what))
    const reply = isRefused
      ? REJECTED
      : await askPart<object>(this.devnet, 'safe/answer', request).catch((error: Error) => {
          this.update({ problem: error.message })
          return { success: false, error: error.message }
        })
    app.postMessage({ id: request.id, version: VERSION, ...reply }, location.origin)
    if (what !== undefined || request.method === 'getSafeInfo') await this.#readQueue()
  }

  /** What the second owner does with the next proposal. */
  async decide(step: 'execute' | 'cancel'): Promise<void> {
    this.update({ isBusy: true, problem: '' })
    await askPart(this.devnet, `safe/${step}`, {}).catch((error: Error) =>
      this.update({ problem: error.message }),
    )
    await this.#readQueue()
    this.update({ isBusy: false })
  }

  update(change: Partial<Pick<SafeInterface, 'prompts' | 'waiting' | 'isBusy' | 'problem'>>): void {
    Object.assign(this, change)
  }

  #ask(what: string): Promise<boolean> {
    return new Promise((resolve) => {
      const answer = (isSigned: boolean): void => {
        this.update({ prompts: this.prompts.filter((prompt) => prompt.answer !== answer) })
        resolve(isSigned)
      }
      this.update({ prompts: [...this.prompts, { what, answer }] })
    })
  }

  async #readQueue(): Promise<void> {
    await askPart<number[]>(this.devnet, 'safe/waiting').then(
      (waiting) => this.update({ waiting }),
      (error: Error) => this.update({ problem: error.message }),
    )
  }
}
