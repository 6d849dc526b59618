/** The simple selectors that an element answers to, each with a guess at how well it will survive a redesign. */

export interface Feature {
  selector: string;
  quality: number;
}

export type Subject = 'user' | 'assistant' | 'body' | 'editor';

const TELLING: Record<Subject, RegExp> = {
  user: /user|human|query|question|prompt|request|mine/i,
  assistant: /assistant|model|bot\b|\bai\b|answer|response|reply|agent/i,
  body: /markdown|prose|text|content|body/i,
  editor: /input|editor|prompt|composer|textarea|send|prosemirror/i,
};
const MESSAGE = /mes(sage)?\b|message|turn|bubble|role|author|sender|chat/i;
/** Styling utilities, which unrelated elements share. */
const UTILITY =
  /^-?([mp][trblxyse]?|[wh]|m(in|ax)-[wh]|text|bg|font|flex|grid|gap|items|justify|self|rounded|border|overflow|space|break|whitespace|leading|relative|absolute|block|inline|group|select)(-|$)/;
/** True of a message only for a while, or only in one position. */
const PASSING =
  /last|first|latest|active|select|hover|focus|stream|load|pending|state|visible|hidden|open|empty|blank|anim|fade|dark|light|^ng-|intersect|pristine|complete|swipe|collaps|disabled/i;
const WORD = /^[a-z][a-z_-]{0,48}$/i;
const NAMED = /^(data-|is[_-]|role$|name$|contenteditable$)/;

function attributeSelectors({ name, value }: Attr): string[] {
  if (!NAMED.test(name) || !WORD.test(name) || PASSING.test(name)) return [];
  const isSpeaker = (word: string): boolean => TELLING.user.test(word) || TELLING.assistant.test(word);
  // A capitalized value is likely a name or a title, which belongs to this chat alone.
  const plain =
    WORD.test(value) && !PASSING.test(value) && (/^[a-z]/.test(value) || /role|author|sender|testid/.test(name));
  const ending = /[:_-][a-z]+$/i.exec(value)?.[0];
  return [
    ...(isSpeaker(name) || MESSAGE.test(name) || /markdown|render|index|key/.test(name) ? [`[${name}]`] : []),
    ...(plain ? [`[${name}="${value}"]`] : []),
    ...(!plain && ending && isSpeaker(ending) ? [`[${name}$="${ending}"]`] : []),
  ];
}

/** Nothing here depends on visible words, `aria-label` or generated names. */
export function featuresOf(element: Element, subject: Subject): Feature[] {
  const rate = (selector: string, base: number): Feature => ({
    selector,
    quality: base + (TELLING[subject].test(selector) ? 3 : 0) + (MESSAGE.test(selector) ? 1 : 0),
  });
  const { localName, id } = element;
  const classes = [...element.classList].filter((name) => WORD.test(name.replaceAll('/', '-')) && !PASSING.test(name));
  const idStem = /^[a-z_-]{4,}[_-](?=\d|[\da-f]{8})/i.exec(id)?.[0];
  return [
    rate(CSS.escape(localName), localName.includes('-') ? 3 : -2),
    ...[...element.attributes]
      .flatMap(attributeSelectors)
      .map((each) => rate(each, each.startsWith('[role') ? -2 : /\w=/.test(each) ? 3 : 1)),
    ...classes.map((name) =>
      UTILITY.test(name) ? { selector: `.${CSS.escape(name)}`, quality: -2 } : rate(`.${CSS.escape(name)}`, 1),
    ),
    ...(subject === 'editor' && /^[a-z][\w-]*$/i.test(id) && !/\d{2}/.test(id) ? [rate(`#${id}`, 3)] : []),
    ...(idStem ? [rate(`[id^="${idStem}"]`, 0)] : []),
  ];
}

export function bestFirst<Rated extends Feature>(features: Rated[]): Rated[] {
  return features.sort((first, second) => second.quality - first.quality);
}

/** From `inner` up to, but without, `outer`. */
export function chain(inner: Element, outer: Element | null): Element[] {
  const elements = [];
  for (let element: Element | null = inner; element && element !== outer; element = element.parentElement)
    elements.push(element);
  return elements;
}
