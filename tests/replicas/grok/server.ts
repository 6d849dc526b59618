import { iso, stored } from '../common/server';
import { hasCookie, type Replica } from '../kit/replica';
import { addresses } from './addresses';

const CALL = /^\/rest\/app-chat\/conversations(?:_v2)?\/([^/]+)(?:\/(response-node|load-responses))?$/;
const ROOT = '00000000-aaaa-4aaa-8aaa-000000000000';

export default {
  ...addresses,
  name: 'Grok',
  hosts: ['grok.com'],
  defaults: { layout: 'current', model: 'fast' },
  models: { fast: 'Fast', expert: 'Expert' },
  cookies: () => ['sso=replica; HttpOnly'],
  isHistory: ({ pathname }) => Boolean(CALL.exec(pathname)?.[2]),
  async answer(request, { chats }) {
    const [, chatId, call] = CALL.exec(new URL(request.url).pathname) ?? [];
    const chat = hasCookie(request, 'sso') && chats.get(chatId);
    if (!chat) return undefined;
    if (!call) return Response.json({ conversation: { title: chat.title } });
    const node = ({ id, role, parent }) => ({
      responseId: id,
      sender: role === 'user' ? 'human' : 'ASSISTANT',
      parentResponseId: parent ?? ROOT,
    });
    if (call === 'response-node') return Response.json({ responseNodes: stored(chat).map(node) });
    const { responseIds } = await request.json();
    const responses = stored(chat)
      .filter(({ id }) => responseIds.includes(id))
      .map((message) => ({
        ...node(message),
        message: message.content,
        createTime: iso(message.time),
        model: chat.model,
        partial: false,
      }));
    return Response.json({ responses });
  },
} satisfies Replica;
