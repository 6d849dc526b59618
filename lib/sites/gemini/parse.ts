/** The `hNvQHb` call answers in nested arrays, so every field is a position. */
import { linkInOrder } from '../../conversation/branch';
import type { Message, Part } from '../../conversation/model';
import type { HistoryPage } from '../background-contract';
import { at, ensure, listAt, parseJson, textAt, timeAt } from '../json';
import { uniqueById } from '../paging';
import { attachmentPart, cleanProse, textPart, unknownPart } from '../parts';

export const HISTORY_CALL = 'hNvQHb';

const FINISHED = 2;
const DEEPEST_ATTACHMENT = 8;
const PLACEHOLDER = /https?:\/\/googleusercontent\.com\/(\w+)\/[\w/]+/g;

function attachments(value: unknown, depth = 0): Part[] {
  const [name, mimeType] = [textAt(value, 2), textAt(value, 11)];
  if (name && mimeType?.includes('/')) return [attachmentPart(name, mimeType)];
  return depth < DEEPEST_ATTACHMENT ? listAt(value).flatMap((item) => attachments(item, depth + 1)) : [];
}

/** A canvas, report or card stands in the text as an address, and its content lies elsewhere. */
function replyParts(text: string): Part[] {
  const elsewhere: Part[] = [];
  const prose = cleanProse(text, (piece) =>
    piece.replace(/\[cite_start\]|\[cite: [\d, ]+\]/g, '').replace(PLACEHOLDER, (_, kind: string) => {
      elsewhere.push(...(kind.includes('image') ? [{ type: 'image' } as const] : unknownPart(kind)));
      return '';
    }),
  );
  return [...textPart(prose), ...elsewhere];
}

function turnMessages(turn: unknown): Omit<Message, 'parent'>[] {
  const id = textAt(turn, 0, 1);
  if (!id) return [];
  const time = timeAt(turn, 4, 0);
  const asked = [...attachments(at(turn, 2)), ...textPart(textAt(turn, 2, 0, 0))];
  // The page keys the turn without the prefix, and its reply with it.
  const question = { id: id.replace(/^r_/, ''), role: 'user', parts: asked, time } as const;
  const drafts = listAt(turn, 3, 0).filter((draft) => textAt(draft, 1, 0));
  const draft = drafts.find((each) => at(each, 0) === at(turn, 3, 3)) ?? drafts[0];
  if (!draft) return [question];
  const parts = [...textPart(textAt(draft, 37, 0, 0), 'thinking'), ...replyParts(textAt(draft, 1, 0) ?? '')];
  const unfinished = (at(draft, 8, 0) ?? FINISHED) !== FINISHED || undefined;
  return [question, { id: `r_${question.id}`, role: 'assistant', parts, time, unfinished, model: textAt(turn, 3, 21) }];
}

/** One response, with the cursor for older turns. An empty one is a failed read: bursts of calls get those. */
export function parseHistory(body: string, chatId: string): [HistoryPage, cursor: string | undefined] {
  const entry = body
    .split('\n')
    .flatMap((line) => (line.includes(HISTORY_CALL) ? listAt(parseJson(line)) : []))
    .find((each) => at(each, 0) === 'wrb.fr' && at(each, 1) === HISTORY_CALL);
  const payload = parseJson(textAt(entry, 2));
  const turns = listAt(payload, 0).toReversed();
  const messages = linkInOrder(uniqueById(turns.flatMap(turnMessages)));
  ensure(messages.length && textAt(turns.at(-1), 0, 0) === `c_${chatId}`);
  const cursor = textAt(payload, 1);
  return [{ messages, model: messages.findLast(({ model }) => model)?.model, reachesStart: !cursor }, cursor];
}
