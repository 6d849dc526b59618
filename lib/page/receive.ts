/** The part of a handoff that every chat page loads: it only notices when the rest is needed. */
import type { handoffService } from '../handoff/handoff-service';
import { connect, persistently } from '../messaging/client';
import { defineService, type Service, serve } from '../messaging/service';
import type { ChatPage } from './chat-page';
import type { Host } from './meter/host';
import { loadModule } from './modules';
import { visibleMatch } from './search';
import type { Visit } from './visit';

type ArrivalModule = typeof import('../../entrypoints/page-modules/arrival');
type PinModule = typeof import('../../entrypoints/page-modules/pin');

export const handoffClient = connect<typeof handoffService>('handoff');

/** A note's first line, however the page has drawn it. */
export const SIGNATURE = /Respool\s§+\d/;

export type ArrivalService = Service<'arrival', { claim(): Promise<void> }>;

/** A new chat asks whether a note is waiting for its tab. */
export function receiveNotes(page: ChatPage, host: Host): void {
  let receiving = false;
  const claim = async (): Promise<void> => {
    if (receiving || !page.visit || page.visit.place.chatId !== undefined) return;
    receiving = true;
    try {
      const parcel = await persistently(() => handoffClient.claim()).catch(() => undefined);
      if (parcel) await (await loadModule<ArrivalModule>('arrival')).receive(page, host, parcel);
    } finally {
      receiving = false;
    }
  };
  page.onVisit.on(claim, page.signal);
  serve([defineService('arrival', 'extension', { claim })], page.signal);
}

/** The first question on show, if it holds a note's first line. */
export function shownNote({ layout }: ChatPage): HTMLElement | undefined {
  const question = layout && visibleMatch(layout.user);
  return question && SIGNATURE.test(question.textContent) ? question : undefined;
}

export function markSentNotes(page: ChatPage, host: Host): void {
  let marked: Visit | undefined;
  page.onLook.on(async () => {
    const { visit } = page;
    if (visit === marked || !shownNote(page)) return;
    marked = visit;
    const { markSentNote } = await loadModule<ArrivalModule>('arrival');
    if (visit === page.visit) markSentNote(page, host);
  }, page.signal);
}

export function offerPins(page: ChatPage, host: Host): void {
  const selected = async (): Promise<void> => {
    if (!page.visit || document.activeElement === page.editor() || getSelection()?.type !== 'Range') return;
    document.removeEventListener('selectionchange', selected);
    (await loadModule<PinModule>('pin')).followSelection(page, host);
  };
  document.addEventListener('selectionchange', selected, { signal: page.signal });
}
