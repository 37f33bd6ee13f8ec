import {
  findAssociatedTokenPda,
  getCreateMintInstructionPlan,
  getMintToATAInstructionPlanAsync,
  getTokenDecoder,
  TOKEN_2022_PROGRAM_ADDRESS as tokenProgram,
} from '@solana-program/token-2022'
import {
  appendTransactionMessageInstructions,
  createTransactionMessage,
  flattenInstructionPlan,
  generateKeyPairSigner,
  setTransactionMessageFeePayerSigner,
  setTransactionMessageLifetimeUsingBlockhash,
  signTransactionMessageWithSigners,
} from '@solana/kit'
import { SolanaLedger } from '../../kit/devnet/src/parts/solana/SolanaLedger.ts'
import { solanaMethods } from '../../kit/devnet/src/parts/solana/solanaMethods.ts'
import { eachCall, standIn } from '../server/standIn.ts'

/** The devnet's Solana chain with its clock and its answers in the test's hands. */
export async function startSolanaNode() {
  const ledger = new SolanaLedger()
  const { svm } = ledger
  const methods: any = solanaMethods(ledger)
  const issuer = await generateKeyPairSigner()
  ledger.airdrop(issuer.address, 10n ** 12n)
  const quirks = { isPublicNode: false, recentFees: [0] }
  methods.getRecentPrioritizationFees = () =>
    quirks.recentFees.map((prioritizationFee, slot) => ({ slot, prioritizationFee }))

  /** As PublicNode does, by other projects' reports. */
  const isBlocked = ({ method, params }) =>
    method === 'getTokenAccountsByOwner' || (method === 'getMultipleAccounts' && params[0].length > 10)
  const answerOne = ({ id, method, params }) => {
    try {
      return { jsonrpc: '2.0', id, result: methods[method](...(params ?? [])) }
    } catch ({ code, message, data }: any) {
      return { jsonrpc: '2.0', id, error: { code, message, data } }
    }
  }
  const answer = ({ body }, response) => {
    response.setHeader('access-control-allow-origin', '*').setHeader('access-control-allow-headers', '*')
    if (!body) return response.writeHead(204).end()
    if (quirks.isPublicNode && [body].flat().some(isBlocked))
      return response
        .writeHead(403, { 'content-type': 'application/json' })
        .end('{"jsonrpc":"2.0","id":1,"error":{"code":-32602,"message":"Request blocked"}}')
    return eachCall(body, answerOne)
  }
  const server = await standIn(answer)

  async function send(payer, ...instructions: any[]) {
    const lifetime = { blockhash: svm.latestBlockhash(), lastValidBlockHeight: 0n }
    const empty = setTransactionMessageFeePayerSigner(payer, createTransactionMessage({ version: 0 }))
    const message = appendTransactionMessageInstructions(
      instructions.flat(),
      setTransactionMessageLifetimeUsingBlockhash(lifetime, empty),
    )
    return ledger.send(await signTransactionMessageWithSigners(message))
  }

  async function run(instructions: any[]) {
    const outcome = ledger.outcomeOf(await send(issuer, instructions))
    if (outcome?.err !== null) throw new Error(`The set-up failed: ${JSON.stringify(outcome)}`)
  }
  const accountOf = async (owner, mint) => (await findAssociatedTokenPda({ owner, mint, tokenProgram }))[0]

  return Object.assign(server, {
    answer,
    ledger,
    quirks,
    issuer,
    network: {
      id: 'localnet',
      chainNamespace: 'solana',
      name: 'Localnet',
      nativeCurrency: { name: 'Solana', symbol: 'SOL', decimals: 9 },
      rpcUrls: { default: { http: [server.url] } },
    },
    send,
    run,
    accountOf,
    /** A Token-2022 mint with six decimals, made by the real program. An extension can be a function of its address. */
    async issue(owner, amount: bigint, extensions: any[] = []) {
      const newMint = await generateKeyPairSigner()
      const given = extensions.map((one) => (typeof one === 'function' ? one(newMint.address) : one))
      const terms = { payer: issuer, mintAuthority: issuer, decimals: 6 }
      const rent = { getMinimumBalance: async (size) => svm.minimumBalanceForRentExemption(BigInt(size)) }
      const plans = [
        await getCreateMintInstructionPlan(rent as any, {
          ...terms,
          newMint,
          extensions: given.length > 0 ? given : undefined,
        }),
        await getMintToATAInstructionPlanAsync({ ...terms, owner, mint: newMint.address, amount }),
      ]
      await run(plans.flatMap(flattenInstructionPlan).map((step: any) => step.instruction))
      return newMint.address
    },
    /** What the owner's associated account stores. */
    async stored(owner, mint) {
      const account = svm.getAccount(await accountOf(owner, mint))
      return account.exists ? getTokenDecoder().decode(account.data).amount : undefined
    },
    advance(seconds: number) {
      const clock = svm.getClock()
      clock.unixTimestamp += BigInt(seconds)
      svm.setClock(clock)
    },
    charging(transferFeeBasisPoints: number, maximumFee: number) {
      const fee = { epoch: 0, maximumFee, transferFeeBasisPoints }
      return {
        __kind: 'TransferFeeConfig',
        transferFeeConfigAuthority: issuer.address,
        withdrawWithheldAuthority: issuer.address,
        withheldAmount: 0,
        olderTransferFee: fee,
        newerTransferFee: fee,
      }
    },
    multiplied: (multiplier: number) => ({
      __kind: 'ScaledUiAmountConfig',
      authority: issuer.address,
      multiplier,
      newMultiplier: multiplier,
      newMultiplierEffectiveTimestamp: 0,
    }),
  })
}

export type SolanaNode = Awaited<ReturnType<typeof startSolanaNode>>
