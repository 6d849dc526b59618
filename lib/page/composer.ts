import type { InsertMethod, Layout, SitePage } from '../sites/page-contract';
import { isField, readDraft, select } from './editor-text';
import { deleteSelection, INSERT_METHODS } from './insert-methods';
import { visibleMatch } from './search';
import { nextTask, waitFor } from './wait';

export { readDraft };

const GAP = '\n\n';
const EDITOR_WAIT_MS = 20_000;
/** An editor behind a loading screen or a dialog cannot take the focus yet. */
const FOCUS_WAIT_MS = 60_000;
const COMMIT_WAIT_MS = 1500;
/** A page this young may still swap its editor or restore a saved draft over ours. */
const STARTING_MS = 15_000;
const STARTING_WATCH_MS = 800;
const MOST_RESTARTS = 4;
const RESTORING: InsertMethod[] = ['value', 'before-input', 'paragraphs', 'paste', 'insert-text'];
/** Typing costs a layout per line, and blocks the page for seconds beyond this. */
const MOST_TYPED_LINES = 150;
const SLOW: InsertMethod[] = ['insert-text', 'by-line', 'paste'];

export function findComposer(layouts: readonly Layout[]): HTMLElement | undefined {
  for (const { editor } of layouts) {
    const found = visibleMatch(editor);
    if (found) return found;
  }
  return undefined;
}

function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

function methodsFor({ insert }: SitePage, text: string): InsertMethod[] {
  const long = text.split('\n').length > MOST_TYPED_LINES;
  const slow = (method: InsertMethod): number => Number(long && SLOW.includes(method));
  return [...insert].sort((first, second) => slow(first) - slow(second));
}

function takesFocus(editor: HTMLElement): boolean {
  editor.focus({ preventScroll: true });
  return document.activeElement === editor;
}

/** Makes one change, and gives the editor's text once the editor has taken or refused it. */
async function change(editor: HTMLElement, act: () => unknown, signal: AbortSignal): Promise<string> {
  const before = readDraft(editor);
  await nextTask();
  // Commands go to whatever has the focus.
  const acted = !signal.aborted && takesFocus(editor) && (await act()) !== false;
  await nextTask();
  if (acted) await waitFor(() => !editor.isConnected || readDraft(editor) !== before, COMMIT_WAIT_MS, signal);
  await nextTask();
  return readDraft(editor);
}

async function cut(editor: HTMLElement, start: number, end: number, signal: AbortSignal): Promise<boolean> {
  const before = readDraft(editor);
  if (start >= end) return true;
  select(editor, start, end);
  return (await change(editor, () => deleteSelection(editor), signal)) === before.slice(0, start) + before.slice(end);
}

/** Tells our own text, however an editor mangled it, from a draft that the site restored meanwhile. */
function resembles(added: string, text: string): boolean {
  const words = added.match(/[\p{L}\p{N}]{1,6}/gu)?.slice(0, 200) ?? [];
  const letters = text.replace(/[^\p{L}\p{N}]/gu, '');
  return words.filter((word) => letters.includes(word)).length >= words.length * 0.9;
}

type Outcome = 'inserted' | 'refused' | 'disturbed' | 'stuck';

async function attempt(editor: HTMLElement, method: InsertMethod, text: string, signal: AbortSignal): Promise<Outcome> {
  // One site's layouts can have both kinds of editor.
  if (isField(editor) ? method !== 'value' && method !== 'insert-text' : method === 'value') return 'refused';
  const draft = readDraft(editor);
  const addition = draft ? GAP + text : text;
  select(editor);
  const result = await change(editor, () => INSERT_METHODS[method](editor, addition), signal);
  if (result === draft + addition && editor.isConnected) return 'inserted';
  const added = result.slice(draft.length);
  if (!editor.isConnected) return 'disturbed';
  if (!result.startsWith(draft)) {
    if (!resembles(result, draft + text)) return 'disturbed';
    // The try wrote over the draft, which has to come back.
    const cleared = await cut(editor, 0, result.length, signal);
    for (const other of cleared ? RESTORING : []) {
      if ((await attempt(editor, other, draft, signal)) === 'inserted') return 'refused';
    }
    return 'stuck';
  }
  if (!resembles(added, text)) return 'disturbed';
  // Some editors open an extra line before the text.
  const extra = added.length - addition.length;
  if (
    added.endsWith(addition) &&
    !added.slice(0, extra).trim() &&
    (await cut(editor, draft.length, draft.length + extra, signal))
  ) {
    return 'inserted';
  }
  return (await cut(editor, draft.length, readDraft(editor).length, signal)) ? 'refused' : 'stuck';
}

/** Puts the text after any draft, exactly once, and never sends. True only if the editor then holds it exactly. */
export async function insertText(site: SitePage, given: string, signal: AbortSignal): Promise<boolean> {
  const text = withUnixLines(given);
  const methods = methodsFor(site, text);
  const holdsText = (editor: HTMLElement | undefined): boolean =>
    editor !== undefined && `\n${readDraft(editor)}\n`.includes(`\n${text}\n`);
  // Once the user acts, the composer is theirs: they may have sent the text already.
  const takenOver = new AbortController();
  const watch = AbortSignal.any([signal, takenOver.signal]);
  try {
    for (let restarts = 0; restarts <= MOST_RESTARTS && methods[0]; ) {
      const editor = await waitFor(() => findComposer(site.layouts), EDITOR_WAIT_MS, signal);
      if (!editor || !(await waitFor(() => !editor.isConnected || takesFocus(editor), FOCUS_WAIT_MS, signal)))
        return false;
      const outcome = holdsText(editor) ? 'inserted' : await attempt(editor, methods[0], text, signal);
      if (outcome === 'stuck') return false;
      if (outcome === 'refused') methods.shift();
      else restarts++;
      if (outcome !== 'inserted') continue;
      for (const type of ['keydown', 'pointerdown']) {
        addEventListener(type, (event) => event.isTrusted && takenOver.abort(), { capture: true, signal: watch });
      }
      const patience = performance.now() < STARTING_MS ? STARTING_WATCH_MS : 50;
      if (!(await waitFor(() => !holdsText(findComposer(site.layouts)), patience, watch))) return true;
    }
    return false;
  } finally {
    takenOver.abort();
  }
}

/** Takes out what `insertText` put in, with its blank line. False, and nothing changed, if the text was edited since. */
export async function removeText(site: SitePage, given: string, signal: AbortSignal): Promise<boolean> {
  const text = withUnixLines(given);
  const editor = findComposer(site.layouts);
  const draft = editor ? readDraft(editor) : '';
  const start = draft.lastIndexOf(text);
  if (!editor || start < 0) return false;
  const end = start + text.length;
  if (draft.endsWith(GAP, start)) return cut(editor, start - GAP.length, end, signal);
  return cut(editor, start, !start && draft.startsWith(GAP, end) ? end + GAP.length : end, signal);
}
