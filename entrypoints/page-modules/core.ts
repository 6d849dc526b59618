/** What every chat page runs. Chrome compiles a content script on the page's thread, but a module on another. */
import { runPage } from '../../lib/page/run-page';
import { hostedSiteAt } from '../../lib/sites/catalog';
import chatgpt from '../../lib/sites/chatgpt/page';
import claude from '../../lib/sites/claude/page';
import gemini from '../../lib/sites/gemini/page';
import type { SitePage } from '../../lib/sites/page-contract';

const BUILT_IN: Record<string, SitePage> = { chatgpt, claude, gemini };

export { runPage };

export async function runBuiltInSite(outdated: AbortSignal): Promise<void> {
  const id = hostedSiteAt(new URL(location.href))?.id ?? '';
  if (BUILT_IN[id]) await runPage(id, BUILT_IN[id], outdated);
}
