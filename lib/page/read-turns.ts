import type { IdSource, Layout, ShownTurn, Snapshot } from '../sites/page-contract';
import { isStreaming } from './layout';
import { isShown, lastMatches, visibleMatch } from './search';
import { toMarkdown } from './to-markdown';

export interface TurnElement {
  element: HTMLElement;
  role: ShownTurn['role'];
}

function isTurn(element: HTMLElement, { user, assistant }: Layout): boolean {
  return !element.parentElement?.closest(`${user},${assistant}`) && isShown(element);
}

/** The messages on show, oldest first: all of them, or the `last` ones at a cost that hardly grows with the chat. */
export function turnElements(layout: Layout, last?: number): TurnElement[] {
  const either = `${layout.user},${layout.assistant}`;
  const passes = (element: HTMLElement): boolean => isTurn(element, layout);
  const turns = last
    ? lastMatches(either, last, passes)
    : [...document.querySelectorAll<HTMLElement>(either)].filter(passes);
  return turns.map((element) => ({ element, role: element.matches(layout.user) ? 'user' : 'assistant' }));
}

export function lastReplies(layout: Layout, count: number): HTMLElement[] {
  return lastMatches(layout.assistant, count, (element) => !element.matches(layout.user) && isTurn(element, layout));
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

/** Where the last unbroken run begins. One number may be skipped for a row that is no message, such as a divider. */
function lastRunStart(elements: TurnElement[], { position }: Layout): number {
  const numbers = position ? elements.map(({ element }) => Number(element.getAttribute(position) ?? NaN)) : [];
  return Math.max(
    0,
    numbers.findLastIndex((number, index) => number - (numbers[index - 1] ?? number) > 2),
  );
}

/** What the page shows: every mounted message of the last run, or only the `last` ones. */
export function readTurns(layout: Layout, last?: number): Snapshot {
  const elements = turnElements(layout, last === undefined ? last : last + 1);
  const cut = last !== undefined && elements.length > last;
  const start = lastRunStart(elements, layout);
  const streaming = isStreaming(layout);
  const hasBoth = new Set(elements.map(({ role }) => role)).size > 1;
  const oneSided = !hasBoth && !(visibleMatch(layout.user) && visibleMatch(layout.assistant));
  const turns = elements.slice(start || Number(cut)).map((turn) => ({
    role: turn.role,
    text: readText(turn, layout),
    ids: readIds(turn.element, (turn.role === 'assistant' && layout.replyId) || layout.id),
  }));
  // A lone question is ordinary while its answer is awaited, but it proves nothing about the rest.
  const awaited = streaming && elements.length === 1;
  return {
    turns,
    streaming,
    afterGap: start > 0 || undefined,
    lopsided: oneSided && elements.length > 1,
    whole: !cut && (!oneSided || awaited) && Boolean(layout.whole && visibleMatch(layout.whole)),
    // Separators vary by language, and the counter shows 0 while it works.
    tokens: Number(layout.tokenCount && visibleMatch(layout.tokenCount)?.textContent.replace(/\D/g, '')) || undefined,
  };
}
