/**
 * How the page's own world, where `fetch` is wrapped, asks the content script about a request. The content script
 * cancels the event to say that it will answer. Its answer is a string, since Firefox lets no object cross that way.
 */

export const ASK_EVENT = 'respool:request';

export interface Question {
  /** The type of the event that answers. Its detail is the body to send, or empty for no change. */
  answerOn: string;
  body: string;
  /** The server has refused `sent` with this answer. */
  refused?: { sent: string; answer: string };
}

/** OpenAI's format, Ollama's, and SillyTavern's way to either. */
export function isChatAddress(address: string): boolean {
  return /\/(chat\/completions|api\/chat|chat-completions\/generate)\/?(\?|$)/.test(address);
}
