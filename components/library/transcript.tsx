import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { type Message, type Part, partText } from '../../lib/conversation/model';
import { t } from '../../lib/i18n';
import { formatBytes, formatDate, speakerOf } from '../../lib/library/labels';
import { loadRun } from '../../lib/library/shelf';
import type { Hit } from '../../lib/store/search/hit';
import type { Span } from '../../lib/store/search/passage';
import { useLoaded } from '../use-loaded';
import { Markdown } from './markdown';
import { MarkedText } from './marked-text';
import { Viewer } from './viewer';

const PAGE = 30;
/** Longer text goes in the viewer. */
const PROSE_CHARS = 16_000;

function highlighter(hit: Hit | undefined): (text: string) => ComponentChildren {
  if (!hit?.marks.length) return (text) => text;
  const words = hit.marks.map(([start, end]) => hit.text.slice(start, end)).sort((a, b) => b.length - a.length);
  const pattern = new RegExp(words.map(RegExp.escape).join('|'), 'g');
  return (text) => {
    const marks = Array.from(text.matchAll(pattern), ({ index, 0: word }): Span => [index, index + word.length]);
    return <MarkedText text={text} marks={marks} />;
  };
}

function PartView({ message, part, hit }: { message: Message; part: Part; hit?: Hit }): JSX.Element | null {
  const [open, setOpen] = useState(!!hit);
  const text = partText(part);
  const name = 'name' in part ? part.name : undefined;
  const label = speakerOf({ role: message.role, source: part.type, name });
  if (part.type === 'image') return <p class="faint">{t('Image {name}', { name: name ?? '' })}</p>;
  if (!text) return part.type === 'file' ? <p class="faint">{label}</p> : null;
  if (part.type === 'text' && text.length <= PROSE_CHARS) {
    const highlight = highlighter(hit);
    if (message.role === 'assistant') return <Markdown text={text} offset={hit?.offset} highlight={highlight} />;
    return (
      <div class="prose">
        {text.slice(0, hit?.offset ?? 0)}
        {highlight(text.slice(hit?.offset ?? 0))}
      </div>
    );
  }
  return (
    <details open={open} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {part.type === 'text' ? t('Long text') : label} <span class="faint">{formatBytes(text.length)}</span>
      </summary>
      {open && <Viewer text={text} query={hit && `offset ${hit.offset}`} />}
    </details>
  );
}

function MessageView({ message, hit }: { message: Message; hit?: Hit }): JSX.Element | null {
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (hit) (element.current?.querySelector('mark') ?? element.current)?.scrollIntoView({ block: 'center' });
  }, []);
  if (message.hidden && !message.parts.some(partText)) return null;
  return (
    <li
      ref={element}
      class="message"
      data-role={message.hidden ? undefined : message.role}
      aria-current={hit && true}
      dir="auto"
    >
      {!message.hidden && (
        <p class="faint">
          <strong>{speakerOf({ role: message.role, source: 'text' })}</strong>{' '}
          {message.time ? formatDate(message.time) : ''}
        </p>
      )}
      {message.parts.map((part, index) => (
        <PartView key={index} message={message} part={part} hit={hit?.part === index ? hit : undefined} />
      ))}
    </li>
  );
}

/** A page of messages at a time, starting at the search result if there is one. */
export function Transcript({ chat, versions, hit }: { chat: string; versions: string[]; hit?: Hit }): JSX.Element {
  const [first, setFirst] = useState(Math.max(0, versions.indexOf(hit?.version ?? '') - 4));
  const top = useRef<HTMLOListElement>(null);
  const run = versions.slice(first, first + PAGE);
  const [rows] = useLoaded(() => loadRun(chat, run), [chat, String(run)]);
  const turn = (to: number, label: string): JSX.Element => (
    <button
      type="button"
      class="button"
      onClick={() => {
        setFirst(Math.max(0, to));
        top.current?.focus({ preventScroll: true });
        top.current?.parentElement?.scrollIntoView();
      }}
    >
      {label}
    </button>
  );
  return (
    <>
      {first > 0 && (
        <div class="row">
          {turn(first - PAGE, t('Earlier messages'))}
          {turn(0, t('Go to the start'))}
        </div>
      )}
      <ol class="transcript" ref={top} tabIndex={-1}>
        {rows?.map(({ version, message }) => (
          <MessageView key={version} message={message} hit={version === hit?.version ? hit : undefined} />
        ))}
      </ol>
      {first + PAGE < versions.length && (
        <div class="row">
          {turn(first + PAGE, t('Later messages'))}
          {turn(versions.length - PAGE, t('Go to the end'))}
        </div>
      )}
    </>
  );
}
