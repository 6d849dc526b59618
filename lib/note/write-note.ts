import { countTokens } from '../meter/tokens';
import { flatten } from './earlier-notes';
import { lastExchange, whereWeStopped } from './ending';
import { attachmentsOf } from './exact/lists';
import { type Block, type Draft, formatNote, pinBlocks } from './format';
import { languagesOf } from './languages/detect';
import type { Phrases } from './languages/language';
import { layOut } from './layout';
import { newestNote } from './newest';
import { applyOverrides } from './overrides';
import { planCut } from './plan';
import { shortened, turnBlocks } from './recent';
import type { Note, NoteRequest } from './request';
import { gatherSources, type Scope } from './sources';
import { clipLine, shrinkToFit, sizeFor } from './text/size';

const LAST_EXCHANGE_SHARE = 0.06;
const EARLIER_SUMMARY_SHARE = 0.35;
/** With less room than this, excerpts would say less than the newest messages do. */
const LEAST_ROOM = 60;
const ATTEMPTS = 6;

type Written = Omit<Note, 'tokens' | 'cut'>;

/** A model's headings go below the note's own. */
function summaryBlocks(text: string, phrases: Phrases): Block[] {
  return text.trim() ? [{ label: phrases.byModel, text: text.trim().replace(/^#{1,3} /gm, '#### ') }] : [];
}

/** The parts that never give way to another. */
function frameOf(request: NoteRequest, { flat, cut, size, phrases }: Scope, pins: string[]): Draft {
  const { budget, purpose, partial, summary, next, title, recall } = request;
  const inPlace = purpose === 'in-place';
  const recent = inPlace ? [] : flat.messages.slice(cut).flatMap((message) => turnBlocks(message, phrases));
  const earlier = flat.notes
    .flatMap(({ sections }) => sections.summary ?? [])
    .map(({ text }) => text)
    .join('\n\n');
  const carried = shrinkToFit((chars) => shortened(earlier, chars), budget * EARLIER_SUMMARY_SHARE, size);
  const glimpse =
    inPlace || recent.length
      ? []
      : lastExchange(flat.messages, Math.max(60, budget * LAST_EXCHANGE_SHARE), size, phrases);
  const incomplete = partial || flat.notes.some((note) => note.partial);
  const named = title?.trim() ? [`“${clipLine(title.replace(/\s+/g, ' ').trim(), 100)}”`] : [];
  return {
    messages: flat.total,
    intro: [
      ...named,
      phrases.intro,
      ...(incomplete ? [phrases.partial] : []),
      ...(recall ? [phrases.recall] : []),
    ].join('\n'),
    sections: {
      pins: pinBlocks(pins, phrases),
      summary: summaryBlocks(summary?.text ?? carried, phrases),
      recent: [...recent, ...glimpse],
      stopped: inPlace ? [] : [whereWeStopped(flat.messages, next, phrases)],
    },
    closing: inPlace ? phrases.end : phrases.closing,
  };
}

function summarized(request: NoteRequest, scope: Scope, pins: string[]): Written | undefined {
  const { budget, overrides = [], summary } = request;
  const { size, phrases } = scope;
  const frame = frameOf(request, scope, pins);
  let room = budget - size(formatNote(frame, phrases));
  if (room < (scope.cut ? LEAST_ROOM : 0)) return undefined;
  const sources = gatherSources(request, scope);
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const layout = layOut(request, scope, sources, room, frame.sections.recent ?? []);
    const sections = { ...frame.sections, ...layout.sections };
    for (const key of ['summary', 'work', 'material', 'recent', 'voice', 'links', 'errors', 'files'] as const) {
      sections[key] = sections[key]
        ?.map((block) => ({ ...block, text: applyOverrides(block.text, overrides) }))
        .filter(({ text }) => !/^(?:`{3,}.*\n\s*`{3,})?\s*$/.test(text));
    }
    const text = formatNote({ ...frame, sections }, phrases);
    const excess = size(text) - budget;
    if (excess <= 0)
      return { text, method: summary ? 'model' : 'on-device', files: layout.files, sources: layout.sources };
    room = Math.max(0, room - Math.min(room / 2, excess * 2 ** attempt) - 2);
  }
  return undefined;
}

/** Writes the note. It never exceeds the budget or `maxChars`; if the pins alone do, it throws a RangeError. */
export function writeNote(request: NoteRequest): Note {
  const { messages, summary, count = countTokens } = request;
  const flat = flatten(messages);
  const pins = [...new Set(request.pins ?? flat.notes.flatMap((note) => note.pins))].filter((pin) => pin.trim());
  const cut = request.cut ?? planCut({ ...request, pins });
  const languages = languagesOf(flat.messages, flat.notes.at(-1)?.phrases);
  const position = (index: number): number => flat.origins.findLastIndex((origin) => origin < index) + 1;
  const scope = {
    flat,
    covered: 0,
    cut: position(cut),
    languages,
    phrases: languages[0].phrases,
    size: sizeFor(request),
  };
  const written = (summary?.text.trim() &&
    summarized(request, { ...scope, covered: position(summary.covers) }, pins)) ||
    summarized({ ...request, summary: undefined }, scope, pins) || {
      text: newestNote(request, flat, pins, scope.size, scope.phrases),
      method: 'newest' as const,
      files: attachmentsOf(messages),
      sources: [],
    };
  return { ...written, tokens: count(written.text), cut };
}
