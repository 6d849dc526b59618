/** Times each feature through the interface, on all three sites, at three sizes. Each figure is the middle of three chats. */
import { handoffButton, ring, switchTo, visit } from '../browser/chat-page';
import { type Browser, launch } from '../browser/launch';
import { SITES } from '../browser/layouts';
import { type Flavour, longChat } from '../replicas/kit/long-chat';
import { Replicas } from '../replicas/kit/server';
import type { Site } from '../replicas/kit/site';
import type { Row } from '../support/report';
import { extensionShare, middle } from './page-thread';
import { countedAt, timeOf } from './time-of';

const SIZES = [10, 1000, 10_000];
const FLAVOURS: Flavour[] = ['programmer', 'novelist', 'student'];
const TYPED = 'Could you also cover the case of an empty list?';

/** Each page notes the time of these events itself, so that the test tool's delays stay out of the figures. */
const STOPWATCH = `
  addEventListener('click', () => { window.clickedAt = Date.now(); }, true);
  const watch = setInterval(() => {
    if (!window.replica?.isReady()) return;
    window.readyAt ??= Date.now();
    if (replica.draft()?.includes('Respool §')) window.noteAt = Date.now();
    if (window.noteAt || replica.route().chatId) clearInterval(watch);
  }, 5);`;

async function timeFeatures(browser: Browser, site: Site, size: number, flavour: Flavour) {
  const chat = site.seed(longChat(size, { seed: 7000 + size, flavour }));
  const page = await browser.context.newPage();
  const earlier = site.historyRequests.length;
  await browser.killWorker();
  await visit(page, chat);
  const counted = await countedAt(page, size);
  const times = {
    'First reading, from the history’s arrival': counted - site.historyRequests.at(-1).answeredAt,
    'First reading, from the page being ready':
      counted - (await timeOf(page, 'window.readyAt').then(() => page.evaluate('readyAt'))),
  };
  const requests = site.historyRequests.length - earlier;

  await switchTo(page, {});
  await countedAt(page, 0);
  // Storing and indexing follow a first reading; a person does not come back within that time.
  await page.waitForTimeout(1000 + size / 2);
  const left = Date.now();
  await switchTo(page, chat);
  times.Reopening = (await countedAt(page, size)) - left;

  await page.locator('.r-editor').click();
  await page.waitForTimeout(1000);
  const session = await browser.context.newCDPSession(page);
  const typing = await extensionShare(session, new URL(chat.url).origin, () =>
    page.keyboard.type(TYPED, { delay: 40 }),
  );
  times['Typing, our time per key'] = typing.ours / TYPED.length;

  await ring(page).click();
  const opened = await timeOf(
    page,
    `document.querySelector('respool-meter').shadowRoot.querySelector('[role=dialog] button')`,
  );
  times['Popover, first opening'] = opened - (await page.evaluate('clickedAt'));

  const popup = await browser.open('popup.html');
  const shown = await timeOf(popup, `/tokens \\(/.test(document.body.textContent)`);
  times.Popup = shown - (await popup.evaluate('performance.timeOrigin'));
  await popup.close();

  // Someone who reads a long reply before pressing finds the worker stopped.
  await browser.killWorker();
  const [fresh] = await Promise.all([browser.context.waitForEvent('page'), handoffButton(page).click()]);
  await timeOf(fresh, 'window.noteAt');
  const [tabAt, readyAt, noteAt] = await fresh.evaluate('[performance.timeOrigin, readyAt, noteAt]');
  times['Note, from the press to the new tab'] = tabAt - (await page.evaluate('clickedAt'));
  times['Insertion, from the composer being ready'] = noteAt - readyAt;
  times['Press to note in the composer, less the site’s load'] =
    times['Note, from the press to the new tab'] + noteAt - readyAt;
  await browser.reset();
  return { times, requests };
}

const LIMITS_AT_1000 = {
  'First reading, from the history’s arrival': 1500,
  'Press to note in the composer, less the site’s load': 2000,
};

function rowsFor(site: Site, runs): Row[] {
  const rows = Object.keys(runs[0][0].times).map((measure) => {
    const figures = runs.map((atSize) => middle(atSize.map(({ times }) => times[measure])));
    const [, thousand, most] = figures;
    const limit = LIMITS_AT_1000[measure];
    return {
      measure: `${site.replica.name}: ${measure}`,
      value: `${figures.map((figure) => figure.toFixed(figure < 10 ? 2 : 0)).join(' / ')} ms`,
      target: `${limit ? `${limit} ms at 1,000; ` : ''}at most 10 times more at 10,000`,
      met: thousand <= (limit ?? thousand) && most <= 10 * thousand,
    };
  });
  const requests = runs.map(([{ requests }]) => requests).join(' / ');
  return [...rows, { measure: `${site.replica.name}: history requests for a first reading`, value: requests }];
}

export default async function measure(): Promise<Row[]> {
  const replicas = await Replicas.start();
  const browser = await launch(replicas);
  const rows: Row[] = [{ measure: 'Messages', value: SIZES.map((size) => size.toLocaleString('en')).join(' / ') }];
  try {
    await browser.context.addInitScript(`if (location.protocol === 'https:') {${STOPWATCH}}`);
    await browser.worker();
    for (const id of SITES) {
      const site = await replicas.site(id);
      const runs = SIZES.map(() => []);
      for (const [index, size] of SIZES.entries()) {
        for (const flavour of FLAVOURS) runs[index].push(await timeFeatures(browser, site, size, flavour));
      }
      rows.push(...rowsFor(site, runs));
    }
    return rows;
  } finally {
    await browser.close();
    replicas.close();
  }
}
