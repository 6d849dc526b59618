import { language, t } from '../i18n';
import { HOSTED_SITES } from '../sites/catalog';
import type { Hit } from '../store/search/hit';

/** A site that the user added is known by its origin. */
export function siteName(site: string): string {
  return HOSTED_SITES.find(({ id }) => id === site)?.name ?? site.replace(/^https?:\/\//, '');
}

export function titleOf({ title }: { title?: string }): string {
  return title?.trim() || t('Untitled chat');
}

const dates = new Intl.DateTimeFormat(language, { dateStyle: 'medium' });

export function formatDate(time: number): string {
  return Number.isNaN(new Date(time).getTime()) ? '' : dates.format(time);
}

export function formatBytes(bytes: number): string {
  const [unit, size] = bytes >= 1e9 ? ['gigabyte', 1e9] : bytes >= 1e6 ? ['megabyte', 1e6] : ['kilobyte', 1e3];
  const amount = Math.max(bytes / size, bytes && 0.1);
  return amount.toLocaleString(language, { style: 'unit', unit, maximumFractionDigits: amount < 10 ? 1 : 0 });
}

/** Whose words a part of a message holds. A file or a tool's output is never the speaker's own. */
export function speakerOf({ role, source, name = '' }: Pick<Hit, 'role' | 'source' | 'name'>): string {
  if (source === 'file') return t('File {name}', { name }).trim();
  if (source === 'tool' || role === 'tool') return t('Tool {name}', { name }).trim();
  if (source === 'thinking') return t('Assistant’s reasoning');
  if (source === 'context' || role === 'system') return t('Site');
  const speaker = role === 'user' ? t('User') : t('Assistant');
  return name ? `${speaker}, ${name}` : speaker;
}
