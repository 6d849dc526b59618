import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { signOfOverload } from '../../lib/meter/advice';
import type { Row } from '../support/report';

type Chat = { role: string; content: string }[];

const TARGET = 1;

function corpora(shared: string): Record<string, Chat[]> {
  const read = (...path) => readFileSync(join(shared, 'corpus', ...path), 'utf8');
  const lines = (...path) =>
    read(...path)
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const names = (folder, pattern) => readdirSync(join(shared, 'corpus', folder)).filter((name) => pattern.test(name));
  const mentoring = ({ context, sessions }) =>
    sessions
      .flatMap(({ text }) => text.split(/\n+/))
      .map((line) => ({
        role: line.startsWith(context.mentor) ? 'user' : 'assistant',
        content: line.replace(/^[^:]{1,30}:/, ''),
      }));
  return {
    beam: names('beam', /^\d+$/).map((name) =>
      JSON.parse(read('beam', name, 'chat.json')).flatMap((batch) => batch.turns.flat()),
    ),
    memorycode: names('memorycode', /^dialogue/).map((name) => mentoring(JSON.parse(read('memorycode', name)))),
    crosswoz: lines('crosswoz', 'val-long.jsonl').map(({ messages }) =>
      messages.map(({ role, content }) => ({ role: role === 'usr' ? 'user' : 'assistant', content })),
    ),
    'real-coding-session': [lines('real-coding-session', 'session.jsonl')],
  };
}

/** Replays a chat message by message, and counts the times that a line of advice appears. */
function alarms(chat: Chat): string[] {
  const messages = chat.map(({ role, content }, id) => ({
    id: String(id),
    parent: null,
    role,
    parts: [{ type: 'text', text: content.replace(/\s*->->.*$/s, '') }],
  }));
  const signs = messages.map((_, index) => signOfOverload(messages.slice(0, index + 1), true));
  return signs.filter((sign, index) => sign && sign !== signs[index - 1]);
}

/** The corpora have no labels for overload, so every alarm is taken as false: an upper bound. */
export default async function measure(shared: string): Promise<Row[]> {
  return Object.entries(corpora(shared)).map(([name, chats]) => {
    const found = chats.flatMap(alarms);
    const messages = chats.flat().length;
    const rate = (100 * found.length) / messages;
    const kinds = [...new Set(found)].map((sign) => `, ${sign} ${found.filter((one) => one === sign).length}`).join('');
    return {
      measure: `${name}: alarms per 100 messages`,
      value: `${rate.toFixed(2)} (${found.length} in ${messages}${kinds})`,
      target: `≤ ${TARGET}`,
      met: rate <= TARGET,
    };
  });
}
