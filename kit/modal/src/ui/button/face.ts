import type { Namespace } from '@wallet-modal/protocol/networks/caip'
import type { Network } from '@wallet-modal/protocol/networks/network'
import { shortenAddress } from '@wallet-modal/protocol/text/display'
import { autorun, observable, runInAction } from 'mobx'
import type { Runtime } from '../../runtime/Runtime.ts'
import { adoptStyles, applyThemeVariables } from '../theme/apply.ts'
import { messages } from './messages.ts'
import styles from './button.css?inline'

export interface ButtonOptions {
  namespace?: Namespace | undefined
  /** In place of "Connect Wallet". */
  label?: string | undefined
  balance?: 'show' | 'hide' | undefined
}

/** What a button shows, as plain data, so that React's buttons and the custom element draw the same thing. */
export interface ButtonFace {
  look: 'primary' | 'plain' | 'warning'
  theme: 'dark' | 'light' | 'system'
  label: string
  /** Comes before the image. */
  detail?: string | undefined
  image?: string | undefined
  isBusy: boolean
  view?: 'Networks' | undefined
}

function faceOf(
  { settings, dialog, text }: Runtime,
  face: Pick<ButtonFace, 'look' | 'label'> & Partial<ButtonFace>,
): ButtonFace {
  const base = { theme: settings.current.themeMode, isBusy: dialog.status === 'loading', ...face }
  if (dialog.status !== 'failed') return base
  const label = text.of(messages)('button.retry')
  return { ...base, look: 'warning', label, detail: undefined, image: undefined }
}

export function accountFace(runtime: Runtime, { namespace, balance }: ButtonOptions): ButtonFace | undefined {
  const { address, displayBalance, profileName, profileImage, addressLabels } =
    runtime.accounts.get(namespace)
  if (!address) return undefined
  return faceOf(runtime, {
    look: 'plain',
    label: addressLabels[address] ?? profileName ?? shortenAddress(address),
    detail: balance === 'hide' ? undefined : displayBalance,
    image: runtime.accounts.pictureOf(address, profileImage) ?? runtime.connections.get(namespace)?.avatar,
  })
}

export function connectFace(runtime: Runtime, options: ButtonOptions): ButtonFace {
  const t = runtime.text.of(messages)
  const label =
    runtime.connections.status(options.namespace) === 'connecting'
      ? t('button.connecting')
      : (options.label ?? t('button.connect'))
  return accountFace(runtime, options) ?? faceOf(runtime, { look: 'primary', label })
}

/** Only a page with a network button downloads the logos before a click. */
function networkLogos(): { get(): ((runtime: Runtime, network: Network) => string | undefined) | undefined } {
  const box = observable.box<typeof import('../logos/networks.ts').networkLogo>()
  if (typeof window !== 'undefined')
    import('../logos/networks.ts').then(
      ({ networkLogo }) => runInAction(() => box.set(networkLogo)),
      () => undefined,
    )
  return box
}

export function networkFace(runtime: Runtime, { namespace }: ButtonOptions): ButtonFace {
  const network = runtime.connections.network(namespace)
  const t = runtime.text.of(messages)
  if (!network) return faceOf(runtime, { look: 'warning', label: t('button.wrongNetwork'), view: 'Networks' })
  const image = runtime.use(networkLogos).get()?.(runtime, network)
  return faceOf(runtime, { look: 'plain', label: network.name, image, view: 'Networks' })
}

/** Gives a button its styles and the app's theme variables. Returns a function that undoes it. */
export function styleButton(runtime: Runtime, button: HTMLElement): () => void {
  const removeStyles = adoptStyles(button.getRootNode() as Document | ShadowRoot, styles)
  const stopTheming = autorun(() => applyThemeVariables(button, runtime.settings.current.themeVariables))
  return () => {
    removeStyles()
    stopTheming()
  }
}

/** Starts downloading the views when a click looks likely. The click itself reports a failure. */
export function preloadViews(runtime: Runtime): void {
  runtime.preload().catch(() => undefined)
}
