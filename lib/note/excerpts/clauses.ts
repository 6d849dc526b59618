import type { Cues } from '../languages/cues';

const SHORTEST = 14;

/** The sentence without its opening "ok, well,", its closing ", thanks" and the quotation mark of a quoted paragraph. */
export function withoutFiller(sentence: string, cues: Cues): string {
  const unpaired = sentence.split('"').length === 2;
  return (unpaired ? sentence.replace(/^"|"$/, '') : sentence)
    .replace(cues.leadingFiller, '')
    .replace(cues.closingCourtesy, '');
}

/** Cuts a user's sentence wherever the rest can be left out without changing what the first part says. */
export function clausesOf(sentence: string, cues: Cues): string[] {
  if (cues.condition.exec(sentence)?.index === 0) return [sentence];
  const isShort = (part: string): boolean => part.length < (/[\u3040-\u9fff]/.test(part) ? 4 : SHORTEST);
  const clauses: string[] = [];
  for (const text of sentence.split(cues.clauseBreak)) {
    const last = clauses.at(-1);
    const reverses = cues.contrast.exec(text)?.index === 0 && !cues.plea.test(text);
    // "The site, which cost $350, is slow" has its verb after the aside.
    const interrupts = /^which\b.*, ./.test(text);
    const instructs = cues.directive.test(text) && !cues.plea.test(text) && !cues.question.test(text);
    const enclosed = (last?.match(/["“”`()]/g)?.length ?? 0) % 2 === 1;
    const conditional = cues.condition.test(
      last
        ?.split(/[,，] ?(?=.)/)
        .at(-1)
        ?.slice(0, 12) ?? '',
    );
    if (last && (reverses || conditional || interrupts || instructs || enclosed || isShort(last) || isShort(text)))
      clauses[clauses.length - 1] += text;
    else clauses.push(text);
  }
  return clauses.map((text) => text.trim());
}
