/** The right reading of each saved page and response, as the notes beside it state. */

export interface Reading {
  /** Visible user and assistant messages. */
  turns: [number, number];
  model?: string;
  prompt?: string;
  answer?: string;
  /** Blocks in the Markdown. */
  code?: number;
  tables?: number;
  tableRows?: number[];
  formulas?: number;
  /** Each must be in the text exactly once. */
  once?: string[];
  never?: string[];
  /** Compared with the field of that name in what was read. */
  facts?: Record<string, unknown>;
}

const PROMPT = 'Please write a short response that includes:';
const EULER = 'e^{i\\pi} + 1 = 0';

export const READINGS: Record<string, Reading> = {
  'chatgpt/api-2026-10-temporary.json': {
    turns: [1, 1],
    model: 'gpt-6',
    answer: 'ok',
    facts: { nodes: 2, temporary: true },
  },
  'chatgpt/api-2026-10-writing-block.json': {
    turns: [1, 1],
    model: 'gpt-6',
    once: ['crisp, juicy', 'tiny Python function'],
    never: ['WritingBlock'],
    facts: { nodes: 3 },
  },
  'chatgpt/api-redacted-regenerated.json': {
    turns: [1, 1],
    model: 'text-davinci-002-render-sha',
    facts: { nodes: 3, inProject: true },
  },
  'chatgpt/api-redacted-canvas-canmore.json': { turns: [2, 3], model: 'gpt-4-5', facts: { nodes: 10 } },
  'chatgpt/api-redacted-file-quote.json': { turns: [1, 1], model: 'gpt-4o', facts: { nodes: 7, files: 1 } },
  'chatgpt/api-redacted-voice.json': { turns: [5, 5], facts: { nodes: 13, model: undefined } },
  'chatgpt/api-redacted-custom-gpt.json': { turns: [1, 1], model: 'gpt-5-1', facts: { nodes: 11, inProject: true } },
  'chatgpt/api-redacted-files-images-thinking.json': {
    turns: [13, 13],
    model: 'gpt-5-2',
    facts: { nodes: 80, withheld: true },
  },
  'chatgpt/export-2024-07-plain.json': { turns: [2, 2], model: 'gpt-4o-mini', facts: { nodes: 7 } },
  'chatgpt/export-2024-09-browsing.json': { turns: [1, 1], model: 'gpt-4o', facts: { nodes: 11 } },
  'chatgpt/export-2024-11-branches-images.json': { turns: [7, 7], model: 'gpt-4o', facts: { nodes: 37, images: 7 } },
  'chatgpt/export-2024-12-search.json': {
    turns: [1, 1],
    model: 'gpt-4o',
    never: ['\ue200', '\ue201', '\ue202'],
    facts: { nodes: 7, withheld: true },
  },
  'chatgpt/dom-2026-01-13-pairs.html': { turns: [13, 13], code: 33, tables: 11 },
  'chatgpt/dom-2026-03-code.html': { turns: [1, 1], code: 1, never: ['\nRun\n', '\nPython\n'] },
  'chatgpt/dom-2026-03-5-pairs.html': { turns: [5, 5], code: 12, tables: 3, formulas: 2 },
  'chatgpt/dom-2026-05-formatting.html': { turns: [1, 1], code: 1, tables: 1, formulas: 1 },
  'chatgpt/dom-2026-07-formatting.html': { turns: [1, 1], code: 2, tables: 1, formulas: 2, facts: { draft: '' } },
  'chatgpt/dom-2026-10-stop-button.html': { turns: [0, 0], facts: { streaming: true } },
  'claude/api-2026-10-branches.json': {
    turns: [1, 1],
    model: 'claude-opus-5-5',
    answer: 'Blueberry.',
    never: ['Mango.', 'Carrot.'],
    facts: { tree: 7 },
  },
  'claude/api-2026-10-attachments-workspace.json': {
    turns: [1, 1],
    model: 'claude-opus-5-5',
    facts: { nodes: 3, files: 2, images: 1 },
  },
  'claude/api-2026-10-in-project.json': { turns: [1, 1], model: 'claude-opus-5-5', facts: { inProject: true } },
  'claude/dom-2026-05-formatting.html': {
    turns: [1, 1],
    model: 'Sonnet 4.6 Adaptive',
    code: 1,
    tables: 1,
    formulas: 1,
    once: ['```elixir'],
    never: ['You said', 'Claude responded'],
    facts: { draft: '' },
  },
  'claude/dom-2025-08-code-reply.html': { turns: [0, 1], code: 1, never: ['Retry', 'can make mistakes'] },
  'claude/dom-2025-08-artifact-reply.html': { turns: [0, 1] },
  'gemini/history-hNvQHb-2026-01.txt': {
    turns: [1, 1],
    model: '3 Pro',
    answer: 'P258071 - The Shaykh: Yes.',
    facts: { lengths: [26_355, 3804, 23_025], time: 1_768_841_280_000, whole: true },
  },
  'gemini/page-tables-2026-07.html': {
    turns: [1, 1],
    model: 'Flash',
    prompt: 'Make a markdown table comparing three fictional',
    code: 1,
    tableRows: [4, 3],
    once: ['```python'],
    never: ['You said'],
    facts: { firstId: '8798be9d525cb25b', streaming: false, draft: '' },
  },
  'gemini/three-turns-thoughts-2026-01.html': {
    turns: [3, 3],
    model: 'Flash',
    prompt: 'How does a wing actually generate lift?',
    formulas: 7,
  },
  'gemini/reduced-one-turn-2026-11.html': {
    turns: [1, 1],
    once: [
      '[gitchat research] basic',
      '## Formatting',
      '**bold emphasis**',
      '- First bullet',
      '1. First number',
      '> Code is read',
      '[Example](',
    ],
    facts: { model: undefined, draft: undefined },
  },
  'gemini/loading-state-2025-08.html': { turns: [0, 0], facts: { whole: false, draft: '' } },
  'deepseek/chat-2026-05.html': {
    turns: [1, 1],
    prompt: PROMPT,
    answer: 'I recently realized that',
    code: 1,
    tables: 1,
    formulas: 1,
    once: ['```elixir', EULER],
    never: ['Thought for'],
    facts: { draft: '' },
  },
  'grok/five-exchanges-2026-03.html': {
    turns: [5, 5],
    model: 'Expert',
    prompt: 'what version of grok are you?',
    code: 8,
    tables: 1,
    never: ['Thought for'],
    facts: { draft: '' },
  },
  'grok/reconstructed-one-exchange-2026-11.html': {
    turns: [1, 1],
    never: ['あなた', 'Show a markdown table'],
    facts: { firstId: 'RESP_ID_1', whole: true, streaming: false },
  },
  'perplexity/thread-2026-05.html': {
    turns: [1, 1],
    prompt: PROMPT,
    answer: "Here's a response hitting all four elements",
    code: 1,
    tableRows: [7],
    formulas: 6,
    once: ['```elixir'],
    never: ['Show more'],
  },
  'mistral/chat-2026-05.html': {
    turns: [1, 1],
    prompt: PROMPT,
    code: 1,
    tables: 1,
    formulas: 1,
    once: ['```elixir'],
    never: ['1:04pm', 'The user wants'],
    facts: { firstId: 'acf754c0-ed35-466e-b71a-3186abafeb13', draft: '' },
  },
  'qwen/chat-2026-05.html': {
    turns: [1, 1],
    model: 'Qwen3.6-Plus',
    prompt: PROMPT,
    answer: "Here's your requested response",
    code: 1,
    tableRows: [7],
    formulas: 6,
    once: ['```elixir\n', EULER],
    never: ['Thought completed'],
    facts: { draft: '' },
  },
  'copilot/old-app-two-exchanges-2026-03.html': {
    turns: [2, 2],
    model: 'Smart',
    prompt: 'what version of copilot are you?',
    code: 2,
    never: ['You said', 'Copilot said', 'Today'],
    facts: { draft: '' },
  },
  'copilot/old-app-code-block-2025-08.html': { turns: [0, 0] },
};
