import { callersChat } from '../chat/open-chat';
import type { TabView } from '../chat/protocol';
import type { Tab } from '../chat/tab';
import { t } from '../i18n';
import type { Caller } from '../messaging/service';
import { parseNote } from '../note/parse-note';
import { siteAt } from '../sites/registry';
import { notes } from '../store/notes';
import { methodNotice } from '../summarizers/chat/hint';
import { markContinued } from './continued';
import { type Delivery, deliveries, deliveryFor } from './delivery';
import { linkToSource } from './link';
import { type Marker, markerOf, openOriginal, requireOriginal, undoHandoff } from './origin';

/** What a fresh chat's page is told. */
export interface Parcel extends Pick<Delivery, 'draft' | 'expected'> {
  text: string;
  method?: string;
  marker: Marker;
  /** It went into the composer before the page was last loaded. */
  inserted: boolean;
}

/** The note that was meant for the caller's tab and has not been sent yet. */
async function unsentFor({ tab, url }: Caller): Promise<{ delivery: Delivery; tab: Tab } | undefined> {
  if (tab?.id === undefined) return undefined;
  const delivery = await deliveryFor(tab.id);
  const isOurs = delivery && delivery.state !== 'sent' && delivery.site === (await siteAt(url)).id;
  return isOurs ? { delivery, tab: { ...tab, id: tab.id } } : undefined;
}

/** The part of a composer's text that is a note, with whatever the user has changed in it. */
function noteWithin(text: string): string | undefined {
  const start = text.search(/^.{0,60}Respool\s§+\d/m);
  const after = start < 0 ? undefined : parseNote(text.slice(start))?.draft;
  return after === undefined ? undefined : text.slice(start, after ? text.lastIndexOf(after) : undefined).trimEnd();
}

/** The handoff service's methods for the fresh chat. */
export const arrivalMethods = {
  /** The note that waits for this tab. It stays until it is sent, so a sign-in or a reload loses nothing. */
  async claim(_: undefined, caller: Caller): Promise<Parcel | undefined> {
    const found = await unsentFor(caller);
    if (!found) return undefined;
    const { note, draft, expected, state } = found.delivery;
    const { text, files, messageCount: messages, tokensBefore, tokens: tokensAfter } = note;
    const summary = parseNote(text)?.summary ?? text;
    const marker = { messages, summary, tokensBefore, tokensAfter, files, linked: true };
    return { text, draft, expected, marker, method: await methodNotice(note.method), inserted: state === 'inserted' };
  },

  report(inserted: boolean, caller: Caller): Promise<void> {
    // The user may be sending the note at this very moment.
    return navigator.locks.request(`link:${caller.tab?.id}`, async () => {
      const found = await unsentFor(caller);
      if (!found) return;
      const { delivery, tab } = found;
      await deliveries.set(tab.id, { ...delivery, state: inserted ? 'inserted' : 'failed' });
      if (inserted) await markContinued(delivery, tab.id);
    });
  },

  /**
   * Our other notes in this text, unedited. A site that saves a new chat's draft restores one tab's note in the next
   * tab, where it would be sent along with that tab's own.
   */
  async strays(composer: string, caller: Caller): Promise<string[]> {
    const own = (await unsentFor(caller))?.delivery.note.text;
    if (own === undefined) return [];
    const isStray = (text: string): boolean => !own.includes(text) && composer.includes(text);
    const pending = (await deliveries.values()).map(({ note }) => note);
    const stored = await notes.filter(({ text }) => isStray(text)).toArray();
    return [...new Set([...pending, ...stored].map(({ text }) => text).filter(isStray))];
  },

  /** What Undo has to take out of this text. It throws if the note is all that is left of the original. */
  async planUndo(composer: string, caller: Caller): Promise<string | undefined> {
    const found = await unsentFor(caller);
    if (!found) throw new Error(t('The note has been sent already.'));
    await requireOriginal(found.delivery.from);
    return noteWithin(composer);
  },

  async undo(_: undefined, caller: Caller): Promise<void> {
    const found = await unsentFor(caller);
    if (found) await undoHandoff(found.delivery, found.tab);
  },

  async marker(view: TabView, caller: Caller): Promise<Marker | undefined> {
    const chat = await callersChat(view, caller);
    await linkToSource(chat);
    return markerOf(chat);
  },

  openOriginal: async (view: TabView, caller: Caller) => openOriginal(await callersChat(view, caller)),
};
