/** The composer has room for one hint. Features offer theirs here, and the first that is not dismissed is shown. */
import { updatePreferences } from '../store/preferences';
import type { OpenChat } from './open-chat';
import type { Hint } from './protocol';

export interface HintSource {
  /** Its hints' ids are this name, or this name, a colon and anything. */
  name: string;
  find(chat: OpenChat): Hint | undefined | Promise<Hint | undefined>;
  /** The user pressed one of the hint's actions. */
  act?(chat: OpenChat, value: string): Promise<void>;
  /** Stands in for remembering the dismissal in this chat. */
  dismiss?(chat: OpenChat): Promise<void>;
}

export async function findHint(sources: HintSource[], chat: OpenChat): Promise<Hint | undefined> {
  for (const source of sources) {
    const hint = await source.find(chat);
    if (hint && !chat.preferences.dismissed?.includes(hint.id)) return hint;
  }
  return undefined;
}

/** Without a value, the hint was closed. */
export async function answerHint(sources: HintSource[], chat: OpenChat, id: string, value?: string): Promise<void> {
  const source = sources.find(({ name }) => name === id.split(':')[0]);
  if (value !== undefined) await source?.act?.(chat, value);
  else if (source?.dismiss) await source.dismiss(chat);
  else await updatePreferences(chat, ({ dismissed = [] }) => ({ dismissed: [...dismissed, id] }));
}
