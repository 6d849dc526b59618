/** Lays a run of turns from the page over the turns that are already known. */

interface Turn {
  role: string;
}

export interface Overlap {
  /** Where the run's first turn falls among the known ones. Negative when the run starts earlier. */
  offset: number;
  /** How many of the run's turns lie up to and including its last match. */
  agreed: number;
}

/** The position with the most matches; of equals, the newest. */
export function findOverlap<Known extends Turn, Shown extends Turn>(
  known: readonly Known[],
  shown: readonly Shown[],
  same: (known: Known, shown: Shown) => boolean,
): Overlap | undefined {
  let best: Overlap | undefined;
  let most = 0;
  for (let offset = known.length - 1; offset > -shown.length && most < shown.length; offset--) {
    let matches = 0;
    let agreed = 0;
    for (let index = Math.max(0, -offset); index < shown.length; index++) {
      const [ours, theirs] = [known[offset + index], shown[index]];
      if (!ours || ours.role !== theirs?.role) break;
      if (same(ours, theirs)) {
        matches++;
        agreed = index + 1;
      } else if (ours.role === 'user') {
        // A reply can look unlike its source, as an artifact does. A different question is a different branch.
        break;
      }
    }
    if (matches > most) [best, most] = [{ offset, agreed }, matches];
  }
  return best;
}

/** The known turns, extended at either end by the run. Where the two part ways, the run is the newer. */
export function stitch<T>(known: readonly T[], shown: readonly T[], { offset, agreed }: Overlap): T[] {
  const rest = agreed < shown.length ? shown.slice(agreed) : known.slice(offset + agreed);
  return [...shown.slice(0, Math.max(0, -offset)), ...known.slice(0, offset + agreed), ...rest];
}
