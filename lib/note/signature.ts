/** The page imports this file, so it imports nothing. */

const SIGNATURE = /^[^\n]{0,60}Respool\s(§+)(\d+)[\s\\*]*$/m;

/** A note may follow a short greeting or a restored draft. */
const SEARCHED_CHARS = 2000;

export interface Signature {
  /** The run of § that sets this note's own headings apart from the text that it carries. */
  mark: string;
  /** How many messages the note stands for. */
  messages: number;
  /** Where the note's first line starts. */
  index: number;
}

/** Ends a note's first line, in every language. It holds nothing that Markdown escapes or renders. */
export function signature(mark: string, messages: number): string {
  return `Respool ${mark}${messages}`;
}

/** Finds the first line of a note near the start of a message. */
export function findSignature(text: string): Signature | undefined {
  const match = SIGNATURE.exec(text.slice(0, SEARCHED_CHARS));
  return match ? { mark: match[1] ?? '§', messages: Number(match[2]), index: match.index } : undefined;
}
