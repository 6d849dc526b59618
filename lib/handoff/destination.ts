import type { OpenChat } from '../chat/open-chat';
import type { Limits } from '../meter/limits';
import { type Thresholds, thresholdsOf } from '../meter/thresholds';
import { type Site, siteById } from '../sites/registry';
import { resolveSettings } from '../store/settings';
import { loadLayers } from '../store/settings-store';
import { knownProject } from './project';

/** Where a note is going, and so how large it may be. */
export interface Destination {
  site: Site;
  url: string;
  project?: string;
  limits: Limits;
  thresholds: Thresholds;
}

/** A fresh chat in the same account, project and privacy mode. */
export function samePlace(chat: OpenChat, project: string | null | undefined = knownProject(chat)): Destination {
  const { site, view, conversation, temporary, limits, thresholds } = chat;
  const model = chat.switched ? undefined : conversation?.model;
  const url = site.module.freshUrl(new URL(view.url), { model, project, temporary });
  return { site, url, project: project ?? undefined, limits, thresholds };
}

/** A fresh chat on any site. With no tab to ask, its smallest window is assumed. */
export async function otherSite(id: string, temporary = false): Promise<Destination> {
  const site = await siteById(id);
  const { values: settings } = resolveSettings(await loadLayers(), { site: id });
  const stated = await site.module.limits({}, async () => undefined);
  const limits = { ...stated, window: settings.window ?? stated.window };
  const url = site.module.freshUrl(new URL(site.home), { temporary });
  return { site, url, limits, thresholds: thresholdsOf(limits, settings) };
}
