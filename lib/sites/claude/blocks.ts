import type { Part } from '../../conversation/model';
import { asText, at, listAt, textAt } from '../json';
import { textPart } from '../parts';
import { looseText, unknownBlock } from '../unknown-block';
import { type Documents, written } from './artifacts';

const KNOWN_RESULTS = ['text', 'knowledge', 'image'];
const RESULT_FIELDS = ['title', 'url', 'text'];

function resultParts(block: unknown): Part[] {
  const items = listAt(block, 'content');
  const ofType = (type: string): unknown[] => items.filter((item) => textAt(item, 'type') === type);
  const lines = items.flatMap((item) => {
    const known = KNOWN_RESULTS.includes(textAt(item, 'type') ?? '');
    return [...RESULT_FIELDS.map((field) => textAt(item, field)), !known && looseText(item, ...RESULT_FIELDS)].filter(
      Boolean,
    );
  });
  return [
    {
      type: 'tool',
      name: textAt(block, 'name') ?? 'tool',
      text: textAt(block, 'content') ?? lines.join('\n'),
      error: at(block, 'is_error') === true || undefined,
      withheld: ofType('knowledge').some((page) => !textAt(page, 'text')) || undefined,
    },
    ...ofType('image').map((): Part => ({ type: 'image' })),
  ];
}

function plainParts(block: unknown): Part[] {
  const type = textAt(block, 'type');
  switch (type) {
    case 'text':
    case 'voice_note':
      return textPart(textAt(block, 'text'));
    case 'thinking':
      return textPart(textAt(block, 'thinking'), 'thinking');
    case 'injected_prompt_block':
      return textPart(textAt(block, 'prompt'), 'context');
    case 'tool_use':
      return [{ type: 'tool', name: textAt(block, 'name') ?? 'tool', text: asText(at(block, 'input')) }];
    case 'tool_result':
      return resultParts(block);
    // Read with the message's files.
    case 'image':
      return [];
    default:
      // A bare string has no type, and is the message's own text.
      if (typeof block === 'string') return textPart(block);
      return [...textPart(textAt(block, 'text')), ...unknownBlock(type, block, 'text')];
  }
}

/** A message's blocks, and the documents as it leaves them. */
export function blockParts(blocks: readonly unknown[], inherited: Documents): [Part[], Documents] {
  const failed = new Set(blocks.flatMap((block) => (at(block, 'is_error') && textAt(block, 'tool_use_id')) || []));
  let documents = inherited;
  const parts = blocks.flatMap((block): Part[] => {
    const isCall = textAt(block, 'type') === 'tool_use' && !failed.has(textAt(block, 'id') ?? '');
    const result = isCall && written(textAt(block, 'name') ?? '', at(block, 'input'), documents);
    if (!result) return plainParts(block);
    const [key, code] = result;
    documents = new Map(documents).set(key, code);
    return code.counted === false ? [...plainParts(block), code] : [code];
  });
  // Of several edits in one reply only the outcome matters, and each is a whole copy.
  const latest = new Set<Part>(documents === inherited ? [] : documents.values());
  return [parts.filter((part) => part.type !== 'code' || part.counted !== false || latest.has(part)), documents];
}
