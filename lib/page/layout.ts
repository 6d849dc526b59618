import type { Layout } from '../sites/page-contract';
import { steadyMatch, visibleMatch } from './search';

/** One layout only: a union of their selectors would count turns twice. `current` stays for as long as it fits. */
export function findLayout(layouts: readonly Layout[], current?: Layout): Layout | undefined {
  const showsBoth = ({ user, assistant }: Layout): unknown => visibleMatch(user) && visibleMatch(assistant);
  if (current && showsBoth(current)) return current;
  return (
    layouts.find(showsBoth) ??
    layouts.find(({ user, assistant }) => visibleMatch(`${user},${assistant}`)) ??
    layouts.find(({ editor }) => visibleMatch(editor))
  );
}

export function findAnchor(layout: Layout | undefined): HTMLElement | undefined {
  return layout?.anchor ? visibleMatch(layout.anchor) : undefined;
}

export function readModelLabel({ model }: Layout): string | undefined {
  const picker = model && steadyMatch(model);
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
