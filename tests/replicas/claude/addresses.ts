import type { Addresses } from '../kit/types';

export const ORGANIZATION = '7d1f0c52-3b9e-4a41-9d55-0c6e2f8a1b34';

export const addresses: Addresses = {
  route: ({ pathname, searchParams }) => ({
    chatId: /^\/chat\/([^/]+)/.exec(pathname)?.[1],
    project: /^\/project\/([^/]+)/.exec(pathname)?.[1],
    temporary: searchParams.has('incognito') || undefined,
  }),
  address({ chatId, project, temporary }) {
    const path = chatId ? `/chat/${chatId}` : project ? `/project/${project}` : '/new';
    return temporary ? `${path}?incognito` : path;
  },
};
