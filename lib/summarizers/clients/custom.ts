/** Any OpenAI-format address. The format has no field for the window, so each server's own is looked for. */
import { serverRoot } from '../address';
import { type Client, type ModelInfo, SMALLEST_WINDOW } from '../client';
import { SummarizerError } from '../errors';
import { FREE } from '../prices';
import { withLeastReasoning } from './answer';
import { chatCompletion } from './chat-completions';
import { fetchJson, probe } from './http';
import { ollama } from './ollama';

interface Entry {
  id: string;
  owned_by?: string;
  meta?: { n_ctx?: number };
  max_model_len?: number;
  context_length?: number;
  context_window?: number;
}

interface LmStudioList {
  models?: { key?: string; loaded_instances?: { id?: string; config?: { context_length?: number } }[] }[];
}

/** Servers that run the model themselves. Any other may be a gateway to a paid one. */
const SELF_RUN = /^(llamacpp|vllm|library|organization_owner)$/;

function describe(entry: Entry): ModelInfo {
  return {
    id: entry.id,
    window: entry.meta?.n_ctx ?? entry.max_model_len ?? entry.context_length ?? entry.context_window,
    price: SELF_RUN.test(entry.owned_by ?? '') ? FREE : undefined,
  };
}

export const custom: Client = {
  async models(connection, signal) {
    const { data } = await fetchJson<{ data?: Entry[] }>({ connection, url: `${connection.address}/models`, signal });
    if (!Array.isArray(data)) throw new SummarizerError('wrong-address', connection.provider);
    return data.filter(({ id }) => !id.includes('embed')).map(describe);
  },

  async open(connection, { id }, signal) {
    const root = serverRoot(connection.address);
    const get = <Shape>(url: string): Promise<Shape | undefined> => probe<Shape>({ connection, url, signal });
    const [list, props, studio, about] = await Promise.all([
      get<{ data?: Entry[] }>(`${connection.address}/models`),
      get<{ default_generation_settings?: { n_ctx?: number } }>(`${root}/props`),
      get<LmStudioList>(`${root}/api/v1/models`),
      get<{ version?: string }>(`${root}/api/version`),
    ]);
    if (about?.version) return ollama.open({ ...connection, provider: 'ollama', address: root }, { id }, signal);

    const entries = Array.isArray(list?.data) ? list.data : [];
    // A server with one model answers to any name.
    const entry = entries.find((entry) => entry.id === id) ?? (entries.length === 1 ? entries[0] : undefined);
    const listed = describe({ ...entry, id });
    const llama = props?.default_generation_settings;
    const loaded = studio?.models
      ?.flatMap(({ key, loaded_instances = [] }) => loaded_instances.filter((one) => key === id || one.id === id))
      .at(0)?.config?.context_length;
    const stated = llama?.n_ctx || loaded || listed.window;
    const noThinking = { chat_template_kwargs: { enable_thinking: false } };
    return {
      id,
      provider: 'custom',
      window: Math.min(connection.window ?? stated ?? SMALLEST_WINDOW, stated ?? Number.POSITIVE_INFINITY),
      price: llama ? FREE : listed.price,
      complete: withLeastReasoning(llama || entry?.owned_by === 'vllm' ? noThinking : undefined, (ask, signal, least) =>
        chatCompletion(connection, ask, { model: id, max_tokens: ask.maxTokens, ...least }, signal),
      ),
      count:
        llama &&
        (async (content, signal) => {
          const call = { connection, url: `${root}/tokenize`, body: { model: id, content }, signal };
          return (await probe<{ tokens?: unknown[] }>(call))?.tokens?.length;
        }),
    };
  },
};
