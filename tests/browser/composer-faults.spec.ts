import type { SiteOptions } from '../replicas/kit/types';
import {
  arrived,
  counted,
  draft,
  exchange,
  expect,
  handOff,
  longChat,
  lull,
  meter,
  send,
  test,
  visit,
} from './fixtures';
import { SITES } from './layouts';

const MARKUP = exchange('Why is <b>this</b> not **bold**?', 'Because of:\n\n```html\n  <i>a_b</i>\n\n\t<br>\n```');
const SAVED_DRAFT = 'A draft from *yesterday*\nin two lines';

const TROUBLES: Record<string, Partial<SiteOptions>> = {
  'mounts late': { composerDelay: 2000 },
  'is replaced': { composerReplacedAfter: 700 },
  'holds a draft': { draft: SAVED_DRAFT },
  'flattens lines, parses tags and reverts written nodes': {
    draft: SAVED_DRAFT,
    editorFaults: ['flatten', 'parse-tags', 'revert-foreign-nodes'],
  },
  'commits late': { editorFaults: ['commit-late'] },
};

for (const id of SITES) {
  test.describe(id, () => {
    for (const [trouble, options] of Object.entries(TROUBLES)) {
      test(`the note arrives exactly, once, in a composer that ${trouble}`, async ({ page, replicas, extension }) => {
        const site = await replicas.site(id);
        await visit(page, site.seed(MARKUP));
        await counted(page, 2);
        site.set(options);
        const fresh = await handOff(page);
        await page.keyboard.press('Escape');
        await expect(meter(page).getByText('Continued in a fresh chat')).toBeVisible();
        const [{ text }] = await extension.rows('notes');
        const expected = options.draft ? `${options.draft}\n\n${text}` : text;
        await expect.poll(() => draft(fresh)).toBe(expected);
        await lull(fresh);
        expect(await draft(fresh)).toBe(expected);
      });
    }

    test('a long note goes in as text, within the limit, and is sent as it was written', async ({
      page,
      replicas,
      extension,
    }) => {
      const site = await replicas.site(id);
      const settings = { global: { noteSize: 'full', keepRecent: 50 } };
      await (await extension.worker()).evaluate((settings) => chrome.storage.local.set({ settings }), settings);
      await visit(page, site.seed(longChat(300)));
      await counted(page, 300);
      const fresh = await handOff(page);
      await arrived(fresh);
      const [{ text }] = await extension.rows('notes');
      expect(text.length).toBeGreaterThan(10_000);
      await expect.poll(() => draft(fresh)).toBe(text);
      await send(fresh);
      expect(site.sent).toMatchObject([{ text, files: [] }]);
    });
  });
}

for (const [trouble, options] of Object.entries({
  'takes nothing': { editorFaults: ['refuse'], draft: SAVED_DRAFT },
  'cuts the note short': { composerLimit: 200, draft: SAVED_DRAFT },
} satisfies typeof TROUBLES)) {
  test(`when the composer ${trouble}, its draft stays and the note is offered to copy`, async ({
    page,
    context,
    claude,
    extension,
  }) => {
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await visit(page, claude.seed(MARKUP));
    await counted(page, 2);
    claude.set(options);
    const fresh = await handOff(page);
    await meter(fresh).getByRole('button', { name: 'Copy note' }).click();
    const [{ text }] = await extension.rows('notes');
    await expect.poll(() => fresh.evaluate(() => navigator.clipboard.readText())).toBe(text);
    expect(await draft(fresh)).toBe(SAVED_DRAFT);
  });
}

test('with no composer at all, the chat is still counted and its note can be copied', async ({ page, claude }) => {
  await visit(page, claude.set({ redesigned: ['composer'] }).seed(MARKUP));
  await counted(page, 2);
  await handOff(page);
  await expect(meter(page).getByRole('button', { name: 'Copy note' })).toBeVisible();
});
