import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { siteName } from '../../lib/library/labels';
import { MAX_QUERY } from '../../lib/store/search/query';
import type { SearchScope } from '../../lib/store/search/search';

interface Props {
  text: string;
  scope: SearchScope;
  /** The chat that "this" refers to. */
  chat?: { key: string; project?: string };
  sites: string[];
  onText(text: string): void;
  onScope(scope: SearchScope): void;
}

export function SearchBar({ text, scope, chat, sites, onText, onScope }: Props): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  useEffect(() => field.current?.focus(), []);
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
    <search class="search-bar">
      <input
        ref={field}
        type="search"
        aria-label={t('Search chats')}
        placeholder={t('Words, a “phrase” or a question')}
        maxLength={MAX_QUERY}
        value={text}
        onInput={({ currentTarget }) => onText(currentTarget.value)}
      />
      <select
        aria-label={t('Search in')}
        value={idOf(scope)}
        onChange={({ currentTarget }) => onScope(choices[currentTarget.selectedIndex]?.[0] ?? scope)}
      >
        {choices.map(([each, label]) => (
          <option key={idOf(each)} value={idOf(each)}>
            {label}
          </option>
        ))}
      </select>
    </search>
  );
}
