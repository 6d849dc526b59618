/** The element that scrolls a message: the nearest that can, or the page itself. */
export function scrollerOf(message: Element): Element {
  for (let box = message.parentElement; box && box !== document.body; box = box.parentElement) {
    if (box.scrollHeight > box.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(box).overflowY)) return box;
  }
  return document.body.scrollTop ? document.body : document.documentElement;
}

/** Within half a screen of the newest message. */
export function isNearEnd(scroller: Element): boolean {
  const { scrollTop, scrollHeight, clientHeight } = scroller;
  // A list that is laid out from its end counts backwards from there.
  const reversed = getComputedStyle(scroller).flexDirection === 'column-reverse';
  return (reversed ? -scrollTop : scrollHeight - clientHeight - scrollTop) < clientHeight / 2;
}
