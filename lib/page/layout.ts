import type { Layout } from '../sites/page-contract';

/** Asks the style engine only, so it never forces a layout. */
export function isShown(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  // `display: contents` has no box of its own, yet its children show.
  const parent = element.parentElement;
  return parent !== null && getComputedStyle(element).display === 'contents' && isShown(parent);
}

/** A search walks the whole of a long chat, so each selector's last match is tried first. */
const lastMatches = new Map<string, WeakRef<HTMLElement>>();

/** Sites keep earlier pages mounted but hidden, so the first match may be a dead one. */
export function visibleMatch(selector: string): HTMLElement | undefined {
  const last = lastMatches.get(selector)?.deref();
  if (last?.matches(selector) && isShown(last)) return last;
  const first = document.querySelector<HTMLElement>(selector) ?? undefined;
  const found = !first || isShown(first) ? first : [...document.querySelectorAll<HTMLElement>(selector)].find(isShown);
  if (found) lastMatches.set(selector, new WeakRef(found));
  return found;
}

/** One layout only: a union of their selectors would count turns twice. `current` stays for as long as it fits. */
export function findLayout(layouts: readonly Layout[], current?: Layout): Layout | undefined {
  const showsBoth = ({ user, assistant }: Layout): unknown => visibleMatch(user) && visibleMatch(assistant);
  if (current && layouts.includes(current) && showsBoth(current)) return current;
  return (
    layouts.find(showsBoth) ??
    layouts.find(({ user, assistant }) => visibleMatch(`${user},${assistant}`)) ??
    layouts.find(({ editor }) => visibleMatch(editor))
  );
}

export function readModelLabel({ model }: Layout): string | undefined {
  const picker = model && visibleMatch(model);
  if (!picker) return undefined;
  // A name and its variant sit in neighbouring elements, with no space between them.
  const walker = document.createTreeWalker(picker, NodeFilter.SHOW_TEXT);
  let label = '';
  while (walker.nextNode()) label += ` ${walker.currentNode.nodeValue}`;
  return label.replace(/\s+/g, ' ').trim() || picker.ariaLabel || undefined;
}

export function isStreaming({ streaming }: Layout): boolean {
  return Boolean(streaming && visibleMatch(streaming));
}
