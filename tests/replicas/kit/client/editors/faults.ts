import { options } from '../boot';
import type { Editor } from './editor';

const COMMIT_DELAY = 400;

/** Makes a stock editor go wrong as the sites' editors are known to. Returns a setter that is free of the faults. */
export function misbehave(editor: Editor): (text: string) => void {
  const has = (fault) => options.editorFaults?.includes(fault);
  let accepted = '';
  let paragraphs = 1;
  let burst: { flattened: boolean; typed: boolean } | undefined;

  function set(text: string) {
    accepted = text;
    editor.set(text);
    paragraphs = editor.input.childElementCount;
  }

  /** Runs after the editor has taken in everything that one script or keystroke did. */
  function judge() {
    const { flattened, typed } = burst;
    const text = editor.text();
    const added = text.startsWith(accepted) ? text.slice(accepted.length) : undefined;
    if (has('refuse') || (has('revert-foreign-nodes') && !typed)) set(accepted);
    else if (has('flatten') && flattened)
      set(added ? accepted + added.replaceAll('\n', ' ') : text.replaceAll('\n', ' '));
    else if (text.length > options.composerLimit) set(text.slice(0, options.composerLimit));
    else if (has('commit-late') && added) {
      set(accepted);
      setTimeout(() => set(accepted + added), COMMIT_DELAY);
    } else accepted = text;
    paragraphs = editor.input.childElementCount;
    burst = undefined;
  }

  function begin() {
    if (burst) return;
    burst = { flattened: false, typed: false };
    // Two turns of the queue, so that the editor's own observer has run.
    queueMicrotask(() => queueMicrotask(judge));
  }

  editor.input.addEventListener('input', (event: InputEvent) => {
    begin();
    const grown = editor.input.childElementCount - paragraphs;
    paragraphs += grown;
    burst.typed ||= event.isTrusted;
    burst.flattened ||= event.isTrusted && grown > 1;
  });
  editor.input.addEventListener(
    'paste',
    () => {
      begin();
      burst.typed = true;
    },
    true,
  );
  editor.onChange(() => {
    if (burst || editor.text() === accepted) return;
    begin();
    // The editor changed itself, as it does for some keys.
    burst.typed = true;
  });
  return set;
}
