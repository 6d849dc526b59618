import tokens from 'gpt-tokenizer/bpeRanks/o200k_base';

/**
 * The o200k tokens in rank order, each as a length byte and its bytes.
 * The build puts the result in place of this module (scripts/pack-vocabulary.ts).
 */
export function packedVocabulary(): Uint8Array {
  const encoder = new TextEncoder();
  const packed = new Uint8Array(tokens.length * 10);
  let end = 0;
  for (const token of tokens) {
    let length = token.length;
    if (typeof token === 'string') length = encoder.encodeInto(token, packed.subarray(end + 1)).written;
    else packed.set(token, end + 1);
    packed[end] = length;
    end += length + 1;
  }
  return packed.subarray(0, end);
}
