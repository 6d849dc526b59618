import { browser } from 'wxt/browser';
import { findLayout } from '../page/layout';
import { readTurns } from '../page/read-turns';
import { visibleMatch } from '../page/search';
import type { HistoryFault } from '../sites/background-contract';
import { hostedSiteAt } from '../sites/catalog';
import type { SitePage } from '../sites/page-contract';
import { outlineOf, shapeOfPath } from './outline';

/** `none`: the site has no such part. `untried`: this page gives no occasion to try it. */
export type State = 'works' | 'fails' | 'none' | 'untried';

export interface Findings {
  states: Record<'address' | 'history' | 'page' | 'anchor' | 'composer', State>;
  layout?: string;
  fault?: HistoryFault;
  questions: number;
  replies: number;
}

export interface HistoryState {
  state: State;
  fault?: HistoryFault;
}

/** Only looks: nothing is written into the composer, and no request is made. */
export function checkSite(site: SitePage, history: HistoryState): Findings {
  const place = site.locate(new URL(location.href));
  const layout = findLayout(site.layouts);
  const { turns, streaming } = layout ? readTurns(layout) : { turns: [], streaming: false };
  const count = (role: string): number => turns.filter((turn) => turn.role === role && turn.text).length;
  const [questions, replies] = [count('user'), count('assistant')];
  const found = (selector: string | undefined): State => (selector && visibleMatch(selector) ? 'works' : 'fails');
  const isNew = place && !place.chatId && !turns.length;
  return {
    states: {
      address: place ? 'works' : 'fails',
      history: history.state,
      page: isNew ? 'untried' : questions && (replies || streaming) ? 'works' : 'fails',
      anchor: layout && !layout.anchor ? 'none' : found(layout?.anchor),
      composer: found(layout?.editor),
    },
    layout: layout?.name,
    fault: history.fault,
    questions,
    replies,
  };
}

/** In English, for whoever will mend the site's module. An address that the user added may be private, and is left out. */
export function reportOf({ states, ...details }: Findings, app: string): string {
  const url = new URL(location.href);
  const facts = {
    version: browser.runtime.getManifest().version,
    browser: /(Firefox|Chrome)\/\d+/.exec(navigator.userAgent)?.[0],
    site: hostedSiteAt(url)?.id ?? app,
    path: shapeOfPath(url),
    ...states,
    ...details,
  };
  const lines = Object.entries(facts).flatMap(([name, value]) => (value === undefined ? [] : `${name}: ${value}`));
  return `Respool site report\n${lines.join('\n')}\n\n${outlineOf(document.body)}\n`;
}
