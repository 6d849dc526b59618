import { type JSX, render } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { element, trusted } from '../../lib/page/dom';
import { addStyles } from '../../lib/page/in-page-views';
import type { SitePage } from '../../lib/sites/page-contract';
import { withRecipe } from '../../lib/sites/taught/recipes';
import type { Lesson } from '../../lib/teach/service';
import theme from '../theme.css?inline';
import { CheckView } from './check-view';
import styles from './panel.css?inline';
import { Teaching } from './teaching';

interface PanelProps {
  site: SitePage;
  lesson: Lesson;
  panel: HTMLElement;
  close(): void;
}

function Panel({ site, lesson, panel, close }: PanelProps): JSX.Element {
  const [teaching, setTeaching] = useState(!lesson.app);
  const title = !teaching ? t('Check this site') : site.layouts.length ? t('Repair this site') : t('Teach this site');
  panel.ariaLabel = title;
  return (
    <div class="stack">
      <div class="row spread">
        <h2>{title}</h2>
        <button type="button" class="link" onClick={close}>
          {t('Close')}
        </button>
      </div>
      {teaching ? (
        <Teaching site={site} earlier={lesson.recipe} panel={panel} done={close} />
      ) : (
        <CheckView
          site={lesson.recipe ? withRecipe(site, lesson.recipe) : site}
          lesson={lesson}
          repair={() => setTeaching(true)}
        />
      )}
    </div>
  );
}

export function openPanel(site: SitePage, lesson: Lesson, outer: AbortSignal): void {
  const closing = new AbortController();
  const { signal } = closing;
  const close = (): void => closing.abort();
  const host = document.createElement('respool-teacher');
  const panel = element('div', { className: 'panel', role: 'dialog', tabIndex: -1 });
  host.style.cssText = 'all: initial; display: contents; color-scheme: light dark';
  host.attachShadow({ mode: 'open' }).append(panel);
  addStyles(panel, theme, styles);
  // Sites move the focus to their composer on any key.
  for (const type of ['keydown', 'keypress', 'keyup', 'paste'])
    host.addEventListener(type, (event) => event.stopPropagation());
  addEventListener(
    'keydown',
    trusted((event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      event.stopPropagation();
      close();
    }),
    { capture: true, signal },
  );
  document.body.append(host);
  render(<Panel site={site} lesson={lesson} panel={panel} close={close} />, panel);
  panel.focus();
  outer.addEventListener('abort', close, { signal });
  signal.addEventListener('abort', () => {
    render(null, panel);
    host.remove();
  });
}
