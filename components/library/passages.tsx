import type { JSX } from 'preact';
import { t } from '../../lib/i18n';
import { formatDate, siteName, speakerOf, titleOf } from '../../lib/library/labels';
import type { Hit } from '../../lib/store/search/hit';
import type { SearchResult, SourcedHit } from '../../lib/store/search/search';
import { MarkedText } from './marked-text';

export function hitKey({ chat, version, part, offset }: Hit): string {
  return [chat, version, part, offset].join(' ');
}

/** The marks of a reply's bold text and subheadings, which clutter a passage. Code such as `2**3` has neither. */
const EMPHASIS = /(?<![\w*])\*\*([^\s*](?:[^*\n]*[^\s*])?)\*\*(?![\w*])|^#{2,6} /gm;

function withoutEmphasis({ text, marks }: Hit): Pick<Hit, 'text' | 'marks'> {
  const cuts = [...text.matchAll(EMPHASIS)].flatMap(({ index, 0: whole, 1: bold }) =>
    bold
      ? [
          { at: index, length: 2 },
          { at: index + 2 + bold.length, length: 2 },
        ]
      : { at: index, length: whole.length },
  );
  const moved = (place: number): number => cuts.reduce((to, { at, length }) => (at < place ? to - length : to), place);
  return { text: text.replace(EMPHASIS, '$1'), marks: marks.map(([start, end]) => [moved(start), moved(end)]) };
}

/** One search result: its chat, its speaker and date, and its text. */
function Passage({ hit }: { hit: SourcedHit }): JSX.Element {
  const reason = hit.standing ? [t('May apply here')] : [];
  return (
    <span class="passage">
      <span class="entry-title" dir="auto">
        {titleOf(hit)}
      </span>
      <span class="faint">{[speakerOf(hit), siteName(hit.site), formatDate(hit.time), ...reason].join(' · ')}</span>
      <span class="passage-text" dir="auto">
        {hit.offset > 0 && '… '}
        <MarkedText {...(hit.role === 'assistant' && hit.source === 'text' ? withoutEmphasis(hit) : hit)} />
        {hit.continues && ' …'}
      </span>
    </span>
  );
}

interface Props {
  result?: SearchResult;
  /** Wraps a passage in the control that opens or ticks it. */
  entry(hit: SourcedHit, passage: JSX.Element): JSX.Element;
  onMore(): void;
}

export function Passages({ result, entry, onMore }: Props): JSX.Element | null {
  if (!result?.hits.length) return null;
  return (
    <>
      <ol class="entries" aria-label={t('Passages')}>
        {result.hits.map((hit) => (
          <li key={hitKey(hit)}>{entry(hit, <Passage hit={hit} />)}</li>
        ))}
      </ol>
      {result.more && (
        <button type="button" class="button more" onClick={onMore}>
          {t('Show more passages')}
        </button>
      )}
    </>
  );
}
