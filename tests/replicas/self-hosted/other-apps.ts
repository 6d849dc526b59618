/** Still pages of Open WebUI and LibreChat. They follow the apps' documentation and source, not a running copy. */
import { html, serveApp } from './serve';

const uuid = (index: number) => `00000000-0000-4000-8000-${String(index).padStart(12, '0')}`;
const text = (words: string) => words.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export const CHAT_PATH = `/c/${uuid(999)}`;

/** Only the last 20 messages are in its page. */
export function startOpenWebUi(messages) {
  const rows = messages.map((message, index) => ({
    ...message,
    id: uuid(index),
    parentId: index ? uuid(index - 1) : null,
  }));
  const turn = ({ id, role, content }) =>
    role === 'user'
      ? `<div class="user-message" id="message-${id}"><div class="chat-user">${text(content)}</div></div>`
      : `<div id="message-${id}"><div class="chat-assistant"><div id="response-content-container">${text(content)}</div></div></div>`;
  const history = { currentId: rows.at(-1).id, messages: Object.fromEntries(rows.map((row) => [row.id, row])) };
  return serveApp(({ path, headers }) => {
    if (path === `/api/v1/chats/${uuid(999)}`) {
      const chat = { models: ['llama3'], params: { num_ctx: 16_384 }, history };
      return Response.json({ title: 'Invoices', chat }, { status: headers.authorization === 'Bearer abc' ? 200 : 401 });
    }
    const thread = path === CHAT_PATH ? rows.slice(-20).map(turn).join('') : '';
    return html(`<div id="messages-container" style="height: 600px; overflow: auto">${thread}</div>
      <div id="message-input-container"><div id="chat-input" contenteditable="true" style="white-space: pre-wrap"><p><br></p></div></div>
      <script>localStorage.token = 'abc'</script>`);
  });
}

export function startLibreChat(messages) {
  const turn = ({ role, content }, index) =>
    `<div class="message-render" id="${uuid(index)}"><div class="${role === 'user' ? 'user' : 'agent'}-turn">
      <div class="message-content">${text(content)}</div></div></div>`;
  return serveApp(({ path }) =>
    html(`<div class="scrollbar-gutter-stable" style="height: 600px; overflow: auto">${path === CHAT_PATH ? messages.map(turn).join('') : ''}</div>
      <form><textarea data-testid="text-input" style="width: 600px"></textarea><button data-testid="send-button">Send</button></form>
      <script>localStorage.appTitle = 'Our chat'</script>`),
  );
}
