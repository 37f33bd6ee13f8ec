import type { FrameTheme } from '@wallet-modal/protocol/embedded/frameMessages'
import { aborted } from '../refusals.ts'
import { toFrameError } from '../toFrameError.ts'
import type { Prompt, PromptAnswer, PromptNotice, PromptReply } from './prompt.ts'
import { PROMPT_HELLO } from './prompt.ts'

/** Whoever waits for a prompt. It shows the page for the id, and can do no more than give up. */
export interface Requester {
  signal: AbortSignal
  waiting(promptId?: string): void
}

interface Open {
  prompt: Prompt
  ports: MessagePort[]
  onAnswer(answer: PromptAnswer): Promise<void> | void
}

/**
 * The asking end of a prompt. The host knows a prompt's id, but only a page of the wallet's own origin is given
 * its content or heard, over a port that never passes through the host.
 */
export class Prompts {
  readonly #open = new Map<string, Open>()
  #theme: FrameTheme | undefined

  /** The host's language. */
  get locale(): string | undefined {
    return this.#theme?.locale
  }

  listen(): void {
    window.addEventListener('message', ({ origin, data, ports: [port] }) => {
      const open = origin === location.origin && data?.type === PROMPT_HELLO && this.#open.get(data.id)
      if (!open || !port) return
      open.ports.push(port)
      port.onmessage = async (event: MessageEvent<PromptAnswer>) => {
        const reply: PromptReply = {}
        try {
          if (!this.#open.has(data.id)) throw aborted()
          await open.onAnswer(event.data)
        } catch (error) {
          reply.failure = toFrameError(error).toJSON()
        }
        event.ports[0]?.postMessage(reply)
      }
      this.#tell([port], { type: 'show', prompt: open.prompt, theme: this.#theme })
    })
  }

  setTheme(theme: FrameTheme | undefined): void {
    this.#theme = theme
    for (const { ports, prompt } of this.#open.values()) this.#tell(ports, { type: 'show', prompt, theme })
  }

  /** Returns the function that ends the prompt. */
  show(prompt: Prompt, requester: Requester, onAnswer: Open['onAnswer'] = () => {}): () => void {
    if (requester.signal.aborted) throw aborted()
    const id = crypto.randomUUID()
    const ports: MessagePort[] = []
    this.#open.set(id, { prompt, ports, onAnswer })
    requester.waiting(id)
    return () => {
      if (this.#open.delete(id)) this.#tell(ports, { type: 'end' })
    }
  }

  /** Shows a prompt until `onAnswer` calls `settle` or the asker gives up. What `onAnswer` throws goes to the prompt's page. */
  ask<T>(
    prompt: Prompt,
    requester: Requester,
    onAnswer: (answer: PromptAnswer, settle: (value: T) => void) => Promise<void> | void,
  ): Promise<T> {
    return new Promise((resolve, reject) => {
      const end = this.show(prompt, requester, (answer) =>
        onAnswer(answer, (value) => (end(), resolve(value))),
      )
      requester.signal.addEventListener('abort', () => (end(), reject(aborted())))
    })
  }

  #tell(ports: MessagePort[], notice: PromptNotice): void {
    for (const port of ports) port.postMessage(notice)
  }
}
