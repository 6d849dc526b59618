import { HistoryError, type HistoryPage, type SiteBackground, type SiteContext } from '../background-contract';
import { at, ensure, listAt, parseJson, textAt } from '../json';
import { cursorGuard } from '../paging';
import { locate } from './address';
import { lacksCanvas } from './canvas';
import { limits } from './limits';
import { continuesAnother, parseConversation, parseFacts, parseMessages } from './parse';

const TURNS = 20;
/** Requests are rationed, but a large page of a tool-heavy chat times out. So only plain chats get large pages. */
const PLAIN_TURNS = 50;
const PLAIN_RECORDS_A_TURN = 4;

async function* history(chatId: string, { get }: SiteContext): AsyncGenerator<HistoryPage> {
  const read = async (path: string): Promise<unknown> => {
    const body = parseJson(await get({ path: `/backend-api/${path}` }));
    ensure((textAt(body, 'conversation_id') ?? chatId) === chatId);
    return body;
  };
  const options = (turns: number): string => `num_turns=${turns}&include_has_versions=true`;
  const chat = await read(`conversations/${chatId}?${options(TURNS)}`).catch((error: unknown) => {
    if (error instanceof HistoryError && error.status === 404) return read(`conversation/${chatId}`);
    throw error;
  });
  if (at(chat, 'mapping')) return yield parseConversation(chat);

  const unseen = cursorGuard();
  let records: unknown[] = [];
  for (let page = chat, turns = TURNS; ; ) {
    const older = listAt(page, 'messages');
    ensure(older.length);
    records = [...older, ...records];
    const more = at(page, 'page_info', 'has_previous_page') === true;
    if (!more || !lacksCanvas(records)) {
      const messages = parseMessages(records);
      ensure(messages.length);
      yield { ...parseFacts(chat, messages), messages, reachesStart: !more && !continuesAnother(chat) };
      records = [];
    }
    if (!more) return;
    turns = older.length <= turns * PLAIN_RECORDS_A_TURN ? PLAIN_TURNS : TURNS;
    const before = encodeURIComponent(unseen(textAt(page, 'page_info', 'start_cursor')));
    const readOlder = (): Promise<unknown> =>
      read(`conversations/${chatId}/messages?before=${before}&${options(turns)}`);
    page = await readOlder().catch((error: unknown) => {
      // A chat can be plain at its end and tool-heavy further up.
      if (turns === TURNS || !(error instanceof HistoryError) || (error.status ?? 0) < 500) throw error;
      turns = TURNS;
      return readOlder();
    });
  }
}

export default {
  history,
  historyTellsTemporary: true,
  movesChats: true,
  limits,
  freshUrl(url, facts) {
    const place = locate(url);
    const project = facts.project === undefined ? place?.project : facts.project;
    // The address holds the readable slug too.
    const segment = project === place?.project ? url.pathname.split('/')[2] : project;
    const home = project ? `/g/${segment}${project.startsWith('g-p-') ? '/project' : ''}` : '/';
    return url.origin + home + (facts.temporary || place?.temporary ? '?temporary-chat=true' : '');
  },
} satisfies SiteBackground;
