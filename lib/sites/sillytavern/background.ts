import { linkInOrder } from '../../conversation/branch';
import type { Message } from '../../conversation/model';
import type { SiteBackground } from '../background-contract';
import { at, ensure, jsonPost, listAt, numberAt, parseJson, textAt, timeAt } from '../json';
import { ownServerLimits } from '../own-server';
import { textPart } from '../parts';
import { CONTROLS, filesOf } from './address';

const USUAL_WINDOW = 4095;

function readRow(row: unknown, index: number): Omit<Message, 'parent'> {
  const id = String(index);
  // The app's own notices, and messages that the user has hidden, never reach the model.
  if (at(row, 'is_system')) return { id, role: 'tool', parts: [], hidden: true };
  return {
    id,
    role: at(row, 'is_user') ? 'user' : 'assistant',
    parts: [...textPart(textAt(row, 'extra', 'reasoning'), 'thinking'), ...textPart(textAt(row, 'mes'))],
    time: timeAt(row, 'send_date'),
    model: textAt(row, 'extra', 'model'),
  };
}

export default {
  async *history(chatId, { get }) {
    const files = filesOf(chatId);
    // The first row is about the chat.
    const [, ...rows] = listAt(parseJson(await get(jsonPost('/api/chats/get', files))));
    ensure(rows.length);
    const controls = parseJson(await get({ path: CONTROLS }));
    const extra = {
      sendsMessages: at(controls, 'sendsMessages') === true,
      window: numberAt(controls, 'window') ?? 0,
      maxOutput: numberAt(controls, 'maxOutput') ?? 0,
    };
    yield { title: files.file_name, extra, messages: linkInOrder(rows.map(readRow)), reachesStart: true };
  },
  async limits({ extra }, lookup) {
    const controls = extra ?? parseJson(await lookup({ path: CONTROLS }));
    const maxOutput = numberAt(controls, 'maxOutput');
    return ownServerLimits(numberAt(controls, 'window'), USUAL_WINDOW, { whenFull: 'forgets', maxOutput });
  },
  freshUrl: ({ origin }) => `${origin}/`,
} satisfies SiteBackground;
