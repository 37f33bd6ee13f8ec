import { base58 } from '@scure/base'
import type { Network, PayOptions, TransactionOutcome, WalletModal } from 'wallet-modal'
import type { PageDevnet } from 'wallet-modal-devnet/wallet'
import type { Eip1193Provider } from 'wallet-modal/evm'
import { askPart } from '../scenarios/askPart.ts'

const MESSAGE = 'Hello from the wallet-modal playground'

export interface CallContext {
  modal: WalletModal
  /** Empty while no wallet is connected. */
  address: string
  devnet: PageDevnet | undefined
  /** Shows a step on the way. */
  report(text: string): void
}

/** Something that an app would ask of the modal. */
export interface AppCall {
  label: string
  /** What has to be so first, if it is not yet. */
  needs(context: CallContext): string | undefined
  /** Resolves to the result in words. */
  run(context: CallContext): Promise<string>
}

const needsWallet: AppCall['needs'] = ({ address }) => (address ? undefined : 'a wallet')
const needsEvm: AppCall['needs'] = ({ modal, address }) =>
  address && modal.getState().activeChain === 'eip155' ? undefined : 'an EVM wallet'

const describeOutcome = (outcome: TransactionOutcome): string =>
  `${outcome.status === 'replaced' ? `Replaced (${outcome.reason})` : 'Confirmed'}: ${outcome.hash}`

const signed = (signature: string): string =>
  signature === '0x'
    ? 'This wallet signs with a transaction, so the signature is empty'
    : `Signed: ${signature}`

function tokenOf(modal: WalletModal): { address: string; symbol: string; decimals: number } | undefined {
  const listed = modal.getOptions().tokens[modal.getCaipNetworkId() ?? ''] ?? []
  const [token] = listed.flatMap(({ address, symbol, decimals }) =>
    symbol && decimals !== undefined ? { address, symbol, decimals } : [],
  )
  return token
}

const isOnDevnet = ({ modal, devnet }: CallContext): boolean =>
  !!devnet?.networks.some((own) => own.caipNetworkId === modal.getCaipNetworkId())

/** The log shows each under its key. What can run on a real network pays nothing, to oneself, and costs only the fee. */
export const APP_CALLS = {
  signMessage: {
    label: 'Sign a message',
    needs: needsWallet,
    run: async ({ modal }) => signed(await modal.signMessage({ message: MESSAGE })),
  },
  sendTransaction: {
    label: 'Send to myself',
    needs: needsWallet,
    async run({ modal, address, report }) {
      // Bitcoin relays no amount below its dust limit.
      const hash = await modal.sendTransaction({
        to: address,
        value: modal.getState().activeChain === 'bip122' ? 546n : 0n,
      })
      report(`Sent: ${hash}`)
      return modal.waitForTransaction(hash).then(describeOutcome, (error: Error & { code: string }) => {
        if (error.code !== 'UNSUPPORTED_METHOD') throw error
        return `Sent: ${hash}`
      })
    },
  },
  signTypedData: {
    label: 'Sign typed data',
    needs: needsEvm,
    async run({ modal }) {
      const signature = await modal.signTypedData({
        domain: { name: 'wallet-modal playground', chainId: Number(modal.getCaipNetworkId()?.split(':')[1]) },
        types: { Greeting: [{ name: 'text', type: 'string' }] },
        primaryType: 'Greeting',
        message: { text: MESSAGE },
      })
      return signed(signature)
    },
  },
  sendCalls: {
    label: 'Send two calls',
    needs: needsEvm,
    async run({ modal, address, report }) {
      const id = await modal.sendCalls({ calls: [{ to: address }, { to: address }] })
      report(`Sent: ${id}`)
      return describeOutcome(await modal.waitForCalls(id))
    },
  },
  trackTransaction: {
    label: 'Send past the modal, and track it',
    needs: needsEvm,
    async run({ modal, address }) {
      const params = [{ from: address, to: address, value: '0x0' }]
      const hash = (await modal
        .getProvider<Eip1193Provider>()
        ?.request({ method: 'eth_sendTransaction', params })) as string
      await modal.trackTransaction({ hash, label: 'The app’s own transaction' })
      return `Tracking: ${hash}`
    },
  },
  watchAsset: {
    label: 'Add a token to the wallet',
    needs: (context) => needsEvm(context) ?? (tokenOf(context.modal) ? undefined : 'a token in the config'),
    async run({ modal }) {
      const token = tokenOf(modal) as NonNullable<ReturnType<typeof tokenOf>>
      return `The wallet ${(await modal.watchAsset(token)) ? 'lists' : 'did not add'} ${token.symbol}`
    },
  },
  pay: {
    label: 'Pay for an order',
    needs: (context) =>
      isOnDevnet(context) && ['eip155', 'solana'].includes(context.modal.getState().activeChain)
        ? undefined
        : 'the devnet’s EVM or Solana',
    async run({ modal, devnet, report }) {
      const network = (modal.getCaipNetwork() as Network).caipNetworkId
      const askShop = <Answer>(route: string, body: object): Promise<Answer> =>
        askPart(devnet as PageDevnet, `shop/${route}`, body)
      report('Waiting for the payment…')
      const order = await askShop<Omit<PayOptions, 'amount'> & { amount: string }>('order', { network })
      const shown = { merchant: 'Tea Shop', description: 'Green tea' }
      const { hash } = await modal.pay({ ...order, ...shown, network, amount: BigInt(order.amount) })
      report('The shop is checking the payment…')
      await askShop('settle', { reference: order.reference, hash })
      return `Paid, and verified by the shop: ${hash}`
    },
  },
  overspend: {
    label: 'Send more than the account has',
    needs: (context) => needsEvm(context) ?? (isOnDevnet(context) ? undefined : 'the devnet'),
    run: async ({ modal, address }) =>
      `Sent: ${await modal.sendTransaction({ to: address, value: 10n ** 27n })}`,
  },
  solanaSigner: {
    label: 'Sign with the @solana/kit signer',
    needs: ({ modal }) => (modal.getAccount('solana').address ? undefined : 'a Solana wallet'),
    async run({ modal }) {
      const { solanaSigner } = await import('wallet-modal/solana-kit')
      const message = { content: new TextEncoder().encode(MESSAGE), signatures: {} }
      const [signatures = {}] = (await solanaSigner(modal)?.signMessages([message])) ?? []
      return `Signed: ${Object.values<Uint8Array>(signatures)
        .map((bytes) => base58.encode(bytes))
        .join()}`
    },
  },
  open: {
    label: 'Open Send, filled in',
    needs: needsWallet,
    async run({ modal, address }) {
      const { allAccounts } = modal.getAccount()
      const to = allAccounts.find((account) => account.address !== address)?.address ?? address
      await modal.open({ view: 'WalletSend', arguments: { to, amount: '0.01' } })
      return 'Send has its recipient and amount'
    },
  },
  signIn: {
    label: 'Sign in',
    needs: (context) =>
      context.modal.getOptions().signIn === 'off' ? 'the sign-in setting' : needsWallet(context),
    run: async ({ modal }) => `Signed in: ${(await modal.signIn()).address}`,
  },
  signOut: {
    label: 'Sign out',
    needs: ({ modal }) => (modal.getSignIn().status === 'signed-in' ? undefined : 'a sign-in'),
    run: ({ modal }) => modal.signOut().then(() => 'Signed out'),
  },
  logInWithToken: {
    label: 'Log in the app’s own user',
    needs: ({ devnet, address }) => (!devnet ? 'the devnet' : address ? 'no wallet connected' : undefined),
    async run({ modal, devnet }) {
      const token = await askPart<string>(devnet as PageDevnet, 'app-login/token')
      return `Logged in: ${(await modal.logInWithToken(token)).address}`
    },
  },
} satisfies Record<string, AppCall>
