import { LIST_SECTIONS, linesIn } from './earlier-notes';
import type { Block } from './format';
import { type Hunk, hunksBetween } from './hunks';
import { SECTIONS, type SectionKey } from './languages/language';
import { parseNote } from './parse-note';
import type { Override } from './request';

/** A shorter piece of code, such as a closing brace, could match in the wrong place. */
const DISTINCT_CHARS = 12;
const FENCE = /^\s*`{3,}[\w+#-]*\s*$/;

/** Editors and sites change spacing, bullets and escapes on their own; that is no edit. */
function alike(a: string, b: string): boolean {
  const bare = (line: string): string => line.replace(/^\s*(?:[-*•]|#+|\d+\.) |[\s\\`]|\*\*/g, '');
  return a === b || bare(a) === bare(b);
}

function changesBetween(written: string[], edited: string[]): Hunk[] {
  return hunksBetween(written, edited, alike).filter(({ removed, added }) => removed.length || added.length);
}

function likeness(a: string, b: string): number {
  const pieces = (text: string): Set<string> => new Set(text.toLowerCase().match(/[a-zà-ÿ\d]+|[^\s\p{P}]/gu));
  const [first, second] = [pieces(a), pieces(b)];
  return first.intersection(second).size / Math.max(1, Math.min(first.size, second.size));
}

/** In a list each line is an excerpt, so each is an override of its own. */
function listOverrides({ removed, added }: Hunk, section: SectionKey, after: number): Override[] {
  const unmatched = new Set(added);
  const changes = removed.map((text): Override => {
    const replacement = [...unmatched].find((line) => likeness(line, text) >= 0.4);
    if (replacement === undefined) return { type: 'delete', text };
    unmatched.delete(replacement);
    return { type: 'replace', text, replacement };
  });
  return [...changes, ...[...unmatched].map((text): Override => ({ type: 'add', text, section, after }))];
}

/** In code and turns an edit keeps the lines before it, so that it is made again only in the same place. */
function textOverrides({ removed, added, before }: Hunk): Override[] {
  const [text, replacement] = [removed.join('\n'), added.join('\n')];
  if (text.trim().length >= DISTINCT_CHARS) {
    return [added.length ? { type: 'replace', text, replacement } : { type: 'delete', text }];
  }
  const anchor = before.slice(-3);
  if (!anchor.length || !(text + replacement).trim()) return [];
  return [{ type: 'replace', text: [...anchor, ...removed].join('\n'), replacement: [...anchor, ...added].join('\n') }];
}

/** What the user changed in a note, in a form that later notes of the chain can respect. */
export function overridesBetween(written: string, edited: string): Override[] {
  const before = parseNote(written);
  // The user may have removed the first line, by which a note is recognized.
  const after = parseNote(edited) ?? parseNote(`${written.split('\n', 1)[0]}\n${edited}`);
  if (!before) return [];
  return SECTIONS.flatMap((section) => {
    const [old = [], now = []] = [before.sections[section], after?.sections[section]];
    if ([...LIST_SECTIONS, 'pins', 'links', 'errors', 'files'].includes(section)) {
      const hunks = changesBetween(linesIn(old), linesIn(now));
      const moved = (line: string): boolean =>
        [old, now].every((blocks) => linesIn(blocks).some((other) => alike(line, other)));
      return hunks.flatMap((hunk) => listOverrides(hunk, section, before.messages)).filter(({ text }) => !moved(text));
    }
    // Fences and labels are ours, and differ from note to note.
    const lines = (blocks: Block[]): string[] =>
      blocks.flatMap((block) => [...linesIn([block]).filter((line) => !FENCE.test(line)), '\0']);
    return changesBetween(lines(old), lines(now)).flatMap((hunk) => {
      const parts = hunk.removed
        .join('\n')
        .split(/\n?\0\n?/)
        .filter(Boolean);
      const own = (list: string[]): string[] => list.filter((line) => line !== '\0');
      const anchor = hunk.before.slice(hunk.before.lastIndexOf('\0') + 1);
      return (parts.length ? parts : ['']).flatMap((part, index) =>
        textOverrides({ removed: part ? part.split('\n') : [], added: index ? [] : own(hunk.added), before: anchor }),
      );
    });
  });
}

/** Makes the user's edits again in text that is carried word for word. Blank lines and fences are passed over. */
export function applyOverrides(text: string, overrides: readonly Override[]): string {
  let lines = text.split('\n');
  for (const override of overrides) {
    if (override.type === 'add' || (override.text.length < DISTINCT_CHARS && override.text !== text)) continue;
    const wanted = override.text.split('\n');
    const replacement = override.type === 'replace' ? override.replacement.split('\n') : [];
    const places = lines.flatMap((line, index) => (line.trim() && !FENCE.test(line) ? [index] : []));
    const find = (run: string[]): number =>
      places.findIndex((_, start) =>
        run.every((line, offset) => lines[places[start + offset] ?? -1]?.trim() === line.trim()),
      );
    const start = find(wanted);
    if (start < 0 || (replacement.length > wanted.length && find(replacement) >= 0)) continue;
    const gone = new Set(places.slice(start, start + wanted.length));
    lines = lines.flatMap((line, index) => (index === places[start] ? replacement : gone.has(index) ? [] : [line]));
  }
  return lines.join('\n');
}
