/** Where a model, and not only the on-device summarizer, writes a chat's summary. */
import type { OpenChat } from '../chat/open-chat';
import { noteRequestFor } from '../handoff/note-request';
import type { ModelSummary, NoteRequest } from '../note/request';
import { addedSites } from '../sites/added-sites';
import { handleOf, summaryFor } from '../summarizers/chat/order';
import { summarizeIfDue, type Wishes } from '../summarizers/chat/start';
import { isRunning } from '../summarizers/jobs/runner';
import { FREE } from '../summarizers/prices';
import type { Summarizer } from '../summarizers/setup/store';
import { weighAll } from './history';
import type { Standing } from './standing';
import { type Aim, inPlaceRequest } from './summarize';

/** The chat's own server, where the user chose it. */
async function ownServer({ site, view, model }: OpenChat): Promise<Summarizer | undefined> {
  if (!(await addedSites())[site.id]?.ownServer) return undefined;
  const address = new URL('v1', view.url).href;
  return { connection: { provider: 'custom', address }, model: { id: model ?? 'default', price: FREE } };
}

export function handoffRequest(chat: OpenChat): Promise<NoteRequest> {
  return noteRequestFor({ ...chat, conversation: chat.settled }, chat);
}

export function aimOf(chat: OpenChat, { rate }: Standing, answering = chat.view.tail.streaming): Aim {
  return { drain: chat.thresholds.drain, rate, answering };
}

/** How a chat that is compacted in place is to be summarized. Empty for any other. */
export async function wishesFor(chat: OpenChat, known?: NoteRequest): Promise<Wishes> {
  const { inPlace, settled } = chat;
  if (!inPlace || !settled) return {};
  const request = known ?? inPlaceRequest(await handoffRequest(chat), aimOf(chat, inPlace));
  // The reading falls with each summary, so it cannot tell how far the chat has come since the last.
  return { request, own: await ownServer(chat), atTokens: weighAll(settled.messages) * inPlace.rate };
}

/** The model's summary so far, and whether a further one is being written. A model's failure has its own hint. */
export async function modelSummary(
  chat: OpenChat,
  request: NoteRequest,
  mayStart: boolean,
): Promise<{ summary?: ModelSummary; running: boolean }> {
  const wishes = await wishesFor(chat, request);
  if (mayStart) await summarizeIfDue(chat, wishes);
  // Asked first: a job that ends in between has then stored its summary.
  const running = isRunning(handleOf(chat).key);
  return { running, summary: await summaryFor(chat, request.messages, wishes.own) };
}
