import { defineContentScript } from 'wxt/utils/define-content-script';
import { runPage } from '../lib/page/run-page';
import { BUILT_IN_MATCHES, hostedSiteAt } from '../lib/sites/catalog';
import chatgpt from '../lib/sites/chatgpt/page';
import claude from '../lib/sites/claude/page';
import gemini from '../lib/sites/gemini/page';
import type { SitePage } from '../lib/sites/page-contract';

const PAGES: Record<string, SitePage> = { chatgpt, claude, gemini };

export default defineContentScript({
  matches: BUILT_IN_MATCHES,
  noScriptStartedPostMessage: true,
  async main({ signal }) {
    const id = hostedSiteAt(new URL(location.href))?.id ?? '';
    if (PAGES[id]) await runPage(id, PAGES[id], signal);
  },
});
