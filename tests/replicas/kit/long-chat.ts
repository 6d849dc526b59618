import type { SeedMessage } from './types';

export type Flavour = 'programmer' | 'novelist' | 'student';

/** Mulberry32: the same seed gives the same chat on every machine. */
function dice(seed: number) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (low: number, high: number) => low + Math.floor(next() * (high - low + 1));
  return {
    between,
    chance: (share: number) => next() < share,
    pick: (choices: string) => choices.split('|')[between(0, choices.split('|').length - 1)],
    some: (low: number, high: number, make: () => string) => Array.from({ length: between(low, high) }, make),
  };
}

/** Templates, in which `{slot}` stands for one of that slot's choices and `{n}` for a number. */
const GRAMMARS: Record<Flavour, Record<string, string>> = {
  programmer: {
    ask: 'The {part} {fails} when {condition}. What should I check?|Can you rewrite `{name}` so that it handles {thing}?|We decided to use {tool} for the {part}.|Set the {setting} to {n}.|Actually, change the {setting} to {n}.|Always use {habit} from now on.|I ran it again and got `{error}` in {name}.ts line {n}.|Why does the {part} need {thing}?|That worked. Next, add {thing} to the {part}.',
    say: 'The {part} {fails} because `{name}` runs before {thing} is ready.|With {tool}, {thing} costs about {n} ms per request.|I would keep {thing} out of the {part}, since it {fails} when {condition}.|A {setting} of {n} leaves room for {thing}.|`{error}` usually means that {condition}.|Move `{name}` into the {part} and pass it the {setting}.|This is safe to retry, unless {condition}.|Add a test in which {condition}, and check the {setting}.',
    part: 'invoice exporter|login flow|job queue|search index|billing webhook|image resizer|audit log|rate limiter|migration script|report builder',
    fails: 'times out|drops rows|returns stale data|leaks connections|sends duplicates|deadlocks|runs out of memory',
    condition:
      'two workers start together|the cache is cold|a customer has no address|the clock changes for summer|the upload is over {n} MB|the token has expired',
    thing:
      'pagination|a retry budget|currency rounding|soft deletion|an idempotency key|structured logging|a health check|back pressure',
    tool: 'PostgreSQL|Redis|SQLite|Kafka|Fastify|Terraform|OpenTelemetry|nginx',
    setting: 'batch size|pool size|timeout|retry limit|cache lifetime|page size|port',
    habit: 'named exports|British spelling|two-space indents|early returns|UTC timestamps',
    error: 'ECONNRESET|TypeError: rows is not iterable|SQLITE_BUSY|ERR_STREAM_PREMATURE_CLOSE|409 Conflict',
    name: '{verb}{noun}',
    verb: 'load|flush|parse|merge|retry|queue|resolve|archive',
    noun: 'Invoices|Session|Batch|Ledger|Cursor|Webhook|Thumbnail|Tenant',
    heading: 'Cause|The fix|Trade-offs|What to test|Next steps',
    line: '  const {verb}ed = await {name}(client, { limit: {n} });|  if (rows.length > {n}) return {name}(rows);|  log.info("{part}", { attempt: {n} });|  for (const row of rows) total += row.amount * {n};',
  },
  novelist: {
    ask: 'Write the scene where {who} finds {object} in {place}.|{who} is {n} years old in this draft.|Make {who} less {mood} in chapter {n}.|Never use {habit} in the narration.|What if {who} had hidden {object} all along?|Let us move the ending to {place}.|I like that. Keep the line about {object}.',
    say: '{who} {did} {object} while {weather}.|“You knew about {object},” said {who}, {mood} as ever.|In {place}, {weather}, and nobody spoke of {object}.|It had been {n} days since {who} left {place}.|{who} was too {mood} to ask what {who} had seen in {place}.|By morning {weather}; {who} {did} {object} once more.',
    who: 'Maren|Old Tobiah|the ferryman|Ilse|Captain Oduya|Wren|the archivist|Dmitri',
    object: 'the brass key|her mother’s ledger|the unsent letter|a cracked compass|the tide tables|the second will',
    place: 'the lighthouse|the salt market|the flooded chapel|Harrow Quay|the night train|the orchard',
    did: 'turned over|pocketed|would not look at|dried|weighed|copied out|buried',
    mood: 'wary|tender|proud|restless|bitter|patient',
    weather:
      'rain worked at the shutters|the fog came up the river|the bells rang for low water|snow settled on the nets',
    habit: 'adverbs after dialogue|the present tense|semicolons|dream sequences',
    heading: 'Chapter {n}|Notes on the scene|Another way in',
  },
  student: {
    ask: '请解释一下{topic}和{topic}的区别。|我的考试在{n}天后，重点是{topic}。|以后请都用{habit}回答。|第{n}题我算出来是{n}，对吗？|为什么{topic}会影响{thing}？|我们先复习{topic}，再做练习。',
    say: '{topic}描述的是{thing}随{thing}变化的规律。|当{thing}增加到{n}时，{thing}会相应减小。|常见的错误是把{topic}和{topic}混为一谈。|先写出已知条件，再用{topic}求{thing}。|可以用公式 $E_k = mv^2/{n}$ 检验结果。|这类题通常占{n}分，关键在于{thing}的单位。',
    topic: '动量守恒|机械能|简谐运动|电磁感应|热力学第一定律|光的干涉|圆周运动|欧姆定律',
    thing: '速度|加速度|电流|温度|频率|压强|位移|磁通量',
    habit: '中文|分步骤的方式|国际单位|简短的例子',
    heading: '概念|解题步骤|易错点|练习',
  },
};

/** A varied chat of `count` messages that starts with the user. About 170 tokens a message. */
export function longChat(count: number, options: { seed?: number; flavour?: Flavour } = {}): SeedMessage[] {
  const { seed = 1, flavour = 'programmer' } = options;
  const { between, chance, pick, some } = dice(seed);
  const grammar = GRAMMARS[flavour];
  const fill = (slot: string): string =>
    slot === 'n' ? String(between(2, 900)) : pick(grammar[slot]).replace(/\{(\w+)\}/g, (_, inner) => fill(inner));
  const sentence = (slot: string) => fill(slot).replace(/^[a-z]/, (letter) => letter.toUpperCase());
  const sentences = (slot: string, low: number, high: number) => some(low, high, () => sentence(slot)).join(' ');
  const code = () =>
    `\`\`\`ts\nexport async function ${fill('name')}(client, rows) {\n${some(3, 18, () => fill('line')).join('\n')}\n}\n\`\`\``;
  const table = () =>
    `| Setting | Value |\n| --- | --- |\n${some(2, 5, () => `| ${fill('setting')} | ${fill('n')} |`).join('\n')}`;

  function block(): string {
    if (grammar.line && chance(0.25)) return code();
    if (grammar.setting && chance(0.05)) return table();
    if (chance(0.1)) return `## ${fill('heading')}\n\n${sentences('say', 1, 3)}`;
    if (flavour !== 'novelist' && chance(0.2)) return some(2, 5, () => `- ${sentence('say')}`).join('\n');
    return sentences('say', 2, 5);
  }

  return Array.from({ length: count }, (_, index) =>
    index % 2 === 0
      ? { role: 'user', content: sentences('ask', 1, 3) + (grammar.line && chance(0.08) ? `\n\n${code()}` : '') }
      : { role: 'assistant', content: some(1, chance(0.1) ? 12 : 5, block).join('\n\n') },
  );
}

export function exchange(question: string, answer: string): SeedMessage[] {
  return [
    { role: 'user', content: question },
    { role: 'assistant', content: answer },
  ];
}

/** Plain English of about this many o200k tokens, at 4.6 characters each. */
export function prose(tokens: number): string {
  return 'The tide came in before the boats were ready. '.repeat(tokens / 10).trim();
}
