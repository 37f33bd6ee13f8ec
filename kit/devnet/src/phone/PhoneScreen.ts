import { CHAINS } from '@wallet-modal/protocol/config/chains'
import type { CaipNetworkId, Namespace } from '@wallet-modal/protocol/networks/caip'
import { shortenAddress } from '@wallet-modal/protocol/text/display'
import { adoptStyles, element } from '../wallet/element.ts'
import { WALLET_ICON } from '../wallet/identity.ts'
import { promptCard } from '../wallet/promptCard.ts'
import type { PendingRequest, TestWallet } from '../wallet/TestWallet.ts'
import type { Phone } from './Phone.ts'
import { PHONE_NAME } from './signClient.ts'
import promptStyles from '../wallet/prompt.css?inline'
import styles from './phone.css?inline'

const labelOf = (namespace: Namespace): string =>
  Object.values(CHAINS).find((chain) => chain.namespace === namespace)?.label ?? namespace

/** The phone page's controls. */
export class PhoneScreen {
  private readonly problem = element('p', { role: 'alert' })
  private readonly sessions = element('section', { className: 'group' })
  private readonly sheet = element('div', { className: 'sheet' })
  private shown: PendingRequest | undefined

  constructor(readonly phone: Phone) {
    adoptStyles(document, styles, promptStyles)
    const title = element(
      'div',
      {},
      element('h1', {}, PHONE_NAME),
      element('p', {}, 'A stand-in for a phone wallet. Test funds only.'),
    )
    const header = element('header', {}, element('img', { src: WALLET_ICON, alt: '' }), title)
    document.body.append(
      element('main', {}, header, this.pairingForm(), this.sessions, this.walletControls(phone.wallet)),
      this.sheet,
    )
    phone.wallet.subscribe(() => this.render())
    this.render()
  }

  /** Resolves to whether the link was taken. */
  async pair(link: string): Promise<boolean> {
    this.problem.textContent = ''
    return this.phone.pair(link).then(
      () => true,
      (error: unknown) => this.complain(error),
    )
  }

  render(): void {
    const { apps, wallet } = this.phone
    const rows = apps.map(({ topic, name, url }) => {
      const onclick = (): void => void this.phone.disconnect(topic).catch((error) => this.complain(error))
      const app = element('div', {}, name, element('p', {}, url))
      return element('div', { className: 'row' }, app, element('button', { onclick }, 'Disconnect'))
    })
    this.sessions.replaceChildren(
      element('h2', {}, 'Connected apps'),
      ...(rows.length > 0 ? rows : [element('p', {}, 'None yet.')]),
    )
    const [request] = wallet.pending
    if (request !== this.shown)
      this.sheet.replaceChildren(...(request ? [promptCard(request, PHONE_NAME)] : []))
    this.shown = request
  }

  private complain(error: unknown): false {
    this.problem.textContent = (error as Error).message
    return false
  }

  private pairingForm(): HTMLElement {
    const input = element('input', {
      placeholder: 'wc:…',
      ariaLabel: 'Pairing link',
      autocomplete: 'off',
      spellcheck: false,
    })
    const onsubmit = (event: SubmitEvent): void => {
      event.preventDefault()
      void this.pair(input.value).then((isTaken) => isTaken && (input.value = ''))
    }
    return element(
      'form',
      { className: 'group', onsubmit },
      element('h2', {}, 'Connect an app'),
      element(
        'p',
        {},
        'Choose WalletConnect or TON Connect in the modal, press Copy link, and paste it here.',
      ),
      element('div', { className: 'row' }, input, element('button', {}, 'Pair')),
      this.problem,
    )
  }

  private walletControls(wallet: TestWallet): HTMLElement {
    const chooser = (
      label: string,
      choices: string[][],
      read: () => string,
      choose: (value: string) => void,
    ): HTMLElement => {
      const options = choices.map(([value = '', text]) => element('option', { value }, text))
      const select = element('select', { onchange: () => choose(select.value) }, ...options)
      select.value = read()
      wallet.watch(read, (value) => (select.value = value))
      return element('label', { className: 'row' }, label, select)
    }
    const addresses = wallet.addresses(wallet.chains[0]?.namespace)
    const account = chooser(
      'Account',
      addresses.map((address, at) => [String(at), `${at + 1} · ${shortenAddress(address)}`]),
      () => String(wallet.account),
      (at) => wallet.switchAccount(Number(at)),
    )
    const networks = wallet.chains.map(({ namespace }) => {
      const own = wallet.networks.filter(({ chainNamespace }) => chainNamespace === namespace)
      return chooser(
        labelOf(namespace),
        own.map(({ caipNetworkId, name }) => [caipNetworkId, name]),
        () => wallet.networkId(namespace),
        (id) => wallet.switchNetwork(id as CaipNetworkId),
      )
    })
    return element('section', { className: 'group' }, element('h2', {}, 'Wallet'), account, ...networks)
  }
}
