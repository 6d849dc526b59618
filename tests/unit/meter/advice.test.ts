import { expect, test } from 'vitest';
import { signOfOverload } from '../../../lib/meter/advice';
import { signature } from '../../../lib/note/signature';

const message = (role, content) => ({
  id: '',
  parent: null,
  role,
  parts: [typeof content === 'string' ? { type: 'text', text: content } : content],
});
const user = (content) => message('user', content);
const reply = (content) => message('assistant', content);
const turns = (count) => Array.from({ length: count }, (_, at) => [user(`Next, step ${at}.`), reply('Done.')]).flat();
const signOf = (...messages) => signOfOverload(messages.flat(), false);

test.each([
  'We agreed to use Postgres, not MySQL.',
  'NO,  we   agreed on tabs',
  'I’ve already told you that the port is 8080.',
  'Wir hatten uns doch auf Tabs geeinigt.',
  'Ya te dije que uses tabuladores.',
  'Мы же договорились писать без сокращений.',
  '我已经说过不要用分号。',
  'タブにすると決めましたよね。',
  '탭을 쓰기로 했잖아.',
])('hears a reminder in %j, but not in a short chat', (text) => {
  expect(signOf(turns(6), user(text))).toBe('reminder');
  expect(signOf(turns(1), user(text))).toBeUndefined();
});

test.each([
  'I met Dana, and we agreed to split the rent.',
  'Write a scene in which she shouts "I already told you!"',
  '> I already told you\n\nHow should I answer this mail?',
  'Fix this:\n```\n// I already told you\n```',
  'Ali told you about it?',
])('hears none in %j', (text) => {
  expect(signOf(turns(6), user(text))).toBeUndefined();
});

test('notices a rule given again, but not a changed rule or a quick retry', () => {
  const rule = user('Always end function names with _a.');
  expect(signOf(rule, turns(6), user('Please always end function names with _a!'))).toBe('repeated-rule');
  expect(signOf(rule, turns(6), user('Always end function names with _b.'))).toBeUndefined();
  expect(signOf(turns(6), rule, reply('Done.'), rule)).toBeUndefined();
});

test('notices a question asked again, but not a habitual closing line', () => {
  const question = reply('I can do that. Which database are you using?');
  expect(signOf(question, user('Postgres'), turns(6), question)).toBe('asked-again');
  expect(signOf(turns(6), reply('Could you paste the schema again?'))).toBe('asked-again');
  const closing = reply('Here it is. What do you think of this version?');
  expect(signOf(closing, turns(6), closing)).toBeUndefined();
});

test('notices the same file or paste, but not a new version', () => {
  const file = (text) => user({ type: 'file', name: 'app.py', text });
  expect(signOf(file('x = 1'), turns(6), file('x = 1'))).toBe('repeated-file');
  expect(signOf(file('x = 1'), turns(6), file('x = 2'))).toBeUndefined();
  const code = `\`\`\`py\n${'x = 1\n'.repeat(300)}\`\`\``;
  expect(signOf(user(`Review:\n${code}`), turns(6), user(`Here it is:\n${code}`))).toBe('repeated-file');
});

test('notices a chat that is full soon after a handoff', () => {
  const note = user(`Notes from ${signature('§', 40)}\n\nWe agreed to use Postgres.`);
  expect(signOfOverload([note, ...turns(3)], true)).toBe('quick-handoffs');
  expect(signOfOverload([note, ...turns(3)], false)).toBeUndefined();
  expect(signOfOverload([note, ...turns(30)], true)).toBeUndefined();
});

test('lets the advice go once the chat has moved on', () => {
  expect(signOf(turns(6), user('I already told you.'), reply('Sorry.'), turns(2))).toBeUndefined();
});
