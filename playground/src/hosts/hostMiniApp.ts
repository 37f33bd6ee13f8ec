import { exposeToIframe } from '@farcaster/miniapp-host'

type Exposed = Parameters<typeof exposeToIframe>[0]

/**
 * Shows a mini app as a Farcaster client on the web does, with the maker's host library and `provider` as the
 * client's wallet. With `info`, the client also announces that wallet by EIP-6963 when it is asked to.
 */
export function hostMiniApp(iframe: HTMLIFrameElement, url: string, provider: object, info?: object): void {
  const sdk = {
    context: { user: { fid: 1 }, client: { clientFid: 9152, added: false } },
    getCapabilities: async () => ['wallet.getEthereumProvider'],
    eip6963RequestProvider: () => info && endpoint.emit({ event: 'eip6963:announceProvider', info } as never),
  }
  const exposed = { iframe, sdk, ethProvider: provider, miniAppOrigin: new URL(url).origin }
  const { endpoint }: ReturnType<typeof exposeToIframe> = exposeToIframe(exposed as unknown as Exposed)
  iframe.src = url
}
