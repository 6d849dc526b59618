import type { Addresses, Route, ShownMessage } from '../types';
import type { Editor } from './editors/editor';

export type ComposerState = 'empty' | 'ready' | 'streaming';

export interface ComposerParts {
  editor: HTMLElement;
  /** Cards for the files that are about to be sent. */
  files: HTMLElement;
  /** Hold `Skin.modelButton` and `Skin.sendButton`. Neither has a box of its own. */
  model: HTMLElement;
  send: HTMLElement;
}

/** A site's markup and habits. The shared app in `app.ts` gives it behaviour. */
export interface Skin extends Addresses {
  /** Colours and fonts, as values for the variables in `page.css`. */
  palette?: Record<string, string>;
  /** Marks the page as the site does. */
  setTheme(dark: boolean): void;
  /** The address while a new chat's first answer is written, where that is not the chat's own. */
  provisionalAddress?(route: Route): string;
  /** Where the page posts a message. */
  sendPath?(route: Route): string;
  /** The history request that the site's page makes for itself. */
  readHistory?(route: Route, occasion: 'open' | 'reply'): Promise<unknown>;
  /** The version arrows change the view and do not tell the server. */
  viewOnlyBranches?: boolean;

  sidebar?(links: HTMLElement[]): HTMLElement;
  header?(title: string, route: Route, model: string): HTMLElement;
  /** `list` receives the rows and lies within `scroller`, which lies within `root` if there is one. */
  thread(route: Route): { root?: HTMLElement; scroller: HTMLElement; list: HTMLElement };
  /** Whether a row holds one message, or a question with its answer. */
  rows: 'message' | 'exchange';
  /** `index` and `total` count the loaded rows only. */
  row(messages: ShownMessage[], index: number, total: number, route: Route): HTMLElement;
  /** Messages loaded at a time, and rows in the DOM at a time. Both are all of them unless given. */
  pageSize?: number;
  mounted?: number;
  /** What stands in for a row that is not mounted, if anything does. */
  placeholder?(messages: ShownMessage[]): HTMLElement;

  editor(): Editor;
  composer(parts: ComposerParts): HTMLElement;
  /** Characters past which a paste becomes a file. */
  pasteLimit?: number;
  /** What stands in for the composer until it mounts. */
  pendingComposer?(): HTMLElement;
  modelButton(name: string): HTMLElement | undefined;
  sendButton(state: ComposerState): HTMLElement | undefined;
}
