import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { Route, Submission, View } from '../types';
import { boot, label, options, ownFetch, redesigned } from './boot';
import { createComposer } from './composer';
import { h, morph } from './dom';
import { createFrame } from './frame';
import type { Skin } from './skin';
import { createThread } from './thread';

function act(action: string, input: unknown, path = `/__replica/${action}`, signal?: AbortSignal) {
  return ownFetch(path, {
    method: 'POST',
    headers: { 'x-replica-action': action },
    body: JSON.stringify(input),
    signal,
  });
}

/** Runs a single-page chat app in a site's skin, and gives tests `window.replica`. */
export function runApp(skin: Skin) {
  const pageSize = skin.pageSize ?? 1e9;
  const frame = createFrame(skin);
  let route: Route;
  let view: View;
  let thread: ReturnType<typeof createThread>;
  let composer: ReturnType<typeof createComposer> | undefined;
  let reply: AbortController | undefined;
  let loading = false;

  const host = {
    model: () => view.model,
    streaming: () => reply !== undefined,
    submit: (text, files) => submit({ text, files }),
  };

  function mountComposer() {
    if (redesigned('composer')) return;
    composer = createComposer(skin, host, route.chatId ? '' : options.draft);
    frame.dock.replaceChildren(composer.element);
  }

  function show(next: View, at: 'end' | 'start' = 'end') {
    view = next;
    document.title = view.title || boot.name;
    const title = route.temporary ? label('temporary') : view.title;
    morph(frame.header, h('header.r-header', {}, skin.header?.(title, route, view.model) ?? title));
    thread.show(view, at);
    composer?.refresh();
  }

  async function load(action: string, input: object, at?: 'start') {
    const asked = route;
    const next = await (await act(action, { chatId: route.chatId, count: pageSize, ...input })).json();
    if (route === asked) show(next, at);
  }

  async function open(next: Route) {
    route = next;
    reply = undefined;
    loading = true;
    const loadOlder = () => load('view', { count: view.messages.length + pageSize }, 'start');
    const history = route.chatId && skin.readHistory?.(route, 'open').catch(() => undefined);
    const [, opened] = await Promise.all([history, act('view', { chatId: route.chatId, count: pageSize })]);
    const first = await opened.json();
    // The address has been ahead of the page until here, as on the real sites.
    if (route !== next) return;
    thread = createThread(skin, () => route, loadOlder);
    frame.stage.replaceChildren(thread.element);
    show(first);
    if (composer) mountComposer();
    loading = false;
  }

  function go(next: Route) {
    history.pushState(null, '', skin.address(next));
    return open(next);
  }

  async function submit(message: Pick<Submission, 'text' | 'files' | 'replaces'>) {
    const [sentFrom, isNew, own] = [route, !route.chatId, new AbortController()];
    reply = own;
    const input = { ...message, route, model: view.model, count: Math.max(pageSize, view.messages.length + 2) };
    const response = await act('submit', input, skin.sendPath?.(route), own.signal);
    const events = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
    try {
      for await (const { data } of events) {
        const event = JSON.parse(data);
        if (route !== sentFrom) continue;
        if (event.view) {
          route.chatId = event.chatId;
          if (isNew) history.pushState(null, '', skin.provisionalAddress?.(route) ?? skin.address(route));
          show(event.view);
        } else {
          view.messages.at(-1).content += event.delta;
          thread.updateLast();
        }
      }
    } catch (error) {
      if (!own.signal.aborted) throw error;
    }
    if (route !== sentFrom) return;
    reply = undefined;
    view.messages.at(-1).streaming = false;
    thread.updateLast();
    composer?.refresh();
    if (isNew) history.replaceState(null, '', skin.address(route));
    await skin.readHistory?.(route, 'reply').catch(() => undefined);
  }

  function chooseModel(model: string) {
    show({ ...view, model });
    return act('model', { chatId: route.chatId, model });
  }

  const switchVersion = (messageId: string, step: number) =>
    load('switch', { messageId, step, viewOnly: skin.viewOnlyBranches });
  const actions: Record<string, (data: DOMStringMap, target: HTMLElement) => unknown> = {
    send: () => composer.submit(),
    stop: () => reply.abort(),
    retry: (data) => submit({ replaces: data.replicaMessage }),
    previous: (data) => switchVersion(data.replicaMessage, -1),
    next: (data) => switchVersion(data.replicaMessage, 1),
    open: (data) => go(JSON.parse(data.replicaRoute)),
    temporary: () => go({ account: route.account, temporary: !route.temporary }),
    models: (_, target) => frame.openModelMenu(target, view.model),
    model: (data) => chooseModel(data.replicaModel),
  };
  document.addEventListener('click', (event) => {
    const target = (event.target as Element).closest<HTMLElement>('[data-replica]');
    frame.closeMenu();
    if (!target) return;
    event.preventDefault();
    actions[target.dataset.replica](target.dataset, target);
  });
  addEventListener('popstate', () => open(skin.route(new URL(location.href))));

  const start = open(skin.route(new URL(location.href)));
  start.then(() => {
    if (options.deadComposer) frame.addDeadPage(createComposer(skin, { ...host, submit() {} }).element);
    if (!options.composerDelay) mountComposer();
    else {
      frame.dock.append(skin.pendingComposer?.() ?? '');
      setTimeout(mountComposer, options.composerDelay);
    }
    if (options.composerReplacedAfter) setTimeout(mountComposer, options.composerReplacedAfter);
  });

  Object.assign(window, {
    replica: {
      go,
      chooseModel,
      replaceComposer: mountComposer,
      isReady: () => !loading && (composer !== undefined || redesigned('composer')),
      isStreaming: host.streaming,
      route: () => route,
      model: host.model,
      draft: () => composer?.editor.text(),
      files: () => composer.files(),
      setDraft: (text: string) => composer.set(text),
      edit: (replaces: string, text: string) => submit({ replaces, text }),
    },
  });
}

/** What a site shows in place of the app when nobody is signed in. */
export function showSignIn(path: string) {
  history.replaceState(null, '', path);
  document.body.append(
    h('main', {}, h('h1', {}, label('signIn')), h('input', { type: 'email', 'aria-label': 'Email' })),
  );
}
