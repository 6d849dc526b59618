/** The ring lies over the page and is no part of its layout, so it shifts nothing and outlives every re-render. */

export const RING_SIZE = 28;
const GAP = 4;
const MARGIN = 12;
/** The last is an icon that acts as a button. */
export const CONTROLS = 'button, [role="button"], a[href], select, input, div[tabindex="0"]:empty';

export interface Placement {
  /** The ring's top left corner. */
  x: number;
  y: number;
  /** What a hint sits on top of: the composer, else the ring. */
  box: { top: number; bottom: number; right: number; width: number };
}

/** The editor's nearest ancestor that also holds the composer's controls. */
export function composerAround(editor: HTMLElement, anchor?: HTMLElement): HTMLElement {
  const { height } = editor.getBoundingClientRect();
  let withControls: HTMLElement | undefined;
  for (let box = editor.parentElement; box && box.offsetHeight < height + 200; box = box.parentElement) {
    if (anchor && box.contains(anchor)) return box;
    if (box.querySelector(CONTROLS)) withControls ??= box;
  }
  return withControls ?? editor;
}

/** The first free spot in the anchor's row, going left. In a full row, the spot just past its end. */
function besideAnchor(
  anchor: HTMLElement,
  editor: HTMLElement,
  composer: HTMLElement,
  width: number,
): [number, number] | undefined {
  const { left, top, height } = anchor.getBoundingClientRect();
  const y = top + (height - RING_SIZE) / 2;
  let x = left - GAP - width;
  const taken = [editor, ...composer.querySelectorAll(CONTROLS)]
    .map((control) => control.getBoundingClientRect())
    .filter((rect) => rect.width && rect.top < y + RING_SIZE - GAP && rect.bottom > y + GAP)
    .sort((first, second) => second.right - first.right);
  for (const rect of taken) if (rect.left < x + width && rect.right > x) x = rect.left - GAP - width;
  const box = composer.getBoundingClientRect();
  if (x < box.left) x = box.right + GAP;
  return height && x + width <= innerWidth ? [x, y] : undefined;
}

export function place(editor: HTMLElement | undefined, anchor: HTMLElement | undefined, width: number): Placement {
  if (!editor) {
    const [right, y] = [innerWidth - 2 * MARGIN, innerHeight - 2 * MARGIN - RING_SIZE];
    return { x: right - width, y, box: { top: y, bottom: y, right, width: right - MARGIN } };
  }
  const composer = composerAround(editor, anchor);
  const box = composer.getBoundingClientRect();
  const inside = anchor && composer.contains(anchor) ? besideAnchor(anchor, editor, composer, width) : undefined;
  const [x, y] = inside ?? [box.right - width, Math.max(GAP, box.top - MARGIN - RING_SIZE)];
  return { x, y, box: { top: Math.min(y, box.top), bottom: box.bottom, right: box.right, width: box.width } };
}
