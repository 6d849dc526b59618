import { activeBranch } from '../../conversation/branch';
import type { Message } from '../../conversation/model';
import { at, ensure, listAt, textAt, timeAt } from '../json';
import { attachmentPart, cleanProse, textPart, withheldSearch } from '../parts';

const PLACEHOLDER = /<grok:render\b(?:(?!<grok:render\b)[\s\S])*?<\/grok:render>/g;

/** The branch on show, still without text. `shown` is the address's `rid`. */
export function parseOutline(body: unknown, shown: string | null): { branch: Message[]; reachesStart: boolean } {
  const nodes = listAt(body, 'responseNodes').flatMap((node): Message[] => {
    const id = textAt(node, 'responseId');
    const role = textAt(node, 'sender')?.toLowerCase() === 'human' ? 'user' : 'assistant';
    return id ? [{ id, parent: textAt(node, 'parentResponseId') ?? null, role, parts: [] }] : [];
  });
  const isLeaf = nodes.some(({ id }) => id === shown) && !nodes.some(({ parent }) => parent === shown);
  const branch = activeBranch(nodes, (isLeaf && shown) || nodes.at(-1)?.id);
  const [first] = branch;
  ensure(first);
  // The root's parent is in no list. Any other parent that is missing is a hole.
  const reachesStart = first.parent === nodes[0]?.parent;
  return { branch: reachesStart ? branch.with(0, { ...first, parent: null }) : branch, reachesStart };
}

/** Gives these nodes their content. Throws `HistoryError` unless all of them came back. */
export function parseResponses(body: unknown, nodes: readonly Message[]): Message[] {
  const responses = new Map(listAt(body, 'responses').map((raw) => [textAt(raw, 'responseId'), raw]));
  return nodes.map((node) => {
    const raw = responses.get(node.id);
    ensure(raw);
    const text = textAt(raw, 'message') ?? '';
    const files = listAt(raw, 'fileAttachmentsMetadata');
    return {
      ...node,
      parts: [
        ...files.map((file) => attachmentPart(textAt(file, 'fileName'), textAt(file, 'fileMimeType'))),
        ...(listAt(raw, 'webSearchResults').length ? withheldSearch() : []),
        ...textPart(node.role === 'user' ? text : cleanProse(text, (prose) => prose.replace(PLACEHOLDER, ''))),
      ],
      hidden: at(raw, 'isControl') === true || undefined,
      unfinished: at(raw, 'partial') === true || undefined,
      time: timeAt(raw, 'createTime'),
      model: textAt(raw, 'model'),
    };
  });
}
