/** Cuts text into the terms that the index holds. Queries and highlighting go through the same code. */

/** Scripts that put no spaces between words, and Korean, whose particles stick to them. */
const UNSPACED = ['Han', 'Hiragana', 'Katakana', 'Hangul', 'Thai', 'Lao', 'Khmer', 'Myanmar', 'Tibetan']
  .map((script) => `\\p{sc=${script}}`)
  .join('')
  .concat('ーｰﾞﾟ');
const LETTER = `[[\\p{L}\\p{N}\\p{M}]--[${UNSPACED}\\uFE0F\\u20E3]]`;
const RUNS = new RegExp(
  `([[${UNSPACED}\\u3099\\u309A]--[\\p{P}\\p{N}]]+)|[cCfF]#(?!\\w)|[cC]\\+\\+|${LETTER}+(?:(?:_+|(?<=\\d)(?:\\.(?=\\d)|,(?=\\d{3}(?!\\d))))${LETTER}+)*`,
  'gv',
);
const CHARACTERS = /.[\p{M}ﾞﾟ\u1160-\u11FF]*/gu;
const JOINTS = /[_\d]|\p{Ll}\p{Lu}|\p{Lu}\p{Lu}\p{Ll}/u;
const IDENTIFIER_PARTS = /\p{Lu}+(?!\p{Ll})\p{M}*|\p{L}[^\p{Lu}\d_]*|\d[\d.,]*/gu;
/** Accents, and the optional vowel points of Hebrew and Arabic. Other marks are letters in their own right. */
const ACCENTS = /[\u0300-\u036F]|[\u0591-\u05C7]|[\u064B-\u065F]|\u0640|\u0670/g;
const PLAIN_LETTERS: Record<string, string> = { ß: 'ss', æ: 'ae', œ: 'oe', ø: 'o', ł: 'l', đ: 'd', ı: 'i', ς: 'σ' };

const MAX_TERM = 64;
const MAX_PARTS = 8;

function plain(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(ACCENTS, '')
    .replace(/[ßæœøłđıς]/g, (letter) => PLAIN_LETTERS[letter] ?? letter);
}

/** The same for every spelling that differs by case, accents, width, underscores or digit grouping. */
export function fold(word: string): string {
  const kept = word.slice(0, MAX_TERM);
  return /^[a-zA-Z]*$/.test(kept) ? kept.toLowerCase() : plain(kept).replace(/[_,]/g, '').normalize('NFC');
}

/** Rules out most texts that lack a run of `Term.unit`, many times faster than cutting them into terms. */
export function mayHoldPhrase(text: string, units: string[]): boolean {
  // The end of a long word is not part of its term, and would stand between it and the next.
  if (units.some((unit) => unit.length > MAX_TERM / 4)) return true;
  const letters = plain(units.join('')).match(/[a-z\d]/g) ?? [];
  return new RegExp(letters.join('[^a-z\\d]*')).test(plain(text));
}

export interface Term {
  text: string;
  start: number;
  end: number;
  /** The word or single character that starts here, which phrases are made of. Absent for part of an identifier. */
  unit?: string;
  unspaced?: true;
}

/** Overlapping pairs, then the last character alone, so that every character starts a term. */
function addPairs(run: string, offset: number, terms: Term[]): void {
  const characters = run.match(CHARACTERS) ?? [];
  const folded = characters.map((character) => character.normalize('NFKC'));
  let start = offset;
  characters.forEach((character, index) => {
    const unit = folded[index] as string;
    const end = start + character.length + (characters[index + 1]?.length ?? 0);
    terms.push({ text: unit + (folded[index + 1] ?? ''), start, end, unit, unspaced: true });
    start += character.length;
  });
}

/** `getUserName` also yields `get`, `user`, `name` and `username`, so a search can enter it at any joint. */
function addParts(word: string, offset: number, terms: Term[]): void {
  const parts = [...word.matchAll(IDENTIFIER_PARTS)];
  if (parts.length < 2 || parts.length > MAX_PARTS) return;
  parts.forEach(({ 0: part, index }, place) => {
    const start = offset + index;
    terms.push({ text: fold(part), start, end: start + part.length });
    if (place > 0 && place < parts.length - 1) {
      terms.push({ text: fold(word.slice(index)), start, end: offset + word.length });
    }
  });
}

/** In order of position. */
export function termsOf(text: string): Term[] {
  const terms: Term[] = [];
  for (const { 0: word, 1: unspaced, index: start } of text.matchAll(RUNS)) {
    if (unspaced) {
      addPairs(word, start, terms);
      continue;
    }
    const unit = fold(word);
    if (!unit) continue;
    terms.push({ text: unit, start, end: start + word.length, unit });
    if (unit !== word || /\d/.test(word)) {
      if (word.length <= MAX_TERM && JOINTS.test(word)) addParts(word, start, terms);
    }
  }
  return terms;
}

export function unitsOf(terms: Term[]): string[] {
  return terms.map(({ unit }) => unit).filter((unit) => unit !== undefined);
}
