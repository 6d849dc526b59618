/** Keeps a view of ours at the top of one message, through the site's re-renders and its virtual scrolling. */
import { type ComponentChild, render } from 'preact';
import styles from '../../components/summary-marker.css?inline';
import theme from '../../components/theme.css?inline';
import type { ChatPage } from './chat-page';
import { element } from './dom';
import { addStyles } from './in-page-views';
import type { Host } from './meter/host';

function stacksChildren(parent: Element): boolean {
  const { display, flexDirection } = getComputedStyle(parent);
  return display === 'block' || display === 'flow-root' || (display === 'flex' && flexDirection === 'column');
}

/** Inside the message where it can be, so that it is measured, moved and unmounted with it. */
function putAt(message: Element, marker: Element): void {
  if (stacksChildren(message)) {
    if (marker.parentElement !== message) message.prepend(marker);
    return;
  }
  let row = message;
  while (row.parentElement && !stacksChildren(row.parentElement)) row = row.parentElement;
  let next = marker.nextElementSibling;
  while (next?.localName === marker.localName) next = next.nextElementSibling;
  if (next !== row) row.before(marker);
}

/**
 * `find` gives the message while it is mounted, and is asked after each change of the page. Returns the function that
 * draws into the marker. All its text is in a shadow root, so it is never read as part of the message.
 */
export function markMessage(
  page: ChatPage,
  host: Host,
  find: () => Element | undefined,
  signal: AbortSignal,
): (view: ComponentChild) => void {
  const marker = document.createElement('respool-marker');
  const frame = element('div');
  marker.style.cssText = 'all: initial; display: block; width: 100%; margin-bottom: 10px';
  marker.attachShadow({ mode: 'open' }).append(frame);
  addStyles(frame, theme, styles);
  // Sites move the focus to their composer on any key, and some expand a message on any click.
  for (const type of ['keydown', 'keypress', 'keyup', 'click']) {
    marker.addEventListener(type, (event) => event.stopPropagation());
  }
  const place = (): void => {
    if (signal.aborted) return;
    const message = find();
    if (message) putAt(message, marker);
    else marker.remove();
    frame.style.colorScheme = host.scheme();
  };
  page.onLook.on(place, signal);
  signal.addEventListener('abort', () => {
    render(null, frame);
    marker.remove();
  });
  place();
  return (view) => render(view, frame);
}

/** Aborts when the tab leaves the chat that it shows now, or that chat gains its id. */
export function whileHere(page: ChatPage): AbortSignal {
  const { visit } = page;
  const left = new AbortController();
  page.onVisit.on(() => page.visit !== visit && left.abort(), left.signal);
  return AbortSignal.any([page.signal, left.signal]);
}
