import type { SeedFile } from '../types';
import { boot, label, options, redesigned } from './boot';
import { h, morph } from './dom';
import { misbehave } from './editors/faults';
import type { Skin } from './skin';

export interface ComposerHost {
  model(): string;
  streaming(): boolean;
  submit(text: string, files: SeedFile[]): void;
}

export function modelButton(skin: Skin, model: string): HTMLElement | undefined {
  const name = boot.models[model] ?? model;
  const known = skin.modelButton(name);
  const button = known && redesigned('anchor') ? h('button', { type: 'button' }, name) : known;
  button?.setAttribute('data-replica', 'models');
  button?.classList.add('r-model');
  return button;
}

export function createComposer(skin: Skin, host: ComposerHost, draft = '') {
  const editor = skin.editor();
  const slot = () => h('.r-slot');
  const parts = { editor: editor.element, files: slot(), model: slot(), send: slot() };
  const element = skin.composer(parts);
  let files: SeedFile[] = [];
  let shownModel: string;
  element.classList.add('r-composer');
  editor.input.classList.add('r-editor');
  editor.input.setAttribute('aria-label', label('prompt'));

  function refresh() {
    const state = host.streaming() ? 'streaming' : editor.text() || files.length ? 'ready' : 'empty';
    const button = skin.sendButton(state);
    button?.setAttribute('data-replica', state === 'streaming' ? 'stop' : 'send');
    button?.classList.add('r-round', 'r-send');
    morph(parts.send, h('.r-slot', {}, button));
    morph(parts.files, h('.r-slot', {}, ...files.map(({ name }) => h('.r-file', {}, name))));
    if (shownModel === host.model()) return;
    shownModel = host.model();
    morph(parts.model, h('.r-slot', {}, modelButton(skin, shownModel)));
  }

  function submit() {
    if (host.streaming() || !(editor.text() || files.length)) return;
    host.submit(editor.outgoing?.() ?? editor.text(), files);
    files = [];
    set('');
    refresh();
  }

  const intercept = (type: string, handle: (event) => boolean) =>
    element.addEventListener(
      type,
      (event) => {
        if (!handle(event)) return;
        event.preventDefault();
        event.stopPropagation();
      },
      true,
    );
  intercept('submit', () => true);
  intercept('keydown', (event: KeyboardEvent) => {
    const sends = event.key === 'Enter' && !event.shiftKey && event.target === editor.input;
    if (sends) submit();
    return sends;
  });
  intercept('paste', (event: ClipboardEvent) => {
    const text = event.clipboardData.getData('text/plain');
    if (text.length > skin.pasteLimit) files.push({ name: 'Pasted text.md', text });
    else if (options.editorFaults?.includes('parse-tags')) set(editor.text() + text.replace(/<\/?\w+>/g, ''));
    else return false;
    refresh();
    return true;
  });

  const set = misbehave(editor);
  editor.onChange(refresh);
  set(draft);
  refresh();
  return { element, editor, refresh, submit, set, files: () => files };
}
