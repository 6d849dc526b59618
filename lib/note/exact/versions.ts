import { type Message, spokenText } from '../../conversation/model';
import type { Cues } from '../languages/cues';
import { symbolsOf } from './outline';
import type { Work } from './works';

/** All the versions of one file or document, oldest first. */
export interface Lineage {
  name?: string;
  versions: Work[];
}

const ELISION =
  /^\s*(?:\/\/|#|\/\*|<!--|--)\s*(?:\.\.\.|…|(?:the )?rest of|existing code|.{0,40}(?:unchanged|same as before))|^@@ /im;
const FEATURES = 200;

/** "Chapter 3: The Storm" and "Chapter 3 (revised)" are one chapter. */
function keyOf({ name, isDocument }: Work): string | undefined {
  const lower = name?.toLowerCase();
  if (!isDocument) return lower?.replace(/^\.\//, '');
  return /^\D{1,12}\d+|^第.{1,4}[章幕]|^\S+ \w+(?=[:.—–])/.exec(lower ?? '')?.[0] ?? lower?.replace(/\s*\(.*/, '');
}

/** What survives an edit: the names that code defines, or else its lines or sentences. */
function featuresOf({ text, isDocument }: Work): string[] {
  const start = text.slice(0, 40_000);
  const symbols = isDocument ? [] : symbolsOf(start).filter((name) => !/^(?:main|constructor|__init__)$/.test(name));
  const pieces = symbols.length ? symbols : start.split(isDocument ? /[\n.,。，]/ : '\n').map((piece) => piece.trim());
  return [...new Set(pieces.filter((piece) => symbols.length || piece.length > 12))].slice(0, FEATURES);
}

function rewords(work: Work, before: Work): boolean {
  const words = (text: string): Set<string> =>
    new Set(
      text
        .slice(0, 40_000)
        .toLowerCase()
        .match(/[a-zà-ÿ]{5,}|[^\0-ÿ]{2}/g),
    );
  const [now, then] = [words(work.text), words(before.text)];
  return now.intersection(then).size > Math.min(now.size, then.size) * 0.4;
}

function isPatch(work: Work, features: string[], before: Work): boolean {
  if (!work.inline || work.isDocument) return false;
  if (work.language === 'diff' || ELISION.test(work.text)) return true;
  const earlier = featuresOf(before);
  return work.text.length < before.text.length * 0.6 && earlier.some((feature) => !features.includes(feature));
}

/** Groups versions by name or, without one, by what they share. A version that the user took back is left out. */
export function lineagesOf(works: Work[], messages: readonly Message[], cues: Cues): Lineage[] {
  const lineages: Lineage[] = [];
  const byName = new Map<string, Lineage>();
  const byFeature = new Map<string, Lineage>();
  const said = (at: number): string => (messages[at]?.role === 'user' ? spokenText(messages[at]).slice(0, 300) : '');
  let latest: Lineage | undefined;
  for (const work of works) {
    const key = keyOf(work);
    const features = featuresOf(work);
    const votes = new Map<Lineage, number>();
    for (const holder of features.flatMap((feature) => byFeature.get(feature) ?? []))
      votes.set(holder, (votes.get(holder) ?? 0) + 1);
    const [alike] =
      [...votes].find(
        ([other, shared]) => shared >= features.length * (work.isDocument ? 0.3 : 0.5) && !(key && other.name),
      ) ?? [];
    const previous = latest?.versions.at(-1);
    const revised =
      work.isDocument && !key && previous?.isDocument && cues.revise.test(said(work.at - 1)) && rewords(work, previous);
    let lineage: Lineage | undefined = byName.get(key ?? '') ?? alike ?? (revised ? latest : undefined);
    const before = lineage?.versions.findLast(({ patch }) => !patch);
    if (before && work.speaker === 'assistant' && cues.undone.test(said(work.at + 1))) continue;
    if (!lineage) {
      lineage = { versions: [] };
      lineages.push(lineage);
    }
    lineage.name = work.name ?? lineage.name;
    lineage.versions.push({ ...work, patch: work.patch ?? (before && isPatch(work, features, before)) });
    latest = lineage;
    if (key) byName.set(key, lineage);
    for (const feature of features) byFeature.set(feature, lineage);
  }
  return lineages;
}

/** The last whole version, and the partial changes made to it since. */
export function currentOf({ versions }: Lineage): Work[] {
  return versions.slice(
    Math.max(
      0,
      versions.findLastIndex(({ patch }) => !patch),
    ),
  );
}
