import { browser } from 'wxt/browser';
import type { Level } from '../meter/usage';

export interface Badge {
  percent: number;
  level: Level;
}

const COLOURS: Record<Level, string> = { unknown: '#585e6b', normal: '#0b6f68', trigger: '#a15500', full: '#bb2525' };

/** Shows a tab's usage on the toolbar button, or nothing. The badge holds four characters. */
export async function showBadge(tabId: number, badge: Badge | undefined): Promise<void> {
  const text = !badge ? '' : badge.level === 'unknown' ? '?' : `${Math.min(999, badge.percent)}%`;
  // The tab may have closed meanwhile.
  await Promise.allSettled([
    browser.action.setBadgeText({ tabId, text }),
    browser.action.setBadgeBackgroundColor({ tabId, color: COLOURS[badge?.level ?? 'normal'] }),
    browser.action.setBadgeTextColor({ tabId, color: '#ffffff' }),
  ]);
}
