/** Builds an element without HTML strings, which some sites forbid and which would let text become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string | false | undefined)[]
): HTMLElementTagNameMap[Tag] {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child !== false && child !== undefined));
  return node;
}

/** A site's scripts can reach into our open shadow root and fake events there. */
export function trusted<E extends Event>(handle: (event: E) => unknown): (event: E) => void {
  return (event) => {
    if (event.isTrusted) handle(event);
  };
}
