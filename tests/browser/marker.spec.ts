import {
  arrived,
  counted,
  draft,
  exchange,
  expect,
  handOff,
  longChat,
  lull,
  meter,
  send,
  setDraft,
  switchTo,
  test,
  visit,
  whenReady,
} from './fixtures';
import { LAYOUTS, SITES } from './layouts';
import { button, expandMarker, marker, opened, pinLine } from './review-page';

const MARKUP = 'Use <img src=x onerror=alert(1)> as the placeholder';

for (const { id, layout, name } of LAYOUTS) {
  test(`${name}: the marker follows the note into the chat, outlasts a reload and opens the original`, async ({
    page,
    replicas,
    extension,
  }) => {
    const site = await replicas.site(id, { layout });
    const chat = site.seed(longChat(120));
    await visit(page, chat);
    await counted(page, 120);
    await pinLine(page, MARKUP);
    const fresh = await handOff(page);
    await expect(marker(fresh)).toHaveText('Chat history summarized 120 messages');
    await expandMarker(fresh);
    await expect(marker(fresh)).toContainText(/[\d.]+K tokens before, [\d.]+K after/);
    await expect(button(marker(fresh), 'Undo')).toBeVisible();
    await marker(fresh).getByRole('button', { expanded: true }).click();

    await send(fresh);
    const { tokens } = await counted(fresh, 2);
    await expect(fresh.locator('respool-marker')).toHaveCount(1);
    await expect(marker(fresh)).toHaveCount(1);
    await expect.poll(() => extension.rows('handoffs')).toMatchObject([{ to: expect.any(String) }]);
    await page.close();
    await extension.killWorker();
    await fresh.reload();
    await expandMarker(fresh);
    await expect(marker(fresh)).toContainText(MARKUP);
    await expect(marker(fresh).locator('img')).toHaveCount(0);
    await expect(marker(fresh)).toContainText('tokens before');
    expect(await counted(fresh, 2)).toMatchObject({ tokens });
    await expect(await opened(button(marker(fresh), 'Open original chat'))).toHaveURL(chat.url);

    await fresh.bringToFront();
    await switchTo(fresh, chat);
    await counted(fresh, 120);
    await expect(marker(fresh)).toHaveCount(0);
  });
}

for (const id of SITES) {
  test(`${id}: Undo takes out the note, edited or not, and nothing else`, async ({ page, replicas, extension }) => {
    const site = await replicas.site(id);
    await visit(page, site.seed(longChat(30)));
    await counted(page, 30);
    for (const edited of [false, true]) {
      const fresh = await handOff(page);
      const note = await arrived(fresh);
      await expect(marker(fresh)).toBeVisible();
      if (edited) await setDraft(fresh, `Hello\n\n${note.replace('\n', '\nA line of mine.\n')}\n\nMy question`);
      await button(await expandMarker(fresh), 'Undo').click();
      await expect(marker(fresh)).toHaveCount(0);
      expect(await draft(fresh)).toBe(edited ? 'Hello\n\nMy question' : '');
      const inFront = () => chrome.tabs.query({ active: true }).then(([tab]) => tab.url);
      expect(await (await extension.worker()).evaluate(inFront)).toBe(page.url());
      await page.keyboard.press('Escape');
      await expect(meter(page)).not.toContainText('Continued in a fresh chat');
      expect(await extension.rows('handoffs')).toEqual([]);
      await fresh.close();
    }
    expect(site.sent).toEqual([]);
  });
}

test('a reload before sending keeps the marker, which puts back a note that the site lost', async ({
  page,
  claude,
}) => {
  await visit(page, claude.seed(longChat(30)));
  await counted(page, 30);
  const fresh = await handOff(page);
  const note = await arrived(fresh);
  await expect(marker(fresh)).toBeVisible();
  await fresh.reload();
  await whenReady(fresh);
  await button(marker(fresh), 'Put it back').click();
  expect(await arrived(fresh)).toBe(note);
  await expect(button(marker(fresh), 'Put it back')).toBeHidden();
});

test('Undo keeps a note that is all that is left of a temporary chat', async ({ page, claude }) => {
  await visit(page, claude.seed({ messages: longChat(8), temporary: true }));
  await counted(page, 8);
  const fresh = await handOff(page);
  const note = await arrived(fresh);
  await page.close();
  await button(await expandMarker(fresh), 'Undo').click();
  await expect(marker(fresh)).toContainText('The original chat was not saved');
  expect(await draft(fresh)).toBe(note);
});

test('a note pasted by hand is marked, but leads nowhere', async ({ page, claude }) => {
  await visit(page, claude.seed(longChat(30)));
  await counted(page, 30);
  const note = await arrived(await handOff(page));
  await page.bringToFront();
  await visit(page, claude.seed(exchange(note, 'Got it.')));
  await expect(await expandMarker(page)).toContainText('30 messages');
  await expect(marker(page).getByRole('button')).toHaveCount(1);

  await visit(page, claude.seed(exchange('What does Respool §30 mean?', 'It is a mark.')));
  await counted(page, 2);
  await lull(page);
  await expect(marker(page)).toHaveCount(0);
});

test('the checklist names the files to attach again, and ticks off one that is picked', async ({ page, claude }) => {
  const files = [{ name: 'budget <2027>.pdf' }, { name: 'plan.xlsx' }];
  await visit(
    page,
    claude.seed([
      { role: 'user', content: 'Read these.', files },
      { role: 'assistant', content: 'Done.' },
      ...longChat(8),
    ]),
  );
  await counted(page, 10);
  const fresh = await handOff(page);
  const list = marker(fresh).getByRole('group', { name: 'Files to attach again' });
  await expect(list.getByRole('checkbox')).toHaveCount(2);
  await fresh.evaluate(() => document.body.append(Object.assign(document.createElement('input'), { type: 'file' })));
  await fresh
    .locator('body > input[type=file]')
    .setInputFiles({ name: 'plan.xlsx', mimeType: 'text/plain', buffer: Buffer.from('1') });
  await expect(list.getByLabel('plan.xlsx')).toBeChecked();
  await expect(list.getByLabel('budget <2027>.pdf')).not.toBeChecked();
  await list.getByLabel('budget <2027>.pdf').check();
});

test('another tab’s note, which the site restores as a draft, does not come along', async ({ page, chatgpt }) => {
  await visit(page, chatgpt.seed(longChat(10)));
  await counted(page, 10);
  const first = await arrived(await handOff(page));
  await page.bringToFront();
  await visit(page, chatgpt.seed(longChat(12, { seed: 5 })));
  await counted(page, 12);
  chatgpt.set({ draft: `My own words\n\n${first}` });
  const fresh = await handOff(page);
  await expect(marker(fresh)).toBeVisible();
  expect(await draft(fresh)).toMatch(/^My own words\n\n# [^\n]*Respool §12\n/);
  expect(await draft(fresh)).not.toContain('Respool §10');
});
