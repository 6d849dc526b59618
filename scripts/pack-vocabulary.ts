import { packedVocabulary } from '../lib/meter/tokenizer/vocabulary';

/**
 * A Vite plugin. The worker evaluates its whole script at every start, and has no `import()`.
 * One string costs it almost nothing until first use, where an array of 200,000 strings is built each time.
 */
export const packVocabulary = {
  name: 'pack-vocabulary',
  enforce: 'pre' as const,
  load(id: string): string | undefined {
    if (!id.endsWith('/lib/meter/tokenizer/vocabulary.ts')) return undefined;
    return `export const packedVocabulary = () => Uint8Array.fromBase64('${packedVocabulary().toBase64()}');`;
  },
};
