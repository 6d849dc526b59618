import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { t, withAside } from '../../../lib/i18n';
import { parseAddress } from '../../../lib/summarizers/address';
import type { ModelInfo } from '../../../lib/summarizers/client';
import { cheapDefault } from '../../../lib/summarizers/prices';
import { isOwnServer, PROVIDERS, type ProviderId } from '../../../lib/summarizers/providers';
import type { Draft } from '../../../lib/summarizers/setup/service';
import { useAction } from '../../use-action';
import { askForHost, downloadBuiltIn, type SetupView, setup } from './setup-client';
import { destinationText, priceText } from './wording';

interface Props {
  provider: ProviderId;
  saved?: SetupView['saved'][number];
  onChange(): Promise<void>;
}

export function ProviderForm({ provider, saved, onChange }: Props): JSX.Element {
  const { name, keysAt, address = '' } = PROVIDERS[provider];
  const [draft, setDraft] = useState<Draft>({
    provider,
    address: saved?.connection.address ?? address,
    key: '',
    window: String(saved?.connection.window ?? ''),
  });
  const [models, setModels] = useState<ModelInfo[]>(saved ? [saved.model] : []);
  const [modelId, setModelId] = useState(saved?.model.id ?? '');
  const [downloaded, setDownloaded] = useState<number>();
  const { run, busy, result, error } = useAction((act: () => Promise<string>) => act());

  const prepare = async (): Promise<void> =>
    provider === 'built-in' ? downloadBuiltIn(setDownloaded) : askForHost(parseAddress(draft.address, provider));

  async function fetchModels(): Promise<ModelInfo | undefined> {
    const listed = await setup.models(draft);
    if (listed.length === 0)
      throw new Error(t('{name} has no chat model yet. Download one, then press again.', { name }));
    const chosen = listed.find(({ id }) => id === modelId) ?? cheapDefault(provider, listed);
    setModels(listed.toSorted((a, b) => a.id.localeCompare(b.id)));
    setModelId(chosen?.id ?? '');
    return chosen;
  }

  async function connect(): Promise<string> {
    await prepare();
    await fetchModels();
    return t('Connected. Pick a model and test it.');
  }

  async function test(): Promise<string> {
    await prepare();
    const id = modelId.trim();
    const model = id ? (models.find((model) => model.id === id) ?? { id }) : await fetchModels();
    if (!model) throw new Error(t('Pick a model first.'));
    await setup.testAndUse({ draft, model });
    setDraft({ ...draft, key: '' });
    await onChange();
    return t('It works. {model} now writes your summaries.', { model: model.id });
  }

  async function forget(): Promise<string> {
    await setup.forget(provider);
    await onChange();
    return t('Removed from this device.');
  }

  const box = (label: string, field: keyof Draft, placeholder?: string): JSX.Element => (
    <label class="wide-field">
      {label}
      <input
        {...(field === 'key' ? { type: 'password' as const } : { type: 'text' as const })}
        autocomplete="off"
        spellcheck={false}
        placeholder={placeholder}
        value={draft[field]}
        onInput={({ currentTarget }) => setDraft({ ...draft, [field]: currentTarget.value })}
      />
    </label>
  );
  const keyNote = saved?.hasKey ? t('Saved on this device') : keysAt ? undefined : t('Only if the server asks for one');
  return (
    <>
      <p class="destination">{destinationText(draft)}</p>
      {isOwnServer(provider) && box(t('Address'), 'address', address || 'localhost:8080')}
      {provider !== 'built-in' && box(t('API key'), 'key', keyNote)}
      {isOwnServer(provider) && box(t('Window, in tokens'), 'window', t('Automatic'))}
      {provider !== 'built-in' && models.length > 0 && (
        <label class="wide-field">
          {t('Model')}
          <select value={modelId} onChange={({ currentTarget }) => setModelId(currentTarget.value)}>
            {!modelId && <option value="">{t('Pick a model')}</option>}
            {models.map((model) => (
              <option key={model.id} value={model.id}>
                {withAside(model.id, priceText(model))}
              </option>
            ))}
          </select>
        </label>
      )}
      {provider === 'custom' && models.length === 0 && (
        <label class="wide-field">
          {t('Model')}
          <input
            type="text"
            placeholder={t('Connect lists them, or type one')}
            value={modelId}
            onInput={({ currentTarget }) => setModelId(currentTarget.value)}
          />
        </label>
      )}
      <div class="row">
        {provider !== 'built-in' && (
          <button type="button" class="button" aria-disabled={busy} onClick={() => run(connect)}>
            {t('Connect')}
          </button>
        )}
        <button type="button" class="button primary" aria-disabled={busy} onClick={() => run(test)}>
          {t('Test and use')}
        </button>
        {keysAt && (
          <a href={keysAt} target="_blank" rel="noreferrer">
            {t('Get a key')}
          </a>
        )}
        {saved && (
          <button type="button" class="link" onClick={() => run(forget)}>
            {saved.hasKey ? t('Remove key') : t('Remove')}
          </button>
        )}
      </div>
      {busy && downloaded !== undefined && <progress aria-label={t('Downloading the model')} value={downloaded} />}
      <p role="status" class={error ? 'error' : 'faint'}>
        {busy ? t('Waiting for an answer…') : (error ?? result)}
      </p>
    </>
  );
}
