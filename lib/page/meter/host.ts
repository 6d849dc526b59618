import theme from '../../../components/theme.css?inline';
import type { Meter } from '../../chat/protocol';
import type { ChatPage } from '../chat-page';
import { element } from '../dom';
import { isShown, lastMatches } from '../search';
import styles from './meter.css?inline';
import { place, RING_SIZE } from './placement';
import { schemeBehind } from './scheme';

const TAG = 'respool-meter';
/** A menu, its submenu and one to spare. */
const MENUS = 3;
const LONGEST_LAG_MS = 100;

/** Our one element in the page. */
export interface Host {
  element: HTMLElement;
  /** Inside the shadow root. It carries the theme and the position. */
  frame: HTMLElement;
  /** Its children stack on top of the composer. */
  dock: HTMLElement;
  /** Keeps it in the page for as long as that is a chat, where it follows the composer and the site's theme. */
  attach(): void;
  /** Takes on the site's theme, and names it. */
  scheme(): string;
  /** Publishes the figures that outside scripts read. */
  publish(meter: Meter | undefined): void;
}

/** The composer's menus, such as the model picker, open just where the hints are. */
function hidesMenu(dock: HTMLElement): boolean {
  // Only the user opens a menu, and the search for one covers the whole page.
  if (!dock.textContent || !navigator.userActivation.hasBeenActive) return false;
  return lastMatches('[role="menu"],[role="listbox"]', MENUS, isShown).some((menu) => {
    const ours = dock.getBoundingClientRect();
    const { top, right, bottom, left } = menu.getBoundingClientRect();
    return left < ours.right && right > ours.left && top < ours.bottom && bottom > ours.top;
  });
}

export function createHost(page: ChatPage): Host {
  const { signal } = page;
  // An older copy of the script cannot always clear up after itself.
  document.querySelector(TAG)?.remove();
  const host = document.createElement(TAG);
  const dock = element('div', { className: 'dock' });
  const frame = element('div', { className: 'frame' }, dock);
  host.attachShadow({ mode: 'open' }).append(element('style', {}, theme + styles), frame);
  // Out of the flow, so that a body laid out as a flex or grid box gains no cell.
  host.style.cssText = 'all: initial; display: contents';
  // Sites move the focus to their composer on any key.
  for (const type of ['keydown', 'keypress', 'keyup', 'paste'])
    host.addEventListener(type, (event) => event.stopPropagation());

  const scheme = (): string => {
    frame.style.colorScheme = schemeBehind(getComputedStyle(page.editor() ?? document.body).color);
    return frame.style.colorScheme;
  };

  let followed: HTMLElement | undefined;
  let size = '';
  const sizeOf = (editor?: HTMLElement): string => `${editor?.offsetWidth} ${editor?.offsetHeight}`;
  // It also reports the size that it starts with.
  const resizes = new ResizeObserver(() => sizeOf(followed) !== size && follow());
  const move = (): void => {
    const editor = page.editor();
    if (editor !== followed) {
      followed = editor;
      resizes.disconnect();
      if (editor) resizes.observe(editor);
    }
    size = sizeOf(editor);
    const { x, y, box } = place(
      editor,
      page.anchor(),
      frame.querySelector<HTMLElement>('.ring')?.offsetWidth || RING_SIZE,
    );
    // A site's modal dialog takes the composer out of reach, and the ring goes with it.
    const covered = editor?.closest('[inert], [aria-hidden="true"]');
    const lengths = {
      x,
      y,
      'dock-top': box.top,
      'dock-bottom': box.bottom,
      'dock-right': box.right,
      'dock-width': box.width,
    };
    for (const [name, length] of Object.entries(lengths))
      frame.style.setProperty(`--${name}`, `${Math.round(length)}px`);
    frame.style.visibility = covered ? 'hidden' : '';
  };
  const follow = (): void => {
    if (!host.isConnected) return;
    move();
    scheme();
    dock.style.visibility = hidesMenu(dock) ? 'hidden' : '';
  };
  let due = false;
  // Between frames, layout is clean and measuring is free. Asking for a frame would make the page draw one.
  const position = (): void => {
    if (due) return;
    due = true;
    requestIdleCallback(
      () => {
        due = false;
        follow();
      },
      { timeout: LONGEST_LAG_MS },
    );
  };
  addEventListener('resize', follow, { signal });
  document.addEventListener('scroll', follow, { signal, passive: true });
  // A sidebar slides for longer than the wait after its first change.
  addEventListener(
    'transitionend',
    ({ propertyName }) => /width|margin|padding|transl|transf|grid|left/.test(propertyName) && position(),
    { signal },
  );
  signal.addEventListener('abort', () => {
    resizes.disconnect();
    host.remove();
  });

  return {
    element: host,
    frame,
    dock,
    attach() {
      if (!page.visit || signal.aborted) return host.remove();
      if (host.isConnected) return position();
      // Placed and themed before it joins the page, so that it is styled and laid out once. Only a pill has to be measured.
      move();
      scheme();
      document.body.append(host);
      if (frame.querySelector('.pill')) move();
    },
    scheme,
    publish(meter) {
      const { tokens, messages, coverage } = meter?.reading ?? {};
      const stale = meter?.fault && meter.source === 'history' ? '' : undefined;
      for (const [name, value] of Object.entries({ tokens, messages, window: meter?.limits.window, stale, coverage })) {
        if (value === undefined) delete host.dataset[name];
        else host.dataset[name] = String(value);
      }
    },
  };
}
