import type { Block } from '../format';
import type { Phrases } from '../languages/language';
import { fence } from '../text/blocks';
import { clipLine, type Size, shrinkToFit } from '../text/size';
import { idOf, type Material } from './bulky';
import { errorLines, preview } from './preview';

const LEAST_TOKENS = 90;
const MOST_ITEMS = 24;
const ERRORS = 12;
const PRIORITY = { file: 0, pasted: 1, system: 1, tool: 2 };

export interface Shown {
  blocks: Block[];
  /** What is in the note whole. */
  whole: Material[];
}

export function labelOf({ kind, name }: Pick<Material, 'kind' | 'name'>, phrases: Phrases): string {
  return `${phrases.speakers[kind]}${name && `: ${clipLine(name.replace(/\s+/g, ' '), 120)}`}`;
}

/** Attachments come whole where they fit. The rest share the room as previews, the newest first. */
export function materialBlocks(
  items: Material[],
  room: number,
  previewKb: number,
  size: Size,
  phrases: Phrases,
): Shown {
  const latest = new Map(items.map((item) => [item.kind === 'file' ? item.name : item.text, item]));
  const picked = [...latest.values()]
    .reverse()
    .sort((a, b) => PRIORITY[a.kind] - PRIORITY[b.kind])
    .slice(0, Math.min(MOST_ITEMS, Math.floor(room / LEAST_TOKENS)))
    // What a short item leaves of its share goes to the longer ones.
    .sort((a, b) => PRIORITY[a.kind] - PRIORITY[b.kind] || a.text.length - b.text.length);
  const blocks = new Map<Material, Block>();
  const whole: Material[] = [];
  let left = room;
  for (const [index, item] of picked.entries()) {
    const others = picked.length - index - 1;
    const label = item.label ?? labelOf(item, phrases);
    const bytes = (text: string): number => new TextEncoder().encode(text).length;
    const measure = (text: string): number => size(`### § ${label}\n${text}\n\n`) + 12;
    const share = left / (others + 1);
    const allowed =
      item.kind === 'file' || (item.text.length <= previewKb * 1000 && bytes(item.text) <= previewKb * 1000);
    let block = { label, text: fence(item.text) };
    if (allowed && measure(block.text) <= (item.kind === 'file' ? left - others * LEAST_TOKENS : share))
      whole.push(item);
    else {
      const errors = errorLines(item.text, ERRORS);
      const bothLimits = (text: string): number => Math.max(measure(text), (bytes(text) * share) / (previewKb * 1000));
      block = {
        label: label.includes(', id ') ? label : `${label} [${phrases.marks.shortened}, id ${idOf(item.text)}]`,
        text: shrinkToFit((chars) => fence(preview(item.text, errors, chars)), share, bothLimits, previewKb * 1000),
      };
    }
    if (!block.text) continue;
    left -= measure(block.text);
    blocks.set(item, block);
  }
  return { blocks: items.flatMap((item) => blocks.get(item) ?? []), whole };
}
