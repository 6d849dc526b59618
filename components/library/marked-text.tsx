import type { JSX } from 'preact';
import type { Span } from '../../lib/store/search/passage';

export function MarkedText({ text, marks }: { text: string; marks: Span[] }): JSX.Element {
  const pieces = marks.flatMap(([start, end], index) => [
    text.slice(marks[index - 1]?.[1] ?? 0, start),
    <mark key={start}>{text.slice(start, end)}</mark>,
  ]);
  return (
    <>
      {pieces}
      {text.slice(marks.at(-1)?.[1] ?? 0)}
    </>
  );
}
