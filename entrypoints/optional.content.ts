import { defineContentScript } from 'wxt/utils/define-content-script';
import { withSends } from '../lib/in-place/page/sends';
import { loadModule } from '../lib/page/modules';
import { afterParsing } from '../lib/page/wait';
import { addedSites } from '../lib/sites/added-sites';
import { hostedSiteAt } from '../lib/sites/catalog';
import type { SitePage } from '../lib/sites/page-contract';

type CoreModule = typeof import('./page-modules/core');

/** For the sites that the user turns on. `lib/sites/access.ts` registers it. */
export default defineContentScript({
  matches: [],
  registration: 'runtime',
  noScriptStartedPostMessage: true,
  main: ({ signal }) =>
    withSends(signal, async (featuresFor) => {
      const parsed = afterParsing();
      const pages = import.meta.glob<SitePage>('../lib/sites/*/page.ts', { eager: true, import: 'default' });
      const hosted = hostedSiteAt(new URL(location.href))?.id;
      // The script runs on every port of a host, and only this origin may have been turned on.
      const app = hosted ?? (await addedSites())[location.origin]?.app;
      const page = pages[`../lib/sites/${app}/page.ts`];
      if (!page) return;
      const [{ runPage }] = await Promise.all([loadModule<CoreModule>('core'), parsed]);
      await runPage(hosted ?? location.origin, page, signal, featuresFor(app));
    }),
});
