type Child = Node | string | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined>;

/** Builds an element from `tag.class.class`. No replica parses HTML, since some run under Trusted Types. */
export function h(name: string, attributes: Attributes = {}, ...children: Child[]): HTMLElement {
  const [tag, ...classes] = name.split('.');
  const element = document.createElement(tag || 'div');
  if (classes.length) element.className = classes.join(' ');
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== undefined) element.setAttribute(key, String(value));
  }
  for (const child of (children as unknown[]).flat(9)) if (child) element.append(child as Node | string);
  return element;
}

/** Changes `node` in place to match `wanted`, with the small mutations that a framework's re-render makes. */
export function morph(node: Node, wanted: Node) {
  if (node.nodeName !== wanted.nodeName) {
    node.parentNode.replaceChild(wanted, node);
  } else if (node instanceof Element && wanted instanceof Element) {
    for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of wanted.attributes)
      if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    const [present, children] = [[...node.childNodes], [...wanted.childNodes]];
    children.forEach((child, index) => {
      if (present[index]) morph(present[index], child);
      else node.append(child);
    });
    for (const extra of present.slice(children.length)) extra.remove();
  } else if (node.nodeValue !== wanted.nodeValue) {
    node.nodeValue = wanted.nodeValue;
  }
}
