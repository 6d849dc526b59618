import type { Block } from './format';
import { en } from './languages/en';
import { SECTIONS, type SectionKey } from './languages/language';
import { findSignature } from './signature';

export interface ParsedNote {
  /** How many messages the note stands for. */
  messages: number;
  pins: string[];
  /** The note as Markdown, without its first lines, its recent turns and its close. */
  summary: string;
  /** What the user wrote before and after the note, in the same message. */
  draft: string;
  sections: Partial<Record<SectionKey, Block[]>>;
}

/** Reads one of our own notes back out of a message. */
export function parseNote(text: string): ParsedNote | undefined {
  const found = findSignature(text);
  if (!found) return undefined;
  const lines = text.slice(found.index).split(/\r?\n/);
  const sections: ParsedNote['sections'] = {};
  let blocks: Block[] = [];
  let end = lines.length;
  for (const [index, line] of lines.entries()) {
    const heading = line.match(new RegExp(`^(#*) ?${found.mark} (.*)`));
    const key = SECTIONS.find((section) => en.phrases.headings[section] === heading?.[2]);
    const last = blocks.at(-1);
    if (key) sections[key] = blocks = [];
    else if (heading?.[1]) blocks.push({ label: heading[2], text: '' });
    else if (heading) {
      end = index;
      break;
    } else if (last) last.text += `${line}\n`;
    else blocks.push({ text: `${line}\n` });
  }
  return {
    messages: found.messages,
    pins: (sections.pins ?? []).flatMap(({ label, text }) =>
      label ? [text.trim()] : text.trim().slice(2).split('\n- '),
    ),
    summary: SECTIONS.filter((key) => key !== 'recent' && sections[key])
      .map((key) => `## ${en.phrases.headings[key]}\n${sections[key]?.map((block) => block.text).join('')}`)
      .join('')
      .trim(),
    draft: [text.slice(0, found.index), ...lines.slice(end + 1)].join('\n').trim(),
    sections,
  };
}
