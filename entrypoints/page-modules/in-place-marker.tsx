import type { JSX } from 'preact';
import { SummaryMarker } from '../../components/summary-marker';
import { t } from '../../lib/i18n';
import type { Marker } from '../../lib/in-place/marker';
import { inPlaceClient } from '../../lib/in-place/page/client';
import type { PlanLink } from '../../lib/in-place/page/plan-link';
import type { ChatPage } from '../../lib/page/chat-page';
import { markMessage } from '../../lib/page/marker';
import type { Host } from '../../lib/page/meter/host';
import { turnElements } from '../../lib/page/read-turns';

function CutMarker({ page, marker }: { page: ChatPage; marker: Marker }): JSX.Element {
  const { summarized, hidden, text, tokensBefore, tokensAfter, undoWarning } = marker;
  const action = hidden
    ? { label: t('Summarize now'), run: async () => inPlaceClient.summarize(await page.view()) }
    : { label: t('Undo'), run: async () => inPlaceClient.undo(await page.view()) };
  const both = t('Chat history summarized, with {count} hidden', { count: hidden });
  const title = !hidden ? undefined : summarized ? both : t('Oldest messages hidden');
  return (
    <SummaryMarker {...{ title, action, tokensBefore, tokensAfter }} messages={summarized + hidden} summary={text}>
      <p class="faint">{t('The model gets this in place of the messages above. Your stored chat is unchanged.')}</p>
      {!hidden && undoWarning && <p class="warning-text">{undoWarning}</p>}
    </SummaryMarker>
  );
}

/** The first message that stays. Until there is one, the last that does not. */
function messageAt({ layout }: ChatPage, { at }: Marker): Element | undefined {
  if (!layout) return undefined;
  if (layout.id && at.id !== undefined) {
    return document.querySelector(`${layout.id.holder}[${layout.id.attribute}="${CSS.escape(at.id)}"]`) ?? undefined;
  }
  return at.id === undefined ? turnElements(layout, 1)[0]?.element : document.querySelectorAll(layout.user)[at.asked];
}

/** Keeps the marker at the cut of whichever chat the tab shows. */
export function showMarker(page: ChatPage, host: Host, link: PlanLink): void {
  let shown: { key: string; stop: AbortController; draw: ReturnType<typeof markMessage> } | undefined;
  const update = (): void => {
    const marker = link.prepared?.marker;
    const key = JSON.stringify([page.visit?.id, marker?.at]);
    if (shown && shown.key !== key) {
      shown.stop.abort();
      shown = undefined;
    }
    if (!marker) return;
    if (!shown) {
      const stop = new AbortController();
      const signal = AbortSignal.any([page.signal, stop.signal]);
      shown = { key, stop, draw: markMessage(page, host, () => messageAt(page, marker), signal) };
    }
    shown.draw(<CutMarker page={page} marker={marker} />);
  };
  link.onPlan.on(update, page.signal);
  page.onVisit.on(update, page.signal);
  update();
}
