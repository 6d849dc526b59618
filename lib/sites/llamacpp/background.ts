import type { SiteBackground, SiteContext } from '../background-contract';
import { listAt, numberAt, parseJson } from '../json';
import { ownServerLimits } from '../own-server';
import { parseChat } from './parse';
import { STORED_CHAT } from './stored-chat';

/** The server's own default. */
const USUAL_WINDOW = 4096;

/** It is the size of one slot. A router answers for the model that is named, and must not load it for our sake. */
async function windowOf(ask: SiteContext['lookup'], model: string | undefined): Promise<number | undefined> {
  const named = model ? `&model=${encodeURIComponent(model)}` : '';
  const props = parseJson(await ask({ path: `/props?autoload=false${named}` }));
  const stated = numberAt(props, 'default_generation_settings', 'n_ctx');
  if (stated) return stated;
  const models = listAt(parseJson(await ask({ path: '/v1/models' })), 'data');
  return models.length === 1 ? numberAt(models[0], 'meta', 'n_ctx') : undefined;
}

export default {
  async *history(chatId, { get }) {
    const chat = parseChat(parseJson(await get({ path: STORED_CHAT + chatId })));
    // Asked afresh each time, since a restart of the server can change it.
    const window = await windowOf((request) => get(request).catch(() => undefined), chat.model);
    yield { ...chat, extra: window ? { window } : undefined };
  },
  async limits({ extra, model }, lookup) {
    const stated = numberAt(extra, 'window') ?? (await windowOf(lookup, model));
    return ownServerLimits(stated, USUAL_WINDOW, { whenFull: 'stops', resendsThinking: true });
  },
  freshUrl: ({ origin, pathname }) => `${origin}${pathname}#/`,
} satisfies SiteBackground;
