/** Chrome's Prompt API. It gives no finish reason and no usage. */
import type { Answer, Ask, Client } from '../client';
import { SummarizerError } from '../errors';
import { FREE } from '../prices';

const MODEL = { id: 'built-in', price: FREE };

export async function builtInState(): Promise<Availability> {
  return typeof LanguageModel === 'undefined' ? 'unavailable' : LanguageModel.availability();
}

/** A session keeps what it was told, so each use gets its own. */
async function inSession<Result>(
  options: LanguageModelCreateOptions & { signal: AbortSignal },
  use: (session: LanguageModel) => Promise<Result>,
): Promise<Result> {
  // Creating a session would start a download of several gigabytes.
  if ((await builtInState()) !== 'available') throw new SummarizerError('unavailable', 'built-in');
  let session: LanguageModel | undefined;
  try {
    session = await LanguageModel.create(options);
    return await use(session);
  } catch (error) {
    options.signal.throwIfAborted();
    const { name, message } = error as Error;
    const fault = name === 'QuotaExceededError' ? 'too-long' : name === 'NotSupportedError' ? 'refused' : 'broken';
    throw new SummarizerError(fault, 'built-in', { detail: message });
  } finally {
    session?.destroy();
  }
}

function complete({ system, user }: Ask, signal: AbortSignal): Promise<Answer> {
  return inSession({ initialPrompts: [{ role: 'system', content: system }], signal }, async (session) => {
    let finish: Answer['finish'] = 'done';
    session.addEventListener('contextoverflow', () => {
      finish = 'cut-off';
    });
    const text = await session.prompt(user, { signal });
    return { text, finish };
  });
}

export const builtIn: Client = {
  models: async () => [MODEL],

  open: (_connection, _model, signal) =>
    inSession({ signal }, async (first) => ({
      ...MODEL,
      provider: 'built-in',
      // Before Chrome renamed them, these were `inputQuota` and `measureInputUsage`.
      window: first.contextWindow ?? first.inputQuota,
      complete,
      count: (text, signal) =>
        inSession({ signal }, (session) =>
          (session.measureContextUsage ?? session.measureInputUsage).call(session, text),
        ),
    })),
};
