import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { APPS } from '../lib/sites/catalog';
import type { SitePage } from '../lib/sites/page-contract';

/** The popup runs it in the current tab. Its result is the folder of the app that the page is, if any. */
export default defineUnlistedScript(() => {
  const pages = import.meta.glob<SitePage>('../lib/sites/*/page.ts', { eager: true, import: 'default' });
  return Object.keys(APPS).find((app) => pages[`../lib/sites/${app}/page.ts`]?.recognize?.());
});
