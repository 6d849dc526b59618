import type { JSX } from 'preact';
import type { TabView } from '../../lib/chat/protocol';
import type { HandoffResult } from '../../lib/handoff/hand-off';
import { t } from '../../lib/i18n';
import { persistently } from '../../lib/messaging/client';
import type { ChatPage } from '../../lib/page/chat-page';
import { insertText } from '../../lib/page/composer';
import { whileHere } from '../../lib/page/marker';
import { handoffClient } from '../../lib/page/receive';
import { HandoffButton } from '../handoff-button';

interface Props {
  page: ChatPage;
  pressed: boolean;
  close(): void;
}

export function HandoffSection({ page, pressed, close }: Props): JSX.Element {
  const view = (): Promise<TabView> => {
    page.look();
    return page.view();
  };
  const start = (): Promise<HandoffResult> => {
    // `randomUUID` is missing from a self-hosted page without HTTPS.
    const press = crypto.getRandomValues(new Uint32Array(4)).join('-');
    return persistently(async () => handoffClient.start({ view: await view(), press }));
  };
  const review = async (): Promise<void> => {
    await handoffClient.review(await view());
    close();
  };
  const ask = async (): Promise<void> => {
    const here = whileHere(page);
    const request = await persistently(async () => handoffClient.request(await view()));
    close();
    const inserted = page.editor() && (await insertText(page.site, request, here).catch(() => false));
    if (here.aborted) return;
    const notice = inserted
      ? { id: 'ask', text: t('Send this request. The model’s answer becomes the note’s summary.') }
      : {
          id: 'ask',
          tone: 'warning' as const,
          text: t('The request could not be put in the message box. Copy it and send it in this chat.'),
          actions: [{ label: t('Copy request'), value: 'copy' }],
          run: () => navigator.clipboard.writeText(request),
        };
    page.notify(notice);
    // The hint about the answer takes its place.
    const messages = page.meter?.reading?.messages;
    page.onMeter.on(
      () => page.notice === notice && page.meter?.reading?.messages !== messages && page.notify(undefined),
      here,
    );
  };
  return <HandoffButton start={start} review={review} ask={ask} pressed={pressed} />;
}
