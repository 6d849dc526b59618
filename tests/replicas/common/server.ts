import type { Chat } from '../kit/chat';

export const TOKEN = 'replica-token';

export const hasBearer = (request: Request) => request.headers.get('authorization') === `Bearer ${TOKEN}`;

/** Every branch, in order of creation, without a reply that is still being written. */
export const stored = (chat: Chat) => [...chat.messages.values()].filter((message) => !message.streaming);

export const storedBranch = (chat: Chat) => chat.branch().filter((message) => !message.streaming);

export const iso = (time: number) => new Date(time).toISOString();
