// The web UI's storage, markup and request. `window.app` does what its buttons on a message do.
const done = (request) => new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
const opening = indexedDB.open('LlamaUi', 10);
opening.onupgradeneeded = () => {
  opening.result.createObjectStore('conversations', { keyPath: 'id' });
  opening.result.createObjectStore('messages', { keyPath: 'id' }).createIndex('convId', 'convId');
};
const db = await done(opening);
const store = (name) => db.transaction(name, 'readwrite').objectStore(name);
const [form, editor, button] = ['form', 'textarea', 'form button'].map((each) => document.querySelector(each));
const node = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};
localStorage.setItem('LlamaUi.config', '{}');

let id = location.hash.split('/chat/')[1];
let branch = [];
if (id) {
  const rows = new Map((await done(store('messages').index('convId').getAll(id))).map((row) => [row.id, row]));
  const { currNode } = await done(store('conversations').get(id));
  for (let row = rows.get(currNode); row; row = rows.get(row.parent)) branch.unshift(row);
}

function draw() {
  const turns = branch.flatMap(({ role, content }) => {
    if (role !== 'user' && role !== 'assistant') return [];
    const [name, tag, className] =
      role === 'user' ? ['User', 'span', 'whitespace-pre-wrap'] : ['Assistant', 'div', 'markdown-block'];
    return node('div', { role: 'group', ariaLabel: `${name} message with actions` }, node(tag, { className }, content));
  });
  document.querySelector('#thread').replaceChildren(...turns);
}

async function save(row) {
  await done(store('messages').put(row));
  await done(store('conversations').put({ id, name: 'Chat', currNode: branch.at(-1).id }));
  draw();
}

async function add(role, content, type = 'text') {
  const parent = branch.at(-1)?.id ?? null;
  branch.push({ id: crypto.randomUUID(), convId: id, type, role, content, parent, timestamp: Date.now() });
  await save(branch.at(-1));
}

function asSent({ role, content, extra = [], toolCalls, toolCallId }) {
  const texts = [content, ...extra.map((file) => `\n\n--- File: ${file.name} ---\n${file.content}`)].filter(Boolean);
  const sent = extra.length ? texts.map((text) => ({ type: 'text', text })) : content;
  return { role, content: sent, tool_calls: toolCalls ? JSON.parse(toolCalls) : undefined, tool_call_id: toolCallId };
}

async function answer() {
  const body = JSON.stringify({ messages: branch.slice(1).map(asSent), stream: true });
  button.innerHTML = '<svg class="lucide-square" width="10" height="10"></svg>Stop';
  await add('assistant', '');
  const { choices, timings } = await (await fetch('./v1/chat/completions', { method: 'POST', body })).json();
  await save(Object.assign(branch.at(-1), { content: choices?.[0].message.content ?? '', timings }));
  button.textContent = 'Send';
}

async function send(text) {
  if (!id) {
    id = crypto.randomUUID();
    await add('system', '', 'root');
    history.pushState(null, '', `#/chat/${id}`);
  }
  await add('user', text);
  await answer();
}

form.onsubmit = (event) => {
  event.preventDefault();
  void send(editor.value.trim());
  editor.value = '';
};
editor.onkeydown = (event) => {
  if (event.key !== 'Enter') return;
  event.preventDefault();
  form.requestSubmit();
};
draw();

// Each takes the place of a message on the branch, counted from 0.
window.app = {
  send,
  rewrite: (index, content) => save(Object.assign(branch[index + 1], { content })),
  deleteFrom(index) {
    branch = branch.slice(0, index + 1);
    return save(branch.at(-1));
  },
  async regenerate(index) {
    await this.deleteFrom(index);
    await answer();
  },
};
if (sessionStorage.getItem('sendOnLoad')) void send(sessionStorage.getItem('sendOnLoad'));
