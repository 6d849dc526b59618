import { t } from '../i18n';
import type { TokenFamily } from '../meter/limits';

export type ProviderId = 'openai' | 'anthropic' | 'gemini' | 'openrouter' | 'ollama' | 'custom' | 'built-in';

export interface Provider {
  name: string;
  /** Fixed for a hosted API; for a server of one's own, the usual one. */
  address?: string;
  /** Where a hosted API's keys are made. */
  keysAt?: string;
  family: TokenFamily;
  /** Cheap, fast models, the best first. */
  prefer?: string[];
}

export const PROVIDERS: Record<ProviderId, Provider> = {
  openai: {
    name: 'OpenAI',
    address: 'https://api.openai.com/v1',
    keysAt: 'https://platform.openai.com/api-keys',
    family: 'o200k',
    prefer: ['gpt-6-luna', 'gpt-5.4-nano'],
  },
  anthropic: {
    name: 'Anthropic',
    address: 'https://api.anthropic.com/v1',
    keysAt: 'https://platform.claude.com/settings/keys',
    family: 'claude-new',
    prefer: ['claude-haiku-5-5', 'claude-haiku-4-5'],
  },
  gemini: {
    name: 'Gemini',
    address: 'https://generativelanguage.googleapis.com/v1beta',
    keysAt: 'https://aistudio.google.com/apikey',
    family: 'gemini',
    prefer: ['gemini-3.1-flash-lite', 'gemini-flash-lite-latest'],
  },
  openrouter: {
    name: 'OpenRouter',
    address: 'https://openrouter.ai/api/v1',
    keysAt: 'https://openrouter.ai/keys',
    family: 'other',
    prefer: ['openai/gpt-6-luna', 'anthropic/claude-haiku-5.5'],
  },
  ollama: { name: 'Ollama', address: 'http://127.0.0.1:11434', family: 'other' },
  custom: { name: t('Your server'), family: 'other' },
  'built-in': { name: t('The browser’s model'), family: 'gemini' },
};

export const PROVIDER_IDS = Object.keys(PROVIDERS) as ProviderId[];

export function isHosted(provider: ProviderId): boolean {
  return PROVIDERS[provider].keysAt !== undefined;
}

export function isOwnServer(provider: ProviderId): boolean {
  return provider === 'ollama' || provider === 'custom';
}
