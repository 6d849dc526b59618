import { HOSTED_SITES, matchPatterns } from '../../lib/sites/catalog';
import { expect } from './fixtures';

/** Grants an optional site's hosts, and starts its replica. */
export async function turnOn(extension, replicas, id, options = {}) {
  for (const pattern of matchPatterns(HOSTED_SITES.find((site) => site.id === id))) await extension.grant(pattern);
  const worker = await extension.worker();
  await expect
    .poll(() => worker.evaluate(async () => (await chrome.scripting.getRegisteredContentScripts()).length))
    .toBeGreaterThan(0);
  return replicas.site(id, options);
}
