/** What the user has attached to the draft. Sites upload it at once and keep no copy, so it is caught on its way in. */
import type { Part } from '../../conversation/model';
import type { ChatPage } from '../chat-page';
import { trusted } from '../dom';

export interface Attachment {
  /** Its content, and how many times that the whole is. */
  read(): Promise<{ part: Part; times: number }>;
  /** Whether the composer still shows it, given the draft's text. */
  isAttached(draft: string): boolean;
}

/** A larger file is judged by its start. */
const SAMPLE_BYTES = 400_000;
/** No site turns a shorter paste into a file. */
const LONG_PASTE = 1000;
const MOST_ANCESTORS = 8;

/** The composer's text and pictures apart from the draft: the chips of its attachments, and its controls. */
function chrome(page: ChatPage): { text: string; size: number } {
  const editor = page.editor();
  if (!editor || !page.layout) return { text: '', size: 0 };
  const turns = `${page.layout.user},${page.layout.assistant},nav`;
  const around: Element[] = [];
  let inner: Element = editor;
  for (let up = 0; up < MOST_ANCESTORS && inner.parentElement && !inner.matches('form,fieldset'); up++) {
    const siblings = [...inner.parentElement.children].filter((child) => child !== inner);
    if (siblings.some((sibling) => sibling.matches(turns) || sibling.querySelector(turns))) break;
    around.push(...siblings);
    inner = inner.parentElement;
  }
  const text = around.map((part) => part.textContent).join('');
  return { text, size: text.length + around.flatMap((part) => [...part.querySelectorAll('img')]).length };
}

async function readFile(file: File): ReturnType<Attachment['read']> {
  const { name, size, type } = file;
  if (type.startsWith('image/') && !type.includes('svg')) return { part: { type: 'image' }, times: 1 };
  const text = await file
    .slice(0, SAMPLE_BYTES)
    .text()
    .catch(() => '\0');
  // What a site will extract from a PDF or an Office file cannot be told from its bytes.
  const binary = text.startsWith('%PDF') || text.includes('\0');
  return { part: { type: 'file', name, text: binary ? undefined : text }, times: Math.max(1, size / SAMPLE_BYTES) };
}

/** Calls `add` for each file that is picked, dropped or pasted, and for each paste that a site may turn into one. */
export function catchAttachments(page: ChatPage, add: (key: string, attachment: Attachment) => void): void {
  const caught = (event: Event): void => {
    const { dataTransfer, clipboardData, target } = event as Partial<DragEvent & ClipboardEvent>;
    const files = [...((dataTransfer ?? clipboardData ?? (target as HTMLInputElement)).files ?? [])];
    const text = clipboardData?.getData('text/plain') ?? '';
    if (!files.length && text.length < LONG_PASTE) return;
    const { size } = chrome(page);
    const grew = (): boolean => chrome(page).size > size;
    for (const file of files) {
      // Chips often show the extension apart, and shorten a long name.
      const stem = file.name.replace(/(?<=.)\.\w+$/, '').slice(0, 12);
      // A picture's chip shows no name, and a very short name could be part of any word.
      const named = !file.type.startsWith('image/') && stem.length > 3;
      const isAttached = (): boolean => (named ? chrome(page).text.includes(stem) : grew());
      add(`${file.name} ${file.size}`, { read: () => readFile(file), isAttached });
    }
    if (files.length) return;
    const opening =
      text
        .trimStart()
        .slice(0, 40)
        .split(/[\r\n]/)[0] ?? '';
    add(opening + text.length, {
      read: () => readFile(new File([text], '')),
      isAttached: (draft) => !draft.includes(opening) && grew(),
    });
  };
  for (const type of ['change', 'drop', 'paste']) {
    addEventListener(type, trusted(caught), { capture: true, signal: page.signal });
  }
}
