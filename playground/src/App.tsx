import { observer } from 'mobx-react-lite'
import { type ReactNode, useEffect, useLayoutEffect } from 'react'
import { shownTheme } from 'wallet-modal/ui'
import { bindUndoKeys } from './config/undoKeys.ts'
import { Controls } from './controls/Controls.tsx'
import { EditorPanel } from './editor/EditorPanel.tsx'
import { Header } from './Header.tsx'
import { ExportPanel } from './panels/ExportPanel.tsx'
import { LogPanel } from './panels/LogPanel.tsx'
import { ScenarioPanel } from './panels/ScenarioPanel.tsx'
import { StatePanel } from './panels/StatePanel.tsx'
import { usePlayground } from './Playground.ts'
import { SectionLinks } from './SectionLinks.tsx'
import { SharedLinkPrompt } from './SharedLinkPrompt.tsx'
import { Stage } from './stage/Stage.tsx'
import { Tabs } from './widgets/Tabs.tsx'

export const App = observer(function App(): ReactNode {
  const playground = usePlayground()
  const { config, devnet, notice } = playground
  useEffect(() => bindUndoKeys(config), [config])
  const theme = shownTheme(config.good.settings.themeMode)
  useLayoutEffect(() => document.documentElement.setAttribute('data-theme', theme), [theme])
  return (
    <div className="workspace">
      <Header />
      <Controls />
      <Stage />
      <aside className="side" aria-label="Config and activity">
        <Tabs
          label="Config"
          shown={playground.configTab}
          onShow={(name) => playground.showConfigTab(name)}
          tabs={{ Editor: <EditorPanel />, Export: <ExportPanel /> }}
        />
        <Tabs
          label="Activity"
          shown={playground.preview.activityTab}
          onShow={(activityTab) => playground.setPreview({ activityTab })}
          tabs={{
            Log: <LogPanel />,
            State: <StatePanel />,
            ...(devnet && { Scenarios: <ScenarioPanel devnet={devnet} /> }),
          }}
        />
      </aside>
      <SectionLinks />
      <p className="notice" role="status">
        {notice}
      </p>
      <SharedLinkPrompt />
    </div>
  )
})
