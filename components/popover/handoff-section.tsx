import type { JSX } from 'preact';
import type { TabView } from '../../lib/chat/protocol';
import { t } from '../../lib/i18n';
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
  const review = async (): Promise<void> => {
    await handoffClient.review(await view());
    close();
  };
  const ask = async (): Promise<void> => {
    const here = whileHere(page);
    const request = await handoffClient.request(await view());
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
  return (
    <HandoffButton start={async () => handoffClient.start(await view())} review={review} ask={ask} pressed={pressed} />
  );
}
