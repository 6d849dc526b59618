import { gate } from '../replicas/kit/gate';
import {
  arrived,
  counted,
  draft,
  expect,
  handOff,
  handoffButton,
  longChat,
  meter,
  openPopover,
  send,
  test,
  visit,
} from './fixtures';
import { BUILD } from './launch';
import { SITES } from './layouts';

test.describe('a killed worker', () => {
  test('finishes a count that it was in the middle of', async ({ page, chatgpt, extension }) => {
    const [first, second] = [chatgpt.holdHistory(), chatgpt.holdHistory()];
    first.release();
    await visit(page, chatgpt.seed(longChat(400)));
    await second.reached;
    await extension.killWorker();
    second.release();
    await counted(page, 400);
    await expect.poll(async () => (await extension.rows('messages')).length).toBe(400);
  });

  test('reads only the new turns afterwards', async ({ page, chatgpt, extension }) => {
    await visit(page, chatgpt.seed(longChat(400)));
    await counted(page, 400);
    await expect.poll(() => extension.rows('branches')).toHaveLength(1);
    await extension.killWorker();
    const before = chatgpt.historyRequests.length;
    await send(page, 'Next');
    await counted(page, 402);
    await expect.poll(() => chatgpt.historyRequests.length).toBe(before + 1);
  });

  for (const delay of [0, 15, 40, 100, 250]) {
    test(`${delay} ms after the press still delivers one note to one tab`, async ({
      page,
      context,
      claude,
      extension,
    }) => {
      await visit(page, claude.seed(longChat(600)));
      await counted(page, 600);
      await openPopover(page);
      await handoffButton(page).click();
      await page.waitForTimeout(delay);
      await extension.killWorker();

      const freshTabs = () => context.pages().filter((tab) => tab.url() === claude.url());
      await expect.poll(() => freshTabs().length).toBe(1);
      await arrived(freshTabs()[0]);
      await expect(meter(page).getByText('Writing the note')).toBeHidden();
      const notes = await extension.rows('notes');
      expect(notes.map(({ text }) => text)).toEqual([await draft(freshTabs()[0])]);
      expect(freshTabs()).toHaveLength(1);
    });
  }

  test('delivers a note to a tab that loads afterwards, and links the chats', async ({
    page,
    claude,
    replicas,
    extension,
  }) => {
    await visit(page, claude.seed(longChat(8)));
    await counted(page, 8);
    const loading = gate();
    replicas.mount('claude.ai', async (request, fromPage) => {
      if (request.url === claude.url()) await loading.pass();
      return claude.handle(request, fromPage);
    });
    const opening = handOff(page);
    await loading.reached;
    await expect(meter(page).getByRole('button', { name: 'Copy note' })).toBeVisible();
    await extension.killWorker();
    loading.release();
    const fresh = await opening;
    await arrived(fresh);
    await extension.killWorker();
    await send(fresh);
    await expect.poll(() => extension.rows('handoffs')).toMatchObject([{ toUrl: fresh.url() }]);
  });
});

test('after an update, open tabs have one working ring and no errors', async ({ context, replicas, extension }) => {
  const errors = [];
  const tabs = [];
  for (const id of SITES) {
    const tab = await context.newPage();
    const session = await context.newCDPSession(tab);
    // Unlike Playwright's own event, this one covers the extension's world too.
    session.on('Runtime.exceptionThrown', ({ exceptionDetails }) =>
      errors.push(exceptionDetails.exception.description),
    );
    await session.send('Runtime.enable');
    await visit(tab, (await replicas.site(id)).seed(longChat(30)));
    await counted(tab, 30);
    await openPopover(tab);
    await meter(tab).evaluate((host) => host.setAttribute('data-before-update', ''));
    tabs.push(tab);
  }
  await extension.reload();
  for (const tab of tabs) {
    await expect(tab.locator('respool-meter[data-before-update]')).toHaveCount(0);
    await send(tab, 'Still there?');
    await counted(tab, 32);
    await expect(meter(tab)).toHaveCount(1);
    await arrived(await handOff(tab));
  }
  expect(errors).toEqual([]);
});

test.describe('installation', () => {
  test.use({ ownBrowser: { extension: false, args: ['--enable-unsafe-extension-debugging'] } });

  test('gives tabs that are already open a ring, without a reload', async ({ context, replicas }) => {
    const tabs = [];
    for (const id of SITES)
      tabs.push(await visit(await context.newPage(), (await replicas.site(id)).seed(longChat(60))));
    const session = await context.browser().newBrowserCDPSession();
    await session.send('Extensions.loadUnpacked', { path: BUILD });
    for (const tab of tabs) await counted(tab, 60);
    await expect.poll(() => context.pages().filter((tab) => tab.url().endsWith('/welcome.html')).length).toBe(1);
  });
});

test('offline, the reading stays and the note is still written', async ({ page, context, claude, extension }) => {
  await visit(page, claude.seed(longChat(200)));
  await counted(page, 200);
  await expect.poll(() => extension.rows('branches')).toHaveLength(1);
  await context.setOffline(true);
  await extension.killWorker();
  const fresh = await handOff(page);
  await expect(meter(page).getByRole('button', { name: 'Copy note' })).toBeVisible();
  await counted(page, 200);
  const [note] = await extension.rows('notes');
  expect(note.messageCount).toBe(200);

  await context.setOffline(false);
  await visit(fresh, claude.url());
  expect(await arrived(fresh)).toBe(note.text);
});

test('with storage full, the ring and the handoff work, and say that the note was not kept', async ({
  page,
  claude,
  extension,
}) => {
  // No quota applies to an extension with unlimited storage, so writes are failed in the way that a full disk fails them.
  await (await extension.worker()).evaluate(() => {
    const { put, add } = IDBObjectStore.prototype;
    const aborting = (write) =>
      function (...input) {
        const request = write.apply(this, input);
        this.transaction.abort();
        return request;
      };
    Object.assign(IDBObjectStore.prototype, { put: aborting(put), add: aborting(add) });
    chrome.storage.local.set = () => Promise.reject(new Error('IO error: FILE_ERROR_NO_SPACE'));
  });
  await visit(page, claude.seed(longChat(200)));
  await counted(page, 200);
  await arrived(await handOff(page));
  await expect(meter(page).getByText(/could not be saved/)).toBeVisible();
  expect(await extension.rows('notes')).toEqual([]);
});
