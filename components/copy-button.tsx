import type { JSX } from 'preact';
import { t } from '../lib/i18n';
import { useAction } from './use-action';

export function CopyButton({ label, text }: { label: string; text(): string | Promise<string> }): JSX.Element {
  const { run, result, error } = useAction(async () => {
    await navigator.clipboard.writeText(await text());
    return true;
  });
  return (
    <>
      <button type="button" class="link" onClick={() => run()}>
        {result ? t('Copied') : label}
      </button>
      {error && <span class="error">{error}</span>}
    </>
  );
}
