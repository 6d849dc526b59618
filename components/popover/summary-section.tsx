import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { t, tn } from '../../lib/i18n';
import { connect, persistently } from '../../lib/messaging/client';
import type { ChatPage } from '../../lib/page/chat-page';
import type { summaryService } from '../../lib/summarizers/chat/service';
import type { Outcome } from '../../lib/summarizers/chat/start';
import type { SummaryStatus } from '../../lib/summarizers/chat/status';
import { formatCost, summarizerName } from '../../lib/summarizers/wording';
import { useAction } from '../use-action';
import { useLoaded } from '../use-loaded';

const summaries = connect<typeof summaryService>('summary');

/** Asking also wakes a worker that was killed in the middle of the job. */
const PROGRESS_MS = 800;

function outcomeText(outcome: Outcome | undefined, { progress, cancelled, ready }: SummaryStatus): string | undefined {
  if (progress !== undefined)
    return outcome?.state === 'in-progress' ? t('A summary is already in progress.') : undefined;
  if (outcome?.state === 'not-enough') return t('Not enough messages yet. The recent ones are carried as they are.');
  if (outcome?.state === 'done') return t('Done.');
  if (cancelled) return t('The summary was cancelled.');
  return outcome && ready && t('Done.');
}

function Facts({ status }: { status: SummaryStatus }): JSX.Element {
  const { summarizer, ready, estimate, spent } = status;
  const paid = spent && (spent.dollars > 0 || spent.unpricedTokens > 0);
  const latest = ready && [
    tn(ready.messages, '{count} message', '{count} messages'),
    ready.summarizer !== summarizer && summarizerName(ready.summarizer),
    paid && ready.cost && formatCost(ready.cost),
  ];
  const rows = [
    [t('Latest summary'), latest?.filter(Boolean).join(' · ')],
    [t('Next summary'), estimate && formatCost(estimate)],
    [t('This chat so far'), paid && formatCost(spent)],
  ].filter(([, value]) => value);
  return (
    <dl class="figures">
      {rows.flatMap(([name, value]) => [<dt key={`${name}:`}>{name}</dt>, <dd key={name}>{value}</dd>])}
    </dl>
  );
}

export function SummarySection({ page }: { page: ChatPage }): JSX.Element {
  const [status, reload] = useLoaded(
    async () => {
      const view = await page.view();
      return persistently(() => summaries.status(view));
    },
    // A reply that is being written changes the meter twice a second, and nothing here.
    [page.visit?.tail.streaming || page.meter],
  );
  const press = useAction(async () => {
    const outcome = await summaries.now(await page.view());
    await reload();
    return outcome;
  });
  const running = status?.progress !== undefined;
  useEffect(() => {
    const timer = running ? setTimeout(reload, PROGRESS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [status, reload]);

  const cancel = async (): Promise<void> => summaries.cancel(await page.view()).then(reload);
  const blocked = press.result?.state === 'blocked' ? press.result.guidance : undefined;
  const trouble = running ? undefined : (blocked ?? press.error ?? status?.failure);
  const waiting = {
    consent: t('This site’s chats go to the summarizer only once you allow it in the settings.'),
    press: t('A temporary or private chat is sent to the summarizer only when you press.'),
  };
  return (
    <section class="stack summaries" aria-label={t('Summarizer')}>
      <div class="row spread">
        {/* It is there at once, so that little moves, but waits for the estimate. */}
        <button type="button" class="button" disabled={!status} aria-disabled={press.busy} onClick={() => press.run()}>
          {t('Summarize now')}
        </button>
        <button type="button" class="link" onClick={() => summaries.openSettings()}>
          {t('Summarizer: {name}', { name: status ? summarizerName(status.summarizer) : '…' })}
        </button>
      </div>
      {running && (
        <div class="row">
          <progress aria-label={t('Summarizing')} {...(status.progress ? { value: status.progress } : {})} />
          <button type="button" class="link" onClick={cancel}>
            {t('Cancel')}
          </button>
        </div>
      )}
      <p role="status" class={trouble ? 'error' : 'faint'}>
        {trouble ?? (status && outcomeText(press.result, status))}
        {running && ` ${t('No need to wait: a fresh chat starts at once from what is ready.')}`}
      </p>
      {status && <Facts status={status} />}
      {status?.waitsFor && !trouble && <p class="faint">{waiting[status.waitsFor]}</p>}
    </section>
  );
}
