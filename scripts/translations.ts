import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { ResolvedPublicFile, Wxt } from 'wxt';
import { messageKey } from '../lib/i18n';

const ROOT = join(import.meta.dirname, '..');
const FOLDER = join(ROOT, 'public/translations');
const LITERAL = String.raw`'((?:[^'\\\n]|\\.)*)'`;
const CALLS = new RegExp(String.raw`\b(?:t|manifestText)\(\s*${LITERAL}|\btn\([^']+?,\s*${LITERAL},\s*${LITERAL}`, 'g');

/** Every sentence that the source hands to `t`, `tn` or `manifestText`. */
export function sourceSentences(): string[] {
  const files = ['entrypoints', 'components', 'lib'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name)),
  );
  const sentences = [...files.filter((name) => /\.tsx?$/.test(name)), 'wxt.config.ts']
    .flatMap((name) => [...readFileSync(join(ROOT, name), 'utf8').matchAll(CALLS)])
    .flatMap((match) => match.slice(1).filter(Boolean))
    .map((literal) => literal.replace(/\\(.)/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped)));
  return [...new Set(sentences)].sort();
}

/** By locale, then by English sentence. */
export function translations(): Record<string, Record<string, string>> {
  return Object.fromEntries(
    readdirSync(FOLDER).map((name) => [basename(name, '.json'), JSON.parse(readFileSync(join(FOLDER, name), 'utf8'))]),
  );
}

/** A sentence of the manifest, which the browser looks up itself. */
export function manifestText(english: string): string {
  return `__MSG_${messageKey(english)}__`;
}

/** Ships the translations as the browser's own catalogues, which cost a page nothing to load. */
export function addCatalogues(_: Wxt, files: ResolvedPublicFile[]): void {
  const en = Object.fromEntries(sourceSentences().map((english) => [english, english]));
  const catalogues = Object.entries({ en, ...translations() }).map(([locale, sentences]) => {
    // In a catalogue, a single dollar sign starts a placeholder.
    const messages = Object.entries(sentences).map(([english, text]) => [
      messageKey(english),
      { message: text.replaceAll('$', '$$$$') },
    ]);
    return { relativeDest: `_locales/${locale}/messages.json`, contents: JSON.stringify(Object.fromEntries(messages)) };
  });
  const others = files.filter(({ relativeDest }) => !relativeDest.startsWith('translations'));
  files.splice(0, files.length, ...others, ...catalogues);
}
