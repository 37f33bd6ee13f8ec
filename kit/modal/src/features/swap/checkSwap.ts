import type { SwapCall, SwapTerms } from '@wallet-modal/protocol/swap/calls'
import {
  NATIVE,
  ONE_INCH_ABI,
  pathJoins,
  UNISWAP_ABI,
  uniswapCall,
  wrapCall,
} from '@wallet-modal/protocol/swap/calls'
import { oneInchRouterOn, type UniswapDeployment, uniswapOn } from '@wallet-modal/protocol/swap/routers'
import { type Address, decodeFunctionData, type Hex } from 'viem'
import { type NetworkInput, WalletModalError } from 'wallet-modal/plugin'

declare module 'wallet-modal/plugin' {
  interface ErrorCodes {
    /** The server's transaction is not the swap that the visitor reviewed, so the wallet was not asked. */
    SWAP_MISMATCH: true
    /** The price moved past the slippage limit. */
    SWAP_PRICE_MOVED: true
  }
}

/** Partial fill, extra native value and Permit2: each changes what leaves the account. */
const ONE_INCH_SPENDING_FLAGS = 0b111n

const lower = <Text extends string>(text: Text): Text => text.toLowerCase() as Text

export function priceMoved(): WalletModalError {
  return new WalletModalError('SWAP_PRICE_MOVED', 'The price moved past the slippage limit')
}

function uniswapMinimum(data: Hex, terms: SwapTerms, uniswap: UniswapDeployment): bigint | undefined {
  const outer = decodeFunctionData({ abi: UNISWAP_ABI, data })
  if (outer.functionName !== 'multicall') return undefined
  const [deadline, calls] = outer.args.length === 2 ? outer.args : [0n, outer.args[0]]
  const inner = decodeFunctionData({ abi: UNISWAP_ABI, data: calls[0] ?? '0x' })
  if (inner.functionName !== 'exactInput') return undefined
  const [swap] = inner.args
  if (!pathJoins(swap.path, [terms.from, terms.to], uniswap.wrapped)) return undefined

  const minimum = swap.amountOutMinimum
  const route = { path: swap.path, deadline: 'deadline' in swap ? swap.deadline : deadline }
  return uniswapCall(uniswap, { ...terms, minimum }, route).data === data ? minimum : undefined
}

/** The router itself holds the swap to these terms, whatever the executor and its route do. */
function oneInchMinimum(data: Hex, terms: SwapTerms): bigint | undefined {
  const [, swap] = decodeFunctionData({ abi: ONE_INCH_ABI, data }).args
  const agreed =
    lower(swap.srcToken) === terms.from &&
    lower(swap.dstToken) === terms.to &&
    lower(swap.dstReceiver) === terms.account &&
    swap.amount === terms.amount &&
    (swap.flags & ONE_INCH_SPENDING_FLAGS) === 0n
  return agreed ? swap.minReturnAmount : undefined
}

/** The least that the call pays the account, or `undefined` when it is not a swap on these terms. */
function guaranteed(to: Address, data: Hex, terms: SwapTerms, network: NetworkInput): bigint | undefined {
  const uniswap = uniswapOn(network)
  const wrap = uniswap && wrapCall(terms, uniswap.wrapped)
  if (wrap?.to === to) return wrap.data === data ? terms.amount : undefined
  try {
    if (to === uniswap?.router) return uniswapMinimum(data, terms, uniswap)
    return to === oneInchRouterOn(network) ? oneInchMinimum(data, terms) : undefined
  } catch {
    return undefined
  }
}

/** Turns the server's transaction into a call for the wallet, once it is known to do what was reviewed. */
export function checkSwap(
  built: { to: Address; data: Hex },
  terms: SwapTerms,
  network: NetworkInput,
): SwapCall {
  const to = lower(built.to)
  const data = lower(built.data)
  const minimum = guaranteed(to, data, terms, network)
  if (minimum === undefined) {
    throw new WalletModalError('SWAP_MISMATCH', 'The transaction is not the swap that was reviewed')
  }
  if (minimum < terms.minimum) throw priceMoved()
  return { to, data, value: terms.from === NATIVE ? terms.amount : 0n }
}
