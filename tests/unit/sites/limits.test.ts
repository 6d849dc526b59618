import { expect, test } from 'vitest';
import { HOSTED_SITES } from '../../../lib/sites/catalog';
import { WINDOWS as CHATGPT } from '../../../lib/sites/chatgpt/limits';
import { WINDOWS as CLAUDE } from '../../../lib/sites/claude/limits';
import { WINDOWS as GEMINI } from '../../../lib/sites/gemini/background';
import { loadBackground, lookupOf } from './support';

const limits = async (id, query, bodies = {}) => (await loadBackground(id)).limits(query, lookupOf(bodies));

const MODELS = {
  '/models': {
    default_model_slug: 'gpt-6',
    models: [
      { slug: 'gpt-5-6-thinking', title: 'GPT-5.6 Thinking', max_tokens: 196_608 },
      { slug: 'gpt-6', title: 'GPT-6', max_tokens: 52_815 },
      { slug: 'gpt-6-thinking', title: 'GPT-6 Thinking', max_tokens: 262_144 },
    ],
  },
};

test.each(HOSTED_SITES.map(({ id }) => id))('%s leaves room for a chat when nothing is known', async (id) => {
  const { window, hiddenPrompt, source, asOf, plans } = await limits(id, {});
  expect(window - hiddenPrompt).toBeGreaterThan(15_000);
  expect(source === 'guess' || /^\d{4}-\d\d$/.test(asOf)).toBe(true);
  if (plans) expect(window).toBe(Math.min(...plans.map((plan) => plan.window)));
});

test('the tables are dated, and their plans run from small to large', () => {
  for (const { asOf } of [CHATGPT, CLAUDE, GEMINI]) expect(asOf).toMatch(/^\d{4}-\d\d$/);
  for (const sizes of [
    CHATGPT.plans.map((plan) => plan.instant),
    CHATGPT.plans.map((plan) => plan.reasoning),
    GEMINI.plans.map((plan) => plan.window),
  ]) {
    expect(sizes).toEqual(sizes.toSorted((first, second) => first - second));
  }
  for (const size of Object.values(CLAUDE.models).flatMap((row) => [row, row.workspace ?? row])) {
    expect(size.compactsAt ?? 0).toBeLessThan(size.window);
  }
});

test.each([
  ['chatgpt', {}, MODELS, { window: 52_815, source: 'site', plans: undefined }],
  ['chatgpt', { model: 'gpt-6-thinking', modelLabel: 'Hoch' }, MODELS, { window: 262_144, maxOutput: 128_000 }],
  ['chatgpt', { model: 'gpt-6-thinking', modelLabel: 'Instant' }, MODELS, { window: 52_815, maxOutput: undefined }],
  ['chatgpt', { model: 'gpt-6', modelLabel: 'Thinking' }, MODELS, { window: 262_144 }],
  ['chatgpt', { model: 'gpt-6', modelLabel: 'ChatGPT 5.6 Thinking' }, MODELS, { window: 196_608 }],
  [
    'chatgpt',
    { model: 'gpt-9-thinking', plan: 'plus' },
    MODELS,
    { window: 256_000, source: 'table', plans: undefined },
  ],
  ['chatgpt', { plan: 'unheard-of' }, {}, { window: 27_000, plans: expect.any(Array) }],
  [
    'claude',
    { model: 'claude-opus-5-5', plan: 'pro' },
    {},
    { window: 1_000_000, family: 'claude-new', maxOutput: 128_000 },
  ],
  [
    'claude',
    { model: 'claude-sonnet-5-5', plan: 'max', extra: { workspace: true } },
    {},
    { window: 500_000, compactsAt: 467_000 },
  ],
  [
    'claude',
    { model: 'claude-opus-5-5', modelLabel: 'Haiku 4.5', plan: 'pro' },
    {},
    { window: 200_000, family: 'claude-old', maxOutput: 64_000 },
  ],
  ['claude', { modelLabel: 'Model: Opus 4.8 · High', plan: 'paid' }, {}, { window: 500_000 }],
  ['claude', { model: 'claude-sonnet-4-20250514' }, {}, { window: 200_000, family: 'claude-old', source: 'guess' }],
  ['claude', { model: 'claude-opus-5-5', plan: 'free' }, {}, { window: 200_000, source: 'guess', plans: undefined }],
  [
    'claude',
    { model: 'claude-opus-5-5' },
    {},
    { window: 200_000, plans: [{ window: 200_000 }, { window: 1_000_000 }] },
  ],
  ['claude', { extra: { merged: false, enabled_web_search: true } }, {}, { hiddenPrompt: 13_450, whenFull: 'stops' }],
  ['gemini', { modelLabel: 'Pro' }, {}, { window: 32_000, maxOutput: undefined, plans: expect.any(Array) }],
  ['gemini', { plan: 'pro' }, {}, { window: 1_000_000, plans: undefined }],
  ['gemini', { plan: 'ultra', modelLabel: 'Deep Think' }, {}, { window: 192_000 }],
  [
    'deepseek',
    {},
    { model: { a: { normal_history_and_file_token_limit: 61_440 } } },
    { window: 61_440, source: 'site' },
  ],
  ['qwen', { modelLabel: 'Qwen3.6-Plus' }, {}, { window: 1_000_000, source: 'table' }],
  [
    'qwen',
    { model: 'q' },
    { models: { data: [{ id: 'q', info: { meta: { max_context_length: 262_144 } } }] } },
    { window: 262_144 },
  ],
])('%s with %j', async (id, query, bodies, expected) => {
  expect(await limits(id, query, bodies)).toMatchObject(expected);
});

test("Claude's hidden prompt grows with memory, preferences and loaded project files, but not searched ones", async () => {
  const size = async (query, bodies = {}) => (await limits('claude', query, bodies)).hiddenPrompt;
  const plain = await size({});
  const knowledge = (search) => ({ stats: { knowledge_size: 30_000, use_project_knowledge_search: search } });
  expect(await size({ extra: { memory: false } })).toBe(plain - 28_500);
  expect(await size({}, { account_profile: { conversation_preferences: 'Be brief.' } })).toBeGreaterThan(plain + 2000);
  expect(await size({ project: 'p' }, knowledge(false))).toBe(plain + 30_000);
  expect(await size({ project: 'p' }, knowledge(true))).toBe(plain);
});

test("a ChatGPT project's instructions join the hidden prompt", async () => {
  const { hiddenPrompt } = await limits(
    'chatgpt',
    { project: 'g-p-1' },
    { 'g-p-1': { gizmo: { instructions: 'Answer in French' } } },
  );
  expect(hiddenPrompt).toBe(8192 + 3);
});
