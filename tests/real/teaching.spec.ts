import { expect, handOff, longChat, meter, reading, ring, test } from '../browser/fixtures';
import { openPanel, panel, pointAt, saveLesson } from '../browser/teacher';
import { startLlamaServer } from './servers';
import { openTavernChat, startSillyTavern } from './sillytavern';

const QUESTION = 'What did we call the Larkspur ledger?';
const ANSWER = 'We called it the Heron book.';

test('SillyTavern is taught by pointing, with its own reader off', async ({ extension, page }) => {
  const server = await startLlamaServer();
  const tavern = await startSillyTavern(server.origin);
  try {
    await extension.grant('http://127.0.0.1/*');
    const ending = [
      { role: 'user', content: QUESTION },
      { role: 'assistant', content: ANSWER },
    ];
    await openTavernChat(page, tavern.origin, 'short', [...longChat(4), ...ending]);
    await openPanel(extension, page, 'Teach Respool this site');
    const chat = page.locator('#chat');
    await pointAt(page, [chat.getByText(QUESTION), chat.getByText(ANSWER), page.locator('#send_textarea')]);
    await expect(panel(page)).toContainText('3 from you, 3 from the assistant');
    await expect(panel(page).getByRole('definition').last()).toHaveText(ANSWER);
    await saveLesson(page, '32k');
    await expect.poll(() => reading(page)).toMatchObject({ messages: 6, window: 32_000 });

    await page.locator('#send_textarea').fill('Keep that name.');
    await page.locator('#send_but').click();
    await expect.poll(() => reading(page)).toMatchObject({ messages: 8 });

    // The address stays the same, and only the last 100 turns are drawn.
    await openTavernChat(page, tavern.origin, 'long', [...longChat(148, { seed: 2 }), ...ending]);
    await expect.poll(() => reading(page)).toMatchObject({ messages: 100, coverage: 'partial' });
    await page.locator('#show_more_messages').click();
    await expect.poll(() => reading(page)).toMatchObject({ messages: 150, coverage: 'partial' });
    await ring(page).click();
    await meter(page).getByRole('button', { name: 'Scroll through to read the rest' }).click();
    await meter(page).getByRole('button', { name: 'Yes, the chat starts there' }).click();
    await expect.poll(() => reading(page)).toMatchObject({ messages: 150, coverage: 'complete' });
    await page.keyboard.press('Escape');

    await page.evaluate(() => SillyTavern.getContext().openCharacterChat('short'));
    await expect.poll(() => reading(page)).toMatchObject({ messages: 8 });
    const fresh = await handOff(page);
    await expect(fresh.locator('#send_textarea')).toHaveValue(/Heron book[\s\S]*Keep that name/);
  } finally {
    await Promise.all([tavern.stop(), server.stop()]);
  }
});
