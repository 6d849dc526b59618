import { estimateTokens } from '../../meter/tokens';
import type { SiteBackground } from '../background-contract';
import { guessedLimits, UNMEASURED_PROMPT } from '../guess';
import { at, jsonPost, parseJson, textAt } from '../json';
import { parseOutline, parseResponses } from './parse';

const BATCH = 50;

export default {
  async *history(chatId, { url, place, get, lookup }) {
    const home = `/rest/app-chat/conversations/${chatId}`;
    const outline = parseJson(await get({ path: `${home}/response-node?includeThreads=true` }));
    const { branch, reachesStart } = parseOutline(outline, url.searchParams.get('rid'));
    const about = parseJson(await lookup({ path: `/rest/app-chat/conversations_v2/${chatId}?includeWorkspaces=true` }));
    const title = textAt(at(about, 'conversation') ?? about, 'title');
    for (let end = branch.length; end > 0; end -= BATCH) {
      const nodes = branch.slice(Math.max(0, end - BATCH), end);
      const body = await get(jsonPost(`${home}/load-responses`, { responseIds: nodes.map(({ id }) => id) }));
      const messages = parseResponses(parseJson(body), nodes);
      const model = messages.findLast((message) => message.model)?.model;
      yield { title, model, project: place.project, messages, reachesStart: reachesStart && end <= BATCH };
    }
  },
  async limits({ project }, lookup) {
    const workspace = parseJson(project && (await lookup({ path: `/rest/workspaces/${encodeURIComponent(project)}` })));
    const instructions = estimateTokens(textAt(workspace, 'customPersonality') ?? '', 'other');
    return guessedLimits(128_000, { whenFull: 'forgets', hiddenPrompt: UNMEASURED_PROMPT + instructions });
  },
  freshUrl: ({ origin, pathname }) => origin + (pathname.startsWith('/project/') ? pathname : '/'),
} satisfies SiteBackground;
