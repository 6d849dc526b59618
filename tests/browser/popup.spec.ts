import { draft, expect, longChat, reading, test, visit } from './fixtures';

const hint = (page) => page.getByText('A note is ready');

async function openOn(page, extension, chat) {
  await visit(page, chat);
  await expect.poll(() => reading(page)).toMatchObject({ coverage: 'complete' });
  return extension.open('popup.html');
}

async function enter(popup, label, value) {
  await popup.getByLabel(label).fill(value);
  await popup.getByLabel(label).press('Enter');
}

test('the popup shows the tab’s usage and hands it off', async ({ page, claude, extension, context }) => {
  const popup = await openOn(page, extension, claude.seed(longChat(60)));
  await expect(popup.getByText(/^\d+\.\dK \/ [\d.]+[KM] tokens \(\d+%\)$/)).toBeVisible();
  const opened = context.waitForEvent('page');
  await popup.getByRole('button', { name: 'Summarize and start fresh chat' }).click();
  const fresh = await opened;
  await expect.poll(() => draft(fresh)).toContain('Where we stopped');
  expect(claude.sent).toEqual([]);
});

test('a changed trigger reaches the open tab at once, with no history request', async ({ page, claude, extension }) => {
  const popup = await openOn(page, extension, claude.seed(longChat(60)));
  await expect(hint(page)).toHaveCount(0);
  await enter(popup, 'Trigger (tokens', ' 2K ');
  await expect(hint(page)).toBeVisible();
  await expect(popup.getByText('In this tab: 2.0K, the token limit.')).toBeVisible();
  await expect(popup.getByLabel('Trigger (tokens')).toHaveValue('2,000');
  await enter(popup, 'Trigger (tokens', 'Off');
  await expect(hint(page)).toHaveCount(0);
  expect(claude.historyRequests).toHaveLength(1);
});

test('a bad value gets a message and changes nothing', async ({ extension }) => {
  const popup = await extension.open('popup.html');
  await enter(popup, 'Trigger (% of the room)', '101');
  await expect(popup.getByRole('alert')).toHaveText('Enter a number from 10 to 100.');
  await enter(popup, 'Drain target', '75');
  await expect(popup.getByRole('alert').last()).toContainText('below the trigger');
  await popup.reload();
  await expect(popup.getByLabel('Trigger (% of the room)')).toHaveValue('70');
  await expect(popup.getByLabel('Drain target')).toHaveValue('50');
});

test('a preset sets the trigger and the drain target together', async ({ extension }) => {
  const popup = await extension.open('popup.html');
  await popup.getByRole('button', { name: '60/40' }).click();
  await expect(popup.getByLabel('Trigger (% of the room)')).toHaveValue('60');
  await expect(popup.getByLabel('Drain target')).toHaveValue('40');
});

test('a site that is switched off loses its ring and is not read', async ({ page, claude, extension }) => {
  const popup = await openOn(page, extension, claude.seed(longChat(10)));
  await popup.getByLabel('Claude', { exact: true }).click();
  await expect(page.locator('respool-meter')).toHaveCount(0);
  const asked = claude.requests.length;
  await page.reload();
  await page.waitForTimeout(1000);
  expect(claude.requests).toHaveLength(asked);
  await popup.getByLabel('Claude', { exact: true }).click();
  await expect.poll(() => reading(page)).toMatchObject({ messages: 10 });
});
