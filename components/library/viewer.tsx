import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { t, tn } from '../../lib/i18n';
import { type Line, type LineQuery, type Lines, parseLineQuery } from '../../lib/library/find-lines';
import { lineReader } from '../../lib/library/line-reader';
import { errorText } from '../../lib/messaging/service';
import { MarkedText } from './marked-text';

const TYPING_MS = 120;

interface Props {
  text: string;
  /** What the field holds at first. */
  query?: string;
  /** Told which lines are on show. */
  onLines?(lines: Line[]): void;
}

/** Shows a bulky text a page at a time, by line, by offset, or by the lines that match. */
export function Viewer({ text, query = '', onLines }: Props): JSX.Element {
  const reader = useMemo(() => lineReader(text), [text]);
  const [typed, setTyped] = useState(query);
  /** The pages turned since the last change of the field. */
  const [pages, setPages] = useState<LineQuery[]>([]);
  const [shown, setShown] = useState<Lines>();
  const [notice, setNotice] = useState<string>();
  const [running, setRunning] = useState<AbortController>();

  useEffect(() => reader.close, [reader]);
  useEffect(() => onLines?.(running ? [] : (shown?.lines ?? [])), [shown, running]);
  useEffect(() => {
    const reading = new AbortController();
    const show = (lines?: Lines, message?: string): void => {
      if (reading.signal.aborted) return;
      setShown(lines);
      setNotice(message);
      setRunning(undefined);
    };
    const read = (): Promise<void> =>
      reader
        .read(pages.at(-1) ?? parseLineQuery(typed), reading.signal)
        .then(show, (error) => show(undefined, errorText(error)));
    const timer = setTimeout(read, typed === query || pages.length ? 0 : TYPING_MS);
    reading.signal.addEventListener('abort', () => clearTimeout(timer));
    setRunning(reading);
    return () => reading.abort();
  }, [reader, typed, pages]);

  const ask = (next: string): void => {
    setTyped(next);
    setPages([]);
  };
  const stop = (): void => {
    running?.abort();
    setRunning(undefined);
    setShown(undefined);
    setNotice(t('Stopped.'));
  };
  const { lines = [], total = 0, next } = shown ?? {};
  const count = new Set(lines.map(({ number }) => number)).size;
  const status = count
    ? tn(total, '{shown} of {count} line', '{shown} of {count} lines', { shown: count })
    : t('No line matches.');

  return (
    <div class="viewer">
      <label>
        <span class="faint">{t('Find text, a /pattern/, lines 10-20 or offset 5000')}</span>
        <input type="text" spellcheck={false} value={typed} onInput={({ currentTarget }) => ask(currentTarget.value)} />
      </label>
      {lines.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
        <ol class="lines" tabIndex={0} aria-label={t('Lines')} key={lines[0]?.offset}>
          {lines.map((line) => (
            <li key={line.offset}>
              <span class="line-number">{line.number}</span>
              <span>
                <MarkedText {...line} />
              </span>
            </li>
          ))}
        </ol>
      )}
      <div class="row">
        <span class="faint" role="status">
          {running ? t('Reading…') : (notice ?? status)}
        </span>
        {running && (
          <button type="button" class="button late" onClick={stop}>
            {t('Stop')}
          </button>
        )}
        {(next || pages.length > 0) && (
          <>
            <button type="button" class="button" disabled={!pages.length} onClick={() => setPages(pages.slice(0, -1))}>
              {t('Previous')}
            </button>
            <button
              type="button"
              class="button"
              disabled={!next}
              onClick={() => next && !running && setPages([...pages, next])}
            >
              {t('Next')}
            </button>
          </>
        )}
      </div>
    </div>
  );
}
