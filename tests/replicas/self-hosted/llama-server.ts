/** llama-server as far as its web UI needs it: it counts, caches, and refuses a prompt that passes its window. */
import { readFileSync } from 'node:fs';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { html, serveApp } from './serve';

export const REPLY = 'Noted, and here is my answer.';
export const SERVER_SUMMARY = 'The user is building an invoice tool, and has settled its batch size and its queue.';

const PAGE = `<style>body { font: 15px system-ui; margin: 0 } #thread { height: 600px; overflow: auto } main { width: 700px; margin: auto }
textarea { width: 100%; height: 60px } .whitespace-pre-wrap { white-space: pre-wrap }</style>
<main><div id="thread" aria-label="Chat interface with file drop zone" role="region" tabindex="0"></div>
<form><div data-slot="input-area"><textarea aria-label="Message"></textarea><button type="submit">Send</button></div></form></main>
<script type="module">${readFileSync(new URL('llama-client.js', import.meta.url), 'utf8')}</script>`;

const sizeOf = ({ content }) =>
  4 + countTokens(typeof content === 'string' ? content : content.map(({ text }) => text).join('\n'));

export async function startLlama() {
  let cached = [];
  const held = {};
  const llama = {
    window: 4096,
    /** Its tokens for each of o200k's. */
    rate: 1,
    /** `{body, messages, tokens, status}` for each chat request of the page. */
    sends: [],
    /** `{signal}` for each request of a summarizer. */
    summaries: [],
    summary: SERVER_SUMMARY,
    /** Keeps back answers of this kind, until the function that it returns is called. */
    hold(kind: 'reply' | 'summary') {
      const { promise, resolve: release } = Promise.withResolvers<void>();
      held[kind] = promise;
      return release;
    },
  };
  const size = (messages) => Math.round(llama.rate * messages.reduce((sum, message) => sum + sizeOf(message), 0));

  async function complete({ body, headers, signal }) {
    const { messages } = JSON.parse(body);
    if (headers.origin?.startsWith('chrome-extension:')) {
      llama.summaries.push({ signal });
      await held.summary;
      return Response.json({ choices: [{ message: { content: llama.summary }, finish_reason: 'stop' }] });
    }
    const tokens = size(messages);
    const status = tokens < llama.window ? 200 : 400;
    llama.sends.push({ body, messages, tokens, status });
    if (status === 400) {
      const error = { type: 'exceed_context_size_error', n_prompt_tokens: tokens, n_ctx: llama.window };
      return Response.json({ error }, { status });
    }
    const reply = { role: 'assistant', content: REPLY };
    const differs = messages.findIndex((message, index) => JSON.stringify(message) !== JSON.stringify(cached[index]));
    const cache_n = size(messages.slice(0, differs));
    cached = [...messages, reply];
    await held.reply;
    const timings = { cache_n, prompt_n: tokens - cache_n, predicted_n: size([reply]) };
    return Response.json({ choices: [{ message: reply }], timings });
  }

  const server = await serveApp((request) => {
    if (request.path === '/') return html(PAGE);
    if (request.path === '/props') return Response.json({ default_generation_settings: { n_ctx: llama.window } });
    return request.path === '/v1/chat/completions' ? complete(request) : undefined;
  });
  return Object.assign(llama, server);
}
