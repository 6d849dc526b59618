import { plainAddresses } from '../common/addresses';
import { stored, storedBranch, TOKEN } from '../common/server';
import type { Replica } from '../kit/replica';

const CHAT = '/api/v2/chats/';
const WINDOWS = { 'qwen3.7-plus': 1_000_000, 'qwen3-coder': 262_144 };

function native({ id, parent, role, content, thinking, time }) {
  const phases = [
    ...(thinking
      ? [{ phase: 'thinking_summary', content: '', extra: { summary_thought: { content: [thinking] } } }]
      : []),
    { phase: 'answer', content },
  ];
  return {
    id,
    parentId: parent,
    role,
    timestamp: time / 1000,
    ...(role === 'user' ? { content } : { content: '', content_list: phases }),
  };
}

export default {
  ...plainAddresses('/', '/c/'),
  name: 'Qwen',
  hosts: ['chat.qwen.ai'],
  defaults: { layout: 'current', model: 'qwen3-coder', composerLimit: 131_072 },
  models: { 'qwen3.7-plus': 'Qwen3.7-Plus', 'qwen3-coder': 'Qwen3-Coder' },
  inlineScript: () => `localStorage.token = '${TOKEN}'`,
  isHistory: ({ pathname }) => pathname.startsWith(CHAT),
  answer(request, { chats }) {
    const url = new URL(request.url);
    if (url.pathname === '/api/models') {
      return Response.json({
        data: Object.entries(WINDOWS).map(([id, max_context_length]) => ({
          id,
          info: { meta: { max_context_length } },
        })),
      });
    }
    if (!this.isHistory(url)) return undefined;
    const chat = request.headers.get('source') === 'web' && chats.get(url.pathname.slice(CHAT.length));
    if (!chat) return Response.json({ success: false, data: {} });
    const all = stored(chat);
    const cursor = url.searchParams.get('cursor');
    const end = cursor ? all.findIndex(({ id }) => id === cursor) : all.length;
    // The limit counts exchanges.
    const start = Math.max(0, end - 2 * Number(url.searchParams.get('limit') ?? 10));
    const history = {
      messages: Object.fromEntries(all.slice(start, end).map((message) => [message.id, native(message)])),
      currentId: storedBranch(chat).at(-1)?.id,
      pagination: { has_more_older: start > 0, oldest_id: all[start]?.id },
    };
    return Response.json({ success: true, data: { title: chat.title, chat: { history } } });
  },
} satisfies Replica;
