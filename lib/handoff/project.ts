/** A chat can be moved to another project, and nothing in its page need show that. */
import type { OpenChat } from '../chat/open-chat';

/** A handoff does not wait longer than this for the site. */
const PATIENCE_MS = 2000;

/** The address is the newer of the two, where it names one. */
export function knownProject({ view, conversation }: OpenChat): string | undefined {
  return view.place.project ?? conversation?.project;
}

/** Asks for the newest page of the history, where a site can move chats. Null for a chat that has left its project. */
export async function currentProject(chat: OpenChat): Promise<string | null | undefined> {
  const { site, context, temporary, view } = chat;
  const { chatId, provisional } = view.place;
  if (!site.module.movesChats || !chatId || provisional || temporary) return knownProject(chat);
  const newest = await Promise.race([
    site.module
      .history?.(chatId, context)
      .next()
      .catch(() => undefined),
    new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
  if (!newest || newest.done) return knownProject(chat);
  // A history that has never named one may only have lost the field.
  return newest.value.project ?? (chat.conversation?.project ? null : knownProject(chat));
}
