/** Teaches a page as a person would, and marks the result. A site's own layout only says where to point and what is right. */
import { findComposer } from '../../lib/page/composer';
import { findLayout } from '../../lib/page/layout';
import { readTurns, turnElements } from '../../lib/page/read-turns';
import { learn } from '../../lib/teach/learn';

const standIn = document.createElement('textarea');
const wordsOf = (text: string) => text.match(/[\p{L}\p{N}]+/gu) ?? [];

/** The elements that hold a message's own words. */
function spots(element: Element, text: string) {
  const said = wordsOf(text).join(' ');
  const isSaid = (node) =>
    node instanceof Text && wordsOf(node.data).length > 1 && said.includes(wordsOf(node.data).join(' '));
  return [element, ...element.querySelectorAll('*')].filter(
    (each) => [...each.childNodes].some(isSaid) && !each.closest('button,.sr-only,.cdk-visually-hidden,[inert],math'),
  );
}

/** `where`, from 0 to 1, picks both the exchange and the place within its messages. */
export function teach(site, where: number) {
  const layout = findLayout(site.layouts);
  const { turns } = readTurns(layout);
  const pick = (list) => list[Math.round(where * (list.length - 1))];
  const messages = turnElements(layout).map(({ element, role }, index) => ({
    role,
    spots: spots(element, turns[index].text),
  }));
  const [question, reply] = ['user', 'assistant'].map((role) =>
    pick(pick(messages.filter((each) => each.role === role && each.spots.length)).spots),
  );
  // Some saved pages end before their composer.
  const editor = findComposer(site.layouts) ?? document.body.appendChild(standIn);
  return learn(question, reply, editor)?.layout;
}

/** Whether a taught layout finds the same turns, and the shares of their words that it misses and adds. */
export function mark(site, taught) {
  const right = readTurns(findLayout(site.layouts)).turns;
  const read = taught ? readTurns(taught).turns : [];
  const counts = new Map<string, number>();
  for (const [turns, step] of [
    [right, 1],
    [read, -1],
  ]) {
    for (const word of turns.flatMap(({ text }) => wordsOf(text))) counts.set(word, (counts.get(word) ?? 0) + step);
  }
  const total = right.flatMap(({ text }) => wordsOf(text)).length;
  const share = (sign) => [...counts.values()].reduce((sum, count) => sum + Math.max(0, count * sign), 0) / total;
  const roles = (turns) => turns.map(({ role }) => role).join();
  const editor = findComposer(site.layouts);
  return {
    sameTurns: roles(read) === roles(right),
    sameComposer: !editor || (Boolean(taught) && findComposer([taught]) === editor),
    missed: share(1),
    added: share(-1),
  };
}
