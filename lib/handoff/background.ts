import { chatRead } from '../chat/chat-service';
import { handoffService, tabHandoffService } from './handoff-service';
import { linkToSource } from './link';
import { prepareNote } from './prepared';
import { reviewService } from './review/service';

export const handoffServices = [handoffService, tabHandoffService, reviewService];

export function watchHandoffs(): void {
  chatRead.on(async (read) => {
    await linkToSource(read.chat);
    await prepareNote(read);
  });
}
