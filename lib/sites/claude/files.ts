import type { Part } from '../../conversation/model';
import { listAt, numberAt, textAt } from '../json';

const TOKENS_A_PAGE = 2250;
const BYTES_A_TOKEN = 4;
/** About 25K tokens. */
const MOST_INLINE_CHARACTERS = 100_000;

/** With a sandbox, documents and long text go there and the model reads them by tool, though the response holds all. */
export function fileParts(message: unknown, sandboxed: boolean): Part[] {
  const outside = sandboxed ? false : undefined;
  const pasted = listAt(message, 'attachments').map((file): Part => {
    const text = textAt(file, 'extracted_content');
    const counted = text && text.length <= MOST_INLINE_CHARACTERS ? undefined : outside;
    return { type: 'file', name: textAt(file, 'file_name') ?? 'Pasted text', text, counted };
  });
  const listed = [...listAt(message, 'files'), ...listAt(message, 'files_v2')];
  const unique = new Map(listed.map((file) => [textAt(file, 'file_uuid') ?? textAt(file, 'file_name'), file]));
  const uploads = [...unique.values()].flatMap((file): Part[] => {
    const name = textAt(file, 'file_name') ?? 'file';
    if (textAt(file, 'file_kind') === 'image') {
      const side = (field: string): number | undefined => numberAt(file, 'preview_asset', field);
      return [{ type: 'image', name, width: side('image_width'), height: side('image_height') }];
    }
    // An export names a converted file in both lists.
    if (pasted.some((part) => part.type === 'file' && part.name === name)) return [];
    const pages = numberAt(file, 'document_asset', 'page_count');
    const tokens = numberAt(file, 'document_asset', 'token_count') ?? (pages && pages * TOKENS_A_PAGE);
    return [{ type: 'file', name, tokens, counted: outside }];
  });
  const unlisted = listAt(message, 'content')
    .filter((block) => textAt(block, 'type') === 'image' && !unique.has(textAt(block, 'file_uuid')))
    .map((): Part => ({ type: 'image' }));
  const synced = listAt(message, 'sync_sources').map((source): Part => {
    const bytes = numberAt(source, 'status', 'current_size_bytes');
    return {
      type: 'file',
      name: textAt(source, 'type') ?? 'source',
      tokens: bytes && Math.ceil(bytes / BYTES_A_TOKEN),
    };
  });
  return [...pasted, ...uploads, ...unlisted, ...synced];
}
