import type { Chat, StoredMessage } from '../kit/chat';
import { exchanges } from '../kit/exchanges';

/** An array with values at the given positions and null elsewhere. */
function slots(values: Record<number, unknown>): unknown[] {
  const length = Math.max(...Object.keys(values).map(Number)) + 1;
  return Array.from({ length }, (_, index) => values[index] ?? null);
}

function candidate({ id, content, thinking, streaming }: StoredMessage) {
  return slots({ 0: `rc_${id}`, 1: [content], 8: [streaming ? 1 : 2], 9: 'en', 37: thinking && [[thinking]] });
}

function turn(chat: Chat, [question, answer]: StoredMessage[], drafts: StoredMessage[], model: string) {
  const { files = [], images = [] } = question;
  const attachments = [
    ...files.map(({ name }) => slots({ 1: 16, 2: name, 11: 'application/pdf' })),
    ...images.map(({ name }) => slots({ 1: 1, 2: name, 11: 'image/png' })),
  ];
  const prompt = attachments.length
    ? slots({ 0: question.content, 4: [slots({ 3: attachments })] })
    : [question.content];
  const previous = chat.messages.get(question.parent);
  const native = [
    [`c_${chat.id}`, `r_${question.id}`],
    previous ? [`c_${chat.id}`, `r_${previous.parent}`, `rc_${previous.id}`] : null,
    [prompt, 1, null, 0],
    answer
      ? slots({ 0: drafts.map(candidate), 3: `rc_${answer.id}`, 12: [[[null, [null, 0, answer.content]]]], 21: model })
      : null,
    [question.time / 1000, 0],
  ];
  question.native?.(native);
  answer?.native?.(native);
  return native;
}

/** Turns, newest first, and the cursor for those before them. */
export function turnsOf(chat: Chat, limit: number, cursor: string | null, model: string) {
  const all = exchanges(chat.branch());
  const children = chat.children();
  const end = cursor ? Number(atob(cursor.slice(2))) : all.length;
  const start = Math.max(0, end - limit);
  const turns = all.slice(start, end).map((pair) => turn(chat, pair, children.get(pair[0].id), model));
  return [turns.reverse(), start > 0 ? `tC${btoa(String(start).padStart(220, '0'))}` : null];
}

export function envelope(payload: unknown): Response {
  const frames = [
    [['wrb.fr', 'hNvQHb', payload ? JSON.stringify(payload) : null, null, null, null, 'generic']],
    [['di', 112]],
  ];
  const lines = frames.map((frame) => JSON.stringify(frame)).flatMap((line) => [line.length + 2, line]);
  return new Response(`)]}'\n\n${lines.join('\n')}\n`, {
    headers: { 'content-type': 'application/json; charset=utf-8' },
  });
}
