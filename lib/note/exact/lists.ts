import { type Message, spokenText } from '../../conversation/model';
import { type Block, listBlock } from '../format';
import type { Phrases } from '../languages/language';
import { splitFences } from '../text/blocks';
import { clipLine, type Size } from '../text/size';
import type { Material } from './bulky';
import { labelOf } from './material';
import { errorLines } from './preview';

const LINK = /(?:\[([^[\]\n]{1,80})\]\()?(https?:\/\/[^\s<>)\]"'`，。]{4,300})/g;
const PLACEHOLDER = /\/\/(?:[\w.-]*example\.\w+|localhost|127\.0\.0\.1|your)/;

/** The names of the user's attachments, each once. */
export function attachmentsOf(messages: readonly Message[]): string[] {
  const parts = messages.filter(({ role }) => role === 'user').flatMap((message) => message.parts);
  return [...new Set(parts.flatMap((part) => (part.type === 'file' || part.type === 'image' ? part.name || [] : [])))];
}

/** Links in the chat's prose, least important first: the assistant's, then the user's. */
export function linksOf(messages: readonly Message[], phrases: Phrases): string[] {
  const found = { user: new Map<string, string>(), assistant: new Map<string, string>() };
  for (const message of messages) {
    const { role, hidden } = message;
    const text = spokenText(message);
    if (hidden || (role !== 'user' && role !== 'assistant') || !text.includes('://')) continue;
    const prose = splitFences(text.slice(0, 40_000)).filter(({ type }) => type === 'prose');
    for (const [, title, address = ''] of prose.flatMap((block) => [...block.text.matchAll(LINK)])) {
      const link = address.replace(/[.,;:!?*]{1,4}$/, '');
      if (role === 'assistant' && PLACEHOLDER.test(link)) continue;
      const label = role === 'user' ? '' : `${phrases.speakers[role]}: `;
      found[role].set(link, `${label}${title && title !== link ? `${title} ` : ''}${link}`);
    }
  }
  return [...[...found.assistant].filter(([link]) => !found.user.has(link)), ...found.user].map(([, line]) => line);
}

export function errorsOf(material: Material[], phrases: Phrases): string[] {
  return material
    .filter(({ kind }) => kind === 'pasted' || kind === 'tool')
    .slice(-50)
    .flatMap((item) => errorLines(item.text, 2).map((line) => `${labelOf(item, phrases)}: ${clipLine(line, 200)}`));
}

/** The last entries, as many as the cap and the room allow. */
export function cappedList(entries: string[], cap: number, room: number, size: Size): Block[] {
  const kept: string[] = [];
  let left = room;
  for (const entry of [...new Set(entries)].reverse().slice(0, cap)) {
    const line = entry.replace(/\s+/g, ' ');
    left -= size(`- ${line}\n`);
    if (left < 0) break;
    kept.unshift(line);
  }
  return listBlock(kept);
}
