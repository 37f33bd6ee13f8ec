import { expect, test } from 'vitest'
import { BlockSearch } from '../../../kit/modal/src/chains/evm/BlockSearch.ts'

/** A chain whose node refuses more than `widest` blocks. */
function chainOf(widest: number) {
  const chain = {
    paidIn: undefined as bigint | undefined,
    asked: [] as number[][],
    async read(first: bigint, last: bigint) {
      chain.asked.push([Number(first), Number(last)])
      if (last - first >= widest) throw new Error('Too wide')
      return chain.paidIn !== undefined && chain.paidIn >= first && chain.paidIn <= last ? 'paid' : undefined
    },
  }
  return chain
}

test('a node with no limit is asked once for the past, and then only for recent blocks', async () => {
  const [chain, search] = [chainOf(Infinity), new BlockSearch(100n)]
  expect(await search.look(1_000_000n, chain.read)).toBeUndefined()
  // The node that answered had not seen this block yet.
  chain.paidIn = 999_990n
  expect(await search.look(1_000_005n, chain.read)).toBe('paid')
  expect(await search.look(1_000_005n, chain.read)).toBe('paid')
  expect(chain.asked.slice(0, 2)).toEqual([
    [100, 1_000_000],
    [999_969, 1_000_005],
  ])
})

test.each([100n, 899n, 900n, 2500n, 2968n, 3000n])(
  'a narrow node finds block %s, and never says no first',
  async (block) => {
    const [chain, search] = [chainOf(800), new BlockSearch(100n)]
    chain.paidIn = block
    const answers: unknown[] = []
    while (answers.at(-1) !== 'paid' && answers.length < 5)
      answers.push(await search.look(3000n, chain.read).catch(({ code }) => code))
    expect(answers).toEqual([...answers.slice(1).fill('RPC_ERROR'), 'paid'])
    expect(chain.asked.filter(([first, last]) => last - first >= 800)).toHaveLength(1)
  },
)

test('what has just been paid is found at once, however many blocks are left', async () => {
  const chain = chainOf(800)
  chain.paidIn = 999_999n
  expect(await new BlockSearch(0n).look(1_000_000n, chain.read)).toBe('paid')
})
