import { callersChat, chatInTab, type OpenChat } from '../chat/open-chat';
import type { TabView } from '../chat/protocol';
import { pageIn } from '../chat/tab';
import { type Caller, defineService, errorText } from '../messaging/service';
import { askRequest } from '../note/prompts';
import { arrivalMethods } from './arrival';
import { samePlace } from './destination';
import { unsentDraft } from './draft';
import { type HandoffResult, handOff, outgoingNote } from './hand-off';
import { noteRequestFor } from './note-request';
import { pin, pinsOf, unpin } from './pins';
import { noteFor } from './prepared';
import { currentProject } from './project';
import { openReview } from './review/record';

/** The one press. */
async function startFresh(chat: OpenChat, press: string = crypto.randomUUID()): Promise<HandoffResult> {
  const draft = await unsentDraft(chat.tab.id);
  // The site answers while the note is written.
  const project = currentProject(chat);
  const request = await noteRequestFor(chat, chat, { draft });
  const note = await noteFor(chat, request);
  const destination = samePlace(chat, await project);
  return handOff(press, outgoingNote(chat, destination, request, note, { draft }), chat.tab, chat);
}

export const handoffService = defineService('handoff', 'page', {
  ...arrivalMethods,

  /** `press` is the same when the page asks again because the worker was killed. */
  start: async ({ view, press }: { view: TabView; press: string }, caller: Caller) =>
    startFresh(await callersChat(view, caller), press),

  review: async (view: TabView, caller: Caller) => openReview(await callersChat(view, caller)),

  /** The text that asks the chat's own model for a summary. */
  async request(view: TabView, caller: Caller): Promise<string> {
    const chat = await callersChat(view, caller);
    return askRequest(await noteRequestFor(chat, chat));
  },

  pins: async (view: TabView, caller: Caller) => pinsOf(await callersChat(view, caller)),

  pin: async ({ view, text }: { view: TabView; text: string }, caller: Caller) =>
    pin(await callersChat(view, caller), text),

  unpin: async ({ view, text }: { view: TabView; text: string }, caller: Caller) =>
    unpin(await callersChat(view, caller), text),
});

/** The same presses from the popup. */
export const tabHandoffService = defineService('tab-handoff', 'extension', {
  start: async (tabId: number) => startFresh(await chatInTab(tabId)),
  review: async (tabId: number) => openReview(await chatInTab(tabId)),
});

/** A shortcut has no view of its own, so the composer's hint tells of a failure. */
export async function handOffByShortcut(tabId: number): Promise<void> {
  const text = await tabHandoffService.methods.start(tabId).then(({ failure }) => failure, errorText);
  if (text) await Promise.allSettled([pageIn(tabId).notify({ id: 'handoff', tone: 'warning', text })]);
}
