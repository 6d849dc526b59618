/**
 * Writes an untrained model in GGUF, for testing protocols. Its attention and feed-forward weights are zero, so each
 * token depends only on the one before, and the output table spells one fixed reply.
 */
import { writeFileSync } from 'node:fs';
import ranks from 'gpt-tokenizer/bpeRanks/o200k_base';

export const TINY_REPLY = 'Fixed reply from the tiny model.';

export interface TinyModel {
  /** `words`: the commonest tokens of o200k, so counts are near ours but not equal. `bytes`: a token for each byte. */
  vocabulary?: 'words' | 'bytes';
  /** Random weights give gibberish that does not end, for tests of streaming and stopping. */
  random?: boolean;
}

const WIDTH = 64;
const CONTROL = ['<|endoftext|>', '<|im_start|>', '<|im_end|>'];
const TEMPLATE =
  '{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}' +
  '{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}';

// GPT-2's spelling of bytes as printable characters.
let unprintable = 0;
const LETTERS = Array.from({ length: 256 }, (_, byte) =>
  String.fromCodePoint((byte > 32 && byte < 127) || (byte > 160 && byte !== 173) ? byte : 256 + unprintable++),
);
const spell = (token: string | readonly number[]) => [...Buffer.from(token)].map((byte) => LETTERS[byte]).join('');

function vocabularyOf(size: number, reply: string[]) {
  const known = new Set([...LETTERS, ...ranks.slice(0, size).map(spell), 'ĠĠ']);
  const merges = [...known].flatMap((token) =>
    [...token]
      .map((_, at) => [token.slice(0, at), token.slice(at)])
      .filter((halves) => halves.every((half) => known.has(half)))
      .map((halves) => halves.join(' ')),
  );
  return { tokens: [...new Set([...known, ...reply, ...CONTROL])], merges };
}

const u32 = (value: number) => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number) => Buffer.concat([u32(value), u32(0)]);
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);

/** A value after its GGUF type number. */
function typed(value): Buffer[] {
  if (typeof value === 'string') return [u32(8), text(value)];
  if (typeof value === 'boolean') return [u32(7), Buffer.of(Number(value))];
  if (Number.isInteger(value)) return [u32(4), u32(value)];
  if (!Array.isArray(value)) return [u32(6), Buffer.from(Float32Array.of(value).buffer)];
  const [type, write] = typeof value[0] === 'string' ? [8, text] : [5, u32];
  return [u32(9), u32(type), u64(value.length), Buffer.concat(value.map((item) => write(item)))];
}

export function writeTinyModel(path: string, { vocabulary = 'words', random = false }: TinyModel = {}) {
  const reply = TINY_REPLY.match(/ ?\w+|\./g).map(spell);
  const { tokens, merges } = vocabularyOf(vocabulary === 'words' ? 30_000 : 0, reply);
  const blank = (rows: number) => new Float32Array(rows * WIDTH).map(() => (random ? (Math.random() - 0.5) / 5 : 0));
  const [embedding, output, norm] = [blank(tokens.length), blank(tokens.length), new Float32Array(WIDTH).fill(1)];
  if (!random) {
    for (const [id, token] of tokens.entries()) embedding[id * WIDTH + reply.indexOf(token) + 1] = 1;
    for (const [step, token] of [...reply, '<|im_end|>'].entries()) output[tokens.indexOf(token) * WIDTH + step] = 8;
  }
  const layers = ['attn_q', 'attn_k', 'attn_v', 'attn_output', 'ffn_gate', 'ffn_up', 'ffn_down'];
  const tensors = Object.entries({
    token_embd: embedding,
    output_norm: norm,
    output,
    'blk.0.attn_norm': norm,
    'blk.0.ffn_norm': norm,
    ...Object.fromEntries(layers.map((name) => [`blk.0.${name}`, blank(WIDTH)])),
  });
  const settings = Object.entries({
    'general.architecture': 'llama',
    'general.name': 'tiny',
    'general.file_type': 0,
    'llama.context_length': 32_768,
    'llama.embedding_length': WIDTH,
    'llama.block_count': 1,
    'llama.feed_forward_length': WIDTH,
    'llama.attention.head_count': 1,
    'llama.attention.head_count_kv': 1,
    'llama.rope.dimension_count': WIDTH,
    'llama.vocab_size': tokens.length,
    'llama.attention.layer_norm_rms_epsilon': 1e-5,
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'qwen2',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': tokens.map((token) => (CONTROL.includes(token) ? 3 : 1)),
    'tokenizer.ggml.merges': merges,
    'tokenizer.ggml.bos_token_id': tokens.indexOf('<|endoftext|>'),
    'tokenizer.ggml.eos_token_id': tokens.indexOf('<|im_end|>'),
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': TEMPLATE,
  });
  let offset = 0;
  const header = Buffer.concat([
    ...[Buffer.from('GGUF'), u32(3), u64(tensors.length), u64(settings.length)],
    ...settings.flatMap(([name, value]) => [text(name), ...typed(value)]),
    ...tensors.flatMap(([name, weights]) => {
      const shape = weights === norm ? [WIDTH] : [WIDTH, weights.length / WIDTH];
      offset += weights.byteLength;
      return [text(`${name}.weight`), u32(shape.length), ...shape.map(u64), u32(0), u64(offset - weights.byteLength)];
    }),
  ]);
  const padding = Buffer.alloc(-header.length & 31);
  writeFileSync(path, Buffer.concat([header, padding, ...tensors.map(([, weights]) => Buffer.from(weights.buffer))]));
}
