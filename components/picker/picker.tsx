import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t, tn } from '../../lib/i18n';
import type { Line } from '../../lib/library/find-lines';
import { titleOf } from '../../lib/library/labels';
import type { PickerStart } from '../../lib/library/picker-service';
import { quoteLines } from '../../lib/library/quote';
import { persistently } from '../../lib/messaging/client';
import { Viewer } from '../library/viewer';
import { useAction } from '../use-action';
import { useLoaded } from '../use-loaded';
import { Choices, type Chosen } from './choices';
import { picker } from './client';
import { useInPlainSight } from './use-in-plain-sight';

export function Picker({ start }: { start: PickerStart }): JSX.Element {
  const { item, ask, offer } = start;
  const [chosen, setChosen] = useState<Chosen>(new Map());
  const text = [...chosen.values()].filter(Boolean).join('\n\n');
  const [cost] = useLoaded(async () => (text ? persistently(() => picker.cost(text)) : undefined), [text]);
  const inSight = useInPlainSight();
  const [covered, setCovered] = useState(false);
  const { run: finish, error } = useAction((inserted?: string) => picker.finish(inserted));

  useEffect(() => {
    const onKey = ({ key, isComposing }: KeyboardEvent): void =>
      void (key === 'Escape' && !isComposing && picker.finish());
    addEventListener('keydown', onKey);
    if (item) document.querySelector('input')?.focus();
    return () => removeEventListener('keydown', onKey);
  }, []);

  const writing = [...chosen.values()].includes('');
  const ready = !!text && !writing && cost?.fits !== false;
  const insert = (): void => {
    setCovered(!inSight);
    if (ready && inSight) void finish(text);
  };
  const showLines = (lines: Line[]): void =>
    setChosen(new Map(item && lines.length ? [['lines', quoteLines(item.source, item.name, lines)]] : []));

  const problem =
    error ?? (covered && !inSight && t('The page is covering this window. Close what covers it, then insert.'));
  const tooLong = text && cost?.fits === false && t('That is more than this site’s message box takes.');
  const tokens = text && cost ? tn(cost.tokens, 'About {count} token', 'About {count} tokens') : '';
  const count = item || !text ? '' : `${t('{count} ticked', { count: chosen.size })} · `;

  return (
    <main class="picker">
      <h1>{item ? `${item.name} · ${titleOf(item.source)}` : t('Bring in a past chat')}</h1>
      {item ? (
        <Viewer text={item.text} query={item.query} onLines={showLines} />
      ) : (
        <Choices start={start} chosen={chosen} onChange={setChosen} onEnter={insert} />
      )}
      <footer class="row">
        {!ask && !chosen.size && (
          <button type="button" class="link" title={offer} onClick={() => finish(offer)}>
            {t('Let the model ask for passages')}
          </button>
        )}
        <span role="status" class={problem || tooLong ? 'error' : 'faint'}>
          {problem || tooLong || (writing ? t('Writing the note…') : count + tokens)}
        </span>
        <button type="button" class="button" onClick={() => finish()}>
          {t('Cancel')}
        </button>
        <button type="button" class="button primary" disabled={!ready} onClick={insert}>
          {t('Insert')}
        </button>
      </footer>
    </main>
  );
}
