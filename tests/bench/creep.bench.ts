/** Whether time and memory creep up over 200 chat switches, or with 20 tabs open. */
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { switchTo, visit } from '../browser/chat-page';
import { launch } from '../browser/launch';
import type { Chat } from '../replicas/kit/chat';
import { longChat } from '../replicas/kit/long-chat';
import { Replicas } from '../replicas/kit/server';
import type { Row } from '../support/report';
import { heap, middle } from './page-thread';
import { countedAt } from './time-of';
import { workerMegabytes } from './worker-memory';

const SWITCHES = 200;
const TABS = 20;
/** The first switches fill bounded caches and warm the compiler, so growth is measured from here. */
const WARM = 50;
/** A quick reader's. With none, a count waits for the chat before it to be stored and indexed, which has a row of its own. */
const PAUSE_MS = 500;

async function timeToCount(page: Page, chat: Chat, open: typeof switchTo, pause = PAUSE_MS): Promise<number> {
  await sleep(pause);
  const start = Date.now();
  await open(page, chat);
  return (await countedAt(page, chat.messages.size)) - start;
}

// Every chat is new, and differs in length from the one before.
const nextChat = (site) => site.seed(longChat(200 + 2 * (site.chats.size % 2), { seed: 9000 + site.chats.size }));

/** The replica itself holds on to each chat and slows with many tabs, so the same is done without Respool. */
async function barePage(replicas: Replicas) {
  const browser = await launch(replicas, { extension: false });
  try {
    const site = await replicas.site('claude');
    const page = await visit(await browser.context.newPage(), site.url());
    const session = await browser.context.newCDPSession(page);
    const [heaps, switches] = [[], []];
    for (let count = 1; count <= SWITCHES; count++) {
      await sleep(PAUSE_MS);
      const [chat, start] = [nextChat(site), Date.now()];
      await switchTo(page, chat);
      switches.push(Date.now() - start);
      if (count === WARM || count === SWITCHES) heaps.push(await heap(session));
    }
    const openings = [];
    while (openings.length < TABS) {
      const [tab, chat] = [await browser.context.newPage(), nextChat(site)];
      await sleep(PAUSE_MS);
      const start = Date.now();
      await visit(tab, chat);
      openings.push(Date.now() - start);
    }
    return { heaps, switches, first: middle(openings.slice(0, 5)), last: middle(openings.slice(-5)) };
  } finally {
    await browser.close();
    replicas.reset();
  }
}

function steady(measure: string, unit: string, early: number, late: number, allowance: number): Row {
  const digits = unit === 'MB' ? 2 : 0;
  return {
    measure,
    value: `${early.toFixed(digits)}, then ${late.toFixed(digits)} ${unit}`,
    target: `at most ${allowance.toFixed(digits)} ${unit} more`,
    met: late - early <= allowance,
  };
}

export default async function measure(): Promise<Row[]> {
  const replicas = await Replicas.start();
  const bare = await barePage(replicas);
  const browser = await launch(replicas);
  try {
    const site = await replicas.site('claude');
    const page = await visit(await browser.context.newPage(), site.url());
    const session = await browser.context.newCDPSession(page);
    const memory = async () => ({ page: await heap(session), worker: await workerMegabytes(page) });

    const switches = [];
    const switchUntil = async (count: number) => {
      while (switches.length < count) switches.push(await timeToCount(page, nextChat(site), switchTo));
      await page.waitForTimeout(3000);
      return memory();
    };
    const [warm, switched] = [await switchUntil(WARM), await switchUntil(SWITCHES)];

    const openings = [];
    while (openings.length < TABS)
      openings.push(await timeToCount(await browser.context.newPage(), nextChat(site), visit));
    await page.waitForTimeout(3000);
    const crowded = await memory();
    const hurried = [];
    while (hurried.length < WARM) hurried.push(await timeToCount(page, nextChat(site), switchTo, 0));

    const before = (times: number[], count: number) => middle(times.slice(count - 25, count));
    const added = (count: number) => before(switches, count) - before(bare.switches, count);
    const first = middle(openings.slice(0, 5));
    const over = `at switch ${WARM} and ${SWITCHES}`;
    return [
      steady(
        `Time from a bare page's switch to the count, ${over}`,
        'ms',
        added(WARM),
        added(SWITCHES),
        before(switches, WARM) / 4,
      ),
      steady(`Heap added to the page, ${over}`, 'MB', warm.page - bare.heaps[0], switched.page - bare.heaps[1], 1),
      steady(`The worker's heap, ${over}`, 'MB', warm.worker, switched.worker, 5),
      steady(
        `Time from a bare tab's load to its count, first and last five of ${TABS}`,
        'ms',
        first - bare.first,
        middle(openings.slice(-5)) - bare.last,
        first / 4,
      ),
      steady(`The worker's heap, with 1 tab and ${TABS}`, 'MB', switched.worker, crowded.worker, 5),
      {
        measure: `Time from switch to count at the end, over ${WARM} switches with no pause`,
        value: `${middle(hurried) - before(bare.switches, SWITCHES)} ms`,
      },
    ];
  } finally {
    await browser.close();
    replicas.close();
  }
}
