import type { Message, Part } from '../conversation/model';
import { labelOf } from './exact/material';
import { languagesOf } from './languages/detect';
import type { Phrases } from './languages/language';
import { speakerLabel } from './recent';
import { fence } from './text/blocks';

function partMarkdown(part: Part, phrases: Phrases): string[] {
  switch (part.type) {
    case 'text':
      return part.text.trim() ? [part.text] : [];
    case 'code':
      return [`**${part.name ?? phrases.code}**`, fence(part.text, part.language)];
    case 'file':
    case 'tool':
      return [
        `**${labelOf({ kind: part.type, name: part.name }, phrases)}**`,
        ...(part.text ? [fence(part.text)] : []),
      ];
    case 'image':
      return [`**${labelOf({ kind: 'file', name: part.name ?? '🖼' }, phrases)}**`];
    default:
      return [];
  }
}

/** The whole chat as Markdown, without the model's thinking and the text that the site slipped in. */
export function transcriptMarkdown(messages: readonly Message[], title?: string): string {
  const [{ phrases }] = languagesOf(messages);
  const turns = messages.flatMap((message) => {
    const parts = message.parts.filter(({ type }) => !message.hidden || type !== 'text');
    const body = parts.flatMap((part) => partMarkdown(part, phrases));
    return body.length ? [`## ${speakerLabel(message, phrases)}`, ...body] : [];
  });
  return `${[...(title?.trim() ? [`# ${title.replace(/\s+/g, ' ').trim()}`] : []), ...turns].join('\n\n')}\n`;
}
