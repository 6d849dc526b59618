import type { Message, Part } from '../../conversation/model';
import { at, ensure, entriesAt, listAt, textAt, timeAt } from '../json';
import type { TreePage } from '../paging';
import { attachmentPart, textPart, unknownPart, withheldSearch } from '../parts';

function phaseParts(item: unknown): Part[] {
  const [phase, content] = [textAt(item, 'phase'), textAt(item, 'content')];
  if (phase === 'answer') return textPart(content);
  if (phase?.startsWith('think')) {
    const summary = at(item, 'extra', 'summary_thought', 'content');
    return textPart(
      content ??
        textAt(summary) ??
        listAt(summary)
          .map((line) => textAt(line))
          .join('\n'),
      'thinking',
    );
  }
  if (phase?.startsWith('image_gen')) return [{ type: 'image' }];
  if (phase === 'code_interpreter') return [{ type: 'tool', name: phase, text: content ?? '' }];
  return phase?.includes('search') ? withheldSearch(content) : [...textPart(content, 'context'), ...unknownPart(phase)];
}

function readMessage([id, raw]: [string, unknown]): Message {
  const phases = listAt(raw, 'content_list').flatMap(phaseParts);
  const has = (type: Part['type']): boolean => phases.some((part) => part.type === type);
  return {
    id,
    parent: textAt(raw, 'parentId') ?? null,
    role: textAt(raw, 'role') === 'user' ? 'user' : 'assistant',
    parts: [
      ...listAt(raw, 'files').map((file) => attachmentPart(textAt(file, 'name'), textAt(file, 'file_type'))),
      ...(has('thinking') ? [] : textPart(textAt(raw, 'reasoning_content'), 'thinking')),
      ...phases,
      ...(has('text') ? [] : textPart(textAt(raw, 'content'))),
    ],
    time: timeAt(raw, 'timestamp'),
    model: textAt(raw, 'model'),
  };
}

export function parsePage(body: unknown): TreePage {
  const history = at(body, 'data', 'chat', 'history') ?? at(body, 'data', 'history');
  ensure(history && at(body, 'success') !== false);
  const leaf = textAt(history, 'currentId');
  return {
    title: textAt(body, 'data', 'title'),
    model: textAt(history, 'messages', leaf ?? '', 'model'),
    tree: entriesAt(history, 'messages').map(readMessage),
    leaf,
    cursor: at(history, 'pagination', 'has_more_older') ? textAt(history, 'pagination', 'oldest_id') : undefined,
  };
}
