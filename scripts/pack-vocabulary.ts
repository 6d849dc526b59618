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
    return `export function packedVocabulary() {
      const text = atob('${Buffer.from(packedVocabulary()).toString('base64')}');
      const bytes = new Uint8Array(text.length);
      for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
      return bytes;
    }`;
  },
};
