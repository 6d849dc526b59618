import { label, ownFetch } from '../kit/client/boot';
import { attachmentNames } from '../kit/client/controls';
import { h } from '../kit/client/dom';
import type { Route, ShownMessage } from '../kit/types';
import { addresses } from './addresses';

/** What the two signed-in layouts share. */
export const signedIn = {
  ...addresses,
  pageSize: 20,
  pasteLimit: 10_000,
  sendPath: () => '/backend-api/f/conversation',
  pendingComposer: () => h('.r-composer', {}, h('textarea.r-editor', { id: 'pending-home-input' })),
  async readHistory({ chatId }: Route) {
    const { accessToken } = await (await ownFetch('/api/auth/session')).json();
    const path = `/backend-api/conversations/${chatId}?num_turns=10&include_has_versions=true`;
    await (await ownFetch(path, { headers: { authorization: `Bearer ${accessToken}` } })).json();
  },
};

export const fileCards = (message: ShownMessage) => attachmentNames(message).map((name) => h('.r-file', {}, name));

export const thoughtButton = ({ thinking }: ShownMessage) => thinking && h('button.r-aside', {}, label('thought'));

/** CodeMirror holds a line to an element, with no newline between them. */
export const codeLines = (text: string) =>
  h('.cm-content', {}, ...text.split('\n').map((line) => h('.cm-line', {}, line || h('br'))));
