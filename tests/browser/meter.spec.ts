import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { estimateTokens } from '../../lib/meter/tokens';
import { usageOf } from '../replicas/deepseek/server';
import {
  chooseModel,
  draft,
  expect,
  longChat,
  meter,
  reading,
  ring,
  send,
  setDraft,
  switchTo,
  test,
  visit,
} from './fixtures';

const popover = (page: Page) => meter(page).getByRole('dialog');
const hint = (page: Page) => meter(page).locator('.hint');
const figure = (page: Page, name: string) => popover(page).locator(`dt:text-is("${name}") + dd`);
const draftShare = (page: Page) => ring(page).evaluate((button) => Number(button.style.getPropertyValue('--draft')));
/** That many o200k tokens. */
const words = (tokens: number) => 'word '.repeat(tokens).trim();
const turns = (count: number, tokens: number) =>
  Array.from({ length: 2 * count }, (_, index) => ({
    role: index % 2 ? 'assistant' : 'user',
    content: `Part ${index + 1}: ${words(tokens / 2 - 4)}`,
  }));
/** The replica's GPT-6, less the site's prompt. */
const ROOM = 52_815 - 8192;

async function open(page: Page, chat) {
  await visit(page, chat);
  await expect(meter(page)).toHaveAttribute('data-coverage', 'complete');
}

async function fill(field, text: string) {
  await field.fill(text);
  await field.press('Enter');
}

test('the popover gives headroom, turns left, a breakdown and the heaviest items', async ({ page, chatgpt }) => {
  const messages = turns(8, 1000);
  messages[5].content = `The long one: ${words(2996)}`;
  await open(page, chatgpt.seed(messages));
  await ring(page).click();
  await expect(figure(page, 'Conversation')).toContainText('10.5K, counted, in 16 messages');
  await expect(figure(page, 'Headroom')).toHaveText('20.7K until the trigger, about 20 more turns');
  await expect(popover(page).getByRole('list', { name: 'What the context holds' }).getByRole('listitem')).toHaveText([
    'Your messages 4.0K',
    'Replies 6.5K',
    'Site’s prompt 8.2K',
  ]);
  await popover(page).getByText('Heaviest items').click();
  await expect(popover(page).locator('.heaviest li').first()).toHaveText(
    /^The long one: word.*3\.0KReplies, message 6$/,
  );
});

test('the meter that is kept for the next visit quotes nothing from the chat', async ({ page, chatgpt, extension }) => {
  await open(page, chatgpt.seed(turns(2, 100)));
  const worker = await extension.worker();
  const stored = () => worker.evaluate(async () => JSON.stringify(await chrome.storage.local.get()));
  await expect.poll(stored).toContain('"tokens":200');
  expect(await stored()).not.toContain('word word');
});

test('a chat’s own settings are edited in place, and stay with that chat', async ({ page, chatgpt }) => {
  const [chat, other] = [chatgpt.seed(turns(2, 1000)), chatgpt.seed(turns(1, 1000))];
  await open(page, chat);
  await ring(page).click();
  await popover(page).getByText('This chat’s settings').click();
  const window = popover(page).getByLabel('Window (tokens)');
  for (const [typed, size] of [
    ['200k', 200_000],
    ['1M', 1e6],
    [' 300,000 ', 300_000],
  ] as const) {
    await fill(window, typed);
    await expect.poll(() => reading(page)).toMatchObject({ window: size });
  }
  await fill(window, 'lots');
  await expect(popover(page).getByRole('alert')).toHaveText(
    '“lots” is not a number. Write it like 200k, 200,000 or 1M.',
  );
  await fill(popover(page).getByLabel('Trigger (%'), '20%');
  await expect(figure(page, 'Trigger')).toHaveText('58.4K, which is 20% of the room');
  await expect(popover(page).getByLabel('Trigger (%')).toHaveAccessibleDescription('Set for this chat');
  await expect(popover(page).getByLabel('Keep recent')).toHaveAccessibleDescription('Respool’s default');

  await open(page, other);
  expect(await reading(page)).toMatchObject({ window: 52_815 });
  await open(page, chat);
  expect(await reading(page)).toMatchObject({ window: 300_000 });
  await ring(page).click();
  await popover(page).getByText('This chat’s settings').click();
  await fill(window, '');
  await expect.poll(() => reading(page)).toMatchObject({ window: 52_815 });
});

test('a plan that was named can be changed', async ({ page, gemini }) => {
  await open(page, gemini.seed(turns(2, 100)));
  await ring(page).click();
  await popover(page).getByText('This chat’s settings').click();
  for (const window of [32_000, 128_000, 1e6]) {
    await popover(page).getByLabel('Your plan').press('ArrowDown');
    await expect(figure(page, 'Window')).toContainText('from our table');
    await expect.poll(() => reading(page)).toMatchObject({ window });
  }
});

test('the badge follows the tab, and the pill shows the way to the next summary', async ({
  page,
  chatgpt,
  extension,
}) => {
  await open(page, chatgpt.seed(turns(10, 1000)));
  const options = await extension.open('options.html');
  const badge = () =>
    options.evaluate(async () => {
      const [{ id }] = await chrome.tabs.query({ url: 'https://chatgpt.com/*' });
      return chrome.action.getBadgeText({ tabId: id });
    });
  await expect.poll(badge).toBe('22%');
  await options.getByLabel('Meter', { exact: true }).selectOption('pill');
  await page.bringToFront();
  await expect(ring(page)).toHaveText('Context 32%');
  await expect(ring(page)).toHaveAccessibleName(/^Context 32% of the way to the next summary, 10\.0K \/ 44\.6K/);
  await switchTo(page, {});
  await expect.poll(badge).toBe('0%');
  await options.getByRole('checkbox', { name: 'ChatGPT' }).uncheck();
  await expect.poll(badge).toBe('');
});

test('a draft shows as a second arc, with a warning while it will not fit', async ({ page, chatgpt }) => {
  await open(page, chatgpt.seed(turns(20, 1000)));
  await setDraft(page, words(5000));
  await expect.poll(() => draftShare(page)).toBeCloseTo(5000 / ROOM, 3);
  await expect(hint(page)).toBeHidden();
  await setDraft(page, words(30_000));
  await expect(hint(page)).toContainText('This draft will not fit: it takes about 30.0K tokens, and 24.6K are left.');
  expect(await reading(page)).toMatchObject({ tokens: 20_000 });
  await setDraft(page, 'Never mind.');
  await expect(hint(page)).toBeHidden();
  expect(await draftShare(page)).toBe(0);
});

test('typing sends nothing to the background until the draft is large enough to show', async ({
  page,
  chatgpt,
  extension,
}) => {
  await open(page, chatgpt.seed(turns(2, 1000)));
  const worker = await extension.worker();
  await worker.evaluate(() => {
    globalThis.weighed = [];
    chrome.runtime.onMessage.addListener(
      ({ method, input }) => void (method === 'weigh' && weighed.push(input.part.text)),
    );
  });
  await page.locator('[contenteditable="true"]:visible').pressSequentially('Hi!', { delay: 700 });
  await setDraft(page, words(1000));
  await expect.poll(() => draftShare(page)).toBeGreaterThan(0);
  expect(await worker.evaluate(() => weighed)).toEqual([words(1000)]);
});

test('attached files count until they are removed', async ({ page, chatgpt }) => {
  await open(page, chatgpt.seed(turns(2, 1000)));
  // The replicas have no uploads, so this adds what every site has: a file input, and a chip for each file.
  await page.locator('[contenteditable="true"]:visible').evaluate((editor) => {
    const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
    input.onchange = () => {
      for (const { name } of input.files) {
        const chip = Object.assign(document.createElement('button'), { type: 'button', textContent: name });
        chip.onclick = () => chip.remove();
        input.after(chip);
      }
      input.value = '';
    };
    editor.parentElement.before(input);
  });
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.locator('input[type=file]').click()]);
  const folder = test.info().outputPath();
  writeFileSync(join(folder, 'server.log'), words(50_000));
  writeFileSync(join(folder, 'report.pdf'), '%PDF-1.7');
  await chooser.setFiles([join(folder, 'server.log'), join(folder, 'report.pdf')]);
  await expect(hint(page)).toContainText('50.0K tokens, and 42.6K are left. Shorten it, or send it in parts.');
  await expect(meter(page).locator('.tooltip')).toContainText('Draft: about 50.0K tokens, 1 attached file not counted');
  await page.getByRole('button', { name: 'server.log' }).click();
  await expect(hint(page)).toBeHidden();
  await expect.poll(() => draftShare(page)).toBe(0);
});

test('a long paste that the site turns into a file counts until it is sent', async ({ page, context, chatgpt }) => {
  await open(page, chatgpt.seed(turns(2, 1000)));
  await context.grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.locator('[contenteditable="true"]:visible').click();
  await page.evaluate((text) => navigator.clipboard.writeText(text), words(6000));
  await page.keyboard.press('ControlOrMeta+V');
  await expect.poll(() => draftShare(page)).toBeCloseTo(6000 / ROOM, 3);
  expect(await draft(page)).toBe('');
  // Neither a composer back at its old size nor a long reply shows that the file has gone.
  await page
    .locator('form:visible')
    .evaluate((form) => form.append(Object.assign(document.createElement('b'), { textContent: 'Web search' })));
  chatgpt.nextReply('Seen.');
  await send(page, 'See the file.');
  await expect.poll(() => draftShare(page)).toBe(0);
});

test('a switch to a smaller model says whether the chat fits, and sizes the note for it', async ({
  page,
  context,
  claude,
  extension,
}) => {
  await open(page, claude.set({ model: 'claude-opus-5-5' }).seed(longChat(10)));
  await chooseModel(page, 'claude-haiku-4-5');
  await expect(hint(page)).toContainText(/This chat still fits Haiku 4\.5.*, at \d% of its room\./);
  await chooseModel(page, 'claude-opus-5-5');
  await expect(hint(page)).toBeHidden();

  const options = await extension.open('options.html');
  await options.getByLabel('Note size').selectOption('full');
  await page.bringToFront();
  await open(page, claude.seed(longChat(700)));
  await expect(hint(page)).toContainText('has passed 150.0K tokens');
  await chooseModel(page, 'claude-haiku-4-5');
  await expect(hint(page)).toContainText('This chat does not fit Haiku 4.5');
  const offered = 1000 * Number(/up to ([\d.]+)K/.exec(await hint(page).textContent())[1]);
  const [fresh] = await Promise.all([context.waitForEvent('page'), hint(page).getByText('Start fresh chat').click()]);
  await expect.poll(() => draft(fresh)).toContain('Respool');
  expect(offered).toBeLessThan(50_000);
  expect(estimateTokens(await draft(fresh), 'claude-old')).toBeLessThanOrEqual(offered + 50);
});

test('past the window, it says from which message the model has lost sight', async ({ page, chatgpt }) => {
  await open(page, chatgpt.seed(turns(50, 1000)));
  // 89 messages of 500 tokens fit the room.
  await expect(hint(page)).toContainText(
    'ChatGPT has probably lost sight of everything before message 12, “Part 12: word',
  );
});

test('one line of advice follows a sign of overload, and stays away once closed', async ({ page, chatgpt }) => {
  await open(page, chatgpt.seed(turns(20, 1000)));
  await expect(hint(page)).toBeHidden();
  await send(page, 'No, we agreed to use tabs.');
  await expect(hint(page)).toContainText('You had to remind the model of something.');
  await hint(page).getByRole('button', { name: 'Dismiss' }).click();
  await send(page, 'I already told you: tabs.');
  await expect.poll(() => reading(page)).toMatchObject({ messages: 44 });
  await expect(hint(page)).toBeHidden();
});

test('triggers per site and per model inherit, and say where each value comes from', async ({
  page,
  claude,
  extension,
}) => {
  const options = await extension.open('options.html');
  await fill(options.getByRole('region', { name: 'Thresholds', exact: true }).getByLabel('Trigger (%'), '80');
  const site = options.getByRole('group', { name: 'Claude', exact: true });
  await site.getByText('80%, inherited').click();
  await expect(site.getByLabel('Trigger (%')).toHaveAccessibleDescription('From your global settings');
  await fill(site.getByLabel('Trigger (%'), '30');
  await expect(site.getByLabel('Trigger (%')).toHaveAccessibleDescription('Set for this site');
  await fill(options.getByLabel('Add a model'), ' claude OPUS 5.5');
  const model = options.getByRole('group', { name: 'claude OPUS 5.5' });
  await fill(model.getByLabel('Trigger (%'), '10');
  await expect(model.getByLabel('Trigger (%')).toHaveAccessibleDescription('Set for this model');

  await page.bringToFront();
  await open(page, claude.seed(turns(2, 100)));
  await ring(page).click();
  await expect(figure(page, 'Trigger')).toContainText('30% of the room');
  await chooseModel(page, 'claude-opus-5-5');
  await ring(page).click();
  await expect(figure(page, 'Trigger')).toContainText('10% of the room');
});

test('a site’s own count is shown as measured', async ({ page, replicas, extension }) => {
  const [deepseek, studio] = [await replicas.site('deepseek'), await replicas.site('aistudio')];
  await extension.grant('https://chat.deepseek.com/*');
  await extension.grant('https://aistudio.google.com/*');
  await open(page, deepseek.seed(turns(2, 100)));
  expect(await reading(page)).toMatchObject({ tokens: usageOf(4) });
  await ring(page).click();
  await expect(figure(page, 'Conversation')).toContainText('4.0K, measured');
  await visit(page, studio.seed(turns(2, 100)));
  await ring(page).click();
  await expect(figure(page, 'Conversation')).toContainText('54.5K, measured');
});
