import Quill from 'quill';
import { h } from '../dom';
import type { Editor } from './editor';

// Stock Quill empties its container through `innerHTML`. Any other string is still refused.
window.trustedTypes?.createPolicy('default', { createHTML: (html) => (html === '' ? html : null) });

export function quill(tag = 'div'): Editor {
  const element = h(tag, { style: 'display:block' });
  const editor = new Quill(element, { formats: [] });
  editor.root.setAttribute('role', 'textbox');
  element.append(h('.ql-clipboard', { contenteditable: true, tabindex: -1, 'aria-hidden': true }));
  return {
    element,
    input: editor.root,
    text: () => editor.getText().slice(0, -1),
    set(text) {
      editor.setText(`${text}\n`);
      if (editor.hasFocus()) editor.setSelection(text.length, 0);
    },
    onChange: (listener) => editor.on('text-change', listener),
  };
}
