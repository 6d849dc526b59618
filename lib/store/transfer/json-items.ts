import { BadFile, MAX_CHAT_CHARS, MAX_DEPTH } from './bad-file';

function orInvalid<T>(read: () => T): T {
  try {
    return read();
  } catch {
    throw new BadFile('not-json');
  }
}

/**
 * The items of a JSON list, one at a time, so that the file never has to fit in memory. A lone object is one item.
 * This only finds where each item ends, and `JSON.parse` reads it. The streaming parser that we tried drops U+FEFF
 * from strings, and a backup must come back exactly.
 */
export async function* jsonItems(
  stream: ReadableStream<Uint8Array>,
  onBytes: (count: number) => void,
): AsyncGenerator<unknown> {
  const decoder = new TextDecoder('utf-8', { fatal: true });
  const reader = stream.getReader();
  let root: string | undefined;
  let depth = 0;
  let inString = false;
  /** The item so far, and where to go on in the next chunk: 1 after a chunk that ends in a backslash. */
  let item = '';
  let resumeAt = 0;
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const bytes = chunk.value;
      const text = orInvalid(() => decoder.decode(bytes, { stream: true }));
      let start = 0;
      let at = resumeAt;
      for (; at < text.length; at++) {
        const character = text[at] as string;
        if (inString) {
          if (character === '\\') at++;
          else inString = character !== '"';
        } else if (depth === 0) {
          if (!character.trim()) continue;
          if (root || !'[{'.includes(character)) throw new BadFile('not-json');
          [root, depth, item, start] = [character, 1, '', character === '[' ? at + 1 : at];
        } else if (character === '"') {
          inString = true;
        } else if (character === '[' || character === '{') {
          if (++depth > MAX_DEPTH) throw new BadFile('too-deep');
        } else if (
          character === ']' || character === '}' ? --depth === 0 : character === ',' && depth === 1 && root === '['
        ) {
          item += text.slice(start, root === '[' ? at : at + 1);
          if (depth || item.trim()) yield orInvalid(() => JSON.parse(item));
          [item, start] = ['', at + 1];
        }
      }
      resumeAt = at - text.length;
      item += text.slice(start);
      if (item.length > MAX_CHAT_CHARS) throw new BadFile('chat-too-large');
      onBytes(bytes.length);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  if (!root) throw new BadFile('empty');
  if (depth) throw new BadFile('cut-short');
}
