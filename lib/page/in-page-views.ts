/** What every page module that draws with Preact needs first. */
import { options } from 'preact';
import controls from '../../components/controls.css?inline';
import { element, trusted } from './dom';

// Each handler of each element gets the guard, so no view can forget it. A page can cause a trusted `submit`,
// `focus` or `change`, so anything that costs money or opens a tab must hang on `click`.
const guarded = new WeakSet<object>();
options.vnode = ({ type, props }) => {
  if (typeof type !== 'string') return;
  for (const [name, handler] of Object.entries<unknown>(props)) {
    if (!name.startsWith('on') || typeof handler !== 'function' || guarded.has(handler)) continue;
    const safe = trusted(handler as (event: Event) => unknown);
    guarded.add(safe);
    Object.assign(props, { [name]: safe });
  }
};

/** Gives the shadow root around `inside` our controls' styles and these, each once. */
export function addStyles(inside: HTMLElement, ...sheets: string[]): void {
  const root = inside.getRootNode() as ShadowRoot;
  const present = [...root.querySelectorAll('style')].map((style) => style.textContent);
  root.append(...[controls, ...sheets].filter((css) => !present.includes(css)).map((css) => element('style', {}, css)));
}
