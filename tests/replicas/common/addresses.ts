import type { Addresses } from '../kit/types';

/** For a site whose addresses hold a chat's id and nothing else. */
export function plainAddresses(newChat: string, chatPrefix: string): Addresses {
  return {
    route: ({ pathname }) => ({
      chatId: pathname.startsWith(chatPrefix) && pathname !== newChat ? pathname.slice(chatPrefix.length) : undefined,
    }),
    address: ({ chatId }) => (chatId ? chatPrefix + chatId : newChat),
  };
}
