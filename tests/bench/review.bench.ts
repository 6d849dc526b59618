/** Times the review, and the press with and without a prepared note. Each figure is the middle of three chats. */
import type { Page } from '@playwright/test';
import { handoffButton, openPopover, visit } from '../browser/chat-page';
import { type Browser, launch } from '../browser/launch';
import { button, noteBox, noteIn, opened } from '../browser/review-page';
import { type Flavour, longChat } from '../replicas/kit/long-chat';
import { Replicas } from '../replicas/kit/server';
import type { Site } from '../replicas/kit/site';
import type { Row } from '../support/report';
import { middle } from './page-thread';
import { countedAt, timeOf } from './time-of';

const SIZES = [10, 1000, 10_000];
const FLAVOURS: Flavour[] = ['programmer', 'novelist', 'student'];
const TYPED = ' Also the refunds.';

/** Each page notes when it was acted on, so that the test tool's delays stay out of the figures. */
const STOPWATCH = `for (const type of ['click', 'change', 'input']) addEventListener(type, () => { window.actedAt = Date.now(); }, true);`;
const WRITTEN = `document.querySelector('textarea:not([readonly])')`;

const actedAt = (page: Page): Promise<number> => page.evaluate('actedAt');
const since = async (page: Page, condition: string) => (await timeOf(page, condition)) - (await actedAt(page));

/** From a press to the fresh tab, with the worker stopped, as it is after half a minute of reading. */
async function timePress(browser: Browser, page: Page, prepared: boolean): Promise<number> {
  const worker = await browser.worker();
  const keys = () => worker.evaluate(async () => Object.keys(await chrome.storage.session.get(null)));
  while (!(await keys()).some((key) => key.startsWith('prepared:'))) await page.waitForTimeout(200);
  if (!prepared) {
    const stale = (await keys()).filter((key) => key.startsWith('prepared:'));
    await worker.evaluate((stale) => chrome.storage.session.remove(stale), stale);
  }
  await page.bringToFront();
  await browser.killWorker();
  const fresh = await opened(handoffButton(page));
  await fresh.waitForLoadState();
  const time = (await fresh.evaluate<number>('performance.timeOrigin')) - (await actedAt(page));
  await fresh.waitForTimeout(2000);
  await fresh.close();
  return time;
}

async function timeReview(browser: Browser, site: Site, size: number, flavour: Flavour) {
  const page = await browser.context.newPage();
  // A low trigger, so that the hint offers a note at every size, with a drain target that leaves the note its size.
  const settings = { global: { triggerTokens: size > 100 ? 20_000 : 300 } };
  await (await browser.worker()).evaluate((settings) => chrome.storage.local.set({ settings }), settings);
  await visit(page, site.seed(longChat(size, { seed: 9000 + size, flavour })));
  await countedAt(page, size);
  // Storing and indexing follow a first reading; a person does not press within that time.
  await page.waitForTimeout(1500 + size / 2);

  const review = await opened(button(await openPopover(page), 'Review first'));
  await review.waitForLoadState();
  const times = { 'Review first, to the note': (await timeOf(review, WRITTEN)) - (await actedAt(page)) };
  times['Review first, to the loss report'] =
    (await timeOf(review, `!document.body.textContent.includes('Comparing the note')`)) - (await actedAt(page));

  const counted = JSON.stringify(await review.locator('#note-size').textContent());
  await noteBox(review).press('Control+End');
  await review.keyboard.insertText(TYPED);
  times['An edit, to its size'] = await since(
    review,
    `document.querySelector('#note-size').textContent !== ${counted}`,
  );
  await review.waitForTimeout(1500);
  await review.getByLabel('Preset').selectOption('coding');
  times['A change of preset'] = await since(review, WRITTEN);
  await noteIn(review);
  await review.waitForTimeout(1500);
  await review.getByRole('button', { name: /^Hand off from/ }).click();
  times['The list of messages'] = await since(review, `document.querySelector('.turns li')`);
  await review.close();

  await page.bringToFront();
  await openPopover(page);
  times['Press to new tab, note prepared'] = await timePress(browser, page, true);
  times['Press to new tab, note not prepared'] = await timePress(browser, page, false);
  await browser.reset();
  return times;
}

export default async function measure(): Promise<Row[]> {
  const replicas = await Replicas.start();
  const browser = await launch(replicas);
  try {
    await browser.context.addInitScript(STOPWATCH);
    const site = await replicas.site('claude');
    const runs = SIZES.map(() => []);
    for (const [index, size] of SIZES.entries()) {
      for (const flavour of FLAVOURS) runs[index].push(await timeReview(browser, site, size, flavour));
    }
    const rows = Object.keys(runs[0][0]).map((measure) => {
      const figures = runs.map((atSize) => middle(atSize.map((times) => times[measure])));
      const value = `${figures.map((figure) => figure.toFixed(0)).join(' / ')} ms`;
      return { measure, value, target: 'at most 10 times more at 10,000', met: figures[2] <= 10 * figures[1] };
    });
    return [{ measure: 'Messages', value: SIZES.map((size) => size.toLocaleString('en')).join(' / ') }, ...rows];
  } finally {
    await browser.close();
    replicas.close();
  }
}
