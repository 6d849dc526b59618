import type { Layout } from '../sites/page-contract';

/** Asks the style engine only, so it never forces a layout. */
export function isShown(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  // `display: contents` has no box of its own, yet its children show.
  const parent = element.parentElement;
  return parent !== null && getComputedStyle(element).display === 'contents' && isShown(parent);
}

/** Sites keep earlier pages mounted but hidden, so the first match may be a dead one. */
export function visibleMatch(selector: string): HTMLElement | undefined {
  return [...document.querySelectorAll<HTMLElement>(selector)].find(isShown);
}

/** One layout only: a union of their selectors would count turns twice. */
export function findLayout(layouts: readonly Layout[]): Layout | undefined {
  return (
    layouts.find(({ user, assistant }) => visibleMatch(user) && visibleMatch(assistant)) ??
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
