/** Turns three pointed-at elements into a recipe. */
import { isField } from '../page/editor-text';
import { isShown } from '../page/search';
import type { InsertMethod, Layout } from '../sites/page-contract';
import type { Recipe } from '../sites/taught/recipes';
import { bestFirst, chain, featuresOf } from './features';
import { findSpeakers, type Speaker } from './speakers';

export const EDITORS = 'textarea,input:is([type=text],:not([type])),[contenteditable]:not([contenteditable=false])';

/** What sites commonly put in a message besides its words. */
const ASIDES = [
  '[inert]',
  'time',
  '[data-no-copy]',
  ...['think', 'thought', 'reasoning', 'visually-hidden', 'screen-reader', 'timestamp'].map(
    (word) => `[class*=${word}]`,
  ),
];

/** A press on a composer may land on its placeholder or its frame. */
export function editorAt(pointed: Element): HTMLElement | undefined {
  const near = chain(pointed, null).slice(0, 4);
  return (
    pointed.closest<HTMLElement>(EDITORS) ??
    near.flatMap((around) => [...around.querySelectorAll<HTMLElement>(EDITORS)]).find(isShown)
  );
}

function editorSelector(editor: Element): string | undefined {
  const kind = isField(editor) ? editor.localName : '[contenteditable]';
  const own = bestFirst(featuresOf(editor, 'editor')).map(({ selector }) =>
    selector === kind ? kind : `${kind}:is(${selector})`,
  );
  const around = bestFirst(
    chain(editor, document.body)
      .slice(1)
      .flatMap((ancestor) => featuresOf(ancestor, 'editor')),
  );
  return [...own, ...around.map(({ selector }) => `${selector} ${own[0]}`)].find(
    (selector) => [...document.querySelectorAll(selector)].filter(isShown).length === 1,
  );
}

/** The innermost part that holds every message's words. With none, whole messages are read. */
function bodySelector({ messages, example }: Speaker, skip: string): string | undefined {
  const loses = (message: Element, selector: string): boolean =>
    [...message.querySelectorAll('pre,table,li')].some((block) => !block.closest(`${selector},${skip}`));
  const kept = (message: Element, selector: string): number =>
    [...message.querySelectorAll(selector)].filter((body) => !body.closest(skip)).length;
  return example
    .slice(0, -1)
    .flatMap((element) => bestFirst(featuresOf(element, 'body')))
    .find(
      ({ selector, quality }) =>
        quality > 0 &&
        messages.every((message) => !message.matches(selector) && !loses(message, selector)) &&
        messages.filter((message) => kept(message, selector) === 1).length >= messages.length * 0.8,
    )?.selector;
}

/** Some sites keep the frame of a message that is off screen, and drop its content. */
function filled({ selector }: Speaker, body: string | undefined): string {
  return body ? `${selector}:has(${body},p,pre,img)` : selector;
}

function methodsFor(editor: HTMLElement): InsertMethod[] {
  if (isField(editor)) return ['value', 'insert-text'];
  return editor.dataset.lexicalEditor ? ['before-input', 'by-line', 'paste'] : ['insert-text', 'by-line', 'paragraphs'];
}

/** The part of an address before its last word that looks like an id. */
export function chatPrefixOf(url: URL): string | undefined {
  const path = url.href.slice(url.origin.length);
  const ids = [
    ...path.matchAll(
      /(?<=\/|(?:id|chat|conversation|session|thread)=)(?=[\w-]*\d)[\w-]{6,}(?=$|[/?&#])|(?<=\/(?:c|chats?|conversations?|threads?)\/)\d+/gi,
    ),
  ];
  const index = (ids.findLast((id) => path[id.index - 1] === '/') ?? ids[0])?.index;
  return index === undefined ? undefined : path.slice(0, index);
}

/** `known` is the site's own layout in a repair. Its lesser selectors are kept, since a dead one does no harm. */
export function learn(question: Element, reply: Element, editor: HTMLElement, known?: Layout): Recipe | undefined {
  const speakers = findSpeakers(question, reply, editor);
  const composer = editorSelector(editor);
  if (!speakers || !composer) return undefined;
  const [user, assistant] = speakers;
  const asides = [...ASIDES, ...(known?.skip ? [known.skip] : [])];
  const skip = asides.filter((aside) => !question.closest(aside) && !reply.closest(aside)).join();
  const [userBody, assistantBody] = speakers.map((speaker) => bodySelector(speaker, skip));
  const { code, anchor, model, tokenCount } = known ?? {};
  return {
    origin: location.origin,
    insert: methodsFor(editor),
    layout: {
      user: filled(user, userBody),
      assistant: filled(assistant, assistantBody),
      editor: composer,
      userBody,
      assistantBody,
      // A block that holds a header and a `pre`, and no prose.
      code: code ?? ':is(div,figure):has(>:not(pre)+pre,>div+div pre):not(:has(p,li,table,h1,h2,h3,pre~*))',
      skip,
      anchor,
      model,
      tokenCount,
    },
  };
}
