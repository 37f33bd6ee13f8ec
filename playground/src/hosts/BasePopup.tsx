import { type ReactNode, useEffect } from 'react'
import type { PageDevnet } from 'wallet-modal-devnet/wallet'
import { answerBaseSdk, type BaseReply, type BaseRequest } from './answerBaseSdk.ts'
import { testProvider } from './testProvider.ts'

const INTERNAL_ERROR = -32603

async function askTestWallet({ wallet }: PageDevnet, { action, chainId }: BaseRequest): Promise<unknown> {
  const provider = testProvider()
  // The SDK changes network by itself, and names the current one in each request.
  wallet.switchNetwork(`eip155:${chainId}`)
  if (action.method !== 'wallet_connect') {
    await provider.request({ method: 'eth_requestAccounts' })
    return provider.request(action as never)
  }
  await provider.request({ method: 'wallet_requestPermissions', params: [{ eth_accounts: {} }] })
  return { accounts: [{ address: wallet.address('eip155') }] }
}

async function reply(devnet: PageDevnet, request: BaseRequest): Promise<BaseReply> {
  if (request.action.method === 'handshake') {
    const evm = devnet.networks.filter(({ chainNamespace }) => chainNamespace === 'eip155')
    const chains = Object.fromEntries(evm.map(({ id, rpcUrls }) => [id, rpcUrls.default.http[0] as string]))
    return { result: { value: null }, data: { chains } }
  }
  return askTestWallet(devnet, request).then(
    (value) => ({ result: { value } }),
    ({ code = INTERNAL_ERROR, message }) => ({ result: { error: { code, message } } }),
  )
}

export default function BasePopup({ devnet }: { devnet: PageDevnet }): ReactNode {
  useEffect(() => void (window.opener && answerBaseSdk((request) => reply(devnet, request))), [devnet])
  return (
    <main className="host-popup">
      <h1>A stand-in for Base Account</h1>
      <p className="muted">
        Base’s real SDK opened this window, but it is not Base’s. The test wallet answers with a plain key,
        where Base has a passkey and a smart account.
      </p>
    </main>
  )
}
