import { expect, it } from 'vitest';
import { spokenText } from '../../../lib/conversation/model';
import { countTokens } from '../../../lib/meter/tokens';
import { writeNote } from '../../../lib/note/write-note';
import { chat, sampleChat } from '../../support/chats';
import { lineWith, noteAfter, section } from './support';

it('keeps the fix that worked, and no guess without its outcome', () => {
  const note = noteAfter([
    'The login page returns a 502 error.',
    'Try raising `proxy_timeout` to 60.',
    "That didn't work.",
    'Set `keepalive_requests` to 1000 in nginx.conf.',
    'That fixed it, thanks!',
    'Glad to hear it.',
  ]);
  expect(lineWith(note, 'keepalive_requests')).toContain('[worked]');
  expect(lineWith(note, 'proxy_timeout')).toMatch(/^$|\[did not solve it\]/);
});

it('does not pick a winner among several suggestions', () => {
  const note = noteAfter([
    'The screen flickers.',
    '1. Disable `vsync`.\n2. Update the `nvidia` driver.',
    'That worked!',
    'Good.',
  ]);
  expect(note).not.toContain('[worked]');
});

it('shows a reverted change as reverted, even several turns later', () => {
  const note = noteAfter([
    'Add Redis caching to the search endpoint.',
    'Done. I added Redis caching with a 300 second lifetime.',
    'Rename the footer component.',
    'Done. It is `PageFooter` now.',
    'Revert the Redis caching, it serves stale rooms.',
    'Reverted. Search reads from the database again.',
  ]);
  expect(lineWith(note, '300 second')).toContain('[undone later]');
  expect(lineWith(note, 'PageFooter')).not.toContain('[');
  expect(note).toContain('Revert the Redis caching');
});

it('names the suggestion that was pressed most as the likely fix, and nothing else', () => {
  const note = noteAfter([
    'The screen flickers.',
    'Try turning `vsync_mode` off.',
    'Here is a photo of it.',
    'The panel is fine.\n\n1. Turn `vsync_mode` off.\n2. Update the `nvidia` driver.',
    "That's it!",
    'Good.',
  ]);
  expect(note.match(/\[probably what worked\].*/g)).toEqual(['[probably what worked] Turn `vsync_mode` off.']);
});

it("leaves out an agent's guesses and keeps its report", () => {
  const said = (text: string) => ({ role: 'assistant' as const, parts: [{ type: 'text' as const, text }] });
  const note = noteAfter([
    'Fix the slow search.',
    said('The `RoomCache` is probably never cleared. Let me check:'),
    said('Fixed: I added an index on `rooms.city`.'),
    { role: 'user', parts: [{ type: 'text', text: 'Thanks.' }] },
    said('Glad to help.'),
    said('Anything else?'),
  ]);
  expect(note).toContain('rooms.city');
  expect(note).not.toContain('RoomCache');
});

it('marks only the part of a request that was undone', () => {
  const note = noteAfter([
    'Add a spa page. Remove the newsletter form.',
    'Done.',
    'Undo that, we need the newsletter.',
    'Restored.',
  ]);
  expect(note.match(/\[undone later\] (?:Add|Remove).*/g)).toEqual(['[undone later] Remove the newsletter form.']);
});

it('marks a line as partly changed when one of its values is', () => {
  const note = noteAfter([
    'Configure the pool.',
    'I set `pool_size` to 10; `idle_timeout` to 30.',
    'Double the pool.',
    'I set `pool_size` to 20.',
  ]);
  expect(lineWith(note, 'idle_timeout')).toContain('[partly changed later]');
});

it("puts a changed value beside the goal's", () => {
  const { text } = writeNote({ messages: sampleChat('tutoring'), budget: 3000 });
  expect(section(text, 'goal')).toMatch(/\[earlier\] .*14 May.*\[later change\] .*21 May/s);
});

it.each([
  [
    (n: number) => [`Find a hotel under $${90 + n}.`, `Try Hotel Alder${n}.`],
    (n: number) => ["What's the phone number?", `The phone number is 555-01${n}.`],
    /(?:Hotel Alder(\d+)\D*)?555-01(\d+)/g,
  ],
  [
    (n: number) => [`帮我找一家${90 + n}元以下的酒店。`, `推荐您去如意${n}号酒店。`],
    (n: number) => ['这家酒店的电话是多少？', `电话是555-01${n}。`],
    /(?:如意(\d+)\D*)?555-01(\d+)/g,
  ],
])('keeps an answer under its own subject, without the question that it restates', (find, followUp, pairs) => {
  const turns = Array.from({ length: 40 }, (_, n) => [...find(n + 10), ...followUp(n + 10)]).flat();
  const history = section(writeNote({ messages: chat(...turns), budget: 900, keepRecent: 0 }).text, 'history');
  const found = [...history.matchAll(pairs)];
  expect(found.length).toBeGreaterThan(5);
  for (const [, hotel, phone] of found) expect(hotel).toBe(phone);
  expect(history).not.toContain(followUp(0)[0]);
});

it('keeps a short paste whole, under its caption', () => {
  const note = noteAfter(['On the laptop:\n$ node -v\nv20.1.0', 'That version is supported.']);
  expect(note).toContain('- On the laptop:\n  Pasted: $ node -v; v20.1.0');
});

it('shows a corrected claim only with its correction, at any size', () => {
  for (let budget = 250; budget < 900; budget += 25) {
    const note = noteAfter(
      [
        'When did the hotel open?',
        'The Alder Hotel opened in 1987.',
        "That's wrong, it opened in 1978.",
        'Sorry, 1978 it is.',
      ],
      { budget },
    );
    if (note.includes('1987')) expect(note).toContain('opened in 1978');
  }
});

it.each([
  ['The budget is $5,000.', 'The budget is now $7,500.', '$5,000'],
  ['The launch is on 3 March.', 'The launch has been moved to 10 April.', '3 March'],
  ["Let's use Postgres for storage.", "Let's use SQLite instead of Postgres.", 'Postgres for'],
  ['The party is on 12 June.', 'The party is on 19 June, not the 12th.', '12 June'],
  ['The price is $8 a night.', 'I meant $9 a night.', '$8'],
  ['The server runs on port 8080.', 'Actually, change the port to 9090.', '8080'],
])('marks %s as earlier', (old, later, value) => {
  const note = noteAfter([old, 'Noted.', later, 'Noted.']);
  expect(lineWith(note, value)).toContain('[earlier]');
  expect(note).toContain(later);
});

it("takes the assistant's echo of a new value for the user's word", () => {
  const note = noteAfter(['There will be 140 guests.', 'Noted.', "We're at 155 now.", 'Updated: 155 guests.']);
  expect(lineWith(note, '140')).toContain('[earlier]');
  expect(
    lineWith(noteAfter(['There will be 140 guests.', 'Noted.', 'Any tips?', 'Now plan for 155 guests.']), '140'),
  ).not.toContain('[');
});

it('does not take two subjects for one', () => {
  expect(
    noteAfter(['The room for Anna costs $90.', 'Noted.', 'The room for Boris costs $120.', 'Noted.']),
  ).not.toContain('[earlier]');
});

it('keeps "the second one" with what it chose', () => {
  const note = noteAfter([
    'Suggest a name.',
    '1. Lodgely\n2. Innkeep\n3. Roomba\n\nWhich do you like?',
    'yes, the second one',
    'Good choice.',
  ]);
  expect(lineWith(note, 'Innkeep')).toContain('[chosen]');
});

it('keeps "go with that" with the advice that it took', () => {
  const note = noteAfter([
    'Linen or cotton sheets?',
    "I'd go with linen. It lasts longer.",
    'ok go with that',
    'Good.',
  ]);
  expect(note).toMatch(/I'd go with linen.*\n- ok go with that/);
});

it('lists what was put off, unless it was done since', () => {
  const note = noteAfter([
    'We still need to add the refund policy page.',
    'Noted.',
    'We still need to translate the invoice emails.',
    'Noted.',
    'Now add the refund policy page.',
    'Done. I added the refund policy page.',
    'We still need to rename the checkout button.',
    'I renamed the checkout button.',
  ]);
  expect(section(note, 'open')).toBe('- We still need to translate the invoice emails.');
});

it('keeps the answer to a short question, however long the reply', () => {
  const advice = ' Much depends on the circumstances of each case.'.repeat(30);
  const note = noteAfter(['How long should the dough proof?', `Proof it for 14 hours at 4°C.${advice}`], {
    budget: 700,
  });
  expect(note).toContain('- How long should the dough proof?\n  Assistant: Proof it for 14 hours at 4°C.');
});

it('gives what comes next the room', () => {
  const facts = ['parking', 'laundry', 'breakfast', 'sauna', 'shuttle', 'minibar', 'garden', 'terrace'].flatMap(
    (topic, n) =>
      Array.from({ length: 5 }, (_, k) => [
        `Supplier ${'ABCDE'[k]}${n} quoted ${100 + n * 10 + k} euros for ${topic} work.`,
        'Noted.',
      ]).flat(),
  );
  const mentions = (next?: string) =>
    section(noteAfter(facts, { budget: 500, next }), 'history').split('parking').length - 1;
  expect(mentions('compare the parking quotes')).toBe(5);
  expect(mentions()).toBeLessThan(5);
});

it.each(['fiction', 'tutoring'] as const)('traces every short excerpt of the %s chat to its message', (name) => {
  const messages = sampleChat(name);
  const { sources } = writeNote({ messages, budget: 3000 });
  expect(sources.length).toBeGreaterThan(20);
  for (const { text, messageId } of sources) {
    expect(countTokens(text)).toBeLessThanOrEqual(120);
    const said = messages
      .filter(({ id }) => id === messageId)
      .map(spokenText)
      .join('')
      .toLowerCase();
    if (!text.includes('(asked'))
      for (const word of text.toLowerCase().match(/\w+/g) ?? []) expect(said).toContain(word);
  }
});

it('keeps the canon of a story and the trouble of a student', () => {
  const story = writeNote({ messages: sampleChat('fiction'), budget: 3000, preset: 'writing' }).text;
  for (const fact of ['Anders', 'Voss sank the ferry', 'close third person', 'oilskin coat', 'Biscuit'])
    expect(story).toContain(fact);
  expect(story).not.toContain('They buried him');
  expect(section(story, 'voice')).not.toBe('');
  const lesson = writeNote({ messages: sampleChat('tutoring'), budget: 3000, preset: 'learning' }).text;
  for (const fact of ['21 May', 'one hint at a time', 'forgetting the inner derivative'])
    expect(lesson).toContain(fact);
  expect(lineWith(lesson, '14 May')).toContain('[earlier]');
});

it('keeps the answer before a long run of figures, and no slice of the run', () => {
  const readings = Array.from({ length: 200 }, (_, hour) => `hour ${hour}: ${900 - hour * 3} litres`).join(', ');
  const note = noteAfter(['How fast does the tank empty?', `The tank drains steadily overnight.\n\n${readings}`]);
  expect(note).toContain('The tank drains steadily overnight.');
  expect(note).not.toContain('litres');
});
