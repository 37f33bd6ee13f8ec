import { getCreateAccountInstruction, getTransferSolInstruction } from '@solana-program/system'
import {
  getApproveInstruction,
  getCreateAssociatedTokenIdempotentInstruction,
  getInitializeAccount3Instruction,
  getMintToInstruction,
  getTransferCheckedInstruction,
  TOKEN_2022_PROGRAM_ADDRESS as tokenProgram,
} from '@solana-program/token-2022'
import { AccountRole, generateKeyPairSigner, getAddressDecoder } from '@solana/kit'
import { paymentTag } from '@wallet-modal/protocol/pay/tag'
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest'
import { verifyPayment } from 'wallet-modal-server/verify'
import { type SolanaNode, startSolanaNode } from '../../../support/solanaNode.ts'

const PRICE = 5_000_000n

let node: SolanaNode
let network, alice, mallory, shop, used: Set<string>
beforeAll(async () => {
  node = await startSolanaNode()
  network = node.network
})
afterAll(() => node.close())
beforeEach(async () => {
  node.reset()
  ;[alice, mallory, { address: shop }] = await Promise.all([1, 2, 3].map(() => generateKeyPairSigner()))
  for (const { address } of [alice, mallory]) node.ledger.airdrop(address, 10n ** 9n)
  used = new Set()
})

const send = (payer, ...instructions) => node.send(payer, ...instructions)
const sol = (source, amount = PRICE, destination = shop) =>
  getTransferSolInstruction({ source, destination, amount })
function tagged(instruction, reference) {
  const address = getAddressDecoder().decode(paymentTag('solana:localnet', shop, reference))
  return { ...instruction, accounts: [...instruction.accounts, { address, role: AccountRole.READONLY }] }
}
async function tokens(mint, amount = PRICE, given?) {
  const [source, ata] = [await node.accountOf(alice.address, mint), await node.accountOf(shop, mint)]
  return [
    getCreateAssociatedTokenIdempotentInstruction({ payer: alice, ata, owner: shop, mint, tokenProgram }),
    getTransferCheckedInstruction({
      source,
      mint,
      destination: given ?? ata,
      authority: alice,
      amount,
      decimals: 6,
    }),
  ]
}

const verify = (hash, options = {}) =>
  verifyPayment(
    { hash },
    { network, to: shop, amount: PRICE, consume: (id) => used.size < used.add(id).size, ...options },
  )
const outcome = (hash, options = {}) =>
  verify(hash, options).then(
    () => 'paid',
    (error) => error.code ?? error.message,
  )

test('SOL settles one order, by its reference or its payer, also if it names two', async () => {
  const hash = await send(alice, tagged(tagged(sol(alice), 'order-1'), 'order-2'))
  expect(await outcome(hash, { reference: 'order-3', from: mallory.address })).toBe('WRONG_PAYER')
  expect(await outcome(hash, { reference: 'order-1', amount: PRICE + 1n })).toBe('UNDERPAID')
  expect(await verify(hash, { reference: 'order-1' })).toMatchObject({
    hash,
    from: alice.address,
    amount: PRICE,
  })
  for (const proof of [{ reference: 'order-2' }, { from: alice.address }])
    expect(await outcome(hash, proof)).toBe('ALREADY_USED')
})

test('whoever pays the fee, or moves money of their own beside the payment, is not its payer', async () => {
  const hash = await send(mallory, sol(alice), sol(mallory, PRICE, node.issuer.address))
  expect(await outcome(hash, { from: mallory.address })).toBe('NOT_RECEIVED')
  const sponsored = await send(mallory, sol(alice))
  expect(await outcome(sponsored, { from: mallory.address })).toBe('WRONG_PAYER')
  expect(await outcome(sponsored, { from: alice.address })).toBe('paid')
})

/** A token that Alice, Mallory and the shop all hold, and a transfer of it. */
async function sharedToken() {
  const token = await node.issue(alice.address, PRICE * 9n)
  const accountOf = (owner) => node.accountOf(owner, token)
  const [hers, own, till] = await Promise.all([alice.address, mallory.address, shop].map(accountOf))
  const move = (source, destination, authority, amount) =>
    getTransferCheckedInstruction({ source, mint: token, destination, authority, amount, decimals: 6 })
  await send(
    alice,
    await tokens(token, 1n),
    getCreateAssociatedTokenIdempotentInstruction({
      payer: alice,
      ata: own,
      owner: mallory.address,
      mint: token,
      tokenProgram,
    }),
    move(hers, own, alice, PRICE * 2n),
  )
  return { token, hers, own, till, move }
}

test('money whose owner has not signed is marked by its own transfer, and not by whoever relays it', async () => {
  const { token, hers, own, till, move } = await sharedToken()
  // The delegate stands for a vault's program, which moves the money in anyone's transaction.
  const vault = await generateKeyPairSigner()
  await send(
    alice,
    getApproveInstruction({ source: hers, delegate: vault.address, owner: alice, amount: PRICE * 9n }),
  )
  const payment = move(hers, till, vault, PRICE)
  const claim = { token, reference: 'mallory' }
  const idle = tagged(sol(mallory, 1n, alice.address), 'mallory')
  expect(await outcome(await send(mallory, payment, idle), claim)).toBe('WRONG_PAYER')
  const hash = await send(mallory, tagged(payment, 'alice'), tagged(move(own, till, mallory, 1n), 'mallory'))
  expect(await outcome(hash, claim)).toBe('UNDERPAID')

  // A validator lists a program's transfer among the inner instructions.
  node.override = (request, response) => {
    const answer = structuredClone(node.answer(request, response))
    const { meta, transaction } = answer.result
    if (meta)
      meta.innerInstructions = [{ index: 0, instructions: transaction.message.instructions.splice(0, 1) }]
    return answer
  }
  expect(await verify(hash, { token, reference: 'alice' })).toMatchObject({
    from: alice.address,
    amount: PRICE,
  })
})

test('tokens that a bridge mints to the recipient are not its relayer’s payment', async () => {
  const { token, hers, own, till, move } = await sharedToken()
  const hash = await send(
    mallory,
    getMintToInstruction({ mint: token, token: till, mintAuthority: node.issuer, amount: PRICE }),
    tagged(move(own, hers, mallory, PRICE), 'mallory'),
  )
  for (const claim of [{ reference: 'mallory' }, { from: mallory.address }])
    expect(await outcome(hash, { token, ...claim })).toBe('NOT_RECEIVED')
})

test('a transaction that failed, or that is not final, pays nothing', async () => {
  const proof = { from: alice.address }
  expect(await outcome(await send(alice, sol(alice), sol(alice, 10n ** 12n)), proof)).toBe('FAILED')
  expect(await outcome('1'.repeat(64), proof)).toBe('NOT_FOUND')
  expect(await outcome(`0x${'1'.repeat(64)}`, proof)).toBe('INVALID_HASH')
  const hash = await send(alice, sol(alice))
  node.override = (request, response) =>
    request.body.params[1].commitment === 'finalized'
      ? { jsonrpc: '2.0', id: request.body.id, result: null }
      : node.answer(request, response)
  expect(await outcome(hash, proof)).toBe('NOT_CONFIRMED')
  expect(await outcome(hash, { ...proof, confirmations: 1 })).toBe('paid')
})

test('a node of another cluster decides nothing', async () => {
  const hash = await send(alice, sol(alice))
  node.override = ({ body }) => ({
    jsonrpc: '2.0',
    id: body.id,
    result: 'EtWTRABZaYq6iMfeYKouRu166VU2xqa1wcaWoxPkrZBG',
  })
  const mainnet = { ...network, id: '5eykt4UsFv8P8NJdTREpY1vzqKqZKvdp' }
  expect(await outcome(hash, { network: mainnet, from: alice.address })).toBe('WRONG_NETWORK')
})

test('a token counts only if it is the order’s, in the recipient’s associated account', async () => {
  const [token, other] = [await node.issue(alice.address, PRICE * 9n), await node.issue(alice.address, PRICE)]
  const order = { token, from: alice.address }
  expect(await outcome(await send(alice, await tokens(other)), order)).toBe('NOT_RECEIVED')
  expect(await outcome(await send(alice, await tokens(token, PRICE - 1n)), order)).toBe('UNDERPAID')
  const newAccount = await generateKeyPairSigner()
  const aside = await send(
    alice,
    getCreateAccountInstruction({
      payer: alice,
      newAccount,
      space: 165,
      lamports: 10n ** 7n,
      programAddress: tokenProgram,
    }),
    getInitializeAccount3Instruction({ account: newAccount.address, mint: token, owner: shop }),
    await tokens(token, PRICE, newAccount.address),
  )
  expect(await outcome(aside, order)).toBe('NOT_RECEIVED')
  const hash = await send(alice, await tokens(token))
  expect(await outcome(hash, { ...order, token: undefined, amount: 1n })).toBe('NOT_RECEIVED')
  expect(await outcome(hash, order)).toBe('paid')
})

test.each([
  ['keeps a fee', () => node.charging(100, 10 ** 9), (PRICE * 99n) / 100n],
  ['halves what its accounts store', () => node.multiplied(0.5), PRICE / 2n],
])('of a mint that %s, what arrived counts', async (_, extension, arrived) => {
  const token = await node.issue(alice.address, PRICE, [extension()])
  const hash = await send(alice, await tokens(token))
  expect(await outcome(hash, { token, from: alice.address })).toBe('UNDERPAID')
  expect((await verify(hash, { token, from: alice.address, amount: arrived })).amount).toBe(arrived)
})
