import { violations } from './axe';
import { draft, expect, longChat, meter, ring, test, visit } from './fixtures';
import { SURFACES } from './surfaces';

/** A 1280-pixel window at 200% zoom, then a phone-sized one. The popup sets its own width. */
const SMALL_WINDOWS = [
  { width: 640, height: 400 },
  { width: 360, height: 640 },
];

for (const [name, open] of Object.entries(SURFACES)) {
  for (const theme of ['light', 'dark']) {
    test(`${name}, ${theme}: axe finds nothing, and it fits small windows`, async ({ page, replicas, extension }) => {
      const surface = await open({ page, replicas, extension, theme });
      await surface.emulateMedia({ colorScheme: theme });
      const ours = surface.url().startsWith('chrome-extension:');
      await expect.poll(() => violations(surface, ours ? undefined : 'respool-meter')).toEqual([]);
      for (const size of SMALL_WINDOWS) {
        await surface.setViewportSize(size);
        const overhang = () => {
          const floating =
            document.querySelector('respool-meter')?.shadowRoot.querySelectorAll('.popover, .dock > * > *') ?? [];
          const edges = [...floating]
            .map((part) => part.getBoundingClientRect())
            .flatMap(({ left, right }) => [-left, right - innerWidth]);
          const scrolls = location.protocol === 'https:' ? 0 : document.documentElement.scrollWidth - innerWidth;
          return Math.max(0, scrolls, ...edges);
        };
        await expect.poll(() => surface.evaluate(overhang), `at ${size.width} pixels`).toBe(0);
      }
    });
  }
}

test('the handoff works from the keyboard alone', async ({ page, claude, context }) => {
  await visit(page, claude.seed(longChat(10)));
  await expect(meter(page)).toHaveAttribute('data-coverage', 'complete');
  await ring(page).focus();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeFocused();
  await page.keyboard.press('Tab');
  const [fresh] = await Promise.all([context.waitForEvent('page'), page.keyboard.press('Enter')]);
  await expect.poll(() => draft(fresh)).toContain('Where we stopped');
});

test('the shortcut is registered, and hands off the tab that it was pressed in', async ({
  page,
  claude,
  context,
  extension,
}) => {
  await visit(page, claude.seed(longChat(10)));
  await expect(meter(page)).toHaveAttribute('data-coverage', 'complete');
  const worker = await extension.worker();
  const commands = await worker.evaluate(() => chrome.commands.getAll());
  expect(commands.map(({ shortcut }) => shortcut)).toEqual(['', 'Alt+Shift+S', 'Alt+Shift+F']);
  const opened = context.waitForEvent('page');
  // A headless browser has no window to take the keys, so this fires the event that they would.
  await worker.evaluate(async () => {
    const [tab] = await chrome.tabs.query({ url: 'https://claude.ai/*' });
    chrome.commands.onCommand.dispatch('handoff', tab);
  });
  const fresh = await opened;
  await expect.poll(() => draft(fresh)).toContain('Where we stopped');
});
