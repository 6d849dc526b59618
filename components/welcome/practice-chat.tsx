import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { t } from '../../lib/i18n';
import { type Line, practiceReply } from './practice-script';

const STEP_MS = 40;
const STEP_CHARS = 4;

/** A stand-in for a chat site. The real content script reads it, through `lib/sites/practice`. */
export function PracticeChat({ opening }: { opening: Line[] }): JSX.Element {
  const [lines, setLines] = useState(opening);
  const [written, setWritten] = useState<string>();
  const [draft, setDraft] = useState('');
  const thread = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (written === undefined) return;
    const reply = practiceReply();
    const timer = setTimeout(() => {
      if (written === reply) setLines([...lines, { speaker: 'assistant', text: reply }]);
      setWritten(written === reply ? undefined : reply.slice(0, written.length + STEP_CHARS));
    }, STEP_MS);
    return () => clearTimeout(timer);
  }, [written]);
  useLayoutEffect(() => thread.current?.scrollTo(0, thread.current.scrollHeight), [lines, written]);

  const send = (event: Event): void => {
    event.preventDefault();
    if (!draft.trim() || written !== undefined) return;
    setLines([...lines, { speaker: 'user', text: draft }]);
    setDraft('');
    setWritten('');
  };
  const shown: Line[] = written === undefined ? lines : [...lines, { speaker: 'assistant', text: written }];
  return (
    <div class="practice">
      <div
        class="thread"
        ref={thread}
        role="log"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a box that scrolls has to be reachable by keyboard.
        tabIndex={0}
        aria-label={t('Practice chat')}
        aria-busy={written !== undefined}
      >
        {shown.map(({ speaker, text }, index) => (
          <p key={index} data-speaker={speaker}>
            {text}
          </p>
        ))}
      </div>
      <form class="composer" onSubmit={send}>
        <textarea
          id="practice-composer"
          aria-label={t('Message')}
          placeholder={t('Write anything')}
          rows={draft.includes('\n') ? 12 : 1}
          value={draft}
          onInput={({ currentTarget }) => setDraft(currentTarget.value)}
          onKeyDown={(event) => event.key === 'Enter' && !event.shiftKey && !event.isComposing && send(event)}
        />
        <div class="row">
          <span id="practice-model" class="faint">
            {t('Practice model')}
          </span>
          <button type="submit" class="button">
            {t('Send')}
          </button>
        </div>
      </form>
    </div>
  );
}
