import { expect, handOff, longChat } from '../browser/fixtures';
import { composer, hint, marker, questions, say, seedChat, summarized, turnOn } from '../browser/llama-page';
import { openingOf, promptOf, settled, TURNS, test, timingsOf } from './chat';
import { TINY_REPLY } from './tiny-model';

test('a chat that is already too long goes on, through a reload, a retry, an edit and a handoff', async ({
  extension,
  page,
  llama,
}) => {
  const messages = longChat(60);
  messages[8].extra = [{ type: 'TEXT', name: 'rows.txt', content: 'One row for each invoice.' }];
  await page.goto(
    await seedChat(page, llama.origin, [{ role: 'system', content: 'Be brief.', type: 'system' }, ...messages]),
  );
  await composer(page).waitFor();
  await turnOn(extension, page);
  await summarized(page);
  expect(await say(page, 'Go on.')).toBe(200);
  expect(llama.sends()[0].body).toContain('Respool §');
  expect(JSON.parse(llama.sends()[0].body).messages[0]).toEqual({ role: 'system', content: 'Be brief.' });

  await extension.killWorker();
  await page.reload();
  await questions(page).last().waitFor();
  expect(await say(page, 'And again.')).toBe(200);
  expect(timingsOf(llama.sends()[1]).cache_n).toBeGreaterThanOrEqual(promptOf(llama.sends()[0]));

  await page.getByLabel('Regenerate').last().click();
  await expect.poll(() => llama.sends()[2]?.closed).toBe(true);
  expect(JSON.parse(llama.sends()[2].body).messages).toEqual(JSON.parse(llama.sends()[1].body).messages);

  await questions(page).nth(2).hover();
  await questions(page).nth(2).getByLabel('Edit').click();
  await questions(page).nth(2).locator('textarea').fill('Start over from here.');
  await questions(page).nth(2).locator('textarea').press('Enter');
  await expect.poll(() => llama.sends()[3]?.status).toBe(200);
  expect(JSON.parse(llama.sends()[3].body).messages).toHaveLength(6);
  await expect(marker(page)).toHaveCount(0);

  await settled(page, 6);
  const fresh = await handOff(page);
  await expect(composer(fresh)).toHaveValue(/Start over from here/);
});

test('a message that is too large is explained, and the chat goes on after it', async ({ extension, page, llama }) => {
  await page.goto(await seedChat(page, llama.origin, longChat(6)));
  await composer(page).waitFor();
  await turnOn(extension, page);
  await settled(page, 6);
  expect(await say(page, TURNS.slice(1, 60).join('\n'))).toBe(400);
  await page.getByRole('alertdialog').getByRole('button').last().click();
  await expect(hint(page)).toContainText('too many for a window of 4.1K');
  expect(await say(page, 'Never mind.')).toBe(200);
});

test('the chat’s own server writes the summary', async ({ extension, page, llama }) => {
  await page.goto(await seedChat(page, llama.origin, longChat(8)));
  await composer(page).waitFor();
  await turnOn(extension, page, { ownServer: true });
  for (let turn = 1; !(await marker(page).count()); turn++) {
    await say(page, TURNS[turn].slice(0, 500));
    await settled(page, 8 + 2 * turn);
  }
  await say(page, 'Go on.');
  expect(llama.sends().filter(({ status }) => status !== 200)).toEqual([]);
  expect(llama.sends().some(({ body }) => body.includes('"max_tokens"'))).toBe(true);
  expect(openingOf(llama.sends().at(-1))).toContain(TINY_REPLY);
});

test.describe('a model that spends a token on each byte', () => {
  test.use({ model: { vocabulary: 'bytes' } });

  test('is learned from its own counts', async ({ extension, page, llama }) => {
    await page.goto(llama.origin);
    await composer(page).waitFor();
    await turnOn(extension, page);
    for (const [turn, text] of TURNS.slice(0, 25).entries()) {
      await say(page, text.slice(0, 400));
      await settled(page, 2 * turn + 2);
    }
    expect(llama.sends().map(({ status }) => status)).toEqual(Array(25).fill(200));
    await summarized(page);
  });
});
