import './library';
import { describe, expect, test } from 'vitest';
import { linkInOrder } from '../../../lib/conversation/branch';
import { spokenText } from '../../../lib/conversation/model';
import { chats, loadConversation } from '../../../lib/store/chats';
import { preferenceRows } from '../../../lib/store/preferences';
import { expireTranscripts } from '../../../lib/store/retention';
import { writeBackup } from '../../../lib/store/transfer/backup';
import { importExports } from '../../../lib/store/transfer/import';
import { restoreBackup } from '../../../lib/store/transfer/restore';
import { claudeExport } from '../../samples/exports';
import { DEFAULTS, dump, emptyLibrary, passages, storeChat } from './library';

const CHAT = 'claude/me/c1';
const [EARLIER, LATER] = [Date.UTC(2025, 5), Date.UTC(2025, 6)];

/** A turn is named by its text, which ends in its place in the chat. */
async function store(texts, coverage, openedAt, idOf = (text) => `c1-${text.slice(1)}`) {
  const messages = texts.split(' ').map((text) => ({
    id: idOf(text),
    role: text.at(-1) % 2 ? 'assistant' : 'user',
    parts: [{ type: 'text', text }],
  }));
  await storeChat('c1', [], { coverage, messages: linkInOrder(messages) });
  await chats.update(CHAT, { openedAt });
}

/** Each makes a file, and returns what brings it in. */
async function backupOf(texts, coverage = 'complete', openedAt = EARLIER) {
  await store(texts, coverage, openedAt);
  const { file } = await writeBackup({}, () => {});
  await emptyLibrary();
  return () => restoreBackup(file, DEFAULTS, () => {});
}

async function exportOf(texts) {
  const file = new File([JSON.stringify([claudeExport('c1', 'Chat', texts.split(' '))])], 'conversations.json');
  return () => importExports([file], DEFAULTS, () => {});
}

async function transcript() {
  const { messages, coverage } = await loadConversation(CHAT);
  return [messages.map(spokenText).join(' '), coverage];
}

describe.each([
  ['backup', backupOf],
  ['export', exportOf],
])('a whole, older transcript in a %s', (_, fileOf) => {
  test.each([
    ['lies beyond it', 't8 t9', 't0 t1 t2 t3 t8 t9', 'partial'],
    ['continues it', 't2 t3 t4 t5', 't0 t1 t2 t3 t4 t5', 'complete'],
    ['lies within it', 't1 t2', 't0 t1 t2 t3', 'complete'],
    ['has gone another way', 't1 t12 t13', 't0 t1 t12 t13', 'complete'],
    ['has a message between two of its own', 't1 t21 t2', 't0 t1 t21 t2 t3', 'complete'],
  ])('keeps a stored reading that %s, however often it is brought in', async (_, stored, ...expected) => {
    const bringIn = await fileOf('t0 t1 t2 t3');
    await store(stored, 'partial', LATER);
    await bringIn();
    expect(await transcript()).toEqual(expected);
    for (const text of stored.split(' ')) expect(await passages(text)).toContain(text);
    await bringIn();
    expect(await transcript()).toEqual(expected);
  });

  test('keeps the pinned message that is left of an expired transcript', async () => {
    const bringIn = await fileOf('t0 t1');
    await store('t0 t1 t2 t3 t4 t5', 'complete', LATER);
    await preferenceRows.put({ chat: CHAT, pins: ['t4'] });
    await expireTranscripts(DEFAULTS);
    await bringIn();
    expect(await transcript()).toEqual(['t0 t1 t4', 'partial']);
  });
});

test('a later file closes the gap', async () => {
  const [first, second] = [await backupOf('t0 t1'), await backupOf('t0 t1 t2 t3 t4')];
  await store('t4 t5', 'partial', LATER);
  await first();
  await second();
  expect(await transcript()).toEqual(['t0 t1 t2 t3 t4 t5', 'complete']);
});

test.each([
  ['t2 t3 t4', 't0 t1 t2 t3 t4'],
  ['t6 t7', 't0 t1 t2 t3 t6 t7'],
])('a newer, partial backup of %s keeps the earlier messages that are stored', async (saved, expected) => {
  const restore = await backupOf(saved, 'partial', LATER);
  await store('t0 t1 t2 t3', 'partial', EARLIER);
  await restore();
  expect(await transcript()).toEqual([expected, 'partial']);
  const once = await dump();
  await restore();
  expect(await dump()).toEqual(once);
});

test('a newer, whole backup replaces the branch that was edited away', async () => {
  const restore = await backupOf('t0 t1 t12 t13', 'complete', LATER);
  await store('t0 t1 t2 t3', 'complete', EARLIER);
  await restore();
  expect(await transcript()).toEqual(['t0 t1 t12 t13', 'complete']);
});

test('a turn that the page named differently is not doubled', async () => {
  const restore = await backupOf('t0 t1 t2');
  await store('t1 t2 t3', 'partial', LATER, (text) => (text === 't1' ? 'shown-first' : `c1-${text.slice(1)}`));
  await restore();
  expect(await transcript()).toEqual(['t0 t1 t2 t3', 'complete']);
});
