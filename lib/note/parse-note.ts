import { withoutEscapes } from './escapes';
import type { Block } from './format';
import { LANGUAGES } from './languages/detect';
import { type Phrases, SECTIONS, type SectionKey } from './languages/language';
import { findSignature } from './signature';

export interface ParsedNote {
  /** How many messages the note stands for. */
  messages: number;
  pins: string[];
  /** The note as Markdown, without its first lines, its recent turns and its close. */
  summary: string;
  /** What the user wrote before and after the note, in the same message. */
  draft: string;
  partial: boolean;
  sections: Partial<Record<SectionKey, Block[]>>;
  phrases: Phrases;
}

/** Some editors send `#` as `\#`. Such a note's own backslashes are doubled, so one pass restores it. */
function unescaped(note: string): string {
  return note.startsWith('\\') ? withoutEscapes(note).replace(/&#x20;|&nbsp;/g, ' ') : note;
}

function pinsIn(blocks: Block[]): string[] {
  return blocks
    .flatMap(({ label, text }) => (label ? [text] : text.split('\n').map((line) => line.replace(/^[-*•] /, ''))))
    .filter((pin) => pin.trim());
}

/** Reads one of our own notes back out of a message, however it was pasted or edited. */
export function parseNote(message: string): ParsedNote | undefined {
  const found = findSignature(message);
  if (!found) return undefined;
  const lines = unescaped(message.slice(found.index).trimStart()).split(/\r?\n/);
  const marked = new RegExp(`^\\s{0,3}(#{0,3})\\s?${found.mark}\\s(.*)`);
  const all = LANGUAGES.map(({ phrases }) => phrases);
  const phrases = all.find(({ title }) => lines[0]?.includes(title)) ?? all[0];
  if (!phrases) return undefined;
  const sections: ParsedNote['sections'] = {};
  const intro: Block[] = [];
  let blocks = intro;
  let end = lines.length;
  for (const [index, line] of lines.entries()) {
    const [, hashes, words] = marked.exec(line) ?? [];
    const heading = words?.trim();
    const key = hashes !== '###' && SECTIONS.find((section) => phrases.headings[section] === heading);
    const last = blocks.at(-1);
    // Copied from a rendered page, a note has no hashes, and only its words tell the close from a label.
    if (heading === phrases.closing || heading === phrases.end || (heading && !hashes && lines[0]?.startsWith('#'))) {
      end = index;
      break;
    }
    if (key) blocks = sections[key] ??= [];
    else if (heading) blocks.push({ label: heading, text: '' });
    else if (last) last.text += `${line}\n`;
    else blocks.push({ text: `${line}\n` });
  }
  // A line that only looks like a signature is no note.
  if (end === lines.length && !Object.keys(sections).length) return undefined;
  for (const block of Object.values(sections).flat()) block.text = block.text.replace(/\n{1,2}$/, '');
  const summary = SECTIONS.filter((key) => key !== 'recent' && key !== 'stopped' && sections[key]).flatMap((key) => [
    `## ${phrases.headings[key]}`,
    ...(sections[key] ?? []).map(({ label, text }) => (label ? `### ${label}\n${text}` : text)),
  ]);
  return {
    messages: found.messages,
    pins: pinsIn(sections.pins ?? []),
    summary: summary.join('\n\n'),
    draft: [
      message.slice(0, found.index).trim(),
      lines
        .slice(end + 1)
        .join('\n')
        .trim(),
    ]
      .filter(Boolean)
      .join('\n\n'),
    partial: intro.some(({ text }) => text.includes(phrases.partial)),
    sections,
    phrases,
  };
}
