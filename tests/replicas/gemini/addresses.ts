import type { Addresses } from '../kit/types';

export const accountPrefix = (account?: number) => (account ? `/u/${account}` : '');

/** What a temporary chat's address looks like is not known, so here it shows nothing: neither the mode nor an id. */
export const addresses: Addresses = {
  route({ pathname }) {
    const [, account, project, chatId] = /^(?:\/u\/(\d+))?(?:\/app|\/gem\/([^/]+))?(?:\/([0-9a-f]{12,}))?/.exec(
      pathname,
    );
    return { account: Number(account) || undefined, project, chatId };
  },
  address: ({ account, project, chatId, temporary }) =>
    `${accountPrefix(account)}${project ? `/gem/${project}` : '/app'}${chatId && !temporary ? `/${chatId}` : ''}`,
};
