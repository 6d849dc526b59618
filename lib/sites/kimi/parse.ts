import type { Message, Part } from '../../conversation/model';
import { at, entriesAt, listAt, numberAt, textAt, timeAt } from '../json';
import type { TreePage } from '../paging';
import { attachmentPart, cleanProse, textPart, unknownPart, withheldSearch } from '../parts';

const REFERENCE = /<REF>[^<]*<\/REF>/g;

function blockParts(block: unknown, role: Message['role']): Part[] {
  const text = textAt(block, 'text', 'content') ?? '';
  const file = at(block, 'file');
  if (at(block, 'text'))
    return textPart(role === 'user' ? text : cleanProse(text, (prose) => prose.replace(REFERENCE, '')));
  if (at(block, 'think')) return textPart(textAt(block, 'think', 'content'), 'thinking');
  if (file)
    return [
      attachmentPart(textAt(file, 'meta', 'name') ?? textAt(file, 'name'), undefined, numberAt(file, 'tokenCount')),
    ];
  if (at(block, 'image')) return [{ type: 'image' }];
  if (at(block, 'search')) return withheldSearch();
  return unknownPart(entriesAt(block).find(([, value]) => typeof value === 'object')?.[0]);
}

export function parsePage(body: unknown, chatId: string): TreePage {
  const records = new Map(listAt(body, 'messages').map((raw) => [textAt(raw, 'id') ?? '', raw]));
  records.delete('');
  const tree = [...records].map(([id, raw]): Message => {
    const parent = textAt(raw, 'parentId');
    const said = textAt(raw, 'role');
    // A node without a speaker only links others.
    const role = said === 'user' || said === 'assistant' ? said : 'system';
    return {
      id,
      parent: !parent || parent === chatId || /^[0-]+$/.test(parent) ? null : parent,
      role,
      parts: role === 'system' ? [] : listAt(raw, 'blocks').flatMap((block) => blockParts(block, role)),
      time: timeAt(raw, 'createTime'),
    };
  });
  // The branch runs from the newest message down through each last child.
  let leaf = tree[0]?.id;
  for (let steps = tree.length; steps > 0; steps--) {
    const child = textAt(listAt(records.get(leaf ?? ''), 'childrenMessageIds').at(-1));
    if (!child || !records.has(child)) break;
    leaf = child;
  }
  return { tree, leaf, cursor: textAt(body, 'nextPageToken') };
}
