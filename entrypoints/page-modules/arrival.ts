import type { Parcel } from '../../lib/handoff/arrival';
import type { ChatPage } from '../../lib/page/chat-page';
import type { Host } from '../../lib/page/meter/host';
import { markUnsentNote } from '../../lib/page/note-markers';
import { unpackNote } from '../../lib/page/unpack';

export { markSentNote } from '../../lib/page/note-markers';

export async function receive(page: ChatPage, host: Host, parcel: Parcel): Promise<void> {
  if (parcel.inserted || (await unpackNote(page, parcel))) markUnsentNote(page, host, parcel);
}
