import { claudeExport } from '../samples/exports';
import { draft, expect, handOff, longChat, reading, send, setDraft, test, visit, whenReady } from './fixtures';
import { isPicker, libraryWith, listed, passages, pickerIn, searchField } from './library-page';

const FERRY = claudeExport('c1', 'Ferry plans', [
  'The night ferry leaves Oban at 23:40.\nCabin code is KESTREL.',
  'Noted, the zebra crossing is closed.',
]);
const HELLO = [
  { role: 'user', content: 'Hello' },
  { role: 'assistant', content: 'Hello to you.' },
];

const recallButtons = (page) => page.locator('respool-recall').getByRole('button');

async function typeInComposer(page, text: string) {
  await expect.poll(() => reading(page)).toMatchObject({ coverage: 'complete' });
  await page.locator('[contenteditable=true]:visible, textarea:visible').first().click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type(text);
}

/** A click that removes its own frame is not always acknowledged to the test. */
async function closeWith(picker, name: string) {
  const gone = picker.page().waitForEvent('framedetached', (frame) => frame === picker);
  picker
    .getByRole('button', { name })
    .click()
    .catch(() => {});
  await gone;
}

/** The browser takes a moment to vouch that nothing covers the frame. */
function vouched(picker) {
  return picker.evaluate(
    () =>
      new Promise((resolve) => {
        const options = { trackVisibility: true, delay: 100 };
        new IntersectionObserver((entries) => entries.at(-1).isVisible && setTimeout(resolve, 200), options).observe(
          document.body,
        );
      }),
  );
}

async function insert(picker) {
  await vouched(picker);
  await closeWith(picker, 'Insert');
}

/** Whatever a script of the page can read, open shadow roots included. */
function visibleToPage(page): Promise<string> {
  return page.evaluate(() => {
    const read = (root) =>
      root.innerHTML +
      [...root.querySelectorAll('*')].map(({ shadowRoot }) => (shadowRoot ? read(shadowRoot) : '')).join('');
    return read(document.documentElement) + JSON.stringify([window.length, performance.getEntries(), window.heard]);
  });
}

for (const id of ['chatgpt', 'claude', 'gemini']) {
  test(`@@ brings a passage into the composer on ${id}, and the page sees nothing else`, async ({
    page,
    replicas,
    extension,
  }) => {
    await libraryWith(extension, [FERRY]);
    const site = await replicas.site(id);
    await page.bringToFront();
    await visit(page, site.seed(HELLO));
    await page.evaluate(() => addEventListener('message', ({ data }) => Object.assign(window, { heard: data })));
    await typeInComposer(page, 'As I said: @@ferr');
    const picker = await pickerIn(page);
    await expect(picker.getByRole('searchbox')).toHaveValue('ferr');
    await picker.getByRole('checkbox', { name: /Oban/ }).check();
    await expect(picker.getByText(/1 ticked · About \d\d tokens/)).toBeVisible();
    expect(await visibleToPage(page)).not.toMatch(/Oban|Ferry|ticket=/);
    await insert(picker);
    await expect
      .poll(() => draft(page))
      .toMatch(
        /^As I said: ?\n\nQuoted from “Ferry plans” \(Claude, Mar 1, 2025\), User:\n> The night ferry leaves Oban at 23:40.\n> Cabin code is KESTREL.$/,
      );
    expect(await visibleToPage(page)).not.toContain('zebra');
    expect(page.frames().some(isPicker)).toBe(false);
    expect(site.sent).toEqual([]);
  });
}

test('the keyboard alone inserts a note, and Escape leaves the draft as typed', async ({ page, claude, extension }) => {
  await libraryWith(extension, [FERRY]);
  await page.bringToFront();
  await visit(page, claude.seed(HELLO));
  await typeInComposer(page, 'a@b @@');
  await expect((await pickerIn(page)).getByRole('searchbox')).toBeFocused();
  // A key that is released into a frame as it goes is never acknowledged to the test.
  await page.keyboard.down('Escape');
  await expect.poll(() => page.frames().some(isPicker)).toBe(false);
  await page.keyboard.up('Escape');
  await page.keyboard.type('x');
  await expect.poll(() => draft(page)).toBe('a@b @@x');

  await setDraft(page, '');
  await (await extension.worker()).evaluate(async () => {
    const [tab] = await chrome.tabs.query({ url: 'https://claude.ai/*' });
    chrome.commands.onCommand.dispatch('open-picker', tab);
  });
  const picker = await pickerIn(page);
  await picker.getByRole('checkbox', { name: /Ferry plans/ }).waitFor();
  await extension.killWorker();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await picker.getByText(/About \d+ tokens/).waitFor();
  await vouched(picker);
  await page.keyboard.down('Enter');
  await expect.poll(() => draft(page)).toMatch(/^Quoted for reference, the note on “Ferry plans”.*23:40/s);
  await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await page.waitForTimeout(300);
  expect(claude.sent).toEqual([]);
});

test('markup stays text in the picker, on a recall button and in the composer', async ({
  page,
  claude,
  extension,
  replicas,
}) => {
  const markup = 'boom <img src="https://elsewhere.example/x"><b>bold</b>';
  await libraryWith(extension, [claudeExport('c1', markup, [markup, 'Yes.'])]);
  await page.bringToFront();
  await visit(page, claude.seed([HELLO[0], { role: 'assistant', content: '`recall: boom <b>bold</b>`' }]));
  await expect(recallButtons(page)).toHaveAttribute('title', 'boom <b>bold</b>');
  await recallButtons(page).click();
  const picker = await pickerIn(page);
  await picker.getByRole('list', { name: 'Passages' }).getByRole('checkbox').check();
  await picker.getByRole('list', { name: 'Notes' }).getByRole('checkbox').check();
  await expect(picker.locator('details')).toContainText(markup);
  await expect(picker.locator('img, b')).toHaveCount(0);
  await insert(picker);
  await expect.poll(() => draft(page)).toContain(`> ${markup}`);
  expect(replicas.strays).toEqual([]);
});

test('one click lets the model ask, and its request gets a button', async ({ page, claude, extension }) => {
  await libraryWith(extension, [FERRY]);
  await page.bringToFront();
  await visit(page, claude.seed(HELLO));
  await typeInComposer(page, '@@');
  await closeWith(await pickerIn(page), 'Let the model ask');
  await expect.poll(() => draft(page)).toMatch(/^[^@]*recall:/);

  claude.nextReply('The model scores well.\n\nrecall: 0.93\n\nI need more.\n\n`recall: cabin code`');
  await send(page);
  await expect(recallButtons(page)).toHaveCount(1);
  await recallButtons(page).evaluate((button) => button.click());
  await page.waitForTimeout(500);
  expect(page.frames().some(isPicker)).toBe(false);
  await recallButtons(page).click();
  const picker = await pickerIn(page);
  await expect(picker.getByRole('list', { name: 'Passages' }).getByRole('listitem')).toHaveText([/KESTREL/]);
  expect(await draft(page)).toBe('');
});

test('after a handoff, the model gets passages of its chain and lines of a stored log', async ({
  page,
  claude,
  extension,
}) => {
  await libraryWith(extension, [FERRY]);
  const log = Array.from({ length: 3000 }, (_, at) => `2026-11-02 09:00:00 INFO worker step=${at + 1} ok`).join('\n');
  const opening = [
    { role: 'user', content: `Here is the log:\n\n\`\`\`\n${log}\n\`\`\`` },
    HELLO[1],
    { role: 'user', content: 'The ferry budget is 90 pounds.' },
    HELLO[1],
  ];
  await page.bringToFront();
  await visit(page, claude.seed([...opening, ...longChat(20)]));
  await expect.poll(() => reading(page)).toMatchObject({ messages: 24 });
  const fresh = await whenReady(await handOff(page));
  await expect.poll(() => draft(fresh)).toContain('Respool');
  const [id] = (await draft(fresh)).match(/\b[\da-f]{8}\b/);
  claude.nextReply(`recall: ferry\n\nrecall: ${id} step=150[12] ok`);
  await send(fresh);
  await expect.poll(() => reading(fresh)).toMatchObject({ messages: 2 });

  await recallButtons(fresh).first().click();
  let picker = await pickerIn(fresh);
  const found = picker.getByRole('list', { name: 'Passages' });
  await expect(found).toContainText('90 pounds');
  await expect(found).not.toContainText('Oban');
  await picker.getByLabel('Search in').selectOption('Other chats');
  await expect(found.getByRole('listitem')).toHaveText([/Oban/]);
  await closeWith(picker, 'Cancel');

  await recallButtons(fresh).last().click();
  picker = await pickerIn(fresh);
  await expect(picker.getByRole('listitem')).toHaveCount(2);
  await insert(picker);
  await expect.poll(() => draft(fresh)).toMatch(/^Quoted from .*\n> \d+: .*step=1501 ok\n> \d+: .*step=1502 ok$/);
});

test('a page gains nothing by embedding the picker, faking keys or covering the real one', async ({
  page,
  claude,
  extension,
}) => {
  await libraryWith(extension, [FERRY]);
  await page.bringToFront();
  await visit(page, claude.seed(HELLO));
  await typeInComposer(page, '');
  await page.evaluate(() => {
    for (const _ of [1, 2]) {
      document.activeElement.dispatchEvent(
        new InputEvent('beforeinput', { data: '@', inputType: 'insertText', bubbles: true }),
      );
      document.execCommand('insertText', false, '@');
    }
  });
  await page.waitForTimeout(500);
  expect(page.frames().some(isPicker)).toBe(false);

  await typeInComposer(page, ' @@Oban');
  const real = await pickerIn(page);
  await real.getByRole('checkbox').check();
  for (const query of ['', '?ticket=undefined']) {
    await page.evaluate(
      (src) => document.body.append(Object.assign(document.createElement('iframe'), { src, id: 'own' })),
      await extension.url(`picker.html${query}`),
    );
    await expect(page.frameLocator('#own').locator('body')).toHaveText(
      'To bring in a past chat, type @@ in the message box.',
    );
    await page.locator('#own').evaluate((frame) => frame.remove());
  }

  await page.evaluate(() => {
    const cover = Object.assign(document.createElement('div'), { popover: 'manual' });
    Object.assign(cover.style, { width: '100vw', height: '100vh', pointerEvents: 'none' });
    document.body.appendChild(cover).showPopover();
  });
  await real.waitForTimeout(1000);
  await real.getByRole('button', { name: 'Insert' }).click();
  await expect(real.getByText('The page is covering this window')).toBeVisible();
  expect(await visibleToPage(page)).not.toContain('23:40');
});

test('an opened chat is kept, joins its imported copy, and starts a fresh chat on another site', async ({
  page,
  claude,
  chatgpt,
  extension,
}) => {
  const chat = claude.seed({
    title: 'Ferry plans',
    messages: [{ role: 'user', content: 'The night ferry leaves Oban at 23:55.' }, ...longChat(9).slice(1)],
  });
  const library = await libraryWith(extension, [{ ...FERRY, uuid: chat.id }]);
  await page.bringToFront();
  await visit(page, chat);
  await expect(listed(library)).toHaveText([/Ferry plans.*9 messages/]);
  await page.close();
  await searchField(library).fill('oban');
  await expect(passages(library)).toHaveText([/23:55/]);

  await passages(library).click();
  await library.getByLabel('Site of the fresh chat').selectOption('chatgpt');
  const [fresh] = await Promise.all([
    extension.context.waitForEvent('page'),
    library.getByRole('button', { name: 'Start fresh chat' }).click(),
  ]);
  await expect.poll(() => draft(fresh).catch(() => '')).toContain('23:55');
  expect(chatgpt.sent).toEqual([]);
  await send(fresh);
  await searchField(library).clear();
  await expect(library.getByText('Chain of 2 chats')).toBeVisible();
});

test('a site whose transcripts are not kept leaves none', async ({ page, claude, chatgpt, extension }) => {
  const library = await extension.open('library.html');
  await library.getByLabel('Keep transcripts from Claude').click();
  await expect(library.getByLabel('Keep transcripts from Claude')).not.toBeChecked();
  await page.bringToFront();
  for (const site of [claude, chatgpt]) {
    await visit(page, site.seed(HELLO));
    await expect.poll(() => reading(page)).toMatchObject({ messages: 2 });
  }
  await expect(listed(library)).toHaveText([/ChatGPT/]);
});
