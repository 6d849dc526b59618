import { useEffect, useState } from 'preact/hooks';
import type { Hit } from '../../lib/store/search/hit';

/** What the reading pane shows. `library.html#chat=KEY` opens a chat, and `#storage` the storage view. */
export interface Route {
  chat?: string;
  storage?: boolean;
  hit?: Hit;
}

function fromAddress(): Route {
  const parameters = new URLSearchParams(location.hash.slice(1));
  return { chat: parameters.get('chat') ?? undefined, storage: parameters.has('storage') };
}

export function useRoute(): [Route, (route: Route) => void] {
  const [route, setRoute] = useState(fromAddress);
  useEffect(() => {
    const follow = (): void => setRoute(fromAddress());
    addEventListener('popstate', follow);
    return () => removeEventListener('popstate', follow);
  }, []);
  const go = (next: Route): void => {
    const hash = next.chat ? `#${new URLSearchParams({ chat: next.chat })}` : next.storage ? '#storage' : '';
    if (hash !== location.hash) history.pushState(null, '', location.pathname + hash);
    setRoute(next);
  };
  return [route, go];
}
