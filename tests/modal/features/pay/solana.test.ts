import { getTransactionDecoder } from '@solana/kit'
import { Keypair, PublicKey, SystemProgram, Transaction, VersionedTransaction } from '@solana/web3.js'
import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest'
import { solana } from 'wallet-modal/solana'
import { type SolanaNode, startSolanaNode } from '../../../support/solanaNode.ts'
import { openPage, registerWallet } from '../../chains/page.ts'
import { openPay, verified } from './checkout.ts'

vi.mock('../../../../kit/modal/src/wiring/views.ts', () => import('../../../support/noViews.ts'))

const PRICE = 5_000_000n

let node: SolanaNode
let network, key: Keypair, me, order
beforeAll(async () => {
  node = await startSolanaNode()
  network = node.network
})
afterAll(() => node.close())
beforeEach(() => {
  key = Keypair.generate()
  me = key.publicKey.toBase58()
  node.ledger.airdrop(me, 10n ** 9n)
  order = {
    to: Keypair.generate().publicKey.toBase58(),
    amount: PRICE,
    network: 'solana:localnet',
    reference: 'order-17',
  }
})

/** An app with no server. */
function openShop(way = 'signTransaction') {
  const page = openPage()
  const prompt = vi.fn()
  const signTransaction = async ({ transaction }) => {
    const signed = VersionedTransaction.deserialize(transaction)
    signed.sign([key])
    await prompt(signed)
    return [{ signedTransaction: signed.serialize() }]
  }
  const features = {
    'standard:connect': { connect: async () => ({ accounts: [{ address: me }] }) },
    [`solana:${way}`]: { [way]: signTransaction },
  }
  registerWallet(page.window, { name: 'Phantom', chains: ['solana:localnet'], accounts: [], features })
  async function load(isConnecting = true) {
    const modal = await page.load({
      adapters: [solana()],
      networks: [network],
      metadata: { name: 'Tea & Co' },
      logLevel: 'silent',
    })
    if (isConnecting && !modal.getAccount().isConnected) await modal.connect({ connectorId: 'phantom' })
    return modal
  }
  return { load, prompt }
}
const land = (transaction) => node.ledger.send(getTransactionDecoder().decode(transaction.serialize()))

test.each([
  ['SOL', undefined],
  ['a token', () => []],
  ['a token that keeps a fee', () => [node.charging(250, 10 ** 9)]],
  ['a token whose fee has a cap', () => [node.charging(1000, 7)]],
  ['a token that multiplies its balances', () => [node.multiplied(2)]],
])('%s is paid with the order’s reference, and the amount arrives', async (_, extensions) => {
  order.token = extensions && (await node.issue(me, PRICE * 2n, extensions()))
  const { checkout, ended } = await openPay(await openShop().load(), order)
  await checkout.confirm()
  expect(await verified(await ended, order, { network })).toMatchObject({ from: me, amount: PRICE })
})

test('a payment that lands after a reload is found by its reference', async () => {
  const { load, prompt } = openShop('signAndSendTransaction')
  const signed = new Promise((resolve) =>
    prompt.mockImplementation((transaction) => new Promise(() => resolve(transaction))),
  )
  void (await openPay(await load(), order)).checkout.confirm()
  const transaction = await signed
  const modal = await load()
  const hash = land(transaction)
  expect(await modal.pay(order)).toMatchObject({ hash, from: me })
  expect(prompt).toHaveBeenCalledOnce()
})

test('a Solana Pay code is paid from elsewhere, and dust with its reference pays nothing', async () => {
  const modal = await openShop().load(false)
  const { checkout, ended, showQr } = await openPay(modal, { ...order, description: 'Green tea, 50% off' })
  const link = await showQr()
  const reference = new URL(link).searchParams.get('reference')!
  expect(link).toBe(
    `solana:${order.to}?amount=0.005&reference=${reference}&label=Tea%20%26%20Co&message=Green%20tea%2C%2050%25%20off`,
  )
  function scanAndSend(lamports) {
    const transfer = SystemProgram.transfer({
      fromPubkey: key.publicKey,
      toPubkey: new PublicKey(order.to),
      lamports,
    })
    transfer.keys.push({ pubkey: new PublicKey(reference), isSigner: false, isWritable: false })
    const transaction = new Transaction({ recentBlockhash: node.ledger.svm.latestBlockhash() }).add(transfer)
    transaction.sign(key)
    return land(transaction)
  }
  // More than one look reads.
  for (let short = 1n; short <= 21n; short++) scanAndSend(PRICE - short)
  await checkout.attempts.lookForLinked()
  expect(checkout.attempts.paid).toBeUndefined()
  const hash = scanAndSend(PRICE)
  modal.close()
  expect(await ended).toMatchObject({ hash, from: me })
  await verified(await ended, order, { network })
})
