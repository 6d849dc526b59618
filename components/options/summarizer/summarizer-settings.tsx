import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../../lib/i18n';
import { formatTokens } from '../../../lib/meter/format';
import { builtInState } from '../../../lib/summarizers/clients/built-in';
import { isHosted, PROVIDER_IDS } from '../../../lib/summarizers/providers';
import { isOffered, policySummarizer, type SummarizerId } from '../../../lib/summarizers/setup/choices';
import { summarizerName } from '../../../lib/summarizers/wording';
import { useLoaded } from '../../use-loaded';
import { ProviderForm } from './provider-form';
import { RunningSettings } from './running-settings';
import { type SetupView, setup } from './setup-client';
import './summarizer.css';

function inUseText({ inUse, saved }: SetupView): string {
  const model = saved.find(({ connection }) => connection.provider === inUse)?.model;
  if (!inUse || !model) return t('In use: the on-device summarizer. Nothing leaves this device.');
  const values = { name: summarizerName(inUse), model: model.id, window: formatTokens(model.window ?? 0) };
  if (isHosted(inUse)) return t('In use: {name}, {model}.', values);
  return t('In use: {name}, {model}, with a window of {window} tokens.', values);
}

function policyText({ policy }: SetupView): string | undefined {
  if (policy.summarizerLocked) return t('Your organisation has chosen the summarizer.');
  if (policy.forbidRemoteSummarizers) return t('Your organisation allows only summarizers on this computer.');
  return undefined;
}

function optionName(id: SummarizerId): string {
  return id === 'custom' ? t('OpenAI-format server (llama-server, LM Studio, vLLM)') : summarizerName(id);
}

export function SummarizerSettings(): JSX.Element {
  const [view, reload] = useLoaded(() => setup.view());
  const [builtIn = 'unavailable'] = useLoaded(builtInState);
  const [picked, setPicked] = useState<SummarizerId>();
  const menu = useRef<HTMLSelectElement>(null);
  useEffect(() => {
    if (location.hash === '#summarizer') menu.current?.focus();
  }, [view === undefined]);
  if (!view) return <p class="faint">{t('Loading…')}</p>;

  const offered = PROVIDER_IDS.filter((id) => isOffered(id, view.policy)).filter(
    (id) => id !== 'built-in' || builtIn !== 'unavailable' || view.inUse === id,
  );
  const shown = picked ?? view.inUse ?? offered.find((id) => id === policySummarizer(view.policy)) ?? 'on-device';
  const pick = async (id: SummarizerId): Promise<void> => {
    setPicked(id);
    if (id === 'on-device') await setup.useOnDevice().then(reload);
  };
  return (
    <>
      <p aria-live="polite">{inUseText(view)}</p>
      <label class="wide-field">
        {t('Provider')}
        <select ref={menu} value={shown} onChange={({ currentTarget }) => pick(currentTarget.value as SummarizerId)}>
          {(['on-device', ...offered] as const).map((id) => (
            <option key={id} value={id}>
              {optionName(id)}
            </option>
          ))}
        </select>
      </label>
      <p class="faint">{policyText(view)}</p>
      {shown === 'on-device' ? (
        <p class="faint">
          {t('A model is never needed. With one, a summary is written in the background as a chat fills.')}
        </p>
      ) : (
        <ProviderForm
          key={shown}
          provider={shown}
          saved={view.saved.find(({ connection }) => connection.provider === shown)}
          onChange={() => {
            setPicked(shown);
            return reload();
          }}
        />
      )}
      {(shown !== 'on-device' || view.saved.length > 0 || view.selfHosted.length > 0) && (
        <div class="stack running-settings">
          <RunningSettings view={view} reload={reload} />
        </div>
      )}
    </>
  );
}
