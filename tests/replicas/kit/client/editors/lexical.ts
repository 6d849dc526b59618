import { registerPlainText } from '@lexical/plain-text';
import { registerRichText } from '@lexical/rich-text';
import { $createParagraphNode, $getRoot, createEditor } from 'lexical';
import { h } from '../dom';
import type { Editor } from './editor';

export function lexical(attributes: Record<string, string>, kind: 'plain' | 'rich' = 'plain'): Editor {
  const element = h('', { contenteditable: true, role: 'textbox', ...attributes });
  const editor = createEditor({ namespace: 'replica', onError: reportError });
  editor.setRootElement(element);
  (kind === 'plain' ? registerPlainText : registerRichText)(editor);
  const lines = () =>
    $getRoot()
      .getChildren()
      .map((paragraph) => paragraph.getTextContent());
  return {
    element,
    input: element,
    text: () => editor.getEditorState().read(lines).join('\n'),
    set(text) {
      const write = () => {
        const paragraph = $createParagraphNode();
        $getRoot().clear().append(paragraph);
        paragraph.select().insertRawText(text);
      };
      editor.update(write, { discrete: true });
    },
    onChange: (listener) => editor.registerTextContentListener(listener),
  };
}
