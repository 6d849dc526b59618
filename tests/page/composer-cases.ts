/** What the composer writer must do. Each case runs in the page, so that both browsers can be put through the same. */
import { insertText, readDraft, removeText } from '../../lib/page/composer';
import { waitFor } from '../../lib/page/wait';
import { lexical } from '../replicas/kit/client/editors/lexical';
import { quill } from '../replicas/kit/client/editors/quill';
import { textarea } from '../replicas/kit/client/editors/textarea';
import { tiptap } from '../replicas/kit/client/editors/tiptap';

/** Each mounts a stock editor and returns a reader of its own model, which is what a site sends. */
const mount = {
  tiptap: mounting(tiptap),
  quill: mounting(() => quill()),
  textarea: mounting(textarea),
  'plain Lexical': mounting(lexical),
  'rich Lexical': mounting((attributes) => lexical(attributes, 'rich')),
};

function mounting(create) {
  return (parent) => {
    const editor = create({});
    parent.append(editor.element);
    editor.input.dataset.editor = '';
    editor.set('');
    return editor.text;
  };
}

const PASSAGE = [
  '# Notes on `respool` & <b>tags</b>',
  '',
  '',
  '- **bold**, _slanted_ and two  spaces ',
  '```py',
  'def f():',
  '\treturn "  日本語 👩‍👩‍👧 &amp;"',
  '    pass',
  '```',
  '1. a\u00a0no-break space, https://example.com/a_b',
].join('\n');

const { signal } = new AbortController();

function passage(length = 0) {
  return Array.from({ length: Math.floor(length / PASSAGE.length) + 1 }, () => PASSAGE).join('\n\n');
}

function siteWith(insert) {
  return { insert, layouts: [{ editor: '[data-editor],.editor' }] };
}

function host() {
  const element = document.body.appendChild(document.createElement('div'));
  element.style.whiteSpace = 'pre-wrap';
  return element;
}

/** Inserts after an optional draft, then undoes. Gives the editor's own model at each step. */
export async function roundTrip({ kind, insert, draft, draftBy, length }) {
  document.body.replaceChildren();
  const model = mount[kind](host());
  if (draft) await insertText(siteWith([draftBy]), draft, signal);
  const text = passage(length);
  const inserted = await insertText(siteWith(insert), text, signal);
  const withText = model().replace(text, '<text>').slice(0, 400);
  const removed = await removeText(siteWith(insert), text, signal);
  return { inserted, withText, removed, left: model().slice(0, 400) };
}

/** Milliseconds until the editor's own model holds the text. */
export async function timeInsertion({ kind, insert, length }) {
  document.body.replaceChildren();
  const [model, text, started] = [mount[kind](host()), passage(length), performance.now()];
  const inserting = insertText(siteWith(insert), text, signal);
  const arrived = await waitFor(() => model() === text && performance.now() - started, 60_000, signal);
  return (await inserting) ? arrived : undefined;
}

const site = siteWith(['paragraphs']);

export const mishaps = {
  async 'a dead composer comes first'() {
    const dead = host();
    const deadModel = mount.tiptap(dead);
    dead.style.display = 'none';
    const model = mount.tiptap(host());
    return [await insertText(site, 'note', signal), model(), deadModel()];
  },
  async 'the composer mounts late'() {
    let model = () => undefined;
    setTimeout(() => {
      model = mount.tiptap(host());
    }, 300);
    return [await insertText(site, 'note', signal), model()];
  },
  async 'a loading screen covers the composer'() {
    const model = mount.tiptap(host());
    const screen = document.body.appendChild(document.createElement('dialog'));
    screen.showModal();
    setTimeout(() => screen.close(), 300);
    return [await insertText(site, 'note', signal), model()];
  },
  async 'the composer is replaced after the text went in'() {
    const first = host();
    let model = mount.tiptap(first);
    setTimeout(() => {
      first.remove();
      model = mount.tiptap(host());
    }, 200);
    return [await insertText(site, 'note', signal), model()];
  },
  async 'a saved draft is restored over the text'() {
    const model = mount.textarea(host());
    setTimeout(() => {
      document.querySelector('textarea').value = 'saved draft';
    }, 200);
    return [await insertText(siteWith(['value']), 'note', signal), model()];
  },
  async 'the editor commits late'() {
    const editor = Object.assign(host(), { className: 'editor', contentEditable: 'true' });
    editor.addEventListener('beforeinput', (event) => {
      event.preventDefault();
      setTimeout(() => editor.append(event.data), 700);
    });
    return [await insertText(siteWith(['before-input', 'insert-text']), 'note', signal), readDraft(editor)];
  },
  async 'the field cuts the text short'() {
    const model = mount.textarea(host());
    const field = document.querySelector('textarea');
    field.value = 'draft';
    field.addEventListener('input', () => field.setRangeText('', 12, 999), true);
    return [await insertText(siteWith(['value']), 'a note that is too long', signal), model()];
  },
  async 'the text is there already'() {
    const model = mount.tiptap(host());
    await insertText(site, 'one\r\ntwo', signal);
    return [await insertText(site, 'one\ntwo', signal), model()];
  },
  async 'the draft merely begins like the text'() {
    const model = mount.tiptap(host());
    await insertText(site, 'notebook', signal);
    return [await insertText(site, 'note', signal), model()];
  },
  async 'the user wrote on before Undo'() {
    const model = mount.quill(host());
    for (const text of ['before', 'the\nnote', 'after']) await insertText(site, text, signal);
    return [await removeText(site, 'the\nnote', signal), model()];
  },
  async 'the user edited the text before Undo'() {
    const model = mount.quill(host());
    await insertText(site, 'the edited note', signal);
    return [await removeText(site, 'the note', signal), model()];
  },
  async 'the wait is called off'() {
    return [await insertText(site, 'note', AbortSignal.timeout(100))];
  },
};
