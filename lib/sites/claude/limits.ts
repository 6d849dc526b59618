import { t } from '../../i18n';
import type { Limits, TokenFamily } from '../../meter/limits';
import { estimateTokens } from '../../meter/tokens';
import type { LimitsQuery, SiteContext } from '../background-contract';
import { at, numberAt, parseJson, textAt } from '../json';
import { ORGANIZATION } from './address';

interface Size {
  window: number;
  compactsAt?: number;
}

/** Windows in chat on paid plans. `workspace` applies once a chat has a sandbox. */
export const WINDOWS: { asOf: string; models: Record<string, Size & { workspace?: Size }> } = {
  asOf: '2026-10',
  models: {
    'opus 5.5': { window: 1_000_000, workspace: { window: 1_000_000, compactsAt: 967_000 } },
    'sonnet 5.5': { window: 1_000_000, workspace: { window: 500_000, compactsAt: 467_000 } },
    'fable 5.1': { window: 1_000_000 },
    'opus 5': { window: 1_000_000 },
    'sonnet 5': { window: 1_000_000 },
    'opus 4.8': { window: 500_000 },
    'sonnet 4.6': { window: 500_000 },
    // The earliest of the compactions seen.
    'opus 4.6': { window: 200_000, workspace: { window: 200_000, compactsAt: 147_000 } },
    'haiku 4.5': { window: 200_000, compactsAt: 147_000 },
  },
};

/** For the free plan and for models whose window in chat is not established. */
const SMALLEST: Size = { window: 200_000 };

/** In the new tokenizer's tokens. */
const MERGED_PROMPT = { base: 94_900, visuals: 4200, memory: 24_800, chatSearch: 3700, preferences: 2000 };
const OLD_TOKENS_PER_NEW = 60 / 82;

const LEGACY_BASE = 3200;
const LEGACY_FEATURES: Record<string, number> = {
  enabled_web_search: 10_250,
  preview_feature_uses_artifacts: 8400,
  enabled_monkeys_in_a_barrel: 5300,
  enabled_saffron: 4250,
  enabled_saffron_search: 3000,
  enabled_turmeric: 2000,
};

/** Reads "Opus 5.5 · High", "claude-opus-5-5" and "claude-3-5-sonnet" alike. */
function identify(name = ''): { key: string; version: number } | undefined {
  const line = /opus|sonnet|haiku|fable/i.exec(name)?.[0];
  const number = /(?<!\d)\d(?:[.,-]\d)?(?!\d)/.exec(name)?.[0];
  if (!line || !number) return undefined;
  const version = Number(number.replace(/\D/, '.'));
  return { key: `${line.toLowerCase()} ${version}`, version };
}

function sitePrompt(extra: LimitsQuery['extra'], family: TokenFamily, hasPreferences: boolean): number {
  if (extra?.merged === false) {
    return Object.entries(LEGACY_FEATURES).reduce((sum, [key, size]) => sum + (extra[key] ? size : 0), LEGACY_BASE);
  }
  const { base, visuals, memory, chatSearch, preferences } = MERGED_PROMPT;
  const size =
    base + visuals + (extra?.memory === false ? 0 : memory + chatSearch) + (hasPreferences ? preferences : 0);
  return Math.round(size * (family === 'claude-old' ? OLD_TOKENS_PER_NEW : 1));
}

export async function limits(query: LimitsQuery, lookup: SiteContext['lookup']): Promise<Limits> {
  const { extra, plan } = query;
  const home = query.project && `${ORGANIZATION}/projects/${encodeURIComponent(query.project)}`;
  const paths = ['/api/account_profile', ...(home ? [home, `${home}/kb/stats`] : [])];
  const [profile, project, knowledge] = (await Promise.all(paths.map((path) => lookup({ path })))).map(parseJson);

  const model = identify(query.modelLabel) ?? identify(query.model);
  const family = model && model.version < 4.7 ? 'claude-old' : 'claude-new';
  const row = model && WINDOWS.models[model.key];
  const paid = (extra?.workspace && row?.workspace) || row;
  const choice = paid && paid.window > SMALLEST.window;
  const size = choice && (!plan || plan === 'free') ? undefined : paid;
  const preferences = textAt(profile, 'conversation_preferences') ?? '';
  // Knowledge that is searched stays outside the context.
  const files = at(knowledge, 'use_project_knowledge_search') ? 0 : (numberAt(knowledge, 'knowledge_size') ?? 0);
  const instructions = estimateTokens(preferences + (textAt(project, 'prompt_template') ?? ''), family);
  return {
    window: (size ?? SMALLEST).window,
    compactsAt: size?.compactsAt,
    ...(size ? { source: 'table', asOf: WINDOWS.asOf } : { source: 'guess' }),
    hiddenPrompt: sitePrompt(extra, family, preferences !== '') + instructions + files,
    // Anthropic's figures for the same models in its API.
    maxOutput: model && model.version >= 4.5 ? (model.version > 4.5 ? 128_000 : 64_000) : undefined,
    // Before the merge, compaction needed code execution.
    whenFull: extra?.merged === false && !extra.enabled_monkeys_in_a_barrel ? 'stops' : 'compacts',
    family,
    plans:
      choice && !plan
        ? [
            { id: 'free', name: 'Free', window: SMALLEST.window },
            { id: 'paid', name: t('A paid plan'), window: paid.window },
          ]
        : undefined,
  };
}
