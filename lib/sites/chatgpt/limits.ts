import type { Limits } from '../../meter/limits';
import { countTokens } from '../../meter/tokens';
import type { LimitsQuery, SiteContext } from '../background-contract';
import { listAt, numberAt, parseJson, textAt } from '../json';

/** The pricing page's totals. Free's reasoning window is given only as "varies". */
export const WINDOWS = {
  asOf: '2026-10',
  plans: [
    { id: 'free', name: 'Free', instant: 27_000, reasoning: 27_000 },
    { id: 'go', name: 'Go', instant: 54_000, reasoning: 256_000 },
    { id: 'plus', name: 'Plus', instant: 54_000, reasoning: 256_000 },
    { id: 'team', name: 'Business', instant: 54_000, reasoning: 256_000 },
    { id: 'enterprise', name: 'Enterprise', instant: 128_000, reasoning: 256_000 },
    { id: 'pro', name: 'Pro', instant: 128_000, reasoning: 400_000 },
  ],
} as const;

const PLAN_ALIASES: Record<string, string> = { business: 'team', prolite: 'pro' };
/** Unmeasured: this is what one client sets aside for it. */
const HIDDEN_PROMPT = 8192;

type Kind = 'instant' | 'thinking' | 'pro';

function kindOf(name: string): Kind | undefined {
  if (/\bpro\b/i.test(name)) return 'pro';
  if (/thinking|-t-mini|^o\d/i.test(name)) return 'thinking';
  return /instant/i.test(name) ? 'instant' : undefined;
}

function bare(name: string | undefined): string {
  return name?.toLowerCase().replace(/chatgpt|gpt|[^a-z\d]/g, '') ?? '';
}

/** The picker's text may be a model's title, a kind of model, or only an effort word, which says nothing. */
function chooseModel({ model, modelLabel = '' }: LimitsQuery, list: unknown): string {
  const models = listAt(list, 'models');
  const label = bare(modelLabel);
  const slug = model ?? textAt(list, 'default_model_slug') ?? '';
  const titled = models.flatMap((entry) =>
    label && [textAt(entry, 'title'), textAt(entry, 'slug')].some((name) => bare(name) === label)
      ? (textAt(entry, 'slug') ?? [])
      : [],
  );
  if (titled[0]) return titled.includes(slug) ? slug : titled[0];
  const kind = kindOf(modelLabel);
  if (!kind || kind === (kindOf(slug) ?? 'instant')) return slug;
  const ofKind = models
    .flatMap((entry) => textAt(entry, 'slug') ?? [])
    .filter((name) => (kindOf(name) ?? 'instant') === kind);
  const generation = /^gpt(-\d+)+/.exec(slug)?.[0];
  return ofKind.find((name) => name === generation || name === `${generation}-${kind}`) ?? ofKind[0] ?? kind;
}

/** OpenAI's figures for the same models in its API. Those of the current instant models are not known. */
function maxOutputOf(slug: string, reasons: boolean): number | undefined {
  if (slug.startsWith('gpt-4o')) return 16_384;
  return reasons && /^gpt-[56]/.test(slug) ? 128_000 : undefined;
}

export async function limits(query: LimitsQuery, lookup: SiteContext['lookup']): Promise<Limits> {
  const [list, gizmo] = (
    await Promise.all([
      lookup({ path: '/backend-api/models' }),
      query.project && lookup({ path: `/backend-api/gizmos/${encodeURIComponent(query.project)}` }),
    ])
  ).map(parseJson);
  const slug = chooseModel(query, list);
  const column = (kindOf(slug) ?? 'instant') === 'instant' ? 'instant' : 'reasoning';
  const stated = numberAt(
    listAt(list, 'models').find((entry) => textAt(entry, 'slug') === slug),
    'max_tokens',
  );
  const planId = query.plan?.toLowerCase() ?? '';
  const plan = WINDOWS.plans.find(({ id }) => id === (PLAN_ALIASES[planId] ?? planId));
  const window = stated ?? (plan ?? WINDOWS.plans[0])[column];
  const maxOutput = maxOutputOf(slug, column === 'reasoning');
  return {
    window,
    ...(stated ? { source: 'site' } : { source: 'table', asOf: WINDOWS.asOf }),
    hiddenPrompt: HIDDEN_PROMPT + countTokens(textAt(gizmo, 'gizmo', 'instructions') ?? ''),
    maxOutput: maxOutput && maxOutput < window ? maxOutput : undefined,
    whenFull: 'forgets',
    family: 'o200k',
    // Measured on Plus at 211,256 characters; Free takes about a quarter of that, larger windows twice as much.
    composerLimit: window < 50_000 ? 50_000 : window < 200_000 ? 200_000 : 400_000,
    plans:
      stated || plan ? undefined : WINDOWS.plans.map((row) => ({ id: row.id, name: row.name, window: row[column] })),
  };
}
