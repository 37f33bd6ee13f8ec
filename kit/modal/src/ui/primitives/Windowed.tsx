import { observeElementOffset, useVirtualizer } from '@tanstack/react-virtual'
import {
  type ReactNode,
  startTransition,
  useInsertionEffect,
  useLayoutEffect,
  useReducer,
  useRef,
  useState,
} from 'react'
import { watchSize } from '../watchSize.ts'
import { drawnLines } from './drawnLines.ts'

/** A row's height, until one has been drawn. */
const GUESSED_HEIGHT = 60
/** How many items out of sight are added in a frame, on each side. */
const ITEMS_A_FRAME = 2
/** A device that needs longer to lay out the lines in sight gets them over more frames, but at least three in each. */
const LAYOUT_MS = 12
const LEAST_LINES = 3

interface WindowedProps<Item> {
  items: readonly Item[]
  /** A list of at most this many is all in the DOM: about twice what the card can show. */
  size?: number
  /** Matches one element for each item. */
  selector?: string
  /** When this changes, as with a new search, the items are taken for another list and drawn afresh. */
  listKey?: unknown
  /** Draws them in one grid. `from` is the index of the first. */
  children(some: Item[], from: number): ReactNode
}

/** How many items are on one line, and the height of each drawn line, with the gap and any heading above it. */
function measure(grid: Element, selector: string): { columns: number; heights: number[] } {
  const { gridTemplateColumns, rowGap } = getComputedStyle(grid)
  const columns = gridTemplateColumns.split(' ').length
  const edges = [...grid.querySelectorAll(selector)]
    .filter((_, index) => index % columns === 0)
    .map((item) => item.getBoundingClientRect().bottom)
  const top = grid.getBoundingClientRect().top - parseFloat(rowGap)
  return { columns, heights: edges.map((edge, line) => Math.round(edge - (edges[line - 1] ?? top))) }
}

/** A list of any length, in the body of a `Screen`. Only the items near the visible ones are in the DOM. */
export function Windowed<Item>({
  items,
  size = 24,
  selector = '.row',
  listKey,
  children,
}: WindowedProps<Item>): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  /** The items that are in the DOM. */
  const drawn = useRef({ from: 0, items: [] as Item[], listKey })
  const [committedAt, msALine] = [useRef(0), useRef(0)]
  // Before any layout effect, since the virtualizer's own may be the one that forces the layout.
  useInsertionEffect(() => void (committedAt.current = performance.now()))
  const [{ columns, usualHeight, offset }, setShape] = useState({ columns: 1, usualHeight: 0, offset: 0 })
  const [, drawMore] = useReducer((count: number) => count + 1, 0)
  const linesOf = (count: number): number => Math.ceil(count / columns)
  // oxlint-disable-next-line react/incompatible-library -- the kit is not built with React Compiler
  const virtualizer = useVirtualizer({
    count: linesOf(items.length),
    getScrollElement: () => element.current?.closest('.screen-body') ?? null,
    estimateSize: () => usualHeight || GUESSED_HEIGHT,
    overscan: linesOf(items.length > size ? size / 4 : size),
    scrollMargin: offset,
    useFlushSync: false,
    // In a transition, React renders the new rows in slices and lets input through between them.
    observeElementOffset: (instance, onScroll) =>
      observeElementOffset(instance, (...where) => startTransition(() => onScroll(...where))),
    onChange(changed) {
      // A row that took the focus away with it would leave the keyboard nowhere.
      const rows = [...(element.current?.querySelectorAll(selector) ?? [])]
      const focused = rows.findIndex((item) => item.matches(':focus-within'))
      const line = Math.floor((drawn.current.from + focused) / columns)
      if (focused >= 0 && !changed.getVirtualIndexes().includes(line))
        element.current?.focus({ preventScroll: true })
    },
  })
  const near = virtualizer.getVirtualItems()
  const [first, last, { range }] = [near[0], near.at(-1), virtualizer]
  // Before the first layout there is no range, and half of `size` is taken to be in sight.
  const wanted = {
    start: first?.index ?? 0,
    end: last ? last.index + 1 : linesOf(Math.min(items.length, size)),
  }
  const before = drawn.current.listKey === listKey ? drawn.current : { from: 0, items: [] }
  const had = { start: linesOf(before.from), end: linesOf(before.from + before.items.length) }
  // New items in the place of drawn ones, such as results for placeholders, are work enough for one frame.
  const isReplaced =
    had.start < wanted.end && before.items.some((item, at) => item !== items[before.from + at])
  const affordable = Math.max(LEAST_LINES, Math.floor(LAYOUT_MS / msALine.current))
  const { start, end } = drawnLines(
    had,
    range ? { start: range.startIndex, end: range.endIndex + 1 } : { start: 0, end: linesOf(size / 2) },
    wanted,
    { inSight: isReplaced ? 0 : affordable, beyond: linesOf(ITEMS_A_FRAME) },
  )
  const from = start * columns
  const some = items.slice(from, end * columns)

  useLayoutEffect(() => {
    drawn.current = { from, items: some, listKey }
    if (start === wanted.start && end === wanted.end) return
    const frame = requestAnimationFrame(() => startTransition(drawMore))
    return () => cancelAnimationFrame(frame)
  })

  useLayoutEffect(() => {
    const list = element.current as HTMLDivElement
    const scroller = list.closest('.screen-body')
    if (!scroller) return
    const follow = (): void => {
      const { heights, ...found } = measure(list.children[1] as Element, selector)
      const least = Math.min(...heights)
      // Nothing has a height while the page hides the modal.
      if (!(least > 0 && least < Infinity)) return
      const top = Math.round(
        list.getBoundingClientRect().top - scroller.getBoundingClientRect().top + scroller.scrollTop,
      )
      if (found.columns !== columns || !usualHeight) {
        setShape({ ...found, usualHeight: least, offset: top })
        virtualizer.measure()
      } else if (Math.abs(top - offset) > 1) setShape({ columns, usualHeight, offset: top })
      else
        startTransition(() => heights.forEach((height, line) => virtualizer.resizeItem(start + line, height)))
    }
    // Measuring here also takes the layout out of the task that paints.
    follow()
    const added = end - start - Math.max(0, Math.min(end, had.end) - Math.max(start, had.start))
    if (added > 0) msALine.current = (performance.now() - committedAt.current) / added
    return watchSize(list, follow)
  })

  const [top, bottom] = [near[start - wanted.start], near[end - 1 - wanted.start]]
  // The browser would hold a space still as it shrinks, and scroll on by itself.
  const space = (height = 0): ReactNode => <div style={{ height, overflowAnchor: 'none' }} />
  return (
    <div ref={element} tabIndex={-1} style={{ outline: 0 }}>
      {space(top && top.start - offset)}
      {children(some, from)}
      {space(bottom && virtualizer.getTotalSize() - bottom.end + offset)}
    </div>
  )
}
