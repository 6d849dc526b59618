/** Puts a note into the fresh chat's composer, or says why not and offers it to copy. */

import type { Parcel } from '../handoff/arrival';
import { withDraft } from '../handoff/with-draft';
import { t } from '../i18n';
import { persistently } from '../messaging/client';
import type { ChatPage } from './chat-page';
import { findComposer, insertText, readDraft, removeText } from './composer';
import { handoffClient, SIGNATURE } from './receive';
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

function changes(page: ChatPage, { expected: { modelLabel, project, unproven } }: Parcel): string[] {
  const now = page.modelLabel;
  return [
    unproven &&
      t('This chat is temporary, since Respool could not tell whether the original is. The site will not keep it.'),
    modelLabel &&
      now &&
      now !== modelLabel &&
      t('The model changed from {before} to {now}.', { before: modelLabel, now }),
    project && !page.visit?.place.project && t('This chat is outside the project that the note came from.'),
  ].filter((text) => typeof text === 'string');
}

function composerText({ site }: ChatPage): string {
  const editor = findComposer(site.layouts);
  return editor ? readDraft(editor) : '';
}

async function removeStrays(page: ChatPage, signal: AbortSignal): Promise<void> {
  const text = composerText(page);
  if (text.split(SIGNATURE).length <= 2) return;
  for (const stray of await handoffClient.strays(text)) await removeText(page.site, stray, signal);
}

/** True when the note is in. */
export async function unpackNote(page: ChatPage, parcel: Parcel): Promise<boolean> {
  const { visit } = page;
  const text = withDraft(parcel);
  // The note must not follow the user into another chat.
  const left = new AbortController();
  const signal = AbortSignal.any([page.signal, left.signal]);
  page.onVisit.on(() => page.visit?.place.chatId !== undefined && left.abort(), signal);

  const refusal = await obstacle(page, parcel, signal).catch(() => t('The note could not be inserted here.'));
  const inserted = !refusal && (await insertText(page.site, text, signal).catch(() => false));
  if (inserted) await removeStrays(page, signal).catch(() => {});
  const stayed = !signal.aborted && visit !== undefined;
  left.abort();
  await persistently(() => handoffClient.report(inserted));
  if (!stayed) return inserted;

  page.look();
  const lines = inserted ? changes(page, parcel) : [refusal ?? t('The note could not be inserted here.')];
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

/** Whether the composer still has the note, however it has been edited. */
export function holdsNote(page: ChatPage, { text }: Parcel): boolean {
  const lines = text.split('\n').filter((line) => line.includes('§'));
  const draft = composerText(page);
  return lines.some((line) => draft.includes(line));
}

/** Takes the note out, leaves anything else that was typed, and returns to the original chat. */
export async function undoNote(page: ChatPage, parcel: Parcel): Promise<void> {
  const edited = await handoffClient.planUndo(composerText(page));
  for (const text of [withDraft(parcel), edited]) {
    if (text && holdsNote(page, parcel)) await removeText(page.site, text, page.signal);
  }
  if (holdsNote(page, parcel)) throw new Error(t('The note could not be taken out. Delete it, then press Undo again.'));
  await handoffClient.undo();
}
