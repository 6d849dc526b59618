import { browser } from 'wxt/browser';
import type { chatService } from '../chat/chat-service';
import { CAUSES, type Cause, type Hint, type Meter, type TabView } from '../chat/protocol';
import { t } from '../i18n';
import { connect, persistently } from '../messaging/client';
import { emitter } from '../messaging/emitter';
import type { Account, Layout, Place, SitePage } from '../sites/page-contract';
import { findAnchor, findLayout, readModelLabel } from './layout';
import { isShown, searchingOnce, steadyMatch } from './search';
import { Visit } from './visit';

export const chatClient = connect<typeof chatService>('chat');

/** The stored reply can lag the end of its stream. */
const REPLY_LAG_MS = 400;

/** A hint that the page raised itself. `run` gets the value of the action that was pressed. */
export interface Notice extends Hint {
  run?(value: string): unknown;
}

function samePlace(first: Place | undefined, second: Place | undefined): boolean {
  // A chat with an id names its project in its history, and its address may gain the project after loading.
  if (first?.chatId === undefined && first?.project !== second?.project) return false;
  return first?.chatId === second?.chatId && first?.temporary === second?.temporary && !first === !second;
}

/** The state of one tab, which the ring and every feature in the page share. */
export class ChatPage {
  /** Absent on a page that is no chat. */
  visit?: Visit;
  layout?: Layout;
  /** Absent until the background has answered for this visit. */
  meter?: Meter;
  modelLabel?: string;
  notice?: Notice;
  /** The tab shows another chat, or its chat has gained an id. */
  readonly onVisit = emitter();
  /** The page has changed and has been looked at. */
  readonly onLook = emitter();
  /** `meter` or `notice` has changed. */
  readonly onMeter = emitter();
  private lastAnchor?: HTMLElement;
  private account?: Promise<Account>;
  private queued?: Cause;
  private asking?: Promise<void>;

  constructor(
    readonly siteId: string,
    readonly site: SitePage,
    readonly signal: AbortSignal,
  ) {}

  editor(): HTMLElement | undefined {
    const layout = this.shownLayout();
    return layout && steadyMatch(layout.editor);
  }

  /** The control that the ring goes beside. Every scroll asks for it, so the last look's serves while it is on show. */
  anchor(): HTMLElement | undefined {
    if (!this.lastAnchor || !isShown(this.lastAnchor)) this.lastAnchor = findAnchor(this.shownLayout());
    return this.lastAnchor;
  }

  /** Whether the site's sidebar lists a chat, which it never does for a temporary one. */
  lists(chatId: string): boolean {
    const entry = this.site.sidebarEntry?.(CSS.escape(chatId));
    return Boolean(entry && document.querySelector(entry));
  }

  look(): void {
    searchingOnce(() => this.takeIn());
  }

  async view(): Promise<TabView> {
    const { visit } = this;
    if (!visit) throw new Error('This page is not a chat');
    const url = location.href;
    this.account ??= this.site.account?.(this.signal).catch(() => ({}));
    const account = (await this.account) ?? {};
    const { id, beganNew, fromStart, carried, tail } = visit;
    const place = { ...visit.place, temporary: visit.place.temporary || this.site.isTemporary?.() };
    // During its first reply, an ordinary chat may still be waiting for its id.
    if (!tail.streaming) visit.temporary = Boolean(place.temporary);
    return {
      url,
      place,
      account,
      visit: id,
      beganNew,
      fromStart,
      carriedAt: carried?.at,
      tail,
      modelLabel: this.modelLabel,
      fault: this.meter?.fault,
    };
  }

  /** Asks the background for the meter. Calls that arrive meanwhile become one, with the strongest of their causes. */
  ask(cause: Cause): Promise<void> {
    if (!this.queued || CAUSES.indexOf(cause) > CAUSES.indexOf(this.queued)) this.queued = cause;
    this.asking ??= this.drain(this.visit);
    return this.asking;
  }

  notify(notice: Notice | undefined): void {
    this.notice = notice;
    this.onMeter.emit();
  }

  private takeIn(): void {
    const place = this.site.locate(new URL(location.href));
    this.layout = place && findLayout(this.site.layouts, this.layout);
    this.lastAnchor = findAnchor(this.layout);
    const moved = !samePlace(place, this.visit?.place);
    if (moved) this.enter(place);
    else if (this.visit) this.visit.place.project = place?.project;
    const label = this.layout && readModelLabel(this.layout);
    const switched = label !== this.modelLabel;
    this.modelLabel = label;
    const cause = this.visit?.look(this.layout);
    if (moved || cause || switched) void this.ask(moved ? 'opened' : (cause ?? 'refresh'));
    this.onLook.emit();
  }

  private shownLayout(): Layout | undefined {
    // The composer can have mounted after the last look.
    this.layout ??= this.visit && findLayout(this.site.layouts);
    return this.layout;
  }

  private failure(): Notice {
    const actions = [{ label: t('Read the chat again'), value: 'retry' }];
    return {
      id: 'failure',
      tone: 'warning',
      text: t('This chat could not be read'),
      actions,
      run: () => this.ask('retry'),
    };
  }

  private enter(place: Place | undefined): void {
    const previous = this.visit;
    this.visit = place && new Visit(place, previous, this.layout);
    this.account = this.asking = this.queued = undefined;
    if (!this.visit?.fromStart) this.meter = undefined;
    this.notify(undefined);
    this.onVisit.emit();
  }

  private async drain(visit: Visit | undefined): Promise<void> {
    const current = (): boolean => visit === this.visit && !this.signal.aborted && Boolean(browser.runtime?.id);
    do {
      await (this.queued === 'replied' ? new Promise((resolve) => setTimeout(resolve, REPLY_LAG_MS)) : undefined);
      const cause = this.queued;
      if (!visit || !cause || !current()) break;
      this.queued = undefined;
      const read = async (): Promise<Meter | undefined> => {
        const view = await this.view();
        return current() ? chatClient.read({ view, cause }) : undefined;
      };
      const meter = await persistently(read).catch(() => undefined);
      // An answer for a chat that the tab has left is dropped.
      if (!current()) break;
      this.meter = meter ?? this.meter;
      if (!this.meter) this.notice = this.failure();
      else if (this.notice?.id === 'failure') this.notice = undefined;
      this.onMeter.emit();
    } while (this.queued);
    if (visit === this.visit) this.asking = undefined;
  }
}
