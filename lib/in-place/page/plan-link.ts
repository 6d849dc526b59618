/** Keeps the open chat's plan in the page, so that a send finds it there. */
import { persistently } from '../../messaging/client';
import { emitter } from '../../messaging/emitter';
import type { ChatPage } from '../../page/chat-page';
import type { Visit } from '../../page/visit';
import type { Report } from '../plan';
import type { Prepared } from '../service';
import { inPlaceClient } from './client';

export class PlanLink {
  /** `prepared` has changed. */
  readonly onPlan = emitter();
  private held?: { visit: Visit; prepared: Prepared };
  private queue: Promise<void> = Promise.resolve();
  private waiting = false;
  private activeIn?: string;

  constructor(private readonly page: ChatPage) {
    page.onMeter.on(() => {
      if (page.meter && !(page.visit?.tail.streaming && this.prepared)) void this.refresh();
    }, page.signal);
  }

  /** Absent until the background has answered for this chat. */
  get prepared(): Prepared | undefined {
    return this.held && this.held.visit === this.page.visit ? this.held.prepared : undefined;
  }

  /** The user has sent something in this chat. */
  noteSend(): void {
    this.activeIn = this.page.visit?.id;
  }

  /** Calls go in order, and those with nothing to report become one while they wait. */
  refresh(report?: Report): Promise<void> {
    if (!report && this.waiting) return this.queue;
    const { visit } = this.page;
    this.waiting ||= !report;
    this.queue = this.queue
      .then(() => {
        this.waiting &&= Boolean(report);
        return this.fetchPlan(visit === this.page.visit ? report : undefined);
      })
      // The plan that we have still serves.
      .catch(() => {});
    return this.queue;
  }

  private async fetchPlan(report: Report | undefined): Promise<void> {
    // The background has to know that a reply is on its way.
    if (report) this.page.look();
    const { visit } = this.page;
    if (!visit) return;
    const view = await this.page.view();
    const prepared = await persistently(() =>
      inPlaceClient.prepare({ view, report, active: this.activeIn === visit.id }),
    );
    this.held = { visit, prepared };
    this.onPlan.emit();
  }
}
