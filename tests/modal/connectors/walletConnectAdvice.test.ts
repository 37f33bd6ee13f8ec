import { expect, onTestFinished, test, vi } from 'vitest'
import { evm } from 'wallet-modal/evm'
import { mainnet, ton as tonNetwork } from 'wallet-modal/networks'
import { ton } from 'wallet-modal/ton'
import { openPage } from '../chains/page.ts'

test.each([
  ['TON alone', [ton()], [tonNetwork], 0],
  ['TON and EVM', [ton(), evm()], [tonNetwork, mainnet], 1],
])(
  'an app with %s is told of a missing project id only if it could use one',
  async (_, adapters, networks, count) => {
    const info = vi.spyOn(console, 'info').mockImplementation(() => {})
    onTestFinished(() => info.mockRestore())
    await openPage().load({ adapters, networks, enableWalletConnect: true })
    expect(info.mock.calls.filter(([, text]) => text.includes('projectId'))).toHaveLength(count)
  },
)
