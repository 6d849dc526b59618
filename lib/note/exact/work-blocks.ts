import type { Block } from '../format';
import type { Phrases } from '../languages/language';
import { fence, splitFences } from '../text/blocks';
import { clipLine, type Size } from '../text/size';
import { outlineOf, symbolsOf } from './outline';
import { currentOf, type Lineage } from './versions';
import type { Work } from './works';

const OUTLINE_LINES = 30;
const OUTLINES_SHARE = 0.25;
const MOST_CONSIDERED = 200;

function blockOf(work: Work, name: string | undefined, outlined: boolean, phrases: Phrases): Block {
  const mark = outlined ? phrases.marks.outline : work.patch ? phrases.marks.change : '';
  const title = clipLine(name?.replace(/\s+/g, ' ') ?? (work.isDocument ? phrases.text : phrases.code), 120);
  const text =
    outlined && !work.outlined ? outlineOf(work.text, work.isDocument).slice(0, OUTLINE_LINES).join('\n') : work.text;
  return {
    label: `${phrases.speakers[work.speaker]}: ${title}${mark && ` [${mark}]`}`,
    text: fence(text, work.isDocument ? 'markdown' : (/^[\w+#-]*/.exec(work.language ?? '')?.[0] ?? '')),
  };
}

/** The reverse of `blockOf`. */
export function parseWork({ label = '', text }: Block, at: number, phrases: Phrases): Work[] {
  const [, speaker, title = '', mark] = /^(.*?): (.*?)(?: \[([^[\]]*)\])?$/.exec(label) ?? [];
  const [code] = splitFences(text);
  if (!code) return [];
  return [
    {
      name: title === phrases.code || title === phrases.text ? undefined : title,
      language: code.info,
      text: code.text,
      isDocument: code.info === 'markdown',
      speaker: speaker === phrases.speakers.user ? 'user' : 'assistant',
      at,
      inline: false,
      outlined: mark === phrases.marks.outline,
      patch: mark === phrases.marks.change,
    },
  ];
}

export function sizeOfBlocks(blocks: Block[], size: Size): number {
  return blocks.reduce((sum, { label, text }) => sum + size(`${label ? `### § ${label}\n` : ''}${text}\n\n`), 0);
}

/**
 * Carries each lineage whole while it fits, in the order given, and folds the named ones that do not.
 * The first may take `firstRoom`, since it is the work in hand.
 */
export function workBlocks(
  lineages: Lineage[],
  { room, firstRoom }: { room: number; firstRoom: number },
  isShown: (work: Work) => boolean,
  size: Size,
  phrases: Phrases,
): { blocks: Block[]; whole: Work[] } {
  const options = lineages.slice(0, MOST_CONSIDERED).flatMap((lineage) => {
    const current = currentOf(lineage).filter((work) => !isShown(work));
    const [base] = current;
    if (!base) return [];
    const whole = current.map((work) => blockOf(work, lineage.name, Boolean(work.outlined), phrases));
    const telling = lineage === lineages[0] && (base.isDocument || symbolsOf(base.text).length > 0);
    const folded = lineage.name || telling ? [blockOf(base, lineage.name, true, phrases)] : [];
    return [{ base, whole, folded, shown: [] as Block[] }];
  });
  let left = room;
  for (const option of options) {
    const cost = sizeOfBlocks(option.folded, size);
    if (room - left + cost > room * OUTLINES_SHARE && option !== options[0]) continue;
    if (cost > left) continue;
    option.shown = option.folded;
    left -= cost;
  }
  for (const option of options) {
    const freed = sizeOfBlocks(option.shown, size);
    const allowed = left + freed + (option === options[0] ? Math.max(0, firstRoom - room) : 0);
    const chars = option.whole.reduce((sum, { text }) => sum + text.length, 0);
    const cost = chars > allowed * 10 ? Infinity : sizeOfBlocks(option.whole, size);
    if (cost > allowed) continue;
    option.shown = option.whole;
    left += freed - cost;
  }
  return {
    blocks: options.toSorted((a, b) => a.base.at - b.base.at).flatMap(({ shown }) => shown),
    whole: options.filter(({ shown, whole }) => shown === whole).map(({ base }) => base),
  };
}
