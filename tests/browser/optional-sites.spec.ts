import { usageOf } from '../replicas/deepseek/server';
import {
  counted,
  draft,
  exchange,
  expect,
  handOff,
  longChat,
  lull,
  meter,
  reading,
  ring,
  send,
  switchTo,
  test,
  visit,
} from './fixtures';
import { turnOn } from './optional-site';
import { openReview, pinLine, startFromReview } from './review-page';

const GOAL = 'My goal is to move the Larkspur ledger to PostgreSQL before March.';
const LAST = 'The cut-over is planned for the ninth.';
const MESSAGES = 240;
const WINDOWS = {
  deepseek: 890_880,
  grok: 128_000,
  perplexity: 32_000,
  mistral: 128_000,
  qwen: 262_144,
  aistudio: 1_048_576,
  kimi: 256_000,
  copilot: 64_000,
};

function ledgerChat() {
  const [, ...middle] = longChat(MESSAGES - 1);
  return [{ role: 'user', content: GOAL }, ...middle, { role: 'assistant', content: LAST, thinking: 'Dates first' }];
}

for (const [id, window] of Object.entries(WINDOWS)) {
  const hasHistory = id !== 'aistudio';

  test(`${id}: the ring counts a long chat, follows a reply, and hands off`, async ({ page, extension, replicas }) => {
    const site = await turnOn(extension, replicas, id);
    await visit(page, site.seed(ledgerChat()));
    await expect(ring(page)).toBeVisible();
    const whole = (messages) =>
      hasHistory ? { window, messages, coverage: 'complete' } : { window, coverage: 'partial' };
    await expect.poll(() => reading(page)).toMatchObject(whole(MESSAGES));

    site.nextReply('The ninth is a Tuesday.');
    await send(page, 'Which weekday is that?');
    await expect.poll(() => reading(page)).toMatchObject(whole(MESSAGES + 2));

    const fresh = await handOff(page);
    await expect.poll(() => draft(fresh)).toContain('The ninth is a Tuesday.');
    expect(fresh.url()).toBe(site.url());
    if (hasHistory) expect(await draft(fresh)).toContain('Larkspur');
    expect(site.sent).toHaveLength(1);
  });

  test(`${id}: a chat goes to Claude, and one from Claude comes here`, async ({
    page,
    extension,
    replicas,
    claude,
  }) => {
    const site = await turnOn(extension, replicas, id);
    for (const [from, to] of [
      [site, claude],
      [claude, site],
    ]) {
      await page.bringToFront();
      await visit(page, from.seed(ledgerChat()));
      await expect.poll(async () => (await reading(page)).messages).toBeGreaterThan(0);
      const review = await openReview(page);
      await review.getByLabel('Destination').selectOption(to.id);
      const fresh = await startFromReview(review);
      await expect.poll(() => draft(fresh)).toContain(LAST);
      expect([fresh.url(), to.sent]).toEqual([to.url(), []]);
    }
  });
}

test("DeepSeek's ring shows the site's own count", async ({ page, extension, replicas }) => {
  await visit(page, (await turnOn(extension, replicas, 'deepseek')).seed(longChat(6)));
  await expect.poll(() => reading(page)).toMatchObject({ tokens: usageOf(6), coverage: 'complete' });
});

test("AI Studio's ring shows the page's own count, in any language", async ({ page, extension, replicas }) => {
  await visit(page, (await turnOn(extension, replicas, 'aistudio', { locale: 'de' })).seed(longChat(40)));
  await expect.poll(() => reading(page)).toMatchObject({ tokens: 54_533 });
});

test("a Grok project's fresh chat opens in the project", async ({ page, extension, replicas }) => {
  const grok = await turnOn(extension, replicas, 'grok');
  await visit(page, grok.seed({ messages: longChat(6), project: 'w1' }));
  await expect.poll(() => reading(page)).toMatchObject({ messages: 6, coverage: 'complete' });
  await expect(await handOff(page)).toHaveURL(grok.url({ project: 'w1' }));
});

test('a private Grok chat’s note is offered to copy, and its pins reach no other chat', async ({
  page,
  extension,
  replicas,
}) => {
  const grok = await turnOn(extension, replicas, 'grok');
  const ordinary = grok.seed(exchange('What is a heron?', 'A bird.'));
  await visit(page, grok.url());
  await counted(page, 0);
  await switchTo(page, { temporary: true });
  await send(page, 'The surprise party is on Friday.');
  await counted(page, 2);
  await pinLine(page, 'The party is a secret');
  const fresh = await handOff(page);
  await expect(meter(fresh).getByRole('button', { name: 'Copy note' })).toBeVisible();
  expect(await draft(fresh)).toBe('');

  await page.bringToFront();
  await switchTo(page, ordinary);
  await expect.poll(() => extension.rows('chats')).toHaveLength(1);
  await lull(page);
  expect(await extension.rows('preferences')).toEqual([]);
});

test('Copilot without its store is read from the page, as partial', async ({ page, extension, replicas }) => {
  await visit(page, (await turnOn(extension, replicas, 'copilot', { layout: 'page-only' })).seed(longChat(40)));
  await expect.poll(() => reading(page)).toMatchObject({ messages: 10, coverage: 'partial' });
});

test('a withdrawn host stops Respool in its open tab, until it is granted again', async ({
  page,
  context,
  claude,
  extension,
  replicas,
}) => {
  const other = await visit(await context.newPage(), claude.seed(longChat(4)));
  await counted(other, 4);
  const site = await turnOn(extension, replicas, 'grok');
  await visit(page, site.seed(longChat(10)));
  await counted(page, 10);

  await extension.revoke('https://grok.com/*');
  await expect(meter(page)).toHaveCount(0);
  const requests = site.historyRequests.length;
  await send(page, 'Is anyone reading this?');
  await lull(page);
  expect(site.historyRequests).toHaveLength(requests);
  await expect(ring(other)).toBeVisible();

  await extension.grant('https://grok.com/*');
  await counted(page, 12);
});
