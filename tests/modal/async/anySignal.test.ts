import { getEventListeners } from 'node:events'
import { afterEach, beforeEach, describe, expect, test } from 'vitest'
import { anySignal } from '../../../kit/modal/src/async/anySignal.ts'

const native = AbortSignal.any

describe.each([
  ['with', native],
  ['without', undefined],
])('in a browser %s AbortSignal.any', (_, any) => {
  beforeEach(() => void Object.assign(AbortSignal, { any }))
  afterEach(() => void Object.assign(AbortSignal, { any: native }))

  test('the first signal to abort gives the reason, and the others keep no listener', () => {
    const [lasting, brief] = [new AbortController(), new AbortController()]
    const signal = anySignal(lasting.signal, undefined, brief.signal)
    // Unlike a browser, Node 24.16 keeps track of which came first only while something listens.
    const heard = []
    signal.addEventListener('abort', () => heard.push(signal.reason))
    expect(signal.aborted).toBe(false)
    brief.abort('brief')
    expect(getEventListeners(lasting.signal, 'abort')).toEqual([])
    lasting.abort('lasting')
    expect(signal.reason).toBe('brief')
    expect(heard).toEqual(['brief'])
  })

  test('a signal that has already aborted counts at once', () => {
    const [before, after] = [new AbortController().signal, new AbortController().signal]
    expect(anySignal(before, AbortSignal.abort('one'), AbortSignal.abort('two'), after).reason).toBe('one')
    expect([before, after].flatMap((signal) => getEventListeners(signal, 'abort'))).toEqual([])
  })
})
