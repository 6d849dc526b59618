/** A chat request in OpenAI's or Ollama's format. Whatever we do not know in it goes out as it came. */
import { at, listAt, numberAt, parseJson, textAt } from '../sites/json';
import { IMAGE_WEIGHT, MESSAGE_WEIGHT, markOf, NO_WORDS, weigh } from './weight';

export interface ChatRequest {
  body: object;
  messages: unknown[];
  /** The places of its turns in `messages`. */
  turns: number[];
  maxReply?: number;
  /** In Ollama's format, the request sets the window. */
  window?: number;
  /** SillyTavern names the server that it will pass the request on to. */
  backend?: string;
}

export function isUser(message: unknown): boolean {
  return at(message, 'role') === 'user';
}

/** These stay wherever they stand. */
export function isInstruction(message: unknown): boolean {
  const role = at(message, 'role');
  return role === 'system' || role === 'developer';
}

function textsOf(message: unknown): string[] {
  const content = at(message, 'content');
  return typeof content === 'string' ? [content] : listAt(content).flatMap((part) => textAt(part, 'text') ?? []);
}

export function readRequest(text: string): ChatRequest | undefined {
  const body = parseJson(text);
  const messages = listAt(body, 'messages');
  if (!messages.length) return undefined;
  const isTurn = (message: unknown): boolean =>
    isUser(message) || (at(message, 'role') === 'assistant' && textsOf(message).some((words) => words.trim()));
  return {
    body: body as object,
    messages,
    turns: messages.flatMap((message, index) => (isTurn(message) ? [index] : [])),
    maxReply:
      numberAt(body, 'max_tokens') ??
      numberAt(body, 'max_completion_tokens') ??
      numberAt(body, 'options', 'num_predict'),
    window: numberAt(body, 'options', 'num_ctx'),
    backend: textAt(body, 'custom_url'),
  };
}

/** Attachments travel as further text parts, so any one part may be the speaker's words. */
export function hasMark(message: unknown, mark: number | undefined): boolean {
  return mark === NO_WORDS || textsOf(message).some((text) => markOf(text) === mark);
}

function weighJson(value: unknown): number {
  return value ? weigh(JSON.stringify(value)) : 0;
}

/** Reasoning is not weighed, since most templates drop it. Where one keeps it, the rate takes it in. */
export function weighMessage(message: unknown): number {
  const media = listAt(message, 'content').filter((part) => at(part, 'type') !== 'text');
  const images = media.length + listAt(message, 'images').length;
  return (
    MESSAGE_WEIGHT + weigh(textsOf(message).join('\n')) + IMAGE_WEIGHT * images + weighJson(at(message, 'tool_calls'))
  );
}

/** What a request holds whatever is cut from it. */
export function overheadOf({ body, messages }: ChatRequest): number {
  return messages
    .filter(isInstruction)
    .reduce<number>((sum, each) => sum + weighMessage(each), weighJson(at(body, 'tools')));
}

/** Joined to a user's message, the text keeps the roles alternating, which some templates demand. */
function openWith(text: string, message: unknown): unknown {
  const content = at(message, 'content') ?? '';
  const joined = Array.isArray(content) ? [{ type: 'text', text: `${text}\n\n` }, ...content] : `${text}\n\n${content}`;
  return text ? { ...(message as object), content: joined } : message;
}

/** The request with `text` in place of the conversation before `messages[start]`. */
export function writeRequest({ body, messages }: ChatRequest, start: number, text: string): string {
  const kept = [...messages.slice(0, start).filter(isInstruction), openWith(text, messages[start])];
  return JSON.stringify({ ...body, messages: kept.concat(messages.slice(start + 1)) });
}
