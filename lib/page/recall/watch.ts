import { defineService, type Service, serve } from '../../messaging/service';
import type { ChatPage } from '../chat-page';
import { trusted } from '../dom';
import { readDraft } from '../editor-text';
import type { Host } from '../meter/host';
import { loadModule } from '../modules';
import { lastReplies } from '../read-turns';

type RecallModule = typeof import('../../../entrypoints/page-modules/recall');

export type ShortcutService = Service<'picker-shortcut', { open(): Promise<void> }>;

const REPLIES_WATCHED = 6;

/** Listens for `@@` in the composer, for the shortcut, and for replies that ask for something. */
export function offerRecall(page: ChatPage, host: Host): void {
  const { signal } = page;
  const load = (): Promise<RecallModule> => loadModule('recall');
  const open = async (draft?: string): Promise<void> => (await load()).openPicker(page, host, { draft });
  serve([defineService('picker-shortcut', 'extension', { open: () => open() })], signal);

  /** The draft as it was before a first `@`. A page cannot cause a trusted `beforeinput`, as it can an `input`. */
  let before: string | undefined;
  const watchTyping = ({ data, inputType, target }: InputEvent): void => {
    const editor = /^[@＠]{1,2}$/.test(data ?? '') && inputType === 'insertText' ? page.editor() : undefined;
    if (!editor?.contains(target as Node)) before = undefined;
    else if (before === undefined && data?.length === 1) before = readDraft(editor);
    else {
      void open(before ?? readDraft(editor));
      before = undefined;
    }
  };
  addEventListener('beforeinput', trusted(watchTyping), { capture: true, signal });

  page.onLook.on(async () => {
    if (!page.layout || page.visit?.tail.streaming) return;
    const replies = lastReplies(page.layout, REPLIES_WATCHED).filter((reply) =>
      /recall ?[:：]/i.test(reply.textContent),
    );
    if (replies.length) (await load()).addRecallButtons(page, host, replies);
  }, signal);
}
