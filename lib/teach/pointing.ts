import { element, trusted } from '../page/dom';
import { isShown } from '../page/search';
import { EDITORS } from './learn';

const PRESSES = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

/** What the arrow keys step through: every piece of text, or every editor. */
function stops(editors: boolean): Element[] {
  const hasText = ({ childNodes }: Element): boolean =>
    [...childNodes].some((node) => node instanceof Text && node.data.trim());
  return [...document.body.querySelectorAll(editors ? EDITORS : '*')].filter(
    (each) => (editors || (hasText(each) && !each.closest('button,.sr-only'))) && isShown(each),
  );
}

/** Lets the user pick elements of the page, by pointer or by arrow keys and Enter. The page gets none of these presses. */
export function point(
  panel: HTMLElement,
  editors: boolean,
  pick: (element: Element) => void,
  signal: AbortSignal,
): void {
  const outline = element('div', { className: 'outline', hidden: true });
  const speech = element('div', { className: 'speech', role: 'status' });
  let current: Element | undefined;
  const show = (target = current): void => {
    current = target;
    if (!target) return;
    const { top, left, width, height } = target.getBoundingClientRect();
    Object.assign(outline.style, { top: `${top}px`, left: `${left}px`, width: `${width}px`, height: `${height}px` });
    outline.hidden = false;
  };
  const inPage = (event: Event): Element | undefined =>
    event.target instanceof Element && !event.composedPath().includes(panel) ? event.target : undefined;
  const keepFromPage = (event: Event): void => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  const listen = <E extends Event>(type: string, handle: (event: E) => void): void =>
    addEventListener(type, trusted(handle) as EventListener, { capture: true, signal });

  listen('pointermove', (event) => show(inPage(event)));
  listen('scroll', () => show());
  for (const type of PRESSES) {
    listen<MouseEvent>(type, (event) => {
      const target = inPage(event);
      if (!target) return;
      keepFromPage(event);
      if (type === 'click') pick(target);
    });
  }
  listen<KeyboardEvent>('keydown', (event) => {
    const step = STEPS[event.key];
    const onButton = !inPage(event) && panel.querySelector('button:focus');
    if (step) {
      const all = stops(editors);
      const index = current ? all.indexOf(current) : -1;
      const next = all.at(index < 0 ? -1 : (index + step) % all.length);
      next?.scrollIntoView({ block: 'nearest' });
      show(next);
      speech.textContent = next?.ariaLabel ?? next?.textContent.slice(0, 120) ?? '';
    } else if (event.key !== 'Enter' || onButton) return;
    else if (current) pick(current);
    keepFromPage(event);
  });
  panel.after(outline, speech);
  signal.addEventListener('abort', () => {
    outline.remove();
    speech.remove();
  });
}
