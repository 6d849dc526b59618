import { parseNote } from '../../lib/note/parse-note';
import { arrived, counted, exchange, expect, handOff, longChat, meter, send, test, visit } from './fixtures';
import { SITES } from './layouts';
import { button, openPins, pinLine, pinsIn } from './review-page';

const FACT = 'The staging key rotates on Tuesdays';
const TYPED = 'Keep <img src=x onerror=alert(1)> & **stars** as_typed, 日本語 too';
const pinButton = (page) => button(meter(page), 'Pin');
const pinsSent = async (fresh) => parseNote(await arrived(fresh)).pins;

for (const id of SITES) {
  test(`${id}: selected and typed pins pass through handoffs unchanged until unpinned`, async ({ page, replicas }) => {
    const site = await replicas.site(id);
    await visit(page, site.seed([...longChat(40), ...exchange('When does it rotate?', FACT)]));
    await counted(page, 42);
    await page.getByText(FACT, { exact: true }).click({ clickCount: 3, position: { x: 20, y: 8 } });
    await pinButton(page).click();
    await expect(meter(page)).toContainText('Pinned.');
    await expect(pinButton(page)).toBeHidden();
    await pinLine(page, TYPED);
    await page.reload();
    await counted(page, 42);

    const second = await handOff(page);
    expect(await pinsSent(second)).toEqual([FACT, TYPED]);
    await send(second);
    await counted(second, 2);
    const popover = await openPins(second);
    await expect(pinsIn(second)).toHaveText([FACT, TYPED]);
    await expect(popover.locator('img')).toHaveCount(0);
    await button(popover, `Unpin ${FACT}`).click();
    await expect(pinsIn(second)).toHaveText([TYPED]);
    await second.keyboard.press('Escape');
    expect(await pinsSent(await handOff(second))).toEqual([TYPED]);
  });
}

test('the Pin button is reached with Tab, closes on Escape, and is not offered in the composer', async ({
  page,
  claude,
}) => {
  await visit(page, claude.seed(exchange('When does it rotate?', FACT)));
  await counted(page, 2);
  await page.locator('.r-editor').fill('A draft');
  await page.keyboard.press('Control+a');
  await page.getByText(FACT, { exact: true }).click();
  await page.getByText(FACT, { exact: true }).selectText();
  await expect(pinButton(page)).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(pinButton(page)).toBeHidden();
  await page.locator('.r-editor').selectText();
  await page.waitForTimeout(300);
  await expect(pinButton(page)).toBeHidden();

  await page.getByText(FACT, { exact: true }).click();
  await page.getByText(FACT, { exact: true }).selectText();
  await expect(pinButton(page)).toBeVisible();
  // The page's own click on it pins nothing.
  await pinButton(page).evaluate((pin: HTMLElement) => pin.click());
  await page.keyboard.press('Tab');
  await expect(pinButton(page)).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(meter(page)).toContainText('Pinned.');
  await openPins(page);
  await expect(pinsIn(page)).toHaveText([FACT]);
});

for (const temporary of [false, true]) {
  test(`a note pasted by hand brings its pins, and they can be unpinned (temporary: ${temporary})`, async ({
    page,
    claude,
    chatgpt,
    extension,
  }) => {
    await visit(page, claude.seed({ messages: longChat(20), temporary }));
    await counted(page, 20);
    await pinLine(page, FACT);
    await pinLine(page, TYPED);
    const note = await arrived(await handOff(page));

    await page.bringToFront();
    await visit(
      page,
      chatgpt.seed({ messages: [...exchange(note, 'Got it.'), ...longChat(6, { seed: 2 })], temporary }),
    );
    await counted(page, 8);
    const popover = await openPins(page);
    await expect(pinsIn(page)).toHaveText([FACT, TYPED]);
    await button(popover, `Unpin ${FACT}`).click();
    await expect(pinsIn(page)).toHaveText([TYPED]);
    await page.keyboard.press('Escape');
    await extension.killWorker();
    const next = await arrived(await handOff(page));
    expect(parseNote(next).pins).toEqual([TYPED]);
    expect(next).not.toContain(FACT);
    if (temporary) expect(await extension.rows('preferences')).toEqual([]);
  });
}

test('a pin that would crowd out the note is refused, and stays in the box', async ({ page, claude }) => {
  await visit(page, claude.seed(longChat(4)));
  await counted(page, 4);
  const popover = await openPins(page);
  await button(popover, 'Pin').click();
  await expect(popover).toContainText('Type or select the text to pin.');
  const long = 'many different words 12345 '.repeat(900);
  await popover.getByLabel('A line to pin').fill(long);
  await button(popover, 'Pin').click();
  await expect(popover).toContainText('Pin less, or choose a larger note size.');
  await expect(popover.getByLabel('A line to pin')).toHaveValue(long);
  await expect(pinsIn(page)).toHaveCount(0);
});
