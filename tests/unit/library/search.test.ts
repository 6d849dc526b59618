import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { stem } from '../../../lib/store/search/word-forms';
import { searchIn } from '../../support/search';

const said = (text, index, role = 'user') => ({ id: `${index}`, parent: null, role, parts: [{ type: 'text', text }] });
const over = (...texts) => searchIn(texts.map((text, index) => said(text, index)));
const marked = ({ text, marks }) => marks.map(([start, end]) => text.slice(start, end));
const ids = ({ hits }) => hits.map(({ messageId }) => Number(messageId));

describe('a query finds, and highlights', () => {
  test.each([
    ['CAFE creme', 'Un Café crème, merci.', ['Café', 'crème']],
    ['café', 'A cafe\u0301 nearby', ['cafe\u0301']],
    ['strasse', 'Die Straße ist lang', ['Straße']],
    ['lodz', 'Z Łodzi do Łódź', ['Łodzi', 'Łódź']],
    ['istanbul', 'İSTANBUL', ['İSTANBUL']],
    ['οδος', 'Η ΟΔΌΣ', ['ΟΔΌΣ']],
    ['كتب', 'هو كَتَبَ', ['كَتَبَ']],
    ['किताब', 'यह किताब है', ['किताब']],
    ['abc', 'ＡＢＣ', ['ＡＢＣ']],
    ['pool connection', 'The connection pool is full', ['connection', 'pool']],
    ['kube', 'Deploy to Kubernetes', ['Kubernetes']],
    ['libraries', 'One library', ['library']],
    ['caching', 'It is cached', ['cached']],
    ['getUserName', 'call get_user_name()', ['get_user_name']],
    ['GET_USER_NAME', 'call getUserName()', ['getUserName']],
    ['username', 'call getUserName()', ['UserName']],
    ['server', 'new HTTPServer()', ['Server']],
    ['store/db.ts', 'see lib/store/db.ts', ['store', 'db', 'ts']],
    ['3.11', 'Python v3.11.4', ['3.11.4']],
    ['200000', 'about 200,000 rows', ['200,000']],
    ['ms', 'took 250ms', ['ms']],
    ['c++', 'in C++ and C', ['C++']],
    ['烤鸭', '我想吃北京烤鸭。', ['烤鸭']],
    ['鸭', '我想吃北京烤鸭。', ['鸭']],
    ['京', '我想吃北京烤鸭。', ['京']],
    ['酒店', '有3家酒店和iPhone酒店', ['酒店', '酒店']],
    ['データベース', 'このデータベースは遅い', ['データベース']],
    ['서울', '서울에서 만나요', ['서울']],
    ['กรุงเทพ', 'ฉันอยู่ที่กรุงเทพมาก', ['กรุงเทพ']],
    ['"to be or"', 'Be or to. To be, or not', ['To be, or']],
    ['“北京烤鸭”', '烤鸭北京，北京烤鸭店', ['北京烤鸭']],
    ['"connection po', 'The connection pool', ['connection', 'pool']],
    ['the', 'Over the hill', ['the']],
  ])('%s in %s', async (query, text, marks) => {
    const { hits, loose } = await over('Nothing of note', text)(query);
    expect(hits.map(marked)).toEqual([marks]);
    expect(loose).toBe(false);
  });
});

test.each([
  ['"pool connection"', 'The connection pool'],
  ['"北京烤鸭"', '北京，京烤，烤鸭'],
  ['ガ', 'カメラ'],
  ['err-4012', 'err-4013'],
  ['?!', 'What?!'],
  ['', 'anything'],
])('%s is not in %s', async (query, text) => {
  expect(ids(await over(text)(query))).toEqual([]);
});

test('keywords must all be there, unless no passage has them all', async () => {
  const search = over('red apple', 'red pear', 'green pear');
  expect(await search('pear red')).toMatchObject({ hits: [{ messageId: '1' }], loose: false });
  expect(await search('apple green')).toMatchObject({ hits: [{}, {}], loose: true });
});

test.each([
  ['MIT license', 'Under the MIT license', 'Under the Apache license'],
  ['list comprehension', 'Use a list comprehension', 'A test of reading comprehension'],
  ['get user list', 'We get the user list', 'One user only'],
  ['which AI model is best', 'This AI model is best', 'This car model is best'],
  ['vitamin D', 'Take vitamin D', 'Take vitamin C'],
  ['l’été dernier', 'Un été, le dernier', 'Le dernier train'],
  ["Bob's ferry", 'The ferry of Bob', 'The ferry of Ann'],
  ['what is the staging port', 'Staging port: 81', 'What is the time'],
  ['wie ist der Port für Staging', 'Staging port: 81', 'Wie ist der Name'],
  ['北京的酒店', '北京酒店很多', '上海的酒店'],
])('in “%s”, only the words that frame the query may be missing', async (query, wanted, other) => {
  expect(await over(wanted, other)(query)).toMatchObject({ hits: [{ messageId: '0' }], loose: false });
});

test('words that stand together, and whole words, come first', async () => {
  const filler = 'and so on '.repeat(40);
  expect(ids(await over(`rate limit ${filler}`, `rate ${filler} limit`)('rate limit'))).toEqual([0, 1]);
  expect(ids(await over('a port here', 'a portal here')('port'))).toEqual([0, 1]);
});

test('a reply’s request for something is not found in place of that thing', async () => {
  const search = searchIn([said('The cabin is booked.', 0), said('I need more.\nrecall: cabin code', 1, 'assistant')]);
  expect(ids(await search('cabin code'))).toEqual([0]);
});

test('a phrase of common words is found behind many messages that only hold the words', async () => {
  const search = over(`${'padding '.repeat(200)} one two`, ...Array(700).fill('two one'));
  expect(ids(await search('"one two"'))).toEqual([0]);
});

test('every phrase of a long log is found where it stands, once', async () => {
  const log = Array.from({ length: 1200 }, (_, line) => `step ${line} done`).join('\n');
  const search = searchIn([{ id: '0', role: 'tool', parts: [{ type: 'tool', name: 'build', text: log }] }]);
  for (let line = 400; line < 460; line++) {
    const { hits } = await search(`"${line} done step ${line + 1}"`);
    expect(hits.map(marked)).toEqual([[`${line} done\nstep ${line + 1}`]]);
    expect(log.startsWith(hits[0].text, hits[0].offset)).toBe(true);
  }
});

test('the limit cuts the list and says so', async () => {
  const search = over(...Array(30).fill('same words'));
  expect(await search('same', 10)).toMatchObject({ hits: { length: 10 }, more: true });
  expect(await search('same', 30)).toMatchObject({ hits: { length: 30 }, more: false });
});

test('the index finds exactly the messages that hold a word', async () => {
  const word = fc.stringMatching(/^[abд𐐨]{1,3}$/u);
  const texts = fc.array(fc.array(word, { maxLength: 4 }), { maxLength: 300, size: 'max' });
  await fc.assert(
    fc.property(texts, word, async (messages, wanted) => {
      const found = await over(...messages.map((words) => words.join(' ')))(`"${wanted}"`, 1000);
      expect(ids(found).sort((a, b) => a - b)).toEqual(
        messages.flatMap((words, at) => (words.includes(wanted) ? at : [])),
      );
    }),
    { seed: 6, numRuns: 60 },
  );
});

test('any run of a text’s words is found as a phrase', async () => {
  const word = fc.constantFrom(
    'The',
    'Café',
    'Straße',
    'ＡＢＣ',
    'a_b',
    '1,000',
    '3.11',
    'ΟΔΌΣ',
    '烤鸭',
    'ﬁx',
    'long'.repeat(20),
  );
  const words = fc.array(word, { minLength: 1, maxLength: 4 });
  await fc.assert(
    fc.property(words, words, fc.constantFrom(' ', ' — ', '!\n'), async (before, run, gap) => {
      expect(ids(await over([...before, ...run].join(gap))(`"${run.join(' ')}"`))).toEqual([0]);
    }),
    { seed: 6, numRuns: 200 },
  );
});

test('any query over any text gives marks inside its passage', async () => {
  const text = fc.string({ unit: 'binary', maxLength: 60 });
  await fc.assert(
    fc.property(text, text, async (before, query) => {
      for (const hit of (await over(`${before} ${query}`)(query)).hits) {
        for (const [start, end] of hit.marks) expect(start >= 0 && start < end && end <= hit.text.length).toBe(true);
      }
    }),
    { seed: 6, numRuns: 300 },
  );
});

test.each([
  'deploy deploys deployed deploying deployment',
  'plan plans planned planning',
  'migrate migrated migration migrations',
  'study studies studied',
  'class classes',
])('%s share a stem', (forms) => {
  expect(new Set(forms.split(' ').map(stem)).size).toBe(1);
});
