import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { t } from '../lib/i18n';

/** The files that a note could not carry. One that is picked, dropped or pasted into the page ticks itself off. */
export function FileChecklist({ files }: { files: string[] }): JSX.Element | null {
  const [done, setDone] = useState<string[]>([]);
  useEffect(() => {
    const stop = new AbortController();
    const attached = (event: Event): void => {
      const { dataTransfer, clipboardData, target } = event as Partial<DragEvent & ClipboardEvent>;
      const names = [...((dataTransfer ?? clipboardData ?? (target as HTMLInputElement)).files ?? [])].map(
        ({ name }) => name,
      );
      if (names.length) setDone((earlier) => [...earlier, ...names]);
    };
    for (const type of ['change', 'drop', 'paste'])
      addEventListener(type, attached, { capture: true, signal: stop.signal });
    return () => stop.abort();
  }, []);
  if (!files.length) return null;
  return (
    <fieldset class="checklist">
      <legend>{t('Files to attach again')}</legend>
      {files.map((name) => (
        <label key={name}>
          <input
            type="checkbox"
            checked={done.includes(name)}
            onChange={({ currentTarget }) =>
              setDone(currentTarget.checked ? [...done, name] : done.filter((other) => other !== name))
            }
          />
          <span>{name}</span>
        </label>
      ))}
    </fieldset>
  );
}
