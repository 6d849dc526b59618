import type { Part } from '../conversation/model';

export function textPart(text: string | undefined, type: 'text' | 'thinking' | 'context' = 'text'): Part[] {
  return text?.trim() ? [{ type, text }] : [];
}

export function unknownPart(kind: string | undefined): Part[] {
  return [{ type: 'unknown', kind: kind ?? 'untyped' }];
}

/** The model read pages whose text the site does not return. */
export function withheldSearch(text = ''): Part[] {
  return [{ type: 'tool', name: 'web search', text, withheld: true }];
}

/** An attachment that the site names without its content. */
export function attachmentPart(name: string | undefined, mimeType: string | undefined, tokens?: number): Part {
  if (mimeType?.startsWith('image')) return { type: 'image', name };
  return { type: 'file', name: name ?? 'file', tokens };
}

/** Whether a reply has anything for a person to read, as opposed to only reasoning and tool calls. */
export function showsSomething(parts: readonly Part[]): boolean {
  return parts.some(({ type }) => type !== 'tool' && type !== 'thinking' && type !== 'context');
}

const CODE = /(```[\s\S]*?(?:```|$)|`[^`\n]+`)/;

/** Removes a site's own markup from a reply. Code is left alone: it may be about that very markup. */
export function cleanProse(text: string, clean: (prose: string) => string): string {
  return text
    .split(CODE)
    .map((piece, index) => (index % 2 ? piece : clean(piece)))
    .join('');
}
