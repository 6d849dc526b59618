import { defineContentScript } from 'wxt/utils/define-content-script';
import { openPanel } from '../components/teach/panel';
import { defineService, serve } from '../lib/messaging/service';
import type { SitePage } from '../lib/sites/page-contract';
import type { Lesson } from '../lib/teach/service';

/** Checking and teaching. It is injected on request, so it also runs on a site where nothing else of ours does. */
export default defineContentScript({
  matches: [],
  registration: 'runtime',
  noScriptStartedPostMessage: true,
  main({ signal }) {
    const pages = import.meta.glob<SitePage>('../lib/sites/*/page.ts', { eager: true, import: 'default' });
    const open = (lesson: Lesson): void => {
      const site = pages[`../lib/sites/${lesson.app ?? 'taught'}/page.ts`];
      if (site) openPanel(site, lesson, signal);
    };
    serve([defineService('teacher', 'extension', { open })], signal);
  },
});
