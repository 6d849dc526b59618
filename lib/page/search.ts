/**
 * Finding elements in a long chat. Chrome skips whole subtrees for a single selector, but tests every element against
 * a list, which takes thirty times as long. So each selector of a list is searched for by itself.
 */

/** Asks the style engine only, so it never forces a layout. */
export function isShown(element: Element): boolean {
  if (element.checkVisibility({ visibilityProperty: true })) return true;
  // `display: contents` has no box of its own, yet its children show.
  const parent = element.parentElement;
  return parent !== null && getComputedStyle(element).display === 'contents' && isShown(parent);
}

/** Cuts at the commas that are outside brackets, strings and escapes. */
export function selectorsIn(list: string): string[] {
  if (!list.includes(',')) return [list];
  const selectors = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|\\.|[^"'\\,()[\]]+|./gs)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    selectors.push(token === ',' && !depth ? '' : selectors.pop() + token);
  }
  return selectors;
}

/** Merges each selector's matches. As a rule only one has any, and they are in order already. */
function inPageOrder(runs: HTMLElement[][]): HTMLElement[] {
  const elements = runs.flat();
  if (runs.some((run) => run.length === elements.length)) return elements;
  return [...new Set(elements)].sort((first, second) =>
    first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1,
  );
}

let found: Map<string, NodeListOf<HTMLElement>> | undefined;

/**
 * A look asks for the same selectors several times over, and so do the listeners that it queues. The page cannot change
 * until they have run, so until then each is searched for once.
 */
export function searchingOnce(look: () => void): void {
  found = new Map();
  try {
    look();
  } finally {
    queueMicrotask(() => {
      found = undefined;
    });
  }
}

function allMatches(selector: string): NodeListOf<HTMLElement> {
  const matches = found?.get(selector) ?? document.querySelectorAll<HTMLElement>(selector);
  found?.set(selector, matches);
  return matches;
}

/** The first match on show. Sites keep earlier pages mounted but hidden, so the very first may be a dead one. */
export function visibleMatch(list: string): HTMLElement | undefined {
  const firstOf = (selector: string): HTMLElement[] => {
    const first = allMatches(selector).values().find(isShown);
    return first ? [first] : [];
  };
  return inPageOrder(selectorsIn(list).map(firstOf))[0];
}

const steady = new Map<string, WeakRef<HTMLElement>>();

/** For a part that a page has one of. It is searched for again only once it is gone, since it comes after all the messages. */
export function steadyMatch(list: string): HTMLElement | undefined {
  const known = steady.get(list)?.deref();
  if (known?.isConnected && known.matches(list) && isShown(known)) return known;
  const match = visibleMatch(list);
  if (match) steady.set(list, new WeakRef(match));
  return match;
}

/** The last few matches that pass a test, oldest first. No earlier ones are examined. */
export function lastMatches(list: string, count: number, passes: (element: HTMLElement) => boolean): HTMLElement[] {
  const lastOf = (selector: string): HTMLElement[] => {
    const matches = allMatches(selector);
    const passed: HTMLElement[] = [];
    for (let index = matches.length - 1; index >= 0 && passed.length < count; index--) {
      const element = matches[index];
      if (element && passes(element)) passed.push(element);
    }
    return passed;
  };
  return inPageOrder(selectorsIn(list).map(lastOf)).slice(-count);
}

/** An element counts once for each selector that it matches. */
export function matchCount(list: string): number {
  return selectorsIn(list).reduce((sum, selector) => sum + allMatches(selector).length, 0);
}
