/** The lines of a list from `start` up to, but without, `end`. */
export interface Span {
  start: number
  end: number
}

/** How many lines a frame may add on each side. */
export interface Pace {
  inSight: number
  beyond: number
}

/** What a list draws next, on its way from `drawn` to `wanted`. The lines in sight come first. */
export function drawnLines(drawn: Span, inSight: Span, wanted: Span, pace: Pace): Span {
  const isNear = drawn.start < wanted.end && drawn.end > wanted.start
  const { start, end } = isNear ? drawn : { start: inSight.start, end: inSight.start }
  const [above, below] = [start - inSight.start, inSight.end - end]
  const isFilled = above <= 0 && below <= 0
  const added = (missing: number): number =>
    missing > 0 || isFilled ? Math.max(pace.beyond, Math.min(pace.inSight, missing)) : 0
  return {
    start: Math.max(wanted.start, start - added(above)),
    end: Math.min(wanted.end, end + added(below)),
  }
}
