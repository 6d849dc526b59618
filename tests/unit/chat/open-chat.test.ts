import 'fake-indexeddb/auto';
import { beforeEach, describe, expect, it, vi } from 'vitest';
import { browser } from 'wxt/browser';
import { keep } from '../../../lib/chat/keep';
import { forgetChats } from '../../../lib/chat/memory';
import { callersChat } from '../../../lib/chat/open-chat';
import { CARRY_DOUBT_MS } from '../../../lib/chat/protocol';
import { planHint } from '../../../lib/chat/usage-hints';
import { spokenText } from '../../../lib/conversation/model';
import { samePlace } from '../../../lib/handoff/destination';
import { noteRequestFor } from '../../../lib/handoff/note-request';
import { currentProject } from '../../../lib/handoff/project';
import { writeNote } from '../../../lib/note/write-note';
import { HistoryError } from '../../../lib/sites/background-contract';
import { chats, loadConversation, messageRows, saveMessages } from '../../../lib/store/chats';
import { handoffs, notes } from '../../../lib/store/notes';
import { preferenceRows, updatePreferences } from '../../../lib/store/preferences';
import { chatgptExport } from '../../samples/exports';
import { storeChat, turns } from '../library/library';

const site = vi.hoisted(() => ({ history: undefined, shown: undefined, requests: 0 }));
vi.mock('wxt/browser', async () => ({ browser: (await import('wxt/testing/fake-browser')).fakeBrowser }));
vi.mock('../../../lib/store/policy', () => ({ readPolicy: async () => ({}) }));
vi.mock('../../../lib/chat/tab', () => ({
  pageIn: () => ({ transcript: async () => site.shown, lists: async () => site.listed }),
  refreshTabs: async () => {},
}));
vi.mock('../../../lib/chat/tab-fetch', () => ({
  lookUp: async () => undefined,
  async getHistory() {
    site.requests++;
    if (!site.history) throw new HistoryError('rate-limited');
    return JSON.stringify(site.history);
  },
}));
vi.stubGlobal('navigator', { locks: { request: (...args) => args.at(-1)() } });

beforeEach(async () => {
  Object.assign(site, { history: undefined, requests: 0, listed: false });
  forgetChats();
  await browser.storage.session.clear();
});

/** A message's text is its id, and a question's begins with "q". */
const isQuestion = (id) => id.startsWith('q');
const claudeChat = (ids, facts = {}) => ({
  is_temporary: false,
  current_leaf_message_uuid: ids.at(-1),
  chat_messages: ids.map((uuid, index) => ({
    uuid,
    parent_message_uuid: ids[index - 1] ?? 'root',
    sender: isQuestion(uuid) ? 'human' : 'assistant',
    text: uuid,
  })),
  ...facts,
});

async function open(cause, shown, { ids = true, incognito = false, ...changes } = {}) {
  const onPage = shown.map((text) => ({ role: isQuestion(text) ? 'user' : 'assistant', text, ids: ids ? [text] : [] }));
  site.shown = { turns: onPage, streaming: false, lopsided: false, whole: false };
  const view = {
    url: 'https://claude.ai/chat/c1',
    place: { chatId: 'c1' },
    account: { id: 'me', plan: 'pro' },
    visit: 'v',
    tail: { ...site.shown, turns: onPage.slice(-4) },
    ...changes,
  };
  const chat = await callersChat(view, { url: new URL(view.url), tab: { id: 1, incognito } }, cause);
  await keep(chat, {}, cause);
  return chat;
}

const read = ({ conversation }) => [conversation.messages.map(spokenText).join(' '), conversation.coverage];

describe('while the history cannot be read', () => {
  const KNOWN = ['q1', 'a1', 'q2', 'a2'];
  beforeEach(async () => {
    site.history = claudeChat(KNOWN);
    await open('opened', KNOWN);
    site.history = undefined;
  });

  it.each([true, false])('a chat that went on elsewhere ends as the page does, and is partial', async (ids) => {
    expect(read(await open('opened', ['q8', 'a8', 'q9', 'a9'], { ids }))).toEqual([
      'q1 a1 q2 a2 q8 a8 q9 a9',
      'partial',
    ]);
  });

  it.each([true, false])('an edited question replaces the old one', async (ids) => {
    expect(read(await open('replied', ['q1', 'a1', 'qEdited', 'aNew'], { ids }))).toEqual([
      'q1 a1 qEdited aNew',
      'complete',
    ]);
  });

  it('a regenerated answer replaces the old one', async () => {
    expect(read(await open('replied', ['q1', 'a1', 'q2', 'aNew']))).toEqual(['q1 a1 q2 aNew', 'complete']);
  });

  it('an answer that may only be drawn differently changes nothing', async () => {
    expect(read(await open('opened', ['q1', 'a1', 'q2', 'a card'], { ids: false }))).toEqual([
      'q1 a1 q2 a2',
      'complete',
    ]);
  });
});

describe('a version that only the page has selected', () => {
  const SIDE = ['q1', 'a1', 'qSide', 'aSide'];
  beforeEach(async () => {
    const selected = claudeChat(['q1', 'a1', 'q2', 'a2']);
    site.history = { ...selected, chat_messages: [...selected.chat_messages, ...claudeChat(SIDE).chat_messages] };
    await open('opened', ['q1', 'a1', 'q2', 'a2']);
    await open('changed', SIDE);
  });

  it('is still the one handed off after the worker has stopped', async () => {
    forgetChats();
    expect(read(await open('refresh', SIDE))[0]).toBe(SIDE.join(' '));
    await open('refresh', SIDE);
    expect(site.requests).toBe(2);
  });

  it('stays when the user scrolls above the fork, until another is selected', async () => {
    expect(read(await open('changed', ['q1', 'a1']))[0]).toBe(SIDE.join(' '));
    expect(read(await open('changed', ['q2', 'a2']))[0]).toBe('q1 a1 q2 a2');
    expect(site.requests).toBe(1);
  });
});

it('a press reads the history when the stored copy is behind the page, but not over and over', async () => {
  site.history = claudeChat(['q1', 'a1']);
  await open('opened', ['q1', 'a1']);
  forgetChats();
  site.history = claudeChat(['q1', 'a1', 'q2', 'a2', 'q3', 'a3']);
  expect(read(await open('refresh', ['q2', 'a2', 'q3', 'a3'], { ids: false }))[0]).toBe('q1 a1 q2 a2 q3 a3');
  for (let press = 0; press < 3; press++) await open('refresh', ['q3', 'a card'], { ids: false });
  expect(site.requests).toBe(3);
});

it('a chat that only its history marks temporary stays so when a later read fails', async () => {
  site.history = claudeChat(['q1', 'a1'], { is_temporary: true });
  await open('opened', ['q1', 'a1']);
  site.history = undefined;
  forgetChats();
  const chat = await open('refresh', ['q1', 'a1']);
  expect([chat.ordinary, samePlace(chat).url]).toEqual([false, 'https://claude.ai/new?incognito']);
});

it('a Claude history that does not say whether the chat is temporary does not show that it is kept', async () => {
  site.history = claudeChat(['q1', 'a1'], { is_temporary: undefined });
  expect((await open('opened', ['q1', 'a1'])).ordinary).toBe(false);
  site.listed = true;
  expect((await open('refresh', ['q1', 'a1'])).ordinary).toBe(true);
});

describe('a chat with no mark in its address, whose history cannot be read', () => {
  const SHOWN = ['q1', 'a1'];
  const standing = (chat) => [chat.ordinary, samePlace(chat).url];
  const TEMPORARY = [false, 'https://claude.ai/new?incognito'];
  const ORDINARY = [true, 'https://claude.ai/new'];
  const pin = (chat) => updatePreferences(chat, () => ({ pins: ['A pin'] }));

  it('counts as temporary', async () => {
    const chat = await open('opened', SHOWN);
    await pin(chat);
    expect(standing(chat)).toEqual(TEMPORARY);
    expect(await preferenceRows.toArray()).toEqual([]);
  });

  it('is ordinary if the sidebar lists it, and stays so when the sidebar closes', async () => {
    site.listed = true;
    expect(standing(await open('opened', SHOWN))).toEqual(ORDINARY);
    site.listed = false;
    expect(standing(await open('refresh', SHOWN))).toEqual(ORDINARY);
  });

  it('is ordinary if it began in this tab, but not if the tab only came from a new chat', async () => {
    expect(standing(await open('opened', SHOWN, { beganNew: true }))).toEqual(TEMPORARY);
    expect(standing(await open('opened', SHOWN, { beganNew: true, fromStart: true }))).toEqual(ORDINARY);
  });

  it('is ordinary if it is in the library', async () => {
    await storeChat('c1', SHOWN);
    expect(standing(await open('opened', SHOWN))).toEqual(ORDINARY);
  });

  it.each([
    [{}, [{ chat: 'claude/me/c1', pins: ['A pin'] }]],
    [{ is_temporary: true }, []],
  ])('keeps its pins when the history answers %j', async (facts, onDisk) => {
    await pin(await open('opened', SHOWN));
    site.history = claudeChat(SHOWN, facts);
    expect((await open('retry', SHOWN)).preferences.pins).toEqual(['A pin']);
    expect(await preferenceRows.toArray()).toEqual(onDisk);
  });

  it('never takes the pins of a private window to the disk', async () => {
    await pin(await open('opened', SHOWN, { incognito: true }));
    await open('opened', SHOWN);
    site.history = claudeChat(SHOWN);
    expect((await open('retry', SHOWN)).ordinary).toBe(true);
    expect(await preferenceRows.toArray()).toEqual([]);
  });
});

describe('a mark in the page of a site with no history', () => {
  const at = (temporary) => ({ url: 'https://aistudio.google.com/prompts/c1', place: { chatId: 'c1', temporary } });

  it('holds after it has gone', async () => {
    await open('opened', ['q1', 'a1'], at(true));
    expect((await open('replied', ['q1', 'a1', 'q2', 'a2'], at(false))).temporary).toBe(true);
    expect(await messageRows.count()).toBe(0);
  });

  it('does not hold if it went before the chat was shown', async () => {
    await open('opened', [], at(true));
    expect((await open('changed', ['q1', 'a1'], at(false))).ordinary).toBe(true);
  });
});

describe('a chat that was moved since its history was read', () => {
  const freshUrl = async (chat) => samePlace(chat, await currentProject(chat)).url;

  it.each([
    ['to another project', { project_uuid: 'new' }, 'https://claude.ai/project/new'],
    ['out of its project', {}, 'https://claude.ai/new'],
    ['while the history cannot be read', undefined, 'https://claude.ai/project/old'],
  ])('%s hands off to the last place that the site has named', async (_, facts, url) => {
    site.history = claudeChat(['q1', 'a1'], { project_uuid: 'old' });
    const chat = await open('opened', ['q1', 'a1']);
    site.history = facts && claudeChat(['q1', 'a1'], facts);
    expect(await freshUrl(chat)).toBe(url);
  });

  it('follows the history before the address, and the address before an earlier reading', async () => {
    const [old, next] = ['a', 'b'].map((digit) => `g-p-${digit.repeat(32)}`);
    const at = (project) => ({ url: `https://chatgpt.com/g/${project}/c/g1`, place: { chatId: 'g1', project } });
    site.history = { ...chatgptExport('g1', 'Chat', ['q1', 'a1']), gizmo_id: old };
    const chat = await open('opened', [], at(old));
    site.history.gizmo_id = null;
    expect(await freshUrl(chat)).toBe('https://chatgpt.com/');
    site.history = undefined;
    expect(await freshUrl(await open('refresh', [], at(next)))).toBe(`https://chatgpt.com/g/${next}/project`);
  });
});

describe('turns that the page showed before its address had an id', () => {
  const at = (carriedAt) => ({
    url: 'https://aistudio.google.com/prompts/c1',
    place: { chatId: 'c1' },
    fromStart: carriedAt !== undefined,
    carriedAt,
  });
  const stored = async () => (await loadConversation('aistudio/me/c1'))?.messages.map(spokenText);

  it('are stored under that id only once they have stayed', async () => {
    await open('opened', ['q1', 'a1'], at(Date.now()));
    expect(await stored()).toBeUndefined();
    const carriedAt = Date.now() - CARRY_DOUBT_MS;
    await open('refresh', ['q1', 'a1'], at(carriedAt));
    await open('replied', ['q1', 'aNew'], at(carriedAt));
    expect(await stored()).toEqual(['q1', 'aNew']);
  });

  it('never replace a chat that was stored before', async () => {
    await open('opened', ['qSaved', 'aSaved'], at(undefined));
    await chats.update('aistudio/me/c1', { openedAt: 1 });
    await open('refresh', ['q1', 'a1'], at(Date.now() - CARRY_DOUBT_MS));
    expect(await stored()).toEqual(['qSaved', 'aSaved']);
  });
});

it('the answer about the plan counts where the site names a plan that we do not know', async () => {
  const view = { url: 'https://chatgpt.com/', place: {}, account: { id: 'me', plan: 'edu' } };
  await planHint.act(await open('opened', [], view), 'enterprise');
  const { limits, planChoice } = await open('refresh', [], view);
  expect([limits.window, limits.plans, planChoice.answer]).toEqual([128_000, undefined, 'enterprise']);
});

it('a note says that it is partial when an earlier note of its chain was', async () => {
  const originals = turns(['I am building Heron, a billing tool.', 'Understood.']);
  const { text } = writeNote({ messages: originals, budget: 2000, partial: true });
  await notes.put({ id: 'n', chat: 'old', text, versions: await saveMessages('old', originals) });
  await handoffs.put({ id: 'h', note: 'n', from: 'old', to: 'claude/me/c1' });
  site.history = claudeChat(['q1', 'a1', 'q2', 'a2']);
  site.history.chat_messages[0].text = text;
  const chat = await open('opened', []);
  const { messages, partial } = await noteRequestFor(chat, chat);
  expect([messages[0], partial]).toEqual([originals[0], true]);
});
