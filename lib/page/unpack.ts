/** Puts a note into the fresh chat's composer, or says why not and offers it to copy. */
import type { Parcel } from '../handoff/handoff-service';
import { t } from '../i18n';
import { persistently } from '../messaging/client';
import type { ChatPage } from './chat-page';
import { insertText } from './composer';
import { handoffClient } from './receive';
import { waitFor } from './wait';

const TEMPORARY_WAIT_MS = 3000;

async function isTemporary({ site, visit }: ChatPage, signal: AbortSignal): Promise<boolean> {
  if (visit?.place.temporary) return true;
  if (!site.isTemporary?.()) await site.startTemporary?.(signal).catch(() => {});
  return Boolean(site.isTemporary && (await waitFor(() => site.isTemporary?.(), TEMPORARY_WAIT_MS, signal)));
}

async function obstacle(page: ChatPage, { expected }: Parcel, signal: AbortSignal): Promise<string | undefined> {
  if (expected.temporary && !(await isTemporary(page, signal))) {
    return t('The note comes from a temporary chat, and this chat may not be one, so it was not inserted.');
  }
  if (expected.account && expected.account !== (await page.view()).account.id) {
    return t('This tab is not signed in to the same account, so the note was not inserted.');
  }
  return undefined;
}

function changes(page: ChatPage, { expected: { modelLabel, project } }: Parcel): string[] {
  const now = page.modelLabel;
  return [
    modelLabel &&
      now &&
      now !== modelLabel &&
      t('The model changed from {before} to {now}.', { before: modelLabel, now }),
    project && !page.visit?.place.project && t('This chat is outside the project that the note came from.'),
  ].filter((text) => typeof text === 'string');
}

/** True when the note is in. */
export async function unpackNote(page: ChatPage, parcel: Parcel): Promise<boolean> {
  const { visit } = page;
  const text = parcel.draft ? `${parcel.text}\n\n${parcel.draft}` : parcel.text;
  // The note must not follow the user into another chat.
  const left = new AbortController();
  const signal = AbortSignal.any([page.signal, left.signal]);
  page.onVisit.on(() => page.visit?.place.chatId !== undefined && left.abort(), signal);

  const refusal = await obstacle(page, parcel, signal).catch(() => t('The note could not be inserted here.'));
  const inserted = !refusal && (await insertText(page.site, text, signal).catch(() => false));
  const stayed = !signal.aborted && visit !== undefined;
  left.abort();
  await persistently(() => handoffClient.report(inserted));
  if (!stayed) return inserted;

  page.look();
  const lines = inserted ? changes(page, parcel) : [refusal ?? t('The note could not be inserted here.')];
  if (inserted && parcel.files.length) lines.push(t('Attach again: {files}', { files: parcel.files.join(', ') }));
  const run = async (): Promise<void> => {
    await navigator.clipboard.writeText(text);
    page.notify({ id: 'copied', text: t('The note is copied. Paste it into a fresh chat.') });
  };
  const actions = inserted ? [] : [{ label: t('Copy note'), value: 'copy' }];
  const tone = lines.length ? 'warning' : undefined;
  if (inserted && parcel.method) lines.push(parcel.method);
  if (lines.length) page.notify({ id: 'arrival', tone, text: lines.join('\n'), actions, run });
  return inserted;
}
