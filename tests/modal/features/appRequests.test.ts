import { verifyTypedData } from 'viem'
import { afterAll, beforeAll, expect, test, vi } from 'vitest'
import { startDevnet } from 'wallet-modal-devnet'
import { newAddress } from '../../support/evm.ts'
import { decline, visitDevnet } from './devnetVisit.ts'

let devnet: any
beforeAll(async () => void (devnet = await startDevnet({ parts: [] })))
afterAll(() => devnet?.stop())

const balanceOf = (address) => devnet.evm[0].client.getBalance({ address })

const order = {
  domain: { name: 'Shop', chainId: 31337 },
  types: { Order: [{ name: 'price', type: 'uint256' }] },
  primaryType: 'Order',
  message: { price: 2n ** 200n },
} as const

test('typed data with a bigint is signed as viem verifies it, and what does not fit never reaches the wallet', async () => {
  const { modal, wallet } = await visitDevnet(devnet)
  const signature = await modal.signTypedData(order)
  expect(await verifyTypedData({ ...order, address: wallet.address, signature })).toBe(true)

  const request = vi.spyOn(wallet, 'request')
  for (const wrong of [
    { primaryType: 'Other' },
    { message: { price: -1n } },
    { message: {} },
    { types: null },
  ])
    await expect(modal.signTypedData({ ...order, ...wrong })).rejects.toMatchObject({
      code: 'INVALID_ARGUMENT',
    })
  expect(request.mock.calls.filter(([{ method }]) => method.includes('sign'))).toEqual([])
})

test('a wallet that cannot batch gets the calls one by one, and none if they must be atomic', async () => {
  const { modal, wallet } = await visitDevnet(devnet, 1)
  const to = newAddress()
  const calls = [1n, 2n].map((value) => ({ to, value }))
  await expect(modal.sendCalls({ calls, atomic: true })).rejects.toMatchObject({ code: 'UNSUPPORTED_METHOD' })
  await expect(modal.sendCalls({ calls: [...calls, { to: '0x12' }] })).rejects.toThrow(/^calls\[2\]\.to/)
  await expect(modal.sendCalls({ calls: [] })).rejects.toThrow('calls: expected 1 to 100 calls.')
  expect(wallet.asked).toEqual([])

  const id = await modal.sendCalls({ calls })
  expect(await modal.waitForCalls({ id })).toMatchObject({ status: 'confirmed', hash: id })
  expect([wallet.asked.length, await balanceOf(to)]).toEqual([2, 3n])
})

test('declining halfway says how many calls went through, and asks for no more', async () => {
  const { modal, wallet } = await visitDevnet(devnet, 2)
  const to = newAddress()
  wallet.prompt = async () => wallet.asked.length === 2 && decline()
  await expect(
    modal.sendCalls({ calls: [1n, 2n, 4n].map((value) => ({ to, value })) }),
  ).rejects.toMatchObject({
    code: 'USER_REJECTED',
    message: expect.stringMatching(/^1 of 3 calls went through/),
  })
  expect([wallet.asked.length, await balanceOf(to)]).toEqual([2, 1n])
})

test('a token is offered as EIP-747 has it, and a wallet without the method says so', async () => {
  const { modal, wallet } = await visitDevnet(devnet)
  const asset = { address: newAddress(), symbol: 'TOK', decimals: 6 }
  await expect(modal.watchAsset(asset)).rejects.toMatchObject({ code: 'UNSUPPORTED_METHOD' })
  await expect(modal.watchAsset({ ...asset, decimals: 1.5 })).rejects.toThrow(/^decimals: /)

  const answer = wallet.request.bind(wallet)
  const request = vi
    .spyOn(wallet, 'request')
    .mockImplementation(async (call) => call.method === 'wallet_watchAsset' || answer(call))
  expect(await modal.watchAsset({ ...asset, address: asset.address.toLowerCase() })).toBe(true)
  expect(request).toHaveBeenCalledWith({
    method: 'wallet_watchAsset',
    params: { type: 'ERC20', options: asset },
  })
})
