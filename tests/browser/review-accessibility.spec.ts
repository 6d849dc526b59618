import { violations } from './axe';
import { counted, exchange, expect, longChat, meter, send, test, visit } from './fixtures';
import { losses, pickTurn, START } from './review-chat';
import { button, editNote, expandMarker, marker, openPins, openReview, startFromReview } from './review-page';

async function expectAccessible(page, name, within?) {
  expect(await violations(page, within)).toEqual([]);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

for (const colorScheme of ['light', 'dark'] as const) {
  test(`pins, the review and the marker are accessible, wide and narrow (${colorScheme})`, async ({ page, claude }) => {
    claude.set({ theme: colorScheme });
    const files = [{ name: 'budget.pdf' }, { name: 'plan.xlsx' }];
    const messages = [
      { role: 'user', content: 'Read these.', files },
      { role: 'assistant', content: 'Done.' },
      ...START,
      ...longChat(400),
      ...exchange('And now?', 'The refunds come next.'),
    ];
    await visit(page, claude.seed({ messages, title: 'Heron billing' }));
    await counted(page, 408);
    await page.getByText('The refunds come next.', { exact: true }).selectText();
    await expect(button(meter(page), 'Pin')).toBeVisible();
    await expectAccessible(page, 'pin', 'respool-meter');
    await button(meter(page), 'Pin').click();
    await expect(meter(page)).toContainText('Pinned.');
    await expect(button(await openPins(page), /^Unpin/)).toBeVisible();
    await expectAccessible(page, 'popover', 'respool-meter');
    await page.keyboard.press('Escape');

    const review = await openReview(page);
    await review.emulateMedia({ colorScheme });
    await expect(losses(review).first()).toBeVisible();
    await expectAccessible(review, 'review');
    await editNote(review, (note) => note.replaceAll('And now?', 'A line with no place.'));
    await pickTurn(review, 10);
    await button(review, 'Add a subtask').click();
    await review.getByRole('button', { name: /^Hand off from/ }).click();
    await expect(review.getByRole('alert')).toBeVisible();
    // The second is a window of 1280 by 800 at 200% zoom.
    for (const [width, height] of [
      [1280, 800],
      [640, 400],
      [320, 700],
    ]) {
      await review.setViewportSize({ width, height });
      expect(await review.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      await expectAccessible(review, `review-${width}`);
    }
    await button(review, 'Remove subtask').click();
    await button(review, 'Go on with this one').click();

    const fresh = await startFromReview(review);
    await expect(marker(fresh)).toBeVisible();
    await expectAccessible(fresh, 'collapsed', 'respool-meter');
    await expandMarker(fresh);
    await expectAccessible(fresh, 'unsent', 'respool-meter');
    await send(fresh);
    await expect(fresh.locator('respool-marker')).toHaveCount(1);
    await expandMarker(fresh);
    await expectAccessible(fresh, 'sent', 'respool-marker');
  });
}
