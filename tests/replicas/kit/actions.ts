/** What a replica's own page asks of its server. The extension never reads this traffic, so all sites share one form. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Chat, StoredMessage } from './chat';
import type { Gate } from './gate';
import type { Site } from './site';
import type { Submission, View } from './types';

export interface Reply {
  text: string;
  gate?: Gate;
  pauseAt?: number;
  /** Characters at a time, and milliseconds between them. */
  chunk?: number;
  interval?: number;
}

function view(chat: Chat, count: number, leaf = chat.leaf): View {
  const shown = chat.shown(leaf);
  const older = Math.max(0, shown.length - count);
  return { title: chat.title, model: chat.model, messages: shown.slice(older), older };
}

async function* stream(site: Site, chat: Chat, answer: StoredMessage, count: number, signal: AbortSignal) {
  const { text, gate, pauseAt, chunk = 40, interval = 15 }: Reply = site.replies.shift() ?? { text: 'Understood.' };
  const event = (data: unknown) => Buffer.from(`data: ${JSON.stringify(data)}\n\n`);
  let at = 0;
  try {
    yield event({ chatId: chat.id, view: view(chat, count) });
    while (!signal.aborted) {
      if (at === pauseAt) await gate.pass();
      if (at === text.length || signal.aborted) break;
      await sleep(interval);
      const delta = text.slice(at, Math.min(at + chunk, at < pauseAt ? pauseAt : text.length));
      at += delta.length;
      if (!site.options.storeLag) answer.content += delta;
      yield event({ delta });
    }
  } finally {
    const store = () => Object.assign(answer, { content: text.slice(0, at), streaming: false });
    if (site.options.storeLag) setTimeout(store, site.options.storeLag).unref();
    else store();
  }
}

function submit(site: Site, { count, ...submission }: Submission & { count: number }, signal: AbortSignal) {
  const { route, model, text, files, replaces } = submission;
  site.sent.push(submission);
  const { chatId, ...place } = route;
  const chat = site.chats.get(chatId) ?? site.seed({ ...place, model, messages: [] });
  if (replaces) chat.leaf = chat.messages.get(replaces).parent;
  if (text !== undefined) chat.add({ role: 'user', content: text, files });
  const answer = Object.assign(chat.add({ role: 'assistant', content: '' }), { streaming: true });
  return new Response(ReadableStream.from(stream(site, chat, answer, count, signal)), {
    headers: { 'content-type': 'text/event-stream' },
  });
}

export function act(site: Site, action: string, input, signal: AbortSignal): Response {
  if (action === 'submit') return submit(site, input, signal);
  const chat = site.chats.get(input.chatId);
  if (action === 'model') {
    site.options.model = input.model;
    if (chat) chat.model = input.model;
    return Response.json({});
  }
  if (!chat) return Response.json({ title: '', model: site.options.model, messages: [], older: 0 });
  const leaf = action === 'switch' ? chat.leafBeside(input.messageId, input.step) : chat.leaf;
  if (!input.viewOnly) chat.leaf = leaf;
  return Response.json(view(chat, input.count, leaf));
}
