/** Sizes and fingerprints that are cheap enough to take during a send. The page and the background share them. */

/** What a chat template puts around one message. */
export const MESSAGE_WEIGHT = 5;

/** At the low end of what vision models spend, so that a server's true count never looks impossibly small. */
export const IMAGE_WEIGHT = 250;

/** Roughly the tokens in a text. A chat's `rate` corrects it for the model at hand. */
export function weigh(text: string): number {
  let weight = 0;
  let previous = 32;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    const afterLower = previous >= 97 && previous <= 122;
    const afterLetter = afterLower || (previous >= 65 && previous <= 90);
    if (code >= 97 && code <= 122) weight += afterLetter ? 0.1 : 0.7;
    else if (code >= 65 && code <= 90) weight += afterLetter && !afterLower ? 0.4 : 1;
    else if (code >= 48 && code <= 57) weight += 1;
    else if (code === 32) weight += previous === 32 ? 0.15 : 0;
    else if (code < 128) weight += 0.7;
    else weight += code < 0x800 ? 0.45 : 0.9;
    previous = code;
  }
  return weight;
}

/** Stands for a message with no words of its own, such as a bare attachment. It matches any message. */
export const NO_WORDS = 0;

/** Names what a message says. Apps trim text and change its line ends on the way out, so white space is left out. */
export function markOf(text: string): number {
  let mark = NO_WORDS;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 32) mark = Math.imul((mark || 0x811c9dc5) ^ code, 0x01000193);
  }
  return mark;
}
