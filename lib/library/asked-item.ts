import { t } from '../i18n';
import { BULKY_ID, bulkyItems } from '../note/exact/bulky';
import { chats, messageRows } from '../store/chats';
import { notes } from '../store/notes';
import { chatsIn } from '../store/search/search';
import { parseLineQuery } from './find-lines';
import type { Source } from './quote';

export interface AskedItem {
  source: Source;
  name: string;
  text: string;
  /** The rest of the line, for the viewer. */
  query: string;
}

/** A model seldom puts slashes around its pattern. */
function asViewerQuery(query: string, text: string): string {
  const parsed = parseLineQuery(query);
  const isPattern =
    parsed.type === 'text' &&
    /[\\|*+?[^$]/.test(parsed.text) &&
    !text.toLowerCase().includes(parsed.text.toLowerCase());
  return isPattern ? `/${parsed.text}/` : query;
}

async function findInChain(chat: string, id: string, query: string): Promise<AskedItem | undefined> {
  for (const key of (await chatsIn({ within: 'chain', chat })) ?? []) {
    const [row, stored] = await Promise.all([chats.get(key), messageRows.where({ chat: key }).toArray()]);
    const item = bulkyItems(stored.map(({ message }) => message)).find((each) => each.id === id);
    if (!row || !item) continue;
    const source = { title: row.title, site: row.site, time: row.openedAt };
    return { source, name: item.name || t('pasted text'), text: item.text, query: asViewerQuery(query, item.text) };
  }
  return undefined;
}

/** The whole of the paste, log or file whose id the request starts with. */
export async function askedItem(chat: string, ask: string): Promise<AskedItem | undefined> {
  const [, typed = '', query = ''] = /^\W*(\w+)\S*\s*(.*)$/.exec(ask) ?? [];
  const id = typed.toLowerCase();
  if (!BULKY_ID.test(id)) return undefined;
  const inChain = await findInChain(chat, id, query);
  // A note that was pasted by hand links no chats.
  const note = inChain ? undefined : await notes.filter(({ text }) => text.includes(id)).first();
  return note ? findInChain(note.chat, id, query) : inChain;
}
