import './library';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { chats, loadConversation } from '../../../lib/store/chats';
import { notes } from '../../../lib/store/notes';
import { writeBackup } from '../../../lib/store/transfer/backup';
import { importExports } from '../../../lib/store/transfer/import';
import { jsonItems } from '../../../lib/store/transfer/json-items';
import { restoreBackup } from '../../../lib/store/transfer/restore';
import { chatgptExport, claudeExport, zipOf } from '../../samples/exports';
import { mutationsOf } from '../../support/mutations';
import { DEFAULTS, emptyLibrary, passages, storeChat, storeNote, turns } from './library';

const GPT = chatgptExport('g1', 'Bread', ['How long to proof rye?', 'Two hours for rye.']);
const CLAUDE = claudeExport('c1', 'Tides', ['When is high tide?', 'At noon.']);
const fileOf = (content, name = 'conversations.json') =>
  new File([content instanceof Blob || typeof content === 'string' ? content : JSON.stringify(content)], name);
const run = (files, layers = DEFAULTS) => importExports(files, layers, () => {});
const keys = () => chats.toCollection().primaryKeys();

test.each([
  ['one JSON file', async () => [fileOf([GPT, CLAUDE])]],
  ['a chat a file', async () => [fileOf(GPT), fileOf(CLAUDE)]],
  [
    'a byte-order mark and Windows line ends',
    async () => [fileOf(`\uFEFF${JSON.stringify([GPT, CLAUDE], null, 2).replaceAll('\n', '\r\n')}\r\n`)],
  ],
  [
    'a ZIP of split files, media and clutter',
    async () => [
      fileOf(
        await zipOf({
          'export/conversations-000.json': [GPT],
          'export/Conversations-001.JSON': [CLAUDE],
          'export/shared_conversations.json': [{ conversation_id: 'other' }],
          '__MACOSX/export/._conversations-000.json': new Blob(['junk']),
          'export/photo.png': new Blob(['image']),
        }),
        'export.zip',
      ),
    ],
  ],
  [
    'a ZIP in a ZIP',
    async () => [
      fileOf(await zipOf({ 'conversations-000.zip': await zipOf({ 'conversations.json': [GPT, CLAUDE] }) })),
    ],
  ],
])('imports %s', async (_, files) => {
  expect(await run(await files())).toEqual({ added: 2, updated: 0, messages: 4, skipped: {}, faults: [] });
  expect((await chats.toArray()).map(({ title, url }) => [title, url])).toEqual([
    ['Bread', 'https://chatgpt.com/c/g1'],
    ['Tides', 'https://claude.ai/chat/c1'],
  ]);
  expect(await passages('rye')).toHaveLength(2);
});

test('says what was skipped, and why', async () => {
  await run([fileOf([GPT])]);
  const items = [
    GPT,
    CLAUDE,
    { conversation_id: 'g2', title: 'Blank' },
    { ...chatgptExport('g3', 'Secret', ['hush']), is_temporary_chat: true },
    7,
  ];
  const { skipped, added } = await run([fileOf(items)], { stored: { sites: { claude: { keepTranscripts: false } } } });
  expect(added).toBe(0);
  expect(skipped).toEqual({
    current: { count: 1, titles: ['Bread'] },
    unkept: { count: 1, titles: ['Tides'] },
    empty: { count: 1, titles: ['Blank'] },
    temporary: { count: 1, titles: ['Secret'] },
    unknown: { count: 1, titles: [] },
  });
});

test('a block of an unknown type keeps its text, and is reported', async () => {
  const claude = claudeExport('c1', 'Tides', ['Show me.', '', 'And the walrus?', '']);
  const [, first, question, second] = claude.chat_messages;
  first.content = [
    { type: 'chart', id: 'notwords', title: 'Spring tides', data: { rows: [{ content: ['Neap tides'] }] } },
    { type: 'token_budget' },
  ];
  question.content = [{ type: 'dictation', audio: 'AAAA' }];
  second.content = [{ type: 'tool_result', content: [{ type: 'table', body: 'Ebb at six' }] }];
  const gpt = chatgptExport('g1', 'Bread', ['Rye?', '']);
  gpt.mapping['g1-1'].message.content = { content_type: 'recipe', steps: [{ text: 'Knead well' }] };

  expect((await run([fileOf([claude, gpt])])).unknownBlocks).toEqual({
    count: 4,
    kinds: ['chart', 'token_budget', 'dictation', 'recipe'],
  });
  const texts = async (key) =>
    (await loadConversation(key)).messages.map(({ parts }) => parts.flatMap(({ text }) => text ?? []).join());
  expect(await texts('claude/imported/c1')).toEqual([
    'Show me.',
    'Spring tides\nNeap tides',
    'And the walrus?',
    'Ebb at six',
  ]);
  expect(await texts('chatgpt/imported/g1')).toEqual(['Rye?', 'Knead well']);
  expect(await passages('neap')).toHaveLength(1);
});

test('a later export brings a chat up to date, and an earlier one never takes it back', async () => {
  await run([fileOf([CLAUDE])]);
  expect(
    await run([fileOf([claudeExport('c1', 'Tides', ['When is high tide?', 'At noon.', 'And low?'])])]),
  ).toMatchObject({ updated: 1 });
  await run([fileOf([CLAUDE])]);
  expect((await loadConversation('claude/imported/c1')).messages).toHaveLength(3);
});

test('an imported chat and the same chat on its site are one, in any order', async () => {
  await run([fileOf([CLAUDE])]);
  await storeNote('n', 'claude/imported/c1', []);
  const { file } = await writeBackup({}, () => {});
  const chat = await storeChat('c1', ['When is high tide?', 'At noon.', 'And low tide?']);
  const expectOne = async () => {
    expect(await keys()).toEqual([chat]);
    expect(await passages('tide')).toEqual(['And low tide?', 'When is high tide?']);
    expect(await notes.toArray()).toMatchObject([{ chat }]);
  };
  await expectOne();
  await run([fileOf([CLAUDE])]);
  await restoreBackup(file, DEFAULTS, () => {});
  await expectOne();

  const later = await writeBackup({}, () => {});
  await emptyLibrary();
  await run([fileOf([CLAUDE])]);
  await restoreBackup(later.file, DEFAULTS, () => {});
  await expectOne();
});

test('a partial reading on the site keeps the imported history', async () => {
  await run([fileOf([CLAUDE])]);
  const chat = await storeChat('c1', ['At noon.'], { coverage: 'partial' });
  expect(await keys()).toEqual([chat]);
  expect(await passages('tide')).toEqual(['When is high tide?']);
});

test.each(['import', 'restore'])('an older, whole copy by %s keeps the turns that were read since', async (way) => {
  await run([fileOf([CLAUDE])]);
  const { file } = await writeBackup({}, () => {});
  await emptyLibrary();
  const messages = turns(['When is high tide?', 'At noon.', 'And low tide?']).map((message, at) => ({
    ...message,
    id: `c1-${at}`,
  }));
  const chat = await storeChat('c1', [], { coverage: 'partial', messages: messages.slice(1) });
  await (way === 'import' ? run([fileOf([CLAUDE])]) : restoreBackup(file, DEFAULTS, () => {}));
  expect(await loadConversation(chat)).toMatchObject({
    coverage: 'complete',
    messages: messages.map(({ id, parts }) => ({ id, parts })),
  });
});

test.each([
  ['empty', async () => fileOf(''), 'empty'],
  ['a web page', async () => fileOf('<html>'), 'not-json'],
  ['a list of other files', async () => fileOf({ files: ['conversations-000.zip'] }), 'no-chats'],
  ['a backup', async () => fileOf((await writeBackup({}, () => {})).file), 'is-backup'],
  ['another ZIP', async () => fileOf(await zipOf({ 'users.json': [] })), 'no-chats'],
  ['half a ZIP', async () => fileOf((await zipOf({ 'conversations.json': [GPT] })).slice(0, 200)), 'bad-zip'],
  ['a locked ZIP', async () => fileOf(await zipOf({ 'conversations.json': [GPT] }, { password: 'x' })), 'bad-zip'],
  [
    'three ZIPs deep',
    async () => fileOf(await zipOf({ 'conversations.zip': await zipOf({ 'conversations.zip': await zipOf({}) }) })),
    'nested-zip',
  ],
  ['nested without end', async () => fileOf('['.repeat(1e6)), 'too-deep'],
  ['over the limit', async () => Object.defineProperty(fileOf('[]'), 'size', { value: 17 * 2 ** 30 }), 'too-large'],
])('a file that is %s is named, and the others are still imported', async (_, bad, fault) => {
  expect(await run([await bad(), fileOf([CLAUDE])])).toMatchObject({
    added: 1,
    faults: [{ fault }],
  });
});

test('a file that was cut short gives the chats before the cut, and says so', async () => {
  const report = await run([fileOf(JSON.stringify([GPT, CLAUDE]).slice(0, -30))]);
  expect(report).toMatchObject({ added: 1, faults: [{ fault: 'cut-short' }] });
});

test('streaming gives what JSON.parse gives, wherever the chunks break', async () => {
  await fc.assert(
    fc.property(
      fc.array(fc.jsonValue({ stringUnit: fc.constantFrom(...'"\\[]{},é😀\uFEFF\n') })),
      fc.integer({ min: 1, max: 9 }),
      async (list, size) => {
        const json = JSON.stringify(list, null, size % 3);
        const bytes = new TextEncoder().encode(json);
        const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
          bytes.slice(at * size, (at + 1) * size),
        );
        const items = await Array.fromAsync(jsonItems(ReadableStream.from(chunks), () => {}));
        expect(items).toEqual(JSON.parse(json));
      },
    ),
    { seed: 9, numRuns: 300 },
  );
});

test('a mutated export is imported or reported, and the library can still be searched and backed up', async () => {
  await fc.assert(
    fc.property(mutationsOf([GPT, CLAUDE]), async (items) => {
      await emptyLibrary();
      const { added, skipped } = await run([fileOf(items)]);
      expect(Object.values(skipped).reduce((sum, { count }) => sum + count, added)).toBe(2);
      await passages('tide');
      await restoreBackup((await writeBackup({}, () => {})).file, DEFAULTS, () => {});
    }),
    { seed: 9, numRuns: 300 },
  );
});

test('a ZIP with any byte changed is imported whole or reported', async () => {
  const zip = await zipOf({ 'conversations.json': [GPT, CLAUDE] }, { lastModDate: new Date(2025, 2, 1) });
  const bytes = new Uint8Array(await zip.arrayBuffer());
  await fc.assert(
    fc.property(fc.noBias(fc.nat(bytes.length - 1)), fc.integer({ min: 1, max: 255 }), async (at, flipped) => {
      await emptyLibrary();
      const { added, faults } = await run([fileOf(new Blob([bytes.with(at, bytes[at] ^ flipped)]))]);
      const stored = await passages('rye');
      if (!faults.length) expect([added, stored]).toEqual([2, ['How long to proof rye?', 'Two hours for rye.']]);
    }),
    { seed: 9, numRuns: 300 },
  );
});

test('a chat past the limit is refused as soon as the limit is reached', async () => {
  const filler = new Uint8Array(2 ** 24).fill('x'.charCodeAt(0));
  function* endless() {
    yield new TextEncoder().encode('[{"title":"');
    while (true) yield filler;
  }
  await expect(jsonItems(ReadableStream.from(endless()), () => {}).next()).rejects.toThrow('limit of 256 MB');
});
