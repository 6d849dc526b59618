import { plainAddresses } from '../common/addresses';
import { iso, stored } from '../common/server';
import type { Chat } from '../kit/chat';
import { hasCookie, type Replica } from '../kit/replica';

const PAGE = 100;

function items(chat: Chat) {
  const children = chat.children();
  return stored(chat).map((message) => {
    const { id, role, content, parent, time } = message;
    const versions = children.get(parent);
    const version = versions.indexOf(message);
    return {
      id,
      role,
      content,
      contentChunks: role === 'user' ? null : [{ type: 'text', text: content }],
      turn: Math.floor((chat.branch(id).length - 1) / 2),
      version,
      nextVersion: version + 1 < versions.length ? version + 1 : null,
      parentId: parent,
      model: null,
      createdAt: iso(time),
    };
  });
}

export default {
  ...plainAddresses('/chat', '/chat/'),
  name: 'Mistral',
  hosts: ['chat.mistral.ai'],
  defaults: { layout: 'current', model: 'default' },
  models: {},
  cookies: () => ['session=replica; HttpOnly'],
  isHistory: ({ pathname }) => pathname === '/api/trpc/message.all',
  answer(request, { chats }) {
    const url = new URL(request.url);
    if (!url.pathname.startsWith('/api/trpc/')) return undefined;
    const { chatId, id, cursor = 0 } = JSON.parse(url.searchParams.get('input'))[0].json;
    const chat = hasCookie(request, 'session') && chats.get(chatId ?? id);
    if (!chat)
      return Response.json([{ error: { json: { message: 'No chat', data: { code: 'NOT_FOUND', httpStatus: 404 } } } }]);
    const all = items(chat).reverse();
    const json = this.isHistory(url)
      ? { items: all.slice(cursor, cursor + PAGE), nextCursor: cursor + PAGE < all.length ? cursor + PAGE : null }
      : { userTitle: null, generatedTitle: chat.title, projectId: null };
    return Response.json([{ result: { data: { json } } }]);
  },
} satisfies Replica;
