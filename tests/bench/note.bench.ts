import { execFileSync } from 'node:child_process';
import { type Message, spokenText } from '../../lib/conversation/model';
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

/** Short exchanges in which every other request is a follow-up. */
function tinyMessages(count: number): Message[] {
  const turns = (n: number): string[] => [`Book room ${n}.`, `Room ${n} is yours.`, 'And its price?', `$${n % 400}.`];
  return chat(...Array.from({ length: count / 4 }, (_, n) => turns(n)).flat());
}

/** About 1M tokens of travel plans, with other names each time. */
function chineseChat(): Message[] {
  const name = (n: number): string => String.fromCharCode(0x5000 + (n % 3001), 0x6000 + (n % 2003), 0x7000 + (n % 997));
  const advice = '先确认路线和开放时间，再根据天气安排行程。如果人多，建议提前预约，以免排队太久。'.repeat(6);
  const turns = (n: number): string[] => [
    `我打算下个月去${name(n)}，预算是${1000 + n}元，帮我安排一下行程。`,
    `建议住在${name(n + 7)}酒店，每晚${200 + (n % 300)}元。${advice}`,
    '它的地址是什么？',
    `地址是${name(n + 13)}路${n % 90}号。`,
  ];
  return chat(...Array.from({ length: 4000 }, (_, n) => turns(n)).flat());
}

const pasted = (text: string): Message[] => chat(text, text, ...smallTalk(4), text);

const CASES: Record<string, () => Message[]> = {
  '250K tokens': () => longChat(250_000),
  '1M tokens': () => longChat(1_000_000),
  '1M tokens of Chinese': chineseChat,
  '20,000 tiny messages': () => tinyMessages(20_000),
  'a 5 MB message of prose': () => pasted(longChat(1_200_000).map(spokenText).join('\n\n')),
  'a 5 MB log': () => pasted('2026-01-01 10:00:00 ERROR request 17 failed\n'.repeat(115_000)),
  '100,000 code blocks in a message': () => chat('See:\n```\nError: no room\n```\n'.repeat(100_000), ...smallTalk(4)),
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
