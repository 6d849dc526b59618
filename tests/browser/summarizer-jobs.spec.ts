import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { longTurns, marksIn } from '../fakes/long-chat';
import { openai } from '../fakes/openai';
import { llamaServer } from '../fakes/openai-format';
import {
  draft,
  editMessage,
  expect,
  handOff,
  handoffButton,
  meter,
  reading,
  send,
  visit,
  whenAnswered,
} from './fixtures';
import { launch } from './launch';
import {
  card,
  chooseSummarizer,
  openChat,
  openSection,
  section,
  setGlobally,
  storedIn,
  summarizeNow,
  test,
} from './summarizer';

const FINISHED = 'has just finished a summary';
const WRITTEN = 'Written by the fake model';

/** A trigger at 6,000 tokens. A tenth of the room is under 20,000. */
async function setUp(extension, fakeApi, dialect = openai) {
  const fake = await fakeApi(dialect);
  const options = await (dialect.host
    ? chooseSummarizer(extension, 'openai')
    : chooseSummarizer(extension, 'custom', { address: fake.origin }));
  await setGlobally(extension, { triggerTokens: 6000 });
  fake.generations.length = 0;
  return { fake, options };
}

/** Sends a message, and waits until the background has dealt with the reply. */
async function converse(page, site, text = 'Go on.') {
  const { messages } = await reading(page);
  site.nextReply(`This is reply ${messages}, which takes a moment to arrive.`, { chunk: 4, interval: 100 });
  await send(page, text);
  await expect.poll(() => reading(page)).toMatchObject({ messages: messages + 2 });
  // Nothing marks that a run was not started.
  await page.waitForTimeout(2500);
}

async function noteOf(page) {
  await page.keyboard.press('Escape');
  const fresh = await handOff(page);
  await expect.poll(() => draft(fresh)).toContain('Handoff note');
  return { fresh, text: await draft(fresh) };
}

test('it runs after a new reply, then only on what is new after another 10%', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake } = await setUp(extension, fakeApi);
  await openChat(page, claude.seed(longTurns(1500)));
  await converse(page, claude);
  await openChat(page, claude.seed(longTurns(8000)));
  await page.waitForTimeout(2500);
  expect(fake.generations).toEqual([]);

  await converse(page, claude);
  await expect(meter(page)).toContainText(`OpenAI ${FINISHED}`);
  const first = marksIn(fake.generations[0].user);
  expect(first).toEqual([...first.keys()]);
  await converse(page, claude);
  expect(fake.generations).toHaveLength(1);

  await converse(page, claude, 'Here is the log. '.repeat(4000));
  await expect.poll(() => fake.generations.length).toBe(2);
  expect(fake.generations[1].user).toContain(WRITTEN);
  expect(marksIn(fake.generations[1].user)[0]).toBe(first.length);

  const { fresh, text } = await noteOf(page);
  expect(text).toContain(WRITTEN);
  await expect(meter(fresh)).toContainText('The note uses the model’s summary.');
});

test('nothing runs by itself when turned off or past the cap, and a press shows its cost', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake, options } = await setUp(extension, fakeApi);
  await card(options).getByLabel('Summarize automatically').click();
  await openChat(page, claude.seed(longTurns(8000)));
  await converse(page, claude);
  await card(options).getByLabel('Monthly cap, in US dollars').fill('$0');
  await card(options).getByLabel('Summarize automatically').click();
  await converse(page, claude);
  await expect(meter(page)).toContainText('reached this month’s cap');
  expect(fake.generations).toEqual([]);

  await expect(await openSection(page)).toContainText(/Next summaryabout \$0\.001\d/);
  await expect(await summarizeNow(page)).toHaveText('Done.');
  const dollars = (fake.generations[0].input * 0.1 + 10 * 0.5) / 1e6;
  await expect(section(page)).toContainText(`messages · $${dollars.toPrecision(2)}`);
  await expect(section(page)).toContainText(`This chat so far$${dollars.toPrecision(2)}`);
  await expect(await summarizeNow(page)).toHaveText('Done.');
  expect(fake.generations).toHaveLength(1);
  await options.reload();
  await expect(card(options)).toContainText(/This month so far: \$0\.000[6-9]/);
});

test('Summarize now works on the device, and says when there is too little', async ({ page, claude, replicas }) => {
  await openChat(page, claude.seed(longTurns(100, 50)));
  await expect(await summarizeNow(page)).toContainText('Not enough messages yet');
  await openChat(page, claude.seed(longTurns(8000)));
  await expect(await summarizeNow(page)).toHaveText('Done.');
  await expect(section(page)).toContainText(/Latest summary\d+ messages/);
  await page.keyboard.press('Escape');
  await expect(meter(page)).toContainText('A summary was just written on this device.');
  expect(replicas.strays.filter(({ method, url }) => method === 'POST' && !url.host.includes('google'))).toEqual([]);
});

test('two tabs share a job, which a handoff does not wait for and either can cancel', async ({
  extension,
  context,
  fakeApi,
  page,
  claude,
}) => {
  const { fake } = await setUp(extension, fakeApi);
  const chat = claude.seed(longTurns(8000));
  fake.play('hang');
  await openChat(page, chat);
  await expect(await summarizeNow(page)).toContainText('No need to wait');
  await expect(section(page).getByRole('progressbar')).toBeVisible();
  const [fresh] = await Promise.all([context.waitForEvent('page'), handoffButton(page).click()]);
  await expect.poll(() => draft(fresh)).toContain('Handoff note');
  await expect(meter(fresh)).toContainText('The note was summarized on this device.');

  const other = await context.newPage();
  await openChat(other, chat);
  await expect(await summarizeNow(other)).toContainText('already in progress');
  await section(other).getByRole('button', { name: 'Cancel' }).click();
  await expect(section(other).getByRole('status')).toHaveText('The summary was cancelled.');
  await expect.poll(() => fake.generations).toMatchObject([{ dropped: true }]);
  await other.keyboard.press('Escape');
  await converse(other, claude);
  expect(fake.generations).toHaveLength(1);
});

test('a rejected summary is reported once, and the note comes from the device', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake } = await setUp(extension, fakeApi);
  fake.play('refusal');
  await openChat(page, claude.seed(longTurns(8000)));
  await converse(page, claude);
  await expect(meter(page)).toContainText('The model declined to summarize this chat.');
  await converse(page, claude);
  expect(fake.generations).toHaveLength(1);
  const { fresh, text } = await noteOf(page);
  expect(text).not.toContain(WRITTEN);
  await expect(meter(fresh)).toContainText('The note was summarized on this device.');
});

test('a withdrawn host blocks the run, with the cure', async ({ extension, fakeApi, page, claude }) => {
  const { fake } = await setUp(extension, fakeApi);
  await extension.revoke('https://api.openai.com/*');
  await openChat(page, claude.seed(longTurns(8000)));
  await expect(await summarizeNow(page)).toContainText('Allow it again in the settings.');
  expect(fake.generations).toEqual([]);
});

test('an edit invalidates only the summaries that hold the edited message', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake, options } = await setUp(extension, fakeApi);
  await card(options).getByLabel('Summarize automatically').click();
  fake.play({ text: 'The early summary.' }, { text: 'The late summary.' });
  const chat = claude.seed(longTurns(8000));
  await openChat(page, chat);
  await expect(await summarizeNow(page)).toHaveText('Done.');
  const added = longTurns(3000).map((turn) => chat.add({ ...turn, content: `More. ${turn.content}` }));
  await openChat(page, chat);
  await expect(await summarizeNow(page)).toHaveText('Done.');
  expect((await noteOf(page)).text).toContain('The late summary.');

  await page.bringToFront();
  await editMessage(page, added[2].id, 'Count aisle nine instead.');
  await whenAnswered(page);
  await expect.poll(() => reading(page)).toMatchObject({ messages: chat.branch().length });
  const { text } = await noteOf(page);
  expect(text).toContain('The early summary.');
  expect(text).not.toContain('The late summary.');
});

test('a temporary chat is sent only on a press, and leaves nothing on disk', async ({
  extension,
  fakeApi,
  page,
  chatgpt,
}) => {
  const { fake } = await setUp(extension, fakeApi);
  await visit(page, chatgpt.url({ temporary: true }));
  await expect.poll(() => reading(page)).toMatchObject({ messages: 0 });
  await converse(
    page,
    chatgpt,
    longTurns(7000)
      .map(({ content }) => content)
      .join(' '),
  );
  await converse(page, chatgpt);
  expect(fake.generations).toEqual([]);
  await expect(await openSection(page)).toContainText('only when you press');
  await expect(await summarizeNow(page)).toHaveText('Done.');
  expect(await storedIn(extension, ['summaries', 'jobs'])).toBe('[]');
  expect(JSON.parse(await storedIn(extension, ['spend'])).map(({ chat }) => chat)).toEqual(['', '']);
  await extension.killWorker();
  expect((await noteOf(page)).text).toContain(WRITTEN);
});

/** Only the request that was under way may have been sent twice. */
function expectEachPaidOnce(fake) {
  const paid = fake.generations.filter(({ finished }) => finished).map(({ user }) => user);
  expect(new Set(paid).size).toBe(paid.length);
  const marks = marksIn(paid.join());
  expect(marks).toEqual([...marks.keys()]);
  expect(paid.at(-1)).toContain('Merge them');
}

test('a job goes on after its worker is killed, without paying again', async ({ extension, fakeApi, page, claude }) => {
  const { fake } = await setUp(extension, fakeApi, llamaServer);
  fake.play({}, {}, {}, 'hang');
  await openChat(page, claude.seed(longTurns(15_000)));
  const status = await summarizeNow(page);
  await expect.poll(() => fake.generations.length).toBe(4);
  await expect(section(page).getByRole('progressbar')).toHaveAttribute('value', /^0\.[1-7]/);
  await extension.killWorker();
  await expect(status).toHaveText('Done.');
  expectEachPaidOnce(fake);
});

test('a killed worker is woken for its job even when the tab has been closed', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake } = await setUp(extension, fakeApi, llamaServer);
  fake.play({}, 'hang');
  await openChat(page, claude.seed(longTurns(8000)));
  await summarizeNow(page);
  await expect.poll(() => fake.generations.length).toBe(2);
  await page.close();
  await extension.killWorker();
  await expect
    .poll(() => fake.generations.at(-1), { timeout: 90_000 })
    .toMatchObject({ finished: true, user: expect.stringContaining('Merge them') });
  expectEachPaidOnce(fake);
});

test('the next chat of a chain builds on the summary of the one before', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake } = await setUp(extension, fakeApi);
  await openChat(page, claude.seed(longTurns(8000)));
  await expect(await summarizeNow(page)).toHaveText('Done.');
  const { fresh } = await noteOf(page);
  await send(fresh);
  await expect.poll(() => storedIn(extension, ['handoffs'])).toContain('"to"');
  await converse(fresh, claude, 'Here is the log. '.repeat(400));
  await expect(await summarizeNow(fresh)).toHaveText('Done.');
  const { user } = fake.generations[1];
  expect(marksIn(user)[0]).toBe(marksIn(fake.generations[0].user).length);
  expect(user).toContain(WRITTEN);
  expect(user).not.toContain('Handoff note');
});

test('a job goes on after the browser restarts, with no tab open', async ({ replicas, fakeApi, claude }) => {
  const profile = mkdtempSync(join(tmpdir(), 'respool-'));
  let browser = await launch(replicas, { profile });
  try {
    const { fake } = await setUp(browser, fakeApi, llamaServer);
    fake.play({}, {}, {}, 'hang');
    const page = await browser.context.newPage();
    await openChat(page, claude.seed(longTurns(15_000)));
    await summarizeNow(page);
    await expect.poll(() => fake.generations.length).toBe(4);
    await browser.close();
    browser = await launch(replicas, { profile });
    await expect.poll(() => storedIn(browser, ['summaries'])).toContain(WRITTEN);
    expectEachPaidOnce(fake);
  } finally {
    await browser.close();
    rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
  }
});
