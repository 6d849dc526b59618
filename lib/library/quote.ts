/** The text that goes into a composer. It is sent as the user's words, so it says whose words it quotes. */
import { t } from '../i18n';
import type { SourcedHit } from '../store/search/search';
import type { Line } from './find-lines';
import { formatDate, siteName, speakerOf, titleOf } from './labels';

export interface Source {
  title?: string;
  site: string;
  time: number;
}

function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ');
}

function sourceOf(source: Source): string {
  return oneLine(`“${titleOf(source)}” (${siteName(source.site)}, ${formatDate(source.time)})`);
}

/** Every line is marked, so nothing in the text can pass for the words around it. */
function quoted(heading: string, text: string): string {
  return [oneLine(heading), ...text.split(/\r\n|[\n\r\u0085\u2028\u2029]/).map((line) => `> ${line}`.trimEnd())].join(
    '\n',
  );
}

export function quotePassage(hit: SourcedHit): string {
  const text = `${hit.offset ? '… ' : ''}${hit.text}${hit.continues ? ' …' : ''}`;
  return quoted(t('Quoted from {source}, {speaker}:', { source: sourceOf(hit), speaker: speakerOf(hit) }), text);
}

/** A note marks its own speakers and its own end, and its code must stay exact. */
export function quoteNote(source: Source, text: string): string {
  return `${t('Quoted for reference, the note on {source}:', { source: sourceOf(source) })}\n\n${text}`;
}

export function quoteLines(source: Source, name: string, lines: Line[]): string {
  const heading = t('Quoted from {source}, lines of {name}:', { source: sourceOf(source), name });
  return quoted(heading, lines.map(({ number, text }) => `${number}: ${text}`).join('\n'));
}
