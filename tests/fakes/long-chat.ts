import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';

/** Turns that add up to `tokens` o200k tokens. Each opens with its own mark, `ITEM-0` and onward, to be looked for. */
export function longTurns(tokens: number, turnTokens = 250) {
  const turns = [];
  for (let total = 0; total < tokens || turns.length % 2; total += countTokens(turns.at(-1).content)) {
    const index = turns.length;
    const sentence = (line) =>
      `The warehouse report for aisle ${index} lists shelf ${line} as restocked, and the team agreed to count it again.`;
    const lines = Array.from({ length: Math.ceil(turnTokens / 24) }, (_, line) => sentence(line));
    turns.push({ role: index % 2 ? 'assistant' : 'user', content: `ITEM-${index}. ${lines.join(' ')}` });
  }
  return turns;
}

export const messagesOf = (turns) =>
  turns.map(({ role, content }, index) => ({
    id: `m${index}`,
    parent: index ? `m${index - 1}` : null,
    role,
    parts: [{ type: 'text', text: content }],
  }));

export const marksIn = (text: string) => [...text.matchAll(/ITEM-(\d+)/g)].map((match) => Number(match[1]));
