/** The content script's side of a send. Only the script for added sites holds it. */
import type { ChatPage } from '../../page/chat-page';
import type { Host } from '../../page/meter/host';
import { loadModule } from '../../page/modules';
import { IN_PLACE_APPS } from '../apps';
import { readRequest } from '../request';
import { correctedPlan, hasHistory, rewrite } from '../rewrite';
import { ASK_EVENT, type Question } from './channel';
import { inPlaceClient } from './client';
import { makeRoomForHint } from './hint-room';
import { PlanLink } from './plan-link';
import { rereadOnChanges } from './rereads';

type MarkerModule = typeof import('../../../entrypoints/page-modules/in-place-marker');
type Feature = (page: ChatPage, host: Host) => void;

/** Only a send that overtakes the first reading of its chat waits at all. */
const FIRST_PLAN_WAIT_MS = 5000;

async function shorten(page: ChatPage, link: PlanLink, { body, refused }: Question): Promise<string | undefined> {
  if (!page.visit || page.site.locate(new URL(location.href))?.chatId !== page.visit.place.chatId) page.look();
  link.noteSend();
  const request = readRequest(body);
  setTimeout(() => inPlaceClient.sending(request?.backend).catch(() => {}));
  if (!request || !hasHistory(request)) return undefined;
  if (!link.prepared) {
    await Promise.race([link.refresh(), new Promise((resolve) => setTimeout(resolve, FIRST_PLAN_WAIT_MS))]);
  }
  const held = link.prepared?.plan;
  const plan = held && refused ? correctedPlan(held, refused.sent, refused.answer) : held;
  const rewritten = plan && rewrite(request, plan);
  if (rewritten) setTimeout(() => link.refresh(rewritten.report));
  return rewritten?.body;
}

/**
 * Answers for the page's requests from this moment on, so that none slips out while `start` is finding out which site
 * this is. `start` gets the features to run for an app, and where there are none, every request goes out as it is.
 */
export async function withSends(
  signal: AbortSignal,
  start: (featuresFor: (app: string | undefined) => Feature[]) => Promise<void>,
): Promise<void> {
  let running: { page: ChatPage; link: PlanLink } | undefined;
  const feature: Feature = (page, host) => {
    const link = new PlanLink(page);
    running = { page, link };
    rereadOnChanges(page);
    makeRoomForHint(page, host);
    const loaded = new AbortController();
    link.onPlan.on(async () => {
      if (!link.prepared?.marker) return;
      loaded.abort();
      (await loadModule<MarkerModule>('in-place-marker')).showMarker(page, host, link);
    }, loaded.signal);
  };
  const started = start((app) => (app && IN_PLACE_APPS[app] ? [feature] : []));

  const answer = async (question: Question): Promise<string | undefined> => {
    await started;
    return running && !running.page.signal.aborted ? shorten(running.page, running.link, question) : undefined;
  };
  const onAsk = async (event: Event): Promise<void> => {
    const question = (event as CustomEvent<Question>).detail;
    const { answerOn } = question;
    event.preventDefault();
    const detail = (await answer(question).catch(() => undefined)) ?? '';
    document.dispatchEvent(new CustomEvent(answerOn, { detail }));
  };
  document.addEventListener(ASK_EVENT, onAsk, { signal });
  await started;
}
