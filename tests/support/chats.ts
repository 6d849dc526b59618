import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { linkInOrder } from '../../lib/conversation/branch';
import type { Message, Part } from '../../lib/conversation/model';

/** Turns that alternate, starting with the user's. An object gives a message's own fields. */
export function chat(...turns: (string | Partial<Message>)[]): Message[] {
  return linkInOrder(
    turns.map((turn, index) => ({
      id: `m${index}`,
      role: index % 2 ? 'assistant' : 'user',
      parts: typeof turn === 'string' ? [{ type: 'text', text: turn } satisfies Part] : [],
      ...(typeof turn === 'string' ? {} : turn),
    })),
  );
}

/** A chat that was written for these tests. */
export function sampleChat(name: 'fiction' | 'tutoring'): Message[] {
  const text = readFileSync(join(import.meta.dirname, 'chats', `${name}.txt`), 'utf8');
  return chat(...text.split(/^@(?:user|assistant)\r?\n/m).flatMap((turn) => turn.trim() || []));
}

const TOPICS = ['harbours', 'orchards', 'glaciers', 'violins', 'deserts', 'bridges', 'comets', 'looms', 'kilns'];

/** Exchanges that hold nothing to keep. They push whatever came before them out of the recent turns. */
export function smallTalk(exchanges: number): string[] {
  return Array.from({ length: exchanges }, (_, index) => {
    const topic = TOPICS[index % TOPICS.length];
    return [
      `What is there to say about ${topic}?`,
      `There is much to say about ${topic}, in general. `.repeat(20).trim(),
    ];
  }).flat();
}
