import type { Route } from '../types';
import { boot, label, options } from './boot';
import { h } from './dom';
import type { Skin } from './skin';

function followTheme(skin: Skin) {
  const scheme = matchMedia('(prefers-color-scheme: dark)');
  const apply = () => {
    const dark = options.theme ? options.theme === 'dark' : scheme.matches;
    document.documentElement.style.colorScheme = dark ? 'dark' : 'light';
    skin.setTheme(dark);
  };
  scheme.addEventListener('change', apply);
  apply();
  for (const [name, value] of Object.entries(skin.palette ?? {})) {
    document.documentElement.style.setProperty(`--${name}`, value);
  }
}

/** The parts of the page that outlive a chat: sidebar, header, and the places for the thread and the composer. */
export function createFrame(skin: Skin) {
  const link = (title: string, route: Route) =>
    h('a', { href: skin.address(route), 'data-replica': 'open', 'data-replica-route': JSON.stringify(route) }, title);
  const { account } = skin.route(new URL(location.href));
  const links = [link(label('newChat'), { account }), ...boot.chats.map(({ title, route }) => link(title, route))];
  const sidebar = skin.sidebar?.(links) ?? h('nav', {}, links);
  sidebar.classList.add('r-sidebar');
  sidebar.prepend(h('strong', {}, `${boot.name} replica`));

  const [header, stage, dock] = [h('header.r-header'), h('.r-stage'), h('.r-dock')];
  const main = h('main.r-main', {}, header, stage, dock);
  let menu: HTMLElement | undefined;
  followTheme(skin);
  document.body.append(h('.r-app', {}, sidebar, main));

  return {
    header,
    stage,
    dock,
    addDeadPage(composer: HTMLElement) {
      main.before(h('', { 'data-app-shell-active-page': false, style: 'display:none' }, composer));
    },
    openModelMenu(button: HTMLElement, chosen: string) {
      const { left, top } = button.getBoundingClientRect();
      const item = ([id, name]) =>
        h(
          'button',
          { role: 'menuitemradio', 'aria-checked': id === chosen, 'data-replica': 'model', 'data-replica-model': id },
          name,
        );
      const side = top < innerHeight / 2 ? `top:${top + 36}px` : `bottom:${innerHeight - top}px`;
      menu = h('.r-menu', { role: 'menu', style: `left:${left}px;${side}` }, Object.entries(boot.models).map(item));
      document.body.append(menu);
    },
    closeMenu: () => menu?.remove(),
  };
}
