import { execFileSync } from 'node:child_process';
import type { Message } from '../../lib/conversation/model';
import { countTokens } from '../../lib/meter/tokens';
import { writeNote } from '../../lib/note/write-note';
import { chat, sampleChat, smallTalk } from '../support/chats';
import type { Row } from '../support/report';

/** The sample chats over and over, with other names and numbers each time, so that nothing is a plain repeat. */
function longChat(tokens: number): Message[] {
  const turns = [...sampleChat('fiction'), ...sampleChat('tutoring')].flatMap(({ parts }) =>
    parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])),
  );
  const rounds = Math.ceil(tokens / countTokens(turns.join('\n')));
  const vary = (text: string, round: number): string =>
    text
      .replace(/\d+/g, (digits) => String(Number(digits) + round))
      .replace(
        /(?<=[a-z] [A-Z][a-z]+)\b/g,
        'bcdfghjklm'[round % 10] + (round > 9 ? 'aeiouyrstn'.charAt(round / 10) : ''),
      );
  return chat(...Array.from({ length: rounds }, (_, round) => turns.map((text) => vary(text, round))).flat());
}

const pasted = (text: string): Message[] => chat(text, text, ...smallTalk(4), text);

const CASES: Record<string, () => Message[]> = {
  '250K tokens': () => longChat(250_000),
  '1M tokens': () => longChat(1_000_000),
  'a 5 MB log': () => pasted('2026-01-01 10:00:00 ERROR request 17 failed\n'.repeat(115_000)),
  'a 1 MB word': () => pasted('a'.repeat(1_000_000)),
  'a 1 MB line of punctuation and spaces': () =>
    pasted(['`', ' ', '*', '1,', '"', '/a', '#', '['].map((unit) => unit.repeat(125_000)).join('')),
};

/** Each case runs in a process of its own, so that the peak of memory is its own. */
function measure(name: string): { ms: number; mb: number } {
  return JSON.parse(
    execFileSync(process.execPath, ['--import', 'tsx', import.meta.filename, name], { encoding: 'utf8' }),
  );
}

export default async function bench(): Promise<Row[]> {
  const results = new Map(Object.keys(CASES).map((name) => [name, measure(name)]));
  const growth = (results.get('1M tokens')?.ms ?? 0) / (results.get('250K tokens')?.ms ?? 1);
  return [
    ...[...results].map(([name, { ms, mb }]) => ({
      measure: `Standard note, ${name}`,
      value: `${Math.round(ms)} ms, ${Math.round(mb)} MB for the whole process`,
      target: '3 s, 300 MB',
      met: ms < 3000 && mb < 300,
    })),
    { measure: 'Time for four times the chat', value: `${growth.toFixed(1)}×`, target: 'at most 5×', met: growth <= 5 },
  ];
}

const messages = process.argv[1] === import.meta.filename && CASES[process.argv[2] ?? '']?.();
if (messages) {
  const start = performance.now();
  writeNote({ messages, budget: 8000 });
  console.log(JSON.stringify({ ms: performance.now() - start, mb: process.resourceUsage().maxRSS / 1024 }));
}
