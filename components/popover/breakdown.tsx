import type { JSX } from 'preact';
import type { Meter } from '../../lib/chat/protocol';
import { t } from '../../lib/i18n';
import { formatTokens } from '../../lib/meter/format';
import type { Category } from '../../lib/meter/makeup';

function categoryNames(): Record<Category, string> {
  return {
    user: t('Your messages'),
    replies: t('Replies'),
    files: t('Files'),
    tools: t('Tools'),
    images: t('Images'),
    thinking: t('Thinking'),
    summary: t('Summary'),
    site: t('Site’s prompt'),
  };
}

/** Everything that the model holds, by kind. The legend carries the figures, so colour is never the only sign. */
export function Breakdown({ meter: { reading, limits } }: { meter: Meter }): JSX.Element | null {
  if (!reading?.tokens) return null;
  const sizes = { ...reading.breakdown, site: (reading.breakdown.site ?? 0) + limits.hiddenPrompt };
  const slices = Object.entries(categoryNames())
    .map(([category, name]) => ({ category, name, tokens: sizes[category as Category] ?? 0 }))
    .filter(({ tokens }) => tokens >= 1);
  return (
    <div class="breakdown">
      <div class="slices">
        {slices.map(({ category, tokens }) => (
          <span key={category} data-category={category} style={{ flexGrow: tokens }} />
        ))}
      </div>
      <ul aria-label={t('What the context holds')}>
        {slices.map(({ category, name, tokens }) => (
          <li key={category} data-category={category}>
            <span>{name}</span> <span class="faint">{formatTokens(tokens)}</span>
          </li>
        ))}
      </ul>
    </div>
  );
}

export function Heaviest({ meter: { reading } }: { meter: Meter }): JSX.Element | null {
  if (!reading?.heaviest.length) return null;
  const names = categoryNames();
  return (
    <details>
      <summary>{t('Heaviest items')}</summary>
      <ol class="heaviest">
        {reading.heaviest.map(({ label, category, position, tokens }, rank) => (
          <li key={rank}>
            <bdi>{label || names[category]}</bdi>
            <span>{formatTokens(tokens)}</span>
            <span class="faint">
              {/* In a partial reading, nobody knows how many messages came before. */}
              {reading.coverage === 'complete'
                ? t('{kind}, message {position}', { kind: names[category], position })
                : names[category]}
            </span>
          </li>
        ))}
      </ol>
    </details>
  );
}
