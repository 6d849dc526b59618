import type { JSX } from 'preact';
import { t } from '../../lib/i18n';
import { siteName } from '../../lib/library/labels';
import type { SearchScope } from '../../lib/store/search/search';

interface Props {
  scope: SearchScope;
  /** The chat that "this" refers to. */
  chat?: { key: string; project?: string };
  sites: string[];
  onChange(scope: SearchScope): void;
}

export function ScopeSelect({ scope, chat, sites, onChange }: Props): JSX.Element {
  const choices: [SearchScope, string][] = [[{ within: 'all' }, t('All chats')]];
  if (chat) {
    choices.push(
      [{ within: 'chat', chat: chat.key }, t('This chat')],
      [{ within: 'chain', chat: chat.key }, t('This chain')],
      [{ within: 'others', chat: chat.key }, t('Other chats')],
    );
    if (chat.project) choices.push([{ within: 'project', chat: chat.key }, t('This project')]);
  }
  for (const site of sites) choices.push([{ within: 'site', site }, siteName(site)]);
  const idOf = (each: SearchScope): string => ('site' in each ? `site:${each.site}` : each.within);
  return (
    <select
      aria-label={t('Search in')}
      value={idOf(scope)}
      onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex]?.[0] ?? scope)}
    >
      {choices.map(([each, label]) => (
        <option key={idOf(each)} value={idOf(each)}>
          {label}
        </option>
      ))}
    </select>
  );
}
