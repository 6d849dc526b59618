import type { Mark, Phrases, Speaker } from '../languages/language';
import { clipLine, type Size, shrinkToFit } from '../text/size';
import type { Excerpt } from './excerpt';

const GAP = ' … ';
const LINE_TOKENS = 120;

export interface Line {
  text: string;
  speaker: Speaker;
  mark?: Mark;
  /** It belongs to the line above. */
  answers: boolean;
}

export function formatLine({ text, speaker, mark, answers }: Line, phrases: Phrases): string {
  const label = speaker === 'user' ? '' : `${phrases.speakers[speaker]}: `;
  return `${answers && label ? ' ' : '-'} ${label}${mark ? `[${phrases.marks[mark]}] ` : ''}${text}`;
}

/** Answers that follow one another share a line and its label. */
export function formatLines(lines: Line[], phrases: Phrases, count: Size): string {
  const merged: Line[] = [];
  for (const line of lines) {
    const last = merged.at(-1);
    const text = `${last?.text}${GAP}${line.text}`;
    const alike =
      line.answers && line.speaker === 'assistant' && last?.speaker === 'assistant' && last.mark === line.mark;
    if (alike && count(text) <= LINE_TOKENS - 10) last.text = text;
    else merged.push({ ...line });
  }
  return merged.map((line) => formatLine(line, phrases)).join('\n');
}

/** The reverse of `formatLine`. */
export function parseLine(line: string, phrases: Phrases): Line {
  const bare = line.replace(/^\s*(?:[-*•]\s+)?/, '').trimEnd();
  const speaker = (['assistant', 'pasted'] as const).find((key) => bare.startsWith(`${phrases.speakers[key]}: `));
  const said = speaker ? bare.slice(phrases.speakers[speaker].length + 2) : bare;
  const [mark, words = ''] = Object.entries(phrases.marks).find(([, name]) => said.startsWith(`[${name}] `)) ?? [];
  return {
    text: mark ? said.slice(words.length + 3) : said,
    speaker: speaker ?? 'user',
    mark: mark as Mark | undefined,
    answers: Boolean(speaker) && !/^[-*•]/.test(line),
  };
}

function joined(text: string, previous: Excerpt, next: Excerpt): string {
  const open = !/[.!?:;,。！？：，"”]$/.test(text);
  if (next.lead === previous && open && next.starts !== 'clause') return `${text}: ${next.text}`;
  if (next.order !== previous.order + 1) return `${text.replace(/[,，]$/, '')}${GAP}${next.text}`;
  return `${text}${open && next.starts === 'line' ? '; ' : /[。！？，]$/.test(text) ? '' : ' '}${next.text}`;
}

/** Each excerpt's mark. A sentence's clauses share one, and so do a heading and the line under it. */
function marksOf(excerpts: Excerpt[]): (Mark | undefined)[] {
  const units: Excerpt[][] = [];
  for (const [index, excerpt] of excerpts.entries()) {
    const previous = excerpts[index - 1];
    const continues =
      previous?.message === excerpt.message &&
      previous.section !== 'rules' &&
      (excerpt.starts === 'clause' || (excerpt.lead === previous && !previous.weight));
    if (continues) units.at(-1)?.push(excerpt);
    else units.push([excerpt]);
  }
  return units.flatMap((unit) => {
    const mark = unit.find((excerpt) => excerpt.mark)?.mark;
    const partly = mark === 'earlier' && unit.some((excerpt) => excerpt.weight && !excerpt.mark);
    return unit.map(() => (partly ? 'partly' : mark));
  });
}

/** One line for each message's excerpts, in the chat's order. A rule always has a line to itself. */
export function linesOf(excerpts: Excerpt[], count: Size): (Line & { messageId: string })[] {
  const lines: (Line & { messageId: string })[] = [];
  const chosen = new Set(excerpts);
  const ordered = excerpts.toSorted((a, b) => a.order - b.order);
  const marks = marksOf(ordered);
  for (const [index, excerpt] of ordered.entries()) {
    const { speaker, message, kept, section, exchange, needs, order } = excerpt;
    const [line, previous, mark] = [lines.at(-1), ordered[index - 1], marks[index]];
    const continues = previous?.message === message && previous.speaker === speaker && !kept && section !== 'rules';
    const text = line && continues && line.mark === mark && joined(line.text, previous, excerpt);
    if (line && text && count(text) <= LINE_TOKENS - 10) line.text = text;
    else {
      const fits = kept === 'edited' || count(excerpt.text) <= LINE_TOKENS;
      const own = fits ? excerpt.text : shrinkToFit((chars) => clipLine(excerpt.text, chars), LINE_TOKENS, count);
      const answers =
        previous?.exchange === exchange || needs.some((needed) => chosen.has(needed) && needed.order < order);
      lines.push({ text: own, speaker, mark, answers, messageId: message.id });
    }
  }
  return lines.map((line) => ({ ...line, text: line.text.replace(/[,，]$/, '') }));
}
