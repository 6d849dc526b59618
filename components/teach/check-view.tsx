import { Fragment, type JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { t } from '../../lib/i18n';
import type { SitePage } from '../../lib/sites/page-contract';
import { checkSite, type Findings, reportOf } from '../../lib/teach/check';
import type { Lesson } from '../../lib/teach/service';
import { CopyButton } from '../copy-button';

type PartName = keyof Findings['states'];

export function CheckView({ site, lesson, repair }: { site: SitePage; lesson: Lesson; repair(): void }): JSX.Element {
  const findings = useMemo(() => checkSite(site, lesson.history), []);
  const report = useMemo(() => reportOf(findings, lesson.app ?? ''), []);
  const parts: Record<PartName, [name: string, failure: string]> = {
    address: [t('Address'), t('Not recognized as a chat')],
    history: [t('History'), t('Could not be read, so the page is read instead')],
    page: [t('Page'), t('Messages are missing')],
    anchor: [t('Ring’s place'), t('Not found, so the ring floats')],
    composer: [t('Composer'), t('Not found, so notes are offered to copy')],
  };
  const states = { works: t('Works'), none: t('Not used on this site'), untried: t('Open a chat to check') };
  return (
    <>
      <dl class="figures">
        {(Object.keys(parts) as PartName[]).map((part) => {
          const [[name, failure], state] = [parts[part], findings.states[part]];
          return (
            <Fragment key={part}>
              <dt>{name}</dt>
              <dd class={state === 'fails' ? 'warning-text' : undefined}>
                {state === 'fails' ? failure : states[state]}
              </dd>
            </Fragment>
          );
        })}
      </dl>
      <div class="row spread">
        <button type="button" class="button" onClick={repair}>
          {t('Repair by pointing')}
        </button>
        <CopyButton label={t('Copy report')} text={() => report} />
      </div>
      <details>
        <summary>{t('See the report')}</summary>
        <p class="faint">{t('It holds the page’s structure, and no chat text, ids or tokens.')}</p>
        <textarea readOnly rows={12} aria-label={t('Report')} value={report} />
      </details>
    </>
  );
}
