import { type Message, partText } from '../conversation/model';
import { finderIn, specificsIn } from './text/specifics';

/** The names, numbers, paths and links in a model's summary that the chat does not hold. */
export function unsupportedTerms(summary: string, messages: readonly Message[]): string[] {
  const parts = messages.flatMap((message) => message.parts);
  const said = finderIn(parts.map((part) => `${('name' in part && part.name) || ''}\n${partText(part)}`).join('\n'));
  // Headings and the numbers of list items are the summary's own.
  const claims = summary.replace(/^#{1,6} .*|^\s{0,8}(?:\d+[.)] |(?:[-*] )?\*\*[^*\n]{1,60}(?::\*\*|\*\*:))/gm, '');
  const terms = specificsIn(claims).filter(
    ({ term, kind }) => !(kind === 'name' ? term.split(' ') : [term]).every(said),
  );
  return [...new Set(terms.map(({ term }) => term))];
}
