import type { IdSource, Layout, ShownTurn, Snapshot } from '../sites/page-contract';
import { isShown, isStreaming, visibleMatch } from './layout';
import { toMarkdown } from './to-markdown';

export interface TurnElement {
  element: HTMLElement;
  role: ShownTurn['role'];
}

let found: { selector: string; elements: NodeListOf<HTMLElement> } | undefined;

/** Every message's element. One look asks several times, and shares one search of the page. */
export function mountedTurns({ user, assistant }: Layout): NodeListOf<HTMLElement> {
  const selector = `${user},${assistant}`;
  if (found?.selector === selector) return found.elements;
  found = { selector, elements: document.querySelectorAll<HTMLElement>(selector) };
  queueMicrotask(() => {
    found = undefined;
  });
  return found.elements;
}

/** The messages on show, oldest first. Only the `last` ones are examined, so the cost does not grow with the chat. */
export function turnElements(layout: Layout, last = Number.POSITIVE_INFINITY): TurnElement[] {
  const { user, assistant } = layout;
  const either = `${user},${assistant}`;
  const matches = mountedTurns(layout);
  const turns: TurnElement[] = [];
  for (let index = matches.length - 1; index >= 0 && turns.length < last; index--) {
    const element = matches[index];
    if (element && !element.parentElement?.closest(either) && isShown(element)) {
      turns.push({ element, role: element.matches(user) ? 'user' : 'assistant' });
    }
  }
  return turns.reverse();
}

function readIds(message: Element, source: IdSource | undefined): string[] {
  const value =
    source && (message.closest(source.holder) ?? message.querySelector(source.holder))?.getAttribute(source.attribute);
  if (!value) return [];
  return source.pattern ? (value.match(new RegExp(source.pattern, 'g')) ?? []) : [value];
}

function readText({ element, role }: TurnElement, layout: Layout): string {
  const typed = role === 'user';
  const selector = typed ? layout.userBody : layout.assistantBody;
  const within = (ancestor: Element | null | undefined): boolean =>
    Boolean(ancestor && ancestor !== element && element.contains(ancestor));
  const bodies = selector
    ? [...element.querySelectorAll(selector)].filter(
        (body) => !within(body.parentElement?.closest(selector)) && !(layout.skip && within(body.closest(layout.skip))),
      )
    : [];
  // Templates pad each line with one space on either side; any more is the writer's indent.
  if (typed && layout.userLines && bodies.length) {
    return bodies.map((line) => line.textContent.replace(/^ (.*) $/s, '$1')).join('\n');
  }
  return (bodies.length ? bodies : [element])
    .map((body) => toMarkdown(body, layout, typed))
    .filter(Boolean)
    .join('\n\n');
}

/** What the page shows: every mounted message, or only the `last` ones. */
export function readTurns(layout: Layout, last?: number): Snapshot {
  const elements = turnElements(layout, last === undefined ? last : last + 1);
  const cut = last !== undefined && elements.length > last;
  const streaming = isStreaming(layout);
  const hasBoth = new Set(elements.map(({ role }) => role)).size > 1;
  const oneSided = !hasBoth && !(visibleMatch(layout.user) && visibleMatch(layout.assistant));
  const turns = elements.slice(cut ? 1 : 0).map((turn) => ({
    role: turn.role,
    text: readText(turn, layout),
    ids: readIds(turn.element, (turn.role === 'assistant' && layout.replyId) || layout.id),
  }));
  // A lone question is ordinary while its answer is awaited, but it proves nothing about the rest.
  const awaited = streaming && elements.length === 1;
  return {
    turns,
    streaming,
    lopsided: oneSided && elements.length > 1,
    whole: !cut && (!oneSided || awaited) && Boolean(layout.whole && visibleMatch(layout.whole)),
    // Separators vary by language, and the counter shows 0 while it works.
    tokens: Number(layout.tokenCount && visibleMatch(layout.tokenCount)?.textContent.replace(/\D/g, '')) || undefined,
  };
}
