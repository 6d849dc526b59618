import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import {
  arrived,
  counted,
  draft,
  exchange,
  expect,
  handOff,
  handoffButton,
  longChat,
  lull,
  meter,
  openPopover,
  send,
  setDraft,
  startSending,
  test,
  visit,
} from './fixtures';
import { LAYOUTS, SITES } from './layouts';
import { openReview, startFromReview } from './review-page';

const AWKWARD =
  'Keep <b>this</b> & **that**, snake_case and `code`:\n\n```py\ndef f():\n\tif x:\n        return "日本語 🧵"\n```\n# done';
const CHATGPT_PROJECT = `g-p-${'5a'.repeat(16)}`;
const CLAUDE_PROJECT = '0198c2aa-51f0-7c3e-9b7d-2f4e6a8c0d11';

for (const { id, layout, name } of LAYOUTS) {
  test(`${name}: one press puts the stored note into a fresh chat, exactly, and sends nothing`, async ({
    page,
    replicas,
    extension,
  }) => {
    const site = await replicas.site(id, { layout, deadComposer: true });
    const opening = exchange('I am building Heron, a billing tool. Always answer in British English.', 'Understood.');
    const chat = site.seed([...opening, ...longChat(116), ...exchange(AWKWARD, `As you wrote:\n\n${AWKWARD}`)]);
    await visit(page, chat);
    await counted(page, 120);
    await setDraft(page, 'My unsent *thought*');

    const fresh = await handOff(page);
    await arrived(fresh);
    const continued = meter(page).getByRole('button', { name: 'Continued in a fresh chat' });
    await page.keyboard.press('Escape');
    await expect(continued).toBeVisible();
    const [note, ...others] = await extension.rows('notes');
    expect(others).toEqual([]);
    expect(await draft(fresh)).toBe(`${note.text}\n\nMy unsent *thought*`);
    expect(note.text).toContain(`\n${AWKWARD}\n`);
    expect(note.text).toContain('Heron');
    expect(note.text).toContain('Always answer in British English.');
    expect(countTokens(note.text)).toBeLessThanOrEqual(8000);
    expect(fresh.url()).toBe(site.url());
    expect(await fresh.evaluate(() => window.replica.files())).toEqual([]);
    expect(await draft(page)).toBe('My unsent *thought*');
    expect(site.sent).toEqual([]);

    await send(fresh);
    expect(site.sent).toMatchObject([{ text: `${note.text}\n\nMy unsent *thought*`, files: [] }]);
    const successor = [...site.chats.values()][1];
    await expect.poll(() => extension.rows('handoffs')).toMatchObject([{ toUrl: successor.url }]);
    await fresh.close();
    await page.reload();
    const [reopened] = await Promise.all([page.context().waitForEvent('page'), continued.click()]);
    await expect(reopened).toHaveURL(successor.url);
  });
}

for (const [id, what, place, layout] of [
  ['chatgpt', 'project', { project: CHATGPT_PROJECT }],
  ['chatgpt', 'custom GPT', { project: 'g-Ab3dE9xYz' }],
  ['chatgpt', 'temporary chat', { temporary: true }],
  ['claude', 'project', { project: CLAUDE_PROJECT }],
  ['claude', 'incognito chat', { temporary: true }],
  ['claude', 'legacy incognito chat', { temporary: true }, 'legacy'],
  ['gemini', 'second account', { account: 1 }],
  ['gemini', 'Gem of a second account', { account: 1, project: '4f1c9b7e22aa' }],
] as const) {
  test(`${id}: a ${what} continues in the same place and mode`, async ({ page, replicas }) => {
    const site = await replicas.site(id, layout && { layout });
    await visit(page, site.seed({ messages: longChat(8), ...place }));
    await counted(page, 8);
    const fresh = await handOff(page);
    await arrived(fresh);
    await send(fresh);
    expect(JSON.parse(JSON.stringify(site.sent[0].route))).toEqual(place);
  });
}

for (const [id, project] of [
  ['chatgpt', CHATGPT_PROJECT],
  ['claude', CLAUDE_PROJECT],
] as const) {
  for (const way of ['one press', 'a review']) {
    test(`${id}: a chat that was just moved continues in its new project, by ${way}`, async ({ page, replicas }) => {
      const site = await replicas.site(id);
      const chat = site.seed({ messages: longChat(8), project: project.replace(/.{4}$/, '0ddd') });
      await visit(page, chat);
      await counted(page, 8);
      const review = way === 'a review' && (await openReview(page));
      chat.route.project = project;
      const fresh = await (review ? startFromReview(review) : handOff(page));
      await arrived(fresh);
      await send(fresh);
      expect(site.sent[0].route.project).toBe(project);
    });
  }
}

test('chatgpt (classic): a temporary chat whose id never reaches the address continues as one', async ({
  page,
  chatgpt,
}) => {
  await visit(page, chatgpt.set({ layout: 'classic' }).url({ temporary: true }));
  await counted(page, 0);
  await send(page, 'The surprise party is on Friday.');
  await counted(page, 2);
  const fresh = await handOff(page);
  expect(await arrived(fresh)).toContain('The surprise party is on Friday.');
  expect(fresh.url()).toBe(chatgpt.url({ temporary: true }));
});

test('gemini: a temporary chat’s note never goes into an ordinary chat', async ({ page, gemini }) => {
  await visit(page, gemini.url());
  await page.getByRole('button', { name: 'Temporary chat' }).click();
  await counted(page, 0);
  await send(page, 'The surprise party is on Friday.');
  await counted(page, 2);
  const fresh = await handOff(page);
  const offered = () => meter(fresh).getByRole('button', { name: 'Copy note' }).isVisible();
  await expect.poll(async () => (await offered()) || Boolean(await draft(fresh))).toBe(true);
  const { temporary } = await fresh.evaluate(() => window.replica.route());
  expect(temporary || (await draft(fresh)) === '').toBe(true);
});

for (const id of SITES) {
  test(`${id}: a press during a reply takes the text so far, marked unfinished`, async ({ page, replicas }) => {
    const site = await replicas.site(id);
    await visit(page, site.seed(longChat(8)));
    await counted(page, 8);
    const reply = site.nextReply('Step one is to drain the queue. Step two never came.', { pauseAt: 31 });
    await startSending(page, 'List the steps.');
    await expect(page.getByText('Step one is to drain the queue.').last()).toBeAttached();
    const note = await arrived(await handOff(page));
    reply.release();
    expect(note).toMatch(/unfinished.*\nStep one is to drain the queue\./i);
    expect(note).not.toContain('Step two');
  });

  test(`${id}: the fresh chat keeps the model, or says that it changed`, async ({ page, replicas }) => {
    const site = await replicas.site(id);
    const model = Object.keys(site.replica.models).find((other) => other !== site.options.model);
    await visit(page, site.seed({ messages: longChat(4), model }));
    await counted(page, 4);
    const fresh = await handOff(page);
    await arrived(fresh);
    await expect(meter(fresh).getByText(/The model changed from .+ to /)).toBeVisible();
  });
}

test('the note names the files to attach again, and ends by asking the model to wait', async ({ page, claude }) => {
  const messages = longChat(40);
  messages[2].files = [{ name: 'ledger-2026.xlsx' }];
  await visit(page, claude.seed(messages));
  await counted(page, 40);
  const fresh = await handOff(page);
  const note = await arrived(fresh);
  expect(note).toContain('ledger-2026.xlsx');
  expect(note.match(/^## .*/gm).at(-1)).toContain('Where we stopped');
  expect(note.split('\n').at(-1)).toMatch(/confirm.*wait/i);
  await expect(meter(fresh).getByRole('checkbox', { name: 'ledger-2026.xlsx' })).toBeVisible();
});

test('two handoffs at once each reach their own tab, and no other', async ({ page, context, claude, extension }) => {
  const topics = ['The topic is beekeeping.', 'The topic is sailing.'];
  const pages = [page, await context.newPage()];
  for (const [index, tab] of pages.entries()) {
    await visit(tab, claude.seed(exchange(topics[index], 'Very well.')));
    await counted(tab, 2);
    await openPopover(tab);
  }
  claude.set({ composerDelay: 1000 });
  await Promise.all(pages.map((tab) => handoffButton(tab).click()));
  const bystander = await visit(await context.newPage(), claude.url());
  const freshTabs = () => context.pages().filter((tab) => tab !== bystander && tab.url() === claude.url());
  await expect.poll(() => freshTabs().length).toBe(2);
  const notes = await Promise.all(freshTabs().map(arrived));
  expect(notes.map((note) => topics.filter((topic) => note.includes(topic))).sort()).toEqual(
    topics.map((topic) => [topic]),
  );
  expect(await draft(bystander)).toBe('');
  expect(await extension.rows('notes')).toHaveLength(2);
});

test('a double click makes one note and one tab', async ({ page, context, claude, extension }) => {
  await visit(page, claude.seed(longChat(4)));
  await counted(page, 4);
  await openPopover(page);
  const [fresh] = await Promise.all([context.waitForEvent('page'), handoffButton(page).dblclick({ delay: 60 })]);
  await arrived(fresh);
  await lull(page);
  expect(await extension.rows('notes')).toHaveLength(1);
  expect(context.pages().filter((tab) => tab.url() === claude.url())).toHaveLength(1);
});

test('a note waits through a sign-in in its own tab', async ({ page, claude, extension }) => {
  await visit(page, claude.seed(longChat(4)));
  await counted(page, 4);
  claude.set({ signedOut: true });
  const fresh = await handOff(page);
  await expect(fresh.getByText('Sign in to continue')).toBeVisible();
  await expect(meter(page).getByRole('button', { name: 'Copy note' })).toBeVisible();
  await visit(fresh, claude.set({ signedOut: false }).url());
  expect(await arrived(fresh)).toBe((await extension.rows('notes'))[0].text);
});

test('a note whose tab is closed stays in the library and goes to no other tab', async ({
  page,
  context,
  claude,
  extension,
}) => {
  await visit(page, claude.seed(longChat(4)));
  await counted(page, 4);
  claude.set({ composerDelay: 60_000 });
  await (await handOff(page)).close();
  const other = await visit(await context.newPage(), claude.set({ composerDelay: 0 }).url());
  await counted(other, 0);
  await lull(other);
  expect(await draft(other)).toBe('');
  expect(await extension.rows('notes')).toHaveLength(1);
});

test('chatgpt: a note is not inserted for a visitor who has been signed out', async ({ page, chatgpt }) => {
  await visit(page, chatgpt.seed(longChat(4)));
  await counted(page, 4);
  chatgpt.set({ signedOut: true });
  const fresh = await handOff(page);
  await expect(meter(fresh).getByRole('button', { name: 'Copy note' })).toBeVisible();
  expect(await draft(fresh)).toBe('');
});
