// Runs the suite over every file of `wallets/`. A file is named after its wallet, and ends in `.solana.ts` for Solana.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from '../support/test.ts'
import { conform, newNetwork, type Owner, pickWallet, useScaffoldedApp } from './conform.ts'
import { evmLedger, isSolanaSignature, isTestAccountSignature, solanaLedger } from './ledgers.ts'
import { walletScript } from './walletScript.ts'

test.use({ devnetParts: ['solana'], devnetNodeLimits: true })
const site = useScaffoldedApp()

type ChainPart = Pick<Owner, 'ledger' | 'isSignatureOf' | 'allowSwitch'>

const onEvm = (devnet, wallet): ChainPart => ({
  ledger: evmLedger(devnet),
  isSignatureOf: isTestAccountSignature(devnet),
  allowSwitch: (isAllowed) => wallet.setAutoApprove(isAllowed),
})

function onSolana(devnet, wallet): ChainPart {
  const signatures = async (): Promise<string[]> =>
    (await wallet.log()).flatMap(({ result }) => result?.signature ?? [])
  return {
    ledger: solanaLedger(devnet, signatures),
    isSignatureOf: isSolanaSignature(() => wallet.address('solana'), signatures),
  }
}

for (const file of readdirSync(join(import.meta.dirname, 'wallets'))) {
  const [name, chain] = file.split('.')
  const namespace = chain === 'solana' ? 'solana' : 'eip155'

  test(`${name}'s own provider conforms`, async ({ page, devnet, wallet, outside }) => {
    const networks = [...devnet.networks, newNetwork(devnet)]
    const defaultNetwork = networks.find(({ chainNamespace }) => chainNamespace === namespace).caipNetworkId
    await page.addInitScript((settings) => (window.appSettings = settings), { networks, defaultNetwork })
    await page.addInitScript(
      `if (window.walletModalDevnet) { ${await walletScript(file.replace(/\.ts$/, ''))} }`,
    )
    await page.goto(site.url)

    await conform({
      ...(namespace === 'solana' ? onSolana : onEvm)(devnet, wallet),
      app: page,
      async connect() {
        await pickWallet(page, new RegExp(`^${name}`, 'i'))
        await wallet.approve()
        return wallet.address(namespace)
      },
      reload: () => page.reload(),
      approve: () => wallet.approve(),
      reject: () => wallet.reject(),
    })
    expect(outside).toEqual([])
  })
}
