import type { Addresses } from '../kit/types';

/** A project's id is `g-p-` and 32 hex digits; a custom GPT's is `g-` and a short code. Addresses add a slug to both. */
export const addresses: Addresses = {
  route: ({ pathname, searchParams }) => ({
    chatId: /\/c\/([^/]+)$/.exec(pathname)?.[1],
    project: /^\/g\/(g-p-[0-9a-f]{32}|g-\w+)/.exec(pathname)?.[1],
    temporary: searchParams.get('temporary-chat') === 'true' || undefined,
  }),
  address({ chatId, project, temporary }) {
    const home = project ? `/g/${project}-field-notes` : '';
    const path = chatId ? `${home}/c/${chatId}` : project?.startsWith('g-p-') ? `${home}/project` : home || '/';
    return temporary ? `${path}?temporary-chat=true` : path;
  },
};
