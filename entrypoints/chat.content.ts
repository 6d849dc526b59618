import { defineContentScript } from 'wxt/utils/define-content-script';
import { loadModule } from '../lib/page/modules';
import { BUILT_IN_MATCHES } from '../lib/sites/catalog';

type CoreModule = typeof import('./page-modules/core');

export default defineContentScript({
  matches: BUILT_IN_MATCHES,
  noScriptStartedPostMessage: true,
  main: async ({ signal }) => (await loadModule<CoreModule>('core')).runBuiltInSite(signal),
});
