/** Small responses in each site's format. */
import { CHAT } from './support';

export function gpt(id, role, content, more = {}) {
  const body = typeof content === 'string' ? { content_type: 'text', parts: [content] } : content;
  return { id, author: typeof role === 'string' ? { role } : role, content: body, recipient: 'all', ...more };
}

export function gptTree(messages, more = {}) {
  const nodes = messages.map((message, index) => [
    message.id,
    { parent: message.parent ?? messages[index - 1]?.id ?? 'root', message },
  ]);
  return {
    conversation_id: CHAT,
    current_node: messages.at(-1).id,
    mapping: { root: { message: null }, ...Object.fromEntries(nodes) },
    ...more,
  };
}

export function gptPage(messages, cursor = undefined) {
  return { conversation_id: CHAT, messages, page_info: { has_previous_page: Boolean(cursor), start_cursor: cursor } };
}

export function claude(uuid, sender, content, more = {}) {
  return {
    uuid,
    sender,
    text: '',
    content: typeof content === 'string' ? [{ type: 'text', text: content }] : content,
    ...more,
  };
}

export function claudeChat(messages, more = {}) {
  const chat_messages = messages.map((message, index) => ({
    index,
    parent_message_uuid: messages[index - 1]?.uuid ?? 'nil',
    ...message,
  }));
  return {
    uuid: CHAT,
    model: 'claude-opus-5-5',
    current_leaf_message_uuid: messages.at(-1).uuid,
    chat_messages,
    ...more,
  };
}

export function call(name, input, id = name) {
  return { type: 'tool_use', id, name, input };
}

export function slots(filled) {
  return Object.assign([], filled);
}

export function geminiTurn(id, question, answer, { chat = CHAT, files = null, drafts = [], state = 2 } = {}) {
  const chosen = slots({ 0: `rc_${id}`, 1: [answer], 8: [state], 37: [['pondering']] });
  const reply = slots({ 0: [...drafts, chosen], 3: `rc_${id}`, 12: [answer], 21: '3.1 Pro' });
  return [[`c_${chat}`, `r_${id}`], null, [[question, null, null, null, files], 1], reply, [1_790_000_000, 0]];
}

export function geminiBody(payload) {
  return `)]}'\n\n99\n${JSON.stringify([['wrb.fr', 'hNvQHb', JSON.stringify(payload)]])}\n25\n[["e",4,null,null,140]]\n`;
}

function deepseek(message_id, parent_id, role, content, accumulated_token_usage) {
  const fragments =
    role === 'USER'
      ? [{ type: 'REQUEST', content }]
      : [
          { type: 'THINK', content: 'hm' },
          { type: 'RESPONSE', content },
        ];
  return { message_id, parent_id, role, fragments, accumulated_token_usage };
}

function qwen(parentId, role, content) {
  const content_list = [
    { phase: 'thinking_summary', extra: { summary_thought: { content: ['hm'] } } },
    { phase: 'answer', content },
  ];
  return { parentId, role, content, ...(role === 'assistant' && { content_list }) };
}

function kimi(id, parentId, role, content, childrenMessageIds = []) {
  return { id, parentId, role, childrenMessageIds, blocks: [{ text: { content } }] };
}

function mistral(items, nextCursor) {
  return [{ result: { data: { json: { items, nextCursor } } } }];
}

const perplexityBlocks = ['ask_text', 'ask_text_0_markdown'].map((intended_usage) => ({
  intended_usage,
  markdown_block: { answer: 'A1' },
}));
const perplexitySteps = JSON.stringify([{ step_type: 'FINAL', content: { answer: JSON.stringify({ answer: 'A2' }) } }]);
const firstEntry = {
  uuid: 'e1',
  query_str: 'Q1',
  blocks: [...perplexityBlocks, { web_result_block: { web_results: [{}] } }],
};

/** For each site, the responses that give Q1, A1, Q2, A2, with another branch, a second page or a repeat where it has those. */
export const EXCHANGES = {
  chatgpt: [
    gptPage(
      [gpt('3', 'user', 'Q2', { metadata: { attachments: [{ name: 'a.pdf' }] } }), gpt('4', 'assistant', 'A2')],
      'older',
    ),
    gptPage([gpt('1', 'user', 'Q1'), gpt('2', 'assistant', 'A1')]),
  ],
  claude: [
    claudeChat(
      [
        claude('1', 'human', 'Q1', { files: [{ file_kind: 'image' }], attachments: [{ extracted_content: 'text' }] }),
        claude('2', 'assistant', [call('Write', { file_path: 'a', content: 'x' }), { type: 'text', text: 'A1' }]),
        claude('3', 'human', 'Q2'),
        claude('4', 'assistant', [call('Edit', { file_path: 'a', old_string: 'x' }), { type: 'text', text: 'A2' }]),
        claude('5', 'assistant', 'newer, but not selected', { parent_message_uuid: '3' }),
      ],
      { current_leaf_message_uuid: '4' },
    ),
  ],
  gemini: [
    [[geminiTurn('b', 'Q2', 'A2')], 'tC1'],
    [[geminiTurn('a', 'Q1', 'A1')], null],
  ],
  deepseek: [
    {
      code: 0,
      data: {
        biz_code: 0,
        biz_data: {
          chat_session: { id: CHAT, current_message_id: 4 },
          chat_messages: [
            deepseek(1, null, 'USER', 'Q1', 38),
            deepseek(2, 1, 'ASSISTANT', 'A1', 40),
            { message_id: 3, parent_id: 2, role: 'USER', content: 'Q2', accumulated_token_usage: 7 },
            deepseek(4, 3, 'ASSISTANT', 'A2', 0),
            deepseek(5, 3, 'ASSISTANT', 'not selected', 900),
          ],
        },
      },
    },
  ],
  grok: [
    {
      responseNodes: [
        ['1', 'root', 'human'],
        ['2', '1', 'ASSISTANT'],
        ['3', '2', 'HUMAN'],
        ['x', '3', 'assistant'],
        ['4', '3', 'assistant'],
      ].map(([responseId, parentResponseId, sender]) => ({ responseId, parentResponseId, sender })),
    },
    {
      responses: Object.entries({
        1: 'Q1',
        2: 'A1<grok:render id="1"><argument>3</argument></grok:render>',
        3: 'Q2',
        4: 'A2',
        x: 'other',
      }).map(([responseId, message]) => ({ responseId, message })),
    },
  ],
  perplexity: [
    { entries: [firstEntry], has_next_page: true, next_cursor: 'next' },
    { entries: [firstEntry, { uuid: 'e2', query_str: 'Q2', text: perplexitySteps }], has_next_page: false },
  ],
  mistral: [
    mistral(
      [
        {
          id: '4',
          role: 'assistant',
          turn: 1,
          contentChunks: [
            { type: 'text', text: 'A' },
            { type: 'text', text: '2' },
          ],
        },
        { id: '3', role: 'user', turn: 1, content: 'Q2' },
      ],
      7,
    ),
    mistral(
      [
        { id: '2', role: 'assistant', turn: 0, content: 'A1', nextVersion: null },
        { id: '2', role: 'assistant', turn: 0, content: 'old', nextVersion: 1 },
        { id: '1', role: 'user', turn: 0, content: 'Q1' },
      ],
      null,
    ),
  ],
  qwen: [
    {
      success: true,
      data: {
        chat: {
          history: {
            currentId: 'd',
            messages: {
              c: qwen('b', 'user', 'Q2'),
              d: qwen('c', 'assistant', 'A2'),
              e: qwen('c', 'assistant', 'other'),
            },
            pagination: { has_more_older: true, oldest_id: 'c' },
          },
        },
      },
    },
    {
      success: true,
      data: { history: { currentId: 'd', messages: { a: qwen(null, 'user', 'Q1'), b: qwen('a', 'assistant', 'A1') } } },
    },
  ],
  kimi: [
    {
      messages: [
        kimi('3', '2', 'user', 'Q2', ['x', '4']),
        kimi('4', '3', 'assistant', 'A2<REF>1</REF>'),
        kimi('x', '3', 'assistant', 'other'),
      ],
      nextPageToken: 'next',
    },
    { messages: [kimi('2', '1', 'assistant', 'A1'), kimi('1', 'r', 'user', 'Q1'), { id: 'r', parentId: CHAT }] },
  ],
  copilot: [
    {
      store: {
        rawConversationResponse: {
          messages: [
            ['user', 'Q1'],
            ['system', 'rules'],
            ['bot', 'searching', 'Internal'],
            ['bot', 'A1'],
            ['user', 'Q2'],
            ['bot', 'A2'],
          ].map(([author, text, messageType]) => ({ messageId: text, author, text, messageType })),
        },
      },
    },
  ],
};

/** Gemini wraps its payload. */
export function onTheWire(site, bodies) {
  return site === 'gemini' ? bodies.map(geminiBody) : bodies;
}
