import { expect, test } from 'vitest';
import { HOSTED_SITES, hostedSiteAt } from '../../../lib/sites/catalog';
import { CHAT, loadBackground } from './support';

const PROJECT = `g-p-${'a'.repeat(32)}`;
const loadPage = async (id) => (await import(`../../../lib/sites/${id}/page.ts`)).default;

test.each([
  [`chatgpt.com/c/${CHAT}`, { chatId: CHAT, provisional: false }, '/'],
  [`chatgpt.com/c/local-chatgpt%3A${CHAT}`, { provisional: true }, '/'],
  ['chatgpt.com/c/WEB:abc', { provisional: true }, '/'],
  [`chatgpt.com/g/${PROJECT}-my-book/c/${CHAT}`, { project: PROJECT }, `/g/${PROJECT}-my-book/project`],
  [`chatgpt.com/g/g-Ab12-tutor/c/${CHAT}`, { project: 'g-Ab12' }, '/g/g-Ab12-tutor'],
  [`chatgpt.com/c/${CHAT}?temporary-chat=true`, { temporary: true }, '/?temporary-chat=true'],
  [`claude.ai/chat/${CHAT}`, { chatId: CHAT, temporary: false }, '/new'],
  [`claude.ai/chat/${CHAT}?incognito`, { temporary: true }, '/new?incognito'],
  ['claude.ai/project/p1', { chatId: undefined, project: 'p1' }, '/project/p1'],
  ['gemini.google.com/app/0123456789abcdef', { chatId: '0123456789abcdef' }, '/app'],
  [
    'gemini.google.com/u/1/gem/abcdef123456/0123456789ab',
    { project: 'abcdef123456', chatId: '0123456789ab' },
    '/u/1/gem/abcdef123456',
  ],
  ['gemini.google.com/u/12/spark/chat/0123456789ab', { chatId: '0123456789ab' }, '/u/12/app'],
  [`chat.deepseek.com/a/chat/s/${CHAT}`, { chatId: CHAT }, '/'],
  [`grok.com/c/${CHAT}?rid=1`, { chatId: CHAT }, '/'],
  [`grok.com/project/w1?chat=${CHAT}&rid=1`, { chatId: CHAT, project: 'w1' }, '/project/w1'],
  [`www.perplexity.ai/session/${CHAT}`, { chatId: CHAT }, '/'],
  ['www.perplexity.ai/search/how-to-x.Y_z', { chatId: 'how-to-x.Y_z' }, '/'],
  [`chat.mistral.ai/work/${CHAT}`, { chatId: CHAT }, '/work'],
  [`chat.qwen.ai/c/${CHAT}`, { chatId: CHAT, provisional: false }, '/'],
  ['aistudio.google.com/u/1/prompts/1aB_c', { chatId: '1aB_c' }, '/u/1/prompts/new_chat'],
  ['www.kimi.ai/chat/abcdefghij0123456789', { chatId: 'abcdefghij0123456789' }, '/'],
  [`copilot.com/chat/conversation/${CHAT}?from=x`, { chatId: CHAT }, '/chat'],
])('%s', async (address, place, fresh) => {
  const url = new URL(`https://${address}`);
  const { id } = hostedSiteAt(url);
  expect((await loadPage(id)).locate(url)).toMatchObject(place);
  expect((await loadBackground(id)).freshUrl(url, {})).toBe(url.origin + fresh);
});

test.each([
  'chatgpt.com/share/1',
  'chatgpt.com/gpts',
  'claude.ai/code/1',
  'claude.ai/share/1',
  'gemini.google.com/gems/view',
  'gemini.google.com/u/1/share/0123456789ab',
  'grok.com/share/1',
  'chat.qwen.ai/s/1',
  'aistudio.google.com/library',
  'www.kimi.com/chat/history',
])('%s is no chat', async (address) => {
  const url = new URL(`https://${address}`);
  expect((await loadPage(hostedSiteAt(url).id)).locate(url)).toBeUndefined();
});

test.each([
  ['chatgpt.com/c/1', { project: PROJECT, temporary: true }, `/g/${PROJECT}/project?temporary-chat=true`],
  ['claude.ai/chat/1', { project: 'p1' }, '/project/p1'],
  ['claude.ai/chat/1', { temporary: true }, '/new?incognito'],
])('history decides the fresh place for %s with %j', async (address, facts, fresh) => {
  const url = new URL(`https://${address}`);
  expect((await loadBackground(hostedSiteAt(url).id)).freshUrl(url, facts)).toBe(url.origin + fresh);
});

test.each(HOSTED_SITES)('a handoff from another site opens a new chat on $name', async ({ id, hosts }) => {
  const fresh = (await loadBackground(id)).freshUrl(new URL(`https://${hosts[0]}/`), {});
  const place = (await loadPage(id)).locate(new URL(fresh));
  expect([Boolean(place), place.chatId]).toEqual([true, undefined]);
});
