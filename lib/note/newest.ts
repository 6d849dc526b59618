import { isVisible, spokenText } from '../conversation/model';
import { t } from '../i18n';
import type { Flattened } from './earlier-notes';
import { type Block, formatNote, pinBlocks } from './format';
import type { Phrases } from './languages/language';
import { speakerLabel } from './recent';
import type { NoteRequest } from './request';
import { type Size, shrinkToFit, tail } from './text/size';

/** The last resort: the pins and the newest messages, with a line that says how many were left out. */
export function newestNote(
  request: NoteRequest,
  flat: Flattened,
  pins: string[],
  size: Size,
  phrases: Phrases,
): string {
  const { budget, purpose, partial } = request;
  const turns = purpose === 'in-place' ? [] : flat.messages.filter((m) => isVisible(m) && spokenText(m).trim());
  const leftOut = (kept: number): string => phrases.leftOut.replace('{n}', String(flat.total - kept));
  const framed = (recent: Block[]): string =>
    formatNote(
      {
        messages: flat.total,
        intro: [leftOut(recent.length), ...(partial ? [phrases.partial] : [])].join(' '),
        sections: { pins: pinBlocks(pins, phrases), recent },
        closing: purpose === 'in-place' ? phrases.end : phrases.closing,
      },
      phrases,
    );
  const bare = (recent: Block[]): string =>
    [...pins, leftOut(recent.length), ...recent.map(({ label, text }) => `${label}: ${text}`)].join('\n');
  const format = [framed, bare].find(
    (write) => size(write([])) <= budget - (write === framed && !pins.length ? 30 : 0),
  );
  if (!format) {
    if (size(pins.join('\n')) <= budget) return pins.join('\n');
    throw new RangeError(
      t('The pins alone are longer than the note may be. Choose a larger note size, or unpin something.'),
    );
  }
  let recent: Block[] = [];
  for (const message of turns.toReversed()) {
    const text = spokenText(message);
    const longer = [{ label: speakerLabel(message, phrases), text }, ...recent];
    if (size(format(longer)) <= budget) recent = longer;
    else if (recent.length) break;
    else {
      const label = speakerLabel(message, phrases, true);
      return shrinkToFit((chars) => format([{ label, text: `… ${tail(text, chars)}` }]), budget, size) || format([]);
    }
  }
  return format(recent);
}
