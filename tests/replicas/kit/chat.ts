import type { Route, SeedMessage, ShownMessage } from './types';

export interface Seed extends Omit<Route, 'chatId'> {
  messages: SeedMessage[];
  id?: string;
  title?: string;
  model?: string;
}

export interface StoredMessage extends SeedMessage {
  id: string;
  parent: string | null;
  /** Milliseconds since the epoch. */
  time: number;
  streaming?: boolean;
}

const FIRST_MESSAGE_AT = Date.UTC(2026, 10, 2, 9);

/** Another UUID that belongs with a message's own, for a site that spreads one message over several records. */
export function relatedId(id: string, position: number): string {
  return position.toString(16).padStart(8, 'f') + id.slice(8);
}

/** A chat as a site's server keeps it: a tree of messages and the selected leaf. */
export class Chat {
  /** Every branch, in order of creation. */
  readonly messages = new Map<string, StoredMessage>();
  leaf: string | null = null;

  constructor(
    readonly route: Route & { chatId: string },
    readonly url: string,
    public title: string,
    public model: string,
    private readonly newMessageId: () => string,
  ) {}

  get id() {
    return this.route.chatId;
  }

  /** Adds a message and selects it. */
  add(message: SeedMessage, parent = this.leaf): StoredMessage {
    const time = FIRST_MESSAGE_AT + this.messages.size * 30_000;
    const stored = { ...message, id: this.newMessageId(), parent, time };
    this.messages.set(stored.id, stored);
    this.leaf = stored.id;
    return stored;
  }

  /** The selected branch, oldest first. */
  branch(leaf = this.leaf): StoredMessage[] {
    const branch = [];
    for (let message = this.messages.get(leaf); message; message = this.messages.get(message.parent)) {
      branch.push(message);
    }
    return branch.reverse();
  }

  children(): Map<string | null, StoredMessage[]> {
    const children = new Map();
    for (const message of this.messages.values()) {
      children.set(message.parent, [...(children.get(message.parent) ?? []), message]);
    }
    return children;
  }

  /** Where the arrows on a message lead: the newest leaf under its neighbouring version. */
  leafBeside(id: string, step: number): string {
    const children = this.children();
    const versions = children.get(this.messages.get(id).parent);
    let message = versions[versions.findIndex((version) => version.id === id) + step];
    while (children.has(message.id)) message = children.get(message.id).at(-1);
    return message.id;
  }

  shown(leaf = this.leaf): ShownMessage[] {
    const children = this.children();
    return this.branch(leaf).map((message) => {
      const versions = children.get(message.parent);
      return { ...message, version: [versions.indexOf(message) + 1, versions.length] };
    });
  }
}
