import * as v from 'valibot'
import { type Address, encodeFunctionData, type Hex, parseAbi } from 'viem'
import { calldataField, unitsField } from '../swap/api.ts'
import { NATIVE, pathJoins, routerCall, type SwapCall, wrapCall } from '../swap/calls.ts'
import type { UniswapDeployment } from '../swap/routers.ts'

export { DEFAULT_SLIPPAGE, DEFAULT_SWAP_LIFETIME_S, MAX_SWAP_LIFETIME_S, NO_ROUTE } from '../swap/api.ts'
export { uniswapOn } from '../swap/routers.ts'

const EXACT_OUTPUT_ABI = /* @__PURE__ */ parseAbi([
  'function exactOutput((bytes path, address recipient, uint256 amountOut, uint256 amountInMaximum))',
  'function exactOutput((bytes path, address recipient, uint256 deadline, uint256 amountOut, uint256 amountInMaximum))',
])

/** `GET /v1/convert/exact-output` */
export const exactQuoteSchema = v.object({
  fromAmount: v.pipe(unitsField, v.minValue(1n), v.maxValue(2n ** 254n)),
  /** From the output back to the input. Wrapping and unwrapping have none. */
  path: v.nullable(calldataField),
  gas: unitsField,
  gasPrice: unitsField,
  priceImpact: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
  /** The chain's clock, in seconds. */
  time: v.pipe(v.number(), v.safeInteger(), v.minValue(0)),
})

export interface ExactSwap {
  account: string
  /** Absent for the network's coin. */
  from: string | undefined
  to: string | undefined
  /** Exactly this reaches the account. */
  amountOut: bigint
  /** At most this leaves it. */
  maximum: bigint
  path: Hex | null
  deadline: bigint
}

/** The call for such a swap, or `undefined` if the path does not lead from the one token to the other. */
export function exactOutputCall(
  uniswap: UniswapDeployment,
  { account, amountOut, maximum, path, deadline, ...pair }: ExactSwap,
): SwapCall | undefined {
  const contractOf = (token: string | undefined): Address => (token?.toLowerCase() as Address) ?? NATIVE
  const [from, to] = [contractOf(pair.from), contractOf(pair.to)]
  const wrap = wrapCall({ from, to, amount: amountOut }, uniswap.wrapped)
  if (wrap) return maximum === amountOut ? wrap : undefined
  if (!path || !pathJoins(path, [to, from], uniswap.wrapped)) return undefined

  const [exactOutput, exactOutputBefore] = EXACT_OUTPUT_ABI
  const terms = { account: account as Address, from, to, amount: maximum, minimum: amountOut }
  const recipient = to === NATIVE ? uniswap.router : terms.account
  const args = { path, recipient, amountOut, amountInMaximum: maximum }
  const swap =
    uniswap.generation === 'SwapRouter'
      ? encodeFunctionData({ abi: [exactOutputBefore], args: [{ ...args, deadline }] })
      : encodeFunctionData({ abi: [exactOutput], args: [args] })
  return routerCall(uniswap, terms, { swap, deadline })
}
