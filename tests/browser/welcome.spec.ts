import { expect, handOff, reading, test } from './fixtures';

test('the practice chat runs the real ring, note and insertion', async ({ extension, replicas }) => {
  const page = await extension.open('welcome.html');
  await expect(page.getByText('A note is ready')).toBeVisible();
  const before = await reading(page);
  await page.getByLabel('Message').fill('Our hotel in Linz is the Blue Heron.');
  await page.keyboard.press('Enter');
  await expect.poll(() => reading(page)).toMatchObject({ messages: before.messages + 2, coverage: 'complete' });
  expect((await reading(page)).tokens).toBeGreaterThan(before.tokens);

  const composer = (await handOff(page)).getByLabel('Message', { exact: true });
  await expect(composer).toHaveValue(/always give distances in kilometres[\s\S]*Blue Heron[\s\S]*Where we stopped/);
  expect(replicas.strays).toEqual([]);
});
