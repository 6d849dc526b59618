import { plainAddresses } from '../common/addresses';
import { iso, storedBranch } from '../common/server';
import { COMMON_FAULTS, type Replica } from '../kit/replica';

const addresses = plainAddresses('/chat', '/chat/conversation/');

/** A chat's address serves both its page and its store. The layout `page-only` has no store, which is unconfirmed on this host. */
export default {
  ...addresses,
  name: 'Copilot',
  hosts: ['copilot.com'],
  defaults: { layout: 'current', model: 'default', trustedTypes: true, composerLimit: 10_240 },
  models: {},
  isHistory: () => false,
  answer(request, { chats, options }) {
    const chat = chats.get(addresses.route(new URL(request.url)).chatId);
    if (!chat || request.headers.get('accept') !== 'application/json') return undefined;
    if (options.layout === 'page-only') return COMMON_FAULTS['not-found']();
    const messages = storedBranch(chat).flatMap(({ id, role, content, thinking, time }) => [
      ...(thinking ? [{ messageId: `${id}-internal`, author: 'bot', messageType: 'Internal', text: thinking }] : []),
      { messageId: id, author: role === 'user' ? 'user' : 'bot', text: content, createdAt: iso(time) },
    ]);
    return Response.json({ store: { rawConversationResponse: { messages } } });
  },
} satisfies Replica;
