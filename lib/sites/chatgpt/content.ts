import type { Part } from '../../conversation/model';
import { at, listAt, numberAt, textAt } from '../json';
import { textPart } from '../parts';
import { unknownBlock } from '../unknown-block';

function pieceParts(piece: unknown): Part[] {
  if (typeof piece === 'string') return textPart(piece);
  const kind = textAt(piece, 'content_type');
  if (kind === 'image_asset_pointer') {
    return [{ type: 'image', width: numberAt(piece, 'width'), height: numberAt(piece, 'height') }];
  }
  // The sound of a voice turn comes with its transcription.
  if (kind?.includes('audio') && kind.endsWith('asset_pointer')) return [];
  return [
    ...textPart(textAt(piece, 'text')),
    ...(kind === 'audio_transcription' ? [] : unknownBlock(kind, piece, 'text')),
  ];
}

/** What a message's `content` holds, before its speaker is taken into account. */
export function contentParts(content: unknown): Part[] {
  const fields = (...names: string[]): string => names.flatMap((name) => textAt(content, name) ?? []).join('\n');
  const kind = textAt(content, 'content_type');
  switch (kind) {
    case 'text':
    case 'multimodal_text':
      return listAt(content, 'parts').flatMap(pieceParts);
    case 'code':
    case 'execution_output':
    case 'system_error':
    case 'tether_quote':
    case 'tether_browsing_display':
    case 'sonic_webpage':
      return textPart(fields('title', 'text', 'result', 'summary'));
    case 'thoughts':
      return listAt(content, 'thoughts').flatMap((thought) => textPart(textAt(thought, 'content'), 'thinking'));
    case 'reasoning_recap':
      return [];
    case 'user_editable_context':
    case 'model_editable_context':
      return textPart(fields('user_profile', 'user_instructions', 'model_set_context'), 'context');
    default:
      if (!at(content)) return [];
      return [
        ...listAt(content, 'parts').flatMap(pieceParts),
        ...textPart(fields('text')),
        ...unknownBlock(kind, content, 'parts', 'text'),
      ];
  }
}
