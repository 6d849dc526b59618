import { type Flattened, linesIn } from './earlier-notes';
import { type Material, materialOf } from './exact/bulky';
import { attachmentsOf, errorsOf, linksOf } from './exact/lists';
import { currentOf, type Lineage, lineagesOf } from './exact/versions';
import { type Work, worksOf } from './exact/works';
import { readChat } from './excerpts/read';
import { type Picker, summarizer } from './excerpts/summarize';
import { compileCues } from './languages/cues';
import type { Language, Phrases, SectionKey } from './languages/language';
import type { NoteRequest } from './request';
import type { Size } from './text/size';

/** All that could go into a note, before the room is shared out. */
export interface Sources {
  pick: Picker;
  /** The most wanted first. */
  works: Lineage[];
  /** Older code that no one came back to. It gets only room that nothing of worth wants. */
  examples: Lineage[];
  material: Material[];
  files: string[];
  links: string[];
  errors: string[];
}

export interface Scope {
  flat: Flattened;
  /** Indexes into `flat.messages`: where a model's summary ends, and where the recent turns start. */
  covered: number;
  cut: number;
  languages: Language[];
  phrases: Phrases;
  size: Size;
}

const NEWEST_FILES = 3;
export const IN_HAND_MESSAGES = 6;

function rankWorks(lineages: Lineage[], next = ''): Lineage[] {
  const words = next.toLowerCase().match(/[\p{L}\p{N}_]{4,}|\d+/gu) ?? [];
  const rank = (lineage: Lineage): number => {
    const name = lineage.name?.toLowerCase() ?? '';
    return words.filter((word) => name.includes(word)).length * 1e7 + (lineage.versions.at(-1)?.at ?? 0);
  };
  return lineages.toSorted((a, b) => rank(b) - rank(a));
}

export function gatherSources(request: NoteRequest, scope: Scope): Sources {
  const { flat, covered, cut, languages, phrases } = scope;
  const { messages, carried, notes } = flat;
  const cues = compileCues(languages);
  const inPlace = request.purpose === 'in-place';
  const versions: Work[] = [...flat.works, ...worksOf(messages, cues)].sort((a, b) => a.at - b.at);
  const lineages = rankWorks(lineagesOf(versions, messages, cues), request.next);
  const superseded = lineages.flatMap((lineage) =>
    lineage.versions.filter((work) => work.isDocument && work.inline && !currentOf(lineage).includes(work)),
  );
  const reading = readChat(messages, {
    languages,
    cues,
    carried,
    covered,
    cut,
    skipped: new Set(superseded.map(({ at }) => at)),
  });
  const newest = lineages.filter(({ name }) => name).slice(0, NEWEST_FILES);
  const isWork = (lineage: Lineage): boolean =>
    newest.includes(lineage) ||
    lineage.versions.some(({ at, inline, isDocument }) => !inline || isDocument || at >= cut - IN_HAND_MESSAGES) ||
    (lineage.versions.length > 1 && (Boolean(lineage.name) || lineages.indexOf(lineage) < NEWEST_FILES));
  const earlier = messages.slice(0, cut);
  const attached = inPlace
    ? []
    : messages
        .slice(cut)
        .flatMap(materialOf)
        .filter(({ kind }) => kind === 'file');
  // In place, the system prompt stays in the request.
  const material = [...flat.material, ...earlier.flatMap(materialOf), ...attached].filter(
    ({ kind }) => !inPlace || kind !== 'system',
  );
  const listed = (key: SectionKey): string[] =>
    notes.flatMap(({ sections }) => linesIn(sections[key]).flatMap((line) => /^[-*•] (.*)/.exec(line)?.[1] ?? []));
  return {
    pick: summarizer(reading, request, scope),
    works: lineages.filter(isWork),
    // Code that an agent quotes along the way is what it found, not what it left.
    examples: lineages.filter(
      (lineage) => !isWork(lineage) && messages[(lineage.versions.at(-1)?.at ?? 0) + 1]?.role !== 'assistant',
    ),
    material,
    files: [...new Set([...listed('files'), ...attachmentsOf(inPlace ? earlier : messages)])],
    links: [...listed('links'), ...linksOf(earlier, phrases)],
    errors: [...listed('errors'), ...errorsOf(material, phrases)],
  };
}
