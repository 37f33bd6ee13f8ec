const react = { react: '19.3.1', 'react-dom': '19.3.1' }
const wagmi2 = { wagmi: '2.19.5', viem: '2.58.13', '@tanstack/react-query': '5.108.9' }
const kit = { 'wallet-modal': 'file:wallet-modal.tgz' }

/** What is compared. Each has its page in `pages/<id>.jsx`. The first is the baseline. */
export const SUBJECTS = [
  { id: 'react', name: 'Bare React', hasList: false, dependencies: react },
  { id: 'wallet-modal', name: 'wallet-modal', dependencies: { ...react, ...kit } },
  {
    id: 'wallet-modal-wagmi',
    name: 'With wagmi',
    dependencies: { ...react, ...kit, ...wagmi2, wagmi: '3.7.12' },
  },
  {
    id: 'appkit',
    name: 'AppKit 1.8.2',
    isPeer: true,
    dependencies: {
      ...react,
      ...wagmi2,
      // The last release under Apache-2.0.
      '@reown/appkit': '1.8.2',
      '@reown/appkit-adapter-wagmi': '1.8.2',
      // The adapter accepts any later major of these two, which wagmi 2 does not.
      '@wagmi/connectors': '6.2.0',
      '@wagmi/core': '2.22.1',
    },
  },
  {
    id: 'rainbowkit',
    name: 'RainbowKit 2.2.11',
    isPeer: true,
    dependencies: { ...react, ...wagmi2, '@rainbow-me/rainbowkit': '2.2.11' },
    // With a later one, drawing the QR code throws "invalid border=0".
    overrides: { qr: '0.5.5' },
  },
  {
    id: 'connectkit',
    name: 'ConnectKit 1.9.2',
    isPeer: true,
    pairingRow: 'Other Wallets',
    // Its peer range ends at React 18.
    dependencies: { react: '18.3.1', 'react-dom': '18.3.1', ...wagmi2, connectkit: '1.9.2' },
  },
  {
    id: 'onboard',
    name: 'Web3-Onboard 2.24.1',
    isPeer: true,

    dependencies: {
      ...react,
      '@web3-onboard/core': '2.24.1',
      '@web3-onboard/injected-wallets': '2.11.3',
      '@web3-onboard/walletconnect': '2.6.3',
    },
    // A later one brings in an AppKit release that is no longer under Apache-2.0.
    overrides: { '@walletconnect/ethereum-provider': '2.21.1' },
  },
]

/**
 * Pages that show where our bytes and time go, built from the install of `app`. Each of the first three adds a layer
 * to the one before, and has no list. The fourth is a list with nothing of ours, and forgets its wallet at a reload.
 * The last is that list over the whole kit.
 */
export const FLOORS = [
  { id: 'mobx', name: 'MobX', hasList: false },
  { id: 'settings', name: 'And the settings check', hasList: false },
  { id: 'controllers', name: 'And the controllers', hasList: false },
  { id: 'plain-dialog', name: 'A plain dialog', pairingRow: false, restores: false },
  { id: 'undrawn', name: 'The kit under a plain dialog', pairingRow: false },
].map((floor) => ({ ...floor, app: 'wallet-modal' }))

/** Installed alone, to tell what WalletConnect's own tree costs. */
export const WALLETCONNECT = {
  id: 'walletconnect',
  dependencies: { ...react, '@walletconnect/universal-provider': '2.21.8' },
}
