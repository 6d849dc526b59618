/** The earlier canvas: a tool call creates a document, and later calls patch it with regular expressions. */
import type { Part } from '../../conversation/model';
import { at, listAt, parseJson, textAt } from '../json';

type Code = Extract<Part, { type: 'code' }>;

/** By the site's id for the document. */
export type Canvases = Map<string | undefined, Code>;

/** Only whole rewrites and literal patterns: running a model's regular expression could hang the worker. */
function patch(text: string, update: unknown): string | undefined {
  const pattern = textAt(update, 'pattern') ?? '';
  const replacement = textAt(update, 'replacement') ?? '';
  if (/^\^?(\.|\[\\s\\S\])\*\$?$/.test(pattern)) return replacement;
  const literal = pattern.replace(/\\(\W|n)/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped));
  if (!literal || !text.includes(literal)) return undefined;
  return at(update, 'multiple')
    ? text.replaceAll(literal, () => replacement)
    : text.replace(literal, () => replacement);
}

/** The parts of a call, or undefined if it is no readable canvas call. `result` is the tool's answer. */
export function canvasParts(tool: string, input: string, result: unknown, canvases: Canvases): Part[] | undefined {
  if (!tool.startsWith('canmore.')) return undefined;
  const call = parseJson(input);
  const id = textAt(result, 'metadata', 'canvas', 'textdoc_id');
  const content = textAt(call, 'content');
  const keep = (code: Code): Code => {
    canvases.set(id, code).set(undefined, code);
    return code;
  };
  if (tool === 'canmore.create_textdoc' && content) {
    const language = textAt(call, 'type')?.split('/')[1] ?? 'markdown';
    return [keep({ type: 'code', text: content, name: textAt(call, 'name') ?? 'canvas', language })];
  }
  const before = canvases.get(id) ?? (canvases.size === 1 ? canvases.get(undefined) : undefined);
  const updates = listAt(call, 'updates');
  if (!before || !updates.length) return undefined;
  const text = updates.reduce<string | undefined>((draft, update) => draft && patch(draft, update), before.text);
  return text ? [{ type: 'tool', name: tool, text: input }, keep({ ...before, text, counted: false })] : undefined;
}

/** Whether these messages patch a canvas that was created before them. */
export function lacksCanvas(messages: readonly unknown[]): boolean {
  const calls = messages.map((message) => textAt(message, 'recipient'));
  return calls.find((tool) => /^canmore\.(create|update)/.test(tool ?? '')) === 'canmore.update_textdoc';
}
