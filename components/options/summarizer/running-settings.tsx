import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t } from '../../../lib/i18n';
import { DEFAULT_INSTRUCTIONS } from '../../../lib/summarizers/instructions';
import { goesNowhereNew, type TypedChoices } from '../../../lib/summarizers/setup/choices';
import { formatCost } from '../../../lib/summarizers/wording';
import { SwitchField, TextField } from '../../fields';
import { useAction } from '../../use-action';
import { type SetupView, setup } from './setup-client';

type Change = (typed: TypedChoices) => Promise<void>;

function Instructions({ saved, change }: { saved: string; change: Change }): JSX.Element {
  const [typed, setTyped] = useState<string>();
  const { run, error } = useAction(async (instructions: string) => {
    await change({ instructions });
    setTyped(undefined);
  });
  return (
    <details>
      <summary>{t('Instructions for the model')}</summary>
      <div class="stack">
        <textarea
          rows={10}
          aria-label={t('Instructions for the model')}
          value={typed ?? saved}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
        <div class="row">
          <button type="button" class="button" aria-disabled={typed === undefined} onClick={() => run(typed ?? saved)}>
            {t('Save instructions')}
          </button>
          <button
            type="button"
            class="button"
            aria-disabled={(typed ?? saved) === DEFAULT_INSTRUCTIONS}
            onClick={() => run('')}
          >
            {t('Reset to default')}
          </button>
        </div>
        <p role="status" class={error ? 'error' : 'faint'}>
          {error ?? t('Respool adds that the chat is data, and that the summary keeps the chat’s language.')}
        </p>
      </div>
    </details>
  );
}

/** When a model runs, what it may cost and what it is told. */
export function RunningSettings({ view, reload }: { view: SetupView; reload(): Promise<void> }): JSX.Element {
  const { choices, month, selfHosted } = view;
  const inUse = view.saved.find(({ connection }) => connection.provider === view.inUse);
  const change: Change = (typed) => setup.change(typed).then(reload);
  return (
    <>
      <SwitchField
        label={t('Summarize automatically')}
        help={t('After a new reply in a chat that has reached its trigger. Opening an old chat sends nothing.')}
        value={choices.automatic}
        save={(automatic) => change({ automatic })}
      />
      <TextField
        label={t('Monthly cap, in US dollars')}
        help={t('Automatic summaries stop here. This month so far: {cost}.', { cost: formatCost(month) })}
        value={choices.capDollars.toFixed(2)}
        save={(capDollars) => change({ capDollars })}
      />
      {inUse && !inUse.model.price && (
        <TextField
          label={t('Monthly cap, in tokens')}
          help={t('This model’s price is unknown, so this cap applies instead.')}
          value={choices.capTokens.toLocaleString()}
          save={(capTokens) => change({ capTokens })}
        />
      )}
      {inUse &&
        selfHosted
          .filter((site) => !goesNowhereNew(inUse, site))
          .map((site) => (
            <SwitchField
              key={site}
              label={t('Send chats from {site} to {host}', { site, host: new URL(inUse.connection.address).host })}
              value={choices.consents[site] === inUse.connection.address}
              save={(given) => setup.consent({ site, given }).then(reload)}
            />
          ))}
      <Instructions saved={choices.instructions} change={change} />
    </>
  );
}
