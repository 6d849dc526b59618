import { longTurns, marksIn } from '../fakes/long-chat';
import { draft, editMessage, expect, handoffButton, meter, reading, send, whenAnswered } from './fixtures';
import {
  card,
  converse,
  noteOf,
  openChat,
  openSection,
  section,
  storedIn,
  summarizeNow,
  test,
  useFakeModel,
  WRITTEN,
} from './summarizer';

test('it runs after a new reply, then only on what is new after another 10%', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake } = await useFakeModel(extension, fakeApi);
  await openChat(page, claude.seed(longTurns(1500)));
  await converse(page, claude);
  await openChat(page, claude.seed(longTurns(8000)));
  await page.waitForTimeout(2500);
  expect(fake.generations).toEqual([]);

  await converse(page, claude);
  await expect(meter(page)).toContainText('OpenAI has just finished a summary');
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
  const { fake, options } = await useFakeModel(extension, fakeApi);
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
  const { fake } = await useFakeModel(extension, fakeApi);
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
  const { fake } = await useFakeModel(extension, fakeApi);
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

test('an edit invalidates only the summaries that hold the edited message', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake, options } = await useFakeModel(extension, fakeApi);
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

test('the next chat of a chain builds on the summary of the one before', async ({
  extension,
  fakeApi,
  page,
  claude,
}) => {
  const { fake } = await useFakeModel(extension, fakeApi);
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
