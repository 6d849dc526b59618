import type { Addresses } from '../kit/types';

export const addresses: Addresses = {
  route: ({ pathname, searchParams }) => ({
    chatId: /^\/c\/([^/]+)/.exec(pathname)?.[1] ?? searchParams.get('chat') ?? undefined,
    project: /^\/project\/([^/]+)/.exec(pathname)?.[1],
  }),
  address({ chatId, project, temporary }) {
    if (project) return `/project/${project}${chatId ? `?chat=${chatId}` : ''}`;
    // A private chat stays at the root.
    return chatId && !temporary ? `/c/${chatId}` : '/';
  },
};
