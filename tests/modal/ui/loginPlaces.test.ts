import { runInAction } from 'mobx'
import { expect, onTestFinished, test, vi } from 'vitest'
import { evm } from 'wallet-modal/evm'
import { mainnet } from 'wallet-modal/networks'
import { loginPlaces } from '../../../kit/modal/src/directory/LoginPlaces.ts'
import { RUNTIME } from '../../../kit/modal/src/runtime/Modal.ts'
import { connectMethods } from '../../../kit/modal/src/ui/views/connect/methods.ts'
import { openPage } from '../chains/page.ts'

test('the wallet list keeps room for the logins that the server last offered, until 3 s after it opens', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  onTestFinished(() => void vi.useRealTimers())
  const { load } = openPage()
  const visit = async (services: object = { url: 'http://localhost:1' }) =>
    (await load({ adapters: [evm()], networks: [mainnet], services }))[RUNTIME]

  expect(connectMethods(await visit({}))).toEqual(['wallet'])
  const first = await visit()
  expect(connectMethods(first)).toEqual(['email', 'social', 'wallet'])
  first.use(loginPlaces).settle(['email'])

  const second = await visit()
  expect(connectMethods(second)).toEqual(['email', 'wallet'])
  vi.advanceTimersByTime(3000)
  expect(connectMethods(second)).toEqual(['email', 'wallet'])
  runInAction(() => (second.dialog.status = 'open'))
  vi.advanceTimersByTime(3000)
  expect(connectMethods(second)).toEqual(['wallet'])
})
