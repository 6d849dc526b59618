/** The page imports this file, so it imports nothing. */

const LINE = /^[\s>*`•-]*(recall)[*`]*\s?[:：][\s*`]*(\S.{0,298}?)[\s`]*$/i;

/** What a line of a reply asks for, if it is a request: not a score ("recall: 0.93"), nor a teacher's reminder. */
export function recallRequest(line: string): string | undefined {
  const [, word, words] = (line.length < 400 && LINE.exec(line)) || [];
  if (!words || /^[\d.,]+\s*(?:%|$|[(,|])|^<.*>$/.test(words)) return undefined;
  return word === 'recall' || !/[.!。:]$/.test(words) ? words : undefined;
}
