import {
  arrived,
  chooseModel,
  counted,
  exchange,
  expect,
  handoffButton,
  longChat,
  lull,
  meter,
  openPopover,
  prose,
  reading,
  ring,
  send,
  setDraft,
  test,
  visit,
} from './fixtures';
import { LAYOUTS } from './layouts';

/** `gpt-6` on the replica has a window of 52,815 tokens. */
const filled = (tokens: number) => [...exchange('Write it all out.', prose(tokens)), ...longChat(2)];
const hint = (page) => meter(page).getByRole('status').first();

const boxesOf = (page) =>
  page
    .locator('.r-composer:visible')
    .evaluate((composer) =>
      [composer, ...composer.querySelectorAll('button, .r-editor')].map((part) =>
        part.getBoundingClientRect().toJSON(),
      ),
    );

/** What is wrong with the ring's place, if anything. */
async function misplacement(page) {
  const [{ x, y, width, height }, [composer, ...controls]] = [await ring(page).boundingBox(), await boxesOf(page)];
  const within = (box, margin) =>
    x < box.right + margin && x + width > box.left - margin && y < box.bottom + margin && y + height > box.top - margin;
  if (controls.some((box) => within(box, -2))) return 'covers a control';
  return within(composer, 40) ? undefined : 'is far from the composer';
}

const lightness = (locator) =>
  locator.evaluate((element) => {
    const canvas = new OffscreenCanvas(1, 1).getContext('2d');
    canvas.fillStyle = getComputedStyle(element).backgroundColor;
    canvas.fillRect(0, 0, 1, 1);
    return canvas.getImageData(0, 0, 1, 1).data[1];
  });

for (const { id, layout, name } of LAYOUTS) {
  test(`${name}: the ring sits in the composer, shifts nothing and follows the theme`, async ({ page, replicas }) => {
    const site = await replicas.site(id, { layout, deadComposer: true });
    await visit(page, site.seed(longChat(6)));
    await counted(page, 6);
    await expect.poll(() => misplacement(page)).toBeUndefined();
    const besideModel = async () => {
      const [own, model] = [await ring(page).boundingBox(), await page.locator('.r-model:visible').boundingBox()];
      return Math.hypot(model.x - own.x - own.width, model.y + model.height / 2 - own.y - own.height / 2);
    };
    // The classic layout has its model in the header.
    if (layout !== 'classic') await expect.poll(besideModel).toBeLessThan(12);

    await setDraft(page, 'A draft\nof several\nlines');
    await page.setViewportSize({ width: 600, height: 700 });
    await expect.poll(() => misplacement(page)).toBeUndefined();
    if (layout !== 'classic') await expect.poll(besideModel).toBeLessThan(12);

    const popover = await openPopover(page);
    expect(await lightness(popover)).toBeGreaterThan(200);
    await page.emulateMedia({ colorScheme: 'dark' });
    await expect.poll(() => lightness(popover)).toBeLessThan(80);

    const withRing = await boxesOf(page);
    await meter(page).evaluate((host) => host.remove());
    expect(await boxesOf(page)).toEqual(withRing);
    await page.evaluate(() => window.replica.replaceComposer());
    await expect(ring(page)).toBeVisible();
  });

  test(`${name}: with no anchor the ring floats by the composer and covers none of its controls`, async ({
    page,
    replicas,
  }) => {
    const site = await replicas.site(id, { layout, redesigned: ['anchor'] });
    await visit(page, site.seed(longChat(6)));
    await counted(page, 6);
    await setDraft(page, 'A draft');
    await expect.poll(() => misplacement(page)).toBeUndefined();
  });
}

test('hover and focus show the usage and the longest reply', async ({ page, claude }) => {
  await visit(page, claude.seed(longChat(30)));
  await counted(page, 30);
  const tooltip = meter(page).getByRole('tooltip');
  await expect(tooltip).toBeHidden();
  await ring(page).hover();
  await expect(tooltip).toHaveText(/^Context Window Usage\d\.\dK \/ \d+\.\dK tokens \(\d%\)Max output: 64\.0K tokens$/);
  await page.mouse.move(0, 0);
  await expect(tooltip).toBeHidden();
  await page.keyboard.press('Shift+Tab');
  await expect(ring(page)).toBeFocused();
  await expect(tooltip).toBeVisible();
});

test('the longest reply is left out for a model that nobody has published it for', async ({ page, claude }) => {
  await visit(page, claude.seed({ messages: longChat(2), model: 'claude-unheard-of-9' }));
  await counted(page, 2);
  await ring(page).hover();
  await expect(meter(page).getByRole('tooltip')).toHaveText(/%\)$/);
});

test('the popover says how each figure was got, and works from the keyboard', async ({ page, context, claude }) => {
  await visit(page, claude.seed(longChat(30)));
  await counted(page, 30);
  await ring(page).press('Enter');
  const popover = meter(page).getByRole('dialog');
  await expect(popover).toContainText(
    /estimated, in 30 messages.*200\.0K, from our table of .*20\d\d.*prompt.*about \d/,
  );
  await page.keyboard.press('Escape');
  await expect(popover).toBeHidden();
  await expect(ring(page)).toBeFocused();

  await page.keyboard.press('Space');
  await expect(popover).toBeVisible();
  await expect(async () => {
    await page.keyboard.press('Tab');
    await expect(handoffButton(page)).toBeFocused({ timeout: 100 });
  }).toPass({ intervals: [0], timeout: 30_000 });
  const [fresh] = await Promise.all([context.waitForEvent('page'), page.keyboard.press('Enter')]);
  await arrived(fresh);
});

test('the window follows the model picker', async ({ page, chatgpt, claude }) => {
  await visit(page, chatgpt.url());
  expect((await counted(page, 0)).window).toBe(52_815);
  await chooseModel(page, 'gpt-6-thinking');
  await expect.poll(() => reading(page)).toMatchObject({ window: 262_144 });

  await visit(page, claude.seed(longChat(4)));
  expect((await counted(page, 4)).window).toBe(200_000);
  await chooseModel(page, 'claude-opus-5-5');
  await expect.poll(() => reading(page)).toMatchObject({ window: 1_000_000 });
});

test('at the trigger the ring changes colour and shape, and a hint appears once', async ({ page, chatgpt }) => {
  const look = () =>
    ring(page).evaluate((button) => {
      const parts = [button, ...button.querySelectorAll('*')];
      const styles = parts.flatMap((part) =>
        [null, '::before', '::after'].map((pseudo) => getComputedStyle(part, pseudo)),
      );
      const of = (...names: string[]) =>
        styles.map((style) => names.map((name) => style.getPropertyValue(name))).join();
      return {
        colour: of('background-image')
          .match(/rgba?\(.*?\)/g)
          .join(),
        shape: of('content', 'border-radius', 'clip-path', 'mask-image', 'rotate'),
      };
    });
  await visit(page, chatgpt.seed(filled(28_000)));
  await counted(page, 4);
  const calm = await look();
  await expect(hint(page)).toBeEmpty();

  chatgpt.nextReply(prose(6000), { chunk: 12_000 });
  await send(page, 'More');
  await expect(hint(page)).toContainText('A note is ready');
  await page.mouse.move(0, 0);
  const alert = await look();
  expect(alert.colour).not.toBe(calm.colour);
  expect(alert.shape).not.toBe(calm.shape);

  await hint(page).getByRole('button', { name: 'Dismiss' }).click();
  await expect(hint(page)).toBeEmpty();
  await send(page, 'A little more');
  await counted(page, 8);
  await page.reload();
  await counted(page, 8);
  await lull(page);
  await expect(hint(page)).not.toContainText('A note is ready');
});

test('the hint starts the handoff with one press', async ({ page, context, chatgpt }) => {
  await visit(page, chatgpt.seed(filled(36_000)));
  const [fresh] = await Promise.all([
    context.waitForEvent('page'),
    hint(page)
      .getByRole('button', { name: /fresh chat/ })
      .click(),
  ]);
  await arrived(fresh);
});

for (const [id, tokens, outcome] of [
  ['chatgpt', 60_000, 'lost sight of'],
  ['claude', 200_000, 'compacts'],
] as const) {
  test(`past 100%, the hint says what ${id} does`, async ({ page, replicas }) => {
    await visit(page, (await replicas.site(id)).seed(filled(tokens)));
    await expect(hint(page)).toContainText(outcome);
  });
}

test('gemini: the plan is asked for once, in place of the warning', async ({ page, gemini }) => {
  await visit(page, gemini.seed(filled(30_000)));
  expect((await counted(page, 4)).window).toBe(32_000);
  await hint(page).getByRole('button', { name: /Plus/ }).click();
  await expect.poll(() => reading(page)).toMatchObject({ window: 128_000 });
  await visit(page, gemini.seed(filled(30_000)));
  expect((await counted(page, 4)).window).toBe(128_000);
  await expect(hint(page)).toBeEmpty();
});
