/** A new chat goes by its tab's visit until the site gives it a real id. */
import { type Conversation, isVisible } from '../conversation/model';
import { adoptPreferences, type ChatHandle } from '../store/preferences';
import type { TabView } from './protocol';

const JUST_BEGUN_MS = 3_600_000;

export function standInId({ visit }: TabView): string {
  return `visit-${visit}`;
}

/** Leaving a new chat for an old one in the sidebar looks the same in the address as sending the first message. */
function wasJustBegun({ messages }: Conversation): boolean {
  const asked = messages.filter((message) => message.role === 'user' && isVisible(message));
  return asked.length === 1 && (asked[0]?.time ?? Date.now()) > Date.now() - JUST_BEGUN_MS;
}

export async function adoptStandIn(
  standInKey: string,
  chat: ChatHandle,
  view: TabView,
  conversation: Conversation | undefined,
): Promise<void> {
  if (view.beganNew && conversation && (view.fromStart || wasJustBegun(conversation))) {
    await adoptPreferences(standInKey, chat);
  }
}
