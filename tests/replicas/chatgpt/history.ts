import { type Chat, relatedId, type StoredMessage } from '../kit/chat';
import { exchanges } from '../kit/exchanges';

const ROOT = 'client-created-root';

/** The nodes that one visible message spans. The visible one has the message's own id. */
function nodes(message: StoredMessage, model: string) {
  const { id, role, content, thinking, streaming, tools = [], files = [], images = [] } = message;
  let extras = 0;
  const node = (author, content, rest = {}) => ({
    id: relatedId(id, extras++),
    author: { name: null, metadata: {}, ...author },
    create_time: message.time / 1000,
    content,
    status: 'finished_successfully',
    end_turn: null,
    weight: 1,
    metadata: {},
    recipient: 'all',
    channel: null,
    ...rest,
  });
  const text = (part: string) => ({ content_type: 'text', parts: [part] });

  if (role === 'user') {
    const pointers = images.map(({ name, width, height }) => ({
      content_type: 'image_asset_pointer',
      asset_pointer: `sediment://file-${name}`,
      width,
      height,
      size_bytes: 20_480,
    }));
    const attachments = [
      ...images.map((image) => ({ id: `file-${image.name}`, ...image, mime_type: 'image/png', size: 20_480 })),
      ...files.map(({ name, text }) => ({
        id: `file-${name}`,
        name,
        mime_type: text ? 'text/plain' : 'application/octet-stream',
        size: text ? Buffer.byteLength(text) : 48_213,
      })),
    ];
    const body = images.length ? { content_type: 'multimodal_text', parts: [...pointers, content] } : text(content);
    const own = node({ role }, body, { id, metadata: attachments.length ? { attachments } : {} });
    message.native?.(own);
    const quote = ({ name, text }) =>
      node(
        { role: 'tool', name: 'myfiles_browser' },
        { content_type: 'tether_quote', url: `file-${name}`, domain: name, title: name, text },
        { metadata: { is_visually_hidden_from_conversation: true } },
      );
    return [own, ...files.filter((file) => file.text).map(quote)];
  }

  const own = node({ role }, text(content), {
    id,
    status: streaming ? 'in_progress' : 'finished_successfully',
    end_turn: !streaming,
    channel: 'final',
    metadata: { model_slug: model, content_references: [], model_dil_v2: { fallbackMarkdown: content } },
  });
  message.native?.(own);
  return [
    ...(thinking
      ? [
          node({ role }, { content_type: 'thoughts', thoughts: [{ summary: 'Thinking', content: thinking }] }),
          node({ role }, { content_type: 'reasoning_recap', content: 'Thought for 4s' }),
        ]
      : []),
    ...tools.flatMap(({ name, input, output }) => [
      node({ role }, { content_type: 'code', language: 'unknown', text: input }, { recipient: name }),
      node({ role: 'tool', name }, { content_type: 'execution_output', text: output }),
    ]),
    own,
  ];
}

function lastNode(chat: Chat, id: string | null): string {
  return id ? nodes(chat.messages.get(id), chat.model).at(-1).id : ROOT;
}

function heading(chat: Chat) {
  const { project = null, temporary = false } = chat.route;
  return {
    conversation_id: chat.id,
    title: chat.title,
    create_time: chat.messages.values().next().value?.time / 1000,
    update_time: [...chat.messages.values()].at(-1)?.time / 1000,
    current_node: lastNode(chat, chat.leaf),
    default_model_slug: chat.model,
    gizmo_id: project,
    gizmo_type: project && (project.startsWith('g-p-') ? 'snorlax' : 'gpt'),
    is_temporary_chat: temporary,
    is_do_not_remember: false,
    context_truncation_continuation: null,
  };
}

export function wholeTree(chat: Chat) {
  const mapping = { [ROOT]: { id: ROOT, message: null, parent: null, children: [] } };
  for (const stored of chat.messages.values()) {
    let parent = lastNode(chat, stored.parent);
    for (const message of nodes(stored, chat.model)) {
      mapping[message.id] = { id: message.id, message, parent, children: [] };
      mapping[parent].children.push(message.id);
      parent = message.id;
    }
  }
  return { ...heading(chat), mapping };
}

/** The newest turns of the selected branch, or those before a cursor. Only the newest page describes the chat. */
export function pageOf(chat: Chat, count: number, before: string | null) {
  const turns = exchanges(chat.branch());
  const end = before ? turns.findIndex(([first]) => first.id === before) : turns.length;
  if (end < 0) return undefined;
  const start = Math.max(0, end - count);
  const messages = turns.slice(start, end).flatMap((turn) => turn.flatMap((message) => nodes(message, chat.model)));
  return {
    ...(before ? {} : heading(chat)),
    messages,
    page_info: {
      start_cursor: messages[0]?.id ?? null,
      end_cursor: messages.at(-1)?.id ?? null,
      has_previous_page: start > 0,
      has_next_page: end < turns.length,
    },
  };
}
