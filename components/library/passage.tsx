import type { JSX } from 'preact';
import { formatDate, siteName, speakerOf, titleOf } from '../../lib/library/labels';
import type { Hit } from '../../lib/store/search/find';
import type { SourcedHit } from '../../lib/store/search/search';
import { MarkedText } from './marked-text';

export function hitKey({ chat, version, part, offset }: Hit): string {
  return [chat, version, part, offset].join(' ');
}

/** One search result: its chat, its speaker and date, and its text. */
export function Passage({ hit }: { hit: SourcedHit }): JSX.Element {
  return (
    <span class="passage">
      <span class="entry-title" dir="auto">
        {titleOf(hit)}
      </span>
      <span class="faint">{[speakerOf(hit), siteName(hit.site), formatDate(hit.time)].join(' · ')}</span>
      <span class="passage-text" dir="auto">
        {hit.offset > 0 && '… '}
        <MarkedText text={hit.text} marks={hit.marks} />
        {hit.continues && ' …'}
      </span>
    </span>
  );
}
