/** "Chat history summarized" in a fresh chat: above the composer until the note is sent, then at the note's message. */
import { render } from 'preact';
import { FileChecklist } from '../../components/file-checklist';
import { SummaryMarker } from '../../components/summary-marker';
import styles from '../../components/summary-marker.css?inline';
import type { Parcel } from '../handoff/arrival';
import type { Marker } from '../handoff/origin';
import { t } from '../i18n';
import { persistently } from '../messaging/client';
import type { ChatPage } from './chat-page';
import { element } from './dom';
import { addStyles } from './in-page-views';
import { markMessage, whileHere } from './marker';
import type { Host } from './meter/host';
import { handoffClient, shownNote } from './receive';
import { holdsNote, undoNote, unpackNote } from './unpack';

export function markUnsentNote(page: ChatPage, host: Host, parcel: Parcel): void {
  if (page.visit?.place.chatId !== undefined) return;
  const finished = new AbortController();
  const signal = AbortSignal.any([whileHere(page), finished.signal]);
  const slot = element('div', { className: 'docked' });
  const undo = async (): Promise<void> => {
    await undoNote(page, parcel);
    page.notify(undefined);
    finished.abort();
  };
  const draw = (): void => {
    if (page.visit?.tail.turns.length && !holdsNote(page, parcel)) finished.abort();
    if (signal.aborted) return;
    const footer = holdsNote(page, parcel) ? (
      <FileChecklist files={parcel.marker.files} />
    ) : (
      <div class="row">
        <span class="faint">{t('The note is not in the message box.')}</span>
        <button type="button" class="link" onClick={() => unpackNote(page, parcel)}>
          {t('Put it back')}
        </button>
      </div>
    );
    render(<SummaryMarker {...parcel.marker} action={{ label: t('Undo'), run: undo }} footer={footer} />, slot);
  };
  addStyles(host.frame, styles);
  host.dock.append(slot);
  page.onLook.on(draw, signal);
  // Typing in a plain field changes nothing that the page watches.
  addEventListener('input', () => setTimeout(draw), { signal });
  signal.addEventListener('abort', () => {
    render(null, slot);
    slot.remove();
  });
  draw();
}

export function markSentNote(page: ChatPage, host: Host): void {
  const signal = whileHere(page);
  let marker: Marker | undefined;
  let draw: ReturnType<typeof markMessage> | undefined;
  let asked: string | undefined;
  const action = { label: t('Open original chat'), run: async () => handoffClient.openOriginal(await page.view()) };
  const update = async (): Promise<void> => {
    const state = `${page.meter?.reading?.messages} ${page.meter?.source}`;
    if (!page.meter || state === asked) return;
    asked = state;
    marker = await persistently(async () => handoffClient.marker(await page.view())).catch(() => marker);
    if (signal.aborted || (!marker && !draw)) return;
    draw ??= markMessage(page, host, () => marker && shownNote(page), signal);
    draw(
      marker && (
        <SummaryMarker {...marker} action={marker.linked ? action : undefined}>
          <FileChecklist files={marker.files} />
        </SummaryMarker>
      ),
    );
  };
  page.onMeter.on(update, signal);
  void update();
}
