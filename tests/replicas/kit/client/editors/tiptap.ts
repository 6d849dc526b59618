import { type AnyExtension, Editor as Tiptap } from '@tiptap/core';
import StarterKit from '@tiptap/starter-kit';
import { h } from '../dom';
import type { Editor } from './editor';

export function tiptap(
  attributes: Record<string, string>,
  extensions: AnyExtension[] = [],
): Editor & { tiptap: Tiptap } {
  const element = h('');
  const paragraph = (text: string) => ({ type: 'paragraph', content: text ? [{ type: 'text', text }] : [] });
  const documentOf = (text: string) => ({ type: 'doc', content: text.split('\n').map(paragraph) });
  const editor = new Tiptap({
    element,
    extensions: [StarterKit, ...extensions],
    content: documentOf(''),
    injectCSS: false,
    editorProps: { attributes: { role: 'textbox', ...attributes } },
  });
  return {
    element,
    input: editor.view.dom,
    tiptap: editor,
    text: () => editor.getText({ blockSeparator: '\n' }),
    set: (text) => editor.commands.setContent(documentOf(text)),
    onChange: (listener) => editor.on('update', listener),
  };
}
