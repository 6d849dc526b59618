import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  arrived,
  counted,
  exchange,
  expect,
  handOff,
  longChat,
  lull,
  meter,
  openPopover,
  prose,
  ring,
  send,
  test,
  visit,
} from './fixtures';
import { launch } from './launch';
import { SITES } from './layouts';
import { filesHolding } from './profile';

const everythingIn = (page) =>
  page.evaluate(async () => {
    const shadow = document.querySelector('respool-meter').shadowRoot.innerHTML;
    const databases = await indexedDB.databases();
    return JSON.stringify([document.documentElement.outerHTML, shadow, localStorage, sessionStorage, databases]);
  });

for (const id of SITES) {
  test(`${id}: markup stays text, and no request leaves the site or changes anything on it`, async ({
    page,
    replicas,
  }) => {
    const markup =
      '<img src="https://tracker.example/pixel" onerror="document.title=1"> ![x](https://tracker.example/md)';
    const site = await replicas.site(id);
    const messages = [...longChat(40), ...exchange(markup, `\`${markup}\``)];
    messages[0].files = [{ name: '<img src=x>.pdf' }];
    await visit(page, site.seed({ messages, title: markup }));
    await counted(page, 42);
    const fresh = await handOff(page);
    expect(await arrived(fresh)).toContain(markup);
    await expect(meter(fresh)).toContainText('<img src=x>.pdf');
    await send(fresh);
    await counted(fresh, 2);
    for (const tab of [page, fresh]) await expect(tab.locator('img[src]')).toHaveCount(0);

    expect(replicas.strays.map(({ url }) => url.href)).toEqual([]);
    expect(site.requests.filter(({ method, url }) => method !== 'GET' && !site.replica.isHistory(url))).toEqual([]);
  });
}

test.describe('a hostile page', () => {
  test('cannot start a handoff with events of its own making', async ({ page, context, chatgpt, extension }) => {
    await visit(page, chatgpt.seed(exchange('Write it all out.', prose(36_000))));
    await expect(meter(page).getByText('A note is ready')).toBeVisible();
    const pressEverything = () =>
      meter(page).evaluate((host) => {
        for (const control of host.shadowRoot.querySelectorAll('button, a, input, form')) {
          control.click();
          control.requestSubmit?.();
          control.onclick?.({ isTrusted: true });
          for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'keydown', 'keyup']) {
            control.dispatchEvent(new KeyboardEvent(type, { key: 'Enter', bubbles: true, composed: true }));
          }
        }
        postMessage({ service: 'handoff', method: 'start' }, '*');
      });
    const tabs = context.pages().length;
    await pressEverything();
    await lull(page);
    await expect(meter(page).getByRole('dialog')).toBeHidden();
    await openPopover(page);
    await pressEverything();
    await lull(page);
    expect(context.pages()).toHaveLength(tabs);
    expect(await extension.rows('notes')).toEqual([]);
  });

  test('sees nothing of another chat, and cannot reach the extension’s pages or its background', async ({
    page,
    context,
    chatgpt,
    claude,
    extension,
  }) => {
    const other = await context.newPage();
    await visit(other, chatgpt.seed({ title: 'Quince', messages: exchange('The code word is quince.', 'Noted.') }));
    await counted(other, 2);
    await arrived(await handOff(other));

    await visit(page, claude.url());
    await counted(page, 0);
    await ring(page).hover();
    await openPopover(page);
    expect(await everythingIn(page)).not.toMatch(/quince|"name":"respool"/i);

    // A site chooses its own policy, so this page has none.
    await page.route('https://claude.ai/chat/open', (route) =>
      route.fulfill({ contentType: 'text/html', body: '<p>' }),
    );
    await page.goto('https://claude.ai/chat/open');
    const reached = await page.evaluate(
      async (home) => {
        const read = (path: string) =>
          fetch(home + path).then(
            () => path,
            () => undefined,
          );
        const paths = await Promise.all(['library.html', 'options.html', 'popup.html', 'background.js'].map(read));
        return [...paths, window.chrome?.runtime?.sendMessage && 'messages'].filter(Boolean);
      },
      await extension.url(''),
    );
    expect(reached).toEqual([]);
  });
});

test('a temporary chat leaves nothing in the profile folder', async ({ replicas }) => {
  const profile = mkdtempSync(join(tmpdir(), 'respool-'));
  const browser = await launch(replicas, { profile });
  // Letters in no order, so that compression leaves them whole.
  const [ordinary, temporary] = ['Qz7vKx2mWp9jRb4t', 'Hn3cYf8gLd5sVu6e'];
  try {
    await expect.poll(() => browser.context.pages().length).toBe(2);
    const page = await browser.context.newPage();
    for (const [id, secret] of [
      ['chatgpt', temporary],
      ['claude', temporary],
      ['claude', ordinary],
    ]) {
      const site = await replicas.site(id);
      const messages = exchange(`The password is ${secret}.`, 'Noted.');
      await visit(page, site.seed({ messages, temporary: secret === temporary }));
      await counted(page, 2);
      const fresh = await handOff(page);
      expect(await arrived(fresh)).toContain(secret);
      await send(fresh);
      await counted(fresh, 2);
    }
    await expect.poll(() => browser.rows('chats')).toHaveLength(2);
    await browser.close();

    expect(filesHolding(profile, ordinary), 'the search finds what is stored').not.toEqual([]);
    expect(filesHolding(profile, temporary)).toEqual([]);
  } finally {
    await browser.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
});

for (const marked of [true, false]) {
  test(`the browser does not spill a huge temporary chat to disk while it is read (marked: ${marked})`, async ({
    replicas,
  }) => {
    const profile = mkdtempSync(join(tmpdir(), 'respool-'));
    const browser = await launch(replicas, { profile });
    const secret = 'Hn3cYf8gLd5sVu6e';
    try {
      await expect.poll(() => browser.context.pages().length).toBe(2);
      const page = await browser.context.newPage();
      const claude = await replicas.site('claude');
      const log = `The password is ${secret}. `.repeat(1000);
      const messages = [
        ...Array(400).fill(exchange(log, 'Noted.')).flat(),
        ...Array(20).fill(exchange('And?', 'Done.')).flat(),
      ];
      const chat = claude.seed({ messages, temporary: true });
      await visit(page, marked ? chat : claude.url({ chatId: chat.id }));
      await counted(page, 840);
      expect(filesHolding(profile, secret)).toEqual([]);
    } finally {
      await browser.close();
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    }
  });
}
