import { exchanges } from '../exchanges';
import type { Route, ShownMessage, View } from '../types';
import { h, morph } from './dom';
import type { Skin } from './skin';

const ROW_HEIGHT = 240;

/** A transcript that keeps only the rows near the viewport in the DOM. */
export function createThread(skin: Skin, route: () => Route, loadOlder: () => void) {
  const { root, scroller, list } = skin.thread(route());
  const elements = new Map<string, HTMLElement>();
  let rows: ShownMessage[][] = [];
  let first = 0;
  let older = 0;
  scroller.classList.add('r-scroller');
  list.classList.add('r-list');

  const mounted = () => Math.min(skin.mounted ?? rows.length, rows.length);
  const build = (index: number) => skin.row(rows[index], index, rows.length, route());

  function render(refresh: boolean) {
    first = Math.max(0, Math.min(first, rows.length - mounted()));
    const wanted = new Map<string, HTMLElement>();
    rows.forEach((row, index) => {
      const isMounted = index >= first && index < first + mounted();
      if (!isMounted && !skin.placeholder) return;
      const key = `${isMounted} ${row[0].id}`;
      const element = elements.get(key) ?? (isMounted ? build(index) : skin.placeholder(row));
      if (!isMounted) element.style.height = `${ROW_HEIGHT}px`;
      else if (refresh && elements.has(key)) morph(element, build(index));
      wanted.set(key, element);
    });
    for (const [key, element] of elements) if (!wanted.has(key)) element.remove();
    elements.clear();
    let next = list.firstElementChild;
    for (const [key, element] of wanted) {
      elements.set(key, element);
      if (element === next) next = next.nextElementSibling;
      else list.insertBefore(element, next);
    }
    if (skin.placeholder) return;
    list.style.paddingTop = `${first * ROW_HEIGHT}px`;
    list.style.paddingBottom = `${(rows.length - first - mounted()) * ROW_HEIGHT}px`;
  }

  scroller.addEventListener('scroll', () => {
    const { scrollTop, scrollHeight, clientHeight } = scroller;
    if (scrollTop === 0 && older > 0) loadOlder();
    const below = scrollHeight - scrollTop - clientHeight;
    if (scrollTop < first * ROW_HEIGHT) first = Math.floor(scrollTop / ROW_HEIGHT);
    else if (below < (rows.length - first - mounted()) * ROW_HEIGHT) {
      first = rows.length - mounted() - Math.floor(below / ROW_HEIGHT);
    } else return;
    render(false);
  });

  const toEnd = () => scroller.scrollTo(0, scroller.scrollHeight);
  return {
    element: h('.r-thread', {}, root ?? scroller),
    show(view: View, at: 'end' | 'start') {
      const before = rows.length;
      rows = skin.rows === 'exchange' ? exchanges(view.messages) : view.messages.map((message) => [message]);
      older = view.older;
      first = at === 'end' ? rows.length : rows.length - before;
      const height = scroller.scrollHeight;
      render(true);
      if (at === 'end') toEnd();
      else scroller.scrollTo(0, scroller.scrollHeight - height);
    },
    /** Redraws the newest row after its message has changed. */
    updateLast() {
      const element = elements.get(`true ${rows.at(-1)[0].id}`);
      if (!element) return;
      morph(element, build(rows.length - 1));
      toEnd();
    },
  };
}
