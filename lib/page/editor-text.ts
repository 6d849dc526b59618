/** An editor's content as plain text, and the way back from an offset in that text to a place in the editor. */

const BLOCK = /^(P|DIV|LI|UL|OL|PRE|BLOCKQUOTE|H\d)$/;

type Point = [node: Node, offset: number];

interface Piece {
  text: string;
  /** Where the piece begins. */
  at: Point;
}

export function isField(editor: Element): editor is HTMLTextAreaElement | HTMLInputElement {
  return editor.matches('textarea,input');
}

function piecesOf(parent: Node, pieces: Piece[] = []): Piece[] {
  let previous: Node | undefined;
  parent.childNodes.forEach((node, index) => {
    if (node instanceof Comment) return;
    if (previous && (BLOCK.test(node.nodeName) || BLOCK.test(previous.nodeName))) {
      pieces.push({ text: '\n', at: endOf(previous) });
    }
    if (node instanceof Text) pieces.push({ text: node.data, at: [node, 0] });
    else if (node.nodeName === 'BR') pieces.push({ text: holdsLineOpen(node) ? '' : '\n', at: [parent, index] });
    else piecesOf(node, pieces);
    previous = node;
  });
  return pieces;
}

/** The last `br` of a block only gives an empty line its height. */
function holdsLineOpen(node: Node): boolean {
  const { nextSibling, parentElement } = node;
  if (nextSibling || !parentElement) return false;
  return (
    BLOCK.test(parentElement.nodeName) || parentElement.hasAttribute('contenteditable') || holdsLineOpen(parentElement)
  );
}

function endOf(node: Node): Point {
  const last = node.lastChild;
  if (node instanceof Text) return [node, node.length];
  if (last?.nodeName === 'BR') return [node, node.childNodes.length - 1];
  return last && !(last instanceof HTMLElement && !last.isContentEditable)
    ? endOf(last)
    : [node, node.childNodes.length];
}

/** `innerText` would double the breaks between paragraphs, and force a layout. */
export function readDraft(editor: HTMLElement): string {
  if (isField(editor)) return editor.value;
  return piecesOf(editor)
    .map(({ text }) => text)
    .join('');
}

export function isBlank(editor: HTMLElement): boolean {
  return !(isField(editor) ? editor.value : editor.textContent);
}

function pointAt(editor: HTMLElement, offset: number): Point {
  let left = offset;
  for (const { text, at } of piecesOf(editor)) {
    if (left < text.length) return [at[0], at[1] + left];
    left -= text.length;
  }
  return endOf(editor);
}

/** Selects a span of `readDraft`'s text. With no offsets, puts the caret at the end. */
export function select(editor: HTMLElement, start = Number.POSITIVE_INFINITY, end = start): void {
  editor.focus({ preventScroll: true });
  if (isField(editor)) {
    const { length } = editor.value;
    editor.setSelectionRange(Math.min(start, length), Math.min(end, length));
    return;
  }
  getSelection()?.setBaseAndExtent(...pointAt(editor, start), ...pointAt(editor, end));
  // Editors keep a selection of their own, and the browser's event comes late or, in a hidden tab, never.
  document.dispatchEvent(new Event('selectionchange'));
}
