import { expect, longChat, reading, ring } from '../browser/fixtures';
import { RULE, summarized, turnOn } from '../browser/llama-page';
import { chooseSummarizer, summarizeNow } from '../browser/summarizer';
import { settled, TURNS, test } from './chat';
import { openTavernChat, startSillyTavern } from './sillytavern';
import { TINY_REPLY } from './tiny-model';

test('SillyTavern sends the summary in place of the turns that it would drop', async ({ extension, page, llama }) => {
  const tavern = await startSillyTavern(llama.origin);
  try {
    const [, ...rest] = longChat(120);
    await openTavernChat(page, tavern.origin, 'long', [{ role: 'user', content: RULE }, ...rest]);
    await turnOn(extension, page);
    await summarized(page);
    expect(await reading(page)).toMatchObject({ messages: 120, window: 4095, coverage: 'complete' });
    // The composer's row is full, and the arrow for another reply lies just above it.
    const [dial, row] = [await ring(page).boundingBox(), await page.locator('#send_form').boundingBox()];
    expect(dial.x).toBeGreaterThanOrEqual(row.x + row.width - 2);
    for (const [turn, text] of TURNS.slice(1, 16).entries()) {
      await page.locator('#send_textarea').fill(text);
      await page.locator('#send_but').click();
      await expect(page.locator('#chat .mes').last()).toContainText(TINY_REPLY);
      await expect(page.locator('#send_but')).toBeVisible();
      await settled(page, 122 + 2 * turn);
    }
    const sends = llama.sends();
    expect(sends.map(({ status, body }) => [status, body.includes(RULE)])).toEqual(Array(15).fill([200, true]));
    expect(sends.at(-1).body).toContain('Seraphina');
  } finally {
    await tavern.stop();
  }
});

test('a summary on the server behind SillyTavern gives way to a send', async ({ extension, page, llama }) => {
  const tavern = await startSillyTavern(llama.origin);
  try {
    await chooseSummarizer(extension, 'custom', { address: llama.origin });
    await page.bringToFront();
    await openTavernChat(page, tavern.origin, 'short', longChat(12));
    await turnOn(extension, page);
    await settled(page, 12);
    llama.traffic.stall = ({ body }) => body.includes('<chat-turn');
    await summarizeNow(page);
    await expect.poll(() => llama.sends().length).toBe(2);
    llama.traffic.stall = undefined;
    await page.keyboard.press('Escape');
    await page.locator('#send_textarea').fill('Meanwhile.');
    await page.locator('#send_but').click();
    await expect.poll(() => llama.sends()[1].closed).toBe(true);
    await summarized(page);
    expect(llama.sends()[2].body).toContain('Meanwhile.');
    expect(llama.sends()[3]).toMatchObject({ body: llama.sends()[1].body, status: 200 });
  } finally {
    await tavern.stop();
  }
});
