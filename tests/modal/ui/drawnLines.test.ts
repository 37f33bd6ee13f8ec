import { expect, test } from 'vitest'
import { drawnLines } from '../../../kit/modal/src/ui/primitives/drawnLines.ts'

const span = (start, end) => ({ start, end })
const [IN_SIGHT, WANTED] = [span(50, 60), span(44, 66)]
const after = (drawn, inSight = Infinity) => drawnLines(drawn, IN_SIGHT, WANTED, { inSight, beyond: 2 })

test('after a jump the lines in sight come at once, and the rest a step at a time', () => {
  const frames = [after(span(0, 16))]
  while (frames.length < 5) frames.push(after(frames.at(-1)))
  expect(frames).toEqual([IN_SIGHT, span(48, 62), span(46, 64), WANTED, WANTED])
  expect(after(span(100, 122))).toEqual(IN_SIGHT)
})

test('a line that is drawn stays for as long as it is wanted, and none in sight is missing', () => {
  for (let start = 0; start < 100; start++) {
    const next = after(span(start, start + 22))
    for (let line = 0; line < 130; line++) {
      const isIn = (lines) => line >= lines.start && line < lines.end
      if (isIn(IN_SIGHT) || (isIn(WANTED) && isIn(span(start, start + 22)))) expect(isIn(next)).toBe(true)
      if (!isIn(WANTED)) expect(isIn(next)).toBe(false)
    }
  }
})

test('a slow device gets the lines in sight a few at a time, from the top', () => {
  const frames = [after(span(0, 16), 4)]
  while (frames.length < 3) frames.push(after(frames.at(-1), 4))
  expect(frames).toEqual([span(50, 54), span(50, 58), span(50, 60)])
})
