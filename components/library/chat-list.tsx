import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t, tn } from '../../lib/i18n';
import { formatBytes, formatDate, siteName, titleOf } from '../../lib/library/labels';
import type { Shelf, ShelfEntry } from '../../lib/library/shelf';

const PAGE = 40;

export function describeChat({ site, openedAt, stored, notes, pins }: ShelfEntry): string {
  return [
    siteName(site),
    formatDate(openedAt),
    stored ? tn(stored.messages, '{count} message', '{count} messages') : t('No transcript'),
    stored && formatBytes(stored.bytes),
    notes && tn(notes, '{count} note', '{count} notes'),
    pins && tn(pins, '{count} pin', '{count} pins'),
  ]
    .filter(Boolean)
    .join(' · ');
}

interface Props {
  shelf: Shelf;
  current?: string;
  onOpen(chat: string): void;
}

export function ChatList({ shelf, current, onOpen }: Props): JSX.Element {
  const [limit, setLimit] = useState(PAGE);
  const row = (entry: ShelfEntry): JSX.Element => (
    <li key={entry.key}>
      <button type="button" class="entry" aria-current={entry.key === current} onClick={() => onOpen(entry.key)}>
        <span class="entry-title" dir="auto">
          {titleOf(entry)}
        </span>
        <span class="faint">{describeChat(entry)}</span>
      </button>
    </li>
  );
  return (
    <>
      <ul class="entries" aria-label={t('Chats')}>
        {shelf.slice(0, limit).map((chain) =>
          chain.length === 1 ? (
            chain.map(row)
          ) : (
            <li key={chain[0]?.key} class="chain">
              <span class="faint">{t('Chain of {count} chats', { count: chain.length })}</span>
              <ol class="entries">{chain.map(row)}</ol>
            </li>
          ),
        )}
      </ul>
      {shelf.length > limit && (
        <button type="button" class="button more" onClick={() => setLimit(limit + 5 * PAGE)}>
          {t('Show more chats')}
        </button>
      )}
    </>
  );
}
