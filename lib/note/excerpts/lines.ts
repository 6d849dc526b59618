import type { Mark, Phrases, Speaker } from '../languages/language';
import { clipLine, type Size, shrinkToFit } from '../text/size';
import type { Excerpt } from './excerpt';

export const GAP = ' … ';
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

/** One line for each message's excerpts, in the chat's order. A rule always has a line to itself. */
export function linesOf(excerpts: Excerpt[], count: Size): (Line & { messageId: string })[] {
  const lines: (Line & { messageId: string })[] = [];
  let previous: Excerpt | undefined;
  for (const excerpt of excerpts.toSorted((a, b) => a.order - b.order)) {
    const { speaker, mark, message, kept, section, exchange } = excerpt;
    const line = lines.at(-1);
    const continues = previous?.message === message && previous.speaker === speaker;
    const oneSentence = excerpt.starts === 'clause' || (excerpt.lead === previous && !previous?.weight);
    const text =
      line &&
      previous &&
      continues &&
      (line.mark === mark || oneSentence) &&
      !kept &&
      section !== 'rules' &&
      joined(line.text, previous, excerpt);
    if (line && text && count(text) <= LINE_TOKENS - 10) Object.assign(line, { text, mark: line.mark ?? mark });
    else {
      const fits = kept === 'edited' || count(excerpt.text) <= LINE_TOKENS;
      const own = fits ? excerpt.text : shrinkToFit((chars) => clipLine(excerpt.text, chars), LINE_TOKENS, count);
      lines.push({ text: own, speaker, mark, answers: previous?.exchange === exchange, messageId: message.id });
    }
    previous = excerpt;
  }
  return lines.map((line) => ({ ...line, text: line.text.replace(/[,，]$/, '') }));
}
