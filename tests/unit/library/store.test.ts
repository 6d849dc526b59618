import './library';
import { describe, expect, test } from 'vitest';
import { chats, loadConversation, loadMessages, unindexed } from '../../../lib/store/chats';
import { db } from '../../../lib/store/db';
import { handoffs, notes } from '../../../lib/store/notes';
import { preferenceRows } from '../../../lib/store/preferences';
import { deleteChats, expireTranscripts } from '../../../lib/store/retention';
import { indexPending, segmentRows } from '../../../lib/store/search/indexer';
import { DEFAULTS, dump, emptyLibrary, failingAtEachWrite, passages, storeChat, storeNote } from './library';

const DAY = 86_400_000;
const long = (count) => Array.from({ length: count }, (_, at) => `item${at}x ${'lorem ipsum '.repeat(400)}`);

describe('the index', () => {
  test('follows new turns and edits', async () => {
    await storeChat('a', ['first draft', 'fine']);
    expect(await passages('draft')).toEqual(['first draft']);
    await storeChat('a', ['second draft', 'fine', 'third draft']);
    expect(await passages('draft')).toEqual(['second draft', 'third draft']);
  });

  test('repacks only the end of a long chat, and nothing when it is merely reopened', async () => {
    await storeChat('a', long(130));
    await indexPending();
    const before = await segmentRows.toCollection().primaryKeys();
    await storeChat('a', long(130));
    expect(await unindexed.count()).toBe(0);
    await storeChat('a', long(131));
    await indexPending();
    const after = await segmentRows.toCollection().primaryKeys();
    expect([before.length, after.length, after.filter((id) => !before.includes(id)).length]).toEqual([3, 3, 1]);
  });

  test('resumes after it is cut short at any write, and drops what an edit replaced', async () => {
    const edited = long(130).with(60, 'replaced');
    const prepare = async () => {
      await emptyLibrary();
      await storeChat('a', long(130));
      await indexPending();
      await storeChat('a', edited);
    };
    const steps = await failingAtEachWrite(prepare, indexPending, async () => {
      for (const word of ['item0x', 'replaced', 'item70x', 'item129x']) expect(await passages(word)).toHaveLength(1);
      expect([await passages('item60x'), await segmentRows.count()]).toEqual([[], 3]);
    });
    expect(steps).toBeGreaterThan(3);
  });

  test('keeps nothing of a chat that is deleted while it is indexed', async () => {
    const chat = await storeChat('a', long(130));
    await Promise.all([indexPending(), deleteChats({ chat })]);
    expect(await segmentRows.count()).toBe(0);
  });
});

test('scopes', async () => {
  const chat = await storeChat('a', ['word a'], { project: 'p' });
  const next = await storeChat('b', ['word b'], { site: 'chatgpt', project: 'p' });
  await storeChat('c', ['word c'], { project: 'p' });
  await storeChat('d', ['word d']);
  await handoffs.put({ id: 'h', note: 'n', from: chat, to: next, createdAt: 1 });
  const found = async (within) =>
    (await passages('word', { within, chat, site: 'claude' })).map((text) => text[5]).join('');
  for (const [within, letters] of Object.entries({
    all: 'abcd',
    site: 'acd',
    chat: 'a',
    chain: 'ab',
    project: 'ac',
    others: 'cd',
  })) {
    expect(await found(within), within).toBe(letters);
  }
});

describe('expiry', () => {
  test('comes 90 days after the last opening, on the site or in the library', async () => {
    await storeChat('old', ['word old']);
    await chats.update(await storeChat('read', ['word read']), { renewedAt: Date.now() + 30 * DAY });
    await expireTranscripts(DEFAULTS, Date.now() + 89 * DAY);
    expect(await passages('word')).toHaveLength(2);
    await expireTranscripts(DEFAULTS, Date.now() + 91 * DAY);
    expect(await passages('word')).toEqual(['word read']);
    expect(JSON.stringify(await dump(db.tables.map(({ name }) => name)))).not.toContain('old');
  });

  test('follows the setting of each site', async () => {
    await storeChat('a', ['word a']);
    await storeChat('b', ['word b'], { site: 'chatgpt' });
    await expireTranscripts(
      { stored: { global: { expiryDays: 7 }, sites: { claude: { expiryDays: null } } } },
      Date.now() + 8 * DAY,
    );
    expect(await passages('word')).toEqual(['word a']);
  });

  test('leaves notes, pins and the messages behind them', async () => {
    const texts = ['word noted', 'word loose', 'word: use **port 81**, see [docs](https://x.example) now'];
    const chat = await storeChat('a', texts);
    await storeNote('n', chat, texts.slice(0, 1));
    await preferenceRows.put({ chat, pins: ['use port 81, see docs now'] });
    await expireTranscripts(DEFAULTS, Date.now() + 91 * DAY);
    expect(await passages('word')).toEqual([texts[0], texts[2]]);
    expect(await loadMessages(chat, (await notes.get('n')).versions)).toHaveLength(1);
    expect((await preferenceRows.get(chat)).pins).toHaveLength(1);
    // What remains must never pass for the chat's history.
    expect(await loadConversation(chat)).toBeUndefined();
    await storeChat('a', texts);
    expect(await passages('word')).toHaveLength(3);
  });
});

test.each([
  [{ chat: 'claude/me/secret' }, ['word b', 'word c']],
  [{ site: 'claude' }, ['word c']],
  [{ all: true }, []],
])('deleting %j leaves no trace of it', async (what, left) => {
  const chat = await storeChat('secret', ['word secret']);
  await storeChat('b', ['word b']);
  const other = await storeChat('c', ['word c'], { site: 'chatgpt' });
  await storeNote('n', chat, ['word secret']);
  await preferenceRows.put({ chat, pins: ['secret'] });
  await handoffs.put({
    id: 'h',
    note: 'm',
    from: other,
    to: chat,
    toUrl: 'https://claude.example/secret',
    createdAt: 1,
  });
  for (const name of ['summaries', 'jobs', 'spend', 'counts', 'compactions'])
    await db.table(name).put({ id: 'x', chat });
  await db.table('secrets').put({ id: 'key' });
  await indexPending();
  await deleteChats(what);
  expect(await passages('word')).toEqual(left);
  expect(JSON.stringify(await dump(db.tables.map(({ name }) => name)))).not.toMatch(/secret\b/);
  expect([await db.table('secrets').count(), await db.table('spend').count()]).toEqual([1, 1]);
});

test.each([
  [['', 'Hello.', '  Plan a\n trip '], 'Plan a trip'],
  [['😀'.repeat(61)], `${'😀'.repeat(60)}…`],
  [[''], undefined],
])('a chat with no title is named by its opening words: %j', async (texts, title) => {
  expect((await chats.get(await storeChat('a', texts, { site: 'gemini', title: undefined }))).title).toBe(title);
});

test.each([
  ['expiry', () => expireTranscripts(DEFAULTS, Date.now() + 91 * DAY)],
  ['deletion', () => deleteChats({ site: 'claude' })],
])('%s that is cut short at any write leaves the chat as it was', async (_, act) => {
  let before = {};
  const prepare = async () => {
    await emptyLibrary();
    await storeNote('n', await storeChat('a', ['word noted', 'word loose']), ['word noted']);
    await indexPending();
    before = await dump();
  };
  const steps = await failingAtEachWrite(prepare, act, async () => {
    expect(await dump()).toEqual(before);
    expect(await passages('word')).toHaveLength(2);
  });
  expect(steps).toBeGreaterThan(3);
});
