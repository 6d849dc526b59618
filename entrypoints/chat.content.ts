import { defineContentScript } from 'wxt/utils/define-content-script';
import { loadModule } from '../lib/page/modules';
import { afterParsing } from '../lib/page/wait';
import { BUILT_IN_MATCHES } from '../lib/sites/catalog';

type CoreModule = typeof import('./page-modules/core');

export default defineContentScript({
  matches: BUILT_IN_MATCHES,
  // Chrome holds back the page's load event for a script that runs any later, and does more work once it comes.
  runAt: 'document_start',
  noScriptStartedPostMessage: true,
  async main({ signal }) {
    const [core] = await Promise.all([loadModule<CoreModule>('core'), afterParsing()]);
    await core.runBuiltInSite(signal);
  },
});
