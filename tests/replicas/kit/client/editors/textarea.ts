import { h } from '../dom';
import type { Editor } from './editor';

/** A controlled textarea, as frameworks make it: its model follows `input` events and nothing else. */
export function textarea(attributes: Record<string, string>): Editor {
  const element = h('textarea', attributes) as HTMLTextAreaElement;
  const listeners: (() => void)[] = [];
  let value = '';
  element.addEventListener('input', () => {
    value = element.value;
    for (const listener of listeners) listener();
  });
  return {
    element,
    input: element,
    text: () => value,
    set(text) {
      value = text;
      element.value = text;
      for (const listener of listeners) listener();
    },
    onChange: (listener) => listeners.push(listener),
  };
}
