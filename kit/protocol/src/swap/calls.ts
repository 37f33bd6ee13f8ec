import { type Address, encodeFunctionData, type Hex, parseAbi } from 'viem'
import type { UniswapDeployment } from './routers.ts'

/** Stands where a token's contract would, for the network's own coin. */
export const NATIVE: Address = '0xeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeeee'

const BASIS_POINTS = 10_000n
/** A token, then up to three times a fee and a token. */
const PATH = /^0x([\da-f]{40})(?:[\da-f]{6}([\da-f]{40})){1,3}$/

/** What a person agrees to. Addresses are in lower case. */
export interface SwapTerms {
  account: Address
  from: Address
  to: Address
  amount: bigint
  minimum: bigint
}

export interface SwapCall {
  to: Address
  data: Hex
  value: bigint
}

export const UNISWAP_ABI = /* @__PURE__ */ parseAbi([
  'function multicall(bytes[] calls)',
  'function multicall(uint256 deadline, bytes[] calls)',
  'function exactInput((bytes path, address recipient, uint256 amountIn, uint256 amountOutMinimum))',
  'function exactInput((bytes path, address recipient, uint256 deadline, uint256 amountIn, uint256 amountOutMinimum))',
  'function unwrapWETH9(uint256 amountMinimum, address recipient)',
  'function refundETH()',
])

export const ONE_INCH_ABI = /* @__PURE__ */ parseAbi([
  'function swap(address executor, (address srcToken, address dstToken, address srcReceiver, address dstReceiver, uint256 amount, uint256 minReturnAmount, uint256 flags) terms, bytes route)',
])

const TOKEN_ABI = /* @__PURE__ */ parseAbi([
  'function approve(address spender, uint256 amount)',
  'function deposit()',
  'function withdraw(uint256 amount)',
])

/** The least that a swap may pay out, given a slippage in percent. It is never zero, which would mean "any". */
export function minimumOut(expected: bigint, slippage: number): bigint {
  const minimum = (expected * (BASIS_POINTS - BigInt(Math.round(slippage * 100)))) / BASIS_POINTS
  return minimum > 0n ? minimum : 1n
}

export function approvalCall(token: Address, spender: Address, amount: bigint): SwapCall {
  const data = encodeFunctionData({ abi: TOKEN_ABI, functionName: 'approve', args: [spender, amount] })
  return { to: token, data, value: 0n }
}

/** Between the native coin and its wrapper no pool is needed. Any other pair gives `undefined`. */
export function wrapCall(
  { from, to, amount }: Pick<SwapTerms, 'from' | 'to' | 'amount'>,
  wrapped: Address,
): SwapCall | undefined {
  if (from === NATIVE && to === wrapped) {
    return { to, data: encodeFunctionData({ abi: TOKEN_ABI, functionName: 'deposit' }), value: amount }
  }
  if (from !== wrapped || to !== NATIVE) return undefined
  const data = encodeFunctionData({ abi: TOKEN_ABI, functionName: 'withdraw', args: [amount] })
  return { to: from, data, value: 0n }
}

/** Whether a Uniswap path begins and ends with these tokens, where the wrapper stands for the native coin. */
export function pathJoins(path: Hex, ends: [first: Address, last: Address], wrapped: Address): boolean {
  const found = PATH.exec(path.toLowerCase())
  return ends.every((token, index) => found?.[index + 1] === (token === NATIVE ? wrapped : token).slice(2))
}

/** Adds to a swap what the native coin needs. At most `amount` leaves the account, and at least `minimum` arrives. */
export function routerCall(
  { router, generation }: UniswapDeployment,
  { account, from, to, amount, minimum }: SwapTerms,
  { swap, deadline }: { swap: Hex; deadline: bigint },
): SwapCall {
  const [multicall, multicallBefore, , , unwrap, refund] = UNISWAP_ABI
  const calls = [swap]
  if (to === NATIVE) calls.push(encodeFunctionData({ abi: [unwrap], args: [minimum, account] }))
  // A swap may take only part of the input, and anyone could collect the rest from the router.
  if (from === NATIVE) calls.push(encodeFunctionData({ abi: [refund] }))
  const data =
    generation === 'SwapRouter'
      ? encodeFunctionData({ abi: [multicall], args: [calls] })
      : encodeFunctionData({ abi: [multicallBefore], args: [deadline, calls] })
  return { to: router, data, value: from === NATIVE ? amount : 0n }
}

/** The one form that a Uniswap swap takes here. The server builds it, and the kit builds it again to compare. */
export function uniswapCall(
  uniswap: UniswapDeployment,
  terms: SwapTerms,
  { path, deadline }: { path: Hex; deadline: bigint },
): SwapCall {
  const [, , exactInput, exactInputBefore] = UNISWAP_ABI
  const recipient = terms.to === NATIVE ? uniswap.router : terms.account
  const args = { path, recipient, amountIn: terms.amount, amountOutMinimum: terms.minimum }
  const swap =
    uniswap.generation === 'SwapRouter'
      ? encodeFunctionData({ abi: [exactInputBefore], args: [{ ...args, deadline }] })
      : encodeFunctionData({ abi: [exactInput], args: [args] })
  return routerCall(uniswap, terms, { swap, deadline })
}
