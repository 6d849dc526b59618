import { t } from '../../i18n';
import { BadFile, MAX_CHAT_MB, MAX_DEPTH, MB } from './limits';

function invalid(): BadFile {
  return new BadFile(t('It is not valid JSON in UTF-8, or it is damaged.'));
}

function orInvalid<T>(read: () => T): T {
  try {
    return read();
  } catch {
    throw invalid();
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
          if (root || !'[{'.includes(character)) throw invalid();
          [root, depth, item, start] = [character, 1, '', character === '[' ? at + 1 : at];
        } else if (character === '"') {
          inString = true;
        } else if (character === '[' || character === '{') {
          if (++depth > MAX_DEPTH)
            throw new BadFile(t('It is nested more than {levels} levels deep.', { levels: MAX_DEPTH }));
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
      if (item.length > MAX_CHAT_MB * MB)
        throw new BadFile(t('A chat in it is over {size} MB.', { size: MAX_CHAT_MB }));
      onBytes(bytes.length);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  if (!root) throw new BadFile(t('It is empty.'));
  if (depth) throw new BadFile(t('It ends too early. It may not have been saved or downloaded in full.'));
}
