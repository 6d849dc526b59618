import type { Message } from '../conversation/model';
import { labelOf } from './exact/material';
import { ends, errorLines, preview } from './exact/preview';
import type { Block } from './format';
import type { Phrases } from './languages/language';
import { fence, splitFences } from './text/blocks';

const TOOL_CHARS = 500;

export function speakerLabel({ role, unfinished }: Message, phrases: Phrases, shortened = false): string {
  const marks = [unfinished && phrases.marks.unfinished, shortened && phrases.marks.shortened].filter(Boolean);
  return `${phrases.speakers[role]}${marks.length ? ` [${marks.join(', ')}]` : ''}`;
}

/** A recent message: its words unchanged, and a glimpse of its tool calls. Its files and artifacts go elsewhere. */
export function turnBlocks(message: Message, phrases: Phrases): Block[] {
  const blocks: Block[] = [];
  for (const part of message.parts) {
    const last = blocks.at(-1);
    const label = speakerLabel(message, phrases);
    if (part.type === 'tool' && part.text.trim()) {
      const text = fence(preview(part.text, errorLines(part.text, 2), TOOL_CHARS));
      blocks.push({ label: labelOf({ kind: 'tool', name: part.name }, phrases), text });
    } else if (part.type === 'text' && part.text.trim() && !message.hidden && message.role !== 'system') {
      if (last?.label === label) last.text += `\n\n${part.text}`;
      else blocks.push({ label, text: part.text });
    }
  }
  return blocks;
}

/** The start and the end of a text that is too long to carry. Long code goes first, so that no fence is left open. */
export function shortened(text: string, chars: number): string {
  if (text.length <= chars) return text;
  const prose = splitFences(text)
    .map((block) => (block.type === 'code' ? '[…]' : block.text.trim()))
    .join('\n');
  return prose.length <= chars ? prose : ends(prose, chars).join('\n[…]\n');
}
