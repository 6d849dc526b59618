/** A page's structure for a bug report. It is built from a list of what may be told, so nothing of a chat is in it. */

const MOST_LINES = 700;
const LEFT_OUT = 'script,style,svg,template,nav,aside,respool-meter,respool-teacher';
/** Inside these, even tags and classes were chosen by whoever wrote the message. */
const WORDS = 'p,pre,ul:has(>li>p),table,blockquote,h1,h2,h3,h4,h5,h6,a,textarea,[contenteditable]';
const TELLS_ITS_VALUE = /^(role|type|contenteditable|data-test-?id|data-[a-z-]*(role|sender|state|type))$/;

/** Ids hold digits; names of parts do not. */
function masked(word: string): string {
  return /^[a-z_-]{1,48}$/i.test(word) ? word : '*';
}

function describe({ localName, classList, attributes }: Element): string {
  const classes = [...classList].filter((name) => masked(name) === name).slice(0, 6);
  const others = [...attributes]
    .filter(({ name }) => name !== 'class' && name !== 'style' && masked(name) === name)
    .map(({ name, value }) => (TELLS_ITS_VALUE.test(name) ? `[${name}=${masked(value)}]` : `[${name}]`));
  return [masked(localName), ...classes].join('.') + others.join('');
}

function linesOf(parent: Element, indent: string): string[] {
  const children = [...parent.children].filter((child) => !child.matches(LEFT_OUT));
  const names = children.map(describe);
  const last = new Map<string, number[]>();
  for (const [index, name] of names.entries()) last.set(name, [...(last.get(name)?.slice(-3) ?? []), index]);
  // Four of a kind show both speakers twice.
  return children.flatMap((child, index) =>
    last.get(names[index] ?? '')?.includes(index)
      ? [indent + names[index], ...(child.matches(WORDS) ? [] : linesOf(child, `${indent} `))]
      : [],
  );
}

/** The end is kept: it holds the last turns and the composer. */
export function outlineOf(root: Element): string {
  const lines = linesOf(root, '');
  return (lines.length > MOST_LINES ? ['…', ...lines.slice(-MOST_LINES)] : lines).join('\n');
}

const ROUTE_WORDS =
  /^(a|app|c|chats?|conversations?|g|gem|new|projects?|prompts|s|search|session|share|threads?|u|work)?$/;

/** A path can hold ids and titles, so only the usual words of a route are kept. */
export function shapeOfPath({ pathname }: URL): string {
  return pathname
    .split('/')
    .map((segment) => (ROUTE_WORDS.test(segment) ? segment : '*'))
    .join('/');
}
