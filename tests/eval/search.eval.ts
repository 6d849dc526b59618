import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { spokenText } from '../../lib/conversation/model';
import type { Row } from '../support/report';
import { searchIn } from '../support/search';

const TARGET = 0.8;

interface Probe {
  question: string;
  source_chat_ids?: object;
}

/** Favouring the user's words must not hide the replies: ask for every tenth by six words of its longest line. */
function replyProbes(messages): Probe[] {
  return messages
    .filter(({ role }) => role === 'assistant')
    .filter((_, at) => at % 10 === 0)
    .map((message) => {
      const [line] = spokenText(message)
        .split('\n')
        .sort((a, b) => b.length - a.length);
      const words = [...new Set(line.match(/\p{L}{5,}/gu))].slice(-6).sort();
      return { question: `What was that about ${words.join(' ')}?`, source_chat_ids: [message.id] };
    });
}

/** For each question that names its evidence, the place of the first evidence message among the results, or -1. */
async function placesIn(folder: string) {
  const read = (name) => JSON.parse(readFileSync(join(folder, name), 'utf8'));
  const messages = read('chat.json')
    .flatMap((batch) => batch.turns.flat())
    .map(({ id, role, content }) => ({
      id: String(id),
      parent: null,
      role,
      parts: [{ type: 'text', text: content.replace(/\s*->->.*$/s, '') }],
    }));
  const search = searchIn(messages);
  const kinds: Record<string, Probe[]> = { ...read('probing_questions.json'), reply: replyProbes(messages) };
  const places: { kind: string; place: number }[] = [];
  for (const [kind, probes] of Object.entries(kinds)) {
    for (const { question, source_chat_ids = {} } of probes) {
      const evidence = Object.values(source_chat_ids ?? {})
        .flat(3)
        .map(String);
      if (!evidence.length) continue;
      const { hits } = await search(question);
      places.push({ kind, place: hits.findIndex(({ messageId }) => evidence.includes(messageId)) });
    }
  }
  return places;
}

function share(questions, first = 5): number {
  return questions.filter(({ place }) => place >= 0 && place < first).length / questions.length;
}

function row(measure: string, questions, first = 5): Row {
  return { measure, value: `${(100 * share(questions, first)).toFixed(1)}% of ${questions.length}` };
}

export default async function measure(shared: string): Promise<Row[]> {
  const folder = join(shared, 'corpus/beam');
  const all = [];
  for (const chat of readdirSync(folder).filter((name) => /^\d+$/.test(name))) {
    all.push(...(await placesIn(join(folder, chat))));
  }
  const asked = all.filter(({ kind }) => kind !== 'reply');
  return [
    { ...row('beam: evidence in the first five results', asked), target: '80%', met: share(asked) >= TARGET },
    row('… as the first result', asked, 1),
    row('… in the first twenty', asked, 20),
    ...[...new Set(asked.map(({ kind }) => kind))].map((kind) =>
      row(
        `… first five, ${kind.replaceAll('_', ' ')}`,
        asked.filter((found) => found.kind === kind),
      ),
    ),
    row(
      'A reply in the first five, asked for by six of its words',
      all.filter(({ kind }) => kind === 'reply'),
    ),
  ];
}
