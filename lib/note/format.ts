import { type Phrases, SECTIONS, type SectionKey } from './languages/language';
import { signature } from './signature';

/** A run of a section's text, under its own heading if it has a label. */
export interface Block {
  label?: string;
  text: string;
}

export interface Draft {
  messages: number;
  intro: string;
  sections: Partial<Record<SectionKey, Block[]>>;
  closing: string;
}

/** As with code fences, the mark is longer than any that starts a line of the carried text. */
function markFor(blocks: Block[]): string {
  let longest = 0;
  for (const { text } of blocks) {
    for (const [, run = ''] of text.matchAll(/^[\\#* \t]{0,16}(§+)\s/gm)) longest = Math.max(longest, run.length);
  }
  return '§'.repeat(longest + 1);
}

export function formatNote({ messages, intro, sections, closing }: Draft, phrases: Phrases): string {
  const mark = markFor(SECTIONS.flatMap((key) => sections[key] ?? []));
  const body = SECTIONS.flatMap((key) => {
    const blocks = (sections[key] ?? []).map(({ label, text }) => (label ? `### ${mark} ${label}\n${text}` : text));
    return blocks.length ? [`## ${mark} ${phrases.headings[key]}\n${blocks.join('\n\n')}`] : [];
  });
  const head = `# ${phrases.title} · ${signature(mark, messages)}`;
  return [intro ? `${head}\n${intro}` : head, ...body, `${mark} ${closing}`].join('\n\n');
}

/** One-line pins make a list. A longer one needs a heading to show where it ends. */
export function pinBlocks(pins: string[], phrases: Phrases): Block[] {
  if (pins.some((pin) => /[\r\n]/.test(pin))) return pins.map((text) => ({ label: phrases.pin, text }));
  return listBlock(pins);
}

export function listBlock(lines: string[]): Block[] {
  return lines.length ? [{ text: lines.map((line) => `- ${line}`).join('\n') }] : [];
}
