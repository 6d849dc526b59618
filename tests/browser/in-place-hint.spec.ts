import { expect } from './fixtures';
import { chatOf, test } from './in-place';
import { hint, say, summarized } from './llama-page';

const AT_FOOT = `main { display: flex; flex-direction: column; height: 100vh } #thread { flex: 1; height: auto }
  form { margin: 0 }`;
const LAYOUTS = {
  'with room below it': '#thread { height: 400px }',
  'at the foot of the window': AT_FOOT,
  'with a control below it': AT_FOOT,
};

const composerBox = (page) => page.locator('[data-slot="input-area"]').boundingBox();

for (const [name, content] of Object.entries(LAYOUTS)) {
  test(`the news of a summary sits under a composer ${name}`, async ({ page, open }) => {
    await open(chatOf(60));
    await summarized(page);
    await page.addStyleTag({ content });
    if (name.includes('control')) {
      await page
        .locator('main')
        .evaluate((main) => main.insertAdjacentHTML('beforeend', '<button id="more">More</button>'));
    }
    await expect(hint(page)).toContainText('were just summarized');
    const floor = async () =>
      name.includes('control') ? (await page.locator('#more').boundingBox()).y : page.viewportSize().height;
    await expect(async () => {
      const [box, line] = [await composerBox(page), await hint(page).boundingBox()];
      expect(line.y - (box.y + box.height)).toBeGreaterThanOrEqual(0);
      expect(line.y - (box.y + box.height)).toBeLessThan(8);
      expect(line.y + line.height).toBeLessThanOrEqual(await floor());
    }).toPass({ timeout: 30_000 });
    await page.screenshot({ path: test.info().outputPath('hint.png') });

    await say(page, 'Go on.');
    await expect(hint(page)).toHaveCount(0);
    await expect.poll(() => page.evaluate(() => document.getAnimations().length), 'the room is given back').toBe(0);
  });
}

test('the news of a summary stays in sight above a composer that cannot move', async ({ page, open }) => {
  await open(chatOf(60));
  await summarized(page);
  await page.addStyleTag({
    content: '[data-slot="input-area"] { position: fixed; top: calc(100vh - 90px); width: 700px }',
  });
  await expect(async () => {
    const [box, line] = [await composerBox(page), await hint(page).boundingBox()];
    expect(box.y - (line.y + line.height)).toBeGreaterThanOrEqual(0);
    expect(box.y - (line.y + line.height)).toBeLessThan(60);
  }).toPass({ timeout: 30_000 });
});
