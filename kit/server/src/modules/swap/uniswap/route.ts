import type { Address } from 'viem'
import type { Hop, Pools } from './Pools.ts'

const FEE_UNIT = 1_000_000

export interface Route {
  hops: [Hop, ...Hop[]]
  amountOut: bigint
}

/** Of two that pay the same, the earlier wins. */
function best(routes: (Route | undefined)[]): Route | undefined {
  return routes.reduce(
    (kept, route) => (route && route.amountOut > (kept?.amountOut ?? 0n) ? route : kept),
    undefined,
  )
}

async function bestPool(pools: Pools, hops: Hop[], amount: bigint): Promise<Route | undefined> {
  const quote = async (hop: Hop): Promise<Route> => ({
    hops: [hop],
    amountOut: await pools.amountOut(hop, amount),
  })
  return best(await Promise.all(hops.map(quote)))
}

/** The route of one or two pools that pays the most. */
export async function bestRoute(
  pools: Pools,
  from: Address,
  to: Address,
  amount: bigint,
): Promise<Route | undefined> {
  // More into a pool never gives less out, so the best pair of tiers is the best tier of each hop in turn.
  async function through(stop: Address): Promise<Route | undefined> {
    const [inward, outward] = await Promise.all([pools.between(from, stop), pools.between(stop, to)])
    const first = outward.length > 0 ? await bestPool(pools, inward, amount) : undefined
    const second = first && (await bestPool(pools, outward, first.amountOut))
    return second && { hops: [...first.hops, ...second.hops], amountOut: second.amountOut }
  }
  const direct = pools.between(from, to).then((hops) => bestPool(pools, hops, amount))
  const stops = pools.deployment.stops.filter((stop) => stop !== from && stop !== to)
  return best(await Promise.all([direct, ...stops.map(through)]))
}

type CostedRoute = Route & { amountIn: bigint }

function cheapest(routes: (CostedRoute | undefined)[]): CostedRoute | undefined {
  const open = routes.flatMap((route) => (route?.amountIn ? route : []))
  return open.toSorted((a, b) => Number(a.amountIn - b.amountIn))[0]
}

async function cheapestPool(pools: Pools, hops: Hop[], amountOut: bigint): Promise<CostedRoute | undefined> {
  const quote = async (hop: Hop): Promise<CostedRoute> => ({
    hops: [hop],
    amountOut,
    amountIn: await pools.amountIn(hop, amountOut),
  })
  return cheapest(await Promise.all(hops.map(quote)))
}

/** The route of one or two pools that takes the least to pay exactly `amountOut`. */
export async function cheapestRoute(
  pools: Pools,
  from: Address,
  to: Address,
  amountOut: bigint,
): Promise<CostedRoute | undefined> {
  async function through(stop: Address): Promise<CostedRoute | undefined> {
    const [inward, outward] = await Promise.all([pools.between(from, stop), pools.between(stop, to)])
    const second = inward.length > 0 ? await cheapestPool(pools, outward, amountOut) : undefined
    const first = second && (await cheapestPool(pools, inward, second.amountIn))
    return first && { hops: [...first.hops, ...second.hops], amountIn: first.amountIn, amountOut }
  }
  const direct = pools.between(from, to).then((hops) => cheapestPool(pools, hops, amountOut))
  const stops = pools.deployment.stops.filter((stop) => stop !== from && stop !== to)
  return cheapest(await Promise.all([direct, ...stops.map(through)]))
}

/** The shares lost to the pools' fees and to moving their prices. Floats will do, since both are only shown. */
export function costsOf(
  { hops, amountOut }: Route,
  amountIn: bigint,
): { poolFee: number; priceImpact: number } {
  const kept = hops.reduce((share, { fee }) => share * (1 - fee / FEE_UNIT), 1)
  const atSpot = hops.reduce((amount, { spot }) => amount * spot, Number(amountIn)) * kept
  return { poolFee: 1 - kept, priceImpact: Math.max(0, 1 - Number(amountOut) / atSpot) }
}
