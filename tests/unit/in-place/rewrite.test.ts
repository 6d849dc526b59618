import { expect, test } from 'vitest';
import { isChatAddress } from '../../../lib/in-place/page/channel';
import { readRequest } from '../../../lib/in-place/request';
import { correctedPlan, rewrite } from '../../../lib/in-place/rewrite';
import { planFor, sent, stage, turns, words } from './support';

const SYSTEM = { role: 'system', content: 'Be brief.' };
const CHAT = turns(11);
const PLAN = planFor(CHAT.slice(0, 10), { stages: [stage(4), stage(8)] });
const opened = (text, message) => ({ ...message, content: `${text}\n\n${message.content}` });
const reportOf = (messages, plan) => rewrite(readRequest(JSON.stringify({ messages })), plan)?.report;

test('the summary opens the first turn that stays, and all else in the request is kept', () => {
  const rest = { model: 'm', stream: false, n_predict: 0, tools: [{ name: 'read' }] };
  expect(sent({ messages: [SYSTEM, ...CHAT], ...rest }, PLAN)).toEqual({
    messages: [SYSTEM, opened('Summary of 8', CHAT[8]), ...CHAT.slice(9)],
    ...rest,
  });
});

test('an Ollama request keeps its images and options, and sets its own window', () => {
  const messages = CHAT.with(8, { ...CHAT[8], images: ['AAAA'] });
  const body = { model: 'm', messages, options: { num_ctx: 2048 } };
  expect(sent(body, PLAN)).toEqual({ ...body, messages: [opened('Summary of 8', messages[8]), ...CHAT.slice(9)] });
  const long = turns(21, 100);
  expect(sent({ messages: long }, planFor(long))).toBeUndefined();
  expect(sent({ ...body, messages: long }, planFor(long)).messages).toHaveLength(11);
});

test('line ends and trimming do not count as an edit', () => {
  const reworded = CHAT.map((message) => ({ ...message, content: ` ${message.content.replaceAll(' ', '\r\n')}\n` }));
  expect(sent(reworded, PLAN).messages).toHaveLength(3);
});

test.each([
  ['an edit inside the span', CHAT.with(5, { role: 'assistant', content: 'Changed' }), 'Summary of 4'],
  ['a regeneration inside it', CHAT.slice(0, 7), 'Summary of 4'],
  ['an edit after it', CHAT.with(9, { role: 'assistant', content: 'Changed' }), 'Summary of 8'],
  ['an edit of the first message', CHAT.with(0, { role: 'user', content: 'Changed' }), undefined],
  ['going back before it', CHAT.slice(0, 3), undefined],
])('%s', (_, messages, summary) => {
  expect(sent(messages, PLAN)?.messages[0].content.split('\n')[0]).toBe(summary);
});

test('another conversation is left alone, however long', () => {
  const other = turns(41, 200).map((message) => ({ ...message, content: `other ${message.content}` }));
  expect(reportOf(other, PLAN)).toBeUndefined();
});

test.each(['', 'null', '[]', '{"messages":7}', '{"prompt":"hello"}', '<html>'])('%j is no chat request', (body) => {
  expect(readRequest(body)).toBeUndefined();
});

test('with no summary, about half is hidden and the pins stay', () => {
  const long = turns(41, 100);
  const plan = planFor(long, { pins: ['Use port 5433.'] });
  const { messages } = sent([SYSTEM, ...long], plan);
  expect([messages[0], ...messages.slice(2)]).toEqual([SYSTEM, ...long.slice(21)]);
  expect(messages[1].content).toContain('Use port 5433.');
  expect(reportOf(long, plan).hid).toMatchObject({ turns: 20, summarized: 0 });
});

test('what has to go beyond a summary is hidden, and the summary stays', () => {
  const long = turns(49, 100);
  expect(reportOf(long, planFor(long, { stages: [stage(8)] })).hid).toEqual({ ...stage(8), turns: 28 });
});

test('room is left for the reply that the request asks for', () => {
  const long = turns(27, 100);
  expect(sent({ messages: long, max_tokens: -1 }, planFor(long))).toBeUndefined();
  expect(sent({ messages: long, max_tokens: 1000 }, planFor(long)).messages).toHaveLength(13);
});

test('no cut parts a call from its result', () => {
  const round = (id) => [
    { role: 'user', content: words(20, id) },
    { role: 'assistant', content: id % 2 ? 'Let me look.' : null, tool_calls: [{ id }] },
    { role: 'tool', content: words(300), tool_call_id: id },
    { role: 'assistant', content: 'Done.' },
  ];
  for (let rounds = 12; rounds < 30; rounds++) {
    const all = Array.from({ length: rounds }, (_, id) => round(id)).flat();
    const { messages } = sent(all, planFor([]));
    expect(messages[0].role).toBe('user');
    expect(messages.flatMap((each) => each.tool_call_id ?? [])).toEqual(
      messages.flatMap((each) => each.tool_calls?.[0].id ?? []),
    );
  }
});

test('a message that cannot fit goes out whole and alone', () => {
  const huge = { role: 'user', content: words(5000) };
  expect(sent([...CHAT.slice(0, 10), huge], PLAN).messages).toEqual([huge]);
});

test('in an app that trims, the request may begin at any turn, and prompts between turns stay', () => {
  const plan = { ...PLAN, trims: true };
  const messages = [SYSTEM, ...CHAT.slice(5, 7), SYSTEM, ...CHAT.slice(7)];
  expect(sent(messages, plan).messages).toEqual([SYSTEM, SYSTEM, opened('Summary of 8', CHAT[8]), ...CHAT.slice(9)]);
  const named = CHAT.map((message) => ({ ...message, content: `Ann: ${message.content}` }));
  expect([sent(named, plan), reportOf(named, plan).missed]).toEqual([undefined, true]);
});

test('only a refusal for length corrects the plan', () => {
  const body = JSON.stringify({ messages: CHAT });
  const corrected = correctedPlan(PLAN, body, '{"error":{"n_prompt_tokens":900,"n_ctx":512}}');
  expect(corrected.window).toBe(512);
  expect(corrected.rate).toBeGreaterThan(4);
  expect(correctedPlan(PLAN, body, '{"error":"bad model"}')).toBeUndefined();
});

test.each([
  ['./v1/chat/completions', true],
  ['http://localhost:11434/api/chat', true],
  ['/api/backends/chat-completions/generate', true],
  ['/api/chats/save', false],
  ['/completion', false],
])('%s', (address, expected) => expect(isChatAddress(address)).toBe(expected));
