/** These apps keep their composer at the foot of the window, so room is made for a hint that belongs under it. */
import type { ChatPage } from '../../page/chat-page';
import type { Host } from '../../page/meter/host';
import { CONTROLS, composerAround } from '../../page/meter/placement';

/** Above and below the hint together. */
const GAPS = 8;
const BORDERS = 4;

function fitsUnder(composer: HTMLElement, height: number): boolean {
  const { bottom, left, right } = composer.getBoundingClientRect();
  const covers = (control: Element): boolean => {
    const rect = control.getBoundingClientRect();
    const within = rect.top < bottom + height && rect.bottom > bottom && rect.left < right && rect.right > left;
    // Messages that have scrolled out of their pane lie anywhere, unseen.
    return within && document.elementsFromPoint(rect.x + rect.width / 2, rect.y + rect.height / 2).includes(control);
  };
  return bottom + height <= innerHeight + 1 && ![...document.querySelectorAll(CONTROLS)].some(covers);
}

/** An app draws the composer's frame on one of the wrappers that fit tightly around it, and the room belongs outside that. */
function frameOf(box: HTMLElement): HTMLElement {
  const parent = box.parentElement;
  const tight = parent && parent.offsetHeight - box.offsetHeight <= BORDERS;
  // A margin does not move a box that is pinned to the window.
  return tight && /static|relative/.test(getComputedStyle(parent).position) ? frameOf(parent) : box;
}

/** Where the app's layout does not give way, the hint stays on top of the composer. */
export function makeRoomForHint(page: ChatPage, host: Host): void {
  let room: Animation | undefined;
  const update = (): void => {
    const hint = page.signal.aborted ? null : host.dock.querySelector<HTMLElement>('.hint[data-under]');
    if (!hint && !room) return;
    const editor = page.editor();
    const composer = editor && composerAround(editor, page.anchor());
    // Making the room anew would move a chat that is scrolled to its end.
    if (composer && hint?.matches('.under') && fitsUnder(composer, hint.offsetHeight + GAPS)) return;
    room?.cancel();
    room = undefined;
    if (hint && composer) {
      hint.classList.add('under');
      const height = hint.offsetHeight + GAPS;
      if (!fitsUnder(composer, height)) {
        // An animation leaves the element's own style alone, and outlasts the app's rewriting of it.
        room = frameOf(composer).animate({ marginBottom: `${height}px` }, { fill: 'forwards' });
        const fits = fitsUnder(composer, height);
        if (!fits) room.cancel();
        hint.classList.toggle('under', fits);
      }
    }
    host.attach();
  };
  // The hint also goes while the popover is open, which no event of the page tells.
  const hints = new MutationObserver(update);
  hints.observe(host.dock, { childList: true, subtree: true });
  page.onLook.on(update, page.signal);
  addEventListener('resize', update, { signal: page.signal });
  page.signal.addEventListener('abort', () => {
    hints.disconnect();
    room?.cancel();
  });
}
