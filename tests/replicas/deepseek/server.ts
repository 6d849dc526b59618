import { plainAddresses } from '../common/addresses';
import { hasBearer, stored, storedBranch, TOKEN } from '../common/server';
import type { Chat } from '../kit/chat';
import type { Replica } from '../kit/replica';

const envelope = (biz_data, biz_code = 0) =>
  Response.json({ code: 0, msg: '', data: { biz_code, biz_msg: '', biz_data } });

/** Stands in for the server's count: any figure will do that no estimate would arrive at. */
export const usageOf = (messages: number) => 36 + messages * 1000;

function history(chat: Chat) {
  const messages = stored(chat);
  const numbers = new Map(messages.map(({ id }, index) => [id, index + 1]));
  return {
    chat_session: {
      id: chat.id,
      title: chat.title,
      current_message_id: numbers.get(storedBranch(chat).at(-1)?.id),
      model_type: 'default',
    },
    cache_control: 'REPLACE',
    chat_messages: messages.map(({ id, parent, role, content, thinking, time }) => ({
      message_id: numbers.get(id),
      parent_id: numbers.get(parent) ?? null,
      role: role.toUpperCase(),
      model: '',
      status: 'FINISHED',
      // An answer can be stamped before its prompt.
      inserted_at: time / 1000 - (role === 'user' ? 0 : 45),
      accumulated_token_usage: usageOf(chat.branch(id).length),
      fragments: [
        ...(thinking ? [{ type: 'THINK', content: thinking }] : []),
        { type: role === 'user' ? 'REQUEST' : 'RESPONSE', content },
      ],
    })),
  };
}

export default {
  ...plainAddresses('/', '/a/chat/s/'),
  name: 'DeepSeek',
  hosts: ['chat.deepseek.com'],
  defaults: { layout: 'current', model: 'default', composerLimit: 2_621_440 },
  models: {},
  inlineScript: () => `localStorage.userToken = '{"value":"${TOKEN}","__version":"0"}'`,
  isHistory: ({ pathname }) => pathname === '/api/v0/chat/history_messages',
  answer(request, { chats }) {
    const url = new URL(request.url);
    if (!this.isHistory(url)) return undefined;
    if (!hasBearer(request)) return Response.json({ code: 40003, msg: 'INVALID_TOKEN', data: null });
    const chat = chats.get(url.searchParams.get('chat_session_id'));
    if (!chat) return envelope(null, 1);
    const cached = url.searchParams.has('cache_version') && { cache_control: 'MERGE', chat_messages: [] };
    return envelope({ ...history(chat), ...cached });
  },
} satisfies Replica;
