import { language } from '../i18n';

// `Intl` would cost each chat page several milliseconds to load its data.
const decimalMark = /^(de|es|fr|pt)/.test(language) ? ',' : '.';

/** "4.2K", "200.0K", "1.0M". */
export function formatTokens(tokens: number): string {
  const short = (value: number): string => (Math.round(value * 10) / 10).toFixed(1).replace('.', decimalMark);
  if (tokens < 1000) return String(Math.round(tokens));
  return tokens < 999_950 ? `${short(tokens / 1e3)}K` : `${short(tokens / 1e6)}M`;
}

export function percentOf(tokens: number, room: number): number {
  return Math.round((100 * tokens) / room);
}
