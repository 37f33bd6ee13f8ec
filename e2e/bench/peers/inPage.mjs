// These run in the page, so each stands alone.

/** An EIP-6963 wallet that approves at once, and remembers that across a reload. */
export function addWallet(name) {
  if (window !== top) return
  const accounts = ['0x1111111111111111111111111111111111111111']
  const grant = () => (localStorage.granted = 'yes')
  const methods = {
    eth_chainId: () => '0x1',
    eth_accounts: () => (localStorage.granted ? accounts : []),
    eth_requestAccounts: () => grant() && accounts,
    wallet_requestPermissions: () =>
      grant() && [
        {
          parentCapability: 'eth_accounts',
          caveats: [{ type: 'restrictReturnedAccounts', value: accounts }],
        },
      ],
  }
  const provider = {
    on: () => provider,
    removeListener: () => provider,
    async request({ method }) {
      if (methods[method]) return methods[method]()
      throw Object.assign(new Error(`${method} is not supported`), { code: 4200 })
    },
  }
  const icon = `data:image/svg+xml;base64,${btoa('<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>')}`
  const detail = { info: { name, icon, rdns: 'example.wallet', uuid: crypto.randomUUID() }, provider }
  const announce = () => dispatchEvent(new CustomEvent('eip6963:announceProvider', { detail }))
  addEventListener('eip6963:requestProvider', announce)
  announce()
}

/** Sends whoever dials the public relay to the local one. Its attestation frame fails at once, and not after 5 s. */
export function useRelay(local) {
  new MutationObserver(() => {
    document.querySelector('iframe[src^="https://verify.walletconnect."]')?.dispatchEvent(new Event('error'))
  }).observe(document, { childList: true, subtree: true })
  window.WebSocket = class extends WebSocket {
    constructor(url, protocols) {
      const { hostname, search } = new URL(url)
      super(hostname.startsWith('relay.walletconnect.') ? local + search : url, protocols)
    }
  }
}

/**
 * Waits for each text to show, looking once a frame, and clicks all but the last. `QR` stands for a QR code, and a
 * number is a pause before the click. `window.walked` resolves to when each was clicked, or showed. Clicks come with
 * no hover before them, as on a phone.
 */
export function walk(steps) {
  if (window !== top) return
  const isShown = (element) => {
    const { width, top } = element.getBoundingClientRect()
    return (
      width > 0 &&
      top < innerHeight &&
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true })
    )
  }
  const find = (root, text) => {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT)
    for (let node; (node = walker.nextNode());) {
      const inside = node.shadowRoot && find(node.shadowRoot, text)
      if (inside) return inside
      const isCode = text === 'QR' && node.localName === 'svg' && node.innerHTML.length > 3000
      if (isCode && Math.min(node.clientWidth, node.clientHeight) > 150 && isShown(node)) return node
      const holder =
        text !== 'QR' && node.nodeType === Node.TEXT_NODE && node.data.includes(text) && node.parentElement
      if (holder && isShown(holder)) return holder
    }
  }
  window.walked = (async () => {
    const times = []
    for (const [at, text] of steps.entries()) {
      if (typeof text === 'number') continue
      let element
      do await new Promise(requestAnimationFrame)
      while (!(element = find(document, text)))
      // The next task comes after that frame has been painted.
      await scheduler.postTask(() => undefined, { priority: 'user-blocking' })
      // This has the browser report its metrics.
      console.timeStamp(text)
      if (typeof steps[at + 1] === 'number') {
        await new Promise((paused) => setTimeout(paused, steps[at + 1]))
        element = find(document, text)
      }
      times.push(performance.now())
      if (at < steps.length - 1) element.click()
    }
    return times
  })()
}
