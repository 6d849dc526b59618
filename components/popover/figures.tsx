import { Fragment, type JSX } from 'preact';
import type { Meter } from '../../lib/chat/protocol';
import { t, tn, withAside, withComma } from '../../lib/i18n';
import { formatTokens, percentOf } from '../../lib/meter/format';
import { isFloor } from '../../lib/meter/usage';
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
  return withAside(size, source === 'history' ? t('from the site’s history') : t('from the page'));
}

function reportedText({ reading, siteName }: Meter): string | undefined {
  if (reading?.reported === undefined || reading.basis === 'measured') return undefined;
  return t('{tokens} of that, by {site} at the last reply', { tokens: formatTokens(reading.reported), site: siteName });
}

function headroomText({ reading, thresholds: { trigger, room } }: Meter): string | undefined {
  if (!reading) return undefined;
  if (reading.tokens >= room) return t('none');
  const beforeTrigger = reading.tokens < trigger;
  const left = (beforeTrigger ? trigger : room) - reading.tokens;
  const values = {
    tokens: isFloor(reading) ? t('at most {tokens}', { tokens: formatTokens(left) }) : formatTokens(left),
  };
  const size = beforeTrigger ? t('{tokens} until the trigger', values) : t('{tokens} until the window is full', values);
  if (!reading.pace) return size;
  const turns = Math.floor(left / reading.pace);
  // More than two digits would claim too much.
  const rough = Number(turns.toPrecision(2));
  return withComma(
    size,
    turns ? tn(rough, 'about {count} more turn', 'about {count} more turns') : t('less than a turn'),
  );
}

/** Each figure, and how it was got. */
export function Figures({ meter }: { meter: Meter }): JSX.Element {
  const { limits, reading } = meter;
  const rows = [
    [t('Conversation'), conversationText(meter)],
    [t('Measured'), reportedText(meter)],
    [t('Window'), withComma(formatTokens(limits.window), windowSourceText(meter))],
    [
      t('Site’s prompt'),
      limits.hiddenPrompt > 0 && t('about {tokens}, estimated', { tokens: formatTokens(limits.hiddenPrompt) }),
    ],
    [t('Trigger'), triggerText(meter)],
    [t('Headroom'), headroomText(meter)],
    [
      t('From cache'),
      reading?.cacheShare !== undefined &&
        t('{percent}% of the last request', { percent: percentOf(reading.cacheShare, 1) }),
    ],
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
