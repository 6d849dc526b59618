import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { countTokens } from '../../../lib/meter/tokens';
import { parseNote } from '../../../lib/note/parse-note';
import { planCut } from '../../../lib/note/plan';
import { writeNote } from '../../../lib/note/write-note';
import { chat, sampleChat, smallTalk } from '../../support/chats';
import { noteAfter, OPENING, section } from './support';

const piece = fc.oneof(
  fc.lorem({ maxCount: 60, mode: 'words' }),
  fc.string({ unit: 'grapheme', maxLength: 30 }),
  fc.constantFrom(
    '```',
    '```js',
    '## § Pinned',
    '§ End of the note.',
    '### §§ User',
    '- item',
    '> quote',
    '<|endoftext|>',
    'Always use tabs.',
    'Undo that.',
    '预算是500元。',
    '"""',
  ),
);
const turn = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join('\n'));
const chats = fc.array(turn, { minLength: 1, maxLength: 24 }).map((turns) => chat(...turns));
const SEEDED = { seed: 7, numRuns: 200 };

describe('any chat', () => {
  it('stays within any budget and any number of characters', async () => {
    const limits = fc.record({
      budget: fc.integer({ min: 1, max: 1500 }),
      maxChars: fc.option(fc.integer({ min: 1, max: 4000 }), { nil: undefined }),
    });
    await fc.assert(
      fc.property(chats, limits, fc.constantFrom('handoff', 'in-place'), (messages, { budget, maxChars }, purpose) => {
        const note = writeNote({ messages, budget, maxChars, purpose });
        expect(note.tokens).toBe(countTokens(note.text));
        expect(note.tokens).toBeLessThanOrEqual(budget);
        expect(note.text.length).toBeLessThanOrEqual(maxChars ?? Infinity);
      }),
      SEEDED,
    );
  });

  it('gives back its pins, its recent turns and the draft, whatever they imitate', async () => {
    const pins = fc.uniqueArray(
      turn.filter((pin) => Boolean(pin.trim()) && !pin.includes('\r')),
      { maxLength: 3 },
    );
    await fc.assert(
      fc.property(chats, pins, (messages, pinned) => {
        const { text, cut } = writeNote({ messages, budget: 8000, pins: pinned });
        const parsed = parseNote(`${text}\n\nMy draft.`);
        const recent = messages
          .slice(cut)
          .flatMap(({ parts }) =>
            parts.flatMap((part) => (part.type === 'text' && part.text.trim() ? [part.text] : [])),
          );
        expect(parsed).toMatchObject({ pins: pinned, draft: 'My draft.', messages: messages.length });
        if (recent.length) expect(parsed?.sections.recent?.map((block) => block.text)).toEqual(recent);
      }),
      SEEDED,
    );
  });
});

describe('the planner', () => {
  const long = chat(...smallTalk(200));

  it('keeps the newest four, from a user turn', () =>
    expect(planCut({ messages: long, budget: 4000, keepRecent: 4 })).toBe(396));

  it('extends short turns to 15% of the note', () => {
    const messages = chat(...smallTalk(100), ...Array.from({ length: 400 }, () => 'A short turn.'));
    const { text, cut } = writeNote({ messages, budget: 4000 });
    expect(messages[cut]?.role).toBe('user');
    expect(messages.length - cut).toBeGreaterThan(40);
    expect(countTokens(section(text, 'recent'))).toBeLessThanOrEqual(600);
  });

  it('keeps a tool call with its result', () => {
    const tool = (text: string) => [{ type: 'tool' as const, name: 'run', text }];
    const messages = chat(
      ...smallTalk(50),
      'Run it.',
      { parts: tool('ls') },
      { role: 'user', parts: tool('a.txt '.repeat(900)) },
      'One file.',
    );
    expect(planCut({ messages, budget: 500, purpose: 'in-place' })).toBe(100);
  });

  it('shortens a last reply that is too long, and says so', () => {
    const messages = chat(...smallTalk(50), 'Explain it all.', `First words. ${'And so on. '.repeat(3000)}Last words.`);
    const { text, cut } = writeNote({ messages, budget: 2000 });
    expect(cut).toBe(messages.length);
    expect(section(text, 'recent')).toMatch(
      /^User\nExplain it all.\nAssistant \[shortened\]\nFirst words.*Last words.$/s,
    );
  });
});

it('throws rather than drop a pin', () => {
  const pins = ['The door code is 4417.', 'Guests arrive on Friday.'];
  expect(() => writeNote({ messages: chat('Hi'), budget: 8, pins })).toThrow(/pins alone/);
  for (const budget of [20, 60, 200]) {
    for (const pin of pins) expect(writeNote({ messages: sampleChat('fiction'), budget, pins }).text).toContain(pin);
  }
});

it('falls back to the newest messages, and says how many are left out', () => {
  const note = writeNote({ messages: chat(...smallTalk(10), 'Last question?', 'Last answer.'), budget: 120 });
  expect(note.method).toBe('newest');
  expect(note.text).toContain('Earlier messages left out: 20.');
  expect(section(note.text, 'recent')).toBe('User\nLast question?\nAssistant\nLast answer.');
});

it('marks a partial reading and an unfinished reply', () => {
  const messages = chat('Go.', { parts: [{ type: 'text', text: 'So far' }], unfinished: true });
  const { text } = writeNote({ messages, budget: 1000, partial: true });
  expect(text).toContain('Partial:');
  expect(section(text, 'recent')).toContain('Assistant [unfinished]\nSo far');
});

it('offers recall only when asked to', () => {
  expect(noteAfter([], { recall: true })).toContain('recall: <id>');
  expect(noteAfter([])).not.toContain('recall:');
});

describe("a model's summary", () => {
  const messages = chat(
    ...OPENING,
    'Always use euros. The hotel has 41 rooms.',
    'OK.',
    'The spa opens on 2 June.',
    'OK.',
    ...smallTalk(10),
  );

  it('stands in for the excerpts that it covers, but not for rules or later turns', () => {
    const note = writeNote({ messages, budget: 2000, summary: { text: '## Goal\nA booking service.', covers: 4 } });
    expect(note.method).toBe('model');
    expect(section(note.text, 'summary')).toBe('Written by a model\n#### Goal\nA booking service.');
    expect(note.text).not.toContain('41 rooms');
    expect(note.text).toContain('2 June');
    expect(section(note.text, 'rules')).toBe('- Always use euros.');
  });

  it('gives way to excerpts when it does not fit', () => {
    const note = writeNote({ messages, budget: 1000, summary: { text: 'word '.repeat(2000), covers: 4 } });
    expect(note.method).toBe('on-device');
    expect(note.text).toContain('41 rooms');
  });
});

it('leaves the recent turns and the confirmation out of a note in place', () => {
  const messages = chat('Always use euros.', 'OK.', ...smallTalk(200), 'The newest question?');
  const { text } = writeNote({ messages, budget: 300, purpose: 'in-place', pins: ['Code 4417'] });
  expect(text).toMatch(/Code 4417.*Always use euros/s);
  expect(text).not.toMatch(/newest question|Confirm/);
});
