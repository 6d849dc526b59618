import { Fragment, type JSX } from 'preact';
import type { Meter } from '../../lib/chat/protocol';
import { t, tn } from '../../lib/i18n';
import { formatTokens } from '../../lib/meter/format';
import { triggerText, windowSourceText } from '../../lib/meter/wording';

function conversationText({ reading, source }: Meter): string | undefined {
  if (!reading) return undefined;
  const basis = { measured: t('measured'), counted: t('counted'), estimated: t('estimated') }[reading.basis];
  const values = { tokens: formatTokens(reading.tokens), basis };
  const size = tn(
    reading.messages,
    '{tokens}, {basis}, in {count} message',
    '{tokens}, {basis}, in {count} messages',
    values,
  );
  return `${size} (${source === 'history' ? t('from the site’s history') : t('from the page')})`;
}

/** Each figure, and how it was got. */
export function Figures({ meter }: { meter: Meter }): JSX.Element {
  const { limits } = meter;
  const rows = [
    [t('Conversation'), conversationText(meter)],
    [t('Window'), `${formatTokens(limits.window)}, ${windowSourceText(meter)}`],
    [
      t('Site’s prompt'),
      limits.hiddenPrompt > 0 && t('about {tokens}, estimated', { tokens: formatTokens(limits.hiddenPrompt) }),
    ],
    [t('Trigger'), triggerText(meter)],
    [t('Max output'), limits.maxOutput && formatTokens(limits.maxOutput)],
  ] as const;
  return (
    <dl class="figures">
      {rows.map(
        ([name, value]) =>
          value && (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </Fragment>
          ),
      )}
    </dl>
  );
}
