import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Row } from '../support/report';
import { searchIn } from '../support/search';

const TARGET = 0.8;
/** The ranking's constants were chosen on these chats alone. */
const TUNED_ON = ['1', '4', '8', '13', '16'];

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
  const places: { kind: string; place: number }[] = [];
  for (const [kind, probes] of Object.entries<{ question: string; source_chat_ids?: object }[]>(
    read('probing_questions.json'),
  )) {
    for (const { question, source_chat_ids } of probes) {
      const evidence = Object.values(source_chat_ids ?? {})
        .flat(Infinity)
        .map(String);
      if (!evidence.length) continue;
      const { hits } = await search(question);
      places.push({ kind, place: hits.findIndex(({ messageId }) => evidence.includes(messageId)) });
    }
  }
  return places;
}

export default async function measure(shared: string): Promise<Row[]> {
  const folder = join(shared, 'corpus/beam');
  const all = [];
  for (const chat of readdirSync(folder).filter((name) => /^\d+$/.test(name))) {
    if (process.env.DEV && !TUNED_ON.includes(chat)) continue;
    all.push(...(await placesIn(join(folder, chat))).map((found) => ({ ...found, chat })));
  }
  const share = (questions, first = 5) =>
    questions.filter(({ place }) => place >= 0 && place < first).length / questions.length;
  const row = (measure, questions, first = 5) => ({
    measure,
    value: `${(100 * share(questions, first)).toFixed(1)}% of ${questions.length}`,
  });
  const heldOut = all.filter(({ chat }) => !TUNED_ON.includes(chat));
  return [
    { ...row('beam: evidence in the first five results', all), target: '80%', met: share(all) >= TARGET },
    ...(heldOut.length ? [row('… in chats that the ranking was not tuned on', heldOut)] : []),
    row('… as the first result', all, 1),
    row('… in the first twenty', all, 20),
    ...[...new Set(all.map(({ kind }) => kind))].map((kind) =>
      row(
        `… first five, ${kind.replaceAll('_', ' ')}`,
        all.filter((found) => found.kind === kind),
      ),
    ),
  ];
}
