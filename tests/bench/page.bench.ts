/** What an extension adds to a 1,000-message Claude page: the bare page, a peer and Respool, in turn, five times over. */
import { setTimeout as sleep } from 'node:timers/promises';
import puppeteer, { type Page } from 'puppeteer-core';
import { testChromium } from '../../scripts/test-browsers';
import { BUILD, browserFlags } from '../browser/launch';
import { longChat } from '../replicas/kit/long-chat';
import { Replicas } from '../replicas/kit/server';
import type { Row } from '../support/report';
import { extensionShare, heap, middle, middleRange, threadTime, watchThread } from './page-thread';

const ROUNDS = Number(process.env.ROUNDS ?? 5);
/** Two visits to the bare page differ by more than Respool adds, so each round has several. One of them goes on to rest. */
const VISITS = 5;
/** Further visits of each round, without the peer, that end after the opening: its target leaves the least room for noise. */
const OPENINGS = 10;
const TRACES = 5;
const MESSAGES = 1000;
const REST_MS = 5000;
const ORIGIN = 'https://claude.ai';
const REPLY = longChat(30, { seed: 99 })
  .flatMap(({ role, content }) => (role === 'assistant' ? [content] : []))
  .join('\n\n')
  .slice(0, 3000);

/** Whether each contender has counted the chat. Every visit is asked all of it, so that the asking costs all the same. */
const COUNTED = `({
  bare: true,
  peer: /\\d\\s*tokens/.test(document.querySelector('header').textContent),
  respool: [...document.body.children].some((child) => child.dataset.coverage === 'complete'),
})`;

type Contender = [name: string, extension: string | false];

/** Waits until the thread has been all but idle for a second. One that never rests has shown its cost after ten. */
async function settle(session) {
  for (let second = 0; second < 10; second++) {
    const before = await threadTime(session);
    await sleep(1000);
    if ((await threadTime(session)) - before < 5) return;
  }
}

/** Asks from outside and seldom, so that the asking costs the page next to nothing. */
async function until(page: Page, condition: string) {
  for (let tries = 0; !(await page.evaluate(condition)); tries++) {
    if (tries > 240) throw new Error(`The page never reached: ${condition}`);
    await sleep(500);
  }
}

/** Puppeteer drives this one, since Playwright keeps every tab visible. */
async function visitOnce(
  replicas: Replicas,
  [name, extension]: Contender,
  seed: number,
  { traced, upTo }: { traced?: boolean; upTo: 'opening' | 'streaming' | 'rest' },
) {
  replicas.reset();
  const site = await replicas.site('claude', { layout: 'earlier', model: 'claude-opus-5-5' });
  const chat = site.seed(longChat(MESSAGES, { seed }));
  const browser = await puppeteer.launch({
    executablePath: testChromium(),
    args: browserFlags(replicas, extension),
    ignoreDefaultArgs: ['--disable-extensions'],
    defaultViewport: { width: 1280, height: 800 },
    // The driver's copy of each response is made on the page's thread.
    networkEnabled: false,
  });
  try {
    // Installation opens tabs and starts workers of its own.
    await sleep(3000);
    const page = await browser.newPage();
    const session = await page.createCDPSession();
    await watchThread(session);
    const phase = async (action: () => Promise<unknown>, from?: number) => {
      if (traced) return extensionShare(session, ORIGIN, action);
      const start = from ?? (await threadTime(session));
      await action();
      return { time: (await threadTime(session)) - start };
    };

    const opening = await phase(async () => {
      await page.goto(chat.url, { timeout: 120_000 });
      // So that every contender is asked once, as a rule.
      await sleep(2500);
      await until(page, `window.replica?.isReady() && ${COUNTED}.${name}`);
      await settle(session);
    }, 0);
    if (upTo === 'opening') return { opening };
    const memory = await heap(session);

    // Sending and the closing history read stay out of this figure.
    const gate = site.nextReply(REPLY, { pauseAt: 0, chunk: 20, interval: 33 });
    await page.evaluate(`replica.setDraft('Go on.'); document.querySelector('[data-replica="send"]').click()`);
    await gate.reached;
    await sleep(2000);
    const streaming = await phase(async () => {
      gate.release();
      while (chat.messages.get(chat.leaf).content.length < REPLY.length - 100) await sleep(20);
    });
    if (upTo === 'streaming') return { opening, memory, streaming };
    const ending = await phase(async () => {
      await until(page, '!replica.isStreaming()');
      await settle(session);
    });

    await page.evaluate('document.activeElement.blur()');
    await sleep(2000);
    const requestsBefore = site.requests.length;
    const idle = await phase(() => sleep(REST_MS));
    await (await browser.newPage()).bringToFront();
    await until(page, 'document.hidden');
    await sleep(1000);
    const hidden = await phase(() => sleep(REST_MS));
    return { opening, memory, streaming, ending, idle, hidden, requests: site.requests.length - requestsBefore };
  } finally {
    await browser.close();
  }
}

export default async function measure({ peer }: { peer?: string }): Promise<Row[]> {
  const contenders: Contender[] = Object.entries({ bare: false, ...(peer && { peer }), respool: BUILD });
  const runs = { bare: [], peer: [], respool: [] };
  const traces = { peer: [], respool: [] };
  const replicas = await Replicas.start();
  try {
    for (let visit = 0; visit < ROUNDS * (VISITS + OPENINGS); visit++) {
      const place = visit % (VISITS + OPENINGS);
      const upTo = place === 0 ? 'rest' : place < VISITS ? 'streaming' : 'opening';
      for (const contender of contenders) {
        const [name] = contender;
        const skipped = name === 'peer' && upTo === 'opening';
        runs[name].push(skipped ? {} : await visitOnce(replicas, contender, 100 + visit, { upTo }));
      }
    }
    // Tracing slows the page, so it has visits of its own.
    for (let round = 0; round < TRACES; round++) {
      for (const contender of contenders.slice(1)) {
        traces[contender[0]].push(
          await visitOnce(replicas, contender, 100 + round, { traced: true, upTo: round ? 'streaming' : 'rest' }),
        );
      }
    }
  } finally {
    replicas.close();
  }

  const ms = (value: number) => `${value.toFixed(value < 10 ? 1 : 0)} ms`;
  const mb = (value: number) => `${value.toFixed(2)} MB`;
  const bare = (phase: string) => middle(runs.bare.flatMap((run) => run[phase]?.time ?? []));
  const differences = (name: string, pick) =>
    runs[name].flatMap((run, round) => (pick(run) === undefined ? [] : pick(run) - pick(runs.bare[round])));
  const traced = (name: string, phase: string) => middle(traces[name].flatMap((run) => run[phase]?.ours ?? []));
  // A small cost can vanish in the noise between two visits, so it is never taken as less than the trace shows.
  const added = (name: string, phase: string) =>
    Math.max(middle(differences(name, (run) => run[phase]?.time)), traced(name, phase));
  const addedHeap = (name: string) => middle(differences(name, (run) => run.memory));
  const longest = (name: string) =>
    Math.max(...traces[name].flatMap(Object.values).map((phase) => phase.longestTask ?? 0));
  const both = (figure: (name: string) => string) =>
    `Respool ${figure('respool')}${peer ? `; peer ${figure('peer')}` : ''}`;
  const timeRow = (measure: string, phase: string) => ({
    measure,
    value: `bare page ${ms(bare(phase))}; ${both((name) => {
      const [low, high] = middleRange(differences(name, (run) => run[phase]?.time)).map(Math.round);
      return `+${ms(added(name, phase))} (95% interval ${low} to ${high}, traced ${ms(traced(name, phase))})`;
    })}`,
  });
  const timesLess = (times: number, cost: (name: string) => number) =>
    peer && {
      target: `${times} times less than the peer (is ${(cost('peer') / cost('respool')).toFixed(1)})`,
      met: cost('respool') * times <= cost('peer'),
    };
  const restRow = (measure: string, phase: string) => ({
    measure: `Script time in ${REST_MS / 1000} s, ${measure}`,
    value: both((name) => ms(traced(name, phase))),
    target: 'none',
    met: traced('respool', phase) === 0,
  });
  const streamingShare = (100 * added('respool', 'streaming')) / bare('streaming');
  const requests = Math.max(...runs.respool.map((run) => run.requests ?? 0));

  return [
    { ...timeRow('Thread time on opening', 'opening'), ...timesLess(10, (name) => added(name, 'opening')) },
    {
      measure: 'Heap after opening',
      value: `bare page ${mb(middle(runs.bare.flatMap((run) => run.memory ?? [])))}; ${both((name) => `+${mb(addedHeap(name))}`)}`,
      ...timesLess(5, addedHeap),
    },
    {
      ...timeRow(`Thread time while ${REPLY.length} characters stream`, 'streaming'),
      target: `under 5% of the bare page's (is ${streamingShare.toFixed(1)}%)`,
      met: streamingShare < 5,
    },
    timeRow('Thread time as the reply ends', 'ending'),
    {
      measure: "Longest task of the extension's",
      value: both((name) => ms(longest(name))),
      target: 'under 50 ms',
      met: longest('respool') < 50,
    },
    restRow('idle', 'idle'),
    restRow('hidden', 'hidden'),
    { measure: 'Requests while idle or hidden', value: String(requests), target: 'none', met: requests === 0 },
  ];
}
