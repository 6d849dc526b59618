/** The ways of putting text into an editor. Each adds at the caret, which is at the end. None sends a key that submits. */
import type { InsertMethod } from '../sites/page-contract';
import { isField, readDraft } from './editor-text';

const EVENT = { bubbles: true, cancelable: true };

function announce(editor: HTMLElement): void {
  editor.dispatchEvent(new InputEvent('input', { bubbles: true, inputType: 'insertText' }));
}

function replaceSelection(field: HTMLTextAreaElement | HTMLInputElement, text: string): void {
  // This bypasses the `value` property that React shadows, so React notices the change.
  field.setRangeText(text, field.selectionStart ?? 0, field.selectionEnd ?? 0, 'end');
  announce(field);
  field.dispatchEvent(new Event('change', EVENT));
}

/** Whether the editor took the event. One that keeps its own model cancels what it acts on. */
function offer(editor: HTMLElement, inputType: string, data?: string): boolean {
  return !editor.dispatchEvent(new InputEvent('beforeinput', { ...EVENT, inputType, data }));
}

/** Lexical commits in a microtask. Waiting no longer than that keeps the user's own input from coming in between. */
function commit(): Promise<void> {
  return Promise.resolve();
}

/** Yielding false means that the editor plainly ignored the text, so no late commit need be awaited. */
type Insert = (editor: HTMLElement, text: string) => unknown;

export const INSERT_METHODS: Record<InsertMethod, Insert> = {
  paragraphs(editor, text) {
    const empty = !readDraft(editor);
    const paragraphs = document.createDocumentFragment();
    // After a draft the text opens with a line break, which the first new paragraph stands for.
    for (const line of text.split('\n').slice(empty ? 0 : 1)) {
      paragraphs.appendChild(document.createElement('p')).append(line || document.createElement('br'));
    }
    if (empty) editor.replaceChildren();
    editor.append(paragraphs);
    announce(editor);
  },
  value(editor, text) {
    if (isField(editor)) replaceSelection(editor, text);
  },
  async 'before-input'(editor, text) {
    // Lexical leaves typing within a word to the browser, so the gap after a draft goes in first.
    const rest = text.replace(/^\n+/, '');
    for (let gap = text.length - rest.length; gap > 0; gap--) offer(editor, 'insertLineBreak');
    await commit();
    return offer(editor, 'insertText', rest);
  },
  'insert-text'(_, text) {
    document.execCommand('insertText', false, text);
  },
  async 'by-line'(editor, text) {
    const lexical = editor.dataset.lexicalEditor;
    for (const [index, line] of text.split('\n').entries()) {
      if (index && !lexical) document.execCommand('insertParagraph');
      else if (index && !offer(editor, 'insertLineBreak')) document.execCommand('insertLineBreak');
      if (lexical) await commit();
      if (line) document.execCommand('insertText', false, line);
      if (lexical) await commit();
    }
    announce(editor);
  },
  'literal-html'(_, text) {
    const span = document.createElement('span');
    // ChatGPT's own marker for pasted text, which it sends without escaping Markdown.
    span.dataset.promptLiteralPaste = '';
    for (const [index, line] of text.split('\n').entries()) {
      if (index) span.append(document.createElement('br'));
      span.append(line);
    }
    document.execCommand('insertHTML', false, span.outerHTML);
  },
  async paste(editor, text) {
    // Sites turn a long paste into an attachment.
    for (const piece of text.match(/.{1,1800}/gsu) ?? []) {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', piece);
      if (editor.dispatchEvent(new ClipboardEvent('paste', { ...EVENT, clipboardData }))) return false;
      await commit();
    }
  },
};

/** The editor is asked first; if it takes neither event, the browser deletes. */
export function deleteSelection(editor: HTMLElement): void {
  if (isField(editor)) replaceSelection(editor, '');
  else if (
    editor.dispatchEvent(new KeyboardEvent('keydown', { ...EVENT, key: 'Backspace', keyCode: 8 })) &&
    !offer(editor, 'deleteContentBackward')
  ) {
    document.execCommand('delete');
  }
}
