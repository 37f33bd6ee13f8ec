/** The lines of a list from `start` up to, but without, `end`. */
export interface Span {
  start: number
  end: number
}

/**
 * What a list draws next. The lines in sight come at once. The rest of `wanted` comes `step` lines at a time on each
 * side of what is `drawn`, so that no single frame has to lay out all of them.
 */
export function drawnLines(drawn: Span, inSight: Span, wanted: Span, step: number): Span {
  const isNear = drawn.start < wanted.end && drawn.end > wanted.start
  const reach = isNear ? { start: drawn.start - step, end: drawn.end + step } : inSight
  return {
    start: Math.max(wanted.start, Math.min(inSight.start, reach.start)),
    end: Math.min(wanted.end, Math.max(inSight.end, reach.end)),
  }
}
