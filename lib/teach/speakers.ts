/** From one message of each speaker, finds the pair of selectors under which the page reads most like a conversation. */
import { isShown } from '../page/search';
import { bestFirst, chain, type Feature, featuresOf } from './features';

/** Pairs are tried among this many of each speaker's best selectors. */
const SHORTLIST = 60;
const PROSE = 'p,ul,ol,pre,table,blockquote';
const WITHIN_PROSE = `${PROSE},li,span,a,b,i,em,strong,code,h1,h2,h3,h4,h5,h6,tr,td,th,thead,tbody`;

export interface Speaker extends Feature {
  messages: Element[];
  /** The message that was pointed at, from its words outwards. */
  example: Element[];
}

interface Side {
  subject: 'user' | 'assistant';
  /** The elements that could be the message, innermost first. */
  roots: Element[];
  /** What no match may hold or lie in. */
  foreign: Element[];
}

/** Leaves out the elements that are only a part of the message's words, such as one paragraph. */
function rootsOf(pointed: Element, common: Element): Element[] {
  const all = chain(pointed, common);
  const block = all.findIndex((element) => !element.matches(WITHIN_PROSE));
  const holder = all.findLastIndex((element, index) => {
    const inner = all[index - 1];
    const twin = (sibling: Element): boolean => sibling !== inner && sibling.className === inner?.className;
    return (
      index < block + 8 &&
      [...element.children].some((child) => child.matches(PROSE) || (/paragraph/.test(child.className) && twin(child)))
    );
  });
  return block < 0 ? all.slice(-1) : all.slice(Math.max(block, holder));
}

function resolve({ selector, quality }: Feature, { roots, foreign }: Side): Speaker[] {
  const index = roots.findLastIndex((root) => root.matches(selector));
  const root = roots[index];
  if (!root || root.parentElement?.closest(selector)) return [];
  const messages = [...document.querySelectorAll(selector)].filter(
    (match) => !match.parentElement?.closest(selector) && isShown(match),
  );
  if (messages.some((match) => foreign.some((other) => match.contains(other) || other.contains(match)))) return [];
  const alike = messages.filter((match) => resembles(match, root));
  // A message with only a picture has no text, but then neither has a spacer.
  const spoken = alike.filter((match) => match.textContent.trim());
  const penalty = (messages.length - alike.length) * 8 + (alike.length - spoken.length) * 3;
  // Of equals the outer wins, since it holds more of the message.
  return [{ selector, quality: quality - penalty + index / 100, messages: spoken, example: roots.slice(0, index + 1) }];
}

/** One speaker's messages lie at about one depth and share most classes. Any other match is a menu or a card. */
function resembles(match: Element, example: Element): boolean {
  const shared = [...match.classList].filter((name) => example.classList.contains(name)).length;
  return (
    shared >= Math.min(match.classList.length, example.classList.length) * 0.6 &&
    Math.abs(chain(match, null).length - chain(example, null).length) <= 2
  );
}

function ownFeatures({ roots, subject }: Side): Feature[] {
  return roots.flatMap((root) => {
    const features = bestFirst(featuresOf(root, subject));
    const pairs = features.slice(0, 4).flatMap((first, index) =>
      features.slice(index + 1, 5).map((second) => ({
        selector: `${first.selector}:is(${second.selector})`,
        quality: Math.max(first.quality, second.quality) - 1,
      })),
    );
    return [...features, ...pairs];
  });
}

function shortlist(features: Feature[], side: Side): Speaker[] {
  const unique = new Map(features.map((feature) => [feature.selector, feature]));
  return bestFirst([...unique.values()].flatMap((feature) => resolve(feature, side))).slice(0, SHORTLIST);
}

/** Many sites mark only one speaker. The other is then any message that is not that one's. */
function byExclusion(side: Side, others: Speaker[]): Feature[] {
  const shared = bestFirst(side.roots.flatMap((root) => featuresOf(root, 'body'))).slice(0, 20);
  return others.slice(0, 5).flatMap(({ selector: other, quality }) =>
    shared.map((any) => ({
      selector: `${any.selector}:not(${other},${other} *,:has(${other}))`,
      quality: Math.min(quality, any.quality) - 1,
    })),
  );
}

/** Turn-taking counts most, then how lasting the selectors look. */
function scorePair(user: Speaker, assistant: Speaker, order: Map<Element, number>): number {
  const turns = [user, assistant]
    .flatMap(({ messages }, role) => messages.map((element) => ({ element, role, at: order.get(element) ?? 0 })))
    .sort((first, second) => first.at - second.at);
  return turns.reduce((score, { element, role }, index) => {
    const before = turns[index - 1];
    if (!before) return score;
    return score + (before.element.contains(element) ? -30 : before.role === role ? -3 : 10);
  }, user.quality + assistant.quality);
}

export function findSpeakers(question: Element, reply: Element, editor: Element): [Speaker, Speaker] | undefined {
  const common = chain(question, null).find((ancestor) => ancestor.contains(reply));
  if (!common || common === question || common === reply) return undefined;
  const [asks, answers] = [rootsOf(question, common), rootsOf(reply, common)];
  const userSide: Side = { subject: 'user', roots: asks, foreign: [...answers.slice(-1), editor] };
  const replySide: Side = { subject: 'assistant', roots: answers, foreign: [...asks.slice(-1), editor] };
  const marked = [shortlist(ownFeatures(userSide), userSide), shortlist(ownFeatures(replySide), replySide)] as const;
  const users = [...marked[0], ...shortlist(byExclusion(userSide, marked[1]), userSide)];
  const assistants = [...marked[1], ...shortlist(byExclusion(replySide, marked[0]), replySide)];

  const everything = new Set([...users, ...assistants].flatMap(({ messages }) => messages));
  const order = new Map(
    [...document.querySelectorAll('*')].filter((each) => everything.has(each)).map((each, at) => [each, at]),
  );
  const replies = distinct(assistants, order);
  let best: { pair: [Speaker, Speaker]; score: number } | undefined;
  for (const user of distinct(users, order)) {
    for (const assistant of replies) {
      const score = scorePair(user, assistant, order);
      if (!best || score > best.score) best = { pair: [user, assistant], score };
    }
  }
  return best?.pair;
}

/** Of selectors that match the same elements, only the most lasting is worth scoring. */
function distinct(speakers: Speaker[], order: Map<Element, number>): Speaker[] {
  const worstFirst = bestFirst(speakers).toReversed();
  return [
    ...new Map(worstFirst.map((speaker) => [speaker.messages.map((each) => order.get(each)).join(), speaker])).values(),
  ];
}
