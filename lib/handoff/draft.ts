import { pageIn } from '../chat/tab';
import { withoutAskRequest } from '../note/prompts';

/** What the user has typed and not sent. A request for a summary means nothing in a fresh chat, and stays behind. */
export async function unsentDraft(tabId: number): Promise<string> {
  const draft = await pageIn(tabId).draft();
  return withoutAskRequest(draft) ?? draft;
}
