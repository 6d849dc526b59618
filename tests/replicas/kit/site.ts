import { randomUUID } from 'node:crypto';
import { act, type Reply } from './actions';
import { Chat, type Seed } from './chat';
import { type Gate, gate } from './gate';
import { asset, page } from './page';
import { COMMON_FAULTS, type HistoryFault, type Replica } from './replica';
import type { LoggedRequest } from './server';
import type { Route, SeedMessage, SiteOptions, Submission } from './types';

/** One running replica: its chats, what it was asked and sent, and the faults that a test has set. */
export class Site {
  readonly options: SiteOptions;
  readonly chats = new Map<string, Chat>();
  /** Everything submitted from the composer, as the site received it. */
  readonly sent: Submission[] = [];
  readonly replies: Reply[] = [];
  private fault?: { kind: HistoryFault; times: number };
  private readonly holds: Gate[] = [];

  constructor(
    readonly id: string,
    readonly replica: Replica,
    private readonly log: LoggedRequest[],
  ) {
    this.options = { ...replica.defaults };
  }

  set(options: Partial<SiteOptions>): this {
    Object.assign(this.options, options);
    return this;
  }

  /** With no chat id, the address of a new chat. */
  url(route: Route = {}): string {
    return `https://${this.replica.hosts[0]}${this.replica.address(route)}`;
  }

  seed(seed: Seed | SeedMessage[]): Chat {
    const { messages, id, title, model, ...place }: Seed = Array.isArray(seed) ? { messages: seed } : seed;
    const { newChatId = randomUUID, newMessageId = randomUUID } = this.replica;
    const route = { ...place, chatId: id ?? newChatId() };
    const name = title ?? `Chat ${this.chats.size + 1}`;
    const chat = new Chat(route, this.url(route), name, model ?? this.options.model, newMessageId);
    for (const message of messages) chat.add(message);
    this.chats.set(chat.id, chat);
    return chat;
  }

  /** Scripts the next answer. With `pauseAt`, the stream waits after that many characters until it is released. */
  nextReply(text: string, pace: Omit<Reply, 'text' | 'gate'> = {}): Gate {
    const reply = { text, ...pace, gate: gate() };
    this.replies.push(reply);
    return reply.gate;
  }

  /** Fails history reads other than the page's own, until `heal`. */
  failHistory(kind: HistoryFault, times = Number.POSITIVE_INFINITY) {
    this.fault = { kind, times };
  }

  heal() {
    this.fault = undefined;
  }

  /** Keeps back the answer to the next history read other than the page's own. */
  holdHistory(): Gate {
    this.holds.push(gate());
    return this.holds.at(-1);
  }

  /** Requests to this site that its own page did not make. */
  get requests(): LoggedRequest[] {
    return this.log.filter(({ url, fromPage }) => !fromPage && this.replica.hosts.includes(url.hostname));
  }

  get historyRequests(): LoggedRequest[] {
    return this.requests.filter(({ url }) => this.replica.isHistory(url));
  }

  async handle(request: Request, fromPage: boolean): Promise<Response | undefined> {
    const url = new URL(request.url);
    const action = request.headers.get('x-replica-action');
    if (action) return act(this, action, await request.json(), request.signal);
    if (url.pathname.startsWith('/__replica/')) return asset(this.id, url.pathname);
    if (this.replica.isHistory(url)) return this.history(request, fromPage);
    const answer = await this.replica.answer(request, this);
    return answer ?? (request.headers.get('accept')?.includes('text/html') ? page(this, url) : undefined);
  }

  private async history(request: Request, fromPage: boolean) {
    const faults = { ...COMMON_FAULTS, ...this.replica.faults };
    if (this.options.historyBudget !== undefined && this.options.historyBudget-- <= 0) return faults['rate-limit']();
    if (fromPage) return this.replica.answer(request, this);
    if (this.fault && this.fault.times-- > 0) return faults[this.fault.kind]();
    const answer = await this.replica.answer(request, this);
    await this.holds.shift()?.pass();
    return answer;
  }
}
