import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch } from '../browser/launch';
import { backUp, choose, confirmDelete, listed, outcome, passages, searchField } from '../browser/library-page';
import { Replicas } from '../replicas/kit/server';
import { hanOf, wordOf, writeExport } from '../support/big-library';
import type { Row } from '../support/report';
import { workerMegabytes } from './worker-memory';

const QUERIES = {
  'a rare word': wordOf(20_000),
  'the commonest word': 'the',
  'a two-letter prefix': 'co',
  'three words': `${wordOf(3)} ${wordOf(40)} ${wordOf(700)}`,
  'a common phrase': `"${wordOf(1)} ${wordOf(2)}"`,
  'a rare phrase of common words': `"${wordOf(100)} ${wordOf(200)}"`,
  Chinese: hanOf(50),
  'a question': `What did I say about the ${wordOf(900)} and ${wordOf(2000)} of my ${wordOf(12_000)} ${wordOf(77)} for the ${wordOf(8)}?`,
  'a request for advice': `Which ${wordOf(900)} should I choose for the ${wordOf(77)} of my ${wordOf(2000)}?`,
};

const ms = (time: number) => `${Math.round(time).toLocaleString('en')} ms`;
const under = (measure: string, time: number, most: number): Row => ({
  measure,
  value: ms(time),
  target: ms(most),
  met: time < most,
});

async function timed(act: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await act();
  return performance.now() - start;
}

async function medianOf(run: () => Promise<number>): Promise<number> {
  const times = [];
  for (let count = 0; count < 5; count++) times.push(await run());
  return times.sort((a, b) => a - b)[2];
}

/** The round trip of one message from the page to the background. */
function call(page, method: string, input?: object): Promise<number> {
  return page.evaluate(
    async (message) => {
      const start = performance.now();
      const { error } = await chrome.runtime.sendMessage(message);
      if (error) throw new Error(error);
      return performance.now() - start;
    },
    { service: 'library', method, input },
  );
}

const query = (page, text: string) => call(page, 'search', { text, scope: { within: 'all' }, limit: 20 });

async function importAndIndex(page, file: string): Promise<number> {
  return timed(async () => {
    await choose(page, 'Import…', file);
    await outcome(page)
      .getByText(/^Imported/)
      .waitFor({ timeout: 0 });
    await call(page, 'catchUp');
  });
}

async function oneChat(browser, file: string, messages: number): Promise<Row> {
  writeExport(file, 1, messages);
  const page = await browser.open('library.html');
  const imported = await importAndIndex(page, file);
  const searched = await timed(() =>
    searchField(page)
      .fill(wordOf(1))
      .then(() => passages(page).first().waitFor()),
  );
  let saved: string;
  const backedUp = await timed(async () => {
    saved = await backUp(page);
  });
  await searchField(page).clear();
  await confirmDelete(page);
  await listed(page).waitFor({ state: 'detached' });
  const restored = await timed(() =>
    choose(page, 'Restore…', saved).then(() =>
      outcome(page)
        .getByText(/^Restored/)
        .waitFor(),
    ),
  );
  await browser.reset();
  return {
    measure: `${messages.toLocaleString('en')} messages: import and index / type and see results / back up / restore`,
    value: [imported, searched, backedUp, restored].map(ms).join(' / '),
  };
}

async function manyChats(browser, file: string): Promise<Row[]> {
  const chars = writeExport(file, 2000, 100);
  const page = await browser.open('library.html');
  const rows: Row[] = [
    {
      measure: `2,000 chats, 200,000 messages, ${Math.round(chars / 1e6)}M characters: import and index`,
      value: ms(await importAndIndex(page, file)),
    },
  ];
  for (const [name, text] of Object.entries(QUERIES)) {
    rows.push(under(`… warm query, ${name}`, await medianOf(() => query(page, text)), 100));
  }
  const megabytes = await workerMegabytes(page);
  rows.push({
    measure: '… worker memory while searching',
    value: `${Math.round(megabytes)} MB`,
    target: '200 MB',
    met: megabytes < 200,
  });
  const cold = await medianOf(() => browser.killWorker().then(() => query(page, QUERIES['three words'])));
  rows.push(under('… query from a stopped worker', cold, 1000));
  const opened = await medianOf(async () => {
    await page.goto('about:blank');
    await browser.killWorker();
    await page.goto(await browser.url('library.html'), { waitUntil: 'commit' });
    return (await page.waitForFunction(() => document.querySelector('.entry') && performance.now())).jsonValue();
  });
  rows.push(under('… library page shows its list, worker stopped', opened, 500));
  const { usage } = await page.evaluate(() => navigator.storage.estimate());
  rows.push({ measure: '… on disk, text and index', value: `${Math.round(usage / 1e6)} MB` });
  rows.push({
    measure: '… delete one chat',
    value: ms(await call(page, 'delete', { chat: 'claude/imported/chat-1' })),
  });
  return [...rows, { measure: '… delete them all', value: ms(await call(page, 'delete', { site: 'claude' })) }];
}

export default async function measure(): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), 'respool-library-'));
  const file = join(folder, 'conversations.json');
  const replicas = await Replicas.start();
  const browser = await launch(replicas);
  try {
    const rows: Row[] = [];
    // The first round would also time the browser's start.
    await oneChat(browser, file, 10);
    for (const messages of [10, 1000, 10_000]) rows.push(await oneChat(browser, file, messages));
    return [...rows, ...(await manyChats(browser, file))];
  } finally {
    await browser.close();
    replicas.close();
    rmSync(folder, { recursive: true });
  }
}
