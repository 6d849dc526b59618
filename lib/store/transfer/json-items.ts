import { JSONParser, TokenType } from '@streamparser/json';
import { t } from '../../i18n';
import { BadFile, MAX_CHAT_MB, MAX_DEPTH, MB } from './limits';

/** The items of a JSON list, one at a time, so that the file never has to fit in memory. A lone object is one item. */
export async function* jsonItems(
  stream: ReadableStream<Uint8Array>,
  onBytes: (count: number) => void,
): AsyncGenerator<unknown> {
  const parser = new JSONParser({ paths: ['$.*'], keepStack: false });
  const items: unknown[] = [];
  const members: [string, unknown][] = [];
  let depth = 0;
  let itemBytes = 0;
  let started = false;
  parser.onToken = ({ token }) => {
    started = true;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if ((token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) && ++depth > MAX_DEPTH) {
      throw new BadFile(t('It is nested more than {levels} levels deep.', { levels: MAX_DEPTH }));
    }
  };
  parser.onValue = ({ key, value }) => {
    if (typeof key === 'string') {
      members.push([key, value]);
    } else {
      items.push(value);
      itemBytes = 0;
    }
  };

  const reader = stream.getReader();
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      let fault: unknown;
      try {
        parser.write(chunk.value);
      } catch (error) {
        fault = error instanceof BadFile ? error : new BadFile(t('It is not valid JSON in UTF-8, or it is damaged.'));
      }
      yield* items.splice(0);
      if (fault) throw fault;
      itemBytes += chunk.value.length;
      if (itemBytes > MAX_CHAT_MB * MB) throw new BadFile(t('A chat in it is over {size} MB.', { size: MAX_CHAT_MB }));
      onBytes(chunk.value.length);
    }
  } finally {
    await reader.cancel().catch(() => undefined);
  }
  if (!started) throw new BadFile(t('It is empty.'));
  if (depth > 0) throw new BadFile(t('It ends too early. It may not have been saved or downloaded in full.'));
  if (members.length) yield Object.fromEntries(members);
}
