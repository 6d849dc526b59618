import './library';
import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { accounts } from '../../../lib/store/accounts';
import { chats, loadConversation, loadMessages, messageRows } from '../../../lib/store/chats';
import { db } from '../../../lib/store/db';
import { handoffs, notes, openingNote } from '../../../lib/store/notes';
import { preferenceRows } from '../../../lib/store/preferences';
import { expireTranscripts } from '../../../lib/store/retention';
import { writeBackup } from '../../../lib/store/transfer/backup';
import { backupLine } from '../../../lib/store/transfer/backup-format';
import { BadFile } from '../../../lib/store/transfer/bad-file';
import { restoreBackup } from '../../../lib/store/transfer/restore';
import { mutationsOf } from '../../support/mutations';
import { DEFAULTS, dump, emptyLibrary, failingAtEachWrite, passages, storeChat, storeNote } from './library';

const SAMPLE = readFileSync(new URL('../../samples/version-1.backup', import.meta.url), 'utf8');
const backUp = async (settings = {}) => (await writeBackup(settings, () => {})).file;
const restore = (file, layers = DEFAULTS) => restoreBackup(new Blob([file]), layers, () => {});

test('any library survives backup and restore, twice over', async () => {
  const unit = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 3 }),
    fc.constantFrom('\uFEFF', '\uD800', '\uDC00', '\n', '"', '\\', '\0'),
  );
  const text = fc.string({ unit, maxLength: 8 });
  const chat = fc.record({
    title: text,
    texts: fc.array(text, { maxLength: 5 }),
    pins: fc.uniqueArray(text, { maxLength: 2 }),
    site: fc.constantFrom('claude', 'chatgpt'),
    coverage: fc.constantFrom('complete', 'partial'),
    noted: fc.boolean(),
  });
  await fc.assert(
    fc.property(fc.array(chat, { maxLength: 4 }), fc.boolean(), async (library, expired) => {
      await emptyLibrary();
      for (const [at, { texts, pins, noted, ...facts }] of library.entries()) {
        const key = await storeChat(`c${at}`, texts, facts);
        await preferenceRows.put({ chat: key, pins });
        if (!noted) continue;
        await storeNote(`n${at}`, key, texts.slice(0, 2));
        await handoffs.put({ id: `h${at}`, note: `n${at}`, from: key, to: `claude/me/c${at + 1}`, createdAt: at });
      }
      if (expired) await expireTranscripts(DEFAULTS, Date.now() * 2);
      await accounts.put({ key: 'claude/me', plan: 'pro' });
      const before = await dump();
      const file = await backUp();
      await emptyLibrary();
      for (const _ of [1, 2]) {
        await restore(file);
        expect(await dump()).toEqual(before);
      }
    }),
    { seed: 9, numRuns: 60 },
  );
});

test('a backup of version 1 restores whole', async () => {
  expect(await restore(SAMPLE)).toMatchObject({ chats: 2, added: 2, settings: { global: { triggerPercent: 60 } } });
  const first = await loadConversation('claude/me/first');
  expect(first).toMatchObject({ title: 'Ferry timetable', project: 'harbour', coverage: 'complete' });
  expect(first.messages.map(({ parts }) => parts)).toEqual([
    [
      { type: 'text', text: 'The night ferry leaves at 23:40. 渡轮很准时。' },
      { type: 'file', name: 'times.csv', text: 'port,time\nOban,23:40' },
    ],
    [{ type: 'text', text: 'Noted: 23:40 from Oban.' }],
  ]);
  const note = await openingNote('chatgpt/me/second');
  expect(note).toMatchObject({ text: 'The night ferry leaves Oban at 23:40.', pins: ['Times are local.'] });
  expect(await loadMessages(note.chat, note.versions)).toEqual(first.messages);
  expect(await preferenceRows.get('claude/me/first')).toMatchObject({
    pins: ['Times are local.'],
    settings: { keepRecent: 6 },
  });
  expect(await db.table('summaries').toArray()).toMatchObject([{ chat: 'claude/me/first', text: 'A ferry at 23:40.' }]);
  expect(await accounts.toArray()).toEqual([{ key: 'claude/me', plan: 'pro' }]);
  // Its chats were opened long ago, and must not expire the moment they are back.
  await expireTranscripts(DEFAULTS);
  expect([await passages('渡轮'), await passages('bicycles')]).toMatchObject([{ length: 1 }, { length: 1 }]);
});

test.each([
  ['a byte-order mark', `\uFEFF${SAMPLE}`],
  ['Windows line ends', SAMPLE.replaceAll('\n', '\r\n')],
  ['indentation', JSON.stringify(JSON.parse(SAMPLE), null, 2)],
])('a backup saved again with %s restores', async (_, file) => {
  expect(await restore(file)).toMatchObject({ chats: 2 });
});

test('a backup holds no key', async () => {
  await db.table('secrets').put({ id: 'openai', key: 'sk-very-secret' });
  await storeChat('a', ['hello']);
  expect(await (await backUp()).text()).not.toContain('sk-very-secret');
});

test('restoring merges, and the newer transcript wins', async () => {
  const chat = await storeChat('a', ['one']);
  await storeChat('gone', ['only in the backup']);
  await preferenceRows.put({ chat, pins: ['old pin'] });
  const file = await backUp();
  await emptyLibrary();
  await storeChat('a', ['one', 'two']);
  await storeChat('new', ['only here']);
  await preferenceRows.put({ chat, pins: ['new pin'] });
  expect(await restore(file)).toMatchObject({ chats: 2, added: 1 });
  expect((await loadConversation(chat)).messages).toHaveLength(2);
  expect((await preferenceRows.get(chat)).pins).toEqual(['new pin', 'old pin']);
  expect(await passages('only')).toHaveLength(2);
});

test('a site whose transcripts are not kept gets only its notes and pins back', async () => {
  expect(await restore(SAMPLE, { stored: { sites: { claude: { keepTranscripts: false } } } })).toMatchObject({
    unkept: 1,
  });
  expect([await messageRows.where({ chat: 'claude/me/first' }).count(), await notes.count()]).toEqual([0, 1]);
});

const lines = SAMPLE.split('\n');
const withLine = (at, change) =>
  lines.with(at, `${backupLine(change(JSON.parse(lines[at].slice(0, -1)).data))},`).join('\n');

test.each([
  ['empty', '', 'It is empty'],
  ['cut short', SAMPLE.slice(0, -40), 'ends too early'],
  ['altered', SAMPLE.replace('bicycles', 'tricycle'), 'changed or damaged'],
  ['missing a chat', lines.toSpliced(3, 1).join('\n'), 'changed or damaged'],
  [
    'holding a script address',
    withLine(3, (data) => ({ ...data, chat: { ...data.chat, url: 'javascript:alert(1)' } })),
    'damaged',
  ],
  ['from a later version', withLine(1, (data) => ({ ...data, version: 2 })), 'newer Respool'],
  ['another kind of file', '[{"mapping":{}}]', 'not a Respool backup'],
  ['not JSON', '<html>', 'not valid JSON'],
  ['nested without end', '['.repeat(100_000), 'nested more than 100'],
])('a file that is %s changes nothing', async (_, file, message) => {
  await expect(restore(file)).rejects.toThrow(message);
  expect(Object.values(await dump()).flat()).toEqual([]);
});

test('a change to any character is refused or harmless', async () => {
  await restore(SAMPLE);
  const whole = await dump();
  await fc.assert(
    fc.property(fc.nat(SAMPLE.length - 1), fc.constantFrom('', 'x', '1', '"', ']', ' '), async (at, replacement) => {
      await emptyLibrary();
      const restored = await restore(SAMPLE.slice(0, at) + replacement + SAMPLE.slice(at + 1)).catch(() => false);
      if (restored) expect(await dump()).toEqual(whole);
      else expect(Object.values(await dump()).flat()).toEqual([]);
    }),
    { seed: 9, numRuns: 200 },
  );
});

test('a record with any value changed, and a right check, is refused or gives a library that works', async () => {
  await fc.assert(
    fc.property(mutationsOf(JSON.parse(SAMPLE).map(({ data }) => data)), async (items) => {
      await emptyLibrary();
      const refusal = await restore(`[${items.map((item) => backupLine(item ?? null))}]`).then(
        () => undefined,
        (error) => error,
      );
      if (refusal) {
        expect(refusal).toBeInstanceOf(BadFile);
        expect(Object.values(await dump()).flat()).toEqual([]);
        return;
      }
      await passages('ferry');
      await expireTranscripts(DEFAULTS, Date.now() * 2);
      await restore(await backUp());
    }),
    { seed: 9, numRuns: 300 },
  );
});

test('a restore that ends at any one of its writes leaves whole chats, and finishes when run again', async () => {
  await restore(SAMPLE);
  const whole = await dump();
  const rowsOf = (tables, key) =>
    Object.values(tables).map((rows) => rows.filter((row) => (row.chat ?? row.from ?? row.key) === key));
  const steps = await failingAtEachWrite(
    emptyLibrary,
    () => restore(SAMPLE),
    async () => {
      const left = await dump();
      for (const { key } of whole.chats) {
        const isThere = left.chats.some((row) => row.key === key);
        expect(rowsOf(left, key)).toEqual(rowsOf(whole, key).map((rows) => (isThere ? rows : [])));
      }
      await restore(SAMPLE);
      expect(await dump()).toEqual(whole);
      expect(await passages('渡轮')).toHaveLength(1);
    },
  );
  expect(steps).toBeGreaterThan(10);
});

test('a chat that is restored again gets a full term', async () => {
  await restore(SAMPLE);
  await chats.toCollection().modify({ renewedAt: 1 });
  await restore(SAMPLE);
  await expireTranscripts(DEFAULTS);
  expect(await passages('bicycles')).toHaveLength(1);
});
