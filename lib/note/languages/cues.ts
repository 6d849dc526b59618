import type { CueWords, Language } from './language';

export type Cues = Record<keyof CueWords, RegExp> & {
  ordinals: RegExp[];
  styles: RegExp[];
  /** The run of filler words at a sentence's start, with their punctuation. */
  leadingFiller: RegExp;
  /** A last clause that is only polite. */
  closingCourtesy: RegExp;
  /** The comma before a clause. */
  clauseBreak: RegExp;
  /** Every word that only asks or points, and says nothing of what is asked. */
  asking: RegExp;
  /** Every date and every word for a change, which say nothing about what changed. */
  unlikeSubject: RegExp;
};

/** With the underscore, so that no cue is found in a name such as `undo_stack`. */
const LETTER = '[a-z0-9à-ÿ_]';

/** `\b` knows no accents, and would fail at a cue that starts or ends with punctuation. */
const EDGE = `(?:(?<!${LETTER})|(?!${LETTER}))`;

/** Joins the cue words of all the languages that a chat uses. */
export function compileCues(languages: Language[]): Cues {
  const source = (pick: (language: Language) => string | undefined): string =>
    `${EDGE}(?:${languages.flatMap((language) => pick(language) || []).join('|')})${EDGE}`.replaceAll("'", "['’]");
  const pattern = (pick: (language: Language) => string | undefined): RegExp => new RegExp(source(pick), 'i');
  const series = (key: 'ordinals' | 'styles'): RegExp[] =>
    Array.from({ length: Math.max(...languages.map((language) => language[key].length)) }, (_, index) =>
      pattern((language) => language[key][index]),
    );
  const names = Object.keys(languages[0]?.cues ?? {}) as (keyof CueWords)[];
  const words = Object.fromEntries(names.map((name) => [name, pattern(({ cues }) => cues[name])]));
  return {
    ...(words as Record<keyof CueWords, RegExp>),
    ruleTalk: new RegExp(
      source(({ cues }) => cues.ruleTalk),
      'gi',
    ),
    unlikeSubject: new RegExp(
      source(({ cues }) => `${cues.date}|${cues.change}`),
      'gi',
    ),
    asking: new RegExp(
      source(({ cues }) => `${cues.task}|${cues.pointer}|${cues.question}`),
      'gi',
    ),
    ordinals: series('ordinals'),
    styles: series('styles'),
    leadingFiller: new RegExp(`^(?:[¡]?${source(({ cues }) => cues.filler)}(?:[,.!:，。！、]+\\s*|$))+`, 'i'),
    closingCourtesy: new RegExp(`[,，] ?${source(({ cues }) => cues.courtesy)}[^,，\\d]{0,5}$`, 'i'),
    clauseBreak: new RegExp(`(?<=[,，] ?)(?! )(?=${source(({ cues }) => cues.clause)})`, 'i'),
  };
}
