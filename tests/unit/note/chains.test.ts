import { describe, expect, it } from 'vitest';
import { lossReport, restorePassage } from '../../../lib/note/loss';
import { overridesBetween } from '../../../lib/note/overrides';
import { parseNote } from '../../../lib/note/parse-note';
import { askRequest, withoutAskRequest } from '../../../lib/note/prompts';
import { findSignature } from '../../../lib/note/signature';
import { transcriptMarkdown } from '../../../lib/note/transcript';
import { unsupportedTerms } from '../../../lib/note/unsupported';
import { writeNote } from '../../../lib/note/write-note';
import { chat, smallTalk } from '../../support/chats';
import { lineWith, OPENING, section } from './support';

const CODE = 'def rate(room):\n    base = 90\n    return base * room.size';
const TURNS = [
  ...OPENING,
  'Always use euros.',
  'OK.',
  'The hotel has 41 rooms.',
  'Noted.',
  'The admin password is hunter2_xyz.',
  'Noted: hunter2_xyz is the password.',
  'Write the rates.',
  `Here is rates.py:\n\`\`\`python\n${CODE}\n\`\`\``,
  ...smallTalk(8),
  'My card number is 4111 2222.\nWhat now?',
  'Pick a date.',
];
const pins = ['Use *exactly* `snake_case` for C:\\data'];
const first = writeNote({ messages: chat(...TURNS), budget: 2000, pins }).text;

const PASTED = {
  'as written': (note: string) => note,
  'with CRLF': (note: string) => note.replaceAll('\n', '\r\n'),
  'with Markdown escaped': (note: string) => note.replace(/[\\*_#`[\]-]/g, '\\$&'),
  'without its hashes': (note: string) => note.replace(/^#+ /gm, ''),
};

describe.each(Object.entries(PASTED))('a note pasted %s', (_, paste) => {
  it('is read back, apart from the draft', () => {
    expect(findSignature(paste(first))?.messages).toBe(TURNS.length);
    expect(parseNote(paste(`${first}\n\nNow the spa.`))).toMatchObject({ pins, draft: 'Now the spa.' });
  });

  it('holds no edits', () => expect(overridesBetween(first, `${paste(first)}\n\nA draft.`)).toEqual([]));

  it('is merged flat', () => {
    const { text } = writeNote({ messages: chat(paste(first), 'Got it.', ...smallTalk(10)), budget: 2000 });
    expect(text.match(/Respool/g)).toHaveLength(1);
    expect(parseNote(text)).toMatchObject({ pins, messages: TURNS.length + 21 });
    expect(section(text, 'rules')).toBe('- Always use euros.');
    for (const kept of ['41 rooms', 'booking service', CODE]) expect(text).toContain(kept);
  });
});

it('loses no pin or rule over ten handoffs, and does not nest', () => {
  let note = first;
  for (let round = 0; round < 10; round++) {
    const facts = Array.from({ length: 30 }, (_, n) => [
      `Guest G${round}x${n} booked ${n + 2} nights.`,
      'Noted.',
    ]).flat();
    const rules = [`Never mention the word 'w${round}'.`, 'OK.', `Always start table names with 't${round}_'.`, 'OK.'];
    const written = writeNote({ messages: chat(note, 'Got it.', ...rules, ...facts, ...smallTalk(4)), budget: 1500 });
    expect(written.tokens).toBeLessThanOrEqual(1500);
    note = written.text;
  }
  const words = Array.from({ length: 10 }, (_, round) => `- Never mention the word 'w${round}'.`);
  expect(section(note, 'rules').split('\n')).toEqual([
    '- Always use euros.',
    ...words,
    "- Always start table names with 't9_'.",
  ]);
  expect(parseNote(note)?.pins).toEqual(pins);
  expect(note.match(/Respool|Confirm briefly|It began with/g)).toHaveLength(3);
});

it('keeps a follow-up under its subject when a note is merged into a smaller one', () => {
  const turns = Array.from({ length: 20 }, (_, n) => [
    `Find a hotel in area ${n + 10}.`,
    `Try Hotel Alder${n + 10}.`,
    'What does it cost?',
    `$1${n + 10} a night.`,
  ]).flat();
  const earlier = writeNote({ messages: chat(...OPENING, ...turns), budget: 2000, keepRecent: 0 }).text;
  const { text } = writeNote({ messages: chat(earlier, 'Got it.'), budget: 500, keepRecent: 0 });
  const prices = [...text.matchAll(/(?:Alder(\d+)\D*)?\$1(\d+)/g)];
  expect(prices.length).toBeGreaterThan(2);
  for (const [, hotel, price] of prices) expect(hotel).toBe(price);
});

it('takes the given pins as all the pins', () => {
  expect(parseNote(writeNote({ messages: chat(first, 'Got it.'), budget: 2000, pins: [] }).text)?.pins).toEqual([]);
});

it("takes no note from the assistant's words", () => {
  const { text } = writeNote({ messages: chat('Show me a note.', first, ...smallTalk(10)), budget: 2000 });
  expect(parseNote(text)?.pins).toEqual([]);
  expect(section(text, 'rules')).toBe('');
});

describe("the user's edits", () => {
  const later = (edited: string, ...more: string[]) =>
    writeNote({
      messages: chat(...TURNS, ...more, ...smallTalk(8)),
      budget: 3000,
      overrides: overridesBetween(first, edited),
    }).text;

  it('keep a deleted line out, with its echo', () => {
    const note = later(first.replace(`${lineWith(first, 'admin password')}\n`, ''));
    expect(note).not.toContain('hunter2');
    expect(note).toContain('41 rooms');
  });

  it('keep a line deleted from a recent turn out', () => {
    expect(later(first)).toContain('4111');
    expect(later(first.replace('My card number is 4111 2222.\n', ''))).not.toContain('4111');
  });

  it('replace a value and a line of code', () => {
    const note = later(first.replace('41 rooms', '44 rooms').replace('base = 90', 'base = 95'));
    expect(note).toContain('- The hotel has 44 rooms.');
    expect(note).toContain(CODE.replace('90', '95'));
    expect(note).not.toContain('41 rooms');
  });

  it('add a rule, which a later one can still replace', () => {
    const edited = first.replace('- Always use euros.', "- Always use euros.\n- Start table names with 'a_'.");
    expect(section(later(edited), 'rules')).toContain("'a_'");
    expect(later(edited, "From now on start table names with 'b_'.", 'OK.')).not.toContain("'a_'");
  });
});

it('reports what a note lacks, and restores it', () => {
  const messages = chat(
    ...OPENING,
    'Ask Marisol about src/rates.py by 14:30, see https://hotel.test/faq.',
    'We serve 250 guests.',
    ...smallTalk(1),
  );
  const note = writeNote({ messages: chat(...OPENING), budget: 500 }).text;
  const losses = lossReport(messages, note);
  expect(losses.map(({ term }) => term).sort()).toEqual([
    '14:30',
    '250',
    'Marisol',
    'https://hotel.test/faq',
    'src/rates.py',
  ]);
  expect(losses.at(-1)).toMatchObject({ term: '250', passage: 'We serve 250 guests.', messageId: 'm3' });
  const restored = losses.reduce(restorePassage, note);
  expect(lossReport(messages, restored)).toEqual([]);
  expect(section(restored, 'history').split('\n')).toHaveLength(2);
  expect(lineWith(restored, '250')).toContain('Assistant: ');
});

it("finds what a model's summary made up", () => {
  const messages = chat('Ask Marisol about src/rates.py. The budget is $5,000.', 'OK.');
  const summary =
    '## Key Facts\n1. The user asked Marisol and Pedro about src/rates.py and src/tax.py, with 5000 or 500 to spend.';
  expect(unsupportedTerms(summary, messages)).toEqual(['Pedro', 'src/tax.py', '500']);
});

it('finds its own request for a summary again', () => {
  const request = askRequest({ messages: chat('Hello there.'), budget: 4000 });
  expect(request).toContain('1000 words');
  expect(withoutAskRequest(`My draft.\n\n${request}`)).toBe('My draft.');
  expect(withoutAskRequest('Write a summary.')).toBeUndefined();
});

it('writes a chat as Markdown', () => {
  const messages = chat('Hi', {
    parts: [
      { type: 'thinking', text: 'hm' },
      { type: 'code', name: 'a.md', text: '```' },
    ],
  });
  expect(transcriptMarkdown(messages, 'Trip')).toBe(
    '# Trip\n\n## User\n\nHi\n\n## Assistant\n\n**a.md**\n\n````\n```\n````\n',
  );
});
