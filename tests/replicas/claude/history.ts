import { type Chat, relatedId, type StoredMessage } from '../kit/chat';

const ROOT = '00000000-0000-4000-8000-000000000000';

function blocks({ id, content, thinking, tools = [], images = [] }: StoredMessage) {
  return [
    ...images.map((_, index) => ({ type: 'image', file_uuid: relatedId(id, index) })),
    ...(thinking ? [{ type: 'thinking', thinking, summaries: [], thinking_hidden: false }] : []),
    ...tools.flatMap(({ name, input, output }, index) => {
      const callId = `toolu_${relatedId(id, index)}`;
      return [
        { type: 'tool_use', id: callId, name, input: { command: input } },
        { type: 'tool_result', tool_use_id: callId, name, content: [{ type: 'text', text: output }], is_error: false },
      ];
    }),
    ...(content ? [{ type: 'text', text: content, citations: [] }] : []),
  ];
}

function native(message: StoredMessage, parent: string) {
  const { id, role, time, files = [], images = [] } = message;
  return {
    uuid: id,
    text: '',
    content: blocks(message),
    sender: role === 'user' ? 'human' : 'assistant',
    created_at: new Date(time).toISOString(),
    updated_at: new Date(time).toISOString(),
    truncated: false,
    stop_reason: role === 'user' ? undefined : 'end_turn',
    attachments: files
      .filter((file) => file.text !== undefined)
      .map(({ name, text }, index) => ({
        id: relatedId(id, 100 + index),
        file_name: name,
        file_size: Buffer.byteLength(text),
        file_type: 'txt',
        extracted_content: text,
      })),
    files: [
      ...images.map(({ name, width, height }, index) => ({
        file_kind: 'image',
        file_uuid: relatedId(id, index),
        file_name: name,
        preview_asset: { file_variant: 'preview', image_width: width, image_height: height },
      })),
      ...files
        .filter((file) => file.text === undefined)
        .map(({ name }, index) => ({
          file_kind: 'blob',
          file_uuid: relatedId(id, 200 + index),
          file_name: name,
          size_bytes: 48_213,
        })),
    ],
    sync_sources: [],
    parent_message_uuid: parent,
  };
}

/** Every branch in one flat list. A reply is stored only once it has ended. */
export function conversation(chat: Chat, merged: boolean) {
  // The merged app marks a compaction with an empty message, which then stands between a message and its children.
  const tail = (id: string | null) => (merged && chat.messages.get(id)?.compaction ? relatedId(id, 999) : (id ?? ROOT));
  const messages = [...chat.messages.values()].flatMap((message) => {
    if (message.streaming) return [];
    const own = native(message, tail(message.parent));
    message.native?.(own);
    if (!message.compaction) return [own];
    if (!merged) return [{ ...own, compaction_summary: [{ type: 'text', text: message.compaction }] }];
    const marker = { id: tail(message.id), role: 'assistant', content: '', time: message.time } as StoredMessage;
    return [own, native(marker, message.id)];
  });
  const leaf = chat.messages.get(chat.leaf);
  return {
    uuid: chat.id,
    name: chat.title,
    summary: '',
    model: chat.model,
    created_at: messages[0]?.created_at,
    updated_at: messages.at(-1)?.updated_at,
    settings: { enabled_web_search: true, enabled_monkeys_in_a_barrel: true, chat_memory_mode: 'disabled' },
    is_temporary: chat.route.temporary ?? false,
    project_uuid: chat.route.project,
    workspace_upgraded: merged ? false : undefined,
    platform: 'CLAUDE_AI',
    current_leaf_message_uuid: tail(leaf?.streaming ? leaf.parent : chat.leaf),
    chat_messages: messages.map((message, index) => ({ ...message, index })),
  };
}
