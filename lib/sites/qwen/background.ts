import type { SiteBackground } from '../background-contract';
import { guessedLimits } from '../guess';
import { listAt, numberAt, parseJson, textAt } from '../json';
import { branchPages } from '../paging';
import { parsePage } from './parse';

const MILLION = { asOf: '2026-11', models: ['qwen3.6-plus', 'qwen3.7-plus', 'qwen3.8-max'] };

export default {
  history: (chatId, { get }) =>
    branchPages(async (cursor) => {
      const older = cursor ? `&cursor=${encodeURIComponent(cursor)}` : '';
      return parsePage(parseJson(await get({ path: `/api/v2/chats/${chatId}?direction=up&limit=100${older}` })));
    }),
  async limits({ model, modelLabel }, lookup) {
    const name = (modelLabel ?? model ?? '').toLowerCase();
    const entry = listAt(parseJson(await lookup({ path: '/api/models' })), 'data').find((each) =>
      [textAt(each, 'id'), textAt(each, 'name')].some((known) => known?.toLowerCase() === name),
    );
    const stated = numberAt(entry, 'info', 'meta', 'max_context_length');
    const limits = guessedLimits(131_072, { family: 'qwen', composerLimit: 131_072 });
    if (stated) return { ...limits, window: stated, source: 'site' };
    return MILLION.models.includes(name)
      ? { ...limits, window: 1_000_000, source: 'table', asOf: MILLION.asOf }
      : limits;
  },
  freshUrl: ({ origin }) => `${origin}/`,
} satisfies SiteBackground;
