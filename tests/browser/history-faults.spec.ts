import {
  arrived,
  counted,
  expect,
  handOff,
  longChat,
  lull,
  meter,
  openPopover,
  prose,
  reading,
  ring,
  send,
  switchTo,
  test,
  visit,
} from './fixtures';
import { SITES } from './layouts';

for (const id of SITES) {
  test.describe(id, () => {
    for (const fault of ['rate-limit', 'challenge', 'empty', 'expired'] as const) {
      test(`${fault}: the last good reading stays, marked stale, with no storm of retries`, async ({
        page,
        replicas,
      }) => {
        const site = await replicas.site(id);
        await visit(page, site.seed(longChat(60)));
        const good = await counted(page, 60);
        const before = site.historyRequests.length;
        site.failHistory(fault);
        await send(page, 'One more thing');
        await expect(meter(page)).toHaveAttribute('data-stale');
        expect((await counted(page, 62)).tokens).toBeGreaterThan(good.tokens);
        await expect(await openPopover(page)).toContainText('may be stale');
        await lull(page);
        // An expired token earns one more try, with a new one.
        expect(site.historyRequests.length - before).toBeLessThanOrEqual(fault === 'expired' ? 2 : 1);
      });
    }

    test('with no history, the meter and the note both say that they are partial', async ({ page, replicas }) => {
      const site = await replicas.site(id);
      site.failHistory('empty');
      await visit(page, site.seed(longChat(1200)));
      await expect(meter(page)).toHaveAttribute('data-coverage', 'partial');
      expect((await reading(page)).messages).toBeGreaterThanOrEqual(10);
      await expect(ring(page)).toHaveAccessibleName(/at least/i);
      expect((await arrived(await handOff(page))).split('\n## ')[0]).toMatch(/partial|only part/i);

      site.heal();
      await meter(page).getByRole('button', { name: 'Read the chat again' }).click();
      await counted(page, 1200);
    });

    test('an answer for the chat that was left is dropped', async ({ page, replicas }) => {
      const site = await replicas.site(id);
      const [slow, next] = [site.seed(longChat(30)), site.seed(longChat(4, { seed: 2 }))];
      const held = site.holdHistory();
      await visit(page, slow);
      await held.reached;
      await switchTo(page, next);
      const expected = await counted(page, 4);
      held.release();
      await lull(page);
      expect(await reading(page)).toEqual(expected);
    });

    test('a reply that is stored late is still counted', async ({ page, replicas }) => {
      const site = await replicas.site(id, { storeLag: 2000 });
      await visit(page, site.seed(longChat(4)));
      const before = await counted(page, 4);
      site.nextReply(prose(500), { chunk: 300, interval: 100 });
      await send(page, 'Go on');
      await lull(page);
      expect((await counted(page, 6)).tokens).toBeGreaterThan(before.tokens + 480);
    });
  });
}

test('chatgpt: a token that has expired is replaced', async ({ page, chatgpt }) => {
  await visit(page, chatgpt.seed(longChat(4)));
  await counted(page, 4);
  chatgpt.set({ session: 2 });
  await send(page, 'Still there?');
  await expect.poll(() => chatgpt.historyRequests.map(({ status }) => status)).toEqual([200, 401, 200]);
  await counted(page, 6);
  await expect(meter(page)).not.toHaveAttribute('data-stale');
});

test('chatgpt: a 429 in the middle of paging stops the reads of every tab', async ({ page, context, chatgpt }) => {
  await visit(page, chatgpt.set({ historyBudget: 3 }).seed(longChat(1200)));
  await expect(meter(page)).toHaveAttribute('data-coverage', 'partial');
  const second = await visit(await context.newPage(), chatgpt.seed(longChat(40)));
  await expect(meter(second)).toHaveAttribute('data-coverage', 'partial');
  expect(chatgpt.historyRequests.filter(({ status }) => status === 429)).toHaveLength(1);
});

for (const id of ['chatgpt', 'claude'] as const) {
  for (const temporary of [true, false]) {
    test(`${id}: with no history and no mark, the sidebar tells what may be stored (temporary: ${temporary})`, async ({
      page,
      replicas,
      extension,
    }) => {
      const site = await replicas.site(id);
      site.failHistory('server-error');
      const chat = site.seed({ messages: longChat(4), temporary });
      await visit(page, site.url({ chatId: chat.id }));
      await counted(page, 4, 'partial');
      const fresh = await handOff(page);
      await arrived(fresh);
      expect(fresh.url()).toBe(site.url({ temporary }));
      await expect(fresh.getByText('This chat is temporary, since Respool could not tell')).toHaveCount(
        Number(temporary),
      );
      expect(await extension.rows('notes')).toHaveLength(temporary ? 0 : 1);
      expect(await extension.rows('messages')).toHaveLength(temporary ? 0 : 4);
    });
  }
}
