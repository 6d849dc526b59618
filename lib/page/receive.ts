import type { handoffService } from '../handoff/handoff-service';
import { connect, persistently } from '../messaging/client';
import type { ChatPage } from './chat-page';
import type { Host } from './meter/host';
import { loadModule } from './modules';

type ArrivalModule = typeof import('../../entrypoints/page-modules/arrival');

export const handoffClient = connect<typeof handoffService>('handoff');

/** A new chat asks whether a note is waiting for its tab. */
export function receiveNotes(page: ChatPage, host: Host): void {
  let receiving = false;
  page.onVisit.on(async () => {
    if (receiving || !page.visit || page.visit.place.chatId !== undefined) return;
    receiving = true;
    try {
      const parcel = await persistently(() => handoffClient.claim()).catch(() => undefined);
      if (parcel) await (await loadModule<ArrivalModule>('arrival')).unpack(page, host, parcel);
    } finally {
      receiving = false;
    }
  }, page.signal);
}
