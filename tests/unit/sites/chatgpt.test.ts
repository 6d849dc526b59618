import { expect, test } from 'vitest';
import { isVisible } from '../../../lib/conversation/model';
import chatgpt from '../../../lib/sites/chatgpt/background';
import { parseConversation } from '../../../lib/sites/chatgpt/parse';
import { gpt, gptPage, gptTree } from './samples';
import { CHAT, partsOf, readAll, said, serve } from './support';

const parse = (...messages) => parseConversation(gptTree(messages));
const canvas = (id, tool, input) =>
  gpt(id, 'assistant', JSON.stringify(input), { recipient: `canmore.${tool}_textdoc` });
const create = canvas('c', 'create', { name: 'app', type: 'code/python', content: 'f(1)\nf(2)' });
const update = (id, pattern, replacement) => canvas(id, 'update', { updates: [{ pattern, replacement }] });

test('falls back to the whole tree on 404, and reads its selected branch', async () => {
  const tree = gptTree(
    [gpt('q', 'user', 'Q'), gpt('a', 'assistant', 'kept'), gpt('b', 'assistant', 'newer', { parent: 'q' })],
    { current_node: 'a' },
  );
  const context = serve([404, tree]);
  expect(said(await readAll(chatgpt, context))).toEqual(['Q', 'kept']);
  expect(context.requests.map(({ path }) => path)).toEqual([
    `/backend-api/conversations/${CHAT}?num_turns=20&include_has_versions=true`,
    `/backend-api/conversation/${CHAT}`,
  ]);
});

test('a tree with a hole, or one that continues another chat, does not reach the start', () => {
  expect(parse(gpt('a', 'assistant', 'A', { parent: 'gone' })).reachesStart).toBe(false);
  const continued = gptTree([gpt('q', 'user', 'Q')], {
    context_truncation_continuation: { source_conversation_id: 'x' },
  });
  expect(parseConversation(continued).reachesStart).toBe(false);
});

test('an export without a leaf gives the newest branch', () => {
  const messages = [
    gpt('q', 'user', 'Q'),
    gpt('a', 'assistant', 'new', { create_time: 9 }),
    gpt('b', 'assistant', 'old', { parent: 'q', create_time: 5 }),
  ];
  expect(said(parseConversation(gptTree(messages, { current_node: null })))).toEqual(['Q', 'new']);
});

test('a generated picture is a message where it is the whole reply', () => {
  const picture = (id, more) =>
    gpt(id, 'tool', { content_type: 'multimodal_text', parts: [{ content_type: 'image_asset_pointer' }] }, more);
  const { messages } = parse(
    gpt('q1', 'user', 'Draw a heron.'),
    picture('first of two'),
    picture('alone'),
    gpt('empty', 'assistant', ''),
    gpt('q2', 'user', 'Now an egret.'),
    picture('with words'),
    gpt('words', 'assistant', 'Here it is.'),
    gpt('q3', 'user', 'What is in this file?'),
    picture('for the model', { metadata: { is_visually_hidden_from_conversation: true } }),
  );
  expect(messages.filter(isVisible).map(({ id }) => id)).toEqual(['q1', 'alone', 'q2', 'words', 'q3']);
});

test('voice and attachment-only turns are visible, and an image in both lists counts once', () => {
  const image = { content_type: 'image_asset_pointer', width: 640, height: 480 };
  const chat = parse(
    gpt('1', 'user', {
      content_type: 'multimodal_text',
      parts: [{ content_type: 'audio_transcription', text: 'spoken' }, { content_type: 'audio_asset_pointer' }],
    }),
    gpt(
      '2',
      'user',
      { content_type: 'multimodal_text', parts: [image] },
      { metadata: { attachments: [{ mime_type: 'image/png' }, { name: 'a.zip' }] } },
    ),
  );
  expect(said(chat)).toEqual(['spoken', '']);
  expect(chat.messages[1].parts).toEqual([
    { type: 'file', name: 'a.zip' },
    { type: 'image', width: 640, height: 480 },
  ]);
});

test('a new content type is flagged, and its text kept', () => {
  expect(parse(gpt('1', 'assistant', { content_type: 'hologram', text: 'known' })).messages[0].parts).toEqual([
    { type: 'text', text: 'known' },
    { type: 'unknown', kind: 'hologram' },
  ]);
});

test('instructions, memory, reasoning and tools are counted but not shown', () => {
  const chat = parse(
    gpt('1', 'user', { content_type: 'user_editable_context', user_instructions: 'Be brief' }),
    gpt('2', 'assistant', { content_type: 'model_editable_context', model_set_context: 'Likes tea' }),
    gpt('3', 'assistant', { content_type: 'thoughts', thoughts: [{ content: 'hm' }] }),
    gpt('4', 'assistant', 'search("tea")', { recipient: 'web.run' }),
    gpt('5', 'assistant', 'Tea.'),
  );
  expect(said(chat)).toEqual(['Tea.']);
  expect(chat.messages.map(({ parts }) => parts[0].type)).toEqual(['context', 'context', 'thinking', 'tool', 'text']);
  expect(partsOf(chat, 'tool')[0].withheld).toBe(true);
});

test('a file that a tool read counts only as what the tool returned', () => {
  const chat = parse(
    gpt('1', 'user', 'Read it', { metadata: { attachments: [{ name: 'a.md', file_token_size: 900 }] } }),
    gpt('2', { role: 'tool', name: 'file_search' }, 'its text'),
  );
  expect(partsOf(chat, 'file')).toEqual([{ type: 'file', name: 'a.md', tokens: 900, counted: false }]);
});

test('citations go and entities keep their names, except in code and in what the user typed', () => {
  const text =
    'See \ue200entity\ue202["city","Paris"]\ue201\ue200cite\ue202turn0\ue201 and <Entity value="Rome"/><Cite id="1"/>【3†source】: `<Cite/>`';
  expect(said(parse(gpt('1', 'user', '<row>'), gpt('2', 'assistant', text)))).toEqual([
    '<row>',
    'See Paris and Rome: `<Cite/>`',
  ]);
});

test.each(['<WritingBlock id="7">draft</WritingBlock>', ':::writing{id="7"}\ndraft\n:::'])(
  '%j becomes code, as the user edited it',
  (block) => {
    const chat = parse(
      gpt('1', 'assistant', `Here:\n${block}`, { metadata: { writing_blocks: { 7: { content: 'edited' } } } }),
    );
    expect(chat.messages[0].parts).toMatchObject([{ text: 'Here:\n' }, { type: 'code', text: 'edited' }]);
  },
);

test('canvas edits are applied, and only the edit itself counts', () => {
  const chat = parse(
    create,
    update('u', 'f\\(2\\)', 'g($&)'),
    update('v', '.*', 'all new'),
    update('w', '(a+)+$', 'x'),
  );
  expect(partsOf(chat, 'code').map(({ name, text, counted }) => [name, text, counted])).toEqual([
    ['app', 'f(1)\nf(2)', undefined],
    ['app', 'f(1)\ng($&)', false],
    ['app', 'all new', false],
  ]);
  expect(partsOf(chat, 'tool')).toHaveLength(3);
});

test('an edit finds its canvas on an older page', async () => {
  const chat = await readAll(chatgpt, serve([gptPage([update('u', 'f\\(1\\)', 'h()')], 'older'), gptPage([create])]));
  expect(partsOf(chat, 'code').at(-1).text).toBe('h()\nf(2)');
});

test('a large page that times out is asked for again in the usual size', async () => {
  const context = serve([gptPage([gpt('a', 'assistant', 'A')], 'older'), 500, gptPage([gpt('q', 'user', 'Q')])]);
  expect(said(await readAll(chatgpt, context))).toEqual(['Q', 'A']);
  expect(context.requests.map(({ path }) => /num_turns=(\d+)/.exec(path)[1])).toEqual(['20', '50', '20']);
});
