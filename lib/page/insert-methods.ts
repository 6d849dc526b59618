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

export const INSERT_METHODS: Record<InsertMethod, (editor: HTMLElement, text: string) => void> = {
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
  'before-input'(editor, data) {
    editor.dispatchEvent(new InputEvent('beforeinput', { ...EVENT, inputType: 'insertText', data }));
  },
  'insert-text'(_, text) {
    document.execCommand('insertText', false, text);
  },
  'by-line'(editor, text) {
    const newLine = editor.dataset.lexicalEditor ? 'insertLineBreak' : 'insertParagraph';
    text.split('\n').forEach((line, index) => {
      if (index) document.execCommand(newLine);
      if (line) document.execCommand('insertText', false, line);
    });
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
  paste(editor, text) {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    editor.dispatchEvent(new ClipboardEvent('paste', { ...EVENT, clipboardData }));
  },
};

/** An editor that keeps its own model cancels the event that it acts on; for any other, the browser deletes. */
export function deleteSelection(editor: HTMLElement): void {
  if (isField(editor)) replaceSelection(editor, '');
  else if (
    editor.dispatchEvent(new KeyboardEvent('keydown', { ...EVENT, key: 'Backspace', keyCode: 8 })) &&
    editor.dispatchEvent(new InputEvent('beforeinput', { ...EVENT, inputType: 'deleteContentBackward' }))
  ) {
    document.execCommand('delete');
  }
}
