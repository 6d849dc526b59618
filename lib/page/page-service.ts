import type { FetchAnswer, Meter, TabView } from '../chat/protocol';
import { defineService, type Service } from '../messaging/service';
import type { SiteRequest, Snapshot } from '../sites/page-contract';
import type { ChatPage, Notice } from './chat-page';
import { readDraft } from './editor-text';
import { relay } from './fetch-relay';

/** What the background and our own pages can ask of a tab. */
type PageMethods = {
  view(): Promise<TabView>;
  meter(): Promise<Meter | undefined>;
  transcript(visit: string): Snapshot;
  fetch(input: { visit: string; request: SiteRequest }): Promise<FetchAnswer>;
  lists(chatId: string): boolean;
  draft(): string;
  notify(notice: Omit<Notice, 'run'>): void;
  refresh(): void;
};

export type PageService = Service<'page', PageMethods>;

const MOVED = 'The tab has moved to another chat';

export function pageService(page: ChatPage): PageService {
  return defineService('page', 'extension', {
    view() {
      // A hidden tab has not been looking.
      page.look();
      return page.view();
    },
    async meter() {
      await page.ask('refresh');
      return page.meter;
    },
    transcript(visit) {
      const { chatId, provisional } = page.visit?.place ?? {};
      // The page may have moved on since it was last looked at.
      const left = chatId && !provisional && chatId !== page.site.locate(new URL(location.href))?.chatId;
      if (page.visit?.id !== visit || left) throw new Error(MOVED);
      return page.visit.transcript();
    },
    fetch({ visit, request }) {
      if (page.visit?.id !== visit) throw new Error(MOVED);
      return relay(page, request);
    },
    lists: (chatId) => page.lists(chatId),
    draft() {
      const editor = page.editor();
      const draft = editor ? readDraft(editor) : '';
      return draft.trim() ? draft : '';
    },
    notify: (notice) => page.notify(notice),
    refresh: () => void page.ask('refresh'),
  });
}
