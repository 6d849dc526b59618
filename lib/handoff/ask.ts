/** "Ask this chat": the chat's own model writes the summary, as an ordinary reply. */
import { isVisible, type Message, spokenText } from '../conversation/model';
import { withoutEscapes } from '../note/escapes';
import { withoutAskRequest } from '../note/prompts';
import type { ModelSummary } from '../note/request';
import { cleanSummary, rejection } from '../summarizers/accept';

export interface Unasked {
  messages: Message[];
  /** The newest answer that is a whole summary. */
  answer?: ModelSummary;
}

function isQuestion(message: Message): boolean {
  return message.role === 'user' && isVisible(message);
}

/** Some sites store a message with its punctuation escaped. */
function besideRequest(question: Message): string | undefined {
  const text = spokenText(question);
  const unescaped = withoutAskRequest(withoutEscapes(text));
  // Where the request was not escaped, the backslashes are the user's own.
  return unescaped && (withoutAskRequest(text) ?? unescaped);
}

function summaryIn(reply: Message[]): string | undefined {
  const said = reply.filter(isVisible);
  const text = cleanSummary(said.map(spokenText).join('\n\n'));
  return said.some(({ unfinished }) => unfinished) || rejection({ finish: 'done', text }) ? undefined : text;
}

/** The chat without our requests and their answers. What the user wrote beside a request stays. */
export function withoutAsking(messages: readonly Message[]): Unasked {
  const result: Unasked = { messages: [] };
  for (let index = 0; index < messages.length; index++) {
    const message = messages[index] as Message;
    const beside = isQuestion(message) ? besideRequest(message) : undefined;
    if (beside === undefined) {
      result.messages.push(message);
      continue;
    }
    const start = index + 1;
    while (index + 1 < messages.length && !isQuestion(messages[index + 1] as Message)) index++;
    const text = summaryIn(messages.slice(start, index + 1));
    if (text && result.messages.length) result.answer = { text, covers: result.messages.length };
    const others = message.parts.filter((part) => part.type !== 'text' && part.type !== 'context');
    if (beside || others.length)
      result.messages.push({ ...message, parts: [{ type: 'text', text: beside }, ...others] });
  }
  return result;
}

/** The request with which the chat ends, once it has been answered, and whether the answer is a summary. */
export function closingRequest(messages: readonly Message[]): { id: string; summarized: boolean } | undefined {
  const start = messages.findLastIndex(isQuestion);
  const [request, reply] = [messages[start], messages.slice(start + 1)];
  if (!request || !reply.some(isVisible) || besideRequest(request) === undefined) return undefined;
  return { id: request.id, summarized: summaryIn(reply) !== undefined };
}
