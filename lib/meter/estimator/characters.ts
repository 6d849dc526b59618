/** Pieces without a letter. */
export const SIGN_KINDS = ['space', 'digits', 'punctuation', 'symbols'] as const;

const SCRIPTS = `Latin Cyrillic Han Hiragana Katakana Hangul Greek Arabic Hebrew Armenian Georgian Devanagari Bengali
  Gurmukhi Gujarati Oriya Tamil Telugu Kannada Malayalam Sinhala Thai Lao Khmer Myanmar Tibetan Ethiopic`.split(/\s+/);

/** Each kind of piece has its own row of weights. A piece is of the highest kind among its characters. */
export const KINDS: readonly string[] = [...SIGN_KINDS, 'other letters', ...SCRIPTS];

export interface Character {
  kind: number;
  upper: boolean;
  mark: boolean;
  /** 1: a Western European accent. 2: a letter that the biggest languages of its script do without. */
  unusual: 0 | 1 | 2;
}

const UNUSUAL = /[\u0100-\u017f\u0218-\u021b\u0400-\u040f\u0450-\u052f\u0670-\u06ff]/;

let scriptPatterns: RegExp[] | undefined;

function kindOf(character: string): string {
  if (/[\p{L}\p{M}]/u.test(character)) {
    scriptPatterns ??= SCRIPTS.map((script) => new RegExp(`\\p{sc=${script}}`, 'u'));
    return SCRIPTS[scriptPatterns.findIndex((pattern) => pattern.test(character))] ?? 'other letters';
  }
  if (/\p{N}/u.test(character)) return 'digits';
  if (/\s/.test(character)) return 'space';
  return character < '\x80' ? 'punctuation' : 'symbols';
}

const known = new Map<number, Character>();

export function describeCharacter(code: number): Character {
  let described = known.get(code);
  if (described) return described;
  const character = String.fromCodePoint(code);
  described = {
    kind: KINDS.indexOf(kindOf(character)),
    upper: /\p{Lu}/u.test(character),
    mark: /\p{M}/u.test(character),
    unusual: UNUSUAL.test(character) ? 2 : code >= 0xc0 && code <= 0xff ? 1 : 0,
  };
  known.set(code, described);
  return described;
}
