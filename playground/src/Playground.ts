import type { Config } from '@wallet-modal/protocol/config/config'
import { describeConfigProblem } from '@wallet-modal/protocol/config/readConfig'
import { autorun, makeAutoObservable, reaction } from 'mobx'
import { createContext, useContext } from 'react'
import { createWalletModal, type Settings, type WalletModal } from 'wallet-modal'
import { faucet } from 'wallet-modal-devnet/faucet'
import { bitcoin } from 'wallet-modal/bitcoin'
import { evm } from 'wallet-modal/evm'
import { polkadot } from 'wallet-modal/polkadot'
import { solana } from 'wallet-modal/solana'
import { mockConnector } from 'wallet-modal/testing'
import { ton } from 'wallet-modal/ton'
import { writeClipboard } from 'wallet-modal/ui'
import { ConfigStore } from './config/ConfigStore.ts'
import { NetworkShelf } from './config/NetworkShelf.ts'
import { storedValue } from './config/storedValue.ts'
import { EventLog } from './log/EventLog.ts'
import { watchModal } from './log/watchModal.ts'
import { watchWallets } from './log/watchWallets.ts'
import { placeHere, walletPlugins } from './scenarios/hosts.ts'
import { type NodeScenario, nodeUrls } from './scenarios/nodeUrls.ts'
import { ownAvatar } from './scenarios/ownAvatar.ts'

const NOTICE_MS = 5000
const MOCK_ACCOUNT = '0x1111111111111111111111111111111111111111'

/** How the modal is shown here. None of it is exported. */
export interface Preview {
  placement: 'inline' | 'dialog'
  device: 'desktop' | 'phone'
  usesDevnet: boolean
  offersBaseAccount: boolean
  activityTab: string
}

/** The config, the modal that runs it, and the log of what that modal does. */
export class Playground {
  readonly config = new ConfigStore()
  readonly shelf = new NetworkShelf()
  readonly log = new EventLog()
  readonly devnet = window.walletModalDevnet
  readonly modal: WalletModal
  preview: Preview
  nodes: NodeScenario = 'normal'
  hasOwnAvatar = false
  offersMockWallet = false
  configTab = 'Editor'
  /** Counts the times that the editor was asked to show its problem. */
  problemRequests = 0
  notice = ''
  #noticeTimer: ReturnType<typeof setTimeout> | undefined

  constructor() {
    const stored = storedValue('preview')
    const { placement, device, usesDevnet, offersBaseAccount, activityTab } = stored.read()
    this.preview = {
      placement: placement === 'dialog' ? 'dialog' : 'inline',
      device: device === 'phone' ? 'phone' : 'desktop',
      usesDevnet: usesDevnet !== false,
      offersBaseAccount: offersBaseAccount === true,
      // Some scenarios reload the page, and the way back from them should be in sight.
      activityTab: this.devnet && activityTab === 'Scenarios' ? activityTab : 'Log',
    }
    this.modal = createWalletModal({
      ...this.running,
      adapters: [evm(), solana(), bitcoin(), polkadot(), ton()],
      plugins: [faucet, ...(this.devnet ? walletPlugins(this.preview.offersBaseAccount) : [])],
    })
    makeAutoObservable(this, { config: false, shelf: false, log: false, devnet: false, modal: false })
    autorun(() => stored.write(this.preview))
    reaction(
      () => this.running,
      (settings, before) => this.modal.updateOptions(replacing(before, settings)),
    )
    reaction(
      () => this.hasOwnAvatar,
      (isOn) => this.modal.updateOptions({ avatar: isOn ? ownAvatar : undefined }),
    )
    reaction(
      () => this.offersMockWallet,
      (isOn) =>
        this.modal.updateOptions({ connectors: isOn ? [mockConnector({ accounts: [MOCK_ACCOUNT] })] : [] }),
    )
    watchModal(this.log, this.modal, this.devnet)
    watchWallets(this.log, this.modal, this.devnet)
  }

  /** The settings that the modal here runs on. */
  get running(): Settings {
    const { settings } = this.config.good
    const { placement, usesDevnet } = this.preview
    const devnet = usesDevnet ? this.devnet : undefined
    const base = devnet?.extend(settings) ?? settings
    const place = placeHere()
    return {
      ...base,
      // A real host is another site, for which the browser gives the app a storage of its own.
      ...(place !== 'tab' && { storageKey: `playground-in-${place}` }),
      customRpcUrls: { ...base.customRpcUrls, ...(devnet && nodeUrls(devnet, this.nodes)) },
      enableEmbedded: settings.enableEmbedded || placement === 'inline',
      // The dialog opens inside the stage, so that the rest of the playground stays usable.
      disableAppend: true,
    }
  }

  /** The config as the editor has it. While that has a problem, the visitor is shown the problem instead. */
  configToHandOut(): Config | undefined {
    const [problem] = this.config.problems
    if (!problem) return this.config.good.config
    this.notify(`Nothing was copied. First mend ${describeConfigProblem(problem)}`)
    this.showProblem()
    return undefined
  }

  showProblem(): void {
    this.configTab = 'Editor'
    this.problemRequests++
  }

  showConfigTab(name: string): void {
    this.configTab = name
  }

  setNodes(nodes: NodeScenario): void {
    this.nodes = nodes
  }

  setOwnAvatar(isOn: boolean): void {
    this.hasOwnAvatar = isOn
  }

  setMockWallet(isOn: boolean): void {
    this.offersMockWallet = isOn
  }

  setPreview(change: Partial<Preview>): void {
    Object.assign(this.preview, change)
  }

  notify(notice: string): void {
    this.notice = notice
    clearTimeout(this.#noticeTimer)
    if (notice) this.#noticeTimer = setTimeout(() => this.notify(''), NOTICE_MS)
  }

  async copy(text: string, what: string): Promise<void> {
    try {
      await writeClipboard(text)
      this.notify(`${what} copied`)
    } catch {
      this.notify('The browser refused to copy. Select the text and copy it yourself.')
    }
  }
}

/** `updateOptions` merges, so whatever has gone is named as `undefined`. */
function replacing<T extends object>(before: T, after: T, depth = 1): T {
  const gone = Object.fromEntries(Object.keys(before).map((key) => [key, undefined]))
  const kept = Object.entries(after).map(([key, value]) => {
    const isGroup = depth > 0 && value?.constructor === Object
    return [key, isGroup ? replacing(Object(Reflect.get(before, key)), value, 0) : value]
  })
  return { ...gone, ...Object.fromEntries(kept) }
}

export const PlaygroundContext = createContext<Playground | undefined>(undefined)

export function usePlayground(): Playground {
  return useContext(PlaygroundContext) as Playground
}
