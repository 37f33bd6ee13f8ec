import { action, computed, makeObservable, observableRef, reaction } from 'mobx'
import { useSyncExternalStore } from 'react'

class Counter {
  last = 0

  constructor() {
    makeObservable(this, { last: observableRef, next: computed, raise: action })
  }

  get next() {
    return this.last + 1
  }

  raise() {
    this.last = this.next
  }
}

const counter = new Counter()
const read = () => counter.next
const subscribe = (onChange) => reaction(read, onChange)

/** The least that a page does with MobX: one store, and one component that follows it. */
export const useCount = () => useSyncExternalStore(subscribe, read)
