import { randomBytes, randomUUID } from 'node:crypto'
import { Hono } from 'hono'

/** Nobody has the key of either address. */
const SOLANA_TILL = 'TeaShop111111111111111111111111111111111111'
const newEvmTill = () => `0x${randomBytes(20).toString('hex')}`

/** A shop's backend. It sets each order's terms, and takes only a hash from the page. */
export function shopRoutes({ walletNetworks, part }) {
  const orders = new Map()
  /** The order that each payment has settled. */
  const settled = new Map()

  function termsOn({ chainNamespace, id }) {
    if (chainNamespace === 'solana') return { to: SOLANA_TILL, amount: 10_000_000n }
    const token = part('tokens').tokens[id].USDC.address
    return { to: newEvmTill(), isAddressUnique: true, token, amount: 5_000_000n }
  }

  return new Hono()
    .post('/order', async (c) => {
      const { network: id } = await c.req.json()
      const network = walletNetworks.find(({ caipNetworkId }) => caipNetworkId === id)
      if (!['eip155', 'solana'].includes(network?.chainNamespace))
        throw new Error('The shop sells only on the devnet’s EVM and Solana chains.')
      const order = { ...termsOn(network), reference: randomUUID() }
      orders.set(order.reference, { ...order, network })
      return c.json({ ...order, amount: String(order.amount) })
    })
    .post('/settle', async (c) => {
      const { reference, hash } = await c.req.json()
      if (!orders.has(reference)) throw new Error('The shop has no such order.')
      const { verifyPayment } = await import('wallet-modal-server/verify')
      const consume = (id) => settled.set(id, settled.get(id) ?? reference).get(id) === reference
      const { from } = await verifyPayment({ hash }, { ...orders.get(reference), consume })
      return c.json({ from })
    })
}
