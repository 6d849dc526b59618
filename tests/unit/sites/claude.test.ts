import { expect, test } from 'vitest';
import { parseConversation } from '../../../lib/sites/claude/parse';
import { call, claude, claudeChat } from './samples';
import { partsOf, said } from './support';

const parse = (messages, more = {}) => parseConversation(claudeChat(messages, more));
const question = claude('q', 'human', 'Q');

test('a legacy compaction carries its summary', () => {
  const chat = parse([
    question,
    claude('a', 'assistant', 'A', { compaction_summary: [{ type: 'text', text: 'so far' }] }),
  ]);
  expect(chat.messages[1].compaction).toEqual({ text: 'so far' });
});

test('an empty reply is a compaction under a reply, and a failure under a question', () => {
  const chat = parse([
    question,
    claude('failed', 'assistant', []),
    claude('r', 'human', 'R'),
    claude('a', 'assistant', 'A'),
    claude('cut', 'assistant', []),
  ]);
  expect(chat.messages.map(({ compaction }) => compaction)).toEqual([undefined, undefined, undefined, undefined, {}]);
  expect(said(chat)).toEqual(['Q', 'R', 'A']);
});

test.each([
  ['artifacts', { id: 'a', title: 'a.py', content: 'x = 1' }, 'artifacts', { id: 'a', old_str: '1', new_str: '$&2' }],
  ['create_file', { path: 'a.py', file_text: 'x = 1' }, 'str_replace', { path: 'a.py', old_str: '1', new_str: '$&2' }],
  ['Write', { file_path: 'a.py', content: 'x = 1' }, 'Edit', { file_path: 'a.py', old_string: '1', new_string: '$&2' }],
])('a document made with %s counts once and takes its edits', (maker, made, editor, edit) => {
  const chat = parse([
    claude('1', 'assistant', [call(maker, made)]),
    question,
    claude('2', 'assistant', [call(editor, edit)]),
  ]);
  expect(chat.messages[0].parts).toMatchObject([{ type: 'code', name: 'a.py', text: 'x = 1' }]);
  expect(chat.messages[2].parts).toMatchObject([
    { type: 'tool' },
    { type: 'code', name: 'a.py', text: 'x = $&2', counted: false },
  ]);
});

test('an edit that failed, or that belongs to another branch, is not applied', () => {
  const edit = (from, to) => call('Edit', { file_path: 'f', old_string: from, new_string: to }, from);
  const chat = parse([
    claude('1', 'assistant', [call('Write', { file_path: 'f', content: 'a b c' })]),
    question,
    claude('other', 'assistant', [edit('a', 'A')]),
    claude(
      '2',
      'assistant',
      [edit('b', 'B'), { type: 'tool_result', tool_use_id: 'b', is_error: true }, edit('c', 'C')],
      { parent_message_uuid: 'q' },
    ),
  ]);
  expect(partsOf(chat, 'code').at(-1).text).toBe('a b C');
});

test('documents and long text that came after the sandbox are outside the context', () => {
  const files = {
    attachments: [{ extracted_content: 'short' }, { extracted_content: 'x'.repeat(150_000) }],
    files: [{ file_uuid: 'p', file_kind: 'document', document_asset: { page_count: 2 } }],
    files_v2: [{ file_uuid: 'p', file_kind: 'document', document_asset: { page_count: 2 } }],
  };
  const messages = [
    claude('1', 'human', 'Q', files),
    claude('2', 'assistant', [call('prepare_session', {})]),
    claude('3', 'human', 'R', files),
  ];
  const read = partsOf(parse(messages, { workspace_upgraded: true }), 'file');
  expect(read.map(({ counted }) => counted !== false)).toEqual([true, true, true, true, false, false]);
  expect(read[2].tokens).toBe(4500);
});

test('search results are withheld, injected text is context, and new blocks are flagged', () => {
  const result = { type: 'tool_result', name: 'web_search', content: [{ type: 'knowledge', title: 'Tea' }] };
  const chat = parse([
    claude('1', 'human', [{ type: 'injected_prompt_block', prompt: 'Today' }]),
    claude('2', 'assistant', [result, { type: 'hologram' }]),
  ]);
  expect(chat.messages.flatMap(({ parts }) => parts)).toMatchObject([
    { type: 'context' },
    { withheld: true },
    { kind: 'hologram' },
  ]);
});

test('an export without parents is read in order, and its text once', () => {
  const chat_messages = [{ uuid: '1', sender: 'human', text: 'Q' }, claude('2', 'assistant', 'A', { text: 'A' })];
  expect(said(parseConversation({ chat_messages }))).toEqual(['Q', 'A']);
});

test('a very long chat, newest first, overflows no stack', () => {
  const chat = claudeChat(
    Array.from({ length: 30_000 }, (_, index) => claude(`m${index}`, 'human', 'Q', { index: undefined })),
  );
  chat.chat_messages.reverse();
  expect(parseConversation(chat).messages).toHaveLength(30_000);
});
