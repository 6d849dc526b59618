import type { Parcel } from '../../lib/handoff/handoff-service';
import type { ChatPage } from '../../lib/page/chat-page';
import type { Host } from '../../lib/page/meter/host';
import { unpackNote } from '../../lib/page/unpack';

export async function unpack(page: ChatPage, _host: Host, parcel: Parcel): Promise<void> {
  await unpackNote(page, parcel);
}
