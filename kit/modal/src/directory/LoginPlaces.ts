import { action, makeObservable, observableRef, when } from 'mobx'
import * as v from 'valibot'
import type { Runtime } from '../runtime/Runtime.ts'
import { serviceUrl } from '../settings/serviceUrl.ts'
import type { StoredValue } from '../storage/VersionedStorage.ts'

type LoginMethod = 'email' | 'social'

const LONGEST_WAIT_MS = 3000

/** Keeps room for the ways to log in until the server has named them, so that no wallet moves from under a pointer. */
export class LoginPlaces {
  isWaiting = true
  readonly #last: StoredValue<LoginMethod[]>

  constructor(private readonly deps: Pick<Runtime, 'dialog' | 'settings' | 'storage' | 'signal'>) {
    this.#last = deps.storage.value('loginMethods', v.array(v.picklist(['email', 'social'])))
    makeObservable(this, { isWaiting: observableRef, settle: action })
    const { dialog, signal } = deps
    const wait = (): void => {
      const timer = setTimeout(() => this.settle(), LONGEST_WAIT_MS)
      signal.addEventListener('abort', () => clearTimeout(timer))
    }
    // The server is first asked as the dialog opens.
    when(() => dialog.isOpen, wait, { signal })
  }

  /** What the app wants, less what the server lacked at the last visit. */
  get reserved(): LoginMethod[] {
    const { current } = this.deps.settings
    if (!this.isWaiting || !serviceUrl(current, 'embedded')) return []
    const isWanted = { email: current.features.email, social: !!(current.features.socials || [])[0] }
    return (this.#last.read() ?? (['email', 'social'] as const)).filter((method) => isWanted[method])
  }

  /** With no `offered`, the server gave no answer. */
  settle(offered?: LoginMethod[]): void {
    this.isWaiting = false
    if (offered) this.#last.write(offered)
  }
}

export const loginPlaces = (runtime: Runtime): LoginPlaces => new LoginPlaces(runtime)
