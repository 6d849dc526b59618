/** Up and Down move between the search field and the entries below it. */
export function moveWithArrows(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...document.querySelectorAll<HTMLElement>('input[type=search], button.entry, .entry > input')];
  const place = stops.indexOf(event.target as HTMLElement);
  if (!step || place < 0 || event.isComposing) return;
  event.preventDefault();
  stops[place + step]?.focus();
}
