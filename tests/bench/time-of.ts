import type { Page } from '@playwright/test';

/** When a condition first holds in the page, by the page's own clock. A site's policy would refuse `eval` of it. */
export async function timeOf(page: Page, condition: string): Promise<number> {
  const session = await page.context().newCDPSession(page);
  const expression = `new Promise((done) => { const poll = setInterval(() => { if (${condition}) { clearInterval(poll); done(Date.now()); } }, 5); })`;
  const { result } = await session.send('Runtime.evaluate', { expression, awaitPromise: true });
  await session.detach();
  return result.value;
}

export const countedAt = (page: Page, messages: number): Promise<number> =>
  timeOf(page, `document.querySelector('respool-meter[data-coverage="complete"][data-messages="${messages}"]')`);
