const UPPER = String.raw`[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]`;
const LOWER = String.raw`[\p{Ll}\p{Lm}\p{Lo}\p{M}]`;
const LEAD = String.raw`[^\r\n\p{L}\p{N}]?`;
const CONTRACTION = "(?:'(?:[sSſdDmMtT]|[lL][lL]|[vVrR][eE]))?";
const SPACE = String.raw`\p{White_Space}`;

/** A longer run of one kind of character is cut, which keeps counting linear and errs by about a token a cut. */
export const LONGEST_RUN = 256;
const ANY = `{0,${LONGEST_RUN}}`;
const SOME = `{1,${LONGEST_RUN}}`;

/** How o200k cuts text into words, numbers, punctuation and white space. No token spans two pieces. */
const PIECE = new RegExp(
  [
    `${LEAD}${UPPER}${ANY}${LOWER}${SOME}${CONTRACTION}`,
    `${LEAD}${UPPER}${SOME}${LOWER}${ANY}${CONTRACTION}`,
    String.raw`\p{N}{1,3}`,
    String.raw` ?[^${SPACE}\p{L}\p{N}]${SOME}[\r\n/]${ANY}`,
    String.raw`${SPACE}{0,${LONGEST_RUN - 1}}[\r\n]`,
    String.raw`${SPACE}${SOME}(?!\P{White_Space})`,
    SPACE,
  ].join('|'),
  'uy',
);

export function forEachPiece(text: string, visit: (piece: string) => void): void {
  for (let start = 0; start < text.length; ) {
    PIECE.lastIndex = start;
    PIECE.test(text);
    const piece = text.slice(start, PIECE.lastIndex);
    start += piece.length;
    visit(piece);
  }
}

const REMEMBERED_PIECES = 50_000;

/** Makes a function that adds up `cost` over a text's pieces. Words recur, so each one's cost is remembered. */
export function sumOverPieces(cost: (piece: string) => number): (text: string) => number {
  const known = new Map<string, number>();
  return (text) => {
    let sum = 0;
    forEachPiece(text, (piece) => {
      let value = known.get(piece);
      if (value === undefined) {
        if (known.size === REMEMBERED_PIECES) known.clear();
        value = cost(piece);
        // A long slice would keep the whole text that it was cut from in memory.
        known.set(piece.length > 12 ? [...piece].join('') : piece, value);
      }
      sum += value;
    });
    return sum;
  };
}
