import { plainAddresses } from '../common/addresses';
import { hasBearer, stored, TOKEN } from '../common/server';
import { COMMON_FAULTS, type Replica } from '../kit/replica';

export default {
  ...plainAddresses('/', '/chat/'),
  name: 'Kimi',
  hosts: ['www.kimi.com', 'www.kimi.ai'],
  defaults: { layout: 'current', model: 'k2.5' },
  models: { 'k2.5': 'K2.5' },
  inlineScript: () => `localStorage.access_token = '${TOKEN}'`,
  isHistory: ({ pathname }) => pathname === '/apiv2/kimi.gateway.chat.v1.ChatService/ListMessages',
  async answer(request, { chats }) {
    if (!this.isHistory(new URL(request.url))) return undefined;
    if (!hasBearer(request)) return COMMON_FAULTS.expired();
    const { chatId, pageSize, pageToken = '0' } = await request.json();
    const chat = chats.get(chatId);
    if (!chat) return undefined;
    const children = chat.children();
    // Empty fields are left out, and the root has no speaker.
    const all = stored(chat).map(({ id, parent, role, content, thinking }) => ({
      id,
      parentId: parent ?? 'root',
      childrenMessageIds: children.get(id)?.map((child) => child.id),
      role,
      blocks: [...(thinking ? [{ think: { content: thinking } }] : []), { text: { content } }],
    }));
    const newestFirst = [...all.reverse(), { id: 'root', parentId: chatId }];
    const end = Number(pageToken) + pageSize;
    return Response.json({
      messages: newestFirst.slice(Number(pageToken), end),
      nextPageToken: end < newestFirst.length ? String(end) : undefined,
    });
  },
} satisfies Replica;
