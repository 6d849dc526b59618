/** The review page holds the notes and the choices. Each call brings what it needs, so the worker may stop between any two. */
import { browser } from 'wxt/browser';
import type { Tab } from '../../chat/tab';
import { isVisible } from '../../conversation/model';
import { t } from '../../i18n';
import { type Caller, defineService } from '../../messaging/service';
import type { TokenFamily } from '../../meter/limits';
import { estimateTokens } from '../../meter/tokens';
import { type Loss, lossReport, restorePassage } from '../../note/loss';
import { transcriptMarkdown } from '../../note/transcript';
import { syncOptionalSites } from '../../sites/access';
import { siteById } from '../../sites/registry';
import { tryWrite } from '../../store/disk-fault';
import { updatePreferences } from '../../store/preferences';
import { resolveSettings } from '../../store/settings';
import { loadLayers } from '../../store/settings-store';
import { samePlace } from '../destination';
import { unsentDraft } from '../draft';
import { type HandoffResult, handOff, redirected } from '../hand-off';
import { noteRequestFor, requireMessages } from '../note-request';
import { currentProject } from '../project';
import { type ReviewedChat, reviewedChat, type Source, sourceOf } from './record';
import { asEdited, type Choices, type ReviewNote, rewrite } from './rewrite';
import { findTurns, type Turn, turnAt } from './turns';

export interface ChatFacts {
  title?: string;
  siteName: string;
  temporary: boolean;
  partial: boolean;
  /** What a review starts with. */
  choices: Choices;
}

async function requireChat({ tab }: Caller): Promise<ReviewedChat> {
  const chat = await reviewedChat(await sourceOf(tab?.id));
  if (chat) return chat;
  throw new Error(t('The chat is no longer open, and was not saved. You can still edit, copy and send this note.'));
}

async function draftIn(chat: ReviewedChat | undefined): Promise<string | undefined> {
  return chat?.live ? unsentDraft(chat.tab.id).catch(() => undefined) : undefined;
}

/** A fresh chat belongs in the window and container of its source. */
async function neighbour({ tab }: Source, review: Caller['tab']): Promise<Tab> {
  const tabs = await browser.tabs.query({});
  const found = [tabs.find(({ id }) => id === tab.id), review, ...tabs].find(
    (each) => each?.incognito === tab.incognito,
  );
  if (found?.id === undefined) throw new Error(t('The private window has been closed. Copy the note instead.'));
  return { ...found, id: found.id };
}

async function requireSendable({ text, maxChars = Infinity, outgoing }: ReviewNote): Promise<void> {
  const { id, name: site } = await siteById(outgoing.site);
  if (!text.trim()) throw new Error(t('The note is empty.'));
  if (text.length > maxChars) {
    throw new Error(
      t('{site} takes {most} characters, and the note has {count}. Shorten it.', {
        site,
        most: maxChars,
        count: text.length,
      }),
    );
  }
  if (!resolveSettings(await loadLayers(), { site: id }).values.enabled) {
    throw new Error(t('Respool is turned off for {site}. Turn it on in the settings, or copy the note.', { site }));
  }
}

export const reviewService = defineService('review', 'extension', {
  async facts(_: undefined, caller: Caller): Promise<ChatFacts> {
    const { conversation, site, temporary, settings, preferences } = await requireChat(caller);
    const choices = { preset: preferences.preset ?? 'general', size: settings.noteSize, site: site.id };
    const partial = conversation?.coverage === 'partial';
    return { title: conversation?.title, siteName: site.name, temporary, partial, choices };
  },

  async write(input: { choices: Choices; next: string; previous?: ReviewNote }, caller: Caller): Promise<ReviewNote> {
    const chat = await requireChat(caller);
    const draft = (await draftIn(chat)) ?? input.previous?.outgoing.draft ?? '';
    return rewrite(chat, input.choices, { ...input, draft });
  },

  count: ({ text, family }: { text: string; family: TokenFamily }) => estimateTokens(text, family),

  async losses({ text, through }: { text: string; through?: string }, caller: Caller): Promise<Loss[]> {
    const chat = await requireChat(caller);
    const { messages } = await noteRequestFor(chat, chat, { through });
    return lossReport(messages, text);
  },

  restore: ({ text, loss }: { text: string; loss: Loss }) => restorePassage(text, loss),

  turns: async (query: string, caller: Caller) => findTurns(requireMessages(await requireChat(caller)).messages, query),

  /** The last message that a note stands for, and how many have come after it. */
  async position(through: string | undefined, caller: Caller): Promise<{ turn?: Turn; later: number }> {
    const { messages } = requireMessages(await requireChat(caller));
    const visible = messages.filter(isVisible);
    const end = messages.findIndex(({ id }) => id === through) + 1 || undefined;
    const included = messages.slice(0, end).filter(isVisible).length;
    return { turn: turnAt(visible, included - 1), later: visible.length - included };
  },

  async transcript(_: undefined, caller: Caller): Promise<string> {
    const { messages, title } = requireMessages(await requireChat(caller));
    return transcriptMarkdown(messages, title);
  },

  /** Opens a fresh chat for each note. An unsent draft goes with the first. */
  async start({ notes, press }: { notes: ReviewNote[]; press: string }, caller: Caller): Promise<HandoffResult[]> {
    for (const note of notes) await requireSendable(note);
    const source = await sourceOf(caller.tab?.id);
    const [chat, beside] = await Promise.all([reviewedChat(source), neighbour(source, caller.tab)]);
    const [first] = notes;
    const draft = (await draftIn(chat)) ?? first?.outgoing.draft ?? '';
    // Access to the site may have been granted a moment ago.
    if (first?.outgoing.site !== chat?.site.id) await syncOptionalSites();
    if (chat) await tryWrite(() => updatePreferences(chat, () => ({ preset: first?.outgoing.note.preset })));
    const home = chat && first?.outgoing.site === chat.site.id && samePlace(chat, await currentProject(chat));
    const results: HandoffResult[] = [];
    // Each tab opens next to the source and in front, so the last comes first.
    for (const [index, note] of [...notes.entries()].reverse()) {
      const outgoing = { ...asEdited(note), draft: index ? '' : draft };
      results.unshift(await handOff(`${press}-${index}`, home ? redirected(outgoing, home) : outgoing, beside, chat));
    }
    return results;
  },
});
