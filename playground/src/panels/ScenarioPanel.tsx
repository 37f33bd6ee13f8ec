import { observer } from 'mobx-react-lite'
import { type ReactNode, useEffect, useReducer, useState } from 'react'
import type { PageDevnet, Scenario } from 'wallet-modal-devnet/wallet'
import { Select } from '../controls/Choices.tsx'
import { usePlayground } from '../Playground.ts'
import { DEVNET_SILENT } from '../scenarios/askPart.ts'
import { moveTo, type Place, placeHere, PLACES } from '../scenarios/hosts.ts'
import { isMiningPaused, pauseMining } from '../scenarios/mining.ts'
import { NODE_SCENARIOS, type NodeScenario } from '../scenarios/nodeUrls.ts'
import { Button } from '../widgets/Button.tsx'
import { Switch } from '../widgets/Choice.tsx'

const SCENARIOS: Record<Scenario, string> = {
  rejects: 'The wallet rejects',
  hangs: 'The wallet hangs',
  locked: 'The wallet is locked',
  wrongNetwork: 'Wrong network',
  notInstalled: 'No wallet installed',
  servicesDown: 'Services down',
}

export const ScenarioPanel = observer(function ScenarioPanel({ devnet }: { devnet: PageDevnet }): ReactNode {
  const playground = usePlayground()
  const { modal } = playground
  const { wallet } = devnet
  const [, redraw] = useReducer((count: number) => count + 1, 0)
  const [isPaused, setPaused] = useState(false)
  useEffect(() => wallet.subscribe(redraw), [wallet])
  useEffect(() => void isMiningPaused(devnet).then(setPaused, () => undefined), [devnet])

  const attempt = (work: Promise<unknown>): void => void work.catch(() => playground.notify(DEVNET_SILENT))
  const set = async (scenario: Scenario, isOn: boolean): Promise<void> => {
    await wallet.setScenario(scenario, isOn)
    // A wallet cannot take back its announcement. The playground's work survives the reload.
    if (scenario === 'notInstalled' && isOn) location.reload()
  }
  const { address } = modal.getAccount()
  const pay = async (): Promise<void> => {
    const query = new URLSearchParams({ network: modal.getCaipNetworkId() ?? '', address: address ?? '' })
    const { ok } = await fetch(`${devnet.url}/faucet?${query}`, { method: 'POST' })
    playground.notify(
      ok ? 'One coin is on its way to the account.' : 'Only the devnet’s own chains have coins to give.',
    )
  }
  return (
    <div className="panel scenarios">
      {(Object.entries(SCENARIOS) as [Scenario, string][]).map(([scenario, label]) => (
        <Switch
          key={scenario}
          label={label}
          isOn={wallet.scenarios.includes(scenario)}
          onChange={(isOn) => attempt(set(scenario, isOn))}
        />
      ))}
      <Switch
        label="Transactions stay pending"
        hint="The EVM chains mine nothing until this is off again."
        isOn={isPaused}
        onChange={(isOn) => attempt(pauseMining(devnet, isOn).then(() => setPaused(isOn)))}
      />
      <Select
        label="Nodes"
        options={NODE_SCENARIOS}
        value={playground.nodes}
        onChange={(nodes) => playground.setNodes(nodes as NodeScenario)}
      />
      <div className="toolbar">
        <Button disabled={!address} onClick={() => attempt(pay())}>
          Someone pays you
        </Button>
        <Button onClick={() => wallet.switchAccount((wallet.account + 1) % wallet.addresses().length)}>
          The wallet changes account
        </Button>
        <Button onClick={() => wallet.disconnect()}>The wallet removes this site</Button>
      </div>
      <Switch
        label="Approve without asking"
        isOn={wallet.autoApprove}
        onChange={(isOn) => wallet.setAutoApprove(isOn)}
      />
      <h2>Other ways to a wallet</h2>
      <Select
        label="The app runs in"
        options={PLACES}
        value={placeHere()}
        onChange={(place) => moveTo(place as Place)}
      />
      <Switch
        label="Offer Base Account"
        hint="Plugins are fixed when a modal is made, so this reloads the page."
        isOn={playground.preview.offersBaseAccount}
        onChange={(offersBaseAccount) => (playground.setPreview({ offersBaseAccount }), location.reload())}
      />
      <p className="hint">
        Safe, Farcaster and Base Account run their makers’ SDKs against local stand-ins for their pages. They
        are plugins, so no export holds them.
      </p>
      <Switch
        label="Offer the mock wallet"
        hint="It is for component tests. It answers at once, and its transactions reach no chain."
        isOn={playground.offersMockWallet}
        onChange={(isOn) => playground.setMockWallet(isOn)}
      />
      <h2>The app</h2>
      <Switch
        label="The app supplies avatars"
        hint="The avatar option is a function, so no export holds it."
        isOn={playground.hasOwnAvatar}
        onChange={(isOn) => playground.setOwnAvatar(isOn)}
      />
      <Switch
        label="Use the devnet"
        hint="When off, the modal runs on the config alone, as your app would in production."
        isOn={playground.preview.usesDevnet}
        onChange={(usesDevnet) => playground.setPreview({ usesDevnet })}
      />
    </div>
  )
})
