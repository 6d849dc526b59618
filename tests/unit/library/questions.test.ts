import { expect, test } from 'vitest';
import { parseQuery } from '../../../lib/store/search/query';
import { searchIn } from '../../support/search';

const said = (text, index, role = 'user') => ({ id: `${index}`, parent: null, role, parts: [{ type: 'text', text }] });
const chat = (...texts) => searchIn(texts.map((text, index) => said(text, index, index % 2 ? 'assistant' : 'user')));
const ids = ({ hits }) => hits.map(({ messageId }) => Number(messageId));
const standing = ({ hits }) => hits.filter((hit) => hit.standing).map(({ text }) => text);

test.each([
  ['summary statistics', 'keywords'],
  ['Which hotel should I book?', 'present'],
  ['Was ist der Port für Staging?', 'present'],
  ['Which hotel did I book?', 'past'],
  ['Which hotel did you suggest?', 'assistant'],
  ['你推荐了哪个酒店？', 'assistant'],
  ['Can you summarize our trip plans?', 'summary'],
  ['你能总结一下旅行计划吗？', 'summary'],
  ['In what order did I raise the budget items?', 'order'],
  ['In welcher Reihenfolge kamen die Themen?', 'order'],
])('“%s” seeks: %s', (text, seeks) => {
  expect(parseQuery(text).seeks).toBe(seeks);
});

test('a question is answered in the words of the one it asks about', async () => {
  const search = searchIn([
    said('What do you think of the weather?', 0),
    said('Our staging database is on port 6543.', 1),
    said('Noted. For backups of the staging database I suggest pgBackRest.', 2, 'assistant'),
  ]);
  expect(ids(await search('Which port did I say the staging database uses?'))[0]).toBe(1);
  expect(ids(await search('What did you suggest for the staging database?'))[0]).toBe(2);
});

const trip = chat(
  'I am off in May. Always give prices in euros.\n\n```\nAlways lock the hotel safe.\n```',
  'Noted.',
  'Never use semicolons in scripts.',
  'Noted.',
  'I prefer a hotel with no stairs.',
  'Noted.',
  ...['Porto', 'Braga', 'Faro', 'Sintra', 'Evora'].flatMap((town) => [
    `Which hotel is best to book in ${town}?`,
    `In ${town}, book the hotel by the river. Prices start at 90 euros.`,
  ]),
  ...Array(60).fill('Something else entirely.'),
);

test('a question about what to do brings up the rules that bear on it, after the three best matches', async () => {
  const found = await trip('Which hotel should I book?');
  expect(standing(found).sort()).toEqual(['Always give prices in euros.', 'I prefer a hotel with no stairs.']);
  expect(ids(found).slice(3, 5).sort()).toEqual([0, 4]);
  expect(new Set(ids(found)).size).toBe(found.hits.length);
  expect(found.hits.find(({ messageId }) => messageId === '0')).toMatchObject({ offset: 17, continues: true });
});

test.each([
  'hotel book',
  'Which hotel did I book?',
  'Which "hotel" should I book?',
  'Is there something else to know?',
])('“%s” brings up no rule', async (text) => {
  const found = await trip(text);
  expect(found.hits).not.toEqual([]);
  expect(standing(found)).toEqual([]);
});

test('a summary is looked for in the replies, and not by the word “summarize”', async () => {
  const search = chat(
    'Plan my garden.',
    'Put the beds along the south wall of the garden, and the shed behind the old pear tree.',
    'Summarize this invoice.',
    'It asks for 40 euros.',
  );
  expect(ids(await search('Can you summarize the garden plan?'))).toEqual([1, 0]);
});

test('a question about order puts first mentions ahead of repeats', async () => {
  const search = chat(
    'My budget must cover the roof, which leaks over the kitchen.',
    'Noted.',
    'The budget, the roof.',
    'Noted.',
    'Next, a new boiler has to come out of the budget before winter.',
    'Noted.',
  );
  expect(ids(await search('Is the budget what it is?'))[0]).toBe(2);
  expect(ids(await search('In what order did the budget come up?')).at(-1)).toBe(2);
});
