/**
 * The positions of the highest positive scores, best first and ties in position order. `accepts`
 * may be costly: it is asked only about positions that would otherwise get in.
 */
export function strongest(
  scores: Float32Array,
  count: number,
  accepts: (position: number) => boolean = () => true,
): number[] {
  const byScore = (left: number, right: number): number =>
    scores[right]! - scores[left]! || left - right;
  let best: number[] = [];
  let threshold = 0;
  for (let position = 0; position < scores.length; position++) {
    if (scores[position]! <= threshold || !accepts(position)) continue;
    best.push(position);
    if (best.length >= 2 * count) {
      best = best.sort(byScore).slice(0, count);
      threshold = scores[best.at(-1)!]!;
    }
  }
  return best.sort(byScore).slice(0, count);
}

export function highest(scores: ArrayLike<number>): number {
  let most = 0;
  for (let position = 0; position < scores.length; position++) {
    if (scores[position]! > most) most = scores[position]!;
  }
  return most;
}

/** `highest` also meets plain arrays, which makes it slower over every file. */
export function highestOfFiles(scores: Float32Array): number {
  let most = 0;
  for (let file = 0; file < scores.length; file++) if (scores[file]! > most) most = scores[file]!;
  return most;
}

/** Well over what 32-bit floats lose in sums of some hundred terms. */
const ROUNDING = 1e-3;

/** The positions whose score would reach `least` if it had `slack` more. */
export function withinReach(scores: Float32Array, slack: number, least: number): number[] {
  const lowest = least * (1 - ROUNDING) - slack;
  const positions: number[] = [];
  for (let position = 0; position < scores.length; position++) {
    if (scores[position]! >= lowest) positions.push(position);
  }
  return positions;
}
