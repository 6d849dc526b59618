import type { Page } from '@playwright/test';
import axe from 'axe-core';

/** What axe-core finds in a page, or in one element of it. */
export async function violations(page: Page, within?: string): Promise<string[]> {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((within) => axe.run(within ?? document), within);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 120)}`));
}
