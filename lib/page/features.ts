import type { ChatPage } from './chat-page';
import type { Host } from './meter/host';
import { offerRecall } from './recall/watch';
import { markSentNotes, offerPins, receiveNotes } from './receive';

/** What starts in every chat page. Each only listens, and loads its page module when it is needed. */
export const FEATURES: ((page: ChatPage, host: Host) => void)[] = [receiveNotes, markSentNotes, offerPins, offerRecall];
