import type { SiteBackground } from '../background-contract';
import { guessedLimits } from '../guess';
import { at, ensure, listAt, parseJson, textAt } from '../json';
import { allPages } from '../paging';
import { parseEntries } from './parse';

const OPTIONS = 'with_schematized_response=true&version=2.18&source=default&limit=100&offset=0&from_first=true';

export default {
  async *history(chatId, { get }) {
    const entries = await allPages(async (cursor) => {
      const more = cursor ? `&cursor=${encodeURIComponent(cursor)}` : '';
      const page = parseJson(await get({ path: `/rest/thread/${chatId}?${OPTIONS}${more}` }));
      const next = textAt(page, 'next_cursor');
      ensure(listAt(page, 'entries').length && (next || !at(page, 'has_next_page')));
      return [listAt(page, 'entries'), at(page, 'has_next_page') ? next : undefined];
    });
    yield parseEntries(entries);
  },
  // 32K is the least that the site has ever promised.
  limits: async () => guessedLimits(32_000, { whenFull: 'forgets', composerLimit: 20_000 }),
  freshUrl: ({ origin, pathname }) => origin + (pathname.startsWith('/projects/') ? pathname : '/'),
} satisfies SiteBackground;
